#include "server/backup/dated.h"

#include <dirent.h>

#define NAME_FORMAT "%Y-%m-%dT%H-%M-%SZ"

enum { DAY_S = 24 * 60 * 60 };

DatedName dated_name(time_t time) {
    struct tm utc;
    DatedName name;
    strftime(name.text, sizeof name.text, NAME_FORMAT, gmtime_r(&time, &utc));
    return name;
}

static bool read_name(const char *name, time_t *time) {
    struct tm utc = {0};
    if (!strptime(name, NAME_FORMAT, &utc)) return false;
    *time = timegm(&utc);
    return strcmp(dated_name(*time).text, name) == 0;
}

static int newest_first(const void *left, const void *right) {
    time_t one = *(const time_t *)left, other = *(const time_t *)right;
    return (one < other) - (one > other);
}

Dates dated_list(const char *folder, time_t now) {
    Dates dates = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        time_t time;
        if (read_name(entry->d_name, &time) && time <= now) array_push(&dates, time);
    }
    if (listing) closedir(listing);
    array_sort(&dates, newest_first);
    return dates;
}

static bool is_last_of_its_day(const Dates *dates, size_t index) {
    return index == 0 || dates->items[index] / DAY_S != dates->items[index - 1] / DAY_S;
}

bool dated_is_kept(const Dates *dates, size_t index, Retention retention) {
    if (index < (size_t)retention.newest) return true;
    if (!is_last_of_its_day(dates, index)) return false;
    int32_t newer_days = 0;
    for (size_t i = 0; i < index; i++) newer_days += is_last_of_its_day(dates, i);
    return newer_days < retention.days;
}
