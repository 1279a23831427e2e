/* Moves the creatures of a herd into a new order. It works in place, as a second array would double the
 * memory. */
#include "server/ecosystem/tidy.h"

enum { LIVING_PER_GAP = 8, STEPS_BETWEEN_TIDYINGS = 64 };
/* The cycles of the permutation are cut at every so many indexes. That gives many short chains of moves,
 * which threads can share, and whose waits for memory overlap. */
enum { CUT_SPACING = 128, CHAINS_PER_TASK = 32 };

void tidy_free(Tidy *tidy) {
    creatures_free(&tidy->cut);
}

/* Those that the survey saw, in its order, then those born since, then the gaps. */
static void plan(Tidy *tidy, const Herd *herd, Survey *survey) {
    uint32_t count = tidy->count = (uint32_t)herd->all.count, next = 0;
    uint32_t *sources = tidy->sources = array_resize(&survey->buckets, count);
    uint32_t *places = tidy->places = array_resize(&survey->bands->order, count);
    for (uint32_t at = 0; at < survey->count; at++) {
        if (survey->order.items[at] < survey->local_count) sources[next++] = survey->order.items[at];
    }
    for (uint32_t index = survey->local_count; index < count; index++) sources[next++] = index;
    tidy->kept = next;
    for (uint32_t index = 0; index < count; index++) places[index] = NO_INDEX;
    for (uint32_t place = 0; place < tidy->kept; place++) places[sources[place]] = place;
    for (uint32_t index = 0; index < count; index++) {
        if (places[index] == NO_INDEX) sources[next++] = index;
    }
}

static uint32_t place_of(const Tidy *tidy, uint32_t index) {
    return index < tidy->count ? tidy->places[index] : NO_INDEX;
}

static void renumber(const Tidy *tidy, Herd *herd, int threads) {
    size_t kept = 0;
    ARRAY_EACH (index, &herd->roll) {
        uint32_t place = herd->roll.items[kept] = place_of(tidy, *index);
        kept += place != NO_INDEX;
    }
    herd->roll.count = kept;
    Creature *all = herd->all.items;
#pragma omp parallel for num_threads(threads) schedule(dynamic, CREATURES_PER_TASK)
    for (size_t i = 0; i < herd->all.count; i++) {
        all[i].other.hint = place_of(tidy, all[i].other.hint);
        all[i].mother.hint = place_of(tidy, all[i].mother.hint);
    }
}

/* Fills that index, and returns the one that it has emptied; NO_INDEX at the end of a chain. */
static uint32_t fill(Tidy *tidy, Creature *all, uint32_t index) {
    uint32_t source = tidy->sources[index];
    bool is_cut = source % CUT_SPACING == 0;
    all[index] = is_cut ? tidy->cut.items[source / CUT_SPACING] : all[source];
    tidy->sources[index] = index;
    return is_cut ? NO_INDEX : source;
}

static void follow_chains(Tidy *tidy, Creature *all, size_t first) {
    uint32_t ends[CHAINS_PER_TASK];
    size_t count = 0;
    for (; count < CHAINS_PER_TASK && first + count < tidy->cut.count; count++)
        ends[count] = (uint32_t)((first + count) * CUT_SPACING);
    while (count) {
        for (size_t i = 0; i < count; i++) memory_prefetch(&all[tidy->sources[ends[i]]], sizeof(Creature));
        for (size_t i = count; i--;) {
            ends[i] = fill(tidy, all, ends[i]);
            if (ends[i] == NO_INDEX) ends[i] = ends[--count];
        }
    }
}

static void follow_uncut_cycle(uint32_t *sources, Creature *all, uint32_t start) {
    Creature first = all[start];
    for (uint32_t index = start, source; sources[index] != index; index = source) {
        source = sources[index];
        all[index] = source == start ? first : all[source];
        sources[index] = index;
    }
}

static void permute(Tidy *tidy, Creatures all, int threads) {
    tidy->cut.count = 0;
    creatures_extend(&tidy->cut, (all.count + CUT_SPACING - 1) / CUT_SPACING);
    for (size_t i = 0; i < tidy->cut.count; i++) tidy->cut.items[i] = all.items[i * CUT_SPACING];
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (size_t first = 0; first < tidy->cut.count; first += CHAINS_PER_TASK)
        follow_chains(tidy, all.items, first);
    for (uint32_t index = 0; index < all.count; index++) {
        if (tidy->sources[index] != index) follow_uncut_cycle(tidy->sources, all.items, index);
    }
}

void tidy_when_due(Tidy *tidy, Herd *herd, Survey *survey, int threads) {
    bool has_many_gaps = (herd->all.count - herd->living) * LIVING_PER_GAP > herd->living;
    if (!has_many_gaps && tidy->steps_until_due--) return;
    tidy->steps_until_due = STEPS_BETWEEN_TIDYINGS;
    plan(tidy, herd, survey);
    renumber(tidy, herd, threads);
    permute(tidy, herd->all, threads);
    herd->all.count = tidy->kept;
}
