#include "server/cli/prompt.h"

#include "common/base/text.h"
#include "server/admin/console.h"

#include <histedit.h>
#include <locale.h>
#include <strings.h>

enum { HISTORY_LINES = 500 };

struct Prompt {
    const char *folder;
    char *history_file, *line;
    EditLine *editor;
    History *history;
};

typedef ARRAY(char *) Words;

/* Where the word under the cursor starts, at its quote if it has one. */
static size_t start_of_last_word(const char *line) {
    size_t start = 0;
    bool quoted = false;
    for (size_t i = 0; line[i]; i++) {
        if (quoted && line[i] == '\\' && line[i + 1]) {
            i++;
        } else if (line[i] == '"') {
            quoted = !quoted && i == start;
        } else if (line[i] == ' ' && !quoted) {
            start = i + 1;
        }
    }
    return start;
}

/* They point into `answer`. */
static Words ask_for_matches(const Prompt *prompt, const char *line, size_t start, Buffer *answer) {
    char *question = memory_format("complete %.*s", (int)start, line),
         *typed = memory_copy_text(line + start);
    const char *stem = text_next_word(&(char *){typed});
    Words matches = {0};
    bool ok = false;
    if (console_ask(prompt->folder, question, &ok, answer, &(Error){0}) && ok) {
        char *rest = (char *)buffer_text(answer);
        for (char *word; (word = strsep(&rest, "\n")) && *word;) {
            if (!stem || strncasecmp(word, stem, strlen(stem)) == 0) array_push(&matches, word);
        }
    }
    free(question);
    free(typed);
    return matches;
}

/* In bytes, of whole characters. */
static size_t common_length(const Words *words) {
    const char *first = words->items[0];
    size_t length = strlen(first);
    ARRAY_EACH (word, words) {
        while (strncasecmp(*word, first, length) != 0) length--;
    }
    while ((first[length] & 0xC0) == 0x80) length--;
    return length;
}

static void write_completion(const Words *matches, Buffer *out) {
    bool quoted = false;
    ARRAY_EACH (word, matches) quoted |= strpbrk(*word, " \"") != NULL;
    size_t length = common_length(matches);
    if (quoted && length) buffer_format(out, "\"");
    for (const char *at = matches->items[0]; at < matches->items[0] + length; at++)
        buffer_format(out, "%s%c", quoted && strchr("\"\\", *at) ? "\\" : "", *at);
    if (matches->count == 1) buffer_format(out, quoted ? "\" " : " ");
}

/* Or lists them, if they have no more in common than has been typed. */
static unsigned char replace_word(EditLine *editor, const char *typed, const Words *matches) {
    Buffer completion = {0};
    write_completion(matches, &completion);
    bool gains = completion.size > strlen(typed);
    if (gains) {
        el_deletestr(editor, (int)text_character_count(typed));
        el_insertstr(editor, buffer_text(&completion));
    } else {
        ARRAY_EACH (word, matches) printf("%s%s", word == matches->items ? "\n" : "  ", *word);
        printf("\n");
    }
    buffer_free(&completion);
    return gains ? CC_REFRESH : CC_REDISPLAY;
}

static unsigned char complete(EditLine *editor, wint_t key) {
    (void)key;
    Prompt *prompt;
    el_get(editor, EL_CLIENTDATA, &prompt);
    const LineInfo *info = el_line(editor);
    char *line = memory_format("%.*s", (int)(info->cursor - info->buffer), info->buffer);
    size_t start = start_of_last_word(line);
    Buffer answer = {0};
    Words matches = ask_for_matches(prompt, line, start, &answer);
    unsigned char outcome = matches.count ? replace_word(editor, line + start, &matches) : CC_ERROR;
    array_free(&matches);
    buffer_free(&answer);
    free(line);
    return outcome;
}

static char *prompt_text(EditLine *editor) {
    (void)editor;
    return "tusk> ";
}

static void open_history(Prompt *prompt) {
    HistEvent event;
    prompt->history_file = memory_format("%s/admin.history", prompt->folder);
    prompt->history = history_init();
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    history(prompt->history, &event, H_LOAD, prompt->history_file);
}

Prompt *prompt_open(const char *folder) {
    if (!setlocale(LC_CTYPE, "") || MB_CUR_MAX == 1) setlocale(LC_CTYPE, "C.UTF-8"); /* Names are UTF-8. */
    Prompt *prompt = memory_alloc(1, sizeof *prompt);
    prompt->folder = folder;
    open_history(prompt);
    EditLine *editor = prompt->editor = el_init("tusk-server", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, prompt->history);
    el_wset(editor, EL_ADDFN, L"complete", L"Complete the word", complete); /* el_set leaks both texts. */
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(editor, NULL);
    return prompt;
}

void prompt_close(Prompt *prompt) {
    if (!prompt) return;
    el_end(prompt->editor);
    history_end(prompt->history);
    free(prompt->history_file);
    free(prompt->line);
    free(prompt);
}

char *prompt_read(Prompt *prompt) {
    const char *typed = el_gets(prompt->editor, &(int){0});
    if (!typed) {
        printf("\n");
        return NULL;
    }
    free(prompt->line);
    prompt->line = memory_copy_text(typed);
    char *line = text_trim(prompt->line);
    HistEvent event;
    if (*line && history(prompt->history, &event, H_ENTER, line) > 0)
        history(prompt->history, &event, H_SAVE, prompt->history_file);
    return line;
}
