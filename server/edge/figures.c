/* Figures: replicas that the subgames put straight into the edge. */
#include "server/edge/replicas.h"
#include "server/edge/strolls.h"

static bool are_alike(Edge *edge, const ObjectState *a, const ObjectState *b) {
    edge->encoded.size = 0;
    encode_object_state(&edge->encoded, a);
    size_t size = edge->encoded.size;
    encode_object_state(&edge->encoded, b);
    return edge->encoded.size == 2 * size && memcmp(edge->encoded.data, edge->encoded.data + size, size) == 0;
}

static void note_difference(Edge *edge, Replica *figure, ObjectState before) {
    const ObjectState *state = &figure->object.state;
    if (are_alike(edge, &before, state)) return;
    before.motion = state->motion;
    if (are_alike(edge, &before, state)) {
        bulletin_note_leg(&edge->bulletins, figure->bulletin);
    } else {
        bulletin_note_change(&edge->bulletins, figure->bulletin, NULL);
    }
}

void edge_put_figure(Edge *edge, const ObjectState *state, int64_t now_ms) {
    edge->now_ms = now_ms;
    const Replica *known = replica_find(edge, state->id);
    if (known && !replica_is_figure(known)) return;
    ObjectState before = world_state_or_id(edge->replicas, state->id), after = *state;
    after.object_class = OBJECT_CLASS_FIGURE;
    after.version = 1; /* It is in no transaction, and its news comes in order. */
    Replica *figure = replicas_put(edge, &after);
    strolls_locate(edge, figure);
    note_difference(edge, figure, before);
}

void edge_remove_figure(Edge *edge, ObjectId id) {
    Replica *figure = replica_find(edge, id);
    if (figure && replica_is_figure(figure)) replicas_remove(edge, figure);
}
