/* A statechart: read, reviewed, drawn, run for a little, saved and restored. */
#include "server/statechart/machine.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

enum { WAKINGS = 4, STEPS_PER_WAKING = 20 * 1000 };

static bool load(void *files, const char *path, Buffer *contents, Error *error) {
    const File *file = files_read(files, path, error);
    if (file) buffer_append(contents, file->contents.data, file->contents.size);
    return file != NULL;
}

static void check_warning(void *context, const char *text) {
    (void)context;
    REQUIRE(*text);
}

static void check_line(void *context, LogLevel level, const char *line) {
    (void)context;
    (void)level;
    REQUIRE(line);
}

static Machine *saved_and_restored(Machine *machine, ChartEngine *engine, const Chart *chart) {
    Buffer saved = {0};
    Error error;
    Machine *restored = machine_save(machine, &saved, &error)
                            ? machine_restore(engine, chart, buffer_bytes(&saved), &error)
                            : NULL;
    buffer_free(&saved);
    if (restored) machine_destroy(machine);
    return restored ? restored : machine;
}

static void run(const Chart *chart, ChartFiles files) {
    ChartPort port = {
        .files = files, .log.write = check_line, .random = &(Random){1}, .max_steps = STEPS_PER_WAKING};
    ChartEngine *engine = chart_engine_create(&port);
    Machine *machine = machine_create(engine, chart, "1");
    for (int64_t i = 0; i < WAKINGS && machine_advance(machine, i * 1000) == MACHINE_RUNNING; i++) {
        machine_post(machine, NULL, &(ChartEvent){.name = "poke"});
        machine = saved_and_restored(machine, engine, chart);
    }
    machine_destroy(machine);
    chart_engine_destroy(engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Files *bundle = bundle_unpack("chart.scxml", (Bytes){data, size});
    ChartFiles files = {.load = load, .context = bundle};
    Error error = {0};
    Chart *chart = chart_parse("chart.scxml", files_find(bundle, "chart.scxml")->contents, &files, &error);
    REQUIRE(chart || error.text[0]);
    if (chart) {
        Buffer drawing = {0};
        chart_review(chart, check_warning, NULL);
        chart_draw(chart, &drawing);
        buffer_free(&drawing);
        run(chart, files);
    }
    chart_destroy(chart);
    files_destroy(bundle);
    return 0;
}
