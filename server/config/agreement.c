#include "server/config/agreement.h"

#include <strings.h>

bool joining_has_role(const Joining *joining, const char *role) {
    return !joining->role || strcasecmp(joining->role, "both") == 0 || strcasecmp(joining->role, role) == 0;
}

static bool refuse(const Settings *settings, const void *field, const char *cause, Error *error) {
    error_format(error, "%s %s", settings_name(settings, field), cause);
    return settings_blame(settings, field, error);
}

static bool has_no_cluster_settings(const Settings *settings, Error *error) {
    const Joining *joining = &settings->joining;
    const char *const *fields[] = {&joining->node, &joining->mesh, &joining->secret_file, &joining->role,
                                   &joining->advertise};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!*fields[i]) continue;
        error_format(error, "%s and the other cluster settings go with %s",
                     settings_name(settings, fields[i]), settings_name(settings, &joining->store));
        return settings_blame(settings, fields[i], error);
    }
    return true;
}

static bool has_all_it_needs(const Settings *settings, Error *error) {
    const Joining *joining = &settings->joining;
    if (joining->node && joining->mesh && joining->secret_file) return true;
    error_format(error, "%s needs %s, %s and %s", settings_name(settings, &joining->store),
                 settings_name(settings, &joining->node), settings_name(settings, &joining->mesh),
                 settings_name(settings, &joining->secret_file));
    return settings_blame(settings, &joining->store, error);
}

static bool is_node_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-");
    return !name[length] && length <= MEMBER_NAME_MAX;
}

static bool can_join(const Settings *settings, Error *error) {
    const Joining *joining = &settings->joining;
    if (!db_is_url(joining->store))
        return refuse(settings, &joining->store, "takes a postgresql:// URL; for a folder, use --data",
                      error);
    if (settings->backups.every_s)
        return refuse(settings, &settings->backups.every_s,
                      "schedules backups of a server that hosts alone; a cluster's database has pg_dump",
                      error);
    if (!has_all_it_needs(settings, error)) return false;
    if (!is_node_name(joining->node)) {
        error_format(error, "takes up to %d letters, digits, dots, dashes and underscores", MEMBER_NAME_MAX);
        return refuse(settings, &joining->node, error->text, error);
    }
    if (!joining_has_role(joining, "world") && !joining_has_role(joining, "edge")) {
        error_format(error, "is world, edge or both, not '%s'", joining->role);
        return refuse(settings, &joining->role, error->text, error);
    }
    return strchr(joining->mesh, ':') || refuse(settings, &joining->mesh, "needs a port; 0 picks one", error);
}

static bool sees_what_it_reaches(const Settings *settings, Error *error) {
    const Rules *rules = &settings->host.rules;
    return rules->reach_cm <= rules->view_radius_cm ||
           refuse(settings, &rules->reach_cm, "may not be more than view_radius", error);
}

bool settings_agree(const Settings *settings, Error *error) {
    if (settings->metrics && !strchr(settings->metrics, ':'))
        return refuse(settings, &settings->metrics, "needs a port; 0 picks one", error);
    return sees_what_it_reaches(settings, error) &&
           (settings->joining.store ? can_join(settings, error) : has_no_cluster_settings(settings, error));
}
