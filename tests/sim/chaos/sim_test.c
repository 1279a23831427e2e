#include "tests/sim/chaos/sim.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

#define TUSK_SIM TUSK_BIN_DIR "/../test-bin/tusk-sim"

enum { SEEDS_TO_CATCH_A_FAULT = 1000 };

static int load_world(void **state) {
    Error error;
    *state = sim_load_world(&error);
    return *state == NULL;
}

static int free_world(void **state) {
    atlas_destroy(*state);
    return 0;
}

static void the_guarantees_hold_through_every_kind_of_mishap(void **state) {
    (void)state;
    char seeds[16];
    snprintf(seeds, sizeof seeds, "%d", soak_size(100, 10000));
    Process *sim = process_start(ARGS(TUSK_SIM, "--seeds", seeds));
    poll(&(struct pollfd){.fd = sim->output, .events = POLLIN}, 1,
         -1); /* It is silent until it has finished. */
    Finished finished = process_finish(sim, 0);
    fputs(finished.output, stdout);
    assert_int_equal(finished.status, 0);
    for (size_t kind = 0; kind < SEEN_COUNT; kind++) {
        const char *line = strstr(finished.output, seen_names[kind]);
        assert_non_null(line);
        assert_true(strtoull(line + strlen(seen_names[kind]), NULL, 10) > 0);
    }
}

static void seeds_that_once_failed_pass(void **state) {
    static const uint64_t seeds[] = {174, 180,  215,  352,  412,  423,  469,  535,
                                     770, 1051, 2139, 2737, 3435, 3529, 5162, 5863};
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        assert_string_equal(sim_run(*state, seeds[i], FAULT_NONE, false).violation.text, "");
}

static void a_seed_replays_exactly(void **state) {
    SimResult first = sim_run(*state, 7, FAULT_NONE, false), other = sim_run(*state, 8, FAULT_NONE, false);
    SimResult again = sim_run(*state, 7, FAULT_NONE, false);
    assert_true(first.digest == again.digest && first.digest != other.digest);
    assert_memory_equal(first.seen, again.seen, sizeof first.seen);
}

/* Where the search starts, to save time. If the simulator has changed, it goes on to another. */
static const uint64_t likely_seeds[FAULT_COUNT] = {
    [FAULT_ABORT_ON_TIMEOUT] = 9,        [FAULT_NO_EPOCH_CHECK] = 45, [FAULT_NO_REQUEST_ID] = 1,
    [FAULT_NO_VERSION_ON_TAKEOVER] = 96, [FAULT_TRUST_REPLY] = 39,    [FAULT_NO_GATE] = 1,
    [FAULT_UNCONDITIONAL_ERRAND] = 30,
};

static void each_fault_is_caught_by_a_seed_that_passes_without_it(void **state) {
    for (Fault fault = FAULT_NONE + 1; fault < FAULT_COUNT; fault++) {
        uint64_t seed = likely_seeds[fault] - 1;
        SimResult result = {0};
        while (!result.violation.text[0] && seed < SEEDS_TO_CATCH_A_FAULT)
            result = sim_run(*state, ++seed, fault, false);
        print_message("%s, seed %" PRIu64 ": %s\n", fault_names[fault], seed, result.violation.text);
        assert_contains(result.violation.text, " ms, G");
        assert_string_equal(sim_run(*state, seed, fault, false).violation.text, result.violation.text);
        assert_string_equal(sim_run(*state, seed, FAULT_NONE, false).violation.text, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guarantees_hold_through_every_kind_of_mishap),
        cmocka_unit_test(seeds_that_once_failed_pass),
        cmocka_unit_test(a_seed_replays_exactly),
        cmocka_unit_test(each_fault_is_caught_by_a_seed_that_passes_without_it),
    };
    return cmocka_run_group_tests(tests, load_world, free_world);
}
