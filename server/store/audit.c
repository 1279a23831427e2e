#include "server/store/audit.h"

#include "common/base/id_map.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const Row *row;
    uint64_t load_g;
    size_t in_hand, stowed;
} Tally;

void audit_report(Audit *audit, const char *format, ...) {
    if (audit->problems.count == AUDIT_MAX_PROBLEMS) return;
    Error raw, clean;
    va_list args;
    va_start(args, format);
    vsnprintf(raw.text, sizeof raw.text, format, args);
    va_end(args);
    error_format(&clean, "%s", raw.text);
    array_push(&audit->problems, memory_copy_text(clean.text));
}

static void report(Audit *audit, const Row *row, const char *problem) {
    audit_report(audit, "%s %" PRIu64 " %s", row->type, row->id.value, problem);
}

static void check_location(Audit *audit, const IdMap *tallies, const Row *row) {
    const Location *at = &row->location;
    if (at->holder.value && at->place) report(audit, row, "is both in a holder and on the ground");
    if (!at->holder.value && !at->place) report(audit, row, "is nowhere");
    if (!at->holder.value) return;
    if (row->object_class != OBJECT_CLASS_ITEM) report(audit, row, "is in a holder, but is not an item");
    Tally *holder = id_map_get(tallies, at->holder.value);
    if (!holder) {
        report(audit, row, "is in a holder that does not exist");
    } else if (at->in_hand) {
        holder->in_hand++;
    } else {
        holder->stowed++;
    }
}

static void add_weight_to_holders(Audit *audit, const IdMap *tallies, const Row *row) {
    int depth = 0;
    for (const Row *at = row; !at->location.in_hand;) {
        Tally *holder = id_map_get(tallies, at->location.holder.value);
        if (!holder) return;
        if (holder->row == row || ++depth > HOLDER_MAX_DEPTH) {
            report(audit, row, holder->row == row ? "is inside itself" : "is nested too deep");
            return;
        }
        holder->load_g += row->weight_g;
        at = holder->row;
    }
}

static void check_contents(Audit *audit, const Tally *tally) {
    const Row *row = tally->row;
    if (tally->in_hand && row->object_class != OBJECT_CLASS_AVATAR)
        report(audit, row, "has a hand, but is no avatar");
    if (tally->in_hand > 1) report(audit, row, "has more than one item in its hand");
    if (tally->stowed > HOLDER_MAX_ITEMS) report(audit, row, "holds too many items");
    if (tally->load_g > row->capacity_g || (tally->stowed && !row->capacity_g))
        report(audit, row, "holds more than its capacity");
}

static void check_identity(Audit *audit, IdMap *origins, const Row *row, const Ledger *ledger) {
    uint64_t next = row_is_from_subgame(row) ? GAME_ID_BIT | ledger->next_game_serial : ledger->next_id;
    if (row->id.value >= next) report(audit, row, "has an id that the store never gave out");
    /* One that has been moved may have grown back since. */
    if (!row->origin.value || (row->moved && row->object_class == OBJECT_CLASS_ITEM)) return;
    if (id_map_get(origins, row->origin.value)) report(audit, row, "is a second copy of one map object");
    id_map_put(origins, row->origin.value, (void *)row);
}

static void check_customs(Audit *audit, const IdMap *tallies, const Row *row) {
    if (row->dropped_ms && row->location.holder.value)
        report(audit, row, "is litter, but is not on the ground");
    if (!row->ownership.owner.value) {
        if (row->ownership.locked) report(audit, row, "is locked, but has no owner");
        return;
    }
    audit->owned++;
    if (row->object_class != OBJECT_CLASS_CONTAINER) report(audit, row, "is owned, but is no container");
    const Tally *owner = id_map_get(tallies, row->ownership.owner.value);
    if (!owner || owner->row->object_class != OBJECT_CLASS_AVATAR)
        report(audit, row, "is owned by no player");
}

void audit_rows(Audit *audit, const Rows *rows, const Ledger *ledger) {
    Tally *all = memory_alloc(rows->count, sizeof *all);
    IdMap tallies = {0}, origins = {0};
    size_t *counts[] = {[OBJECT_CLASS_ITEM] = &audit->items,
                        [OBJECT_CLASS_CONTAINER] = &audit->containers,
                        [OBJECT_CLASS_AVATAR] = &audit->avatars};
    for (size_t i = 0; i < rows->count; i++) {
        all[i].row = &rows->items[i];
        id_map_put(&tallies, rows->items[i].id.value, &all[i]);
    }
    ARRAY_EACH (row, rows) {
        ++*counts[row->object_class];
        check_identity(audit, &origins, row, ledger);
        check_location(audit, &tallies, row);
        check_customs(audit, &tallies, row);
        add_weight_to_holders(audit, &tallies, row);
    }
    for (size_t i = 0; i < rows->count; i++) check_contents(audit, &all[i]);
    audit->items_made = ledger->items_made;
    audit->items_removed = ledger->items_removed;
    if (audit->items + ledger->items_removed != ledger->items_made) {
        audit_report(audit, "there are %zu items, but %" PRIu64 " were made and %" PRIu64 " removed",
                     audit->items, ledger->items_made, ledger->items_removed);
    }
    id_map_free(&origins);
    id_map_free(&tallies);
    free(all);
}

static void collect_keys(Audit *audit, Bytes records, IdMap *loans, IdMap *orders) {
    for (WireReader in = {.rest = records}; in.rest.size;) {
        GameRecord record;
        decode_game_record(&in, &record);
        if (in.failed) {
            audit_report(audit, "a subgame's record is damaged");
            return;
        }
        if (record.key && record.kind == RECORD_KIND_LOAN) id_map_put_number(loans, record.key, 1);
        if (record.key && record.kind == RECORD_KIND_ORDER) id_map_put_number(orders, record.key, 1);
    }
}

void audit_game_things(Audit *audit, const Rows *rows, Bytes records) {
    IdMap loans = {0}, orders = {0};
    collect_keys(audit, records, &loans, &orders);
    ARRAY_EACH (row, rows) {
        if (id_map_get_number(&orders, row->id.value)) continue;
        if (location_is_backstage(row->location)) report(audit, row, "is backstage, but no order is for it");
        if (row->lent && !id_map_get_number(&loans, row->id.value))
            report(audit, row, "is lent, but no subgame will take it back");
    }
    id_map_free(&loans);
    id_map_free(&orders);
}

void audit_free(Audit *audit) {
    ARRAY_EACH (problem, &audit->problems) free(*problem);
    array_free(&audit->problems);
}
