#include "server/ecosystem/history.h"

#include <inttypes.h>

static void take_sample(EcoHistory *history, const Eco *eco) {
    array_push(&history->samples, (EcoCensus){0});
    eco_census(eco, &history->samples.items[history->samples.count - 1]);
}

static void thin_out(EcoHistory *history) {
    history->samples.count = (history->samples.count + 1) / 2;
    for (size_t i = 1; i < history->samples.count; i++)
        history->samples.items[i] = history->samples.items[2 * i];
    history->interval *= 2;
}

static bool is_past(const EcoHistory *history, uint64_t tick, uint64_t interval) {
    size_t count = history->samples.count;
    return !count || tick >= history->samples.items[count - 1].tick + interval;
}

void eco_history_add(EcoHistory *history, const EcoCensus *census) {
    if (!history->interval) history->interval = 1;
    if (!history->samples.items) { /* Samples are large, so it takes no spare room. */
        history->samples.items = memory_alloc(ECO_HISTORY_SAMPLES, sizeof *census);
        history->samples.capacity = ECO_HISTORY_SAMPLES;
    }
    if (!is_past(history, census->tick, history->interval)) return;
    if (history->samples.count >= ECO_HISTORY_SAMPLES) thin_out(history);
    array_push(&history->samples, *census);
}

void eco_history_record(EcoHistory *history, const Eco *eco) {
    if (!is_past(history, eco_tick(eco), history->interval)) return;
    EcoCensus census;
    eco_census(eco, &census);
    eco_history_add(history, &census);
}

void eco_history_finish(EcoHistory *history, const Eco *eco) {
    if (is_past(history, eco_tick(eco), 1)) take_sample(history, eco);
}

void eco_history_free(EcoHistory *history) {
    array_free(&history->samples);
    history->interval = 0;
}

static void write_header(const EcoRules *rules, Buffer *out) {
    buffer_format(out, "tick,plants,species,count,generation,perception,agility,power");
    for (Gene gene = 0; gene < GENE_COUNT; gene++) buffer_format(out, ",%s", gene_name(gene));
    buffer_format(out, ",births,matured");
    for (EcoCause cause = 0; cause < ECO_CAUSE_COUNT; cause++)
        buffer_format(out, ",%s", eco_cause_name(cause));
    buffer_format(out, ",from_plants");
    for (int food = 0; food < rules->species_count; food++)
        buffer_format(out, ",from_%s", rules->species[food].name);
    buffer_format(out, ",burnt\n");
}

static void write_ledger(const EcoLedger *ledger, int species_count, Buffer *out) {
    buffer_format(out, ",%" PRIu64 ",%" PRIu64, ledger->births, ledger->matured);
    for (int cause = 0; cause < ECO_CAUSE_COUNT; cause++)
        buffer_format(out, ",%" PRIu64, ledger->deaths[cause]);
    buffer_format(out, ",%.0f", ledger->diet[ECO_PLANTS]);
    for (int food = 0; food < species_count; food++) buffer_format(out, ",%.0f", ledger->diet[food]);
    buffer_format(out, ",%.0f\n", ledger->burnt);
}

/* An extinct species has no means, so their fields are empty. */
static void write_means(const EcoSpeciesCensus *census, Buffer *out) {
    const double means[] = {census->generation, census->perception, census->agility, census->power};
    for (size_t i = 0; i < COUNT_OF(means) + GENE_COUNT; i++) {
        buffer_format(out, ",");
        if (census->count)
            buffer_format(out, "%.4f", i < COUNT_OF(means) ? means[i] : census->genes[i - COUNT_OF(means)]);
    }
}

void eco_history_csv(const EcoHistory *history, const EcoRules *rules, Buffer *out) {
    write_header(rules, out);
    ARRAY_EACH (sample, &history->samples) {
        for (int i = 0; i < rules->species_count; i++) {
            buffer_format(out, "%" PRIu64 ",%.0f,%s,%" PRIu32, sample->tick, sample->plants,
                          rules->species[i].name, sample->species[i].count);
            write_means(&sample->species[i], out);
            write_ledger(&sample->species[i].ledger, rules->species_count, out);
        }
    }
}

void eco_counts_csv_header(const Eco *eco, Buffer *out) {
    const EcoRules *rules = eco_rules(eco);
    int order[ECO_MAX_SPECIES];
    eco_rules_chain_order(rules, order);
    buffer_format(out, "tick");
    for (int i = 0; i < rules->species_count; i++) buffer_format(out, ",%s", rules->species[order[i]].name);
    buffer_format(out, "\n");
}

void eco_counts_csv_row(const Eco *eco, Buffer *out) {
    const EcoRules *rules = eco_rules(eco);
    int order[ECO_MAX_SPECIES];
    eco_rules_chain_order(rules, order);
    buffer_format(out, "%" PRIu64, eco_tick(eco));
    for (int i = 0; i < rules->species_count; i++)
        buffer_format(out, ",%" PRIu32, eco_head_count(eco, order[i]));
    buffer_format(out, "\n");
}
