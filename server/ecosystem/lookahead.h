/* Fetches what the coming turns will read. On a large land none of it is in the cache, and a wait for main
 * memory takes as long as two whole turns. */
#pragma once

#include "server/ecosystem/state.h"

/* Of buckets: about as far as most creatures sense. */
enum { LOOKAHEAD_ROWS = 3 };

static inline void lookahead_row(const Eco *eco, int row, EcoRect share) {
    row += LOOKAHEAD_ROWS;
    if (row >= eco->survey.rows) return;
    for (int layer = 0; layer < eco->survey.layer_count; layer++)
        memory_prefetch(survey_row(&eco->survey, layer, row) + share.min_x,
                        (size_t)(share.max_x - share.min_x) * sizeof(uint32_t));
    EcoRect cells = land_clip(&eco->land, (EcoRect){share.min_x * BUCKET_CELLS, row * BUCKET_CELLS,
                                                    share.max_x * BUCKET_CELLS, (row + 1) * BUCKET_CELLS});
    land_prefetch_plants(&eco->land, cells);
    land_prefetch_ways(&eco->land, cells);
}

typedef struct {
    const uint32_t *order;
    const Creature *creatures;
    const Glimpse *glimpses;
    uint32_t local_count, count;
    uint32_t reach; /* How much further on in `order` are those that can be sensed. */
} Lookahead;

static inline Lookahead lookahead_of(const Eco *eco) {
    const Survey *survey = &eco->survey;
    uint32_t count = survey->count;
    return (Lookahead){survey->order.items,
                       eco->herd.all.items,
                       survey->glimpses.items,
                       survey->local_count,
                       count,
                       count / (uint32_t)survey->rows * LOOKAHEAD_ROWS + PREFETCH_AHEAD};
}

/* Before the turn of the one at that place in the survey's order. */
static inline void lookahead_turn(const Lookahead *ahead, uint32_t at) {
    if (at + ahead->reach < ahead->count) prefetch_line(&ahead->glimpses[ahead->order[at + ahead->reach]]);
    if (at + PREFETCH_AHEAD >= ahead->count) return;
    uint32_t index = ahead->order[at + PREFETCH_AHEAD];
    if (index < ahead->local_count) creature_prefetch_turn(&ahead->creatures[index]);
}
