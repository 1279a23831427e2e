#include "client/sound/synthesis.h"

#include "common/base/hash.h"

#include <math.h>

enum { MOST_NOTES = 6, WIND_SECONDS = 7 };

typedef enum {
    PURE,  /* A sine. */
    WOOD,  /* A struck bar, whose overtone dies at once. */
    CHIME, /* A small bell. */
    HUSH,  /* Noise, without what lies above the pitch. */
    CALL,  /* A sine that swells and fades, as an animal's does. */
} Timbre;

typedef struct {
    Timbre timbre;
    int start_ms, length_ms;
    int from_hz, to_hz;
    int percent; /* Of full scale. */
} Note;

/* The tunes keep to one pentatonic scale, so that any two sound well together. */
enum { G3 = 196, C4 = 262, E4 = 330, G4 = 392, A4 = 440, C5 = 523, D5 = 587, E5 = 659, G5 = 784, C6 = 1047 };

#define HELD(pitch) pitch, pitch

static const Note scores[SOUND_COUNT][MOST_NOTES] = {
    [SOUND_CLICK] = {{WOOD, 0, 55, HELD(G5), 14}, {HUSH, 0, 14, HELD(3000), 8}},
    [SOUND_OPEN] = {{HUSH, 0, 110, 700, 1800, 14},
                    {WOOD, 0, 110, HELD(E4), 16},
                    {WOOD, 60, 150, HELD(A4), 16}},
    [SOUND_CLOSE] = {{HUSH, 0, 90, 1600, 600, 12},
                     {WOOD, 0, 90, HELD(A4), 13},
                     {WOOD, 55, 130, HELD(E4), 15}},
    [SOUND_REFUSED] = {{WOOD, 0, 130, HELD(C4), 24}, {WOOD, 110, 210, HELD(G3), 26}},
    [SOUND_NOTICE] = {{CHIME, 0, 400, HELD(E5), 14}, {CHIME, 130, 650, HELD(G5), 14}},
    [SOUND_CHAT] = {{PURE, 0, 70, D5, G5, 13}, {PURE, 60, 130, HELD(G5), 9}},
    [SOUND_STEP] = {{HUSH, 0, 85, 1100, 400, 16}, {PURE, 0, 60, 130, 80, 9}},
    [SOUND_TAKE] = {{PURE, 0, 100, G4, G5, 24}, {HUSH, 0, 50, HELD(2200), 8}},
    [SOUND_DROP] = {{PURE, 0, 130, C4, 110, 30}, {HUSH, 0, 80, 900, 300, 18}},
    [SOUND_STOW] = {{HUSH, 0, 130, 2400, 700, 16}, {WOOD, 60, 120, HELD(C5), 16}},
    [SOUND_DOOR] = {{WOOD, 0, 50, HELD(D5), 12},
                    {HUSH, 30, 260, 400, 1100, 14},
                    {WOOD, 230, 200, HELD(147), 30}},
    [SOUND_TRADED] = {{CHIME, 0, 300, HELD(G5), 14},
                      {CHIME, 80, 300, HELD(C6), 14},
                      {CHIME, 160, 600, HELD(2 * E5), 12}},
    [SOUND_GAME_JOINED] = {{WOOD, 0, 200, HELD(C5), 20},
                           {WOOD, 100, 200, HELD(E5), 20},
                           {WOOD, 200, 420, HELD(G5), 20}},
    [SOUND_GAME_ACTION] = {{WOOD, 0, 140, HELD(D5), 18}},
    [SOUND_GAME_WON] = {{CHIME, 0, 300, HELD(C5), 15},
                        {CHIME, 120, 300, HELD(E5), 15},
                        {CHIME, 240, 300, HELD(G5), 15},
                        {CHIME, 380, 1100, HELD(C6), 15},
                        {WOOD, 380, 900, HELD(C4), 15}},
    [SOUND_GAME_OVER] = {{CHIME, 0, 380, HELD(G5), 13},
                         {CHIME, 180, 380, HELD(E5), 13},
                         {CHIME, 360, 900, HELD(C5), 14}},
    [SOUND_BIRD] = {{CALL, 0, 90, 2600, 3500, 6},
                    {CALL, 140, 70, 3400, 2800, 5},
                    {CALL, 250, 70, 3400, 2800, 5},
                    {CALL, 380, 160, 2700, 3700, 6}},
    [SOUND_CRICKET] = {{CALL, 0, 30, HELD(4300), 3},
                       {CALL, 45, 30, HELD(4300), 3},
                       {CALL, 90, 30, HELD(4300), 3},
                       {CALL, 330, 30, HELD(4300), 3},
                       {CALL, 375, 30, HELD(4300), 3},
                       {CALL, 420, 30, HELD(4300), 3}},
};

