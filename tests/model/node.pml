/* A node: the master of some avatars and cells. It sees only its own memory, messages and completions. */

inline submit(what, about, named, other, other_named, for_own_actor) {
    if
    :: MAY_WRITE ->
        requests[n] ! what, about, named, other, other_named, for_own_actor, false, NOWHERE, NOWHERE, 0
    :: else
    fi
}

/* --- The target's side --- */

#define IS_FREE_IN(which, root) (ME.place[which] == root && !ME.item_locked[which])
#define FITS(root) (root == GROUND || COUNT(ME, CHEST) + ME.reserved == 0)
#define TARGET_AGREES(r) \
    (request[r].kind != TRADE && HAS(request[r].target) && \
     (request[r].kind == TAKE -> IS_FREE_IN(request[r].item, request[r].target) : FITS(request[r].target)))

inline set_target_locks(r, held) {
    if
    :: request[r].kind == TAKE -> ME.item_locked[request[r].item] = held
    :: request[r].kind == PUT && request[r].target == CHEST -> ME.reserved = ME.reserved + (held -> 1 : -1)
    :: else
    fi
}

inline lock_target_and_write(r, named, for_own_actor) {
    set_target_locks(r, true);
    submit(ACTION, r, named, 0, 0, for_own_actor)
}

inline write_trade(first, first_named, other, other_named) {
    submit(SWAP, first, first_named, other, other_named, false)
}

/* --- The actor's side --- */

#define LATEST(p) request[AVATAR(p).latest]
#define ACTOR_AGREES(p) (LATEST(p).kind == TAKE -> COUNT(ME, p) == 0 : ITEM_IN(ME, p) == LATEST(p).item)
#define IS_DECIDED_HERE(p) (LATEST(p).kind != TRADE && HAS(LATEST(p).target))

inline conclude(p, was_done) {
    AVATAR(p).undecided = false;
    AVATAR(p).done = was_done;
    report(AVATAR(p).latest, AVATAR(p).done)
}

/* A request is taken on even while the avatar is offered to another node, and then waits for the outcome. */
inline on_new_request(r) {
    if
    :: r <= AVATAR(actor).refused -> report(r, false)
    :: r > AVATAR(actor).refused && AVATAR(actor).undecided ->
        if :: FAULT != REFUSAL_FORGOTTEN -> AVATAR(actor).refused = r :: else fi;
        report(r, false)
    :: else ->
        AVATAR(actor).latest = r;
        AVATAR(actor).undecided = true;
        AVATAR(actor).done = false;
        if :: request[r].version != AVATAR(actor).version -> conclude(actor, false) :: else fi
    fi
}

inline on_request(r) {
    actor = request[r].actor;
    if
    :: r < AVATAR(actor).latest || request[r].version > AVATAR(actor).version
    :: else ->
        if
        :: r > AVATAR(actor).latest -> on_new_request(r)
        :: r == AVATAR(actor).latest && !AVATAR(actor).undecided -> report(r, AVATAR(actor).done)
        :: else
        fi
    fi
}

/* Under the version that the avatar has now. An earlier sending may still be on its way. */
inline try_action(p) {
    id = AVATAR(p).latest;
    if :: AVATAR(p).version != request[id].version -> left.retries-- :: else fi;
    if
    :: IS_DECIDED_HERE(p) ->
        AVATAR(p).lock = AT_STORE;
        lock_target_and_write(id, AVATAR(p).version, true)
    :: else ->
        AVATAR(p).lock = WAITING;
        in_flight[2 * (id - 1) + (in_flight[2 * (id - 1)] != 0)] = AVATAR(p).version
    fi
}

inline offer_avatar(p) {
    AVATAR(p).lock = WAITING;
    offered[p] = AVATAR(p).version
}

inline settle(p) {
    AVATAR(p).lock = AT_STORE;
    submit(SETTLE, p, AVATAR(p).version, 0, 0, false)
}

