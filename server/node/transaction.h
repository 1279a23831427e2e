/* A write between its locks and the store's answer. */
#pragma once

#include "server/node/state.h"

enum { CONTAINERS_MAX = PARTICIPANTS_MAX - 2 };

typedef struct {
    Effect effect;
    enum {
        FOR_PLAYER,
        FOR_SUMMONS,
        FOR_FETCHING, /* This and the next are errands. */
        FOR_PLACING,
        FOR_GROUNDS,
        FOR_ADMIN,
    } purpose;
    DeedMessage deed;
    Appointment chore; /* For the grounds. */
    Epoch asked_by[2];
    CellKey actor_cell;
    CellKey from_cell, to_cell; /* The item's; 0 where it is carried or backstage. */
    bool locks_object;          /* The effect's object is mastered here. */
    bool has_room;              /* Where it goes is a container or inventory here, with room reserved. */
    uint32_t weight_g;
    ObjectId containers[CONTAINERS_MAX]; /* Around the item's start and its end, without the actor. */
    size_t container_count;
    Buffer receipt; /* Nature's, if it took part. */
} Transaction;

/* Whether this node may write to what lies there. 0, for what is carried, is always open. */
bool transaction_cell_is_open(Node *node, CellKey cell);

/* Makes the write give the effect's container the effect's ownership. */
void transaction_set_ownership(Transaction *transaction, ActionWrite *write);

/* Takes its locks, and hands the request to the store. `verb` goes into the history of what it moves. */
void transaction_submit(Node *node, StoreRequest *request, const Transaction *transaction, const char *verb);
/* Once the store has answered: frees its locks. The caller destroys it. */
Transaction *transaction_end(Node *node, const StoreRequest *request);
void transaction_destroy(Transaction *transaction);
void transactions_free(Node *node);
