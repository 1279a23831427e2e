#include "common/base/json.h"
#include "server/cli/commands.h"
#include "server/cli/setup.h"
#include "server/config/file.h"
#include "server/config/values.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* A relative one would start from wherever the file is put. */
static void make_paths_whole(Settings *settings) {
    char *here = getcwd(NULL, 0), *folder = memory_format("%s/", here ? here : ".");
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        if (setting->kind != SETTING_PATH) continue;
        const char *path = *(const char **)((char *)settings + setting->offset);
        Error unreported;
        if (path) value_read(settings, setting, path, folder, &unreported);
    }
    free(folder);
    free(here);
}

int command_config(int argc, char **argv) {
    Settings settings;
    Addresses addresses;
    setup_from_command_line(PROGRAM " config",
                            "[OPTION...]\n\nPrints a config file, with every setting explained.\n"
                            "The settings that 'run' would take from the same options are filled in.",
                            argc, argv, &settings, &addresses);
    make_paths_whole(&settings);
    Buffer text = {0};
    config_write(&settings, &text);
    Error error;
    bool ok = (fputs(buffer_text(&text), stdout) >= 0 && fflush(stdout) == 0) ||
              error_set(&error, "cannot write it: %s", strerror(errno));
    buffer_free(&text);
    settings_free(&settings);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}

/* What the file sets, by "section.key". A store's URL may hold a password. */
static cJSON *describe(const Settings *settings) {
    cJSON *values = cJSON_CreateObject();
    for (const Setting *setting = setting_table; setting < setting_table + setting_count; setting++) {
        if (!settings->lines[setting - setting_table]) continue;
        Buffer value = {0};
        value_write(settings, setting, &value);
        char *name = memory_format("%s.%s", setting->section, setting->key);
        cJSON_AddStringToObject(values, name,
                                db_is_url(buffer_text(&value)) ? "postgresql://..." : buffer_text(&value));
        free(name);
        buffer_free(&value);
    }
    return values;
}

static void print_as_json(const Settings *settings, const Error *failure) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "ok", !failure);
    if (failure) cJSON_AddStringToObject(json, "message", failure->text);
    if (!failure) cJSON_AddItemToObject(json, "settings", describe(settings));
    json_print_line(json);
}

static void print_as_text(const Settings *settings) {
    cJSON *values = describe(settings);
    printf("ok: %d set\n", cJSON_GetArraySize(values));
    for (const cJSON *value = values->child; value; value = value->next)
        printf("  %s = %s\n", value->string, value->valuestring);
    cJSON_Delete(values);
}

int check_config(const char *path, bool as_json) {
    Settings settings = settings_default();
    Addresses addresses;
    Error error;
    bool ok = config_read(&settings, path, &error) && setup_check(&settings, &addresses, &error);
    if (as_json) print_as_json(&settings, ok ? NULL : &error);
    if (!as_json && ok) print_as_text(&settings);
    settings_free(&settings);
    return ok ? EXIT_SUCCESS : options_fail(PROGRAM, &error);
}
