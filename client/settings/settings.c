#include "client/settings/settings.h"

#include "common/base/array.h"
#include "common/base/disk.h"
#include "common/base/text.h"

#include <stdio.h>
#include <strings.h>
#include <unistd.h>

typedef struct {
    char *as_written;   /* NULL once it has been set. */
    char *name, *value; /* A comment has neither, and a line that was taken out no value. */
    bool was_faulted;
} Line;

typedef ARRAY(Line) Lines;

struct Settings {
    char *path;
    Log log;
    Lines lines;
    bool has_changes, has_failed_to_save;
};

char *settings_default_path(void) {
    return disk_config_path("settings.conf");
}

static void free_lines(Lines *lines) {
    ARRAY_EACH (line, lines) {
        free(line->as_written);
        free(line->name);
        free(line->value);
    }
    array_free(lines);
}

static bool is_comment(const char *text) {
    text += strspn(text, " \t");
    return !*text || *text == '#';
}

static Line parse_line(char *text) {
    text[strcspn(text, "\r")] = '\0';
    Line line = {.as_written = memory_copy_text(text)};
    char *equals = strchr(text, '=');
    if (is_comment(text) || !equals) return line;
    *equals = '\0';
    line.name = memory_copy_text(text_trim(text));
    line.value = memory_copy_text(text_trim(equals + 1));
    return line;
}

/* A file that is not there is empty. */
static bool read_lines(const char *path, Lines *lines, Error *error) {
    Buffer contents = {0};
    bool ok = access(path, F_OK) != 0 || disk_read(path, SETTINGS_MAX_BYTES, &contents, error);
    if (ok && strlen(buffer_text(&contents)) != contents.size)
        ok = error_set(error, "it is UTF-16, or no text at all; save it as UTF-8");
    char *rest = ok ? text_after_byte_order_mark((char *)contents.data) : NULL;
    while (rest && *rest) {
        Line line = parse_line(strsep(&rest, "\n"));
        array_push(lines, line);
    }
    buffer_free(&contents);
    return ok;
}

Settings *settings_load(const char *path, Log log) {
    Settings *settings = memory_alloc(1, sizeof *settings);
    *settings = (Settings){.path = memory_copy_text(path), .log = log};
    Error error;
    if (!read_lines(path, &settings->lines, &error))
        log_write(&log, LOG_WARNING, "%s: %s. The default settings stand in.", path, error.text);
    for (size_t i = 0; i < settings->lines.count; i++) {
        const Line *line = &settings->lines.items[i];
        if (!line->name && !is_comment(line->as_written))
            log_write(&log, LOG_WARNING, "%s:%zu: a line must be NAME = VALUE, or begin with #", path, i + 1);
    }
    return settings;
}

void settings_destroy(Settings *settings) {
    if (!settings) return;
    free_lines(&settings->lines);
    free(settings->path);
    free(settings);
}

static bool is_named(const Line *line, const char *name) {
    return line->name && strcasecmp(line->name, name) == 0;
}

/* Of several with one name, the last counts. */
static Line *find(const Lines *lines, const char *name) {
    for (size_t i = lines->count; i--;)
        if (is_named(&lines->items[i], name)) return &lines->items[i];
    return NULL;
}

static void put(Lines *lines, const char *name, const char *value) {
    if (!find(lines, name)) array_push(lines, (Line){.name = memory_copy_text(name)});
    const Line *counting = find(lines, name);
    ARRAY_EACH (line, lines) {
        if (!is_named(line, name)) continue;
        free(line->as_written);
        free(line->value);
        *line =
            (Line){.name = line->name, .value = value && line == counting ? memory_copy_text(value) : NULL};
    }
}

static bool write_lines(const char *path, const Lines *lines, Error *error) {
    Buffer text = {0};
    ARRAY_EACH (line, lines) {
        if (line->as_written) buffer_format(&text, "%s\n", line->as_written);
        if (!line->as_written && line->value) buffer_format(&text, "%s = %s\n", line->name, line->value);
    }
    const char *slash = strrchr(path, '/');
    char *folder = slash ? memory_format("%.*s/", (int)(slash - path), path) : memory_copy_text(".");
    bool ok = disk_make_folder(folder, error) && disk_replace(path, buffer_bytes(&text), error);
    free(folder);
    buffer_free(&text);
    return ok;
}

void settings_save(Settings *settings) {
    if (!settings || !settings->has_changes) return;
    settings->has_changes = false;
    Lines merged = {0};
    Error error;
    bool ok = read_lines(settings->path, &merged, &error);
    ARRAY_EACH (line, &settings->lines)
        if (!line->as_written) put(&merged, line->name, line->value);
    ok = ok && write_lines(settings->path, &merged, &error);
    if (!ok && !settings->has_failed_to_save)
        log_write(&settings->log, LOG_WARNING, "cannot save %s: %s", settings->path, error.text);
    settings->has_failed_to_save = !ok;
    free_lines(&merged);
}

const char *settings_text(const Settings *settings, const char *name, const char *fallback) {
    const Line *line = settings ? find(&settings->lines, name) : NULL;
    return line && line->value ? line->value : fallback;
}

void settings_complain(Settings *settings, const char *name, const char *wanted) {
    Line *line = settings ? find(&settings->lines, name) : NULL;
    if (!line || !line->value || line->was_faulted) return;
    line->was_faulted = true;
    log_write(&settings->log, LOG_WARNING, "%s:%td: %s is \"%.60s\"; it must be %s", settings->path,
              line - settings->lines.items + 1, name, line->value, wanted);
}

double settings_number(Settings *settings, const char *name, double lowest, double highest, double fallback) {
    const char *text = settings_text(settings, name, NULL);
    double value;
    if (!text) return fallback;
    if (text_to_double(text, &value) && value >= lowest && value <= highest) return value;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a number from %g to %g", lowest, highest);
    settings_complain(settings, name, wanted);
    return fallback;
}

bool settings_flag(Settings *settings, const char *name, bool fallback) {
    static const char *const no_and_yes[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    const char *text = settings_text(settings, name, "");
    for (size_t i = 0; i < COUNT_OF(no_and_yes); i++)
        if (strcasecmp(text, no_and_yes[i]) == 0) return i % 2;
    settings_complain(settings, name, "yes or no");
    return fallback;
}

void settings_set_text(Settings *settings, const char *name, const char *value) {
    if (!settings) return;
    char clean[1024];
    if (value) text_copy_clean(clean, sizeof clean, value);
    const char *old = settings_text(settings, name, NULL);
    if (old && value ? strcmp(old, clean) == 0 : old == value) return;
    put(&settings->lines, name, value ? clean : NULL);
    settings->has_changes = true;
}

void settings_set_number(Settings *settings, const char *name, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.10g", value);
    settings_set_text(settings, name, text);
}

void settings_set_flag(Settings *settings, const char *name, bool value) {
    settings_set_text(settings, name, value ? "yes" : "no");
}
