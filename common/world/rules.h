#pragma once

#include "common/schema/protocol.h"

enum { TICK_MS = 50, PLAYER_NAME_MAX_CHARACTERS = 32, PASSWORD_MAX_BYTES = 256, CHAT_MAX_BYTES = 400 };

enum {
    TRADE_MAX_ITEMS = sizeof((Terms){0}.gives) / sizeof(TradeItem), /* From each side. */
    TRADE_RANGE_CM = 5 * CM_PER_TILE,
    TOKEN_BYTES = 32,
    CLOCK_INTERVAL_MS =
        1000, /* An edge tells each player the time this often, which also shows that it lives. */
};

#define DEFAULT_RULES                                                                                        \
    ((Rules){.reach_cm = 200,                                                                                \
             .speed_cm_s = 400,                                                                              \
             .view_radius_cm = 2000,                                                                         \
             .inventory_g = 20000,                                                                           \
             .first_person_extra_reach_cm = 100,                                                             \
             .first_person_extra_view_cm = 1200,                                                             \
             .owned_max = 2,                                                                                 \
             .regrows = true,                                                                                \
             .clears_litter = true})

/* As they apply to one player. */
static inline Rules rules_for_outlook(Rules rules, bool in_first_person) {
    if (!in_first_person) return rules;
    rules.reach_cm += rules.first_person_extra_reach_cm;
    rules.view_radius_cm += rules.first_person_extra_view_cm;
    return rules;
}

/* 0 while a subgame has frozen it. */
static inline uint32_t avatar_speed_cm_s(const Rules *rules, const ObjectState *avatar) {
    if (avatar->guise.frozen) return 0;
    return avatar->guise.speed_cm_s ? avatar->guise.speed_cm_s : rules->speed_cm_s;
}

/* What is wrong with a player's name, as a sentence; NULL if nothing is. */
const char *player_name_problem(const char *name);
