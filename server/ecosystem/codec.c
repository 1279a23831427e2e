#include "server/ecosystem/codec.h"

#include <math.h>

enum { FORMAT_VERSION = 1, TAG_BYTES = 4, CHECKSUM_BYTES = 8 };
#define MAX_ENERGY 1e30F
#define MAX_ID (UINT64_MAX >> 1) /* Leaves room for more serials than a world can use. */

static inline void put_little_endian(Buffer *out, uint64_t bits, size_t size) {
    uint8_t *bytes = buffer_extend(out, size);
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(bits >> 8 * i);
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

Codec codec_begin_writing(Buffer *out, const char tag[4]) {
    Codec codec = {.out = out, .start = out->size, .hash = HASH_START};
    buffer_append(out, tag, TAG_BYTES);
    wire_write_unsigned(out, FORMAT_VERSION);
    return codec;
}

static void fold_into_hash(Codec *codec) {
    codec->hash = hash_bytes(codec->hash, codec->out->data + codec->start, codec->out->size - codec->start);
    if (codec->hash_only) codec->out->size = codec->start;
}

uint64_t codec_end_writing(Codec *codec) {
    fold_into_hash(codec);
    put_little_endian(codec->out, codec->hash, CHECKSUM_BYTES);
    return codec->hash;
}

bool codec_begin_reading(Codec *codec, Bytes bytes, const char tag[4], const char *what, Error *error) {
    if (bytes.size <= TAG_BYTES + CHECKSUM_BYTES || memcmp(bytes.data, tag, TAG_BYTES) != 0)
        return error_set(error, "this is not a %s", what);
    size_t checked = bytes.size - CHECKSUM_BYTES;
    *codec = (Codec){.in.rest = {bytes.data + TAG_BYTES, checked - TAG_BYTES}};
    if (wire_read_unsigned(&codec->in, 1, UINT64_MAX) > FORMAT_VERSION)
        return error_set(error, "the %s was written by a later version of Tusk", what);
    if (hash_bytes(HASH_START, bytes.data, checked) != little_endian(bytes.data + checked, CHECKSUM_BYTES))
        return error_set(error, "the %s is damaged or cut short", what);
    return true;
}

bool codec_end_reading(const Codec *codec, const char *what, Error *error) {
    return (!codec->in.failed && !codec->in.rest.size) ||
           error_set(error, "the %s holds impossible values", what);
}

void codec_require(Codec *codec, bool condition) {
    if (!condition) codec->in = (WireReader){.failed = true};
}

inline void codec_u64(Codec *codec, uint64_t *value, uint64_t highest) {
    if (codec_is_reading(codec)) {
        *value = wire_read_unsigned(&codec->in, 0, highest);
        return;
    }
    wire_write_unsigned(codec->out, *value);
}

static inline uint64_t widened(Codec *codec, uint64_t value, uint64_t highest) {
    codec_u64(codec, &value, highest);
    return value;
}

void codec_u32(Codec *codec, uint32_t *value, uint32_t highest) {
    *value = (uint32_t)widened(codec, *value, highest);
}

inline void codec_u16(Codec *codec, uint16_t *value) {
    *value = (uint16_t)widened(codec, *value, UINT16_MAX);
}

inline void codec_u8(Codec *codec, uint8_t *value, uint8_t highest) {
    *value = (uint8_t)widened(codec, *value, highest);
}

void codec_int(Codec *codec, int *value, int highest) {
    *value = (int)widened(codec, (uint64_t)*value, (uint64_t)highest);
}

static inline uint64_t fixed_size(Codec *codec, uint64_t bits, size_t size) {
    if (!codec_is_reading(codec)) {
        put_little_endian(codec->out, bits, size);
        return bits;
    }
    Bytes rest = codec->in.rest;
    codec_require(codec, rest.size >= size);
    if (rest.size < size) return 0;
    codec->in.rest = (Bytes){rest.data + size, rest.size - size};
    return little_endian(rest.data, size);
}

void codec_float(Codec *codec, float *value, float lowest, float highest) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = (uint32_t)fixed_size(codec, bits, sizeof bits);
    memcpy(value, &bits, sizeof bits);
    codec_require(codec, *value >= lowest && *value <= highest);
    if (codec_is_reading(codec) && codec->in.failed) *value = 0;
}

void codec_double(Codec *codec, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = fixed_size(codec, bits, sizeof bits);
    memcpy(value, &bits, sizeof bits);
    codec_require(codec, isfinite(*value));
}

void codec_plants(Codec *codec, float *plants) {
    codec_float(codec, plants, 0, 1e9F);
}

