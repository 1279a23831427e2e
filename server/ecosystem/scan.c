/* A row of buckets holds only a few, so a loop for each would mostly be mispredicted. The rows are joined
 * first, and then sifted without a branch. */
#include "server/ecosystem/scan.h"

static int bucket_at(float coordinate, int count) {
    int bucket = (int)coordinate / BUCKET_CELLS;
    return bucket < 0 ? 0 : bucket < count ? bucket : count - 1;
}

void scan_begin(Scan *scan, const Survey *survey, int layer, const Creature *centre, float radius) {
    scan->survey = survey;
    scan->x = centre->x, scan->y = centre->y;
    scan->radius_squared = radius * radius;
    scan->layer = layer;
    scan->row = bucket_at(centre->y - radius, survey->rows);
    scan->last_row = bucket_at(centre->y + radius, survey->rows);
    scan->first_column = bucket_at(centre->x - radius, survey->columns);
    scan->last_column = bucket_at(centre->x + radius, survey->columns);
    scan->at = scan->end = 0;
}

static size_t join_rows(Scan *scan, uint32_t indexes[SCAN_BATCH]) {
    const uint32_t *order = scan->survey->order.items;
    uint32_t at = scan->at, end = scan->end;
    size_t count = 0;
    while (count + SURVEY_OVERREAD <= SCAN_BATCH) {
        if (at == end) {
            if (scan->row > scan->last_row) break;
            const uint32_t *row = survey_row(scan->survey, scan->layer, scan->row++);
            at = row[scan->first_column], end = row[scan->last_column + 1];
        }
        uint32_t taken = end - at < SURVEY_OVERREAD ? end - at : SURVEY_OVERREAD;
        memcpy(indexes + count, order + at, SURVEY_OVERREAD * sizeof *order);
        count += taken, at += taken;
    }
    scan->at = at, scan->end = end;
    return count;
}

bool scan_more(Scan *scan) {
    if (scan->row > scan->last_row && scan->at == scan->end) return false;
    uint32_t indexes[SCAN_BATCH];
    size_t candidates = join_rows(scan, indexes), count = 0;
    const Glimpse *glimpses = scan->survey->glimpses.items;
    float x = scan->x, y = scan->y, radius_squared = scan->radius_squared;
    for (size_t i = 0; i < candidates; i++) {
        float distance_squared = glimpse_distance_squared(&glimpses[indexes[i]], x, y);
        scan->found[count] = (Sighting){&glimpses[indexes[i]], distance_squared};
        count += distance_squared <= radius_squared;
    }
    scan->count = count;
    return true;
}
