#include "common/base/id_map.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

#include <assert.h>
#include <string.h>

typedef struct IdMapSlot {
    uint64_t key;
    void *value;
} IdMapSlot;

static size_t home_of(const IdMap *map, uint64_t key) {
    return (size_t)hash_mix(key) & (map->capacity - 1);
}

/* The key's slot, or the empty one where it would go. */
static inline size_t slot_of(const IdMap *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->slots[at].key && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return at;
}

static void grow(IdMap *map) {
    IdMap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->slots = memory_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) map->slots[slot_of(map, old.slots[i].key)] = old.slots[i];
    }
    free(old.slots);
}

void *id_map_get(const IdMap *map, uint64_t key) {
    return map->count ? map->slots[slot_of(map, key)].value : NULL;
}

void id_map_put(IdMap *map, uint64_t key, void *value) {
    assert(key && value);
    if ((map->count + 1) * 3 > map->capacity * 2) grow(map);
    IdMapSlot *slot = &map->slots[slot_of(map, key)];
    map->count += !slot->key;
    *slot = (IdMapSlot){key, value};
}

void *id_map_remove(IdMap *map, uint64_t key) {
    if (!map->count) return NULL;
    size_t mask = map->capacity - 1, hole = slot_of(map, key);
    void *value = map->slots[hole].value;
    if (!value) return NULL;
    /* Later entries of the run move back, so that no search stops early at the hole. */
    for (size_t at = (hole + 1) & mask; map->slots[at].key; at = (at + 1) & mask) {
        size_t from_home = (at - home_of(map, map->slots[at].key)) & mask;
        if (from_home < ((at - hole) & mask)) continue;
        map->slots[hole] = map->slots[at];
        hole = at;
    }
    map->slots[hole] = (IdMapSlot){0};
    map->count--;
    return value;
}

void *id_map_next(const IdMap *map, size_t *cursor) {
    while (*cursor < map->capacity) {
        void *value = map->slots[(*cursor)++].value;
        if (value) return value;
    }
    return NULL;
}

uint64_t id_map_next_key(const IdMap *map, size_t *cursor) {
    return id_map_next(map, cursor) ? map->slots[*cursor - 1].key : 0;
}

_Static_assert(sizeof(void *) >= sizeof(uint64_t), "numbers are kept in the pointers");

uint64_t id_map_get_number(const IdMap *map, uint64_t key) {
    return (uintptr_t)id_map_get(map, key);
}

void id_map_put_number(IdMap *map, uint64_t key, uint64_t number) {
    if (number) {
        id_map_put(map, key, (void *)(uintptr_t)number); /* NOLINT(performance-no-int-to-ptr) */
    } else {
        id_map_remove(map, key);
    }
}

void id_map_clear(IdMap *map) {
    if (map->count) memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void id_map_free(IdMap *map) {
    free(map->slots);
    *map = (IdMap){0};
}

void id_map_free_with_values(IdMap *map) {
    for (size_t i = 0; i < map->capacity; i++) free(map->slots[i].value);
    id_map_free(map);
}
