#include "server/wildlife/herds.h"

#include "common/base/text.h"
#include "server/wildlife/plots.h"

enum { AVERAGE_PART = 32, COVER_LEVELS = 15, BEASTS_MAX_BYTES = 32000, LOOKOUT_MS = 30 * 1000 };

_Static_assert((int)BEAST_STATE_SEEKING_WATER == (int)ECO_SEEKING_WATER &&
                   ECO_SEEKING_WATER + 1 == ECO_STATE_COUNT,
               "the states are sent by their numbers");

Beast beast_of(const Wildlife *wildlife, const EcoAnimal *animal) {
    const EcoSpecies *species = &eco_rules(wildlife->eco)->species[animal->species];
    float size = gene_value(&animal->expressed, GENE_SIZE);
    Beast beast = {
        .id = beast_id(animal->id),
        .at = habitat_ground_at(wildlife->habitat, wildlife->config.atlas, animal->x, animal->y),
        .state = (BeastState)animal->state,
        .busy = animal->busy,
        .young = (float)animal->age < species->life.maturity,
        .looks = {.eats_meat = species->eats_meat,
                  .male = animal->male,
                  .size = (uint32_t)lroundf(size),
                  .parts_count = ECO_BODY_GENES},
    };
    text_copy_clean(beast.looks.species, sizeof beast.looks.species, species->name);
    for (Gene gene = 0; gene < (Gene)ECO_BODY_GENES; gene++)
        beast.looks.parts[gene] = (uint32_t)fminf(
            roundf(gene_value(&animal->expressed, gene) / size * ECO_BODY_GENES * AVERAGE_PART), UINT8_MAX);
    return beast;
}

static SlotSet audience_of(const Wildlife *wildlife, const Plot *plot) {
    if (!plot) return 0;
    return node_listeners(wildlife->node, plot->cell) |
           (wildlife->now_ms < plot->lookouts_until_ms ? plot->lookouts : 0);
}

static uint8_t cover_at(const Wildlife *wildlife, Point point) {
    int x, y;
    if (!plots_fertility_at(wildlife, point, &x, &y)) return 0;
    return (uint8_t)(1 + lroundf(eco_plant_cover(wildlife->eco, x, y) * COVER_LEVELS));
}

static void send_herd(Wildlife *wildlife, const Plot *plot, Bytes beasts) {
    uint8_t cover[COVER_SIDE * COVER_SIDE];
    Point corner = cell_area(cell_column_and_row(plot->cell)).min;
    for (int i = 0; i < (int)sizeof cover; i++) {
        cover[i] = cover_at(wildlife, (Point){corner.x + i % COVER_SIDE * CM_PER_TILE + CM_PER_TILE / 2,
                                              corner.y + i / COVER_SIDE * CM_PER_TILE + CM_PER_TILE / 2});
    }
    post_send(&wildlife->post, audience_of(wildlife, plot),
              &(Message){MESSAGE_HERD, .herd = {{.cell = plot->cell,
                                                 .tick_ms = (uint32_t)wildlife->habitat->tick_ms,
                                                 .cover = {cover, sizeof cover}},
                                                beasts}});
}

static void add_beast(Buffer *beasts, const Beast *beast) {
    if (beasts->size < BEASTS_MAX_BYTES) encode_beast(beasts, beast);
}

static EcoRect watched_area(const Plots *watched) {
    EcoRect all = {ECO_MAX_SIDE_CELLS, ECO_MAX_SIDE_CELLS, 0, 0};
    ARRAY_EACH (plot, watched) {
        EcoRect area = (*plot)->area; /* With a margin, for those that have just stepped out of it. */
        if (area.min_x - 1 < all.min_x) all.min_x = area.min_x - 1;
        if (area.min_y - 1 < all.min_y) all.min_y = area.min_y - 1;
        if (area.max_x + 1 > all.max_x) all.max_x = area.max_x + 1;
        if (area.max_y + 1 > all.max_y) all.max_y = area.max_y + 1;
    }
    return all;
}

static int by_id(const void *left, const void *right) {
    uint64_t a = ((const Showing *)left)->beast.id.value, b = ((const Showing *)right)->beast.id.value;
    return (a > b) - (a < b);
}

static Showing *find_showing(const Showings *showings, ObjectId id) {
    return showings->count
               ? bsearch(&(Showing){.beast.id = id}, showings->items, showings->count, sizeof(Showing), by_id)
               : NULL;
}

static Showings list_living(const Wildlife *wildlife, const Plots *watched) {
    Showings living = {0};
    EcoAnimals animals = {0};
    if (watched->count) eco_list(wildlife->eco, watched_area(watched), &animals);
    ARRAY_EACH (animal, &animals) {
        Showing showing = {.cell = plots_cell_at(wildlife, animal->x, animal->y)};
        const Showing *before = find_showing(&wildlife->showings, beast_id(animal->id));
        showing.is_leaving = !plots_find(wildlife, showing.cell);
        if (showing.is_leaving) showing.cell = before ? before->cell : 0;
        if (!audience_of(wildlife, plots_find(wildlife, showing.cell))) continue;
        showing.beast = beast_of(wildlife, animal);
        array_push(&living, showing);
    }
    array_free(&animals);
    return living;
}

