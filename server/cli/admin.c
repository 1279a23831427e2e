#include "common/base/text.h"
#include "server/admin/console.h"
#include "server/cli/commands.h"
#include "server/cli/prompt.h"

#include <stdio.h>
#include <unistd.h>

typedef enum { ASKED_OK, ASKED_REFUSED, ASKED_IN_VAIN } Asked;

static Asked ask(const char *folder, const char *line) {
    Buffer answer = {0};
    Error error;
    bool ok = false, reached = console_ask(folder, line, &ok, &answer, &error);
    if (reached) {
        fputs(buffer_text(&answer), ok ? stdout : stderr);
        fflush(stdout);
    } else {
        options_fail(PROGRAM, &error);
    }
    buffer_free(&answer);
    return !reached ? ASKED_IN_VAIN : ok ? ASKED_OK : ASKED_REFUSED;
}

static void append_word(Buffer *line, const char *word, bool quoted) {
    char clean[2048];
    text_copy_clean(clean, sizeof clean, word);
    buffer_format(line, "%s%s", line->size ? " " : "", quoted ? "\"" : "");
    for (const char *at = clean; *at; at++)
        buffer_format(line, "%s%c", quoted && strchr("\"\\", *at) ? "\\" : "", *at);
    if (quoted) buffer_format(line, "\"");
}

/* The server keeps quotes in free text unless every word has them, so all are quoted or none. */
static bool ask_once(const char *folder, int count, char **words) {
    bool quoted = false;
    for (int i = 1; i < count; i++) quoted |= strpbrk(words[i], " \t\r\n\"") != NULL;
    Buffer line = {0};
    for (int i = 0; i < count; i++) append_word(&line, words[i], quoted && i > 0);
    Asked asked = ask(folder, buffer_text(&line));
    buffer_free(&line);
    return asked == ASKED_OK;
}

static bool ask_each_line(const char *folder) {
    bool all_ok = true;
    char *line = NULL;
    size_t capacity = 0;
    for (Asked asked = ASKED_OK; asked != ASKED_IN_VAIN && getline(&line, &capacity, stdin) >= 0;) {
        const char *command = text_trim(text_after_byte_order_mark(line));
        if (strcmp(command, "quit") == 0) break;
        if (*command) asked = ask(folder, command);
        all_ok &= asked == ASKED_OK;
    }
    free(line);
    return all_ok;
}

/* At a terminal a mistyped command is no failure, as it is in a script. */
static bool converse(const char *folder) {
    Asked asked = ask(folder, "players");
    if (asked == ASKED_IN_VAIN) return false;
    printf("'help' lists the commands, Tab completes a word, and 'quit' leaves the server running.\n");
    Prompt *prompt = prompt_open(folder);
    for (const char *line;
         asked != ASKED_IN_VAIN && (line = prompt_read(prompt)) && strcmp(line, "quit") != 0;) {
        if (*line) asked = ask(folder, line);
    }
    prompt_close(prompt);
    return asked != ASKED_IN_VAIN;
}

int command_admin(int argc, char **argv) {
    const char *data = NULL;
    const Option options[] = {DATA_OPTION(&data)};
    CommandLine line = {PROGRAM " admin",
                        "[--data DIR] [COMMAND...]\n\nGives one command to the running server; 'help' lists "
                        "them.\nWith none, reads commands until 'quit' or the end of input.",
                        options,
                        COUNT_OF(options),
                        argc,
                        true};
    int count = options_parse(&line, argc, argv);
    char *folder = data_folder(data, NULL);
    bool ok = count                  ? ask_once(folder, count, argv)
              : isatty(STDIN_FILENO) ? converse(folder)
                                     : ask_each_line(folder);
    free(folder);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
