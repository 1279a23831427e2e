/* Which things need attention when. Each is named by two numbers and has one appointment at most, and those
 * of one time keep their order. */
#pragma once

#include "common/base/array.h"
#include "common/base/id_map.h"

#include <stdbool.h>

typedef struct {
    uint64_t owner, key;
    int64_t due_ms;
    bool is_forced; /* It is to be kept even if the thing does not ask for it. */
} Appointment;

/* {0} is empty. */
typedef struct {
    ARRAY(struct AgendaEntry *) heap;
    IdMap by_name;
    uint64_t serial;
} Agenda;

/* If the thing has one already, the earlier time stands. */
void agenda_add(Agenda *agenda, Appointment appointment);
/* In place of any that it has. */
void agenda_set(Agenda *agenda, Appointment appointment);
/* Takes out the earliest. False if none is due. */
bool agenda_take(Agenda *agenda, int64_t now_ms, Appointment *due);
void agenda_free(Agenda *agenda);
