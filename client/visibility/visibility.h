/* Visibility managers choose which of the objects that a client knows are drawn. They never change one. */
#pragma once

#include "client/session/session.h"

typedef struct {
    const char *name;           /* On the command line. */
    const char *label, *effect; /* For players. */
    bool (*shows_roof)(const Session *session, const MapObject *roof);
    /* Whether a replica is drawn in the world, and if so where. */
    bool (*shows_object)(const Session *session, const Object *object, Point *position);
    bool has_roofs; /* In first person, where the roof overhead is the ceiling and never lifts. */
} Visibility;

const Visibility *visibility_default(void);
/* NULL if there is none. */
const Visibility *visibility_find(const char *name);
/* After the last comes the first. */
const Visibility *visibility_next(const Visibility *visibility);
