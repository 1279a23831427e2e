/* Each folder in stored/ is a world as a release left it. Every later release must open it whole, so never
 * regenerate one: add a folder for a new format. */
#include "common/base/disk.h"
#include "tests/e2e/stage.h"

#define STORED TUSK_SOURCE_DIR "/tests/e2e/stored/"

static const char *copy_of(const char *store) {
    Buffer bytes = {0};
    Error error;
    assert_true(disk_read(store, 1 << 24, &bytes, &error));
    const char *folder = scratch_folder();
    scratch_write_bytes(folder, "world.sqlite", bytes.data, bytes.size);
    buffer_free(&bytes);
    return folder;
}

static void open_format_1(const char *map) {
    const char *data = copy_of(STORED "format-1/world.sqlite");
    Server server = server_start(map, data);
    setenv("TUSK_PASSWORD", "chestnut", 1);
    assert_fails_with_one_message(
        process_run(ARGS(TUSK_BOT, "--connect", server.address, "--name", "Zoë"), NULL), "Wrong password");
    setenv("TUSK_PASSWORD", "acorn", 1);
    Process *zoe = bot_start(&server, "Zoë");
    assert_stands_at(zoe, 6, 4);
    assert_string_equal(json_text(bot_self(zoe), "hand"), bot_id_of(zoe, "Tulip"));
    assert_string_equal(holder_seen(zoe, "Bag"), "Zoë");
    assert_string_equal(holder_seen(zoe, "Tomato"), "Bag");
    assert_true(json_number(bot_find(zoe, "Daisy"), "y") == 6.5);
    assert_string_equal(holder_seen(zoe, "Parcel"), "the ground");
    bot_can(zoe, "open", "Chest");
    assert_string_equal(holder_seen(zoe, "Rose"), "Chest");
    assert_contains(process_run(ARGS(TUSK_SERVER, "admin", "--data", data, "players"), NULL).output,
                    "Zoë (moderator)");
    bot_stop(zoe);
    assert_contains(server_stop(&server), "upgraded from format 1");
    assert_int_equal(json_number(audit_of(data), "items"), 6);
}

static void a_world_of_format_1_opens_whole(void **state) {
    (void)state;
    open_format_1(STORED "format-1/yard.tmx");
    open_format_1(NULL); /* From the files that it has stored. */
}

static const char *banner_of(Process *bot) {
    const cJSON *view = json_at(bot_ask(bot, "game view"), "instances")->child;
    const cJSON *widget = view ? json_at(view, "widgets")->child : NULL;
    return widget ? json_text(widget, "text") : "";
}

/* Its server was killed in the middle of a game. */
static void a_world_of_format_2_opens_with_its_game_going_on(void **state) {
    (void)state;
    const char *data = copy_of(STORED "format-2/world.sqlite"), *subgames = STORED "format-2/subgames";
    assert_int_equal(json_number(audit_of(data), "items"), 9);
    Server server = server_start_with(ARGS("--fast-passwords", "--data", data, "--subgames", subgames));
    setenv("TUSK_PASSWORD", "acorn", 1);
    Process *zoe = bot_start(&server, "Zoë");
    AWAIT(*banner_of(zoe));
    assert_string_equal(banner_of(zoe), "déjà 2 2 10 20 200 ticking");
    assert_string_equal(json_text(bot_self(zoe), "hand"), bot_id_of(zoe, "Baton"));
    assert_string_equal(holder_seen(zoe, "Stick"), "the ground");

    assert_int_equal(
        process_run(ARGS(TUSK_SERVER, "admin", "--data", data, "subgames", "end", "1"), NULL).status, 0);
    AWAIT(!bot_find(zoe, "Baton") && !bot_find(zoe, "Stick") && json_number(audit_of(data), "items") == 7);
    assert_string_equal(holder_seen(zoe, "Prize"), "Zoë");
    bot_stop(zoe);
    assert_null(strstr(server_stop(&server), "error"));
}

/* Its game master had added the hare. */
static void a_world_of_format_2_opens_with_its_animals(void **state) {
    (void)state;
    Server server = server_start(NULL, copy_of(STORED "format-2-wildlife/world.sqlite"));
    setenv("TUSK_PASSWORD", "secret", 1);
    Process *ada = bot_start(&server, "Ada");
    AWAIT(strcmp(answer_code(bot_ask(ada, "examine 2305843009217298433")), "ok") == 0);
    bot_stop(ada);
    assert_null(strstr(server_stop(&server), "left out"));
}

