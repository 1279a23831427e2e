/* Each move is its actor and then a Happening as bytes, so that making room decodes none. */
#include "server/store/history.h"

typedef struct {
    ObjectId actor;
    Bytes happening;
    Bytes whole; /* As it is stored. */
} Move;

static bool take_move(Bytes *moves, Move *move) {
    if (!moves->size) return false;
    WireReader in = {.rest = *moves};
    move->actor.value = wire_read_unsigned(&in, 0, UINT64_MAX);
    move->happening = wire_read_bytes(&in, moves->size);
    move->whole = (Bytes){moves->data, moves->size - in.rest.size};
    *moves = in.rest;
    return !in.failed;
}

static size_t least_telling(const Move *moves, size_t count) {
    for (size_t i = 1; i + 1 < count; i++) {
        if (id_equal(moves[i - 1].actor, moves[i].actor) && id_equal(moves[i + 1].actor, moves[i].actor))
            return i;
    }
    return 0;
}

void history_extend(Buffer *out, Bytes moves, ObjectId actor, Bytes happening) {
    Move all[HISTORY_MAX_MOVES + 1];
    size_t count = 0;
    while (count < HISTORY_MAX_MOVES && take_move(&moves, &all[count])) count++;
    all[count].actor = actor;
    size_t dropped = count == HISTORY_MAX_MOVES ? least_telling(all, count + 1) : count;
    for (size_t i = 0; i < count; i++) {
        if (i != dropped) buffer_append(out, all[i].whole.data, all[i].whole.size);
    }
    wire_write_unsigned(out, actor.value);
    wire_write_bytes(out, happening);
}

bool history_next(Bytes *moves, ObjectId *actor, Happening *happening) {
    Move move;
    if (!take_move(moves, &move)) return false;
    *actor = move.actor;
    WireReader in = {.rest = move.happening};
    decode_happening(&in, happening);
    return !in.failed;
}

int64_t history_latest_ms(Bytes moves) {
    int64_t latest_ms = 0;
    ObjectId actor;
    for (Happening happening; history_next(&moves, &actor, &happening);) latest_ms = happening.at_ms;
    return latest_ms;
}
