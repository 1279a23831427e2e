/* What the files of the subgames share. */
#pragma once

#include "common/base/agenda.h"
#include "server/script/script.h"
#include "server/statechart/machine.h"
#include "server/subgame/district.h"
#include "server/subgame/games.h"
#include "server/subgame/records.h"

/* Each subgame has so many steps for each of these in a tick. What comes after that waits, if it can. */
typedef enum { WORK_RULES, WORK_CHECKS, WORK_VIEWS, WORK_CHARTS, WORK_KINDS } Work;

enum {
    TICK_STEPS_PER_SUBGAME = SCRIPT_CALL_STEPS,
    TICK_STEPS_IN_ALL = 4 * SCRIPT_CALL_STEPS,
    /* Players' calls have room beyond what the timers may take. */
    TICK_STEPS_FOR_PLAYERS = 3 * SCRIPT_CALL_STEPS,
    /* Past this, a handler that cannot wait is given few steps. */
    TICK_STEPS_OVERDRAWN = 8 * SCRIPT_CALL_STEPS,
};

#define MS_PER_S 1000.0

typedef struct {
    const char *path;
    Chart *chart;
} ShelvedChart;

/* One that is loaded. */
typedef struct {
    Package *package;
    uint64_t key;        /* From its name. It owns the game's records, and is never an instance's id. */
    uint64_t code;       /* From its files. */
    Script *script;      /* NULL after it has run out of memory, until it is needed again. */
    ChartEngine *engine; /* It comes and goes with the script. */
    ARRAY(ShelvedChart) charts;
    IdMap charts_by_name;
    struct Call *call; /* The one under way. */
    int64_t steps[WORK_KINDS];
    int64_t quiet_until_ms; /* Of faults in the log. */
    int64_t restart_due_ms; /* If it is always on. */
} Subgame;

typedef struct {
    ARRAY(Subgame *) subgames;       /* By name. */
    ARRAY(const Package *) packages; /* The same. */
    IdMap by_key;
    uint64_t generation;
    bool is_stale, is_loading, has_one_always_on;
    int64_t retry_ms;
} Library;

typedef struct {
    Records records;
    uint64_t revision; /* 0 until it has any. */
    Records arriving;
    Epoch arriving_from;
    uint64_t arriving_revision;
    uint32_t arriving_part;
    int64_t ask_again_ms;
} Follower;

/* What the nodes have reported of the players. */
typedef struct {
    World *world;      /* Those who are in a game, or hold something of one's, with their items. */
    IdMap heard;       /* When each was last heard of. */
    IdMap moves;       /* Items that orders have lately moved or removed, which a report may not show yet. */
    IdMap by_district; /* Keys of those who are logged in, by where their walks end. */
} People;

typedef struct Steward Steward;

struct Games {
    GamesConfig config;
    Node *node;
    bool has_lease;
    int64_t now_ms;
    Random random;
    Post post;
    int64_t steps[WORK_KINDS];
    GamesCounts counts;

    Library library;
    Follower follower;
    People people;
    int64_t forget_due_ms;
    Steward *steward; /* NULL unless this member is it. */
    uint64_t steward_lives;
    IdMap reachable; /* A Collision by place + 1, made when first needed. */

    /* scout.c */
    IdMap reported;
    Epoch reported_to;
    int64_t prune_due_ms;
    Buffer present; /* The next roll call. */

    /* referee.c */
    uint64_t accepted_by;
    Whereabouts way_out;  /* If no game has accepted. */
    IdMap steps_by_actor; /* In this tick. */

    /* puppetry.c */
    IdMap shown_figures;
    Agenda turns;

    /* usher.c */
    IdMap guests;
    ARRAY(ObjectId) callers, stale_guests;
    IdMap changed_instances, figure_digests;
    int64_t guests_due_ms;
};

static inline void games_tell_steward(Games *games, const Message *message) {
    post_send(&games->post, slot_bit(games_steward(games)), message);
}

static inline SlotSet games_all_members(const Games *games) {
    return games->config.directory->linked_nodes | games->config.directory->linked_edges;
}

static inline void games_submit(Games *games, StoreRequest *request) {
    games->config.ports.submit(games->config.ports.context, request);
}

static inline bool games_can_afford(const Games *games, const Subgame *subgame, Work work) {
    return subgame->steps[work] < TICK_STEPS_PER_SUBGAME && games->steps[work] < TICK_STEPS_IN_ALL;
}

static inline bool subgame_has_time_for_players(const Subgame *subgame) {
    return subgame->steps[WORK_RULES] < TICK_STEPS_FOR_PLAYERS;
}

static inline bool subgame_is_always_on(const Subgame *subgame) {
    return subgame->package->instancing == INSTANCES_ALWAYS;
}
