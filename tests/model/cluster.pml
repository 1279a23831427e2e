/* How a cluster moves items and avatars, for spin to check against G1 to G4. check.sh runs it.
 *
 * The world is two players who hold one item each, a chest that holds one, and the ground. The chest and the
 * ground lie in different cells. This file says what can happen next; node.pml and store.pml say what comes
 * of it. Steps interleave in every order, and none has to be taken, so:
 *   - a message may be late, overtaken or lost, and a timer may fire at any moment;
 *   - a reply needs no step of its own, since all it does is fire the timer early;
 *   - a node that crashed is one that takes no more steps, and one that was paused takes them late;
 *   - a message may reach any node, which covers every stale idea of who owns what;
 *   - a node may refuse any request that is not under way, which covers every rule, a write that failed and
 *     the end of its patience.
 * It allows a little more than server/node does, which also turns a forwarded request away while it has an
 * old copy of the actor or its item, and pairs only halves whose terms agree.
 *
 * Left out: the nonce gate (G5), nested bags, weights, item versions, sessions, doors, and how a batch is
 * locked and replayed. */
#include "state.pml"
#include "guarantees.pml"
#include "store.pml"
#include "node.pml"

/* PICK sets `to` to any number below `count` that passes TEST, and blocks if there is none. */
#define OPTION(to, value, count, TEST) :: value < count && TEST(value) -> to = value
#define PICK(to, count, TEST) \
    if OPTION(to, 0, count, TEST) OPTION(to, 1, count, TEST) OPTION(to, 2, count, TEST) \
       OPTION(to, 3, count, TEST) OPTION(to, 4, count, TEST) OPTION(to, 5, count, TEST) fi
/* One indivisible step, for any such `k`. */
#define STEP(count, TEST, action) atomic { PICK(k, count, TEST); d_step { action; k = 0 } }

/* --- Clients --- */

/* A request names the version that some node has shown. After a login, an earlier one may be open. */
#define MAY_ASK(p) (asked < REQUESTS && HAS(p))
#define MAY_LOOT_CHEST(p) (MAY_ASK(p) && COUNT(store, CHEST))
#define MAY_PICK_UP_0(p) (MAY_ASK(p) && store.place[0] == GROUND)
#define MAY_PICK_UP_1(p) (MAY_ASK(p) && store.place[1] == GROUND)
#define MAY_PUT(p) (MAY_ASK(p) && COUNT(ME, p))
#define MAY_TRADE(p) (MAY_ASK(p) && TRADES)

inline ask(p, what, which, where) {
    asked++;
    request[asked].actor = p;
    request[asked].version = AVATAR(p).version;
    request[asked].kind = what;
    request[asked].item = which;
    request[asked].target = where
}

/* A request can be resent to any node, any number of times. */
#define REQUEST_ARRIVES(r) (r && r <= asked && HAS(request[r].actor))

/* --- Between nodes --- */

/* Each request has two messages: its first sending, and a later one. */
#define REQUEST_OF(m) (m / 2 + 1)
#define FORWARD_ARRIVES(m) (in_flight[m] && MAY_SUBMIT && TARGET_AGREES(REQUEST_OF(m)))
#define REPLY_ARRIVES(r) (reply[r] && HAS(request[r].actor))
#define OFFER_ARRIVES(p) (offered[p] && MAY_SUBMIT && ME.copy[p] == ABSENT)
#define HEARS_OF_ADMISSION(p) (HAS(p) && AVATAR(p).lock == WAITING && AVATAR(p).version == admitted[p])
#define FORWARD_IS_DOUBLED(m) (left.duplicates && FORWARD_ARRIVES(m))

inline decide_forward(m) {
    lock_target_and_write(REQUEST_OF(m), in_flight[m], false)
}

/* The node of the first player pairs any of its halves with any of the second's. */
#define IS_HALF(m, p) \
    (in_flight[m] && request[REQUEST_OF(m)].kind == TRADE && request[REQUEST_OF(m)].actor == p)
#define HAS_HALF(m, p) (m < MESSAGES && IS_HALF(m, p))
#define SECOND_HALF(m) IS_HALF(m, 1)
#define FIRST_HALF(m) \
    (IS_HALF(m, 0) && ME.copy[0] != ABSENT && MAY_SUBMIT && \
     (HAS_HALF(0, 1) || HAS_HALF(1, 1) || HAS_HALF(2, 1) || \
      HAS_HALF(3, 1) || HAS_HALF(4, 1) || HAS_HALF(5, 1)))

inline pair_halves(one, two) {
    write_trade(REQUEST_OF(one), in_flight[one], REQUEST_OF(two), in_flight[two]);
    in_flight[one] = 0;
    in_flight[two] = 0;
    two = 0
}

/* --- A node's own moves --- */

