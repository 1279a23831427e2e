#include "server/config/file.h"

#include "common/base/disk.h"
#include "common/base/text.h"
#include "server/config/values.h"

#include <ctype.h>
#include <iconv.h>

typedef struct {
    Settings *settings;
    char *folder;
    int line;
    const char *section; /* The table's own spelling. NULL before the first. */
    Error *error;
} Reader;

static bool is_same_name(const char *known, const char *written) {
    while (*known && *known == (*written == '-' ? '_' : tolower((uint8_t)*written))) known++, written++;
    return !*known && !*written;
}

/* NULL for either matches any. */
static const Setting *find(const char *section, const char *key) {
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        if ((!section || is_same_name(setting->section, section)) &&
            (!key || is_same_name(setting->key, key)))
            return setting;
    }
    return NULL;
}

/* The keys of a section, or with NULL the sections. */
static bool add_known_names(const char *section, Error *error) {
    const char *separator = section ? "; it has " : "; there are ";
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        if (section ? strcmp(setting->section, section) != 0 : find(setting->section, NULL) != setting)
            continue;
        error_format(error, "%s%s%s", error->text, separator, section ? setting->key : setting->section);
        separator = ", ";
    }
    return false;
}

static bool enter_section(Reader *reader, char *line) {
    char *end = line + strlen(line) - 1;
    if (*end != ']') return error_set(reader->error, "a section's name stands alone, between [ and ]");
    *end = '\0';
    const char *name = text_trim(line + 1);
    const Setting *first = find(name, NULL);
    reader->section = first ? first->section : NULL;
    return first || error_set(reader->error, "there is no section [%.60s]", name) ||
           add_known_names(NULL, reader->error);
}

static bool refuse_key(const Reader *reader, const char *key) {
    const Setting *elsewhere = find(NULL, key);
    if (elsewhere)
        return error_set(reader->error, "%s belongs under [%s]", elsewhere->key, elsewhere->section);
    if (!reader->section) return error_set(reader->error, "there is no setting '%.60s'", key);
    error_format(reader->error, "[%s] has no setting '%.60s'", reader->section, key);
    return add_known_names(reader->section, reader->error);
}

static bool unquote(char **value, Error *error) {
    char quote = **value, *end = *value + strlen(*value) - 1;
    if (quote != '"' && quote != '\'') return true;
    if (end == *value || *end != quote) return error_set(error, "the value does not end with its quote");
    *end = '\0';
    ++*value;
    return true;
}

static bool take_value(Reader *reader, const Setting *setting, char *value) {
    int *line = &reader->settings->lines[setting - setting_table];
    if (*line) return error_set(reader->error, "it is set already, on line %d", *line);
    *line = reader->line;
    if (!unquote(&value, reader->error)) return false;
    if (!*value) return error_set(reader->error, "it has no value; for the default, leave the line out");
    if (strlen(value) > CONFIG_MAX_VALUE_BYTES)
        return error_set(reader->error, "a value may have up to %d bytes", CONFIG_MAX_VALUE_BYTES);
    return value_read(reader->settings, setting, value, reader->folder, reader->error);
}

static bool take_setting(Reader *reader, char *line) {
    char *equals = strchr(line, '=');
    if (!equals) return error_set(reader->error, "a line is 'key = value', a [section] or a # comment");
    *equals = '\0';
    const char *key = text_trim(line);
    const Setting *setting = reader->section ? find(reader->section, key) : NULL;
    if (!setting) return refuse_key(reader, key);
    return take_value(reader, setting, text_trim(equals + 1)) ||
           error_set(reader->error, "%s: %s", setting->key, reader->error->text);
}

/* A comment starts a line or follows white space, outside quotes, so a password in a URL may have a #. */
static void cut_comment(char *line) {
    char quote = 0;
    for (char *at = line; *at; at++) {
        bool starts_word = at == line || strchr(" \t=", at[-1]);
        if (quote) {
            if (*at == quote) quote = 0;
        } else if (starts_word && strchr("\"'", *at)) {
            quote = *at;
        } else if (starts_word && strchr("#;", *at)) {
            *at = '\0';
            return;
        }
    }
}

static bool reads_back(const char *value, const char *quote) {
    char *line = memory_format("%s%s%s", quote, value, quote);
    cut_comment(line);
    char *read = text_trim(line);
    bool is_same = unquote(&read, &(Error){0}) && strcmp(read, value) == 0;
    free(line);
    return is_same;
}

const char *config_quote_for(const char *value) {
    if (!strpbrk(value, "#;\"'") && reads_back(value, "")) return "";
    return reads_back(value, "\"") ? "\"" : reads_back(value, "'") ? "'" : "";
}

static bool take_line(Reader *reader, char *line) {
    cut_comment(line);
    for (char *tab = line; (tab = strchr(tab, '\t'));) *tab = ' ';
    line = text_trim(line);
    if (!text_is_clean(line, strlen(line)))
        return error_set(reader->error, "the line is not plain text; save the file as UTF-8");
    if (strstr(line, "\xC2\xA0"))
        return error_set(reader->error, "the line has a no-break space; type a plain one");
    return !*line || (*line == '[' ? enter_section(reader, line) : take_setting(reader, line));
}

static bool take_lines(Reader *reader, Buffer *text) {
    char *line = text_after_byte_order_mark((char *)buffer_text(text));
    for (const char *end = (char *)text->data + text->size; line < end;) {
        reader->line++;
        char *stop = line + strcspn(line, "\r\n"),
             *next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        if (!*stop && stop < end)
            return error_set(reader->error, "the line has a NUL byte; save the file as UTF-8");
        *stop = '\0';
        if (!take_line(reader, line)) return false;
        line = next;
    }
    return true;
}

/* False unless it is sound UTF-16 that starts with a byte order mark. */
static bool append_from_utf16(Bytes contents, Buffer *text) {
    if (contents.size < 2 ||
        (memcmp(contents.data, "\xFF\xFE", 2) != 0 && memcmp(contents.data, "\xFE\xFF", 2) != 0))
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return false;
    size_t room = 2 * contents.size;
    char *from = (char *)contents.data, *to = (char *)buffer_extend(text, room);
    bool ok = iconv(converter, &from, &contents.size, &to, &room) != (size_t)-1;
    text->size = ok ? text->size - room : 0;
    iconv_close(converter);
    return ok;
}

bool config_parse(Settings *settings, const char *path, Bytes contents, Error *error) {
    settings->file = arena_copy_text(&settings->texts, path, strlen(path));
    Buffer text = {0};
    if (!append_from_utf16(contents, &text)) buffer_append(&text, contents.data, contents.size);
    const char *slash = strrchr(path, '/');
    Reader reader = {settings,
                     slash ? memory_format("%.*s/", (int)(slash - path), path) : memory_copy_text("./"),
                     .error = error};
    bool ok = take_lines(&reader, &text) || error_set(error, "%s:%d: %s", path, reader.line, error->text);
    free(reader.folder);
    buffer_free(&text);
    return ok;
}

bool config_read(Settings *settings, const char *path, Error *error) {
    Buffer contents = {0};
    bool ok = disk_read(path, CONFIG_MAX_BYTES, &contents, error)
                  ? config_parse(settings, path, buffer_bytes(&contents), error)
                  : error_set(error, "cannot read %s: %s", path, error->text);
    buffer_free(&contents);
    return ok;
}
