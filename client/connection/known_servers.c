#include "client/connection/known_servers.h"

#include "common/base/disk.h"

#include <ctype.h>
#include <string.h>

enum { FILE_MAX_BYTES = 1024 };

static char *path_for(const char *folder, ServerName server) {
    Buffer host = {0};
    for (const char *at = server.name; *at && *at != ':'; at++) {
        if (isalnum((unsigned char)*at) || *at == '.' || *at == '-')
            buffer_format(&host, "%c", tolower((unsigned char)*at));
    }
    char *path = memory_format("%s/%s_%u", folder, buffer_text(&host), server.address.port);
    buffer_free(&host);
    return path;
}

static bool recall(const char *folder, ServerName server, Fingerprint *fingerprint) {
    char *path = path_for(folder, server);
    Buffer text = {0};
    bool known = disk_read(path, FILE_MAX_BYTES, &text, &(Error){0}) &&
                 fingerprint_from_text(buffer_text(&text), fingerprint);
    buffer_free(&text);
    free(path);
    return known;
}

static bool is_same(const Fingerprint *one, const Fingerprint *other) {
    return strcmp(one->text, other->text) == 0;
}

static void remember(const char *folder, ServerName server, const Fingerprint *fingerprint) {
    Fingerprint before;
    if (recall(folder, server, &before) && is_same(&before, fingerprint)) return;
    char *path = path_for(folder, server);
    Buffer line = {0};
    buffer_format(&line, "%s\n", fingerprint->text);
    Error unreported;
    if (disk_make_folder(folder, &unreported)) disk_replace(path, buffer_bytes(&line), &unreported);
    buffer_free(&line);
    free(path);
}

IdentityCheck known_servers_check(const ServerName *names, size_t count, size_t answered,
                                  const Fingerprint *shown, const Fingerprint *wanted) {
    char *folder = disk_data_path("known-servers", NULL);
    IdentityCheck check = {IDENTITY_NEW, *shown, wanted ? *wanted : *shown};
    bool is_local = address_is_loopback(names[answered].address);
    for (size_t i = 0; i < count && !wanted; i++) {
        Fingerprint before;
        if (!recall(folder, names[i], &before)) continue;
        check.verdict = IDENTITY_KNOWN;
        if (is_same(&before, shown)) continue;
        check.expected = before;
        is_local &= address_is_loopback(names[i].address);
    }
    if (!is_same(&check.expected, shown))
        check.verdict = !wanted && is_local ? IDENTITY_REPLACED : IDENTITY_REFUSED;
    for (size_t i = 0; i < count && check.verdict != IDENTITY_REFUSED; i++) remember(folder, names[i], shown);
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
