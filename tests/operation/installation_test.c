/* What is installed works for an ordinary user, without the checkout. */
#include "tests/e2e/stage.h"

#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>

#define MANUALS (TUSK_BIN_DIR "/../docs/manual")

enum { BUILD_PATIENCE_MS = 30 * 60 * 1000 };

/* In bash, with $1 and so on. It must succeed. */
#define shell(script, ...) output_of(ARGS("bash", "-euo", "pipefail", "-c", (script), "-", __VA_ARGS__))

static const char *output_of(const char *const *argv) {
    Process *process = process_start(argv);
    poll(&(struct pollfd){.fd = process->output, .events = POLLIN}, 1, BUILD_PATIENCE_MS);
    Finished finished = process_finish(process, 0);
    if (finished.status)
        fail_msg("%s\nfailed with %d:\n%s%s", argv[4], finished.status, finished.output, finished.errors);
    return finished.output;
}

/* The last word is the one being typed. */
static const char *completions(const char *program, const char *words) {
    return shell("source \"$1/$2.bash\"; COMP_WORDS=($2 $3); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                 "_${2//-/_} $2 ${COMP_WORDS[-1]} ${COMP_WORDS[-2]}; echo \" ${COMPREPLY[*]} \"",
                 MANUALS, program, words);
}

static void bash_completes_commands_flags_and_values(void **state) {
    (void)state;
    assert_string_equal(completions("tusk-server", "ba"), " backup \n");
    assert_string_equal(completions("tusk-server", "run --conf"), " --config \n");
    assert_string_equal(completions("tusk-server", "audit --conf"), "  \n");
    assert_string_equal(completions("tusk-server", "run --log-level w"), " warning \n");
    assert_string_equal(completions("tusk-server", "run --log-level = w"), " warning \n");
    assert_string_equal(completions("tusk-server", "run --data /us"), " /usr \n");
    assert_string_equal(completions("tusk-bot", "swarm --pl"), " --players \n");
}

static void the_manual_and_every_completion_have_each_flag_of_the_help(void **state) {
    (void)state;
    const char *const programs_and_commands[][2] = {
        {TUSK_SERVER, "run"}, {TUSK_SERVER, "eco"}, {TUSK_BOT, ""}, {TUSK_BOT, "swarm"}};
    for (size_t i = 0; i < COUNT_OF(programs_and_commands); i++) {
        const char *missing = shell(
            "cd \"$1\"; name=${2##*/}; flags=$(\"$2\" $3 --help | grep -o '^  --[a-z-]*');"
            "for file in $name.6 $name.bash _$name $name.fish; do text=$(sed 's/\\\\//g; s/ -l / --/' $file);"
            "for flag in $flags; do [[ $text == *$flag* ]] || echo $file lacks $flag; done; done",
            MANUALS, programs_and_commands[i][0], programs_and_commands[i][1]);
        assert_string_equal(missing, "");
    }
    assert_contains(shell("cat \"$1/tusk.conf.5\"", MANUALS), "view_radius = 20 m");
}

/* Becomes `nobody` if it is root, with $1 as its home, and runs the rest. */
static const char as_a_user[] =
    "cd \"$1\"; shift; ((EUID)) || set -- setpriv --reuid=65534 --regid=65534 --clear-groups \"$@\";"
    "exec env -i HOME=\"$PWD\" PATH=/usr/bin TUSK_PASSWORD='a long secret' \"$@\"";
#define AS_A_USER "bash", "-c", as_a_user, "-"

static const char *folder_for_anyone(void) {
    const char *folder = scratch_folder();
    assert_int_equal(chmod(scratch_path(folder, ".."), 0711) | chmod(folder, 0777), 0);
    return folder;
}

static void assert_a_user_hosts_and_plays(const char *server_bin, const char *game, const char *config) {
    const char *home = folder_for_anyone(), *program = scratch_path(server_bin, "tusk-server");
    Server server = {.process = process_start(ARGS(AS_A_USER, home, program, "run", "--config", config,
                                                   "--listen", "127.0.0.1:0", "--data", "world"))};
    server_await_ready(&server);
    Process *ada = process_start(ARGS(AS_A_USER, home, scratch_path(server_bin, "tusk-bot"), "--connect",
                                      server.address, "--name", "Ada"));
    bot_do(ada, "game create tag");
    const cJSON *self = bot_self(ada);
    bot_do(ada, "go %f %f", json_number(self, "x") + 0.5, json_number(self, "y"));
    assert_contains(
        process_run(ARGS(AS_A_USER, home, program, "admin", "--data", "world", "players"), NULL).output,
        "Ada");
    bot_stop(ada);
    Finished shown = process_run(
        ARGS(AS_A_USER, home, game, "--connect", server.address, "--name", "Ben", "--screenshot", "ben.png"),
        NULL);
    assert_int_equal(shown.status, 0);
    struct stat picture;
    assert_true(stat(scratch_path(home, "ben.png"), &picture) == 0 && picture.st_uid != 0);
    server_stop(&server);
    assert_true(json_number(audit_of(scratch_path(home, "world")), "avatars") == 2);
}

static const char *fresh_clone(void) {
    const char *checkout = scratch_path(scratch_folder(), "tusk");
    shell("git clone --quiet \"file://$1\" \"$2\"", TUSK_SOURCE_DIR, checkout);
    return checkout;
}

static void installed_from_a_clone_it_outlives_the_checkout(void **state) {
    (void)state;
    const char *prefix = folder_for_anyone();
    shell("cd \"$1\"; ./run build >&2; cmake --install build --prefix \"$2\" >&2; rm -rf \"$1\"",
          fresh_clone(), prefix);
    assert_a_user_hosts_and_plays(scratch_path(prefix, "bin"), scratch_path(prefix, "bin/tusk"),
                                  scratch_write(prefix, "empty.conf", ""));
}

/* Each is unpacked by itself, so neither leans on the other. */
static void the_packages_pass_lintian_and_outlive_the_checkout(void **state) {
    (void)state;
    const char *debs = scratch_folder(), *server = folder_for_anyone(), *game = folder_for_anyone();
    shell("cd \"$1\"; ./run package >&2; mv build/*.deb \"$2\"; rm -rf \"$1\"", fresh_clone(), debs);
    print_message("%s", shell("lintian --fail-on error \"$1\"/*.deb", debs));
    assert_null(strstr(shell("dpkg-deb --field \"$1\"/tusk-server_*.deb Depends", debs), "sdl"));
    shell("dpkg-deb --extract \"$1\"/tusk-server_*.deb \"$2\"; dpkg-deb --extract \"$1\"/tusk_*.deb \"$3\"",
          debs, server, game);
    assert_a_user_hosts_and_plays(scratch_path(server, "usr/bin"), scratch_path(game, "usr/bin/tusk"),
                                  scratch_path(server, "etc/tusk/tusk.conf"));
}

int main(void) {
    const struct CMUnitTest quick[] = {
        cmocka_unit_test(bash_completes_commands_flags_and_values),
        cmocka_unit_test(the_manual_and_every_completion_have_each_flag_of_the_help),
    };
    const struct CMUnitTest with_builds[] = {
        cmocka_unit_test(installed_from_a_clone_it_outlives_the_checkout),
        cmocka_unit_test(the_packages_pass_lintian_and_outlive_the_checkout),
    };
    int failed = cmocka_run_group_tests(quick, NULL, NULL);
    return failed + (soak_size(false, true) ? cmocka_run_group_tests(with_builds, NULL, NULL) : 0);
}
