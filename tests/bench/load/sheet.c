#include "tests/bench/load/sheet.h"

#include "common/base/buffer.h"
#include "common/base/json.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { LABEL_WIDTH = 52, TEXT_MAX = 600 };

static struct {
    bool as_json, all_count, counts;
    cJSON *whole, *section;
    Buffer summary;
} sheet;

#define FORMAT_INTO(text, format)                                                                            \
    do {                                                                                                     \
        va_list args;                                                                                        \
        va_start(args, format);                                                                              \
        vsnprintf(text, sizeof(text), format, args);                                                         \
        va_end(args);                                                                                        \
    } while (0)

void sheet_open(bool as_json) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    sheet.as_json = as_json;
    sheet.all_count = true;
    sheet.whole = cJSON_CreateObject();
}

bool sheet_close(void) {
    if (sheet.as_json) {
        json_print_line(sheet.whole);
    } else {
        if (cJSON_GetArraySize(sheet.whole) > 1) printf("\nAll targets\n%s", buffer_text(&sheet.summary));
        cJSON_Delete(sheet.whole);
    }
    buffer_free(&sheet.summary);
    return sheet.all_count;
}

void sheet_section(const char *key, const char *title_format, ...) {
    char title[TEXT_MAX];
    FORMAT_INTO(title, title_format);
    if (!sheet.as_json) printf("%s%s\n", sheet.section ? "\n" : "", title);
    sheet.counts = true;
    sheet.section = cJSON_AddObjectToObject(sheet.whole, key);
    cJSON_AddStringToObject(sheet.section, "title", title);
    cJSON_AddTrueToObject(sheet.section, "counts");
    cJSON_AddArrayToObject(sheet.section, "notes");
    cJSON_AddObjectToObject(sheet.section, "targets");
}

void sheet_note(const char *format, ...) {
    char note[TEXT_MAX];
    FORMAT_INTO(note, format);
    if (!sheet.as_json) printf("  %s\n", note);
    cJSON_AddItemToArray(cJSON_GetObjectItem(sheet.section, "notes"), cJSON_CreateString(note));
}

void sheet_disqualify(const char *format, ...) {
    char why[TEXT_MAX];
    FORMAT_INTO(why, format);
    sheet_note("THIS RUN DOES NOT COUNT: %s", why);
    sheet.counts = sheet.all_count = false;
    cJSON_ReplaceItemInObject(sheet.section, "counts", cJSON_CreateFalse());
}

/* Three digits, or all that stand before the point. */
static void format_row(Buffer *row, const char *label, double value) {
    buffer_format(row, "%-*s ", LABEL_WIDTH, label);
    if (isnan(value)) {
        buffer_format(row, "%10s", "-");
    } else {
        buffer_format(row, fabs(value) >= 100 ? "%10.0f" : "%10.3g", value);
    }
}

void sheet_figure(const char *key, const char *label, double value) {
    if (isnan(value)) return;
    cJSON_AddNumberToObject(sheet.section, key, value);
    Buffer row = {0};
    format_row(&row, label, value);
    if (!sheet.as_json) printf("  %s\n", buffer_text(&row));
    buffer_free(&row);
}

static const char *verdict_on(double value, Bound bound, double limit) {
    if (isnan(value)) return "skipped";
    if (!sheet.counts) return "void";
    return (bound == AT_MOST ? value <= limit
            : bound == UNDER ? value < limit
                             : value >= limit)
               ? "met"
               : "missed";
}

void sheet_target(const char *key, const char *label, double value, Bound bound, double limit) {
    static const char *const bounds[] = {[AT_MOST] = "at most", [UNDER] = "under", [AT_LEAST] = "at least"};
    const char *verdict = verdict_on(value, bound, limit);
    cJSON_AddNumberToObject(sheet.section, key, value);
    cJSON *target = cJSON_AddObjectToObject(cJSON_GetObjectItem(sheet.section, "targets"), key);
    cJSON_AddStringToObject(target, "bound", bounds[bound]);
    cJSON_AddNumberToObject(target, "limit", limit);
    cJSON_AddStringToObject(target, "verdict", verdict);
    Buffer row = {0};
    format_row(&row, label, value);
    buffer_format(&row, "  %8s %-6.5g %s\n", bounds[bound], limit, verdict);
    if (!sheet.as_json) printf("  %s", buffer_text(&row));
    buffer_format(&sheet.summary, "  %-11s %s", sheet.section->string, buffer_text(&row));
    buffer_free(&row);
}

void sheet_target_if(bool applies, const char *key, const char *label, double value, Bound bound,
                     double limit) {
    if (applies) {
        sheet_target(key, label, value, bound, limit);
    } else {
        sheet_figure(key, label, value);
    }
}
