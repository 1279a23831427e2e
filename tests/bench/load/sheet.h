/* The results, in sections: printed as they come, or at the end as one JSON object. */
#pragma once

#include "common/base/memory.h"

#include <stdbool.h>

void sheet_open(bool as_json);
/* False if some section did not count. */
bool sheet_close(void);

void sheet_section(const char *key, const char *title_format, ...) PRINTF_LIKE(2);
/* Its checks have failed, so the section's later targets are neither met nor missed. */
void sheet_disqualify(const char *format, ...) PRINTF_LIKE(1);
void sheet_note(const char *format, ...) PRINTF_LIKE(1);

/* A value of NAN was not measured. It is left out, and a target for it is shown as skipped. */
void sheet_figure(const char *key, const char *label, double value);

typedef enum { AT_MOST, UNDER, AT_LEAST } Bound;

void sheet_target(const char *key, const char *label, double value, Bound bound, double limit);
/* A target where `applies`, and otherwise a plain figure. */
void sheet_target_if(bool applies, const char *key, const char *label, double value, Bound bound,
                     double limit);
