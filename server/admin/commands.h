/* The table of commands. */
#pragma once

#include "server/admin/call.h"

typedef struct {
    const char *name;
    const char *arguments; /* For `help`, and for completion: see completion.c. */
    const char *help;      /* NULL for one that is not listed. */
    Role needs;
    CallOutcome (*run)(Call *call);
} Command;

/* NULL past the last. */
const Command *command_at(size_t index);
/* In any case. NULL if there is none. */
const Command *command_named(const char *name);
