#include "common/base/json.h"
#include "server/cli/commands.h"
#include "server/db/db.h"

#include <stdio.h>

static void print_as_json(const Audit *audit) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ok", !audit->problems.count);
    cJSON_AddNumberToObject(json, "items", (double)audit->items);
    cJSON_AddNumberToObject(json, "containers", (double)audit->containers);
    cJSON_AddNumberToObject(json, "avatars", (double)audit->avatars);
    cJSON_AddNumberToObject(json, "owned", (double)audit->owned);
    cJSON_AddNumberToObject(json, "items_made", (double)audit->items_made);
    cJSON_AddNumberToObject(json, "items_removed", (double)audit->items_removed);
    cJSON *problems = cJSON_AddArrayToObject(json, "problems");
    ARRAY_EACH (problem, &audit->problems) cJSON_AddItemToArray(problems, cJSON_CreateString(*problem));
    json_print_line(json);
}

static void print_as_text(const Audit *audit) {
    printf("%s: %zu items, %zu containers, %zu avatars\n", audit->problems.count ? "damaged" : "ok",
           audit->items, audit->containers, audit->avatars);
    ARRAY_EACH (problem, &audit->problems) printf("  %s\n", *problem);
}

int command_audit(int argc, char **argv) {
    const char *data = NULL, *store = NULL, *json = NULL;
    const Option options[] = {
        DATA_OPTION(&data),
        {"--store", "URL", "a cluster's world instead, as postgresql://...", &store},
        JSON_OPTION(&json),
    };
    CommandLine line = {PROGRAM " audit",
                        "[OPTION...]\n\nChecks that every item is in exactly one place and nothing is "
                        "overfull.\nThe server may be running.",
                        options,
                        COUNT_OF(options),
                        0,
                        false};
    options_parse(&line, argc, argv);
    if (data && store) options_usage_error(&line, "give --data or --store, not both");
    if (store && !db_is_url(store)) options_usage_error(&line, "--store needs a postgresql:// URL");
    if (db_is_url(data)) options_usage_error(&line, "--data needs a folder; a URL goes with --store");
    char *where = store ? memory_copy_text(store) : data_folder(data, NULL);
    Audit audit = {0};
    Error error;
    bool readable = db_audit(where, &audit, &error);
    if (!readable) audit_report(&audit, "%s", error.text);
    if (json) print_as_json(&audit);
    if (!json && readable) print_as_text(&audit);
    const char *shown = store ? "the database" : where; /* A URL may hold a password. */
    bool ok = readable && (!audit.problems.count || error_set(&error, "the world in %s is damaged", shown));
    audit_free(&audit);
    free(where);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}
