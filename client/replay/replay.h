/* Plays a replay file into a session, which any view can draw. It reads no clock: its owner sets the pace. */
#pragma once

#include "client/session/occurrences.h"

typedef struct Replay Replay;

/* At its start. NULL, with "path: cause", if nothing of it can be watched. */
Replay *replay_open(const char *path, Error *error);
void replay_close(Replay *replay);

Session *replay_session(const Replay *replay);

int64_t replay_length_ms(const Replay *replay);
int64_t replay_position_ms(const Replay *replay);
/* Why it ends before the recording did, as a sentence; NULL if it does not. Playing may bring one to light,
 * and then the length shrinks. */
const char *replay_flaw(const Replay *replay);

/* Both stop at the ends. Playing gives the session's events, such as chat, and seeking passes over them. */
void replay_play(Replay *replay, int64_t duration_ms);
void replay_seek(Replay *replay, int64_t position_ms);
