#include "server/host/subgame_folder.h"

#include "common/base/disk.h"
#include "common/base/hash.h"
#include "server/subgame/games.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Removing a subgame ends its games, so a folder that is being replaced gets time to come back. */
    LOOKS_UNTIL_GONE = 8,
    LOOKS_UNTIL_QUIET = 20,
    FOLDERS_MAX = 4 * SUBGAMES_MAX,
};

typedef struct {
    char *name;
    char *path, *rival_path; /* At this look; NULL if there is none. A rival stands for the same name. */
    uint64_t stamp, earlier_stamp, read_stamp;
    int looks_missed;
} Watched;

struct SubgameFolder {
    char *path;
    const Atlas *atlas;
    ARRAY(Watched) watched;
    int looks_unchanged;
};

void findings_free(Findings *findings) {
    ARRAY_EACH (finding, &findings->findings) {
        free(finding->name);
        free(finding->missing_room);
        package_destroy(finding->package);
    }
    array_free(&findings->findings);
}

static DIR *open_listing(const char *path, Error *error) {
    DIR *listing = access(path, R_OK) == 0 ? opendir(path) : NULL;
    if (listing && access(path, X_OK) == 0) return listing;
    error_format(error, "cannot read the folder of subgames %s: %s", path, strerror(errno));
    if (listing) closedir(listing);
    return NULL;
}

bool subgame_folder_check(const char *path, Error *error) {
    DIR *listing = open_listing(path, error);
    if (!listing) return false;
    bool is_subgame = faccessat(dirfd(listing), "subgame.xml", F_OK, 0) == 0;
    closedir(listing);
    return !is_subgame ||
           error_set(error, "%s is one subgame; --subgames needs the folder that holds it", path);
}

SubgameFolder *subgame_folder_open(const char *path, const Atlas *atlas) {
    SubgameFolder *folder = memory_alloc(1, sizeof *folder);
    *folder = (SubgameFolder){.path = memory_copy_text(path), .atlas = atlas};
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/';) folder->path[--end] = '\0';
    return folder;
}

static void forget_paths(Watched *watched) {
    free(watched->path);
    free(watched->rival_path);
    watched->path = watched->rival_path = NULL;
}

void subgame_folder_close(SubgameFolder *folder) {
    ARRAY_EACH (watched, &folder->watched) {
        forget_paths(watched);
        free(watched->name);
    }
    array_free(&folder->watched);
    free(folder->path);
    free(folder);
}

static uint64_t stamp_of_contents(const char *path, int depth, size_t *entries);

/* A folder's own times are left out, since an editor's temporary file changes them. */
static uint64_t stamp_of(const char *path, int depth, size_t *entries) {
    struct stat status;
    uint64_t stamp = hash_bytes(HASH_START, path, strlen(path));
    if (stat(path, &status) != 0) return stamp;
    if (S_ISDIR(status.st_mode))
        return hash_mix(stamp + status.st_mode + stamp_of_contents(path, depth, entries));
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(facts); i++) stamp = hash_mix(stamp + (uint64_t)facts[i]);
    return stamp;
}

/* A sum, so that the order of listing does not matter. It stops just past where package_read refuses. */
static uint64_t stamp_of_contents(const char *path, int depth, size_t *entries) {
    DIR *listing = depth <= SUBGAME_MAX_FOLDER_DEPTH ? opendir(path) : NULL;
    if (!listing) return 0;
    uint64_t sum = 0;
    for (const struct dirent *entry;
         (entry = readdir(listing)) && ++*entries <= SUBGAME_MAX_FOLDER_ENTRIES;) {
        if (package_ignores(entry->d_name)) continue;
        char *inner = memory_format("%s/%s", path, entry->d_name);
        sum += stamp_of(inner, depth + 1, entries);
        free(inner);
    }
    closedir(listing);
    return sum;
}

static Watched *watched_as(SubgameFolder *folder, const char *spelling) {
    SubgameName proper;
    Error unreported; /* Reading it will say so. */
    const char *name = subgame_name(spelling, &proper, &unreported) ? proper.text : spelling;
    ARRAY_EACH (watched, &folder->watched) {
        if (strcmp(watched->name, name) == 0) return watched;
    }
    array_push(&folder->watched, (Watched){.name = memory_copy_text(name)});
    return &folder->watched.items[folder->watched.count - 1];
}

