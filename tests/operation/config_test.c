#include "server/config/agreement.h"
#include "server/config/file.h"
#include "server/config/values.h"
#include "tests/support/test.h"

static Settings settings;

/* The error, or "ok". */
static const char *read_bytes(const void *data, size_t size) {
    static Error error;
    settings_free(&settings);
    settings = settings_default();
    bool ok = config_parse(&settings, "etc/t.conf", (Bytes){data, size}, &error) &&
              settings_agree(&settings, &error);
    return ok ? "ok" : error.text;
}

static const char *read_text(const char *text) {
    return read_bytes(text, strlen(text));
}

static void values_are_kept_in_the_units_that_the_server_uses(void **state) {
    (void)state;
    assert_string_equal(
        read_text("[world]\nreach = 2.5 m\nwalking_speed = 6\ninventory = 0.75kg\nmap = town.tmx\n"
                  "subgames = /srv/games\n[backup]\nevery = 1.5h\n[log]\nlevel = debug\n"
                  "format = json\n[accounts]\nfast_passwords = on\n"),
        "ok");
    const HostConfig *host = &settings.host;
    assert_true(host->rules.reach_cm == 250 && host->rules.speed_cm_s == 600 &&
                host->rules.inventory_g == 750);
    assert_int_equal(host->rules.view_radius_cm, DEFAULT_RULES.view_radius_cm);
    assert_string_equal(host->map, "etc/town.tmx");
    assert_string_equal(host->subgames, "/srv/games");
    assert_int_equal(settings.backups.every_s, 5400);
    assert_true(settings.log_level == LOG_DEBUG && settings.log_format == LOG_AS_JSON &&
                host->fast_passwords);
}

static void assert_says_reach_and_map(const char *outcome, const char *map) {
    assert_string_equal(outcome, "ok");
    assert_int_equal(settings.host.rules.reach_cm, 300);
    assert_string_equal(settings.host.map, map);
}

