#include "common/base/xml.h"
#include "server/ecosystem/history.h"
#include "tests/unit/ecosystem/meadow.h"

static size_t count_of(const char *text, size_t length, char mark) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) count += text[i] == mark;
    return count;
}

static void a_long_run_fits_in_evenly_spaced_samples(void **state) {
    (void)state;
    Eco *eco = meadow(ARGS("..", ".."), NO_CHANGES);
    EcoHistory history = {0};
    for (int i = 0; i < 5000; i++, eco_step(eco)) eco_history_record(&history, eco);
    assert_in_range(history.samples.count, ECO_HISTORY_SAMPLES / 2, ECO_HISTORY_SAMPLES);
    assert_true(history.samples.capacity <= ECO_HISTORY_SAMPLES);
    for (size_t i = 0; i < history.samples.count; i++)
        assert_int_equal(history.samples.items[i].tick, 16 * i);
    eco_history_free(&history);
    eco_destroy(eco);
}

static double energy_in_grazers(const Eco *eco) {
    EcoAnimals all = {0};
    eco_list(eco, ECO_EVERYWHERE, &all);
    double energy = 0;
    ARRAY_EACH (grazer, &all) energy += grazer->body.size + grazer->stomach;
    array_free(&all);
    return energy;
}

static void the_ledger_accounts_for_all_energy(void **state) {
    (void)state;
    Eco *eco = meadow(ARGS("L.....", "......", "......", "......", ".....~"), ARGS("life.span=1000000"));
    for (int i = 0; i < 4; i++) place(eco, GRAZER, i & 1, 0, 3, 3);
    double before = energy_in_grazers(eco);
    run_for(eco, 300);
    EcoCensus census;
    eco_census(eco, &census);
    assert_true(census.species[GRAZER].ledger.births > 0);
    assert_float_equal(eco_efficiency(&census, GRAZER) * census.plants_grown, energy_in_grazers(eco) - before,
                       0.5);
    assert_float_equal(census.plants_grown,
                       census.plants - 29 * 150 + census.species[GRAZER].ledger.diet[ECO_PLANTS] / 0.1, 0.5);
    eco_destroy(eco);
}

static void assert_well_formed(const EcoHistory *history, const Eco *eco, const char *part) {
    Buffer svg = {0};
    Arena arena = {0};
    Error error;
    eco_history_svg(history, eco_rules(eco), &svg);
    assert_non_null(xml_parse(&arena, "plot.svg", buffer_bytes(&svg), &error));
    assert_null(strstr(buffer_text(&svg), "nan"));
    assert_contains(buffer_text(&svg), part);
    arena_free(&arena);
    buffer_free(&svg);
}

static void tables_and_plots_stay_whole_through_an_extinction(void **state) {
    (void)state;
    Eco *eco = small_wild(1, (EcoSettings){0});
    EcoHistory history = {0};
    assert_well_formed(&history, eco, "</svg>");
    eco_history_finish(&history, eco);
    assert_well_formed(&history, eco, "mean body genes");
    eco_cull(eco, APEX, 1, ECO_EVERYWHERE);
    for (int i = 0; i < 10; i++, eco_history_record(&history, eco)) eco_step(eco);
    assert_well_formed(&history, eco, ">culled<");
    Buffer csv = {0};
    eco_history_csv(&history, eco_rules(eco), &csv);
    const char *text = buffer_text(&csv);
    assert_int_equal(count_of(text, csv.size, '\n'), 1 + 11 * 3);
    assert_int_equal(count_of(text, csv.size, ','), (1 + 11 * 3) * count_of(text, strcspn(text, "\n"), ','));
    assert_contains(text, ",apex,0,,,");
    buffer_free(&csv);
    eco_history_free(&history);
    eco_destroy(eco);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_run_fits_in_evenly_spaced_samples),
        cmocka_unit_test(the_ledger_accounts_for_all_energy),
        cmocka_unit_test(tables_and_plots_stay_whole_through_an_extinction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
