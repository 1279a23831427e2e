/* Among thousands of peers, each has left the cache between any two uses, and it takes four waits for memory
 * to get from its id to its queues. A peer that is announced early takes one of those steps, without waiting,
 * as each of the next is announced. */
#include "common/transport/sealed_state.h"

static const Peer *announced(const Sealed *self, unsigned ago) {
    size_t index = self->announced[(self->announcements - ago) % SEALED_FORESIGHT];
    return index < self->peers.count ? self->peers.items[index] : NULL;
}

void sealed_foresee(Sealed *self, size_t index) {
    if (index >= self->peers.count) return;
    self->announced[++self->announcements % SEALED_FORESIGHT] = (uint32_t)index;
    __builtin_prefetch(&self->peers.items[index]);
    __builtin_prefetch(&self->timetable.due_us.items[index]);
    endpoint_prefetch(self->endpoint, index);
    const Peer *second = announced(self, 1), *third = announced(self, 2), *fourth = announced(self, 3);
    if (second) memory_prefetch(second, offsetof(Peer, greeter));
    if (third && third->link) link_prefetch(third->link);
    if (fourth && fourth->link) link_prefetch_queues(fourth->link);
}
