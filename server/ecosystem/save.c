#include "server/ecosystem/save.h"

#include "server/ecosystem/codec.h"

#define SAVE_TAG "TECO"
#define SAVE_NAME "saved ecosystem"

static void codec_ledger(Codec *codec, EcoLedger *ledger) {
    codec_u64(codec, &ledger->births, UINT64_MAX);
    codec_u64(codec, &ledger->matured, UINT64_MAX);
    codec_u64(codec, &ledger->reintroductions, UINT64_MAX);
    for (int cause = 0; cause < ECO_CAUSE_COUNT; cause++)
        codec_u64(codec, &ledger->deaths[cause], UINT64_MAX);
    for (int food = 0; food < ECO_FOOD_COUNT; food++) codec_double(codec, &ledger->diet[food]);
    codec_double(codec, &ledger->burnt);
}

static void codec_progress(Codec *codec, Eco *eco) {
    codec_u64(codec, &eco->seed, UINT64_MAX);
    codec_u64(codec, &eco->tick, UINT64_MAX);
    codec_u64(codec, &eco->creature_steps, UINT64_MAX);
    codec_u64(codec, &eco->outside_draws, UINT64_MAX);
    codec_u64(codec, &eco->herd.last_serial, UINT64_MAX >> (HERD_ORIGIN_BITS + 1));
    codec_u32(codec, &eco->drought_ticks, UINT32_MAX);
    codec_float(codec, &eco->drought_severity, 0, 1);
    codec_double(codec, &eco->plants_removed);
    for (int i = 0; i < eco->rules.species_count; i++) {
        codec_ledger(codec, &eco->ledgers[i]);
        codec_u8(codec, &eco->watches[i].standing, STANDING_EXTINCT);
        codec_u32(codec, &eco->watches[i].extinct_ticks, UINT32_MAX);
    }
}

static void codec_cell(Codec *codec, EcoCell *cell) {
    codec_u8(codec, &cell->ground, ECO_BLOCKED);
    codec_u8(codec, &cell->fertility, UINT8_MAX);
    codec_u16(codec, &cell->lairs);
}

static void write_land(Codec *codec, Land land) {
    codec_int(codec, &land.width, ECO_MAX_SIDE_CELLS);
    codec_int(codec, &land.height, ECO_MAX_SIDE_CELLS);
    for (uint32_t cell = 0; cell < land.cell_count; cell++)
        codec_cell(codec, &(EcoCell){land.ground[cell], land.fertility[cell], land.lairs[cell]});
    for (uint32_t cell = 0; cell < land.cell_count; cell++) codec_plants(codec, &land.plants[cell]);
}

static uint64_t write_all(const Eco *eco, Buffer *out, bool hash_only) {
    Codec codec = codec_begin_writing(out, SAVE_TAG);
    codec.hash_only = hash_only;
    Buffer xml = {0};
    eco_rules_write(&eco->rules, &xml);
    wire_write_bytes(out, buffer_bytes(&xml));
    buffer_free(&xml);
    write_land(&codec, eco->land);
    Eco copy = *eco;
    codec_progress(&codec, &copy);
    codec_write_creatures(&codec, eco, ECO_EVERYWHERE);
    return codec_end_writing(&codec);
}

void eco_save(const Eco *eco, Buffer *out) {
    write_all(eco, out, false);
}

uint64_t eco_state_hash(const Eco *eco) {
    Buffer scratch = {0};
    uint64_t hash = write_all(eco, &scratch, true);
    buffer_free(&scratch);
    return hash;
}

static bool read_land(Codec *codec, Eco *eco, Error *error) {
    int width = 0, height = 0;
    codec_int(codec, &width, ECO_MAX_SIDE_CELLS);
    codec_int(codec, &height, ECO_MAX_SIDE_CELLS);
    size_t count = (size_t)width * (size_t)height;
    if (!count || count > codec->in.rest.size) return error_set(error, "the " SAVE_NAME " has no terrain");
    EcoTerrain terrain = eco_terrain_create(width, height);
    for (size_t cell = 0; cell < count; cell++) codec_cell(codec, &terrain.cells[cell]);
    bool ok = eco_set_terrain(eco, &terrain, error);
    eco_terrain_free(&terrain);
    for (size_t cell = 0; ok && cell < count; cell++) codec_plants(codec, &eco->land.plants[cell]);
    return ok;
}

static bool read_all(Codec *codec, Eco *eco, Error *error) {
    if (!eco_rules_read(&eco->rules, "its rules", wire_read_bytes(&codec->in, ECO_MAX_RULES_BYTES), error) ||
        !read_land(codec, eco, error))
        return false;
    codec_progress(codec, eco);
    codec_read_creatures(codec, eco->rules.species_count, &eco->herd.all);
    if (!codec_end_reading(codec, SAVE_NAME, error)) return false;
    ARRAY_EACH (creature, &eco->herd.all) {
        life_develop(eco, creature);
        life_put_on_land(eco, creature);
    }
    herd_enrol_rest(&eco->herd);
    return true;
}

Eco *eco_load(Bytes saved, EcoSettings settings, Error *error) {
    Codec codec;
    if (!codec_begin_reading(&codec, saved, SAVE_TAG, SAVE_NAME, error)) return NULL;
    Eco *eco = eco_create_bare(settings);
    if (read_all(&codec, eco, error)) return eco;
    eco_destroy(eco);
    return NULL;
}
