#include "server/edge/strolls.h"

/* How far a figure may walk between looks while no client is near. Cells are subscribed to further out than
 * that beyond the view, so it is followed closely before anyone can see it. */
enum { UNWATCHED_STRIDE_CM = 100 };

static void stop_following(Edge *edge, Replica *walker) {
    if (!walker->stroll) return;
    edge->strolls.items[edge->strolls.count - 1].walker->stroll = walker->stroll;
    array_remove_unordered(&edge->strolls, walker->stroll - 1);
    walker->stroll = 0;
}

static void follow(Edge *edge, Replica *walker) {
    if (!walker->stroll) {
        array_push(&edge->strolls, (Stroll){.walker = walker});
        walker->stroll = edge->strolls.count;
    }
    bool is_unwatched = replica_is_figure(walker) && !grid_listeners(&edge->grid, walker->cell);
    int64_t rest_ms = is_unwatched ? UNWATCHED_STRIDE_CM * 1000 / walker->object.state.motion.speed_cm_s : 0;
    edge->strolls.items[walker->stroll - 1].due_ms = edge->now_ms + rest_ms;
}

void strolls_locate(Edge *edge, Replica *replica) {
    const ObjectState *state = &replica->object.state;
    replica->position = motion_position(&state->motion, edge->now_ms);
    replica->cell = state->holder.value || replica->gone ? 0 : cell_at(state->place, replica->position);
    if (replica->cell) {
        locator_place(&edge->locator, replica->bulletin, state->place, replica->position);
    } else {
        locator_remove(&edge->locator, replica->bulletin);
    }
    (replica->cell && !point_equal(replica->position, state->motion.to) ? follow : stop_following)(edge,
                                                                                                   replica);
}

void strolls_tick(Edge *edge) {
    for (size_t i = edge->strolls.count; i-- > 0;) {
        if (edge->strolls.items[i].due_ms <= edge->now_ms)
            strolls_locate(edge, edge->strolls.items[i].walker);
    }
}
