#include "server/backup/dated.h"
#include "tests/e2e/scrape.h"
#include "tests/e2e/stage.h"

#include <signal.h>
#include <sys/stat.h>

enum { HOUR_S = 60 * 60, DAY_S = 24 * HOUR_S, LOOTERS = 4, ITEMS = 12 };

static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Rose", "rose", 6, 5}};

#define back_up(data, out) process_run(ARGS(TUSK_SERVER, "backup", "--data", data, out), NULL)
#define restore(data, from) process_run(ARGS(TUSK_SERVER, "restore", "--data", data, from), NULL)

static bool has(const char *folder, const char *name) {
    return access(scratch_path(folder, name), F_OK) == 0;
}

static void assert_is_private(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
}

static bool have_one_identity(const char *one, const char *other) {
    return process_run(ARGS("cmp", scratch_path(one, "identity.key"), scratch_path(other, "identity.key")),
                       NULL)
               .status == 0;
}

static bool has_grown(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

static void backups_under_load_have_every_item_exactly_once(void **state) {
    (void)state;
    const char *data = scratch_folder(), *journal = scratch_path(scratch_folder(), "journal");
    Server server = server_start(town_write(LOOTERS, ITEMS), data);
    Process *swarm = process_start(ARGS(TUSK_BOT, "swarm", "--connect", server.address, "--players=4",
                                        "--scenario=loot", "--seconds=600", "--journal", journal));
    AWAIT(has_grown(journal));
    for (int i = 0; i < 3; i++) {
        const char *out = scratch_folder();
        assert_int_equal(back_up(data, out).status, 0);
        assert_true(json_number(audit_of(out), "items") == ITEMS);
    }
    process_finish(swarm, SIGKILL);
    server_stop(&server);
}

/* The crash leaves a write-ahead log, which must not find its way into the restored world. */
static void a_restored_world_is_as_it_was_at_the_backup(void **state) {
    (void)state;
    Stage *stage = stage_open(PLAN(12, things), scratch_folder());
    if (!has(stage->data, "identity.key")) scratch_write(stage->data, "identity.key", "secret");
    Process *ada = bot_start(&stage->server, "Ada");
    bot_can(ada, "take", "Rose");
    const char *out = scratch_path(stage->folder, "new/back up");
    assert_contains(back_up(stage->data, out).output, "backed up 1 items");
    assert_is_private(out);
    assert_is_private(scratch_path(out, "world.sqlite"));
    assert_is_private(scratch_path(out, "identity.key"));
    assert_fails_with_one_message(back_up(stage->data, out), "not empty");
    assert_fails_with_one_message(restore(stage->data, out), "in use");
    bot_do(ada, "drop 5 5");
    process_finish(ada, SIGKILL);
    process_finish(stage->server.process, SIGKILL);
    scratch_write(stage->data, "identity.key", "another");

    assert_contains(restore(stage->data, out).output, "the world that was there is in");
    assert_true(have_one_identity(stage->data, out));
    stage_start(stage);
    assert_string_equal(holder_seen(stage_join(stage, "Ada"), "Rose"), "Ada");
    stage_stop(stage);
    stage->data = out;
    stage_start(stage);
    assert_string_equal(holder_seen(stage_join(stage, "Ada"), "Rose"), "Ada");
    stage_close(&(void *){stage});
}

static const char *copy_of_an_old_world(void) {
    const char *folder = scratch_folder();
    process_run(ARGS("cp", TUSK_SOURCE_DIR "/tests/e2e/stored/format-2/world.sqlite", folder), NULL);
    return folder;
}

static void a_failure_leaves_nothing_behind_and_a_bad_backup_replaces_nothing(void **state) {
    (void)state;
    const char *data = copy_of_an_old_world(), *out = scratch_path(scratch_folder(), "out");
    double items = json_number(audit_of(data), "items");
    assert_fails_with_one_message(back_up(scratch_folder(), out), "no saved world");
    assert_fails_with_one_message(
        process_run(ARGS("prlimit", "--fsize=40000", TUSK_SERVER, "backup", "--data", data, out), NULL),
        "disk is full");
    assert_int_not_equal(access(out, F_OK), 0);

    const char *damaged = copy_of_an_old_world();
    sqlite3 *saved = saved_open(damaged, SQLITE_OPEN_READWRITE);
    assert_int_equal(sqlite3_exec(saved, "DELETE FROM objects WHERE class = 'item'", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(saved);
    assert_fails_with_one_message(restore(data, damaged), "damaged");
    assert_true(json_number(audit_of(data), "items") == items);
    assert_false(has(data, "restoring"));
}

static void the_newest_are_kept_and_the_last_of_each_day(void **state) {
    (void)state;
    Dates dates = {0};
    for (time_t time = 9 * DAY_S + 6 * HOUR_S; time >= 0; time -= (time_t)6 * HOUR_S)
        array_push(&dates, time);
    char kept[16] = "";
    for (size_t i = 0; i + 1 < sizeof kept; i++)
        kept[i] = dated_is_kept(&dates, i, (Retention){4, 4}) ? 'K' : '-';
    assert_string_equal(kept, "KKKK--K---K----");
    array_free(&dates);
}

static const char *fake_backup(const char *folder, time_t time, const char *with) {
    const char *path = scratch_path(folder, dated_name(time).text);
    scratch_write(path, "world.sqlite", "");
    if (with) scratch_write(path, with, "");
    return path;
}

static Server start_on_schedule(const char *folder, const char *every) {
    const char *config =
        scratch_write(folder, "tusk.conf",
                      "[server]\ndata = data\n[world]\nmap = world.tmx\n[metrics]\n"
                      "listen = 127.0.0.1:0\n[backup]\nfolder = copies\nkeep = 1\nkeep_days = 0\n");
    plan_write(PLAN(12, things), folder, "world.tmx");
    return server_start_with(ARGS("--config", config, "--backup-every", every));
}

static void the_schedule_outlasts_a_restart_and_removes_only_its_own_old_backups(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *copies = scratch_path(folder, "copies");
    const char *old = fake_backup(copies, DAY_S, NULL), *hosted = fake_backup(copies, HOUR_S, "lock");
    const char *future = fake_backup(copies, time(NULL) + DAY_S, NULL);
    scratch_write(copies, "mine/world.sqlite", "");
    Server server = start_on_schedule(folder, "1h");
    AWAIT(metric_of(&server, "tusk_backup_timestamp_seconds") > DAY_S);
    time_t made = (time_t)metric_of(&server, "tusk_backup_timestamp_seconds");
    server_stop(&server);
    assert_true(json_number(audit_of(scratch_path(copies, dated_name(made).text)), "items") == 1);
    assert_false(has(old, "."));
    assert_true(has(hosted, "world.sqlite") && has(future, "world.sqlite") &&
                has(copies, "mine/world.sqlite"));

    server = start_on_schedule(folder, "1h");
    bot_stop(bot_start(&server, "Ada"));
    assert_null(strstr(server_stop(&server), "back"));
}

static void a_scheduled_backup_that_fails_is_reported_and_tried_again(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *in_the_way = scratch_write(folder, "copies", "");
    Server server = start_on_schedule(folder, "1s");
    AWAIT(metric_of(&server, "tusk_backup_failures_total") > 0);
    unlink(in_the_way);
    AWAIT(metric_of(&server, "tusk_backup_timestamp_seconds") > 0);
    assert_contains(server_stop(&server), "error: the backup failed: cannot create the folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backups_under_load_have_every_item_exactly_once),
        cmocka_unit_test(a_restored_world_is_as_it_was_at_the_backup),
        cmocka_unit_test(a_failure_leaves_nothing_behind_and_a_bad_backup_replaces_nothing),
        cmocka_unit_test(the_newest_are_kept_and_the_last_of_each_day),
        cmocka_unit_test(the_schedule_outlasts_a_restart_and_removes_only_its_own_old_backups),
        cmocka_unit_test(a_scheduled_backup_that_fails_is_reported_and_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