void herds_publish(Wildlife *wildlife) {
    Plots live = plots_live(wildlife), watched = {0};
    ARRAY_EACH (plot, &live) {
        if (audience_of(wildlife, *plot)) array_push(&watched, *plot);
    }
    Showings living = list_living(wildlife, &watched);
    Buffer *herds = memory_alloc(watched.count, sizeof *herds);
    IdMap by_cell = {0};
    for (size_t i = 0; i < watched.count; i++) id_map_put(&by_cell, watched.items[i]->cell, &herds[i]);
    ARRAY_EACH (showing, &living) add_beast(id_map_get(&by_cell, showing->cell), &showing->beast);
    ARRAY_EACH (before, &wildlife->showings) {
        Buffer *herd = id_map_get(&by_cell, before->cell);
        if (herd && !before->is_leaving && !before->beast.dead && !find_showing(&living, before->beast.id) &&
            !eco_find(wildlife->eco, eco_id(before->beast.id), &(EcoAnimal){0}))
            add_beast(herd, &(Beast){.id = before->beast.id, .dead = true});
    }
    for (size_t i = 0; i < watched.count; i++) {
        send_herd(wildlife, watched.items[i], buffer_bytes(&herds[i]));
        buffer_free(&herds[i]);
    }
    array_free(&wildlife->showings);
    wildlife->showings = living;
    id_map_free(&by_cell);
    free(herds);
    array_free(&watched);
    array_free(&live);
}

void herds_publish_cell(Wildlife *wildlife, CellKey cell) {
    const Plot *plot = plots_find(wildlife, cell);
    if (!plot) return;
    Buffer beasts = {0};
    ARRAY_EACH (showing, &wildlife->showings) {
        if (showing->cell == cell) add_beast(&beasts, &showing->beast);
    }
    send_herd(wildlife, plot, buffer_bytes(&beasts));
    buffer_free(&beasts);
}

void herds_publish_death(Wildlife *wildlife, ObjectId animal) {
    Showing *showing = find_showing(&wildlife->showings, animal);
    if (!showing) return;
    showing->beast = (Beast){.id = animal, .dead = true};
    herds_publish_cell(wildlife, showing->cell);
}

void herds_add_lookout(Wildlife *wildlife, Slot from, CellKey cell) {
    Plot *plot = plots_find(wildlife, cell);
    if (!plot) return;
    if (wildlife->now_ms >= plot->lookouts_until_ms) plot->lookouts = 0;
    plot->lookouts |= slot_bit(from);
    plot->lookouts_until_ms = wildlife->now_ms + LOOKOUT_MS;
}

static uint32_t in_hundredths(float value) {
    return (uint32_t)lroundf(fmaxf(value, 0) * HUNDREDTHS);
}

static uint32_t in_seconds(const Wildlife *wildlife, uint32_t ticks) {
    return (uint32_t)((int64_t)ticks * wildlife->habitat->tick_ms / MS_PER_S);
}

static GeneReading read_gene(const EcoAnimal *animal, Gene gene) {
    GeneReading reading = {.from_mother = in_hundredths(gene_value(&animal->genotype.pair[0], gene)),
                           .from_father = in_hundredths(gene_value(&animal->genotype.pair[1], gene)),
                           .expressed = in_hundredths(gene_value(&animal->expressed, gene))};
    text_copy_clean(reading.name, sizeof reading.name, gene_name(gene));
    return reading;
}

static void read_genes(const EcoAnimal *animal, Buffer *genes) {
    for (Gene gene = 0; gene < GENE_COUNT; gene++) {
        GeneReading reading = read_gene(animal, gene);
        encode_gene_reading(genes, &reading);
    }
}

Tamed tamed_of(const Wildlife *wildlife, const EcoAnimal *animal) {
    Tamed tamed = {.looks = beast_of(wildlife, animal).looks};
    _Static_assert(COUNT_OF(tamed.expressed) == GENE_COUNT, "protocol.xml has room for every gene");
    for (Gene gene = 0; gene < GENE_COUNT; gene++) {
        GeneReading reading = read_gene(animal, gene);
        tamed.from_mother[tamed.from_mother_count++] = reading.from_mother;
        tamed.from_father[tamed.from_father_count++] = reading.from_father;
        tamed.expressed[tamed.expressed_count++] = reading.expressed;
    }
    return tamed;
}

void herds_examine(Wildlife *wildlife, Slot from, const ExamineMessage *examine) {
    ExaminedMessage found = {.actor = examine->actor, .beast = {.id = examine->animal, .dead = true}};
    Buffer genes = {0};
    EcoAnimal animal;
    if (eco_find(wildlife->eco, eco_id(examine->animal), &animal)) {
        read_genes(&animal, &genes);
        found = (ExaminedMessage){examine->actor,
                                  beast_of(wildlife, &animal),
                                  beast_id(animal.mother),
                                  beast_id(animal.father),
                                  animal.generation,
                                  in_seconds(wildlife, animal.age),
                                  in_seconds(wildlife, animal.thirst),
                                  in_hundredths(animal.stomach / animal.body.size),
                                  in_hundredths(animal.primary.perception),
                                  in_hundredths(animal.primary.agility),
                                  in_hundredths(animal.primary.power),
                                  buffer_bytes(&genes)};
    }
    post_send(&wildlife->post, slot_bit(from), &(Message){MESSAGE_EXAMINED, .examined = found});
    buffer_free(&genes);
}
