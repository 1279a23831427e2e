/* The rows that a batch will change. Every batch locks them in one order, so that none can deadlock: its
 * lease, the ledger, objects by id, accounts by name. What it reads meanwhile is enough to judge most
 * conditions without asking again. */
#pragma once

#include "common/base/id_map.h"
#include "server/db/folded_name.h"
#include "server/db/sql.h"
#include "server/store/request.h"

/* Whoever changes the row keeps this in step. */
typedef struct {
    ObjectId id;
    bool exists, is_avatar;
    uint64_t version;
    Epoch owner;
    Bytes history; /* In the arena. */
} LockedObject;

/* {0} is empty. */
typedef struct {
    bool wants_ledger, wants_leases;
    uint64_t game_revision;        /* The ledger's, kept in step likewise. */
    ARRAY(LockedObject *) objects; /* In the arena. */
    IdMap objects_by_id;
    Arena arena;
    ARRAY(FoldedName) accounts;
    ARRAY(Epoch) alive;
} Locks;

void locks_want(Locks *locks, const StoreRequest *request);
/* The calls after this one may be made once sql_wait has returned. */
void locks_take(Locks *locks, Sql *sql);

/* NULL if there is no such row. */
LockedObject *locks_find(const Locks *locks, ObjectId id);
/* Each of these must have been wanted. */
void locks_note_insert(Locks *locks, const Row *row);
void locks_note_delete(Locks *locks, ObjectId id);
/* For the owner of a claimed avatar. */
bool locks_owner_is_alive(const Locks *locks, const LockedObject *avatar);

void locks_free(Locks *locks);
