/* Who may speak, and who hears it. */
#pragma once

#include "server/edge/state.h"

/* From the request that began its session. */
void talk_begin(Client *client, const StoreRequest *request);
void talk_end(Client *client);

/* Unless it is muted. */
void talk_speak(Edge *edge, Client *client, ChatKind kind, const char *text);
/* A chat message from a node, to those who should hear it. */
void talk_pass_on(Edge *edge, const Message *message);
void talk_deliver_whisper(Edge *edge, Client *listener, const DirectiveMessage *whisper);
bool talk_ignores(const Client *listener, ObjectId speaker);
