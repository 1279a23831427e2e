/* Waking costs more than a datagram does. So a server with a crowd that keeps waking it takes its input in
 * beats, and sleeps between them. One with few clients, or with quiet ones, still answers at once. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { BREATHER_BEAT_MS = 10, BREATHER_CROWD = 32, BREATHER_FREE_STEPS = 8 };

/* {0} is rested. */
typedef struct {
    int64_t spent_until_ms;
} Breather;

/* Counts a step, and gives the time before which the next should not begin. Ticks fall on beats. */
int64_t breather_note_step(Breather *breather, size_t clients, int64_t began_ms);
