/* Lengths of time as people write and read them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MINUTE_MS ((int64_t)60 * 1000)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)

typedef struct {
    char text[32];
} DurationText;

/* As 90s, 15m, 6h, 7d or 2w, or several together as 1h30m. False for nothing, or for over a century. */
bool duration_parse(const char *text, int64_t *duration_ms);
/* As "3 hours", rounded up. */
DurationText duration_text(int64_t duration_ms);
