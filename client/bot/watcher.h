/* Watchers are the members of a swarm who keep all that they are told. They compare it with what the others
 * really did, so that a server gains nothing by sending less. */
#pragma once

#include "client/bot/histogram.h"
#include "client/session/session.h"
#include "common/base/array.h"
#include "common/base/id_map.h"

enum { WATCHED_RADIUS_CM = 20 * CM_PER_TILE, LEGS_REMEMBERED = 8 };

/* Where a member is by its own account, and when it sent its latest legs. */
typedef struct {
    ObjectId avatar;
    uint32_t place;
    Motion motion;
    struct {
        int64_t start_ms, sent_us;
    } legs[LEGS_REMEMBERED];
    unsigned legs_so_far;
} Trail;

/* True if the avatar has begun another leg. */
bool trail_follow(Trail *trail, const ObjectState *avatar, int64_t now_us);

/* Summed over the watchers. */
typedef struct {
    uint64_t looks;
    uint64_t known, items;     /* Other players, and items, over all looks. */
    uint64_t near, truly_near; /* Within WATCHED_RADIUS_CM: by its replicas, and by the trails. */
    uint64_t enters, leaves, item_changes;
    uint64_t walked_cm, walked_us; /* Between the starts of two legs, and between the news of them. */
    Histogram move_times;
} Observations;

typedef struct Watcher Watcher;

/* {0} has no watchers yet. It must not move once it has. */
typedef struct {
    ARRAY(Watcher *) watchers;
    IdMap trails; /* Of the members who are playing, by avatar. The swarm keeps it up. */
    Observations seen;
} Watch;

/* The watch owns it. */
Watcher *watch_add_watcher(Watch *watch);
/* Has each watcher that is playing take a look around. */
void watch_survey(Watch *watch);
void watch_free(Watch *watch);

/* To a session that has yet to play, in place of any other. It becomes the session's witness. */
void watcher_attach(Watcher *watcher, Session *session);
/* What the session shows it, at that time of clock_now_us. */
void watcher_see(Watcher *watcher, const Occurrence *occurrence, int64_t now_us);
