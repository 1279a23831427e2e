#include "common/base/disk.h"

#include "common/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(int file, size_t limit_bytes, Buffer *contents, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0) return error_set(error, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode)) return error_set(error, "it is a folder, not a file");
    if (!S_ISREG(status.st_mode)) return error_set(error, "it is not a regular file");
    size_t size = (size_t)status.st_size;
    if (size > limit_bytes)
        return error_set(error, "it is larger than the limit of %zu MiB", limit_bytes >> 20);
    uint8_t *into = buffer_extend(contents, size);
    for (size_t done = 0; done < size;) {
        ssize_t got = read(file, into + done, size - done);
        if (got <= 0) return error_set(error, "%s", got ? strerror(errno) : "it changed while being read");
        done += (size_t)got;
    }
    return true;
}

bool disk_read(const char *path, size_t limit_bytes, Buffer *contents, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* Opening a named pipe would wait. */
    if (file < 0) return error_set(error, "%s", strerror(errno));
    bool ok = read_open_file(file, limit_bytes, contents, error);
    close(file);
    return ok;
}

static bool fill_and_close(FILE *file, Bytes contents) {
    bool written = !contents.size || fwrite(contents.data, 1, contents.size, file) == contents.size;
    return fclose(file) == 0 && written;
}

bool disk_replace(const char *path, Bytes contents, Error *error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "it is not a regular file");
    char *draft = memory_format("%s.%d.part", path, (int)getpid());
    FILE *file = fopen(draft, "wx");
    bool ok = (file && fill_and_close(file, contents) && rename(draft, path) == 0) ||
              error_set(error, "%s", strerror(errno));
    if (file && !ok) unlink(draft);
    free(draft);
    return ok;
}

bool disk_make_folder(const char *path, Error *error) {
    char *partial = memory_format("%s/", path);
    int cause = 0;
    for (char *slash = strchr(partial + 1, '/'); slash && !cause; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0700) != 0 && errno != EEXIST) cause = errno;
        *slash = '/';
    }
    struct stat status;
    if (!cause && stat(partial, &status) != 0) cause = errno;
    free(partial);
    return !cause || error_set(error, "cannot create the folder %s: %s", path, strerror(cause));
}

int disk_lock_folder(const char *path, Error *error) {
    if (!disk_make_folder(path, error)) return -1;
    char *lock_path = memory_format("%s/lock", path);
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    int cause = lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0 ? errno : 0;
    free(lock_path);
    if (!cause) return lock;
    if (lock >= 0) close(lock);
    if (cause == EWOULDBLOCK) {
        error_format(error, "%s is already in use by another Tusk server or offline game", path);
    } else {
        error_format(error, "cannot use %s: %s", path, strerror(cause));
    }
    return -1;
}

char *disk_shipped_path(const char *name) {
    char prefix[PATH_MAX] = "";
    if (readlink("/proc/self/exe", prefix, sizeof prefix - 1) < 0) prefix[0] = '\0';
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(prefix, '/');
        if (slash) *slash = '\0';
    }
    return memory_format("%s/share/tusk/%s", prefix, name);
}

static char *xdg_home(const char *variable, const char *usual) {
    const char *configured = getenv(variable), *home = getenv("HOME");
    if (configured && configured[0] == '/') return memory_copy_text(configured);
    return memory_format("%s/%s", home && *home ? home : ".", usual);
}

char *disk_config_path(const char *name) {
    char *home = xdg_home("XDG_CONFIG_HOME", ".config"), *path = memory_format("%s/tusk/%s", home, name);
    free(home);
    return path;
}

char *disk_data_path(const char *name, const char *map) {
    char *home = xdg_home("XDG_DATA_HOME", ".local/share");
    Buffer path = {0};
    buffer_format(&path, "%s/tusk/%s", home, name);
    free(home);
    if (map) {
        char resolved[PATH_MAX];
        const char *full = realpath(map, resolved) ? resolved : map;
        const char *slash = strrchr(full, '/'), *stem = slash ? slash + 1 : full;
        size_t stem_length = strcspn(stem, ".");
        buffer_format(&path, "-%.*s-%08x", stem_length < 40 ? (int)stem_length : 0, stem,
                      (uint32_t)hash_mix(hash_bytes(HASH_START, full, strlen(full))));
    }
    buffer_text(&path);
    return (char *)path.data;
}
