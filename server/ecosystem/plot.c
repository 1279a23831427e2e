/* A history as one SVG: populations and plants at the top, then a row of four panels for each species. */
#include "server/ecosystem/chart.h"
#include "server/ecosystem/history.h"

#include <math.h>

enum { COLUMNS = 4, FIRST_SPECIES_ROW = 2 };

typedef struct {
    const EcoHistory *history;
    const EcoRules *rules;
    Buffer *out;
    Arena arena;
    double *ticks;
} Plot;

/* `which` picks one of several related values, such as a gene. */
typedef double Reading(const EcoCensus *census, int species, int which);

static double read_count(const EcoCensus *census, int species, int which) {
    (void)which;
    return census->species[species].count;
}

static double read_gene(const EcoCensus *census, int species, int which) {
    return census->species[species].count ? census->species[species].genes[which] : NAN;
}

static double read_attribute(const EcoCensus *census, int species, int which) {
    const EcoSpeciesCensus *means = &census->species[species];
    return means->count ? (double[]){means->perception, means->agility, means->power}[which] : NAN;
}

static double *new_values(Plot *plot) {
    return arena_alloc(&plot->arena, plot->history->samples.count, sizeof(double));
}

static ChartSeries series_of(Plot *plot, const char *name, Reading *reading, int species, int which) {
    ChartSeries series = {name, new_values(plot)};
    for (size_t i = 0; i < plot->history->samples.count; i++)
        series.values[i] = reading(&plot->history->samples.items[i], species, which);
    return series;
}

static void draw_lines(const Plot *plot, ChartPanel panel, int span, const ChartSeries *series,
                       size_t count) {
    chart_lines(panel, span, "ticks", plot->ticks, plot->history->samples.count, series, count);
}

static void draw_totals(Plot *plot, const int *order) {
    ChartSeries counts[ECO_MAX_SPECIES], plants = {"plants", new_values(plot)};
    for (int i = 0; i < plot->rules->species_count; i++)
        counts[i] = series_of(plot, plot->rules->species[order[i]].name, read_count, order[i], 0);
    for (size_t i = 0; i < plot->history->samples.count; i++)
        plants.values[i] = plot->history->samples.items[i].plants;
    draw_lines(plot, (ChartPanel){plot->out, 0, 0, "Animals", "alive"}, COLUMNS, counts,
               (size_t)plot->rules->species_count);
    draw_lines(plot, (ChartPanel){plot->out, 0, 1, "Plants", "standing"}, COLUMNS, &plants, 1);
}

static void draw_evolution(Plot *plot, int species, int row) {
    const char *name = plot->rules->species[species].name;
    const char *const names[] = {"perception", "agility", "power"};
    ChartSeries attributes[COUNT_OF(names)], genes[ECO_BODY_GENES];
    for (int i = 0; i < (int)COUNT_OF(names); i++)
        attributes[i] = series_of(plot, names[i], read_attribute, species, i);
    for (int i = 0; i < ECO_BODY_GENES; i++)
        genes[i] = series_of(plot, gene_name((Gene)i), read_gene, species, i);
    draw_lines(plot, (ChartPanel){plot->out, 0, row, name, "attributes over size"}, 1, attributes,
               COUNT_OF(names));
    draw_lines(plot, (ChartPanel){plot->out, 1, row, name, "mean body genes"}, 1, genes, COUNT_OF(genes));
}

static void draw_ledger(const Plot *plot, int species, int row) {
    const char *name = plot->rules->species[species].name;
    EcoLedger ledger = plot->history->samples.items[plot->history->samples.count - 1].species[species].ledger;
    ChartSeries foods[ECO_FOOD_COUNT] = {{"plants", &ledger.diet[ECO_PLANTS]}}, causes[ECO_CAUSE_COUNT];
    double deaths[ECO_CAUSE_COUNT];
    for (int i = 0; i < plot->rules->species_count; i++)
        foods[i + 1] = (ChartSeries){plot->rules->species[i].name, &ledger.diet[i]};
    for (EcoCause cause = 0; cause < ECO_CAUSE_COUNT; cause++) {
        deaths[cause] = (double)ledger.deaths[cause];
        causes[cause] = (ChartSeries){eco_cause_name(cause), &deaths[cause]};
    }
    chart_shares((ChartPanel){plot->out, 2, row, name, "diet"}, foods,
                 (size_t)plot->rules->species_count + 1);
    chart_shares((ChartPanel){plot->out, 3, row, name, "deaths"}, causes, COUNT_OF(causes));
}

static void draw_panels(Plot *plot) {
    int order[ECO_MAX_SPECIES];
    eco_rules_chain_order(plot->rules, order);
    plot->ticks = new_values(plot);
    for (size_t i = 0; i < plot->history->samples.count; i++)
        plot->ticks[i] = (double)plot->history->samples.items[i].tick;
    draw_totals(plot, order);
    for (int i = 0; i < plot->rules->species_count; i++) {
        draw_evolution(plot, order[i], FIRST_SPECIES_ROW + i);
        draw_ledger(plot, order[i], FIRST_SPECIES_ROW + i);
    }
}

void eco_history_svg(const EcoHistory *history, const EcoRules *rules, Buffer *out) {
    Plot plot = {.history = history, .rules = rules, .out = out};
    chart_begin(out, COLUMNS, FIRST_SPECIES_ROW + rules->species_count);
    if (history->samples.count) draw_panels(&plot);
    chart_end(out);
    arena_free(&plot.arena);
}
