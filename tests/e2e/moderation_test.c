/* Dealing with players, and players' own commands, on a real server. */
#include "tests/e2e/stage.h"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>

static const Thing things[] = {{"Start", "spawn", 5, 5}, {"Wall", "wall", 20, 20, 4, 4}};

static int open_stage(void **state) {
    *state = stage_open(PLAN(30, things), scratch_folder());
    return 0;
}

static const char *in_chat(Process *bot, const char *command) {
    bot_do(bot, "say /%s", command);
    const char *reply;
    AWAIT(*(reply = chat_heard(bot)));
    return reply;
}

static Finished log_in(const Server *server, const char *name, const char *password) {
    setenv("TUSK_PASSWORD", password, 1);
    Finished finished = process_run(ARGS(TUSK_BOT, "--connect", server->address, "--name", name), NULL);
    unsetenv("TUSK_PASSWORD");
    return finished;
}

static const char *farewell_to(Process *bot) {
    return json_text(bot_ask(bot, "wait 100"), "message");
}

static void players_whisper_reply_and_ignore(void **state) {
    Stage *stage = *state;
    Process *ada = stage_join(stage, "Ada"), *zoe = stage_join(stage, "Zoë B");
    assert_string_equal(in_chat(ada, "w \"ZOË b\" 100% secret"),
                        "notice : You whisper to Zoë B: 100% secret\n");
    assert_string_equal(chat_heard(zoe), "whisper Ada: 100% secret\n");
    in_chat(zoe, "reply noted");
    assert_string_equal(chat_heard(ada), "whisper Zoë B: noted\n");
    assert_contains(in_chat(ada, "whisper Nobody hello"), "Nobody called Nobody is online");

    assert_contains(in_chat(ada, "ignore Zoë B"), "now ignoring Zoë B");
    in_chat(zoe, "shout hello");
    in_chat(zoe, "reply hello?");
    assert_string_equal(in_chat(ada, "ignore"), "notice : You are ignoring:\nnotice : Zoë B\n");
    in_chat(ada, "unignore zoë b");
    bot_do(zoe, "say at last");
    assert_string_equal(chat_heard(ada), "say Zoë B: at last\n");
    assert_null(strstr(stage_stop(stage), "secret"));
}

static void mutes_and_bans_outlast_a_restart_and_are_logged(void **state) {
    Stage *stage = *state;
    Process *ada = stage_join(stage, "Ada"), *ben = stage_join(stage, "Ben"), *cy = stage_join(stage, "Cy");
    stage_admin(stage, "role", "Ada", "moderator");
    assert_contains(in_chat(ben, "ban Ada"), "needs the role moderator");
    assert_contains(in_chat(ada, "ban Ben 3 days"), "'3' is not a duration");
    assert_contains(in_chat(ada, "unmute Ada"), "needs a higher role");
    assert_contains(in_chat(ada, "mute Ben 1h too loud"), "Ben is muted for 60 minutes: too loud");
    assert_contains(chat_heard(ben), "You are muted for 60 minutes: too loud");
    assert_contains(in_chat(ada, "ban cy"), "Cy is banned.");
    assert_string_equal(farewell_to(cy), "You are banned from this server.");
    const char *log = stage_stop(stage);
    assert_contains(log, "Ada ran: mute Ben 1h too loud");
    assert_contains(log, "Ben could not ban: That needs the role moderator.");

    stage_start(stage);
    assert_contains(stage_admin(stage, "bans").output, "Cy is banned by Ada.\nBen is muted by Ada for ");
    assert_fails_with_one_message(log_in(&stage->server, "Cy", ""), "banned");
    stage_admin(stage, "unban", "Cy");
    assert_int_equal(log_in(&stage->server, "Cy", "").status, 0);
    ben = stage_join(stage, "Ben");
    assert_contains(in_chat(ben, "shout hello"), "You are muted");
    assert_contains(in_chat(ben, "whisper Ben hello"), "You are muted");
    assert_contains(stage_admin(stage, "whois", "ben").output,
                    "online\nLast connected from 127.0.0.1\nBen is muted");
    assert_string_equal(stage_admin(stage, "ban-address", "Ben", "2d").output,
                        "127.0.0.1 is banned for 48 hours.\n");
    assert_contains(farewell_to(ben), "Your address is banned");
    assert_int_equal(stage_admin(stage, "unban-address", "127.0.0.1").status, 0);
    assert_fails_with_one_message(stage_admin(stage, "unban-address", "127.0.0.1"), "is not banned");
}

