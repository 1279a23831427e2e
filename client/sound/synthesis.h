/* The sounds themselves, made from a few notes each. It touches no device. */
#pragma once

#include "client/sound/sound.h"

enum { SAMPLE_RATE = 44100 };

/* One channel. The caller frees `data`. */
typedef struct {
    int16_t *data;
    size_t count;
} Samples;

/* Other takes are a little higher or lower, so that a repeated sound does not tire the ear. SOUND_WIND loops
 * without a seam. */
Samples synthesise(Sound sound, unsigned take);
