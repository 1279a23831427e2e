/* What can go wrong for a host: each case gives one clear message, and loses nothing. */
#include "tests/e2e/stage.h"

#include <sys/resource.h>

static const Thing things[] = {{"Start", "spawn", 5, 5},
                               {"Rose", "rose", 6, 5},
                               {"Tomato", "tomato", 4, 5},
                               {"Daisy", "flower", 5, 6},
                               {"Chest", "chest", 5, 4}};

/* Ada holds the rose. */
static int open_stage(void **state) {
    *state = stage_open(PLAN(12, things), scratch_folder());
    bot_can(stage_join(*state, "Ada"), "take", "Rose");
    return 0;
}

static void assert_nothing_was_lost(Stage *stage) {
    stage_stop(stage);
    assert_true(json_number(audit_of(stage->data), "items") == 3);
    stage_start(stage);
    assert_string_equal(holder_seen(stage_join(stage, "Ada"), "Rose"), "Ada");
}

static Finished try_to_host(const char *map, const char *data, const char *address) {
    Finished finished =
        process_run(ARGS(TUSK_SERVER, "run", "--map", map, "--data", data, "--listen", address), NULL);
    assert_string_equal(finished.output, "");
    return finished;
}

#define MAP(orientation, body)                                                                               \
    "<map orientation='" orientation "' width='2' height='2' tilewidth='8' tileheight='8'>\n" body "</map>"

static void a_map_that_cannot_be_played_is_explained(void **state) {
    Stage *stage = *state;
    stage_stop(stage);
    scratch_write(stage->folder, "cycle.xml",
                  "<types><type name='hen' extends='ovum'/><type name='ovum' extends='hen'/></types>");
    const char *const maps_and_messages[][2] = {
        {"", "bad.tmx"},
        {MAP("orthogonal", "<objectgroup>"), "bad.tmx:2"},
        {MAP("orthogonal", "<tileset firstgid='1' source='lost.tsx'/>"), "lost.tsx"},
        {MAP("orthogonal", "<properties>" PROPERTY("types", "cycle.xml") "</properties>"), "form a cycle"},
        {MAP("oblique", ""), "oblique"},
    };
    for (size_t i = 0; i < COUNT_OF(maps_and_messages); i++) {
        const char *map = scratch_write(stage->folder, "bad.tmx", maps_and_messages[i][0]);
        assert_fails_with_one_message(try_to_host(map, stage->data, "127.0.0.1:0"), maps_and_messages[i][1]);
    }
    assert_nothing_was_lost(stage);
}

static void a_busy_port_is_explained(void **state) {
    Stage *stage = *state;
    Finished finished = try_to_host(stage->map, scratch_folder(), stage->server.address);
    assert_fails_with_one_message(finished, stage->server.address);
    assert_contains(finished.errors, "in use");
    assert_nothing_was_lost(stage);
}

static void a_second_server_on_the_same_data_is_refused(void **state) {
    Stage *stage = *state;
    assert_fails_with_one_message(try_to_host(stage->map, stage->data, "127.0.0.1:0"), "already in use");
    assert_contains(stage_admin(stage, "players").output, "Ada");
    assert_nothing_was_lost(stage);
}

/* A limit on file size stands in for a full disk. It leaves room for the log, which is a file too, but none
 * for a page of the database. */
enum { FULL_DISK_BYTES = 4000 };

static void a_full_disk_at_the_start_is_explained(void **state) {
    Stage *stage = *state;
    stage_stop(stage);
    char *limit = memory_format("--fsize=%d", FULL_DISK_BYTES);
    const char *const folders[] = {stage->data, scratch_folder()};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Finished finished = process_run(ARGS("prlimit", limit, TUSK_SERVER, "run", "--map", stage->map,
                                             "--data", folders[i], "--listen", "127.0.0.1:0"),
                                        NULL);
        assert_fails_with_one_message(finished, "world.sqlite");
        Server with_room = server_start(stage->map, folders[i]);
        server_stop(&with_room);
    }
    free(limit);
    assert_nothing_was_lost(stage);
}

