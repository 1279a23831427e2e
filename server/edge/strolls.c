#include "server/edge/strolls.h"

/* How far a figure may walk between looks while no client is near. Cells are subscribed to further out than
 * that beyond the view, so it is followed closely before anyone can see it. */
enum { UNWATCHED_STRIDE_CM = 100 };
enum { PREFETCH_AHEAD = 16 };

static void stop_following(Edge *edge, Bulletin *walker) {
    if (!walker->stroll) return;
    edge->strolls.items[edge->strolls.count - 1].walker->stroll = walker->stroll;
    array_remove_unordered(&edge->strolls, walker->stroll - 1);
    walker->stroll = 0;
}

static void advance(Edge *edge, Stroll *stroll) {
    Point position = motion_position(&stroll->motion, edge->now_ms);
    locator_place(&edge->locator, stroll->walker, stroll->place, position);
    if (point_equal(position, stroll->motion.to)) {
        stop_following(edge, stroll->walker);
    } else if (!stroll->walker->is_avatar && !is_subscribed(edge, cell_at(stroll->place, position))) {
        stroll->due_ms = edge->now_ms + UNWATCHED_STRIDE_CM * 1000 / stroll->motion.speed_cm_s;
    }
}

void strolls_locate(Edge *edge, const Replica *replica) {
    const ObjectState *state = &replica->object.state;
    Bulletin *walker = replica->bulletin;
    if (state->holder.value || replica->gone) {
        locator_remove(&edge->locator, walker);
        stop_following(edge, walker);
        return;
    }
    if (!walker->stroll) {
        array_push(&edge->strolls, (Stroll){0});
        walker->stroll = (uint32_t)edge->strolls.count;
    }
    Stroll *stroll = &edge->strolls.items[walker->stroll - 1];
    *stroll = (Stroll){walker, state->motion, .place = state->place};
    advance(edge, stroll);
}

/* While clients look only every fourth tick, half of the walkers are enough for one tick. */
void strolls_tick(Edge *edge) {
    size_t stride = edge->strain >= STRAIN_HEAVY ? 2 : 1, ahead = stride * PREFETCH_AHEAD;
    for (size_t i = edge->strolls.count; i-- > 0;) {
        if ((i + edge->ticks) & (stride - 1)) continue;
        if (i >= ahead) __builtin_prefetch(edge->strolls.items[i - ahead].walker);
        if (edge->strolls.items[i].due_ms <= edge->now_ms) advance(edge, &edge->strolls.items[i]);
    }
}
