#include "common/base/duration.h"

#include "common/base/memory.h"

#include <ctype.h>
#include <stdio.h>

#define LONGEST_MS (36525 * DAY_MS)

static const struct {
    const char *name;
    int64_t length_ms;
} units[] = {
    {"second", 1000}, {"minute", MINUTE_MS}, {"hour", HOUR_MS}, {"day", DAY_MS}, {"week", 7 * DAY_MS}};

static int64_t length_of_unit(char letter) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (units[i].name[0] == tolower((unsigned char)letter)) return units[i].length_ms;
    }
    return 0;
}

bool duration_parse(const char *text, int64_t *duration_ms) {
    int64_t total_ms = 0;
    while (isdigit((unsigned char)*text)) {
        char *end;
        int64_t count = strtoll(text, &end, 10), unit_ms = length_of_unit(*end);
        if (!unit_ms || count > (LONGEST_MS - total_ms) / unit_ms) return false;
        total_ms += count * unit_ms;
        text = end + 1;
    }
    if (*text || !total_ms) return false;
    *duration_ms = total_ms;
    return true;
}

DurationText duration_text(int64_t duration_ms) {
    size_t unit = duration_ms > 2 * DAY_MS ? 3 : duration_ms > 2 * HOUR_MS ? 2 : duration_ms > 2 * MINUTE_MS;
    long long count = (duration_ms + units[unit].length_ms - 1) / units[unit].length_ms;
    DurationText words;
    snprintf(words.text, sizeof words.text, "%lld %s%s", count, units[unit].name, count == 1 ? "" : "s");
    return words;
}
