/* The functions that replicas.xml names for the one object that its client predicts. */
#pragma once

#include "common/world/course.h"

/* The prediction is the newer, unless the master has overruled it. */
static inline void avatar_merge(const ObjectState *predicted, ObjectState *update) {
    if (!avatar_has_leapt(predicted, update) && update->course == predicted->course)
        update->motion = predicted->motion;
}
