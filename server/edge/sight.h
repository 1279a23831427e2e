/* What one client may know. It is told nothing else. */
#pragma once

#include "server/edge/state.h"

static inline Rules sight_rules(const Edge *edge, const Client *client) {
    return rules_for_outlook(edge->config.rules, client->in_first_person);
}

/* What it knows already, it keeps for that far. */
static inline int32_t sight_keep_radius_cm(const Edge *edge, const Client *client) {
    return sight_rules(edge, client).view_radius_cm + VIEW_HYSTERESIS_CM;
}

/* For these three, the replica has no holder. */
bool sight_is_within(const Edge *edge, const Client *client, const Replica *root, int32_t distance_cm);
bool sight_is_locked_out(const Client *client, const Replica *root);
bool sight_is_veiled(const Edge *edge, const Client *client, const Replica *root, bool is_known);

bool sight_has_opened(const Client *client, ObjectId container);
/* Whether it sees the item, if it sees the item's holder, which is or lies within `root`. */
bool sight_shows_inside(const Client *client, const Replica *root, const Replica *holder,
                        const Replica *item);
