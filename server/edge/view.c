#include "server/edge/view.h"

#include "common/world/owning.h"
#include "server/edge/outbox.h"

/* Cells are subscribed to well before they come into view, and dropped well after. */
enum { SUBSCRIBE_LEAST_CM = 200, SUBSCRIBE_AHEAD_CM = 800 };
enum { VEIL_HYSTERESIS_CM = 50 };

static Rules rules_of(const Edge *edge, const Client *client) {
    return rules_for_outlook(edge->config.rules, client->in_first_person);
}

static int32_t keep_radius_cm(const Edge *edge, const Client *client) {
    return rules_of(edge, client).view_radius_cm + VIEW_HYSTERESIS_CM;
}

static bool is_locked_out(const Client *client, const Replica *root) {
    return !ownership_admits(&root->object.state.ownership, client->account.avatar);
}

static bool has_opened(const Client *client, ObjectId container) {
    ARRAY_EACH (opened, &client->opened) {
        if (id_equal(*opened, container)) return true;
    }
    return false;
}

static bool is_within(const Client *client, const Replica *root, int32_t distance_cm) {
    return root->object.state.place == client->self->object.state.place &&
           point_within(root->position, client->self->position, distance_cm);
}

static bool is_veiled(const Edge *edge, const Client *client, const Replica *root) {
    const ObjectState *state = &root->object.state;
    if (!(state->lent || state->guise.veiled) || root == client->self || !edge->hooks.is_veiled) return false;
    int32_t distance_cm = (int32_t)point_distance(root->position, client->self->position);
    if (client_knows(client, state->id)) distance_cm -= VEIL_HYSTERESIS_CM;
    return edge->hooks.is_veiled(edge->hooks.context, client->account.avatar, state, distance_cm);
}

static bool sees_inside(const Edge *edge, const Client *client, const Replica *item) {
    const Replica *root = replica_root(edge, item);
    if (!root || !client_knows(client, root->object.state.id) || is_locked_out(client, root)) return false;
    for (const Replica *at = item, *holder; at != root; at = holder) {
        const ObjectState *state = &at->object.state;
        holder = replica_find(edge, state->holder);
        if (at->gone || (state->in_hand && !id_equal(holder->object.state.hand, state->id))) return false;
        bool shows = root == client->self ||
                     (replica_is_avatar(root) ? state->in_hand : has_opened(client, state->holder));
        if (!shows) return false;
    }
    return true;
}

bool view_should_know(const Edge *edge, const Client *client, const Replica *replica) {
    if (replica->gone) return false;
    if (replica->object.state.holder.value) return sees_inside(edge, client, replica);
    if (is_veiled(edge, client, replica)) return false;
    if (client_knows(client, replica->object.state.id))
        return is_within(client, replica, keep_radius_cm(edge, client));
    /* A new avatar waits for view_refresh, which applies the cap. */
    return !replica_is_avatar(replica) && is_within(client, replica, rules_of(edge, client).view_radius_cm);
}

void view_set_known(Client *client, Replica *replica, bool known) {
    ObjectId id = replica->object.state.id;
    if (known == client_knows(client, id)) return;
    if (known) {
        id_map_put(&client->known, id.value, replica);
        array_push(&replica->watchers, client);
    } else {
        id_map_remove(&client->known, id.value);
        array_remove_value(&replica->watchers, client);
    }
}

static void send_snapshot(Edge *edge, Client *client, Replica *replica) {
    if (!replica->snapshot.size)
        message_encode(&replica->snapshot,
                       &(Message){MESSAGE_UPDATE, .update.state = replica_as_sent(replica)});
    outbox_send_with(edge, client, postage_of_type(MESSAGE_UPDATE, replica->object.state.id.value),
                     buffer_bytes(&replica->snapshot));
}

/* Contents go first, so that a client never has a hand without its item. */
static void reveal(Edge *edge, Client *client, Replica *replica) {
    bool is_new = !client_knows(client, replica->object.state.id);
    view_set_known(client, replica, true);
    view_reveal_contents(edge, client, replica);
    if (is_new) send_snapshot(edge, client, replica);
}

void view_reveal_contents(Edge *edge, Client *client, const Replica *holder) {
    WORLD_EACH_HELD (item, edge->replicas, holder->object.state.id) {
        if (view_should_know(edge, client, (Replica *)item)) reveal(edge, client, (Replica *)item);
    }
}