static void codec_genotype(Codec *codec, Creature *creature) {
    Genotype genotype = creature_genotype(creature);
    for (int i = 0; i < 2; i++) {
        for (Gene gene = 0; gene < GENE_COUNT; gene++) codec_u16(codec, &genotype.pair[i].genes[gene]);
    }
    codec_u16(codec, &genotype.from_father);
    if (!codec_is_reading(codec)) return;
    codec_require(codec, genotype_is_valid(&genotype));
    creature_inherit(creature, &genotype);
}

static void codec_mind(Codec *codec, Mind *mind) {
    for (int neuron = 0; neuron < NEURON_COUNT; neuron++) {
        for (int i = 0; i <= MIND_CUES; i++) codec_u16(codec, (uint16_t *)&mind->weights[neuron][i]);
    }
    for (int i = 0; i < MIND_CUES; i++) {
        codec_u8(codec, &mind->place.values[i], MIND_CUE_UNITS);
        codec_u8(codec, &mind->prey.values[i], MIND_CUE_UNITS);
    }
    codec_u8(codec, &mind->on_trial, true);
    codec_u8(codec, &mind->alarmed, true);
    codec_float(codec, &mind->fed, 0, MAX_ENERGY);
}

static void codec_link(Codec *codec, Link *link) {
    link->id = widened(codec, link->id, MAX_ID);
}

static void codec_motion(Codec *codec, Creature *creature) {
    codec_float(codec, &creature->x, 0, ECO_MAX_SIDE_CELLS);
    codec_float(codec, &creature->y, 0, ECO_MAX_SIDE_CELLS);
    codec_float(codec, &creature->heading_x, -1.01F, 1.01F);
    codec_float(codec, &creature->heading_y, -1.01F, 1.01F);
    codec_u8(codec, &creature->state, ECO_STATE_COUNT - 1);
    codec_u8(codec, &creature->yielding, true);
    codec_u16(codec, &creature->busy);
    codec_u16(codec, &creature->timer);
    codec_link(codec, &creature->other);
}

/* All that does not follow from its genes. */
static void codec_creature(Codec *codec, Creature *creature, int species_count) {
    codec_u64(codec, &creature->id, MAX_ID);
    codec_link(codec, &creature->mother);
    codec_u64(codec, &creature->father, MAX_ID);
    codec_u8(codec, &creature->species, (uint8_t)(species_count - 1));
    codec_u32(codec, &creature->generation, UINT32_MAX);
    codec_u32(codec, &creature->age, CREATURE_MAX_AGE);
    codec_float(codec, &creature->stomach, 0, MAX_ENERGY);
    codec_u16(codec, &creature->thirst);
    codec_u16(codec, &creature->rest);
    codec_motion(codec, creature);
    codec_genotype(codec, creature);
    codec_mind(codec, &creature->mind);
}

static void write_ranks(Codec *codec, const Eco *eco, EcoRect area, size_t from, size_t to) {
    for (size_t rank = from; rank < to && rank < eco->herd.roll.count; rank++) {
        Creature copy = *herd_at_rank(&eco->herd, rank);
        if (creature_is_in(&copy, area)) codec_creature(codec, &copy, eco->rules.species_count);
    }
}

/* Threads write a piece each, and add them in order. */
uint32_t codec_write_creatures(Codec *codec, const Eco *eco, EcoRect area) {
    const Herd *herd = &eco->herd;
    uint32_t count = 0;
    HERD_EACH (creature, herd) count += creature_is_in(creature, area);
    codec_u32(codec, &count, ECO_MAX_CREATURES);
#pragma omp parallel num_threads(eco->settings.threads) if (count > CREATURES_PER_TASK)
    {
        Buffer piece = {0};
#pragma omp for ordered schedule(dynamic)
        for (size_t from = 0; from < herd->roll.count; from += CREATURES_PER_TASK) {
            piece.size = 0;
            write_ranks(&(Codec){.out = &piece}, eco, area, from, from + CREATURES_PER_TASK);
#pragma omp ordered
            {
                buffer_append(codec->out, piece.data, piece.size);
                if (codec->hash_only) fold_into_hash(codec);
            }
        }
        buffer_free(&piece);
    }
    return count;
}

void codec_read_creatures(Codec *codec, int species_count, Creatures *creatures) {
    uint32_t count = 0;
    codec_u32(codec, &count, ECO_MAX_CREATURES);
    for (EcoId last = 0; count-- && !codec->in.failed;) {
        Creature creature = {0};
        codec_creature(codec, &creature, species_count);
        codec_require(codec, creature.id > last);
        last = creature.id;
        *creatures_extend(creatures, 1) = creature;
    }
}
