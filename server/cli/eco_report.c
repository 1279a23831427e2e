#include "server/cli/eco_report.h"

#include "common/base/clock.h"
#include "common/base/json.h"
#include "server/ecosystem/save.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, REDRAW_MS = 100 };

EcoProgress eco_progress_start(uint64_t total_ticks) {
    int64_t now = clock_now_ms();
    return (EcoProgress){total_ticks, now, now, .wanted = isatty(STDERR_FILENO)};
}

void eco_progress_show(EcoProgress *progress, const Eco *eco, uint64_t done_ticks) {
    if (!progress->wanted || clock_now_ms() - progress->drawn_ms < REDRAW_MS) return;
    progress->drawn_ms = clock_now_ms();
    progress->visible = true;
    double done = (double)done_ticks / (double)progress->total;
    double seconds_left = (double)(progress->drawn_ms - progress->started_ms) / 1000 * (1 - done) / done;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < done * BAR_WIDTH ? '#' : '.';
    uint32_t animals = 0;
    for (int i = 0; i < eco_rules(eco)->species_count; i++) animals += eco_head_count(eco, i);
    fprintf(stderr, "\r[%s] %3.0f%%  %" PRIu32 " animals  %.0f s left\033[K", bar, 100 * done, animals,
            seconds_left);
}

void eco_progress_erase(EcoProgress *progress) {
    if (progress->visible) fputs("\r\033[K", stderr);
    progress->visible = false;
}

static void write_line(void *progress, LogLevel level, const char *line) {
    (void)level;
    eco_progress_erase(progress);
    fprintf(stderr, "%s\n", line);
}

Log eco_progress_log(EcoProgress *progress) {
    return (Log){write_line, progress, LOG_INFO};
}

static void print_species(const EcoRules *rules, const EcoCensus *census, int index) {
    const EcoSpeciesCensus *species = &census->species[index];
    int food = eco_main_food(&species->ledger);
    double share = eco_diet_share(&species->ledger, food);
    printf("%-12s %8" PRIu32 " %10.0f %6.1f %10.2f %7.2f %5.2f %9.1f%%  %3.0f%% %s\n",
           rules->species[index].name, species->count, species->generation, species->genes[GENE_SIZE],
           species->perception, species->agility, species->power, 100 * eco_efficiency(census, index),
           100 * share, share > 0 ? eco_food_name(rules, food) : "(none yet)");
}

void eco_print_text(const Eco *eco, double seconds) {
    EcoCensus census;
    eco_census(eco, &census);
    int order[ECO_MAX_SPECIES];
    eco_rules_chain_order(eco_rules(eco), order);
    puts("species         alive generation   size perception agility power efficiency  main food");
    for (int i = 0; i < eco_rules(eco)->species_count; i++) print_species(eco_rules(eco), &census, order[i]);
    printf("tick %" PRIu64 ", %" PRIu64 " creature steps, %.1f s, state hash %016" PRIx64 "\n", census.tick,
           census.creature_steps, seconds, eco_state_hash(eco));
}

static void add_ledger(cJSON *json, const EcoRules *rules, const EcoLedger *ledger) {
    cJSON_AddNumberToObject(json, "births", (double)ledger->births);
    cJSON_AddNumberToObject(json, "matured", (double)ledger->matured);
    cJSON_AddNumberToObject(json, "reintroductions", (double)ledger->reintroductions);
    cJSON *deaths = cJSON_AddObjectToObject(json, "deaths"), *diet = cJSON_AddObjectToObject(json, "diet");
    for (EcoCause cause = 0; cause < ECO_CAUSE_COUNT; cause++)
        cJSON_AddNumberToObject(deaths, eco_cause_name(cause), (double)ledger->deaths[cause]);
    for (int food = 0; food < ECO_FOOD_COUNT; food++) {
        if (food < rules->species_count || food == ECO_PLANTS)
            cJSON_AddNumberToObject(diet, eco_food_name(rules, food), eco_diet_share(ledger, food));
    }
}

static cJSON *species_json(const EcoRules *rules, const EcoCensus *census, int index) {
    const EcoSpeciesCensus *species = &census->species[index];
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", rules->species[index].name);
    cJSON_AddNumberToObject(json, "count", species->count);
    cJSON_AddNumberToObject(json, "generation", species->generation);
    cJSON_AddNumberToObject(json, "perception", species->perception);
    cJSON_AddNumberToObject(json, "agility", species->agility);
    cJSON_AddNumberToObject(json, "power", species->power);
    cJSON_AddNumberToObject(json, "efficiency", eco_efficiency(census, index));
    cJSON *genes = cJSON_AddObjectToObject(json, "genes");
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        cJSON_AddNumberToObject(genes, gene_name(gene), species->genes[gene]);
    add_ledger(json, rules, &species->ledger);
    return json;
}

void eco_print_json(const Eco *eco, double seconds, double cpu_seconds) {
    EcoCensus census;
    eco_census(eco, &census);
    int order[ECO_MAX_SPECIES];
    eco_rules_chain_order(eco_rules(eco), order);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, eco_state_hash(eco));
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "tick", (double)census.tick);
    cJSON_AddNumberToObject(json, "creature_steps", (double)census.creature_steps);
    cJSON_AddStringToObject(json, "state_hash", hash);
    cJSON_AddNumberToObject(json, "seconds", seconds);
    cJSON_AddNumberToObject(json, "cpu_seconds", cpu_seconds);
    cJSON_AddNumberToObject(json, "plants", census.plants);
    cJSON *species = cJSON_AddArrayToObject(json, "species");
    for (int i = 0; i < eco_rules(eco)->species_count; i++)
        cJSON_AddItemToArray(species, species_json(eco_rules(eco), &census, order[i]));
    json_print_line(json);
}
