#include "server/edge/locator.h"

#include "common/base/hash.h"
#include "common/world/cell.h"

/* At the usual view radius, smaller blocks cost more in look-ups than they save in distances. */
enum { BLOCK_CM = 2 * CELL_CM };
enum { PINS_PREFETCHED = 12 };
enum { BLOCKS_PER_BAND = 4 }; /* Districts run along bands, so that a block is read by one run of them. */

typedef struct {
    Point position;
    Bulletin *bulletin;
} Pin;

typedef struct Block {
    uint64_t key, stirred;
    ARRAY(Pin) pins;
} Block;

static Point block_of(Point point) {
    return (Point){floor_divide(point.x, BLOCK_CM), floor_divide(point.y, BLOCK_CM)};
}

void locator_stir(Locator *locator, const Bulletin *bulletin) {
    if (bulletin->block) bulletin->block->stirred = ++locator->stirs;
}

void locator_remove(Locator *locator, Bulletin *bulletin) {
    Block *block = bulletin->block;
    if (!block) return;
    locator_stir(locator, bulletin);
    block->pins.items[block->pins.count - 1].bulletin->index_in_block = bulletin->index_in_block;
    array_remove_unordered(&block->pins, bulletin->index_in_block);
    bulletin->block = NULL;
    if (block->pins.count) return;
    array_free(&block->pins);
    free(id_map_remove(&locator->blocks, block->key));
}

static void add(Locator *locator, Bulletin *bulletin, uint64_t key) {
    Block *block = id_map_get(&locator->blocks, key);
    if (!block) {
        block = memory_alloc(1, sizeof *block);
        block->key = key;
        id_map_put(&locator->blocks, key, block);
    }
    bulletin->block = block;
    bulletin->index_in_block = (uint32_t)block->pins.count;
    array_push(&block->pins, (Pin){.bulletin = bulletin});
}

void locator_place(Locator *locator, Bulletin *bulletin, uint32_t place, Point position) {
    uint64_t key = cell_key(place, block_of(position).x, block_of(position).y);
    if (bulletin->block && bulletin->block->key != key) locator_remove(locator, bulletin);
    if (!bulletin->block) add(locator, bulletin, key);
    bulletin->block->pins.items[bulletin->index_in_block].position = position;
    locator_stir(locator, bulletin);
}

void locator_free(Locator *locator) {
    id_map_free(&locator->blocks);
    array_free(&locator->surveyed);
}

Point locator_position(const Bulletin *bulletin, uint32_t *place) {
    *place = cell_place(bulletin->block->key);
    return bulletin->block->pins.items[bulletin->index_in_block].position;
}

uint64_t locator_district(const Bulletin *bulletin) {
    if (!bulletin->block) return 0;
    Point at = cell_column_and_row(bulletin->block->key);
    return cell_key(cell_place(bulletin->block->key), at.x, floor_divide(at.y, BLOCKS_PER_BAND));
}

static bool is_in_reach(Point block, Point centre, int32_t radius_cm) {
    Area area = {{block.x * BLOCK_CM, block.y * BLOCK_CM},
                 {(block.x + 1) * BLOCK_CM, (block.y + 1) * BLOCK_CM}};
    return point_within(area_nearest(area, centre), centre, radius_cm);
}

uint64_t locator_survey(Locator *locator, uint32_t place, Point centre, int32_t radius_cm) {
    Area area = area_around(centre, radius_cm);
    Point first = block_of(area.min), last = block_of(area.max);
    locator->centre = centre;
    locator->radius_cm = radius_cm;
    locator->surveyed.count = 0;
    uint64_t digest = (uint64_t)radius_cm;
    for (Point at = first; at.y <= last.y; at.y++) {
        for (at.x = first.x; at.x <= last.x; at.x++) {
            if (!is_in_reach(at, centre, radius_cm)) continue;
            const Block *block = id_map_get(&locator->blocks, cell_key(place, at.x, at.y));
            if (!block) continue;
            digest += hash_mix(block->stirred);
            memory_prefetch(block->pins.items, PINS_PREFETCHED * sizeof(Pin));
            array_push(&locator->surveyed, block);
        }
    }
    return digest;
}

/* Without a branch: about half are too far, and no processor can guess which. */
static void gather_block(const Block *block, Point centre, int64_t most_squared, Neighbours *found) {
    array_reserve(found, found->count + block->pins.count);
    Neighbour *next = found->items + found->count;
    for (const Pin *pin = block->pins.items, *end = pin + block->pins.count; pin < end; pin++) {
        int64_t distance_squared = point_distance_squared(pin->position, centre);
        *next = (Neighbour){pin->bulletin, distance_squared};
        next += distance_squared <= most_squared;
    }
    found->count = (size_t)(next - found->items);
}

void locator_gather(const Locator *locator, Neighbours *found) {
    found->count = 0;
    ARRAY_EACH (block, &locator->surveyed)
        gather_block(*block, locator->centre, (int64_t)locator->radius_cm * locator->radius_cm, found);
}
