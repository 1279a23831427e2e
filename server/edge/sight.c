#include "server/edge/sight.h"

#include "common/world/owning.h"

enum { VEIL_HYSTERESIS_CM = 50 };

bool sight_is_within(const Edge *edge, const Client *client, const Replica *root, int32_t distance_cm) {
    return root->object.state.place == client->self->object.state.place &&
           point_within(replica_position(edge, root), replica_position(edge, client->self), distance_cm);
}

bool sight_is_locked_out(const Client *client, const Replica *root) {
    return !ownership_admits(&root->object.state.ownership, client->account.avatar);
}

bool sight_is_veiled(const Edge *edge, const Client *client, const Replica *root, bool is_known) {
    if (!root->bulletin->may_be_veiled || root == client->self || !edge->hooks.is_veiled) return false;
    int32_t distance_cm =
        (int32_t)point_distance(replica_position(edge, root), replica_position(edge, client->self));
    if (is_known) distance_cm -= VEIL_HYSTERESIS_CM;
    return edge->hooks.is_veiled(edge->hooks.context, client->account.avatar, &root->object.state,
                                 distance_cm);
}

bool sight_has_opened(const Client *client, ObjectId container) {
    ARRAY_EACH (opened, &client->opened) {
        if (id_equal(*opened, container)) return true;
    }
    return false;
}

bool sight_shows_inside(const Client *client, const Replica *root, const Replica *holder,
                        const Replica *item) {
    const ObjectState *state = &item->object.state;
    if (state->in_hand && !id_equal(holder->object.state.hand, state->id)) return false;
    if (root == client->self) return true;
    if (replica_is_avatar(root)) return state->in_hand;
    return sight_has_opened(client, state->holder) && !sight_is_locked_out(client, root);
}
