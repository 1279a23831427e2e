/* The settings file, and the keys and sounds that follow it. */
#include "client/app/recent_servers.h"
#include "client/sound/synthesis.h"
#include "client/ui/bindings.h"
#include "client/ui/keys.h"
#include "common/base/disk.h"
#include "tests/support/test.h"

#include <SDL_mixer.h>

static Buffer complaints, contents;

static void note(void *context, LogLevel level, const char *line) {
    (void)context, (void)level;
    buffer_format(&complaints, "%s\n", line);
}

static Settings *load(const char *path) {
    complaints.size = 0;
    return settings_load(path, (Log){.write = note});
}

static const char *file_with(const char *text) {
    return scratch_write(scratch_folder(), "settings.conf", text);
}

static const char *saved(Settings *settings, const char *path) {
    settings_save(settings);
    settings_destroy(settings);
    contents.size = 0;
    assert_true(disk_read(path, SETTINGS_MAX_BYTES, &contents, &(Error){0}));
    return buffer_text(&contents);
}

static void a_file_from_a_windows_editor_reads_and_keeps_its_comments(void **state) {
    (void)state;
    const char *path =
        file_with("\xEF\xBB\xBF# mine\r\n  Display.Scale=1.5 \r\n\r\nlater.version = x\r\ngame.hints = OFF");
    Settings *settings = load(path);
    assert_float_equal(settings_number(settings, "display.scale", 1, 4, 1), 1.5, 0);
    assert_false(settings_flag(settings, "game.hints", true));
    assert_int_equal(complaints.size, 0);
    settings_set_number(settings, "display.scale", 2);
    settings_set_text(settings, "game.hints", NULL);
    settings_set_text(settings, "offline.name", "a\nb = c");
    assert_string_equal(saved(settings, path),
                        "# mine\nDisplay.Scale = 2\n\nlater.version = x\noffline.name = a b = c\n");
}

static void a_bad_line_is_named_once_and_kept(void **state) {
    (void)state;
    const char *path = file_with("what is this\ndisplay.scale = huge\nkey.stow = Banana\npad.stow = a\n");
    Settings *settings = load(path);
    for (int i = 0; i < 2; i++) assert_float_equal(settings_number(settings, "display.scale", 1, 4, 3), 3, 0);
    bindings_load(settings);
    assert_int_equal(binding_of(KEY_STOW).keys[0], SDL_SCANCODE_E);
    const char *told = buffer_text(&complaints);
    assert_contains(told, "settings.conf:1: a line must be NAME = VALUE");
    assert_contains(told, "settings.conf:2: display.scale is \"huge\"; it must be a number from 1 to 4");
    assert_contains(told, "settings.conf:3: key.stow");
    assert_contains(told, "settings.conf:4: pad.stow");
    assert_null(strstr(strstr(told, "huge") + 1, "huge"));
    settings_set_flag(settings, "game.hints", true);
    assert_contains(saved(settings, path), "what is this\ndisplay.scale = huge\n");
}

static void a_file_that_cannot_be_read_is_not_written_over(void **state) {
    (void)state;
    static const char utf16[] = "\xFF\xFE"
                                "a\0=\0";
    const char *path = scratch_write_bytes(scratch_folder(), "settings.conf", utf16, sizeof utf16 - 1);
    Settings *settings = load(path);
    assert_contains(buffer_text(&complaints), "UTF-16");
    settings_set_flag(settings, "game.hints", true);
    assert_memory_equal(saved(settings, path), utf16, sizeof utf16);
}

static void two_windows_keep_each_others_changes(void **state) {
    (void)state;
    const char *path = scratch_path(scratch_folder(), "new/settings.conf");
    Settings *one = load(path), *other = load(path);
    settings_set_number(one, "volume.all", 10);
    settings_set_flag(other, "game.hints", false);
    saved(one, path);
    assert_string_equal(saved(other, path), "volume.all = 10\ngame.hints = no\n");
}

static void recent_servers_are_latest_first_and_each_is_listed_once(void **state) {
    (void)state;
    Settings *settings = load(file_with(""));
    const char *visits[] = {"a", "b", "c", "d", "e", "C"};
    for (size_t i = 0; i < COUNT_OF(visits); i++) recent_servers_add(settings, visits[i], "Ada");
    recent_servers_forget(settings, 1);
    RecentServers recent = recent_servers(settings);
    assert_int_equal(recent.count, 3);
    for (size_t i = 0; i < recent.count; i++) assert_int_equal(recent.items[i].address[0], "Cdb"[i]);
    settings_destroy(settings);
}

