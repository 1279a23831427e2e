#include "common/base/json.h"
#include "server/backup/copies.h"
#include "server/cli/commands.h"
#include "server/db/db.h"

#include <stdio.h>

/* `verb` is what was done with the world that `audit` describes. Returns the exit status. */
static int report(const char *verb, const Audit *audit, const char *folder, bool as_json,
                  const Error *failure) {
    if (as_json) {
        cJSON *json = cJSON_CreateObject();
        cJSON_AddBoolToObject(json, "ok", !failure);
        if (failure) cJSON_AddStringToObject(json, "message", failure->text);
        cJSON_AddNumberToObject(json, "items", (double)audit->items);
        cJSON_AddNumberToObject(json, "containers", (double)audit->containers);
        cJSON_AddNumberToObject(json, "avatars", (double)audit->avatars);
        json_print_line(json);
    } else if (!failure) {
        printf("%s %zu items, %zu containers, %zu avatars to %s\n", verb, audit->items, audit->containers,
               audit->avatars, folder);
    }
    return failure ? options_fail(PROGRAM, failure) : EXIT_SUCCESS;
}

static void parse(const CommandLine *line, int argc, char **argv, const char *const *data) {
    if (!options_parse(line, argc, argv) || !argv[0][0])
        options_usage_error(line, "the backup's folder is needed");
    if (db_is_url(*data) || db_is_url(argv[0]))
        options_usage_error(line, "this is for folders; a cluster's database has pg_dump and pg_restore");
}

int command_backup(int argc, char **argv) {
    const char *data = NULL, *json = NULL;
    const Option options[] = {DATA_OPTION(&data), JSON_OPTION(&json)};
    CommandLine line = {.program = PROGRAM " backup",
                        .usage =
                            "[OPTION...] OUT_DIR\n\nCopies a world and its server's identity into a new or "
                            "empty folder, and audits the copy.\nThe server may be running. The copy can "
                            "be given to 'restore', or used as --data.",
                        .options = options,
                        .option_count = COUNT_OF(options),
                        .max_operands = 1};
    parse(&line, argc, argv, &data);
    char *folder = data_folder(data, NULL);
    Audit audit = {0};
    Error error;
    bool ok = backup_copy(folder, argv[0], &audit, &error);
    int status = report("backed up", &audit, argv[0], json != NULL, ok ? NULL : &error);
    audit_free(&audit);
    free(folder);
    return status;
}

int command_restore(int argc, char **argv) {
    const char *data = NULL, *json = NULL;
    const Option options[] = {DATA_OPTION(&data), JSON_OPTION(&json)};
    CommandLine line = {.program = PROGRAM " restore",
                        .usage =
                            "[OPTION...] BACKUP_DIR\n\nPuts a backup in place of a stopped server's world, "
                            "if the backup passes the audit.\nThe world that it replaces is kept, in a "
                            "folder inside the data folder.",
                        .options = options,
                        .option_count = COUNT_OF(options),
                        .max_operands = 1};
    parse(&line, argc, argv, &data);
    char *folder = data_folder(data, NULL), *kept = NULL;
    Audit audit = {0};
    Error error;
    bool ok = backup_restore(argv[0], folder, &audit, &kept, &error);
    if (!ok && kept) error_format(&error, "%s; the world that was there is in %s", error.text, kept);
    int status = report("restored", &audit, folder, json != NULL, ok ? NULL : &error);
    if (ok && kept && !json) printf("the world that was there is in %s\n", kept);
    audit_free(&audit);
    free(kept);
    free(folder);
    return status;
}
