/* The size of the search, the faults that can be put in, and all of the state. Set any with -D. */
#ifndef NODES
#define NODES 2
#endif
#ifndef ITEMS
#define ITEMS 1 /* Or 2. */
#endif
#ifndef REQUESTS
#define REQUESTS 2 /* From both clients together; 3 at most. */
#endif
#ifndef TRADES
#define TRADES 0 /* Whether a request may be half of a trade. */
#endif
#ifndef JOBS_MAX
#define JOBS_MAX 2 /* That one node has at the store at once. */
#endif

/* How often each may happen in one run. */
#ifndef FENCES
#define FENCES 0
#endif
#ifndef MIGRATIONS
#define MIGRATIONS 0
#endif
#ifndef RELEASES
#define RELEASES 0
#endif
#ifndef RETRIES
#define RETRIES 0 /* A request is tried again after a settle. */
#endif
#ifndef DUPLICATES
#define DUPLICATES 0 /* A forwarded request arrives twice. */
#endif

#define NO_FAULT 1
#define ABORT_ON_TIMEOUT 2
#define NO_EPOCH_CHECK 3
#define NO_REQUEST_IN_ROW 4
#define CLAIM_KEEPS_VERSION 5
#define REPLY_APPLIED 6
#define TRADE_CHECKS_ONE_VERSION 7
#define REFUSAL_FORGOTTEN 8
#ifndef FAULT
#define FAULT NO_FAULT
#endif

/* What can hold an item, and has an owner: a root. 0 and 1 are the players. */
#define CHEST 2
#define GROUND 3
#define ROOTS 4
#define NOWHERE ROOTS
#define IS_PLAYER(root) ((root) < CHEST)
#define NO_ITEM 2
#define NOBODY NODES

mtype = { TAKE, PUT, TRADE };                             /* What a client asks. */
mtype = { ACTION, SWAP, SETTLE, ADMIT, CLAIM, RELEASE }; /* What a node asks of the store. */

typedef Request {
    mtype kind;
    unsigned actor : 1, version : 4, item : 2, target : 3;
    bool happened, reported_failed /* Only for the guarantees. */
}

typedef Rows {
    byte place[2];               /* Of each item. */
    byte owner[ROOTS];           /* Of each root. */
    byte version[2], request[2]; /* Of each avatar. */
    bool lease[NODES + 1]
}

/* A node's copy of a root. */
#define ABSENT 0
#define ARRIVING 1
#define MASTERED 2

/* An avatar's lock. */
#define FREE 0
#define WAITING 1 /* Another node may be writing its row, and a timer runs. */
#define AT_STORE 2

typedef Avatar {
    unsigned version : 4, lock : 2;
    unsigned latest : 2;  /* The request that `undecided` and `done` are about. */
    unsigned refused : 2; /* The highest that was turned away because that one was undecided. */
    bool undecided, done
}

typedef Memory {
    byte copy[ROOTS];
    byte place[2];
    bool item_locked[2];
    byte reserved; /* Room in the chest. */
    Avatar avatar[2]
}

/* A store request, which comes back as its own completion. */
typedef Job {
    mtype kind;
    byte subject, version; /* A request for ACTION and SWAP, otherwise a root. */
    byte second, second_version;
    bool own_actor, ok;
    byte place[2], request /* With `version`, the rows that were loaded. */
}

typedef Allowance { byte fences, migrations, releases, retries, duplicates }

#define MESSAGES (2 * REQUESTS)

Rows store;
Memory node[NODES];
chan requests[NODES] = [JOBS_MAX] of { Job };
chan completions[NODES] = [JOBS_MAX] of { Job };
Request request[REQUESTS + 1]; /* By id, from 1. */
byte asked;
Allowance left;

/* Messages between nodes. Each is the actor's version that it names, or 0. */
byte in_flight[MESSAGES], offered[2];
byte admitted[2]; /* The reply to an offer that was taken up, with the version that it named. */
#if FAULT == REPLY_APPLIED
byte reply[REQUESTS + 1];
#endif

/* These last for one step, and are no part of the state. */
hidden Job job;
hidden byte i, j, actor, id;

/* `n` is the node that takes the step. */
#define ME node[n]
#define AVATAR(p) ME.avatar[p]
#define HAS(root) (ME.copy[root] == MASTERED)
#define TIMER_RUNS(n, p) (node[n].avatar[p].lock == WAITING)
#define JOBS(n) (len(requests[n]) + len(completions[n]))

#define COUNT(in, root) ((in.place[0] == root) + (in.place[1] == root))
#define ITEM_IN(in, root) (in.place[0] == root -> 0 : (in.place[1] == root -> 1 : NO_ITEM))
#define OWNER_LIVES(root) store.lease[store.owner[root]]

/* Prints a line the first time that the search gets here, so that a test can tell it was not idle. */
#define REACHED(name) c_code { static int times; if (!times++) puts("reached " #name); }
