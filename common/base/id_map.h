/* A hash table from non-zero 64-bit keys to non-NULL pointers, which it does not own. {0} is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct IdMapSlot *slots;
    size_t count, capacity;
} IdMap;

/* NULL if the key is absent, as 0 always is. */
void *id_map_get(const IdMap *map, uint64_t key);
void id_map_put(IdMap *map, uint64_t key, void *value);
/* Returns what the key held, or NULL. */
void *id_map_remove(IdMap *map, uint64_t key);
/* Start with *cursor = 0; NULL at the end. The map must not change meanwhile. */
void *id_map_next(const IdMap *map, size_t *cursor);
/* The same for its keys; 0 at the end. */
uint64_t id_map_next_key(const IdMap *map, size_t *cursor);
/* For a map that holds numbers. 0 is absent. */
uint64_t id_map_get_number(const IdMap *map, uint64_t key);
void id_map_put_number(IdMap *map, uint64_t key, uint64_t number);

void id_map_clear(IdMap *map);
void id_map_free(IdMap *map);
void id_map_free_with_values(IdMap *map);
