#include "common/base/options.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Noreturn void print_help(const CommandLine *line) {
    printf("Usage: %s %s\n\nOptions:\n", line->program, line->usage);
    for (size_t i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        char form[64];
        snprintf(form, sizeof form, "%s %s", option->name, option->argument ? option->argument : "");
        printf("  %-23s  %s\n", form, option->help); /* docs/manual parts them at two spaces. */
    }
    printf("  %-24s %s\n  %-24s %s\n", "--help", "show this help", "--version", "show the version");
    exit(EXIT_SUCCESS);
}

static _Noreturn void print_version(const CommandLine *line) {
    printf("%.*s %s\n", (int)strcspn(line->program, " "), line->program, TUSK_VERSION);
    exit(EXIT_SUCCESS);
}

void options_usage_error(const CommandLine *line, const char *format, ...) {
    char cause[256];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    Error error;
    error_format(&error, "%s; see '%s --help'", cause, line->program);
    options_fail(line->program, &error);
    exit(EXIT_USAGE);
}

int options_fail(const char *program, const Error *error) {
    fprintf(stderr, "%s: %s\n", program, error->text);
    return EXIT_FAILURE;
}

static const Option *find_option(const CommandLine *line, const char *word) {
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0) return option;
    }
    options_usage_error(line, "unknown option %s", word);
}

/* Returns how many further words it used. `next` is NULL at the end of the line. */
static int take_option(const CommandLine *line, const char *word, const char *next) {
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) print_help(line);
    if (strcmp(word, "--version") == 0) print_version(line);
    const Option *option = find_option(line, word);
    const char *equals = strchr(word, '=');
    if (!option->argument) {
        if (equals) options_usage_error(line, "%s takes no value", option->name);
        *option->value = option->name;
        return 0;
    }
    const char *value = equals ? equals + 1 : next;
    if (!value || !*value) options_usage_error(line, "%s needs %s", option->name, option->argument);
    *option->value = value;
    return !equals;
}

int options_parse(const CommandLine *line, int argc, char **argv) {
    int operand_count = 0;
    bool options_over = false;
    for (int i = 1; i < argc; i++) {
        if (!options_over && strcmp(argv[i], "--") == 0) {
            options_over = true;
        } else if (!options_over && argv[i][0] == '-' && argv[i][1]) {
            i += take_option(line, argv[i], i + 1 < argc ? argv[i + 1] : NULL);
        } else {
            if (operand_count == line->max_operands) options_usage_error(line, "unexpected '%s'", argv[i]);
            argv[operand_count++] = argv[i];
            options_over |= line->operands_end_options;
        }
    }
    return operand_count;
}
