#include "server/config/values.h"

#include "common/base/text.h"

#include <assert.h>
#include <math.h>
#include <strings.h>

typedef struct {
    SettingKind kind;
    int32_t scale;
    const char *name;
} Unit;

/* A value is written in the first of its kind's units that suits it. A bare time would be a guess. */
static const Unit units[] = {
    {SETTING_COUNT, 1, ""},
    {SETTING_METRES, 100, "m"},
    {SETTING_METRES, 100, ""},
    {SETTING_METRES_A_SECOND, 100, "m/s"},
    {SETTING_METRES_A_SECOND, 100, ""},
    {SETTING_KILOGRAMS, 1000, "kg"},
    {SETTING_KILOGRAMS, 1000, ""},
    {SETTING_SECONDS, 24 * 60 * 60, "d"},
    {SETTING_SECONDS, 60 * 60, "h"},
    {SETTING_SECONDS, 60, "m"},
    {SETTING_SECONDS, 60, "min"},
    {SETTING_SECONDS, 1, "s"},
    {SETTING_MILLISECONDS, 24 * 60 * 60 * 1000, "d"},
    {SETTING_MILLISECONDS, 60 * 60 * 1000, "h"},
    {SETTING_MILLISECONDS, 60 * 1000, "m"},
    {SETTING_MILLISECONDS, 60 * 1000, "min"},
    {SETTING_MILLISECONDS, 1000, "s"},
    {SETTING_MILLISECONDS, 1, "ms"},
};

static bool is_time(SettingKind kind) {
    return kind == SETTING_SECONDS || kind == SETTING_MILLISECONDS;
}

static bool is_text(SettingKind kind) {
    return kind == SETTING_TEXT || kind == SETTING_PATH || kind == SETTING_ADDRESS;
}

/* Its place among "one|two|three", or -1. */
static int find_word(const char *words, const char *word) {
    for (int index = 0;; index++) {
        size_t length = strcspn(words, "|");
        if (strlen(word) == length && strncasecmp(words, word, length) == 0) return index;
        if (!words[length]) return -1;
        words += length + 1;
    }
}

static void write_word(const char *words, int index, Buffer *out) {
    while (index-- > 0) words = strchr(words, '|') + 1;
    buffer_append(out, words, strcspn(words, "|"));
}

static void write_words(const char *words, Buffer *out) {
    const char *last_bar = strrchr(words, '|');
    for (const char *at = words; *at; at++) {
        if (*at == '|') buffer_format(out, at == last_bar ? " or " : ", ");
        if (*at != '|') buffer_append(out, at, 1);
    }
}

static void write_amount(SettingKind kind, int32_t amount, Buffer *out) {
    const Unit *unit = units;
    while (unit->kind != kind || (is_time(kind) && amount % unit->scale)) unit++;
    const char *name = is_time(kind) && !amount ? "" : unit->name;
    buffer_format(out, "%.10g%s%s", (double)amount / unit->scale, *name && !is_time(kind) ? " " : "", name);
}

static bool read_amount(const Setting *setting, const char *text, int32_t *amount) {
    size_t digits = strspn(text, "+-.0123456789");
    char *end;
    double number = strtod(text, &end);
    if (!digits || end != text + digits) return false;
    if (setting->kind == SETTING_COUNT && strchr(text, '.')) return false; /* 1.000 may mean a thousand. */
    const char *name = end + strspn(end, " ");
    for (const Unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        if (unit->kind != setting->kind || (strcasecmp(unit->name, name) != 0 && (number != 0 || *name)))
            continue;
        double scaled = number * unit->scale, whole = round(scaled);
        if (fabs(scaled - whole) > 1e-6 || !(whole >= setting->least && whole <= setting->most)) return false;
        *amount = (int32_t)whole;
        return true;
    }
    return false;
}

static bool read_choice(const Setting *setting, const char *text, int32_t *choice) {
    int index = find_word(setting->choices, text);
    if (index >= 0) *choice = setting->least + index;
    return index >= 0;
}

static bool read_switch(const char *text, bool *is_on) {
    int index = find_word("no|yes|false|true|off|on|0|1", text);
    if (index >= 0) *is_on = index % 2;
    return index >= 0;
}

/* The host is looked up only when the server starts. */
static bool is_address(const char *text) {
    const char *colon = strchr(text, ':');
    int64_t port;
    if (!colon) return text[strspn(text, "0123456789")] || strcmp(text, "0") == 0; /* Not a port alone. */
    return colon != text && text_to_integer(colon + 1, 0, UINT16_MAX, &port);
}

static bool read_text(Settings *settings, const Setting *setting, const char *text, const char *folder,
                      const char **field, Error *error) {
    if (setting->kind == SETTING_ADDRESS && !is_address(text))
        return error_set(error, "'%s' is not HOST:PORT, with a port from 0 to 65535%s", text,
                         strchr(text, ':') == strrchr(text, ':') ? "" : "; IPv6 is not supported");
    bool is_relative = setting->kind == SETTING_PATH && text[0] != '/';
    if (is_relative && *folder && (text[0] == '~' || text[0] == '$'))
        return error_set(error, "'%c' is not expanded here; give the whole path", text[0]);
    char *whole = memory_format("%s%s", is_relative ? folder : "", text);
    *field = arena_copy_text(&settings->texts, whole, strlen(whole));
    free(whole);
    return true;
}

static bool refuse(const Setting *setting, const char *text, Error *error) {
    Buffer range = {0};
    value_write_range(setting, &range);
    error_format(error, "it takes %s%s, not '%s'", buffer_text(&range),
                 is_time(setting->kind) ? ", with its unit" : "", text);
    buffer_free(&range);
    return false;
}

bool value_read(Settings *settings, const Setting *setting, const char *text, const char *folder,
                Error *error) {
    void *field = (char *)settings + setting->offset;
    if (is_text(setting->kind)) return read_text(settings, setting, text, folder, field, error);
    assert(setting->size == (setting->kind == SETTING_SWITCH ? sizeof(bool) : sizeof(int32_t)));
    bool ok = setting->kind == SETTING_SWITCH   ? read_switch(text, field)
              : setting->kind == SETTING_CHOICE ? read_choice(setting, text, field)
                                                : read_amount(setting, text, field);
    return ok || refuse(setting, text, error);
}

void value_write(const Settings *settings, const Setting *setting, Buffer *out) {
    const void *field = (const char *)settings + setting->offset;
    if (is_text(setting->kind)) {
        const char *text = *(const char *const *)field;
        buffer_format(out, "%s", text ? text : setting->example);
    } else if (setting->kind == SETTING_SWITCH) {
        buffer_format(out, *(const bool *)field ? "yes" : "no");
    } else if (setting->kind == SETTING_CHOICE) {
        write_word(setting->choices, *(const int32_t *)field - setting->least, out);
    } else {
        write_amount(setting->kind, *(const int32_t *)field, out);
    }
}

bool value_write_range(const Setting *setting, Buffer *out) {
    if (is_text(setting->kind)) return false;
    if (setting->kind == SETTING_SWITCH || setting->kind == SETTING_CHOICE) {
        write_words(setting->choices ? setting->choices : "yes|no", out);
    } else {
        write_amount(setting->kind, setting->least, out);
        buffer_format(out, " to ");
        write_amount(setting->kind, setting->most, out);
    }
    return true;
}
