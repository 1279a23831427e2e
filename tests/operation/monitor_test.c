/* A server run as a service: from a config file, and watched by Prometheus, a log reader and systemd. */
#include "tests/e2e/scrape.h"
#include "tests/e2e/stage.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>

static const Thing things[] = {{"Start", "spawn", 5, 5},
                               {"Rose", "rose", 9, 5},
                               {"Anvil", "rose", 5, 6, .properties = PROPERTY("weight", "3")},
                               {"Daisy", "flower", 5, 18}};

static const char config[] = "[server]\ndata = data\nlisten = 127.0.0.1:1\n"
                             "[world]\nmap = world.tmx\nreach = 5\ninventory = 2 kg\nview_radius = 8\n"
                             "[accounts]\nfast_passwords = yes\n[log]\nformat = json\n"
                             "[metrics]\nlisten = 127.0.0.1:0\n";

typedef struct {
    const char *folder, *config;
    int systemd;
    Server server;
    uint16_t port;
} Service;

static int play_systemd(const char *folder) {
    struct sockaddr_un at = {.sun_family = AF_UNIX};
    snprintf(at.sun_path, sizeof at.sun_path, "%s/notify", folder);
    int listener = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&at, sizeof at), 0);
    setenv("NOTIFY_SOCKET", at.sun_path, 1);
    return listener;
}

static bool systemd_hears(const Service *service, const char *part) {
    char message[256];
    for (ssize_t got; (got = read(service->systemd, message, sizeof message - 1)) > 0;) {
        message[got] = '\0';
        if (strstr(message, part)) return true;
    }
    return false;
}

/* The flag for port 0 wins over the file's port 1. */
static int start_service(void **state) {
    static Service service;
    service.folder = scratch_folder();
    plan_write(PLAN(20, things), service.folder, "world.tmx");
    service.config = scratch_write(service.folder, "tusk.conf", config);
    service.systemd = play_systemd(service.folder);
    service.server = server_start_with(ARGS("--config", service.config));
    unsetenv("NOTIFY_SOCKET");
    assert_string_not_equal(service.server.address, "127.0.0.1:1");
    service.port = metrics_port(&service.server);
    *state = &service;
    return 0;
}

static void systemd_is_told_that_it_is_ready_and_alive(void **state) {
    assert_true(systemd_hears(*state, "READY=1"));
    AWAIT(systemd_hears(*state, "WATCHDOG=1\nSTATUS=ok; 0 playing"));
}

static void the_rules_in_the_file_hold_and_play_is_counted(void **state) {
    Service *service = *state;
    Process *ada = bot_start(&service->server, "Ada");
    bot_can(ada, "take", "Anvil");
    assert_string_not_equal(answer_code(bot_ask(ada, "put %s", json_text(bot_self(ada), "id"))), "ok");
    bot_do(ada, "drop 5 6");
    bot_can(ada, "take", "Rose");
    assert_null(bot_find(ada, "Daisy"));
    AWAIT(metric_of(&service->server, "tusk_actions_total{decided=\"here\"}") == 3);
    const char *page = http_get(service->port, "/metrics").body;
    assert_true(metric_in(page, "tusk_players") == 1 && metric_in(page, "tusk_healthy") == 1);
    assert_true(metric_in(page, "tusk_tick_seconds_count") > 0 &&
                metric_in(page, "tusk_tick_seconds_sum") > 0);
    assert_true(metric_in(page, "process_resident_memory_bytes") > 1e6);
    bot_stop(ada);
}

static void promtool_finds_nothing_wrong(void **state) {
    const Service *service = *state;
    if (process_run(ARGS("promtool", "--version"), NULL).status != 0) skip();
    Finished finished =
        process_run(ARGS("promtool", "check", "metrics"), http_get(service->port, "/metrics").body);
    assert_string_equal(finished.errors, "");
    assert_int_equal(finished.status, 0);
}

static void other_requests_are_refused_and_a_silent_one_holds_nobody_up(void **state) {
    const Service *service = *state;
    int silent = metrics_connect(service->port);
    assert_int_equal(http_get(service->port, "/../tusk.conf").status, 404);
    assert_int_equal(http_ask(service->port, "POST /health HTTP/1.0\r\nContent-Length: 0\r\n\r\n").status,
                     405);
    assert_int_not_equal(http_ask(service->port, "\x01\x02\r\n\r\n").status, 200);
    assert_string_equal(http_get(service->port, "/health").body, "ok\n");
    close(silent);
}

