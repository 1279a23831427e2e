/* Writes what one session shows to a replay file, about once a second. */
#pragma once

#include "client/session/session.h"

typedef struct Recorder Recorder;

/* Refuses a file that exists. The session must want images, and outlive the recorder. It is recorded from its
 * next step in play. */
Recorder *recorder_start(Session *session, const char *path, Error *error);
/* False, with the reason, if it had to stop early. A file with nothing in it is removed. NULL is fine. */
bool recorder_finish(Recorder *recorder, Error *error);

/* A write failed, or the file is at a limit. What it has so far can be watched. */
bool recorder_has_stopped(const Recorder *recorder);
int64_t recorder_length_ms(const Recorder *recorder);
const char *recorder_path(const Recorder *recorder);
