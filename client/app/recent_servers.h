/* The servers that the player has been to, latest first, and under which name. Passwords are never kept. */
#pragma once

#include "client/settings/settings.h"

enum { RECENT_SERVERS_MAX = 4, ADDRESS_MAX_BYTES = 260 };

typedef struct {
    char address[ADDRESS_MAX_BYTES + 1], name[128];
} RecentServer;

typedef struct {
    RecentServer items[RECENT_SERVERS_MAX];
    size_t count;
} RecentServers;

RecentServers recent_servers(const Settings *settings);
void recent_servers_add(Settings *settings, const char *address, const char *name);
void recent_servers_forget(Settings *settings, size_t index);
