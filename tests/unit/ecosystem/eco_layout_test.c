/* Bands, tidying, threads and vectors only arrange the work: none may change what happens. */
#include "server/ecosystem/sharing.h"
#include "tests/unit/ecosystem/meadow.h"

/* So wide that its bands are four cells high. All but a strip of it is blocked, to keep the test quick. */
enum { WIDTH = 2051, HEIGHT = 15, OPEN_WIDTH = 28, ROUNDS = 8, ROUND_TICKS = 20, CROWD = 150 };

/* From a build that kept the animals in one array and resolved every deed in order of id. Without evolution
 * no maths library can round the run differently. */
#define PLAIN_HASH 0xE4C8D7E826219983ULL

static Error error;

static EcoTerrain strip(void) {
    EcoTerrain terrain = eco_terrain_create(WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        EcoCell *cell = &terrain.cells[i];
        cell->ground = x >= OPEN_WIDTH ? ECO_BLOCKED : x % 13 == 6 && y == 7 ? ECO_WATER : ECO_LAND;
        cell->fertility = (uint8_t)(40 + i * 37 % 200);
        cell->lairs = x < OPEN_WIDTH && x % 9 == 4 && y % 8 == 3 ? UINT16_MAX : 0;
    }
    return terrain;
}

/* Hares share the grazers' cells and keep territories, so that what they have eaten can be seen. */
static Eco *strip_world(EcoSettings settings) {
    EcoRules rules = wild_rules(ARGS("evolution.enabled=0", "breeding.reserve=0"));
    char *hare = text_of_file(TUSK_SOURCE_DIR "/assets/species/hare.xml");
    assert_true(eco_rules_add_species(&rules, "hare.xml", bytes_of(hare), &error));
    assert_true(eco_rules_set(&rules, "hare.hunting.territory", "1", &error));
    free(hare);
    EcoTerrain terrain = strip();
    Eco *eco = eco_create(&rules, &terrain, 9, settings, &error);
    eco_terrain_free(&terrain);
    eco_populate(eco, ECO_EVERYWHERE);
    return eco;
}

/* More in one place than a scan holds at once. */
static void gather_a_crowd(Eco *eco, int species) {
    EcoPresence crowd[CROWD];
    for (int i = 0; i < CROWD; i++)
        crowd[i] = (EcoPresence){species, (float)(i % 11), (float)(i % 5) + 2, 20, 30, 300U + (unsigned)i % 3,
                                 i % 2};
    eco_set_presences(eco, crowd, CROWD);
}

static void send_away_for(Eco *eco, EcoRect area, int ticks) {
    Buffer parcel = {0};
    eco_export_each(eco, &area, 1, ECO_PARCEL_ANIMALS, true, &parcel);
    run_for(eco, ticks);
    assert_true(eco_import(eco, buffer_bytes(&parcel), &error));
    buffer_free(&parcel);
}

static uint64_t eventful_hash(EcoSettings settings) {
    Eco *eco = strip_world(settings);
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 2) gather_a_crowd(eco, round / 2 - 1);
        if (round == 2) eco_cull(eco, GRAZER, 0.2F, ECO_EVERYWHERE);
        if (round == 4) eco_drought(eco, 0.5F, 30);
        send_away_for(eco, (EcoRect){3 * round, 2, 3 * round + 2 + round % 3 * 3, 9}, round % 4);
        run_for(eco, ROUND_TICKS);
    }
    EcoLedger grazers = census_of(eco, GRAZER).ledger;
    assert_true(grazers.births > 20 && grazers.deaths[ECO_EATEN] > 20);
    uint64_t hash = eco_state_hash(eco);
    eco_destroy(eco);
    return hash;
}

static void a_run_is_that_of_animals_taking_plain_turns(void **state) {
    (void)state;
    assert_int_equal(eventful_hash((EcoSettings){0}), PLAIN_HASH);
}

static void so_it_is_on_threads_and_without_wide_vectors(void **state) {
    (void)state;
    assert_int_equal(eventful_hash((EcoSettings){.threads = 5, .portable = true}), PLAIN_HASH);
}

static uint64_t large_hash(EcoSettings settings) {
    EcoRules rules = wild_rules(ARGS("land.width=131", "land.height=131"));
    Eco *eco = populated(&rules, 3, settings);
    run_for(eco, 3);
    uint64_t hash = eco_state_hash(eco);
    eco_destroy(eco);
    return hash;
}

static void threads_that_share_the_founding_and_the_saving_give_the_same(void **state) {
    (void)state;
    assert_int_equal(large_hash((EcoSettings){.threads = 3}), large_hash((EcoSettings){.portable = true}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_that_of_animals_taking_plain_turns),
        cmocka_unit_test(so_it_is_on_threads_and_without_wide_vectors),
        cmocka_unit_test(threads_that_share_the_founding_and_the_saving_give_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