static void a_password_is_changed_and_reset_and_never_logged(void **state) {
    Stage *stage = *state;
    Process *ada = stage_join(stage, "Ada");
    assert_contains(in_chat(ada, "password wrong sesame"), "not your old password");
    assert_string_equal(in_chat(ada, "password \"\" \"open sesame\""),
                        "notice : Your password has been changed.\n");
    assert_contains(in_chat(ada, "password \"open sesame\" sesame2"), "has been changed");
    assert_fails_with_one_message(log_in(&stage->server, "Ada", "open sesame"), "Wrong password");
    assert_fails_with_one_message(stage_admin(stage, "reset-password", "Ada", "sesame3"), "Usage");

    char *answer = memory_copy_text(stage_admin(stage, "reset-password", "Ada").output), *rest = answer;
    const char *password = strrchr(strsep(&rest, "\n"), ' ') + 1;
    assert_contains(farewell_to(ada), "reset your password");
    assert_fails_with_one_message(log_in(&stage->server, "Ada", "sesame2"), "Wrong password");
    assert_int_equal(log_in(&stage->server, "Ada", password).status, 0);
    const char *log = stage_stop(stage);
    assert_true(!strstr(log, "sesame") && !strstr(log, password));
    free(answer);
}

static void players_are_teleported_to_points_and_to_each_other(void **state) {
    Stage *stage = *state;
    Process *ada = stage_join(stage, "Ada"), *ben = stage_join(stage, "Ben");
    assert_string_equal(stage_admin(stage, "teleport", "Ben", "12", "25").output,
                        "Ben is now in world at 12.0, 25.0.\n");
    assert_stands_at(ben, 12, 25);
    stage_admin(stage, "role", "Ada", "moderator");
    in_chat(ada, "teleport Ben");
    assert_stands_at(ada, 12, 25);
    assert_null(strstr(in_chat(ada, "teleport 22 22"), "22.0, 22.0"));
    assert_contains(in_chat(ada, "teleport 1e9 5"), "no free ground");
    assert_contains(in_chat(ada, "teleport Ben 5 5 moon"), "no map called moon");
    assert_fails_with_one_message(stage_admin(stage, "teleport", "5", "5"), "Usage");
}

static void spawned_items_are_real_and_outlast_a_restart(void **state) {
    Stage *stage = *state;
    Process *ada = stage_join(stage, "Ada");
    assert_string_equal(stage_admin(stage, "spawn", "Bag", "Ada").output, "Ada now holds a new bag.\n");
    assert_fails_with_one_message(stage_admin(stage, "spawn", "rose", "Ada"), "holding something");
    assert_fails_with_one_message(stage_admin(stage, "spawn", "wall", "6", "5"), "no type of item");
    assert_string_equal(stage_admin(stage, "spawn", "rose", "6", "5").output,
                        "A new rose is now in world at 6.0, 5.0.\n");
    assert_contains(stage_admin(stage, "complete", "spawn").output, "tomato\n");
    bot_do(ada, "drop 5 5");
    stage_stop(stage);
    stage_start(stage);
    assert_true(json_number(audit_of(stage->data), "items") == 2);
}

/* Types the keys, and reads until the terminal has shown that text. */
static void type_and_see(int terminal, const char *keys, const char *text) {
    assert_int_equal(write(terminal, keys, strlen(keys)), strlen(keys));
    Buffer shown = {0};
    while (!strstr(buffer_text(&shown), text)) {
        char byte;
        if (poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, PROCESS_PATIENCE_MS) != 1 ||
            read(terminal, &byte, 1) != 1)
            fail_msg("\"%s\" is not in \"%s\"", text, buffer_text(&shown));
        buffer_append(&shown, &byte, 1);
    }
    buffer_free(&shown);
}

static int open_console(const Stage *stage, pid_t *child) {
    int terminal;
    *child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 200});
    if (!*child) {
        setenv("TERM", "xterm", 1);
        execl(TUSK_SERVER, TUSK_SERVER, "admin", "--data", stage->data, NULL);
        _exit(1);
    }
    type_and_see(terminal, "", "tusk> ");
    return terminal;
}

static void close_console(int terminal, pid_t child) {
    int status;
    type_and_see(terminal, "", "tusk> ");
    type_and_see(terminal, "quit\n", "quit");
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    close(terminal);
}

static void the_console_completes_words_and_remembers_lines(void **state) {
    Stage *stage = *state;
    stage_join(stage, "Zoë \"B\"");
    pid_t child;
    int terminal = open_console(stage, &child);
    type_and_see(terminal, "unb\t\t", "unban  unban-address");
    type_and_see(terminal, "\025ro\tz\tmod\t\n", "Zoë \"B\" now has the role moderator");
    close_console(terminal, child);
    terminal = open_console(stage, &child);
    type_and_see(terminal, "\020\020\n", "now has the role moderator");
    close_console(terminal, child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(players_whisper_reply_and_ignore),
        STAGED(mutes_and_bans_outlast_a_restart_and_are_logged),
        STAGED(a_password_is_changed_and_reset_and_never_logged),
        STAGED(players_are_teleported_to_points_and_to_each_other),
        STAGED(spawned_items_are_real_and_outlast_a_restart),
        STAGED(the_console_completes_words_and_remembers_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
