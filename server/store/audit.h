/* Checks stored rows against the item guarantees. It shares no code with what keeps them. */
#pragma once

#include "server/store/request.h"

enum { AUDIT_MAX_PROBLEMS = 100 };

typedef struct {
    size_t items, containers, avatars, owned;
    uint64_t items_made, items_removed; /* Ever, by the ledger. */
    ARRAY(char *) problems;             /* The first AUDIT_MAX_PROBLEMS. */
} Audit;

void audit_rows(Audit *audit, const Rows *rows, const Ledger *ledger);
/* That the subgames have not lost track of anything. `records` is the blob of the same STORE_LOAD_ALL. */
void audit_game_things(Audit *audit, const Rows *rows, Bytes records);
void audit_report(Audit *audit, const char *format, ...) PRINTF_LIKE(2);
void audit_free(Audit *audit);