static void a_file_reads_the_same_however_it_was_typed_or_saved(void **state) {
    (void)state;
    const char *const forms[] = {
        "[world]\nreach=3\nmap=/a b#c",
        "\xEF\xBB\xBF[world]\r\nreach = 3 m\r\nmap = /a b#c\r\n",
        "[world]\rreach = 3\rmap = /a b#c\r",
        "\n; note\n  [ World ]  # note\n\tREACH\t=\t+3.0 M ; note\n    Map = /a b#c # it's caf\xE9\n\n",
        "[world]\nreach = '3'\n[log]\n[world]\nmap = \"/a b#c\" # note\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) assert_says_reach_and_map(read_text(forms[i]), "/a b#c");
    assert_says_reach_and_map(read_text("[world]\nreach=3\nmap='/a #b'"), "/a #b");
    static const uint16_t wide[] = u"\uFEFF[world]\r\nreach=3\r\nmap=/caf\u00E9";
    assert_says_reach_and_map(read_bytes(wide, sizeof wide - 2), "/caf\xC3\xA9");
    assert_contains(read_bytes(wide + 1, sizeof wide - 4),
                    "t.conf:1: the line has a NUL byte; save the file as UTF-8");
}

#define CLUSTER "[cluster]\nstore = postgresql:///t\nsecret_file = s\n"

static void each_mistake_is_named_with_its_line(void **state) {
    (void)state;
    const char *const files_and_errors[][2] = {
        {"\n[wrold]", ":2: there is no section [wrold]; there are server, world"},
        {"[world", ":1: a section's name stands alone"},
        {"reach = 2", ":1: reach belongs under [world]"},
        {"[world]\r\n\r\nraech = 2", ":3: [world] has no setting 'raech'; it has map, subgames, reach"},
        {"[world]\nreach 2", ":2: a line is 'key = value'"},
        {"[world]\nreach =", ":2: reach: it has no value"},
        {"[world]\nreach = 2\nreach = 3", ":3: reach: it is set already, on line 2"},
        {"[world]\nreach = 10.01", ":2: reach: it takes 1 m to 10 m, not '10.01'"},
        {"[world]\nreach = 0.99", ":2: reach: it takes"},
        {"[world]\nreach = 2,5", ":2: reach: it takes"},
        {"[world]\nreach = 2 kg", ":2: reach: it takes"},
        {"[world]\nreach = nan", ":2: reach: it takes"},
        {"[world]\nreach = 0x2", ":2: reach: it takes"},
        {"[world]\nreach =\xC2\xA0"
         "2",
         ":2: the line has a no-break space"},
        {"[world]\nmap = caf\xE9", ":2: the line is not plain text"},
        {"[world]\nmap = \x1B[2J", ":2: the line is not plain text"},
        {"[world]\nmap = \"a", ":2: map: the value does not end with its quote"},
        {"[world]\nmap = ~/a", ":2: map: '~' is not expanded"},
        {"[world]\nview_radius = 5\nreach = 6", ":3: reach may not be more than view_radius"},
        {"[backup]\nkeep = 1.5", ":2: keep: it takes 1 to 1000"},
        {"[backup]\nkeep = 1.000", ":2: keep: it takes 1 to 1000"},
        {"[backup]\nevery = 6", ":2: every: it takes 0 to 365d, with its unit"},
        {"[log]\nlevel = loud", ":2: level: it takes debug, info, warning or error, not 'loud'"},
        {"[accounts]\nfast_passwords = maybe", ":2: fast_passwords: it takes yes or no"},
        {"[server]\nlisten = 127.0.0.1:65536", ":2: listen: '127.0.0.1:65536' is not HOST:PORT"},
        {"[server]\nlisten = 7373", ":2: listen: '7373' is not HOST:PORT"},
        {"[server]\nlisten = [::1]:7373", "IPv6 is not supported"},
        {"[metrics]\nlisten = 127.0.0.1", ":2: listen needs a port"},
        {"[cluster]\nnode = a", ":2: node and the other cluster settings go with store"},
        {CLUSTER, ":2: store needs node, mesh and secret_file"},
        {CLUSTER "mesh = 127.0.0.1:0\nnode = a b", ":5: node takes up to"},
        {CLUSTER "[backup]\nevery = 1d", ":5: every schedules backups of a server that hosts alone"},
    };
    for (size_t i = 0; i < COUNT_OF(files_and_errors); i++) {
        const char *error = read_text(files_and_errors[i][0]);
        assert_contains(error, "etc/t.conf:");
        assert_contains(error, files_and_errors[i][1]);
    }
}

static void sizes_past_the_limits_are_refused(void **state) {
    (void)state;
    char *text = memory_format("[world]\nmap = /%0*d", CONFIG_MAX_VALUE_BYTES - 1, 0);
    assert_string_equal(read_text(text), "ok");
    free(text);
    text = memory_format("[world]\nmap = /%0*d", CONFIG_MAX_VALUE_BYTES, 0);
    assert_contains(read_text(text), ":2: map: a value may have up to 4096 bytes");
    free(text);
    text = memory_format("#%0*d", CONFIG_MAX_BYTES, 0);
    Error error;
    assert_false(config_read(&settings, scratch_write(scratch_folder(), "big.conf", text), &error));
    assert_contains(error.text, "big.conf: it is larger than the limit of 1 MiB");
    free(text);
}

/* So a new row's default is within its range, and its name is its own. */
static void the_printed_file_reads_back_with_every_setting_switched_on(void **state) {
    (void)state;
    Settings usual = settings_default(), read = usual;
    Buffer text = {0};
    config_write(&usual, &text);
    assert_string_equal(read_text(buffer_text(&text)), "ok");
    for (char *mark = (char *)text.data; (mark = strstr(mark, "\n#")); mark++)
        mark[1] = mark[2] == ' ' ? '#' : ' ';
    Error error;
    if (!config_parse(&read, "t.conf", buffer_bytes(&text), &error)) fail_msg("%s", error.text);
    for (size_t row = 0; row < setting_count; row++) {
        Buffer before = {0}, after = {0};
        value_write(&usual, &setting_table[row], &before);
        value_write(&read, &setting_table[row], &after);
        assert_true(read.lines[row] > 0);
        assert_string_equal(buffer_text(&before), buffer_text(&after));
        buffer_free(&before);
        buffer_free(&after);
    }
    settings_free(&read);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_kept_in_the_units_that_the_server_uses),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_typed_or_saved),
        cmocka_unit_test(each_mistake_is_named_with_its_line),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(the_printed_file_reads_back_with_every_setting_switched_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
