/* All that a host can choose. One table, in settings.c, gives each setting's flag, its line in the config
 * file, its range and its comment. */
#pragma once

#include "server/backup/schedule.h"
#include "server/host/host.h"

enum { SETTINGS_MAX = 96 };

typedef struct {
    const char *store, *node, *mesh, *secret_file, *role, *advertise;
} Joining;

typedef struct {
    HostConfig host;
    const char *listen, *metrics;
    LogLevel log_level;
    LogFormat log_format;
    BackupPlan backups;
    Joining joining;

    const char *file;        /* The config file that was read, or NULL. */
    int lines[SETTINGS_MAX]; /* For each row of the table, the file's line whose value stands, or 0. */
    Arena texts;
} Settings;

/* How a value is written, and the C type that it is kept in. */
typedef enum {
    SETTING_TEXT,    /* const char * */
    SETTING_PATH,    /* const char *; in a file, it starts from the file's folder */
    SETTING_ADDRESS, /* const char *; HOST[:PORT], not yet looked up */
    SETTING_SWITCH,  /* bool */
    SETTING_CHOICE,  /* an enum, whose values follow `choices` from `least` up */
    /* Each of these is an int32_t or a uint32_t, from `least` to `most` as it is kept. */
    SETTING_COUNT,
    SETTING_METRES,          /* kept in centimetres */
    SETTING_METRES_A_SECOND, /* kept in centimetres a second */
    SETTING_KILOGRAMS,       /* kept in grams */
    SETTING_SECONDS,         /* written as 90s, 15m, 6h or 7d */
    SETTING_MILLISECONDS,    /* written in the same way */
} SettingKind;

typedef struct {
    const char *section, *key;
    SettingKind kind;
    size_t offset, size; /* Of its field in Settings. */
    const char *comment; /* Whole sentences, for the file. */
    int32_t least, most;
    const char *choices; /* "open|invite" */
    const char *example; /* For a text that has no default. */
    struct {
        const char *name, *argument, *help;
    } flag; /* If it has one. */
} Setting;

/* The rows of one section are together. */
extern const Setting setting_table[];
extern const size_t setting_count;

Settings settings_default(void);
void settings_free(Settings *settings);

/* `field` points into `settings`. The line that its value is from, or 0. */
int settings_line(const Settings *settings, const void *field);
/* Puts "FILE:LINE: " before the error, if there is such a line. Returns false. */
bool settings_blame(const Settings *settings, const void *field, Error *error);
/* What to call that field in a message: its key if a file was read, or else its flag. */
const char *settings_name(const Settings *settings, const void *field);
