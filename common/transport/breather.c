#include "common/transport/breather.h"

int64_t breather_note_step(Breather *breather, size_t clients, int64_t began_ms) {
    int64_t beat_ms = began_ms - began_ms % BREATHER_BEAT_MS;
    int64_t exhausted_ms = beat_ms + (int64_t)BREATHER_FREE_STEPS * BREATHER_BEAT_MS;
    if (breather->spent_until_ms < beat_ms) breather->spent_until_ms = beat_ms;
    breather->spent_until_ms += BREATHER_BEAT_MS;
    if (breather->spent_until_ms < exhausted_ms) return began_ms;
    breather->spent_until_ms = exhausted_ms;
    return clients < BREATHER_CROWD ? began_ms : beat_ms + BREATHER_BEAT_MS;
}
