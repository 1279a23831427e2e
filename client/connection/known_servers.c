#include "client/connection/known_servers.h"

#include "common/base/disk.h"

#include <ctype.h>
#include <string.h>

enum { FILE_MAX_BYTES = 1024 };

static char *path_for(const char *folder, const char *name, uint16_t port) {
    Buffer host = {0};
    for (const char *at = name; *at && *at != ':'; at++) {
        if (isalnum((unsigned char)*at) || *at == '.' || *at == '-')
            buffer_format(&host, "%c", tolower((unsigned char)*at));
    }
    char *path = memory_format("%s/%s_%u", folder, buffer_text(&host), port);
    buffer_free(&host);
    return path;
}

static bool recall(const char *path, Fingerprint *fingerprint) {
    Buffer text = {0};
    bool known = disk_read(path, FILE_MAX_BYTES, &text, &(Error){0}) &&
                 fingerprint_from_text(buffer_text(&text), fingerprint);
    buffer_free(&text);
    return known;
}

static void remember(const char *folder, const char *path, const Fingerprint *fingerprint) {
    Buffer line = {0};
    buffer_format(&line, "%s\n", fingerprint->text);
    Error unreported;
    if (disk_make_folder(folder, &unreported)) disk_replace(path, buffer_bytes(&line), &unreported);
    buffer_free(&line);
}

IdentityCheck known_servers_check(const char *name, Address address, const Fingerprint *shown,
                                  const Fingerprint *wanted) {
    char *folder = disk_data_path("known-servers", NULL), *path = path_for(folder, name, address.port);
    IdentityCheck check = {IDENTITY_NEW, *shown, wanted ? *wanted : *shown};
    Fingerprint before;
    if (!wanted && recall(path, &before)) check = (IdentityCheck){IDENTITY_KNOWN, *shown, before};
    if (strcmp(check.expected.text, shown->text) != 0)
        check.verdict = !wanted && address_is_loopback(address) ? IDENTITY_REPLACED : IDENTITY_REFUSED;
    if (check.verdict == IDENTITY_NEW || check.verdict == IDENTITY_REPLACED) remember(folder, path, shown);
    free(path);
    free(folder);
    return check;
}

void identity_check_explain(const IdentityCheck *check, Error *explanation) {
    error_format(
        explanation, "The server's identity has changed from %s to %s. %s", check->expected.text,
        check->shown.text,
        check->verdict == IDENTITY_REPLACED
            ? "It is on this machine, so it is trusted all the same."
            : "Someone may be posing as it, so your password was not sent. If its host confirms the new "
              "one, connect with --server-identity and that.");
}
