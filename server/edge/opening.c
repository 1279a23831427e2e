#include "server/edge/opening.h"

#include "common/replication/holding.h"
#include "server/edge/outbox.h"
#include "server/edge/sight.h"

static void close_at(Edge *edge, Client *client, size_t index) {
    ObjectId id = client->opened.items[index];
    array_remove(&client->opened, index, 1);
    client->view.is_settled = false;
    outbox_send(edge, client, &(Message){MESSAGE_CLOSE, .close = {id}});
}

void opening_close(Edge *edge, Client *client, ObjectId container) {
    for (size_t i = client->opened.count; i-- > 0;) {
        if (id_equal(client->opened.items[i], container)) close_at(edge, client, i);
    }
}

static bool stays_open(const Edge *edge, const Client *client, ObjectId container) {
    if (!client_knows(edge, client, container)) return false;
    const Replica *root = replica_root(edge, replica_find(edge, container));
    return root && !replica_is_avatar(root) && !sight_is_locked_out(client, root) &&
           sight_is_within(edge, client, root, sight_rules(edge, client).reach_cm + OPEN_SLACK_CM);
}

void opening_close_lapsed(Edge *edge, Client *client) {
    for (size_t i = client->opened.count; i-- > 0;) {
        if (!stays_open(edge, client, client->opened.items[i])) close_at(edge, client, i);
    }
}

/* The oldest that the new one does not lie in: closing one of those would take the new one out of sight. */
static size_t first_to_close(const Edge *edge, const Client *client, ObjectId opening) {
    size_t index = 0;
    while (holding_needs(edge->replicas, opening, client->opened.items[index])) index++;
    return index;
}
_Static_assert((int)OPEN_MAX_CONTAINERS > HOLDER_MAX_DEPTH + 1, "one is always free to be closed");

bool opening_open(Edge *edge, Client *client, ObjectId container) {
    bool is_carried = client_knows(edge, client, container) &&
                      replica_root(edge, replica_find(edge, container)) == client->self;
    if (!is_carried && !stays_open(edge, client, container)) return false;
    if (sight_has_opened(client, container)) return true;
    if (client->opened.count == OPEN_MAX_CONTAINERS)
        close_at(edge, client, first_to_close(edge, client, container));
    array_push(&client->opened, container);
    client->view.is_settled = false;
    return true;
}