inline on_timer(p) {
    if
    :: FAULT == ABORT_ON_TIMEOUT -> AVATAR(p).lock = FREE
    :: else -> settle(p)
    fi
}

#if FAULT == REPLY_APPLIED
inline apply_reply(r) {
    actor = request[r].actor;
    if
    :: AVATAR(actor).lock == WAITING && AVATAR(actor).version == reply[r] ->
        ME.place[request[r].item] = (request[r].kind == TAKE -> actor : NOWHERE);
        AVATAR(actor).version++;
        AVATAR(actor).lock = FREE;
        conclude(actor, true)
    :: else
    fi;
    reply[r] = 0
}
#endif

/* --- Coming and going --- */

inline fetch(how, root, named) {
    ME.copy[root] = ARRIVING;
    submit(how, root, named, 0, 0, false)
}

/* An item that has meanwhile been loaded somewhere else on this node stays there. */
inline forget_contents(root) {
    for (i : 0 .. 1) { if :: ME.place[i] == root -> ME.place[i] = NOWHERE :: else fi }
    skip
}

inline forget(root) {
    forget_contents(root);
    ME.copy[root] = ABSENT;
    if
    :: IS_PLAYER(root) ->
        AVATAR(root).version = 0;
        AVATAR(root).lock = FREE;
        AVATAR(root).latest = 0;
        AVATAR(root).refused = 0;
        AVATAR(root).undecided = false;
        AVATAR(root).done = false
    :: else
    fi
}

#define IS_DRAINED(root) \
    (IS_PLAYER(root) -> AVATAR(root).lock == FREE \
                     : !(requests[n] ?? [ACTION]) && !(completions[n] ?? [ACTION]))

inline release(root) {
    if
    :: IS_PLAYER(root) -> submit(RELEASE, root, AVATAR(root).version, 0, 0, false)
    :: else -> submit(RELEASE, root, 0, 0, 0, false)
    fi;
    forget(root)
}

/* What is loaded replaces any older copy, wherever on this node that is. */
inline load(root) {
    forget_contents(root);
    ME.copy[root] = MASTERED;
    for (i : 0 .. 1) {
        if :: job.place[i] == root -> require(G1, !ME.item_locked[i]); ME.place[i] = root :: else fi
    }
    if :: IS_PLAYER(root) -> AVATAR(root).version = job.version; AVATAR(root).lock = FREE :: else fi
}

/* --- Completions --- */

inline finish_own_action(r) {
    actor = request[r].actor;
    if
    :: job.ok -> AVATAR(actor).version++; AVATAR(actor).lock = FREE; conclude(actor, true)
    :: else -> settle(actor)
    fi
}

/* An item that comes from another node's actor is loaded by the write that moved it. */
inline on_action_written(r) {
    set_target_locks(r, false);
    if
    :: job.ok ->
        ME.place[request[r].item] =
            (job.own_actor || request[r].kind == PUT -> job.place[request[r].item] : NOWHERE)
    :: else
    fi;
    if
    :: job.own_actor -> finish_own_action(r)
#if FAULT == REPLY_APPLIED
    :: !job.own_actor && job.ok -> reply[r] = job.version
#endif
    :: else
    fi
}

/* The row alone says whether a request happened. If not, it stays undecided, to be tried again or refused. */
inline on_avatar_loaded(p) {
    if
    :: job.kind != SETTLE -> AVATAR(p).latest = job.request; AVATAR(p).done = job.request != 0
    :: job.kind == SETTLE && AVATAR(p).undecided && job.request == AVATAR(p).latest -> conclude(p, true)
    :: else
    fi
}

inline on_completion() {
    completions[n] ? job;
    if
    :: job.kind == ACTION -> on_action_written(job.subject)
    :: job.kind != ACTION && !job.ok -> forget(job.subject)
    :: else ->
        load(job.subject);
        if :: job.kind == ADMIT -> admitted[job.subject] = job.version - 1 :: else fi;
        if :: IS_PLAYER(job.subject) -> on_avatar_loaded(job.subject) :: else fi
    fi
}
