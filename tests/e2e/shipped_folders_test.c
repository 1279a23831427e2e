/* A server's own shipped subgames and libraries, in a copy of Tusk that the test may edit. */
#include "common/base/disk.h"
#include "tests/e2e/stage.h"

#include <sys/stat.h>

static const Thing things[] = {{"Start", "spawn", 5, 5}};

static void link_shipped(const char *assets, const char *name) {
    char *shipped = disk_shipped_path("assets");
    assert_int_equal(symlink(scratch_path(shipped, name), scratch_path(assets, name)), 0);
    free(shipped);
}

static void write_game(const Stage *stage, const char *name, const char *xml, const char *lua) {
    const char *folder = scratch_path(scratch_path(stage->folder, "subgames"), name);
    scratch_write(folder, "subgame.xml", xml);
    scratch_write(folder, "main.lua", lua);
}

static void write_greeting(const Stage *stage, const char *lua) {
    scratch_write(stage->folder, "libraries/manners/manners.lua", lua);
}

#define GREETING(word)                                                                                       \
    "return {actions = {wave = function() end}, view = function(_, _, ui) ui:banner('" word "') end}"

/* Its folder is the copy's assets. */
static int open_stage(void **state) {
    const char *prefix = scratch_folder();
    Stage *stage = *state = memory_alloc(1, sizeof *stage);
    *stage = (Stage){.folder = scratch_path(prefix, "share/tusk/assets"),
                     .map = plan_write(PLAN(12, things), scratch_folder(), "world.tmx"),
                     .data = scratch_folder()};
    scratch_write(
        stage->folder, "libraries/manners/library.xml",
        "<library><action name='wave'><gesture name='wag' key='1' path='0,0 5,2'/></action></library>");
    write_greeting(stage, GREETING("Hello"));
    link_shipped(stage->folder, "types.xml");
    link_shipped(stage->folder, "art");
    Buffer program = {0};
    assert_true(disk_read(TUSK_SERVER, SIZE_MAX, &program, &(Error){0}));
    assert_int_equal(
        chmod(scratch_write_bytes(prefix, "bin/tusk-server", program.data, program.size), S_IRWXU), 0);
    buffer_free(&program);
    unsetenv("TUSK_PASSWORD");
    setenv("XDG_CACHE_HOME", scratch_folder(), 1);
    return 0;
}

static void start_copy(Stage *stage) {
    stage->server =
        server_start_program(scratch_path(stage->folder, "../../../bin/tusk-server"),
                             ARGS("--fast-passwords", "--data", stage->data, "--map", stage->map));
}

static const cJSON *view_of(Process *bot, const char *game) {
    const cJSON *view;
    cJSON_ArrayForEach(view, json_at(bot_ask(bot, "game view"), "instances")) {
        if (strcmp(json_text(view, "game"), game) == 0) return view;
    }
    return NULL;
}

static bool shows(Process *bot, const char *game, const char *text) {
    const cJSON *view = view_of(bot, game), *widget = view ? json_at(view, "widgets")->child : NULL;
    return widget && strcmp(json_text(widget, "text"), text) == 0;
}

static void an_edit_of_a_library_reaches_the_games_that_have_not_replaced_that_file(void **state) {
    Stage *stage = *state;
    static const char xml[] = "<subgame><uses library='manners'/></subgame>",
                      lua[] = "return require('tusk.manners')";
    write_game(stage, "polite", xml, lua);
    write_game(stage, "rude", xml, lua);
    scratch_write(stage->folder, "subgames/rude/tusk/Manners.lua", GREETING("What"));
    start_copy(stage);
    Process *ada = stage_join(stage, "Ada"), *ben = stage_join(stage, "Ben");
    bot_do(ada, "game join %s", json_text(bot_ask(ada, "game create polite"), "id"));
    bot_do(ben, "game join %s", json_text(bot_ask(ben, "game create rude"), "id"));
    AWAIT(shows(ada, "polite", "Hello"));
    const cJSON *gesture = json_at(view_of(ada, "polite"), "gestures")->child;
    assert_string_equal(json_text(gesture, "name"), "wag");
    assert_string_equal(json_text(gesture, "key"), "1");

    write_greeting(stage, "\nreturn = =");
    AWAIT(strstr(stage_admin(stage, "subgames").output, "manners/manners.lua:2:"));
    write_greeting(stage, GREETING("Good day"));
    AWAIT(shows(ada, "polite", "Good day"));
    assert_true(shows(ben, "rude", "What"));
}

static void games_that_need_a_room_which_the_map_lacks_are_left_out_in_one_line(void **state) {
    Stage *stage = *state;
    write_game(stage, "kennel", "<subgame instances='always'><needs room='home'/></subgame>", "return {}");
    write_game(stage, "fetch", "<subgame parent='kennel'/>", "return {}");
    write_game(stage, "plain", "<subgame/>", "return {}");
    start_copy(stage);
    assert_contains(stage_admin(stage, "subgames").output, "1 subgame,");
    assert_contains(stage_admin(stage, "subgames", "reload").output, "Reloaded.");
    assert_null(strstr(process_errors(stage->server.process), "not loaded"));
    assert_int_not_equal(stage_admin(stage, "subgames", "reload", "kennel").status, 0);
    const char *log = stage_stop(stage), *line = strstr(log, "Left out");
    assert_contains(line, "\"home\": fetch, kennel.\n");
    assert_null(strstr(line + 1, "Left out"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(an_edit_of_a_library_reaches_the_games_that_have_not_replaced_that_file),
        STAGED(games_that_need_a_room_which_the_map_lacks_are_left_out_in_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