/* The client collects what was directly in it, so only a thing that holds more needs a Gone of its own. */
static void hide(Edge *edge, Client *client, Replica *replica) {
    view_set_known(client, replica, false);
    outbox_send(edge, client, &(Message){MESSAGE_GONE, .gone.id = replica->object.state.id});
    WORLD_EACH_HELD (item, edge->replicas, replica->object.state.id) {
        if (!world_first_held(edge->replicas, item->state.id)) view_set_known(client, (Replica *)item, false);
    }
    view_hide_contents(edge, client, replica);
}

void view_hide_contents(Edge *edge, Client *client, const Replica *holder) {
    WORLD_EACH_HELD (item, edge->replicas, holder->object.state.id) {
        if (!client_knows(client, item->state.id)) continue;
        if (view_should_know(edge, client, (Replica *)item)) {
            view_hide_contents(edge, client, (Replica *)item);
        } else {
            hide(edge, client, (Replica *)item);
        }
    }
}

void view_hide_from_watchers(Edge *edge, Replica *replica) {
    for (size_t i = replica->watchers.count; i-- > 0;) {
        Client *watcher = replica->watchers.items[i];
        if (!view_should_know(edge, watcher, replica)) hide(edge, watcher, replica);
    }
}

void view_resend(Edge *edge, Client *client, ObjectId id) {
    if (client_knows(client, id)) {
        send_snapshot(edge, client, replica_find(edge, id));
    } else {
        outbox_send(edge, client, &(Message){MESSAGE_GONE, .gone.id = id});
    }
}

static void close_at(Edge *edge, Client *client, size_t index) {
    ObjectId id = client->opened.items[index];
    array_remove(&client->opened, index, 1);
    outbox_send(edge, client, &(Message){MESSAGE_CLOSE, .close = {id}});
    const Replica *container = replica_find(edge, id);
    if (container) view_hide_contents(edge, client, container);
}

void view_close(Edge *edge, Client *client, ObjectId container) {
    for (size_t i = client->opened.count; i-- > 0;) {
        if (id_equal(client->opened.items[i], container)) close_at(edge, client, i);
    }
}

static bool stays_open(const Edge *edge, const Client *client, ObjectId container) {
    if (!client_knows(client, container)) return false;
    const Replica *root = replica_root(edge, replica_find(edge, container));
    return root && !replica_is_avatar(root) && !is_locked_out(client, root) &&
           is_within(client, root, rules_of(edge, client).reach_cm + OPEN_SLACK_CM);
}

/* The oldest that the new one does not lie in: closing one of those would take the new one out of sight. */
static size_t first_to_close(const Edge *edge, const Client *client, ObjectId opening) {
    size_t index = 0;
    while (holding_needs(edge->replicas, opening, client->opened.items[index])) index++;
    return index;
}
_Static_assert((int)OPEN_MAX_CONTAINERS > HOLDER_MAX_DEPTH + 1, "one is always free to be closed");

bool view_open(Edge *edge, Client *client, ObjectId container) {
    const Replica *replica = replica_find(edge, container);
    bool is_carried = client_knows(client, container) && replica_root(edge, replica) == client->self;
    if (!is_carried && !stays_open(edge, client, container)) return false;
    if (has_opened(client, container)) return true;
    if (client->opened.count == OPEN_MAX_CONTAINERS)
        close_at(edge, client, first_to_close(edge, client, container));
    array_push(&client->opened, container);
    view_reveal_contents(edge, client, replica);
    return true;
}

static void count_listener(Edge *edge, CellRange range, int step) {
    for (int32_t i = 0; i < cell_range_count(range); i++) {
        CellKey cell = cell_range_at(range, i);
        uint64_t before = grid_listeners(&edge->grid, cell), after = before + (uint64_t)step;
        grid_set_listeners(&edge->grid, cell, after);
        if (!before || !after)
            tell_all_nodes(edge, &(Message){MESSAGE_SUBSCRIPTION, .subscription = {cell, after != 0}});
    }
}

static CellRange cells_near(const Edge *edge, const Client *client, int32_t margin_cm) {
    return cells_around(client->self->object.state.place, client->self->position,
                        keep_radius_cm(edge, client) + margin_cm);
}

