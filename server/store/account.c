#include "server/store/account.h"

const Sanction *sanctions_find(const Sanctions *sanctions, SanctionKind kind) {
    const Sanction *longest = NULL;
    ARRAY_EACH (sanction, sanctions) {
        if (sanction->kind == kind && (!longest || sanction->until_ms > longest->until_ms))
            longest = sanction;
    }
    return longest;
}
