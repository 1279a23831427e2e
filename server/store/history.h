/* An item's recent moves. They are kept in its own row, so that an action costs no further statement, and a
 * busy item cannot crowd out a quiet one's past. */
#pragma once

#include "common/schema/protocol.h"

enum {
    HISTORY_MAX_MOVES = 12,
    HISTORY_MAX_DEPARTED = 10 * 1000, /* The histories of the items removed latest are kept too. */
    HISTORY_MAX_FOUND = 10,
};

/* The verbs of what no player did. */
#define VERB_GAME "@game"
#define VERB_REGROW "@regrow"
#define VERB_LITTER "@litter"
#define VERB_GIFT "@gift"

typedef struct {
    ObjectId id;
    const char *type, *name;
    bool has_departed;
    Bytes moves;
} ItemHistory;

/* Appends `moves` and one more, an encoded Happening, to `out`. Room is made in the middle of one actor's
 * run, if there is any, so that nobody can wipe out the past by fidgeting. */
void history_extend(Buffer *out, Bytes moves, ObjectId actor, Bytes happening);

/* Takes the oldest off the front. False at the end, or if the rest is damaged. */
bool history_next(Bytes *moves, ObjectId *actor, Happening *happening);

/* 0 if there are none. */
int64_t history_latest_ms(Bytes moves);
