#include "server/edge/outlook.h"

#include "server/edge/state.h"

Rules edge_rules_for(const Edge *edge, ObjectId avatar) {
    const Client *client = id_map_get(&edge->by_avatar, avatar.value);
    return rules_for_outlook(edge->config.rules, client && client->in_first_person);
}
