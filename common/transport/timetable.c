/* Appointments move far more often than they are kept, so a plain array beats a heap. */
#include "common/transport/timetable.h"

#define STIRRED INT64_MIN

void timetable_stir(Timetable *timetable, size_t index) {
    while (timetable->due_us.count <= index) array_push(&timetable->due_us, INT64_MAX);
    if (timetable->due_us.items[index] == STIRRED) return;
    timetable->due_us.items[index] = STIRRED;
    ring_push(&timetable->stirred, (uint32_t)index);
}

void timetable_stir_due(Timetable *timetable, int64_t now_us) {
    if (now_us < timetable->earliest_us) return;
    int64_t earliest_us = INT64_MAX;
    for (size_t i = 0; i < timetable->due_us.count; i++) {
        int64_t due_us = timetable->due_us.items[i];
        if (due_us <= now_us) {
            timetable_stir(timetable, i);
        } else if (due_us < earliest_us) {
            earliest_us = due_us;
        }
    }
    timetable->earliest_us = earliest_us;
}

bool timetable_take(Timetable *timetable, size_t *index) {
    while (ring_count(&timetable->stirred)) {
        *index = *ring_front(&timetable->stirred);
        timetable->stirred
            .first++; /* Not ring_pop, which would give back the room that the next tick needs. */
        if (timetable->due_us.items[*index] != STIRRED) continue;
        timetable->due_us.items[*index] = INT64_MAX;
        return true;
    }
    return false;
}

size_t timetable_peek(const Timetable *timetable, size_t skipped) {
    uint64_t number = timetable->stirred.first + skipped;
    return number < timetable->stirred.end ? *ring_at(&timetable->stirred, number) : SIZE_MAX;
}

void timetable_set(Timetable *timetable, size_t index, int64_t due_us) {
    timetable->due_us.items[index] = due_us;
    if (due_us < timetable->earliest_us) timetable->earliest_us = due_us;
}

void timetable_free(Timetable *timetable) {
    array_free(&timetable->due_us);
    ring_free(&timetable->stirred);
}
