#include "common/base/clock.h"
#include "common/base/memory.h"
#include "server/host/worker.h"
#include "tests/support/test.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { MAX_BATCH = 3, PATIENCE_MS = 20 * 1000 };

typedef struct {
    Worker *worker;
    int wake_descriptor;
    size_t batch_sizes[MAX_BATCH]; /* The jobs. Each learns how many it was run with. */
} Bench;

static bool note_size(void *context, void *const *jobs, size_t count) {
    (void)context;
    for (size_t i = 0; i < count; i++) *(size_t *)jobs[i] = count;
    return true;
}

static void discard(void *job) {
    (void)job;
}

static int set_up(void **state) {
    Bench *bench = *state = memory_alloc(1, sizeof *bench);
    bench->wake_descriptor = eventfd(0, 0);
    bench->worker = worker_start(note_size, NULL, MAX_BATCH, bench->wake_descriptor);
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    worker_stop(bench->worker, discard);
    close(bench->wake_descriptor);
    free(bench);
    return 0;
}

static bool finishes_within(const Bench *bench, int ms) {
    return poll(&(struct pollfd){.fd = bench->wake_descriptor, .events = POLLIN}, 1, ms) == 1;
}

static void give_for_an_hour(Bench *bench, size_t index) {
    worker_give_by(bench->worker, &bench->batch_sizes[index], clock_now_us() + (int64_t)3600 * 1000 * 1000);
}

static void assert_ran_together(Bench *bench, size_t count) {
    assert_true(finishes_within(bench, PATIENCE_MS));
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(worker_take(bench->worker), &bench->batch_sizes[i]);
        assert_int_equal(bench->batch_sizes[i], count);
    }
}

static void a_job_that_can_wait_goes_with_the_next_that_cannot(void **state) {
    Bench *bench = *state;
    give_for_an_hour(bench, 0);
    assert_false(finishes_within(bench, 20));
    worker_give(bench->worker, &bench->batch_sizes[1]);
    assert_ran_together(bench, 2);
}

static void a_later_job_does_not_hold_back_one_that_falls_due(void **state) {
    Bench *bench = *state;
    worker_give_by(bench->worker, &bench->batch_sizes[0], clock_now_us() + 20000);
    give_for_an_hour(bench, 1);
    assert_true(finishes_within(bench, PATIENCE_MS));
    assert_ptr_equal(worker_take(bench->worker), &bench->batch_sizes[0]);
}

static void a_full_batch_does_not_wait(void **state) {
    for (size_t i = 0; i < MAX_BATCH; i++) give_for_an_hour(*state, i);
    assert_ran_together(*state, MAX_BATCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_job_that_can_wait_goes_with_the_next_that_cannot, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_later_job_does_not_hold_back_one_that_falls_due, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_batch_does_not_wait, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