static Key press(SDL_Scancode position, SDL_Keycode letter) {
    return key_pressed(
        &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = position, .sym = letter}}});
}

static void keys_go_by_position_and_no_two_commands_share_one(void **state) {
    (void)state;
    bindings_load(NULL);
    assert_int_equal(press(SDL_SCANCODE_E, SDLK_PERIOD), KEY_STOW);
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        Binding usual = key_table[key].usual;
        assert_true(key_table[key].name && key_table[key].label && bindings_pad_is_free(usual.pad));
        for (size_t slot = 0; slot < KEYS_PER_COMMAND; slot++)
            assert_int_equal(bindings_set_key(NULL, key, slot, usual.keys[slot]), KEY_NONE);
        assert_int_equal(bindings_set_pad(NULL, key, usual.pad), KEY_NONE);
    }
}

static void a_key_that_is_rebound_leaves_its_command_and_stays_after_a_restart(void **state) {
    (void)state;
    const char *path = file_with("");
    Settings *settings = load(path);
    bindings_load(settings);
    assert_int_equal(bindings_set_key(settings, KEY_STOW, 1, SDL_SCANCODE_I), KEY_INVENTORY);
    bindings_set_key(settings, KEY_STOW, 0, SDL_SCANCODE_ESCAPE);
    assert_string_equal(saved(settings, path), "key.stow = E or I\nkey.inventory = none\n");
    settings = load(path);
    bindings_load(settings);
    assert_int_equal(press(SDL_SCANCODE_I, SDLK_i), KEY_STOW);
    assert_int_equal(press(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE), KEY_BACK);
    bindings_reset(settings);
    assert_int_equal(press(SDL_SCANCODE_I, SDLK_i), KEY_INVENTORY);
    assert_string_equal(saved(settings, path), "");
}

static void every_sound_can_be_heard_is_not_loud_and_has_no_click(void **state) {
    (void)state;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        Samples samples = synthesise(sound, 0);
        int peak = 0;
        for (size_t i = 0; i < samples.count; i++) peak = SDL_max(peak, abs(samples.data[i]));
        assert_in_range(peak, INT16_MAX / 50, INT16_MAX / 2);
        assert_in_range(abs(samples.data[0] - samples.data[samples.count - 1]), 0, 100);
        free(samples.data);
    }
}

static void a_volume_of_nothing_silences_only_its_own_sounds(void **state) {
    (void)state;
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    Settings *settings = load(file_with("volume.effects = 0"));
    assert_true(sound_open(settings));
    sound_play(SOUND_DOOR);
    sound_play_at(SOUND_BIRD, 30, 0);
    assert_int_equal(Mix_Playing(-1), 0);
    sound_surround(true, 1);
    sound_step(1000);
    assert_true(Mix_Playing(0));
    sound_close();
    settings_destroy(settings);
}

static void without_a_sound_device_everything_is_silently_ignored(void **state) {
    (void)state;
    setenv("SDL_AUDIODRIVER", "none-such", 1);
    assert_false(sound_open(NULL));
    sound_play(SOUND_DOOR);
    sound_surround(true, 0);
    sound_step(1000);
    assert_false(sound_is_available());
    sound_close();
}

int main(void) {
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); /* Looking for a bus leaks inside libdbus. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_from_a_windows_editor_reads_and_keeps_its_comments),
        cmocka_unit_test(a_bad_line_is_named_once_and_kept),
        cmocka_unit_test(a_file_that_cannot_be_read_is_not_written_over),
        cmocka_unit_test(two_windows_keep_each_others_changes),
        cmocka_unit_test(recent_servers_are_latest_first_and_each_is_listed_once),
        cmocka_unit_test(keys_go_by_position_and_no_two_commands_share_one),
        cmocka_unit_test(a_key_that_is_rebound_leaves_its_command_and_stays_after_a_restart),
        cmocka_unit_test(every_sound_can_be_heard_is_not_loud_and_has_no_click),
        cmocka_unit_test(a_volume_of_nothing_silences_only_its_own_sounds),
        cmocka_unit_test(without_a_sound_device_everything_is_silently_ignored),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