static void follow_with_subscription(Edge *edge, Client *client) {
    if (cell_range_covers(client->subscribed, cells_near(edge, client, SUBSCRIBE_LEAST_CM))) return;
    CellRange before = client->subscribed;
    client->subscribed = cells_near(edge, client, SUBSCRIBE_AHEAD_CM);
    count_listener(edge, client->subscribed, 1);
    count_listener(edge, before, -1);
}

static void gather_cell(Edge *edge, const Client *client, const Cell *cell) {
    int64_t enter = rules_of(edge, client).view_radius_cm, keep = keep_radius_cm(edge, client);
    ARRAY_EACH (member, &cell->members) {
        Replica *replica = (Replica *)*member;
        Candidate candidate = {replica, point_distance_squared(replica->position, client->self->position)};
        if (candidate.distance_squared > keep * keep || replica == client->self) continue;
        if (candidate.distance_squared > enter * enter && !client_knows(client, replica->object.state.id))
            continue;
        if (is_veiled(edge, client, replica)) continue;
        if (replica_is_avatar(replica)) {
            array_push(&edge->near_avatars, candidate);
        } else {
            array_push(&edge->near_objects, candidate);
        }
    }
}

static int nearest_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->distance_squared != b->distance_squared) return a->distance_squared < b->distance_squared ? -1 : 1;
    return a->replica->object.state.id.value < b->replica->object.state.id.value ? -1 : 1;
}

/* Those already known count as nearer, so that the edge of a crowd does not flicker. */
static size_t keep_nearest(const Client *client, Candidate *candidates, size_t count, size_t cap) {
    if (count <= cap) return count;
    for (size_t i = 0; i < count; i++) {
        if (client_knows(client, candidates[i].replica->object.state.id)) candidates[i].distance_squared /= 2;
    }
    qsort(candidates, count, sizeof *candidates, nearest_first);
    return cap;
}

static void bring_in(Edge *edge, Client *client, Candidate *candidates, size_t count, size_t cap) {
    count = keep_nearest(client, candidates, count, cap);
    for (size_t i = 0; i < count; i++) {
        Replica *replica = candidates[i].replica;
        replica->mark = edge->mark;
        ObjectId id = replica->object.state.id;
        if (client_knows(client, id)) continue;
        /* Each passer-by would add to the backlog for as long as they stayed in view. */
        bool can_wait =
            client->is_congested && replica_is_avatar(replica) && !outbox_gives_precedence(edge, client, id);
        if (!can_wait) reveal(edge, client, replica);
    }
}

static void take_away_unmarked(Edge *edge, Client *client) {
    edge->leaving.count = 0;
    size_t cursor = 0;
    for (Replica *replica; (replica = id_map_next(&client->known, &cursor));) {
        if (replica->mark != edge->mark && replica->cell && replica != client->self)
            array_push(&edge->leaving, replica);
    }
    ARRAY_EACH (replica, &edge->leaving) hide(edge, client, *replica);
}

void view_refresh(Edge *edge, Client *client) {
    follow_with_subscription(edge, client);
    edge->near_avatars.count = edge->near_objects.count = 0;
    CellRange range = cells_near(edge, client, 0);
    for (int32_t i = 0; i < cell_range_count(range); i++) {
        const Cell *cell = grid_find(&edge->grid, cell_range_at(range, i));
        if (cell) gather_cell(edge, client, cell);
    }
    edge->mark++;
    bring_in(edge, client, edge->near_avatars.items, edge->near_avatars.count, VIEW_MAX_AVATARS);
    bring_in(edge, client, edge->near_objects.items, edge->near_objects.count, VIEW_MAX_OBJECTS);
    take_away_unmarked(edge, client);
    for (size_t i = client->opened.count; i-- > 0;) {
        if (!stays_open(edge, client, client->opened.items[i])) close_at(edge, client, i);
    }
}

void view_begin(Edge *edge, Client *client, Replica *self) {
    client->self = self;
    client->subscribed = cells_near(edge, client, SUBSCRIBE_AHEAD_CM);
    count_listener(edge, client->subscribed, 1);
    reveal(edge, client, self);
}

void view_end(Edge *edge, Client *client) {
    if (!client->self) return;
    count_listener(edge, client->subscribed, -1);
    size_t cursor = 0;
    for (Replica *replica; (replica = id_map_next(&client->known, &cursor));)
        array_remove_value(&replica->watchers, client);
    id_map_free(&client->known);
    array_free(&client->opened);
    client->self = NULL;
}
