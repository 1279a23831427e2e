/* Owning, regrowth and litter among the mishaps. Nobody gets past a lock or owns too much, only litter is
 * cleared, and the audit after each commit sees to it that nothing grows back twice. */
#include "common/world/owning.h"
#include "tests/sim/chaos/state.h"

#include <inttypes.h>

void village_play(Sim *sim, Session *session) {
    static const char *const types[] = {"claim", "claim", "lock", "unlock", "let_in", "shut_out", "give_up"};
    const Rows *rows = &sim->truth->rows;
    for (int tries = 0; tries < 30 && !session_is_acting(session); tries++) {
        Action action = {.type = session_action_type(session, types[roll(sim, COUNT_OF(types))])};
        action.target = rows->items[roll(sim, (uint32_t)rows->count)].id;
        action.guest = rows->items[roll(sim, (uint32_t)rows->count)].id;
        session_act(session, action);
    }
}

static void check_admitted(Sim *sim, ObjectId actor, ObjectId holder) {
    for (const Row *row; (row = rows_find(&sim->truth->rows, holder)); holder = row->location.holder) {
        if (!ownership_admits(&row->ownership, actor))
            violate(sim, "G1: #%" PRIu64 " got past the lock of #%" PRIu64, actor.value, row->id.value);
    }
}

void village_check_move(Sim *sim, ObjectId actor, const ItemWrite *item) {
    check_admitted(sim, actor, item->id);
    check_admitted(sim, actor, item->to.holder);
}

static void note_ownership(Sim *sim, const ActionWrite *write) {
    Row *container = (Row *)rows_find(&sim->truth->rows, write->containers[0]);
    ObjectId actor = write->actors[0].id;
    if (container->ownership.owner.value && !id_equal(container->ownership.owner, actor))
        violate(sim, "G1: #%" PRIu64 " changed a container that another owns", actor.value);
    container->ownership = write->ownership;
    uint32_t owned = 0;
    ARRAY_EACH (row, &sim->truth->rows) owned += id_equal(row->ownership.owner, actor);
    if (owned > sim->rules.owned_max) violate(sim, "G3: #%" PRIu64 " owns too much", actor.value);
    sim->result.seen[SEEN_OWNING]++;
}

static void note_growth(Sim *sim, Row row) {
    if (row.location.place)
        row.location.place = arena_copy_text(&sim->arena, row.location.place, strlen(row.location.place));
    array_push(&sim->truth->rows, row);
    sim->truth->ledger.next_id++;
    sim->truth->ledger.items_made++;
    sim->result.seen[SEEN_REGROWTH]++;
}

static void note_clearing(Sim *sim, ObjectId item) {
    Rows *rows = &sim->truth->rows;
    const Row *row = rows_find(rows, item);
    if (!row->dropped_ms) violate(sim, "G1: #%" PRIu64 " was cleared away, but is no litter", item.value);
    array_remove(rows, (size_t)(row - rows->items), 1);
    sim->truth->ledger.items_removed++;
    sim->result.seen[SEEN_LITTER]++;
}

void village_note(Sim *sim, const StoreRequest *request) {
    const ActionWrite *write = &request->action;
    if (write->sets_ownership) note_ownership(sim, write);
    if (write->makes) note_growth(sim, request->rows.items[0]);
    if (write->used_up.value) note_clearing(sim, write->used_up);
}