static size_t samples_in(int ms) {
    return (size_t)ms * SAMPLE_RATE / 1000;
}

/* Two low-pass stages in a row, made up to about the same loudness at every pitch. */
typedef struct {
    double first, second;
} Hush;

static double hush_next(Hush *hush, uint64_t draw, double hz) {
    double white = (double)(hash_mix(draw) >> 11) / (double)(1ULL << 52) - 1,
           rate = fmin(2 * M_PI * hz / SAMPLE_RATE, 1);
    hush->first += rate * (white - hush->first);
    hush->second += rate * (hush->first - hush->second);
    return hush->second / sqrt(rate);
}

/* `age` runs from 0 to 1. It starts and ends in silence, or the speaker would click. */
static double envelope(Timbre timbre, double age, size_t sample) {
    if (timbre == CALL) return sin(M_PI * age) * sin(M_PI * age);
    return fmin((double)sample / (double)samples_in(4), 1) * exp(-3 * age) * (1 - age);
}

static double tone(Timbre timbre, double phase, double age) {
    if (timbre == WOOD) return 0.8 * sin(phase) + 0.2 * sin(4 * phase) * exp(-12 * age);
    if (timbre == CHIME)
        return 0.75 * sin(phase) + (0.18 * sin(2 * phase) + 0.07 * sin(3 * phase)) * (1 - age);
    return sin(phase);
}

static void add_note(Samples *samples, Note note, double tuning, uint64_t seed) {
    size_t start = samples_in(note.start_ms), length = samples_in(note.length_ms);
    double phase = 0;
    Hush hush = {0};
    for (size_t i = 0; i < length; i++) {
        double age = (double)i / (double)length,
               hz = tuning * (note.from_hz + (note.to_hz - note.from_hz) * age);
        phase += 2 * M_PI * hz / SAMPLE_RATE;
        double wave = note.timbre == HUSH ? hush_next(&hush, seed + i, hz) : tone(note.timbre, phase, age);
        int16_t *sample = &samples->data[start + i];
        *sample = (int16_t)(*sample + wave * envelope(note.timbre, age, i) * note.percent * INT16_MAX / 100);
    }
}

/* The noise repeats with the loop, and the filter is run in on its end. */
static Samples wind(void) {
    Samples samples = {.count = samples_in(1000 * WIND_SECONDS)};
    samples.data = memory_alloc(samples.count, sizeof *samples.data);
    Hush hush = {0};
    double gust = 0;
    for (size_t i = samples.count - samples_in(100); i < 2 * samples.count; i++) {
        size_t at = i % samples.count;
        double turn = 2 * M_PI * (double)at / (double)samples.count;
        if (at % 64 == 0) gust = 0.6 + 0.25 * sin(turn) + 0.15 * sin(3 * turn + 1);
        samples.data[at] = (int16_t)(hush_next(&hush, at, 250 + 350 * gust) * gust * 0.04 * INT16_MAX);
    }
    return samples;
}

Samples synthesise(Sound sound, unsigned take) {
    static const double tunings[] = {1, 0.89, 1.12};
    if (sound == SOUND_WIND) return wind();
    Samples samples = {0};
    for (const Note *note = scores[sound]; note < scores[sound] + MOST_NOTES; note++) {
        size_t end = samples_in(note->start_ms) + samples_in(note->length_ms);
        if (end > samples.count) samples.count = end;
    }
    samples.data = memory_alloc(samples.count, sizeof *samples.data);
    for (size_t i = 0; i < MOST_NOTES; i++)
        add_note(&samples, scores[sound][i], tunings[take % COUNT_OF(tunings)],
                 hash_mix(take + 1) + (i << 20));
    return samples;
}