#define TIMER_FIRES(p) (MAY_SUBMIT && TIMER_RUNS(n, p))
#define MAY_REFUSE(p) (AVATAR(p).undecided && AVATAR(p).lock == FREE)
#define MAY_TRY(p) \
    (MAY_REFUSE(p) && ACTOR_AGREES(p) && (left.retries || AVATAR(p).version == LATEST(p).version) && \
     (!IS_DECIDED_HERE(p) || (MAY_SUBMIT && TARGET_AGREES(AVATAR(p).latest))))
#define MAY_OFFER(p) (left.migrations && HAS(p) && AVATAR(p).lock == FREE && !AVATAR(p).undecided)
/* Each avatar and each cell is claimed by itself, and released at a logout or a handover. */
#define MAY_CLAIM(root) (MAY_SUBMIT && ME.copy[root] == ABSENT && !OWNER_LIVES(root))
#define MAY_RELEASE(root) (left.releases && MAY_SUBMIT && HAS(root) && IS_DRAINED(root))

proctype Node(byte n) {
    byte k, partner;
    do
    :: STEP(2, MAY_LOOT_CHEST, ask(k, TAKE, ITEM_IN(store, CHEST), CHEST))
    :: STEP(2, MAY_PICK_UP_0, ask(k, TAKE, 0, GROUND))
    :: STEP(2, MAY_PICK_UP_1, ask(k, TAKE, 1, GROUND))
    :: STEP(2, MAY_PUT, ask(k, PUT, ITEM_IN(ME, k), CHEST))
    :: STEP(2, MAY_PUT, ask(k, PUT, ITEM_IN(ME, k), GROUND))
    :: STEP(2, MAY_TRADE, ask(k, TRADE, ITEM_IN(ME, k), NOWHERE))
    :: STEP(REQUESTS + 1, REQUEST_ARRIVES, on_request(k))

    :: STEP(MESSAGES, FORWARD_ARRIVES, decide_forward(k); in_flight[k] = 0)
    :: STEP(MESSAGES, FORWARD_IS_DOUBLED, decide_forward(k); left.duplicates--)
    :: STEP(2, OFFER_ARRIVES, fetch(ADMIT, k, offered[k]); offered[k] = 0)
    :: STEP(2, HEARS_OF_ADMISSION, forget(k); admitted[k] = 0)
#if TRADES
    :: atomic { PICK(k, MESSAGES, FIRST_HALF); PICK(partner, MESSAGES, SECOND_HALF);
                d_step { pair_halves(k, partner); k = 0 } }
#endif
#if FAULT == REPLY_APPLIED
    :: STEP(REQUESTS + 1, REPLY_ARRIVES, apply_reply(k))
#endif

    :: STEP(2, MAY_TRY, try_action(k))
    :: STEP(2, MAY_REFUSE, conclude(k, false))
    :: STEP(2, TIMER_FIRES, on_timer(k))
    :: STEP(2, MAY_OFFER, offer_avatar(k); left.migrations--)
    :: STEP(ROOTS, MAY_CLAIM, fetch(CLAIM, k, 0))
    :: STEP(ROOTS, MAY_RELEASE, release(k); left.releases--)

    :: d_step { nempty(requests[n]) -> run_job() }
    :: d_step { nempty(completions[n]) -> on_completion() }
    :: d_step { left.fences && store.lease[n] -> fence(); left.fences-- }
    od
}

proctype Auditor() {
    do
    :: d_step { check_everything() }
    od
}

inline choose_start() {
    /* Two nodes are alike, so the chest's can be fixed. A third starts empty, as after a restart. */
    store.owner[CHEST] = 1;
    if :: store.owner[GROUND] = 0 :: store.owner[GROUND] = 1 fi;
    if :: store.owner[0] = 0 :: store.owner[0] = 1 fi;
    if :: store.owner[1] = 0 :: store.owner[1] = 1 fi;
    if :: store.place[0] = 0 :: store.place[0] = CHEST :: store.place[0] = GROUND fi;
    if
    :: ITEMS == 1 -> store.place[1] = NOWHERE
    :: ITEMS == 2 -> store.place[1] = 1
    :: ITEMS == 2 -> store.place[1] = GROUND
    fi
}

inline load_start() {
    for (i : 0 .. NODES - 1) {
        store.lease[i] = true;
        for (j : 0 .. 1) { node[i].place[j] = NOWHERE }
    }
    for (i : 0 .. ROOTS - 1) { node[store.owner[i]].copy[i] = MASTERED }
    for (i : 0 .. 1) {
        store.version[i] = 1;
        node[store.owner[i]].avatar[i].version = 1;
        if
        :: store.place[i] != NOWHERE -> node[store.owner[store.place[i]]].place[i] = store.place[i]
        :: else
        fi
    }
    left.fences = FENCES;
    left.migrations = MIGRATIONS;
    left.releases = RELEASES;
    left.retries = RETRIES;
    left.duplicates = DUPLICATES
}

init {
    atomic {
        choose_start();
        d_step { load_start() }
        run Auditor();
        for (i : 0 .. NODES - 1) { run Node(i) }
    }
}
