#include "server/config/file.h"
#include "server/config/values.h"

enum { COMMENT_COLUMNS = 78 };

static void write_comment(const char *text, Buffer *out) {
    while (*text) {
        size_t length = strlen(text);
        if (length > COMMENT_COLUMNS)
            length = (size_t)((const char *)memrchr(text, ' ', COMMENT_COLUMNS + 1) - text);
        buffer_format(out, "# %.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void write_explanation(const Setting *setting, Buffer *out) {
    Buffer text = {0}, range = {0};
    buffer_format(&text, "%s", setting->comment);
    if (value_write_range(setting, &range)) buffer_format(&text, " Takes %s.", buffer_text(&range));
    if (setting->flag.name) buffer_format(&text, " Flag: %s", setting->flag.name);
    write_comment(buffer_text(&text), out);
    buffer_free(&text);
    buffer_free(&range);
}

static bool has_default(const Settings *settings, const Setting *setting) {
    Settings usual = settings_default();
    return memcmp((const char *)settings + setting->offset, (char *)&usual + setting->offset,
                  setting->size) == 0;
}

static void write_line(const Settings *settings, const Setting *setting, Buffer *out) {
    Buffer value = {0};
    value_write(settings, setting, &value);
    const char *text = buffer_text(&value);
    const char *quote = config_quote_for(text);
    buffer_format(out, "%s%s = %s%s%s\n", has_default(settings, setting) ? "#" : "", setting->key, quote,
                  text, quote);
    buffer_free(&value);
}

void config_write(const Settings *settings, Buffer *out) {
    write_comment(
        "Settings for 'tusk-server run --config FILE', which reads them as it starts. A flag wins over "
        "its line here. A setting behind a # shows its default, or an example if it has none. Relative "
        "paths start from this file's folder. Try a change with 'tusk-server check FILE'.",
        out);
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        if (setting == setting_table || strcmp(setting->section, setting[-1].section) != 0)
            buffer_format(out, "\n[%s]\n", setting->section);
        buffer_format(out, "\n");
        write_explanation(setting, out);
        write_line(settings, setting, out);
    }
}
