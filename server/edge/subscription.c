#include "server/edge/subscription.h"

#include "server/edge/sight.h"

/* Cells are subscribed to well before they come into view, and dropped well after. */
enum { SUBSCRIBE_LEAST_CM = 200, SUBSCRIBE_AHEAD_CM = 800 };

static const CellRange no_cells = {.last = {-1, -1}};

static void count_listener(Edge *edge, CellKey cell, int step) {
    uint64_t before = id_map_get_number(&edge->listeners, cell), after = before + (uint64_t)step;
    id_map_put_number(&edge->listeners, cell, after);
    if (!before || !after)
        tell_all_nodes(edge, &(Message){MESSAGE_SUBSCRIPTION, .subscription = {cell, after != 0}});
}

static void count_listeners(Edge *edge, CellRange range, CellRange except, int step) {
    for (Point at = range.first; at.y <= range.last.y; at.y++) {
        for (at.x = range.first.x; at.x <= range.last.x; at.x++) {
            if (!cell_range_covers(except, (CellRange){range.place, at, at}))
                count_listener(edge, cell_key(range.place, at.x, at.y), step);
        }
    }
}

static void change_to(Edge *edge, Client *client, CellRange range) {
    count_listeners(edge, range, client->subscribed, 1);
    count_listeners(edge, client->subscribed, range, -1);
    client->subscribed = range;
}

void subscription_begin(Client *client) {
    client->subscribed = no_cells;
}

void subscription_follow(Edge *edge, Client *client, uint32_t place, Point at) {
    int32_t radius_cm = sight_keep_radius_cm(edge, client);
    if (!cell_range_covers(client->subscribed, cells_around(place, at, radius_cm + SUBSCRIBE_LEAST_CM)))
        change_to(edge, client, cells_around(place, at, radius_cm + SUBSCRIBE_AHEAD_CM));
}

void subscription_end(Edge *edge, Client *client) {
    change_to(edge, client, no_cells);
}

void subscription_renew_all(Edge *edge, Slot node) {
    size_t cursor = 0;
    for (CellKey cell; (cell = id_map_next_key(&edge->listeners, &cursor));)
        post_send(&edge->to_nodes, slot_bit(node),
                  &(Message){MESSAGE_SUBSCRIPTION, .subscription = {cell, true}});
}
