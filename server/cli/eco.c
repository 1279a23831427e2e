#include "common/base/clock.h"
#include "common/base/disk.h"
#include "common/base/text.h"
#include "server/cli/commands.h"
#include "server/cli/eco_files.h"
#include "server/cli/eco_report.h"
#include "server/ecosystem/history.h"
#include "server/ecosystem/keeper.h"
#include "server/ecosystem/save.h"

#include <inttypes.h>
#include <signal.h>
#include <time.h>

#define MAX_TICKS 1000000000000

enum { OUTPUT_COUNTS, OUTPUT_STATS, OUTPUT_PLOT, OUTPUT_SAVE, OUTPUT_COUNT };

typedef struct {
    const char *preset, *species, *map, *load, *ticks, *seed, *threads, *partition, *population;
    const char *no_evolution, *no_learning, *json;
} Flags;

typedef struct {
    const CommandLine *line;
    Flags flags;
    char **assignments;
    int assignment_count;
    uint64_t ticks, seed;
    int64_t population;
    EcoSettings settings;
    EcoOutput outputs[OUTPUT_COUNT];
    EcoProgress progress;
    EcoHistory history;
    Buffer text;
    Eco *eco;
} Run;

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    (void)signal_number;
    interrupted = true;
}

static int64_t number_of(const Run *run, const char *flag, const char *text, int64_t lowest, int64_t highest,
                         int64_t fallback) {
    int64_t value = fallback;
    if (text && !text_to_integer(text, lowest, highest, &value))
        options_usage_error(run->line, "%s takes a whole number from %" PRId64 " to %" PRId64, flag, lowest,
                            highest);
    return value;
}

/* The first is the default. */
static bool is_second_choice(const Run *run, const char *flag, const char *text, const char *first,
                             const char *second) {
    if (!text || strcmp(text, first) == 0) return false;
    if (strcmp(text, second) != 0) options_usage_error(run->line, "%s is %s or %s", flag, first, second);
    return true;
}

static void check_combination(const Run *run) {
    const Flags *flags = &run->flags;
    if (!flags->ticks) options_usage_error(run->line, "--ticks is needed");
    if (!!flags->preset + !!flags->species + !!flags->map + !!flags->load > 1)
        options_usage_error(run->line, "give only one of --preset, --species, --map and --load");
    if (flags->map && flags->population) options_usage_error(run->line, "a map has its own population");
    if (flags->load && (flags->seed || flags->population))
        options_usage_error(run->line, "a loaded run has its own seed and population");
    for (int i = 0; i < run->assignment_count; i++) {
        if (!strchr(run->assignments[i], '='))
            options_usage_error(run->line, "'%s' is not like plants.growth=0.1", run->assignments[i]);
    }
}

static void read_flags(Run *run) {
    const Flags *flags = &run->flags;
    check_combination(run);
    bool cycles = is_second_choice(run, "--preset", flags->preset, "wild", "two-species");
    bool by_species = is_second_choice(run, "--partition", flags->partition, "bisection", "species");
    run->flags.preset = cycles ? "assets/species/two-species.xml" : "assets/species/wild.xml";
    run->ticks = (uint64_t)number_of(run, "--ticks", flags->ticks, 0, MAX_TICKS, 0);
    run->seed = (uint64_t)number_of(run, "--seed", flags->seed, 0, INT64_MAX, 1);
    run->population = number_of(run, "--population", flags->population, 1, ECO_MAX_CREATURES, 0);
    run->settings =
        (EcoSettings){.threads = (int)number_of(run, "--threads", flags->threads, 1, ECO_MAX_THREADS, 1),
                      .partition = by_species ? ECO_BY_SPECIES : ECO_BY_BISECTION,
                      .log = eco_progress_log(&run->progress)};
}

/* In the running ecosystem if there is one, or else in the rules that it will start from. */
static void set_parameter(const Run *run, EcoRules *rules, const char *name, const char *value) {
    Error error;
    if (!(run->eco ? eco_set_parameter(run->eco, name, value, &error)
                   : eco_rules_set(rules, name, value, &error)))
        options_usage_error(run->line, "%s", error.text);
}

static void apply_changes(const Run *run, EcoRules *rules) {
    if (run->flags.no_evolution) set_parameter(run, rules, "evolution.enabled", "0");
    if (run->flags.no_learning) set_parameter(run, rules, "learning.enabled", "0");
    for (int i = 0; i < run->assignment_count; i++) {
        char *equals = strchr(run->assignments[i], '=');
        *equals = '\0';
        set_parameter(run, rules, run->assignments[i], equals + 1);
    }
}

static bool start_afresh(Run *run, Error *error) {
    EcoRules rules;
    char *preset = disk_shipped_path(run->flags.preset);
    bool ok = eco_read_rules(&rules, run->flags.species ? run->flags.species : preset, error);
    free(preset);
    if (!ok) return false;
    apply_changes(run, &rules);
    if (run->population && !eco_rules_scale_land(&rules, run->population, error)) return false;
    EcoTerrain terrain = eco_terrain_generate(&rules, run->seed);
    run->eco = eco_create(&rules, &terrain, run->seed, run->settings, error);
    eco_terrain_free(&terrain);
    if (run->eco) eco_populate(run->eco, ECO_EVERYWHERE);
    return run->eco;
}