static void limit_file_size(const Service *service, rlim_t bytes) {
    struct rlimit limit = {bytes, RLIM_INFINITY};
    assert_int_equal(prlimit(service->server.process->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

/* The limit leaves room for the log, and none for a page of the database. */
static void health_fails_while_the_disk_is_full(void **state) {
    Service *service = *state;
    Process *ada = bot_start(&service->server, "Ada");
    limit_file_size(service, 4000);
    assert_string_not_equal(answer_code(bot_ask(ada, "drop 5 5")), "ok");
    AWAIT(http_get(service->port, "/health").status == 503);
    assert_string_equal(http_get(service->port, "/health").body, "the store is failing\n");
    assert_true(metric_of(&service->server, "tusk_store_failures_total") > 0);
    limit_file_size(service, RLIM_INFINITY);
    AWAIT(http_get(service->port, "/health").status == 200);
    bot_stop(ada);
}

static void a_start_that_fails_says_why_in_the_form_of_the_log(void **state) {
    const Service *service = *state;
    char busy[32];
    snprintf(busy, sizeof busy, "127.0.0.1:%u", service->port);
    Finished finished = process_run(
        ARGS(TUSK_SERVER, "run", "--config", service->config, "--listen", "127.0.0.1:0", "--metrics", busy),
        NULL);
    assert_fails_with_one_message(finished, "in use");
    assert_string_equal(json_text(json_of(finished.errors), "level"), "error");
}

static void check_and_run_name_the_line_of_a_mistake(void **state) {
    const Service *service = *state;
    const cJSON *checked =
        json_of(process_run(ARGS(TUSK_SERVER, "check", service->config, "--json"), NULL).output);
    assert_string_equal(json_text(json_at(checked, "settings"), "world.reach"), "5 m");
    const char *bad = scratch_write(service->folder, "bad.conf", "[world]\n\nmap = absent.tmx\n");
    assert_fails_with_one_message(process_run(ARGS(TUSK_SERVER, "check", bad), NULL),
                                  "bad.conf:3: map: cannot read");
    assert_fails_with_one_message(
        process_run(ARGS(TUSK_SERVER, "run", "--config", bad, "--listen", "127.0.0.1:0"), NULL),
        "bad.conf:3");
}

static void a_printed_config_has_the_flags_given_with_whole_paths(void **state) {
    (void)state;
    const char *file =
        process_run(ARGS("env", "-C", "/usr", TUSK_SERVER, "config", "--data", "w"), NULL).output;
    assert_contains(file, "\ndata = /usr/w\n");
    assert_contains(file, "\n#reach = 2 m\n");
}

static void assert_is_json_lines_with(const char *log, const char *message) {
    bool is_found = false;
    char *copy = memory_copy_text(log), *rest = copy;
    for (const char *line; (line = strsep(&rest, "\n")) && *line;) {
        const cJSON *entry = json_of(line);
        assert_true(json_text(entry, "time") && json_text(entry, "level"));
        is_found |= strstr(json_text(entry, "message"), message) != NULL;
    }
    free(copy);
    assert_true(is_found);
}

static void sigterm_saves_where_players_stand_and_the_log_is_json_throughout(void **state) {
    Service *service = *state;
    Process *ben = bot_start(&service->server, "Ben\\n'}");
    bot_do(ben, "go 6 5");
    bot_do(ben, "wait 0.1");
    systemd_hears(service, "nothing, so that its queue has room");
    assert_is_json_lines_with(server_stop(&service->server), "Ben\\n'} joined");
    assert_true(systemd_hears(service, "STOPPING=1"));
    process_finish(ben, SIGKILL);
    Server again = server_start_with(ARGS("--config", service->config, "--log-level", "error"));
    ben = bot_start(&again, "Ben\\n'}");
    assert_stands_at(ben, 6, 5);
    bot_stop(ben);
    assert_string_equal(server_stop(&again), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systemd_is_told_that_it_is_ready_and_alive),
        cmocka_unit_test(the_rules_in_the_file_hold_and_play_is_counted),
        cmocka_unit_test(promtool_finds_nothing_wrong),
        cmocka_unit_test(other_requests_are_refused_and_a_silent_one_holds_nobody_up),
        cmocka_unit_test(health_fails_while_the_disk_is_full),
        cmocka_unit_test(a_start_that_fails_says_why_in_the_form_of_the_log),
        cmocka_unit_test(check_and_run_name_the_line_of_a_mistake),
        cmocka_unit_test(a_printed_config_has_the_flags_given_with_whole_paths),
        cmocka_unit_test(sigterm_saves_where_players_stand_and_the_log_is_json_throughout),
    };
    return cmocka_run_group_tests(tests, start_service, NULL);
}