static bool is_thanking(Process *bot, const char *pet) {
    const char *balloon = cJSON_GetStringValue(json_at(bot_find(bot, pet), "balloon"));
    return balloon && strcmp(balloon, "balloon_thanks") == 0;
}

/* Its server was killed while Zoë was at home with her pet. Today's charts take its machines over. */
static void a_world_of_format_3_opens_with_its_home_and_its_pet(void **state) {
    (void)state;
    const char *data = copy_of(STORED "format-3/world.sqlite");
    Server server = server_start(NULL, data);
    setenv("TUSK_PASSWORD", "acorn", 1);
    Process *zoe = bot_start(&server, "Zoë");
    AWAIT(bot_find(zoe, "Fèlix") && bot_find(zoe, "Rose"));
    assert_string_equal(json_text(bot_self(zoe), "place_name"), "home#4");
    assert_string_equal(json_text(bot_find(zoe, "Fèlix"), "species"), "fox");

    AWAIT(strcmp(answer_code(bot_ask(zoe, "act home_leave")), "ok") == 0);
    AWAIT(bot_find(zoe, "Tomato") && bot_find(zoe, "Fèlix"));
    assert_stands_at(zoe, 5, 5);
    bot_can(zoe, "take", "Tomato");
    assert_string_equal(answer_code(bot_ask(zoe, "act pet_feed")), "ok");
    AWAIT(is_thanking(zoe, "Fèlix"));
    bot_stop(zoe);
    assert_null(strstr(server_stop(&server), "error"));
}

static const char *admin_says(const char *data, const char *command, const char *argument) {
    return process_run(ARGS(TUSK_SERVER, "admin", "--data", data, command, argument), NULL).output;
}

/* Zoë has locked her amethyst away and let Ben in. Ben has dropped an apple, and another has grown. */
static void a_world_of_format_4_opens_with_its_locks_bans_and_histories(void **state) {
    (void)state;
    const char *data = copy_of(STORED "format-4/world.sqlite");
    assert_int_equal(json_number(audit_of(data), "owned"), 1);
    Server server =
        server_start_with(ARGS("--fast-passwords", "--data", data, "--subgames", scratch_folder()));
    setenv("TUSK_PASSWORD", "acorn", 1);
    assert_fails_with_one_message(
        process_run(ARGS(TUSK_BOT, "--connect", server.address, "--name", "Mallory"), NULL), "picking locks");
    assert_contains(admin_says(data, "bans", NULL), "Ben is muted");
    assert_contains(admin_says(data, "history", "apple"), "Ben: drop, onto the ground in green at 5.0, 6.0");
    assert_contains(admin_says(data, "history", "2"), "Zoë: put, into Locker (1)");
    assert_contains(admin_says(data, "owned", "Zoë"), "1: Locker in green at 5.0, 4.0: Zoë's, locked");

    Process *ben = bot_start(&server, "Ben"), *cy = bot_start(&server, "Cy");
    bot_can(ben, "open", "Locker");
    assert_string_equal(holder_seen(ben, "Amethyst"), "Locker");
    bot_cannot(cy, "locked", "open", "Locker");
    assert_contains(admin_says(data, "free", "1"), "has no owner now");
    bot_can(cy, "act claim", "Locker");
    assert_string_equal(json_text(bot_find(ben, "Locker"), "owner_name"), "Cy");
    assert_null(bot_find(ben, "Amethyst"));
    bot_stop(ben);
    bot_stop(cy);
    assert_null(strstr(server_stop(&server), "error"));
    assert_int_equal(json_number(audit_of(data), "owned"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_of_format_1_opens_whole),
        cmocka_unit_test(a_world_of_format_2_opens_with_its_game_going_on),
        cmocka_unit_test(a_world_of_format_2_opens_with_its_animals),
        cmocka_unit_test(a_world_of_format_3_opens_with_its_home_and_its_pet),
        cmocka_unit_test(a_world_of_format_4_opens_with_its_locks_bans_and_histories),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
