#include "server/ecosystem/codec.h"
#include "server/ecosystem/sharing.h"

#define PARCEL_TAG "TECP"
#define PARCEL_NAME "parcel of wildlife"

/* Read in full before anything changes. */
typedef struct {
    char names[ECO_MAX_SPECIES][ECO_MAX_NAME_BYTES + 1];
    int species_count;
    EcoRect planted; /* Empty if it holds no plants. */
    ARRAY(float) plants;
    Creatures creatures;
} Parcel;

static void codec_rect(Codec *codec, EcoRect *rect) {
    codec_int(codec, &rect->min_x, ECO_MAX_SIDE_CELLS);
    codec_int(codec, &rect->min_y, ECO_MAX_SIDE_CELLS);
    codec_int(codec, &rect->max_x, ECO_MAX_SIDE_CELLS);
    codec_int(codec, &rect->max_y, ECO_MAX_SIDE_CELLS);
    codec_require(codec, rect->min_x <= rect->max_x && rect->min_y <= rect->max_y);
}

static void write_plants(Codec *codec, const Land *land, EcoRect area) {
    codec_rect(codec, &area);
    for (int y = area.min_y; y < area.max_y; y++) {
        for (int x = area.min_x; x < area.max_x; x++)
            codec_plants(codec, &land->plants[land_cell(land, x, y)]);
    }
}

uint32_t eco_export(const Eco *eco, EcoRect area, unsigned parts, Buffer *out) {
    Codec codec = codec_begin_writing(out, PARCEL_TAG);
    wire_write_unsigned(out, (uint64_t)eco->rules.species_count);
    for (int i = 0; i < eco->rules.species_count; i++) wire_write_text(out, eco->rules.species[i].name);
    write_plants(&codec, &eco->land, parts & ECO_PARCEL_PLANTS ? land_clip(&eco->land, area) : (EcoRect){0});
    uint32_t count = codec_write_creatures(&codec, eco, parts & ECO_PARCEL_ANIMALS ? area : (EcoRect){0});
    codec_end_writing(&codec);
    return count;
}

void eco_release(Eco *eco, EcoRect area) {
    ARRAY_EACH (creature, &eco->herd.all) {
        if (creature_is_in(creature, area)) herd_remove(&eco->herd, creature);
    }
}

static bool read_parcel(Bytes bytes, Parcel *parcel, Error *error) {
    Codec codec;
    if (!codec_begin_reading(&codec, bytes, PARCEL_TAG, PARCEL_NAME, error)) return false;
    parcel->species_count = (int)wire_read_unsigned(&codec.in, 1, ECO_MAX_SPECIES);
    for (int i = 0; i < parcel->species_count; i++)
        wire_read_text(&codec.in, parcel->names[i], ECO_MAX_NAME_BYTES);
    EcoRect *rect = &parcel->planted;
    codec_rect(&codec, rect);
    for (int left = (rect->max_x - rect->min_x) * (rect->max_y - rect->min_y); left-- && !codec.in.failed;) {
        float plants = 0;
        codec_plants(&codec, &plants);
        array_push(&parcel->plants, plants);
    }
    codec_read_creatures(&codec, parcel->species_count, &parcel->creatures);
    return codec_end_reading(&codec, PARCEL_NAME, error);
}

static bool fit_parcel(const Eco *eco, Parcel *parcel, Error *error) {
    if (parcel->planted.max_x > eco->land.width || parcel->planted.max_y > eco->land.height)
        return error_set(error, "the parcel's plants lie outside the terrain");
    if (eco->herd.living + eco->arrivals.count + parcel->creatures.count > ECO_MAX_CREATURES)
        return error_set(error, "there can be %d animals at most", ECO_MAX_CREATURES);
    size_t kept = 0;
    ARRAY_EACH (creature, &parcel->creatures) {
        int species = eco_rules_find_species(&eco->rules, parcel->names[creature->species]);
        if (species == ECO_NO_SPECIES) continue;
        creature->species = (uint8_t)species;
        life_develop(eco, creature);
        life_put_on_land(eco, creature);
        parcel->creatures.items[kept++] = *creature;
    }
    parcel->creatures.count = kept;
    return true;
}

/* A cell that was barren where the parcel came from keeps its plants: from nothing, none would ever grow. */
static void replant(Eco *eco, const Parcel *parcel) {
    EcoRect rect = parcel->planted;
    int width = rect.max_x - rect.min_x;
    for (int i = 0; i < (int)parcel->plants.count; i++) {
        float *plants =
            &eco->land.plants[land_cell(&eco->land, rect.min_x + i % width, rect.min_y + i / width)];
        if (parcel->plants.items[i] == 0) continue;
        eco->plants_removed += *plants - parcel->plants.items[i];
        *plants = parcel->plants.items[i];
    }
}

static EcoSpeciesSet species_named(const Eco *eco, const Parcel *parcel) {
    EcoSpeciesSet named = 0;
    for (int i = 0; i < parcel->species_count; i++) {
        int species = eco_rules_find_species(&eco->rules, parcel->names[i]);
        if (species != ECO_NO_SPECIES) named |= 1U << species;
    }
    return named;
}

bool eco_unpack(Eco *eco, Bytes parcel, EcoSpeciesSet *known, Error *error) {
    Parcel read = {0};
    bool ok = read_parcel(parcel, &read, error) && fit_parcel(eco, &read, error);
    if (ok) {
        replant(eco, &read);
        ARRAY_EACH (creature, &read.creatures) *creatures_extend(&eco->arrivals, 1) = *creature;
        if (known) *known = species_named(eco, &read);
    }
    array_free(&read.plants);
    creatures_free(&read.creatures);
    return ok;
}

static int by_id(const void *left, const void *right) {
    EcoId a = ((const Creature *)left)->id, b = ((const Creature *)right)->id;
    return (a > b) - (a < b);
}

void eco_admit(Eco *eco) {
    Creatures *arrivals = &eco->arrivals;
    array_sort(arrivals, by_id);
    size_t kept = 0;
    ARRAY_EACH (creature, arrivals) {
        if (!kept || arrivals->items[kept - 1].id != creature->id) arrivals->items[kept++] = *creature;
    }
    if (kept) herd_merge(&eco->herd, arrivals->items, kept);
    creatures_free(arrivals);
}

bool eco_import(Eco *eco, Bytes parcel, Error *error) {
    bool ok = eco_unpack(eco, parcel, NULL, error);
    eco_admit(eco);
    return ok;
}
