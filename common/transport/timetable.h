/* When each of many things, numbered from 0, next needs attention. {0} is empty. */
#pragma once

#include "common/base/array.h"
#include "common/base/ring.h"

#include <stdbool.h>

typedef struct {
    ARRAY(int64_t) due_us;
    RING(uint32_t) stirred;
    int64_t earliest_us; /* None is due before, except those that are stirred. */
} Timetable;

/* It needs attention now. */
void timetable_stir(Timetable *timetable, size_t index);
void timetable_stir_due(Timetable *timetable, int64_t now_us);
/* The next that was stirred. It has no appointment until it is set again. */
bool timetable_take(Timetable *timetable, size_t *index);
/* The one that will be taken after `skipped` others, or SIZE_MAX. */
size_t timetable_peek(const Timetable *timetable, size_t skipped);
/* It is no longer stirred. */
void timetable_set(Timetable *timetable, size_t index, int64_t due_us);
void timetable_free(Timetable *timetable);
