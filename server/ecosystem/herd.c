#include "server/ecosystem/herd.h"

/* By realloc, which moves a large block without copying it. */
static void grow(Creatures *creatures, size_t capacity) {
    size_t old_offset = creatures->block ? (size_t)((char *)creatures->items - creatures->block) : 0;
    creatures->block = memory_resize(creatures->block, capacity + 1, sizeof(Creature));
    size_t offset = -(uintptr_t)creatures->block % alignof(Creature);
    if (offset != old_offset)
        memmove(creatures->block + offset, creatures->block + old_offset,
                creatures->count * sizeof(Creature));
    creatures->items = (Creature *)(creatures->block + offset);
    creatures->capacity = capacity;
}

Creature *creatures_extend(Creatures *creatures, size_t count) {
    size_t total = creatures->count + count;
    if (!creatures->block || total > creatures->capacity) grow(creatures, total + total / 2);
    creatures->count = total;
    return creatures->items + total - count;
}

void creatures_free(Creatures *creatures) {
    free(creatures->block);
    *creatures = (Creatures){0};
}

void herd_free(Herd *herd) {
    creatures_free(&herd->all);
    array_free(&herd->roll);
}

/* Among the first `count` of the roll, dead or alive. */
static uint32_t search(const Herd *herd, size_t count, EcoId id) {
    const Creature *all = herd->all.items;
    const uint32_t *roll = herd->roll.items;
    size_t at = 0;
    for (size_t span = count; span > 1; span -= span / 2)
        at += all[roll[at + span / 2]].id <= id ? span / 2 : 0;
    return count && all[roll[at]].id == id ? roll[at] : NO_INDEX;
}

uint32_t herd_find(const Herd *herd, EcoId id) {
    uint32_t index = search(herd, herd->roll.count, id);
    return index == NO_INDEX || herd->all.items[index].dead ? NO_INDEX : index;
}

EcoId herd_coming_id(const Herd *herd, uint16_t origin, size_t nth) {
    return (herd->last_serial + nth) << HERD_ORIGIN_BITS | origin;
}

static void count_in(Herd *herd, EcoId id, int species) {
    herd->living++;
    herd->head_counts[species]++;
    if (id >> HERD_ORIGIN_BITS > herd->last_serial) herd->last_serial = id >> HERD_ORIGIN_BITS;
}

void herd_enrol_rest(Herd *herd) {
    for (size_t index = herd->roll.count; index < herd->all.count; index++) {
        array_push(&herd->roll, (uint32_t)index);
        count_in(herd, herd->all.items[index].id, herd->all.items[index].species);
    }
}

void herd_append(Herd *herd, const Creature *creature) {
    *creatures_extend(&herd->all, 1) = *creature;
    herd_enrol_rest(herd);
}

void herd_remove(Herd *herd, Creature *creature) {
    creature->dead = true;
    herd->living--;
    herd->head_counts[creature->species]--;
}

/* Those from index `old` on are in order of id among themselves. */
static void merge_into_roll(Herd *herd, size_t old) {
    const Creature *all = herd->all.items;
    uint32_t *roll = herd->roll.items;
    size_t first_new = old;
    for (size_t left = herd->all.count - old; left;) {
        size_t to = old + left - 1;
        bool old_is_higher = old && all[roll[old - 1]].id > all[first_new + left - 1].id;
        roll[to] = old_is_higher ? roll[--old] : (uint32_t)(first_new + --left);
    }
}

void herd_merge(Herd *herd, const Creature *newcomers, size_t count) {
    size_t old = herd->all.count;
    for (const Creature *newcomer = newcomers; newcomer < newcomers + count; newcomer++) {
        uint32_t index = search(herd, old, newcomer->id);
        if (index == NO_INDEX) {
            herd_append(herd, newcomer);
        } else if (herd->all.items[index].dead) { /* One that left and comes back fills its own gap. */
            herd->all.items[index] = *newcomer;
            count_in(herd, newcomer->id, newcomer->species);
        }
    }
    merge_into_roll(herd, old);
}