static void limit_file_size(const Process *process, rlim_t bytes) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    if (bytes < limit.rlim_cur) limit.rlim_cur = bytes;
    assert_int_equal(prlimit(process->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

static bool saves_and_says_so(const Stage *stage, Process *ada) {
    bot_do(ada, "drop 5 5");
    bot_can(ada, "take", "Rose");
    return strstr(process_errors(stage->server.process), "works again");
}

static void on_a_full_disk_actions_are_refused_until_there_is_room(void **state) {
    Stage *stage = *state;
    Process *ada = stage->bots[0];
    limit_file_size(stage->server.process, FULL_DISK_BYTES);
    for (int i = 0; i < 3; i++) bot_cannot(ada, "store_unavailable", "put", "Chest");
    assert_fails_with_one_message(stage_admin(stage, "role", "Ada", "admin"), "cannot save");
    bot_do(ada, "go 5.5 5");
    assert_string_equal(holder_seen(ada, "Rose"), "Ada");
    const char *complaint = strstr(process_errors(stage->server.process), "cannot write");
    assert_non_null(complaint);
    assert_null(strstr(complaint + 1, "cannot write"));

    limit_file_size(stage->server.process, RLIM_INFINITY);
    AWAIT(saves_and_says_so(stage, ada));
    assert_nothing_was_lost(stage);
}

static void a_damaged_world_fails_the_audit_and_is_not_hosted(void **state) {
    (void)state;
    const char *map = plan_write(PLAN(12, things), scratch_folder(), "world.tmx"), *data = scratch_folder();
    Server server = server_start(map, data);
    server_stop(&server);
    sqlite3 *db = saved_open(data, SQLITE_OPEN_READWRITE);
    assert_int_equal(sqlite3_exec(db, "DELETE FROM objects WHERE name = 'Rose'", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(db);
    Finished audit = process_run(ARGS(TUSK_SERVER, "audit", "--data", data, "--json"), NULL);
    assert_fails_with_one_message(audit, "damaged");
    assert_int_equal(cJSON_GetArraySize(json_at(json_of(audit.output), "problems")), 1);
    assert_fails_with_one_message(try_to_host(map, data, "127.0.0.1:0"), "damaged");
}

static void an_edited_map_keeps_the_saved_world(void **state) {
    Stage *stage = *state;
    Process *ada = stage->bots[0];
    bot_can(ada, "put", "Chest");
    bot_can(ada, "take", "Tomato");
    bot_do(ada, "go 8 8");
    stage_stop(stage);
    const Thing edited[] = {things[0],
                            {"Rose", "rose", 2, 2},
                            {0},
                            {0},
                            {0},
                            {"Tulip", "tulip", 3, 3},
                            {"Shed", "wall", 7, 7, 2, 2}};
    plan_write(PLAN(12, edited), stage->folder, "world.tmx");
    stage_start(stage);

    ada = stage_join(stage, "Ada");
    assert_string_equal(holder_seen(ada, "Tomato"), "Ada");
    assert_string_equal(holder_seen(ada, "Tulip"), "the ground");
    assert_null(bot_find(ada, "Daisy"));
    assert_null(bot_find(ada, "Chest"));
    assert_true(json_number(bot_find(ada, "Rose"), "y") == 4); /* Where the chest stood. */
    bot_do(ada, "go 5 5");                                     /* She is not inside the shed. */
    assert_true(json_number(audit_of(stage->data), "items") == 3);
}

static void leaving_out_the_map_hosts_the_saved_world_as_it_was(void **state) {
    Stage *stage = *state;
    bot_can(stage->bots[0], "put", "Chest");
    stage_stop(stage);
    double items = json_number(audit_of(stage->data), "items");
    stage->map = NULL;
    stage_start(stage);
    Process *ada = stage_join(stage, "Ada");
    bot_can(ada, "open", "Chest");
    assert_string_equal(holder_seen(ada, "Rose"), "Chest");
    assert_true(json_number(audit_of(stage->data), "items") == items);
}

static void a_change_of_class_is_saved(void **state) {
    Stage *stage = *state;
    stage_stop(stage);
    double items = json_number(audit_of(stage->data), "items");
    Thing edited[COUNT_OF(things)];
    memcpy(edited, things, sizeof edited);
    edited[1].type = "flower";
    plan_write(PLAN(12, edited), stage->folder, "world.tmx");
    stage_start(stage);
    Process *ada = stage_join(stage, "Ada");
    assert_string_equal(holder_seen(ada, "Rose"), "Ada");
    assert_string_equal(json_text(bot_find(ada, "Rose"), "type"), "flower");
    assert_true(json_number(audit_of(stage->data), "items") == items);
}

static void a_collision_layer_needs_no_pictures(void **state) {
    (void)state;
    const char *map = scratch_write(
        scratch_folder(), "bare.tmx",
        "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>"
        "<layer name='Collision' width='3' height='1'><data encoding='csv'>0,0,1</data></layer></map>");
    Finished bot = process_run(ARGS(TUSK_BOT, "--offline", "--map", map), "go 0.5 0.5\ngo 2.5 0.5\n");
    assert_contains(bot.output, "\"x\":0.5");
    assert_contains(bot.output, "unreachable");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_map_that_cannot_be_played_is_explained),
        STAGED(a_busy_port_is_explained),
        STAGED(a_second_server_on_the_same_data_is_refused),
        STAGED(a_full_disk_at_the_start_is_explained),
        STAGED(on_a_full_disk_actions_are_refused_until_there_is_room),
        cmocka_unit_test(a_damaged_world_fails_the_audit_and_is_not_hosted),
        STAGED(an_edited_map_keeps_the_saved_world),
        STAGED(leaving_out_the_map_hosts_the_saved_world_as_it_was),
        STAGED(a_change_of_class_is_saved),
        cmocka_unit_test(a_collision_layer_needs_no_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
