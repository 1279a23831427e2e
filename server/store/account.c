#include "server/store/account.h"

#include "common/base/duration.h"

#include <ctype.h>
#include <stdio.h>

const Sanction *sanctions_find(const Sanctions *sanctions, SanctionKind kind) {
    const Sanction *longest = NULL;
    ARRAY_EACH (sanction, sanctions) {
        if (sanction->kind == kind && (!longest || sanction->until_ms > longest->until_ms))
            longest = sanction;
    }
    return longest;
}

static SanctionText terms_after(const char *start, const Sanction *sanction, int64_t now_ms) {
    SanctionText terms;
    bool ends = sanction->until_ms != FOREVER_MS;
    snprintf(terms.text, sizeof terms.text, "%s%s%s%s%s", start, ends ? " for " : "",
             ends ? duration_text(sanction->until_ms - now_ms).text : "", *sanction->reason ? ": " : ".",
             sanction->reason);
    return terms;
}

SanctionText sanction_terms(const Sanction *sanction, int64_t now_ms) {
    return terms_after("", sanction, now_ms);
}

SanctionText sanction_notice(const Sanction *sanction, int64_t now_ms) {
    return terms_after(sanction->kind == SANCTION_MUTE  ? "You are muted"
                       : sanction->kind == SANCTION_BAN ? "You are banned from this server"
                                                        : "Your address is banned from this server",
                       sanction, now_ms);
}

void invite_code_tidy(char code[INVITE_MAX_BYTES + 1], const char *typed) {
    size_t length = 0;
    for (; *typed && length + 2 <= INVITE_MAX_BYTES; typed++) {
        if (!isalnum((unsigned char)*typed)) continue;
        if (length % (INVITE_GROUP + 1) == INVITE_GROUP) code[length++] = '-';
        code[length++] = (char)tolower((unsigned char)*typed);
    }
    code[length] = '\0';
}
