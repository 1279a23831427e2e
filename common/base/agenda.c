#include "common/base/agenda.h"

#include "common/base/hash.h"

typedef struct AgendaEntry {
    Appointment appointment;
    uint64_t serial;
    size_t index;
} Entry;

static uint64_t name_of(const Appointment *appointment) {
    return hash_mix(hash_mix(appointment->owner) ^ appointment->key) | 1;
}

static bool comes_before(const Entry *a, const Entry *b) {
    if (a->appointment.due_ms != b->appointment.due_ms) return a->appointment.due_ms < b->appointment.due_ms;
    return a->serial < b->serial;
}

static void put_at(Agenda *agenda, size_t index, Entry *entry) {
    agenda->heap.items[index] = entry;
    entry->index = index;
}

static void rise(Agenda *agenda, Entry *entry) {
    size_t at = entry->index;
    for (; at && comes_before(entry, agenda->heap.items[(at - 1) / 2]); at = (at - 1) / 2)
        put_at(agenda, at, agenda->heap.items[(at - 1) / 2]);
    put_at(agenda, at, entry);
}

static void sink(Agenda *agenda, size_t at, Entry *entry) {
    Entry *const *heap = agenda->heap.items;
    for (size_t child; (child = 2 * at + 1) < agenda->heap.count; at = child) {
        child += child + 1 < agenda->heap.count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], entry)) break;
        put_at(agenda, at, heap[child]);
    }
    put_at(agenda, at, entry);
}

void agenda_add(Agenda *agenda, Appointment appointment) {
    Entry *entry = id_map_get(&agenda->by_name, name_of(&appointment));
    if (!entry) {
        entry = memory_alloc(1, sizeof *entry);
        *entry = (Entry){appointment, .index = agenda->heap.count};
        entry->appointment.due_ms = INT64_MAX;
        id_map_put(&agenda->by_name, name_of(&appointment), entry);
        array_push(&agenda->heap, entry);
    }
    entry->appointment.is_forced |= appointment.is_forced;
    if (appointment.due_ms >= entry->appointment.due_ms) return;
    entry->appointment.due_ms = appointment.due_ms;
    entry->serial = agenda->serial++;
    rise(agenda, entry);
}

void agenda_set(Agenda *agenda, Appointment appointment) {
    agenda_add(agenda, appointment);
    Entry *entry = id_map_get(&agenda->by_name, name_of(&appointment));
    entry->appointment.due_ms = appointment.due_ms;
    sink(agenda, entry->index, entry);
}

bool agenda_take(Agenda *agenda, int64_t now_ms, Appointment *due) {
    if (!agenda->heap.count || agenda->heap.items[0]->appointment.due_ms > now_ms) return false;
    *due = agenda->heap.items[0]->appointment;
    if (--agenda->heap.count) sink(agenda, 0, agenda->heap.items[agenda->heap.count]);
    free(id_map_remove(&agenda->by_name, name_of(due)));
    return true;
}

void agenda_free(Agenda *agenda) {
    array_free(&agenda->heap);
    id_map_free_with_values(&agenda->by_name);
}
