/* The node that runs the instances. It works on a draft of the records, saves that as it goes, and lets out
 * nothing, not an answer nor an order, until the store has what caused it. If a save fails, or the duty
 * passes to another node, the draft is dropped: callers ask again, and the store tells where the items are.
 */
#pragma once

#include "server/subgame/call.h"

enum {
    FAULT_RETRY_MS = 1000, /* Of a timer or a waking that has failed. */
    SAVING_MAX_BYTES = 4 << 20,
};

/* What a handler has asked for that must wait until it has returned. */
typedef struct {
    enum { SEQUEL_LEAVE, SEQUEL_WINNER, SEQUEL_FINISH, SEQUEL_START_CHILD, SEQUEL_END_IF_EMPTY } kind;
    uint64_t instance;
    ObjectId player;
    char text[sizeof((GameEnding *)0)->text]; /* The ending, or the child's name. */
    uint64_t child;                           /* The instance to join; 0 for a new one. */
} Sequel;

/* An answer or a notice. */
typedef struct {
    SlotSet to;
    Buffer message;
    uint64_t audience; /* The instance, if it is a notice to all of its players. */
    uint64_t revision; /* It waits for the store to have this. */
    Keys items;        /* And a little while for the orders on these, so that the caller sees them done. */
    int64_t patience_ends_ms;
} Letter;

/* What need not outlast the steward. */
typedef struct {
    int64_t faults_ms[FAULTS_MAX], ends_if_empty_ms, timers_read_ms, mending_until_ms;
    bool is_finishing;
} Vitals;

struct Steward {
    uint64_t life; /* The ticket of its requests. */
    enum { STEWARD_WAITING, STEWARD_TAKING, STEWARD_RUNNING } phase;
    int64_t since_ms; /* In that phase. */

    Records draft;
    size_t bytes_being_saved;
    GameCounters counters;
    Rows made;
    ARRAY(ObjectId) removed;
    ARRAY(Sequel) sequels;
    ARRAY(Letter) letters;

    IdMap vitals;
    IdMap absences; /* Of those who have a receipt: at how many sweeps in a row they were away. */
    int64_t sweep_due_ms, receipts_due_ms;

    IdMap progress; /* Of orders, by item. */
    size_t searches;
    bool orders_are_due;

    IdMap agendas; /* Of wakings, by game. */
    bool charts_are_due;
    IdMap travellers;

    bool lists_lent;
    int64_t list_lent_due_ms;
    uint64_t nodes_digest;
};

typedef struct {
    size_t edits, made, sequels, letters;
} Savepoint;

Savepoint steward_savepoint(const Steward *steward);
void steward_roll_back(Steward *steward, Savepoint savepoint);

/* NULL unless this member is the steward, and has taken the instances over. */
static inline Steward *steward_running(const Games *games) {
    return games->steward && games->steward->phase == STEWARD_RUNNING ? games->steward : NULL;
}

/* What can wait must, until the store has caught up. */
static inline bool steward_is_behind(const Steward *steward) {
    return steward->bytes_being_saved > SAVING_MAX_BYTES;
}

static inline Records *steward_draft(const Games *games) {
    return &games->steward->draft;
}

/* From the draft. Each is NULL if there is none. */
static inline const Record *steward_instance(const Games *games, uint64_t id) {
    return records_get(steward_draft(games), RECORD_KIND_INSTANCE, id);
}

static inline const Record *steward_seat(const Games *games, uint64_t instance, ObjectId player) {
    return records_find(steward_draft(games), RECORD_KIND_SEAT, instance, player.value);
}

static inline RecordList steward_seats(const Games *games, uint64_t instance) {
    return records_of(steward_draft(games), RECORD_KIND_SEAT, instance);
}

/* Borrowed until the next. */
Letter *steward_write(Games *games, SlotSet to, const Message *message);
/* To one player, or to all of the instance's. */
void steward_notify(Games *games, uint64_t instance, ObjectId player, const char *text);
/* For an instance that is ending: no edge will know who its players were when its last notices arrive. */
void steward_address_notices(Games *games, uint64_t instance);

/* Takes up or lays down the duty, as the directory has it. */
void steward_review(Games *games);
void steward_receive(Games *games, Slot from, const Message *message);
void steward_complete(Games *games, const StoreRequest *request);
void steward_tick(Games *games);
void steward_flush(Games *games);
bool steward_is_settled(const Games *games);
void steward_destroy(Games *games);
