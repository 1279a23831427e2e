/* What is left of a name without its case, its Unicode normal form, invisible characters and spare spaces.
 * Names that have the same likeness pass for each other. */
#pragma once

typedef struct {
    char text[512]; /* Empty if nothing of the name can be seen. */
} Likeness;

Likeness likeness_of(const char *name);

/* Who a command comes from when it is not a player's. No account may pass for it. */
#define CONSOLE_NAME "the console"
