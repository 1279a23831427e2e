/* A small stored world with two members, and short ways to make requests of it. */
#pragma once

#include "server/db/db.h"
#include "tests/support/postgres.h"
#include "tests/support/test.h"

#include <pthread.h>

/* Every row starts at version 1. In cell 0: both avatars, the coin, and the chest, which has the bag, which
 * has the gem. In cell 1: the rose. In Ben's hand: the key. In cell 0 of the cellar: the lamp. */
enum { ADA = 1, BEN, COIN, CHEST, BAG, GEM, ROSE, KEY, LAMP, SAMPLE_NEXT_ID };
/* Ids for what subgames make. ids_of shows them as 11, 12 and 13. */
#define ORB (GAME_ID_BIT | 11)
#define SACK (GAME_ID_BIT | 12)
#define SHRINE (GAME_ID_BIT | 13)

typedef struct {
    Db *db;
    Lease lease;
    Error error; /* Of its latest batch. */
} Member;

typedef struct {
    const char *where;
    Postgres *postgres; /* NULL on SQLite. */
    Member one, two;
} Sample;

/* A new folder, or with `postgres` a database without tables; the one that it gave last is emptied for it. */
const char *empty_store(Postgres *postgres);

Sample *sample_create(const char *where);
/* Also destroys every request made below. */
void sample_destroy(Sample *sample);

/* For cmocka. The group's state is a Postgres, or NULL for SQLite; each test's is a Sample. */
int sample_set_up(void **state);
int sample_tear_down(void **state);
#define SAMPLE_TEST(test) cmocka_unit_test_setup_teardown(test, sample_set_up, sample_tear_down)

/* For a group that has a PostgreSQL to itself. */
int postgres_set_up(void **state);
int postgres_tear_down(void **state);

Member member_join(const char *where, const char *name);

static inline ObjectId id(uint64_t value) {
    return (ObjectId){value};
}

Location on_ground(int32_t x, int32_t y);
Location inside(uint64_t holder);
Location in_hand(uint64_t holder);
Row row_of(uint64_t object, ObjectClass object_class, Location location);

StoreRequest *request(StoreKind kind);
StoreRequest *about_account(StoreKind kind, const char *name, uint8_t token);
StoreRequest *new_account(const char *name);
StoreRequest *about_avatar(StoreKind kind, uint64_t avatar, uint64_t version);
StoreRequest *position(StoreKind kind, uint64_t avatar, uint64_t version, int32_t x);
/* Columns of the village's top row of cells, both ends included. */
StoreRequest *about_cells(StoreKind kind, int32_t first, int32_t last);
StoreRequest *with_blob(StoreKind kind, const char *text);
StoreRequest *fence_of(const Member *target);
/* An action that moves nothing but its actor. */
StoreRequest *action(uint64_t actor, uint64_t version);
StoreRequest *moving(StoreRequest *action_request, uint64_t item, Location to);
StoreRequest *with_actor(StoreRequest *action_request, uint64_t actor, uint64_t version);
StoreRequest *making(StoreRequest *action_request);
StoreRequest *using_up(StoreRequest *action_request, uint64_t item);
/* Of at most one container. */
StoreRequest *claiming(StoreRequest *action_request, uint64_t container);
/* These two have no actor. What grows has the origin 77. */
StoreRequest *growing(void);
StoreRequest *clearing(uint64_t item);
StoreRequest *histories_of(uint64_t item);
StoreRequest *with_part(StoreRequest *wildlife_save, uint64_t key, const char *contents);
/* A save that gives out the serial numbers below 20. */
StoreRequest *game_save(uint64_t revision);
/* An empty body deletes it. */
StoreRequest *recording(StoreRequest *save, RecordKind kind, uint64_t owner, uint64_t key, const char *body);
/* Makes it backstage, with its order. */
StoreRequest *lending(StoreRequest *save, uint64_t thing, ObjectClass object_class);
StoreRequest *subgame_put(const char *name, const char *packed);

#define BATCH(...) (StoreRequest *[]){__VA_ARGS__}, COUNT_OF(((StoreRequest *[]){__VA_ARGS__}))
BatchOutcome run_batch(Member *member, StoreRequest *const *requests, size_t count);
/* As a batch of its own, which must be done. Returns the request. */
StoreRequest *run(Member *member, StoreRequest *one);
#define assert_status(member, one, expected) assert_int_equal(run(member, one)->status, expected)

/* One request, run on a thread of its own. */
typedef struct {
    Member *member;
    StoreRequest *request;
    BatchOutcome outcome;
    pthread_t thread;
} Errand;

Errand *errand_start(Member *member, StoreRequest *one);
BatchOutcome errand_finish(Errand *errand);

/* Until that many sessions of the database meet a condition on pg_stat_activity. */
void await_sessions(const char *url, int count, const char *condition);

/* A batch of many kinds, none of which gives the same results twice. */
enum { MIXED_BATCH_SIZE = 8 };
void make_mixed_batch(StoreRequest *batch[MIXED_BATCH_SIZE]);
void assert_mixed_batch_happened_once(Member *witness, StoreRequest *const batch[MIXED_BATCH_SIZE]);

Row stored(Member *member, uint64_t object);
/* The contents of one part, or "". It lasts until the next call. */
const char *wildlife_of(Member *member, uint64_t key);
/* As "3 4 5". It lasts until the next call. */
const char *ids_of(const StoreRequest *done);
void assert_same_rows(const Rows *left, const Rows *right);
void assert_audit_is_clean(const char *where);
