#include "common/net/bad_path.h"

static bool is_before(const Traveller *one, const Traveller *other) {
    return one->due_us != other->due_us ? one->due_us < other->due_us : one->number < other->number;
}

static void set_out(BadPath *path, Bytes datagram, int64_t leaves_us) {
    const Impairment *impairment = &path->impairment;
    double trip_ms = impairment->delay_ms + impairment->jitter_ms * random_unit(&path->random);
    Traveller traveller = {leaves_us + (int64_t)(trip_ms * 1000), path->datagrams_so_far++, {0}};
    buffer_append(&traveller.bytes, datagram.data, datagram.size);
    path->bytes += datagram.size + sizeof traveller;
    array_push(&path->heap, traveller);
    size_t at = path->heap.count - 1;
    for (; at && is_before(&traveller, &path->heap.items[(at - 1) / 2]); at = (at - 1) / 2)
        path->heap.items[at] = path->heap.items[(at - 1) / 2];
    path->heap.items[at] = traveller;
}

void bad_path_put(BadPath *path, Bytes datagram, int64_t now_us) {
    const Impairment *impairment = &path->impairment;
    if (path->busy_until_us < now_us) path->busy_until_us = now_us;
    if (path->busy_until_us - now_us > (int64_t)BAD_PATH_QUEUE_MS * 1000 || path->bytes > BAD_PATH_MAX_BYTES)
        return;
    if (impairment->bytes_per_s > 0)
        path->busy_until_us +=
            (int64_t)((double)(datagram.size + UDP_AND_IP_BYTES) * 1e6 / impairment->bytes_per_s);
    if (random_unit(&path->random) < impairment->loss) return;
    set_out(path, datagram, path->busy_until_us);
    if (random_unit(&path->random) < impairment->duplication) set_out(path, datagram, path->busy_until_us);
}

static void remove_first(BadPath *path) {
    Traveller *heap = path->heap.items, last = heap[--path->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < path->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < path->heap.count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
}

bool bad_path_take(BadPath *path, int64_t now_us, Buffer *datagram) {
    if (bad_path_due_us(path) > now_us) return false;
    buffer_free(datagram);
    *datagram = path->heap.items[0].bytes;
    path->bytes -= datagram->size + sizeof(Traveller);
    remove_first(path);
    return true;
}

int64_t bad_path_due_us(const BadPath *path) {
    return path->heap.count ? path->heap.items[0].due_us : INT64_MAX;
}

void bad_path_free(BadPath *path) {
    ARRAY_EACH (traveller, &path->heap) buffer_free(&traveller->bytes);
    array_free(&path->heap);
    path->bytes = 0;
}
