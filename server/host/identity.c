#include "server/host/identity.h"

#include "common/base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Private from its first byte, and whole or absent after a crash. */
static bool create_seed(const char *path, Error *error) {
    SecureKey seed;
    randombytes_buf(&seed, sizeof seed);
    char *draft = memory_format("%s.new", path);
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool ok = file >= 0 && write(file, &seed, sizeof seed) == sizeof seed && fsync(file) == 0 &&
              rename(draft, path) == 0;
    if (!ok) error_format(error, "%s", strerror(errno));
    if (file >= 0) close(file);
    sodium_memzero(&seed, sizeof seed);
    free(draft);
    return ok;
}

static bool read_seed(const char *path, Identity *identity, Error *error) {
    Buffer seed = {0};
    bool ok = disk_read(path, sizeof(SecureKey), &seed, error) &&
              (seed.size == sizeof(SecureKey) || error_set(error, "it is cut short"));
    if (ok) *identity = identity_from_seed((const SecureKey *)seed.data);
    if (seed.data) sodium_memzero(seed.data, seed.size);
    buffer_free(&seed);
    return ok ||
           error_set(error,
                     "%s; restore it from a backup, or delete it and players will be warned of a new one",
                     error->text);
}

bool identity_of_folder(const char *data, Identity *identity, Error *error) {
    char *path = memory_format("%s/" IDENTITY_FILE, data);
    bool is_there = access(path, F_OK) == 0 || errno != ENOENT;
    bool ok = (is_there || create_seed(path, error)) && read_seed(path, identity, error);
    if (!ok) error_format(error, "cannot use %s as the server's identity: %s", path, error->text);
    free(path);
    return ok;
}

Identity identity_of_cluster(const SecureKey *mesh_key) {
    static const uint8_t purpose[] = "tusk identity";
    SecureKey seed;
    crypto_generichash(seed.bytes, sizeof seed, purpose, sizeof purpose, mesh_key->bytes, sizeof *mesh_key);
    Identity identity = identity_from_seed(&seed);
    sodium_memzero(&seed, sizeof seed);
    return identity;
}
