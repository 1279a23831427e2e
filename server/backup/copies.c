#include "server/backup/copies.h"

#include "common/base/disk.h"
#include "server/backup/dated.h"
#include "server/db/backup.h"
#include "server/db/db.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define WORLD "world.sqlite"
#define IDENTITY "identity.key"

enum { IDENTITY_MAX_BYTES = 1 << 20, SPARE_ROOM_BYTES = 16 << 20 };

/* The world's own file comes first: without it, the others are not taken for a world. */
static const char *const world_files[] = {WORLD, WORLD "-wal", WORLD "-shm"};

typedef struct {
    char text[2 * PATH_MAX]; /* One that is cut short is still too long to open. */
} Path;

static Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static bool has(const char *folder, const char *name) {
    return access(path_in(folder, name).text, F_OK) == 0;
}

bool backup_has_been_hosted(const char *folder) {
    return has(folder, "lock");
}

static void remove_files(const char *folder) {
    for (size_t i = 0; i < COUNT_OF(world_files); i++) unlink(path_in(folder, world_files[i]).text);
    unlink(path_in(folder, WORLD ".part").text);
    unlink(path_in(folder, WORLD ".part-journal").text);
    unlink(path_in(folder, IDENTITY).text);
}

bool backup_remove(const char *folder) {
    remove_files(folder);
    return rmdir(folder) == 0;
}

static bool is_empty(const char *folder, Error *error) {
    DIR *listing = opendir(folder);
    if (!listing) return error_set(error, "cannot use %s: %s", folder, strerror(errno));
    int entries = 0;
    while (entries <= 2 && readdir(listing)) entries++;
    closedir(listing);
    return entries <= 2 || error_set(error, "%s is not empty; a backup needs a folder of its own", folder);
}

/* Filling the disk that the world is on would stop the game. */
static bool has_room(const char *data, const char *out, Error *error) {
    uint64_t needed = SPARE_ROOM_BYTES;
    struct stat status;
    for (size_t i = 0; i < COUNT_OF(world_files); i++)
        needed += stat(path_in(data, world_files[i]).text, &status) == 0 ? (uint64_t)status.st_size : 0;
    struct statvfs disk;
    return statvfs(out, &disk) != 0 || disk.f_bavail * disk.f_frsize >= needed ||
           error_set(error, "the disk of %s is too full: a backup needs %.0f MB free", out,
                     (double)needed / 1e6);
}

static bool write_secret(const char *path, Bytes secret, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    errno = file < 0 ? errno : ENOSPC; /* A short write sets none. */
    bool ok =
        (file >= 0 && write(file, secret.data, secret.size) == (ssize_t)secret.size && fsync(file) == 0) ||
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0) close(file);
    return ok;
}

static bool copy_identity(const char *data, const char *out, Error *error) {
    if (!has(data, IDENTITY)) return true;
    Buffer key = {0};
    bool ok = disk_read(path_in(data, IDENTITY).text, IDENTITY_MAX_BYTES, &key, error)
                  ? write_secret(path_in(out, IDENTITY).text, buffer_bytes(&key), error)
                  : error_set(error, "cannot read %s/" IDENTITY ": %s", data, error->text);
    if (key.data) explicit_bzero(key.data, key.size);
    buffer_free(&key);
    return ok;
}

static bool has_world(const char *folder, Error *error) {
    if (access(path_in(folder, WORLD).text, R_OK) == 0) return true;
    if (errno == EACCES)
        return error_set(error, "cannot read the world in %s: %s; run this as the server's user", folder,
                         strerror(errno));
    return error_set(error, "there is no saved world in %s%s", folder,
                     backup_has_been_hosted(folder) ? "; a cluster's is backed up with pg_dump" : "");
}

bool backup_copy(const char *data, const char *out, Audit *copied, Error *error) {
    bool is_new = access(out, F_OK) != 0;
    if (!has_world(data, error) || !disk_make_folder(out, error) || !is_empty(out, error)) return false;
    if (!has_room(data, out, error) || !copy_identity(data, out, error) ||
        !backup_snapshot(data, path_in(out, WORLD).text, error) || !db_audit(out, copied, error)) {
        remove_files(out);
        if (is_new) rmdir(out);
        return false;
    }
    return !copied->problems.count ||
           error_set(error, "the world is damaged, and so is its copy: %s", copied->problems.items[0]);
}

static bool move_file(const char *name, const char *from, const char *to, Error *error) {
    return rename(path_in(from, name).text, path_in(to, name).text) == 0 || errno == ENOENT ||
           error_set(error, "cannot move %s/%s: %s", from, name, strerror(errno));
}

static char *unused_folder(const char *data) {
    char *folder = memory_format("%s/replaced-%s", data, dated_name(time(NULL)).text);
    for (int attempt = 2; access(folder, F_OK) == 0; attempt++) {
        free(folder);
        folder = memory_format("%s/replaced-%s-%d", data, dated_name(time(NULL)).text, attempt);
    }
    return folder;
}

/* A write-ahead log that stayed behind would be replayed into the restored world. */
static bool set_aside(const char *data, bool with_identity, char **kept, Error *error) {
    bool has_any = with_identity && has(data, IDENTITY);
    for (size_t i = 0; i < COUNT_OF(world_files); i++) has_any |= has(data, world_files[i]);
    if (!has_any) return true;
    *kept = unused_folder(data);
    bool ok = disk_make_folder(*kept, error);
    for (size_t i = 0; ok && i < COUNT_OF(world_files); i++)
        ok = move_file(world_files[i], data, *kept, error);
    return ok && (!with_identity || move_file(IDENTITY, data, *kept, error));
}

static bool is_own(const char *data, Error *error) {
    struct stat status;
    return stat(data, &status) != 0 || status.st_uid == geteuid() ||
           error_set(error,
                     "%s belongs to another user; run this as that user, so that the server can read it",
                     data);
}

bool backup_restore(const char *backup, const char *data, Audit *restored, char **kept, Error *error) {
    int lock = has_world(backup, error) && is_own(data, error) ? disk_lock_folder(data, error) : -1;
    if (lock < 0) return false;
    Path draft = path_in(data, "restoring");
    backup_remove(draft.text);
    bool ok = backup_copy(backup, draft.text, restored, error) &&
              set_aside(data, has(draft.text, IDENTITY), kept, error) &&
              move_file(IDENTITY, draft.text, data, error) && move_file(WORLD, draft.text, data, error);
    backup_remove(draft.text);
    ok = ok && (backup_sync(data) || error_set(error, "cannot write to %s: %s", data, strerror(errno)));
    close(lock);
    return ok;
}
