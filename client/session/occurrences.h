/* What a session shows its player, as a stream that can be recorded and shown again. Nothing that the player
 * sends is in it, and no whisper or private notice. */
#pragma once

#include "client/session/session.h"

typedef struct {
    void (*see)(void *context, const Occurrence *occurrence);
    void (*step)(void *context); /* After each step in play. */
    void *context;
} Witness;

/* It is told of every change from now on. {0} is nobody. */
void session_set_witness(Session *session, Witness witness);
/* Tells the witness of all that is shown now, beginning with a scene. */
void session_describe(Session *session);

/* A session with no server, in which anything that a player does gives RESULT_NOT_CONNECTED. It takes the
 * atlas over, and is playing once it has been shown a scene. */
Session *session_create_replay(Atlas *atlas);
bool session_is_replay(const Session *session);
/* False if it makes no sense. Only a scene may be earlier than the latest step. */
bool session_show(Session *session, const Occurrence *occurrence);
/* Takes the files over; NULL withdraws the subgame. */
void session_show_subgame(Session *session, const char *name, Files *files);
