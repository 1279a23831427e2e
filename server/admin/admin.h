/* The commands, for the console and for players who type them after a slash. */
#pragma once

#include "server/host/host.h"

typedef struct Admin Admin;

/* `text` is clean lines, each ending in a newline. */
typedef void AdminAnswer(void *context, uint64_t caller, bool ok, const char *text);

typedef struct {
    const char *name; /* Good only until admin_run returns. */
    Role role;
    PeerId peer; /* 0 for the console. */
    uint64_t id; /* Handed back with the answer. */
    AdminAnswer *answer;
    void *context;
    const char *folder; /* Where a console's user is, if that is known. Good only until admin_run returns. */
    ObjectId avatar;    /* Nobody for the console. */
} Caller;

/* Starts taking the host's chat commands. Destroy it after the host, which may still complete some. */
Admin *admin_create(Host *host);
void admin_destroy(Admin *admin);

/* Answers exactly once, now or when the store has. */
void admin_run(Admin *admin, const Caller *caller, const char *line);

bool admin_wants_stop(const Admin *admin);
