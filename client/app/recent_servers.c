#include "client/app/recent_servers.h"

#include "common/base/text.h"

#include <stdio.h>
#include <strings.h>

typedef struct {
    char text[48];
} SettingName;

static SettingName setting_name(size_t index, const char *part) {
    SettingName name;
    snprintf(name.text, sizeof name.text, "recent.%zu.%s", index + 1, part);
    return name;
}

static void append(RecentServers *list, const char *address, const char *name) {
    if (!*address || list->count == RECENT_SERVERS_MAX) return;
    RecentServer *server = &list->items[list->count++];
    text_copy_clean(server->address, sizeof server->address, address);
    text_copy_clean(server->name, sizeof server->name, name);
}

RecentServers recent_servers(const Settings *settings) {
    RecentServers list = {0};
    for (size_t i = 0; i < RECENT_SERVERS_MAX; i++)
        append(&list, settings_text(settings, setting_name(i, "address").text, ""),
               settings_text(settings, setting_name(i, "name").text, ""));
    return list;
}

static void store(Settings *settings, const RecentServers *list) {
    for (size_t i = 0; i < RECENT_SERVERS_MAX; i++) {
        settings_set_text(settings, setting_name(i, "address").text,
                          i < list->count ? list->items[i].address : NULL);
        settings_set_text(settings, setting_name(i, "name").text,
                          i < list->count ? list->items[i].name : NULL);
    }
}

void recent_servers_add(Settings *settings, const char *address, const char *name) {
    RecentServers before = recent_servers(settings), after = {0};
    append(&after, address, name);
    for (const RecentServer *server = before.items; server < before.items + before.count; server++)
        if (strcasecmp(server->address, address) != 0 || strcasecmp(server->name, name) != 0)
            append(&after, server->address, server->name);
    store(settings, &after);
}

void recent_servers_forget(Settings *settings, size_t index) {
    RecentServers before = recent_servers(settings), after = {0};
    for (size_t i = 0; i < before.count; i++)
        if (i != index) append(&after, before.items[i].address, before.items[i].name);
    store(settings, &after);
}
