#include "server/ecosystem/sharing.h"

#include "common/schema/wire.h"
#include "server/ecosystem/state.h"

#include <math.h>

/* By cell of the land: the index of its area plus one, or 0. */
static uint32_t *number_areas(const Land *land, const EcoRect *areas, size_t count) {
    uint32_t *numbers = memory_alloc(land->cell_count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        EcoRect area = land_clip(land, areas[i]);
        for (int y = area.min_y; y < area.max_y; y++) {
            for (int x = area.min_x; x < area.max_x; x++) numbers[land_cell(land, x, y)] = (uint32_t)i + 1;
        }
    }
    return numbers;
}

/* As if these were all the animals that there are. */
static void export_only(Eco *eco, Indexes some, EcoRect area, unsigned parts, Buffer *parcel) {
    Indexes roll = eco->herd.roll;
    eco->herd.roll = some;
    eco_export(eco, area, parts, parcel);
    eco->herd.roll = roll;
}

void eco_export_each(Eco *eco, const EcoRect *areas, size_t count, unsigned parts, bool releases,
                     Buffer *parcels) {
    if (!count) return;
    eco_admit(eco);
    uint32_t *numbers = number_areas(&eco->land, areas, count);
    Indexes *inhabitants = memory_alloc(count, sizeof *inhabitants);
    HERD_EACH (creature, &eco->herd) {
        uint32_t number = creature->dead ? 0 : numbers[land_cell_at(&eco->land, creature->x, creature->y)];
        if (number) array_push(&inhabitants[number - 1], (uint32_t)(creature - eco->herd.all.items));
    }
    for (size_t i = 0; i < count; i++) {
        export_only(eco, inhabitants[i], areas[i], parts, &parcels[i]);
        for (size_t j = 0; releases && j < inhabitants[i].count; j++)
            herd_remove(&eco->herd, &eco->herd.all.items[inhabitants[i].items[j]]);
        array_free(&inhabitants[i]);
    }
    free(inhabitants);
    free(numbers);
}

static uint32_t count_open(const Land *land, EcoRect area) {
    uint32_t count = 0;
    area = land_clip(land, area);
    for (int y = area.min_y; y < area.max_y; y++) {
        for (int x = area.min_x; x < area.max_x; x++) count += land_is_open(land, x, y);
    }
    return count;
}

void eco_found(Eco *eco, int species, const EcoRect *areas, size_t count) {
    double open = 0;
    uint32_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        open += count_open(&eco->land, areas[i]);
        uint32_t due = (uint32_t)ceil(open * eco->rules.species[species].life.founders);
        placed += life_scatter(eco, species, NULL, due - placed, areas[i]);
    }
}

void eco_kill_for_now(Eco *eco, EcoId id, Buffer *remains) {
    uint32_t index = herd_find(&eco->herd, id);
    Creature *victim = &eco->herd.all.items[index];
    wire_write_unsigned(remains, victim->species);
    export_only(eco, (Indexes){.items = &index, .count = 1}, ECO_EVERYWHERE, ECO_PARCEL_ANIMALS, remains);
    life_end(eco, victim, ECO_KILLED);
}

void eco_undo_kill(Eco *eco, Bytes remains) {
    WireReader in = {.rest = remains};
    uint64_t species = wire_read_unsigned(&in, 0, ECO_MAX_SPECIES - 1);
    Error unreported; /* With no room for it, it stays dead. */
    if (eco_import(eco, in.rest, &unreported)) eco->ledgers[species].deaths[ECO_KILLED]--;
}

uint32_t eco_drought_left(const Eco *eco, float *severity) {
    *severity = eco->drought_severity;
    return eco->drought_ticks;
}

double eco_plants_within(const Eco *eco, EcoRect area) {
    double plants = 0;
    area = land_clip(&eco->land, area);
    for (int y = area.min_y; y < area.max_y; y++) {
        for (int x = area.min_x; x < area.max_x; x++) plants += eco->land.plants[land_cell(&eco->land, x, y)];
    }
    return plants;
}

void eco_watch_with(Eco *eco, const uint32_t elsewhere[ECO_MAX_SPECIES]) {
    eco->is_unwatched = !elsewhere;
    for (int species = 0; species < eco->rules.species_count; species++) {
        eco->elsewhere[species] = elsewhere ? elsewhere[species] : 0;
        Watch *watch = &eco->watches[species];
        if (!elsewhere) *watch = (Watch){0};
        if (elsewhere && watch->standing == STANDING_ABSENT) watch->standing = STANDING_SECURE;
    }
}

void eco_pause_watch(Eco *eco) {
    eco->is_unwatched = true;
}
