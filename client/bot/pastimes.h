/* What a swarm's villager does now and then, beside walking or looting: it chats, and tries subgames. */
#pragma once

#include "client/session/session.h"

typedef struct {
    Random random;
    int64_t due_ms;
    bool is_browsing; /* It has asked for the list of games. */
} Pastimes;

/* For a session that is playing. */
void pastimes_step(Pastimes *pastimes, Session *session);
