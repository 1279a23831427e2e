/* A folder of backups, each named after its time, and which of them to keep. */
#pragma once

#include "common/base/array.h"

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef struct {
    char text[32];
} DatedName;

/* Like 2031-05-04T18-30-00Z. */
DatedName dated_name(time_t time);

typedef ARRAY(time_t) Dates;

/* Newest first. Other names are left out, and so are times after `now`, which a wrong clock gave. */
Dates dated_list(const char *folder, time_t now);

typedef struct {
    int32_t newest; /* This many are kept, */
    int32_t days;   /* and the last of each of this many days that have one. */
} Retention;

bool dated_is_kept(const Dates *dates, size_t index, Retention retention);