static bool start_on_map(Run *run, Error *error) {
    Habitat *habitat = eco_read_habitat(run->flags.map, error);
    if (!habitat) return false;
    habitat->rules.watch.reintroduce = 0;
    apply_changes(run, &habitat->rules);
    run->eco = eco_create(&habitat->rules, &habitat->terrain, run->seed, run->settings, error);
    habitat_destroy(habitat);
    if (run->eco) eco_populate(run->eco, ECO_EVERYWHERE);
    return run->eco;
}

static bool resume(Run *run, Error *error) {
    run->eco = eco_read_saved(run->flags.load, run->settings, error);
    if (run->eco) apply_changes(run, NULL);
    return run->eco;
}

static bool open_outputs(Run *run, Error *error) {
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!eco_output_open(&run->outputs[i], error)) return false;
    }
    if (run->outputs[OUTPUT_COUNTS].path) eco_counts_csv_header(run->eco, &run->text);
    return eco_output_write(&run->outputs[OUTPUT_COUNTS], &run->text, error);
}

static bool record_tick(Run *run, Error *error) {
    if (run->outputs[OUTPUT_STATS].path || run->outputs[OUTPUT_PLOT].path)
        eco_history_record(&run->history, run->eco);
    if (run->outputs[OUTPUT_COUNTS].path) eco_counts_csv_row(run->eco, &run->text);
    return eco_output_write(&run->outputs[OUTPUT_COUNTS], &run->text, error);
}

static bool simulate(Run *run, Error *error) {
    run->progress = eco_progress_start(run->ticks);
    bool ok = true;
    for (uint64_t done = 1; ok && done <= run->ticks && !interrupted; done++) {
        eco_step(run->eco);
        ok = record_tick(run, error);
        eco_progress_show(&run->progress, run->eco, done);
    }
    eco_progress_erase(&run->progress);
    return ok;
}

static bool finish_outputs(Run *run, Error *error) {
    eco_history_finish(&run->history, run->eco);
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        EcoOutput *output = &run->outputs[i];
        if (!output->path) continue;
        if (i == OUTPUT_STATS) eco_history_csv(&run->history, eco_rules(run->eco), &run->text);
        if (i == OUTPUT_PLOT) eco_history_svg(&run->history, eco_rules(run->eco), &run->text);
        if (i == OUTPUT_SAVE) eco_save(run->eco, &run->text);
        if (!eco_output_write(output, &run->text, error) || !eco_output_keep(output, error)) return false;
    }
    return true;
}

static bool carry_out(Run *run, Error *error) {
    if (!(run->flags.load ? resume : run->flags.map ? start_on_map : start_afresh)(run, error)) return false;
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    clock_t cpu_before = clock();
    if (!open_outputs(run, error) || !simulate(run, error)) return false;
    double cpu_seconds = (double)(clock() - cpu_before) / CLOCKS_PER_SEC;
    double seconds = (double)(clock_now_ms() - run->progress.started_ms) / 1000;
    if (!finish_outputs(run, error)) return false;
    if (run->flags.json) {
        eco_print_json(run->eco, seconds, cpu_seconds);
    } else {
        eco_print_text(run->eco, seconds);
    }
    return !interrupted || error_set(error, "interrupted at tick %" PRIu64, eco_tick(run->eco));
}

static int execute(Run *run) {
    Error error;
    read_flags(run);
    bool ok = carry_out(run, &error);
    for (int i = 0; i < OUTPUT_COUNT; i++) eco_output_free(&run->outputs[i]);
    eco_history_free(&run->history);
    buffer_free(&run->text);
    eco_destroy(run->eco);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}

int command_eco(int argc, char **argv) {
    Run run = {.assignments = argv};
    Flags *flags = &run.flags;
    const Option options[] = {
        {"--ticks", "N", "how long to run", &flags->ticks},
        {"--preset", "NAME", "wild (the default) or two-species", &flags->preset},
        {"--species", "FILE.xml", "your own species and parameters", &flags->species},
        {"--map", "FILE.tmx", "a map's own wildlife, on its own land", &flags->map},
        {"--load", "FILE", "go on from a saved run", &flags->load},
        {"--seed", "S", "the same seed gives the same run (default: 1)", &flags->seed},
        {"--population", "N", "scale the land to hold that many founders", &flags->population},
        {"--no-evolution", NULL, "every animal has its species' average genes", &flags->no_evolution},
        {"--no-learning", NULL, "animals act on instinct alone", &flags->no_learning},
        {"--threads", "T", "how many threads share the work (default: 1)", &flags->threads},
        {"--partition", "HOW", "how they share it: bisection (the default) or species", &flags->partition},
        {"--csv", "FILE", "write head counts, a row a tick", &run.outputs[OUTPUT_COUNTS].path},
        {"--stats", "FILE.csv", "write mean genes, diets and deaths over time",
         &run.outputs[OUTPUT_STATS].path},
        {"--plot", "FILE.svg", "draw all of those", &run.outputs[OUTPUT_PLOT].path},
        {"--save", "FILE", "save the run at its end, or when interrupted", &run.outputs[OUTPUT_SAVE].path},
        JSON_OPTION(&flags->json)};
    CommandLine line = {.program = PROGRAM " eco",
                        .usage = "--ticks N [OPTION...] [PARAMETER=VALUE...]\n\nRuns the ecosystem alone. "
                                 "Parameters are named like plants.growth or hunter.life.span.",
                        .options = options,
                        .option_count = COUNT_OF(options),
                        .max_operands = argc};
    run.line = &line;
    run.assignment_count = options_parse(&line, argc, argv);
    return execute(&run);
}
