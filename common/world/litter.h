#pragma once

#include "common/map/customs.h"
#include "common/schema/protocol.h"

/* How long what is dropped in that place lies there; 0 if it stays. */
static inline int64_t rules_litter_ms(const Rules *rules, const Atlas *atlas, uint32_t place) {
    if (!rules->clears_litter || place_room_number(place)) return 0;
    return rules->litter_s ? (int64_t)rules->litter_s * 1000 : customs_litter_ms(atlas_place(atlas, place));
}