/* False unless it is a subgame's folder. */
static bool note_entry(SubgameFolder *folder, const char *entry) {
    char *path = memory_format("%s/%s", folder->path, entry);
    struct stat status;
    if (package_ignores(entry) || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        free(path);
        return false;
    }
    Watched *watched = watched_as(folder, entry);
    watched->stamp += stamp_of(path, 0, &(size_t){0});
    free(watched->rival_path);
    watched->rival_path = watched->path;
    watched->path = path;
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Watched *)left)->name, ((const Watched *)right)->name);
}

static uint64_t stamp_of_libraries(void) {
    char *path = disk_shipped_path("assets/libraries");
    uint64_t stamp = stamp_of(path, 0, &(size_t){0});
    free(path);
    return stamp;
}

static bool survey(SubgameFolder *folder, Error *error) {
    DIR *listing = open_listing(folder->path, error);
    if (!listing) return false;
    ARRAY_EACH (watched, &folder->watched) {
        forget_paths(watched);
        watched->earlier_stamp = watched->stamp;
        watched->stamp = 0;
    }
    size_t count = 0;
    for (const struct dirent *entry; count <= FOLDERS_MAX && (entry = readdir(listing));)
        count += note_entry(folder, entry->d_name);
    closedir(listing);
    uint64_t libraries = stamp_of_libraries();
    ARRAY_EACH (watched, &folder->watched) watched->stamp += watched->path ? libraries : 0;
    array_sort(&folder->watched, by_name);
    return count <= FOLDERS_MAX ||
           error_set(error, "%s holds more than %d folders, so no subgame is read from it", folder->path,
                     FOLDERS_MAX);
}

static Package *read_package(const SubgameFolder *folder, const Watched *watched, Error *error) {
    if (watched->rival_path) {
        error_format(error, "the folders %s and %s name the same subgame", watched->rival_path,
                     watched->path);
        return NULL;
    }
    Package *package = package_read(watched->path, folder->atlas, error);
    if (!package || games_check_scripts(package, error)) return package;
    package_destroy(package);
    return NULL;
}

static Finding read_watched(const SubgameFolder *folder, Watched *watched) {
    Finding finding = {.name = memory_copy_text(watched->name)};
    finding.package = read_package(folder, watched, &finding.problem);
    if (!finding.package) finding.missing_room = package_missing_room(watched->path, folder->atlas);
    watched->read_stamp = watched->stamp;
    return finding;
}

static void find_those_gone(SubgameFolder *folder, Findings *found) {
    for (size_t i = folder->watched.count; i--;) {
        Watched *watched = &folder->watched.items[i];
        watched->looks_missed = watched->path ? 0 : watched->looks_missed + 1;
        if (watched->looks_missed < LOOKS_UNTIL_GONE) continue;
        array_push(&found->findings, (Finding){.name = watched->name, .is_gone = true});
        array_remove(&folder->watched, i, 1);
    }
}

void subgame_folder_look(SubgameFolder *folder, Findings *found) {
    if (!survey(folder, &found->trouble)) return;
    if (folder->looks_unchanged < LOOKS_UNTIL_QUIET) folder->looks_unchanged++;
    ARRAY_EACH (watched, &folder->watched) {
        if (watched->stamp != watched->earlier_stamp) folder->looks_unchanged = 0;
        if (watched->path && watched->stamp != watched->read_stamp &&
            watched->stamp == watched->earlier_stamp)
            array_push(&found->findings, read_watched(folder, watched));
    }
    find_those_gone(folder, found);
    found->is_quiet = folder->looks_unchanged == LOOKS_UNTIL_QUIET;
}

void subgame_folder_read(SubgameFolder *folder, const char *name, Findings *found) {
    if (!survey(folder, &found->trouble)) return;
    ARRAY_EACH (watched, &folder->watched) {
        if (watched->path && (!name || strcmp(watched->name, name) == 0))
            array_push(&found->findings, read_watched(folder, watched));
    }
}
