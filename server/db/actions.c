/* The one write that decides an action. */
#include "common/base/text.h"
#include "server/db/histories.h"
#include "server/db/objects.h"
#include "server/db/queries.h"

static bool has_version(const Locks *locks, ObjectId id, uint64_t version) {
    const LockedObject *object = locks_find(locks, id);
    return object && object->version == version;
}

static bool versions_match(const Locks *locks, const ActionWrite *action) {
    for (size_t i = 0; i < action->actor_count; i++) {
        if (!has_version(locks, action->actors[i].id, action->actors[i].version)) return false;
    }
    for (const ItemWrite *item = action->items; item < action->items + action->item_count; item++) {
        if (item->must_match && !has_version(locks, item->id, item->version)) return false;
    }
    return true;
}

/* False if it has no row, or the nonce no room. One that is named twice takes part once. */
static bool add_participant(const Locks *locks, Nonce *nonce, ObjectId id) {
    for (size_t i = 0; i < nonce->participants_count; i++) {
        if (id_equal(nonce->participants[i].id, id)) return true;
    }
    const LockedObject *object = locks_find(locks, id);
    if (!object || nonce->participants_count == PARTICIPANTS_MAX) return false;
    nonce->participants[nonce->participants_count++] =
        (Participant){.id = id, .version = object->version + 1};
    return true;
}

static bool fill_nonce(const Locks *locks, ActionWrite *action) {
    Nonce *nonce = &action->nonce;
    bool ok = true;
    nonce->participants_count = 0;
    for (size_t i = 0; i < action->item_count; i++) ok &= add_participant(locks, nonce, action->items[i].id);
    if (action->used_up.value) ok &= add_participant(locks, nonce, action->used_up);
    for (size_t i = 0; i < action->container_count; i++)
        ok &= add_participant(locks, nonce, action->containers[i]);
    for (size_t i = 0; i < action->actor_count; i++)
        ok &= add_participant(locks, nonce, action->actors[i].id);
    return ok;
}

/* The values $1 to $3 of each write below. */
#define STAMP_VALUES(batch, object, nonce)                                                                   \
    SQL_INT((object).value), SQL_INT(locks_find(&(batch)->locks, object)->version), SQL_BYTES(nonce)

/* In a trade, the one who gives it. Nobody, if the write is no player's own request. */
static ObjectId mover_to(const ActionWrite *action, Location to) {
    const ActorWrite *actor =
        &action->actors[action->actor_count == 2 && id_equal(to.holder, action->actors[0].id)];
    return action->actor_count && actor->request ? actor->id : NO_OBJECT;
}

/* What it gives lasts as long as the batch. */
static Bytes history_after(Batch *batch, Bytes before, const ActionWrite *action, Location to) {
    Happening happening = {
        .at_ms = action->at_ms, .holder = to.holder, .in_hand = to.in_hand, .point = to.point};
    memcpy(happening.verb, action->verb, sizeof happening.verb);
    if (to.place) text_copy_clean(happening.place, sizeof happening.place, to.place);
    batch->happening.size = batch->history.size = 0;
    encode_happening(&batch->happening, &happening);
    history_extend(&batch->history, before, mover_to(action, to), buffer_bytes(&batch->happening));
    size_t size = batch->history.size;
    return (Bytes){memcpy(arena_alloc(&batch->locks.arena, size, 1), batch->history.data, size), size};
}

static void write_item(Batch *batch, const ActionWrite *action, const ItemWrite *item, Bytes nonce) {
    LockedObject *locked = locks_find(&batch->locks, item->id);
    locked->history = history_after(batch, locked->history, action, item->to);
    sql_do(batch->sql,
           "UPDATE objects SET (version, nonce, holder, in_hand, place, x_cm, y_cm, moved, last_request, "
           "dropped_ms, history) = ($2, $3, $4, $5, $6, $7, $8, 1, coalesce($9, last_request), $10, $11) "
           "WHERE id = $1",
           SQL_VALUES(STAMP_VALUES(batch, item->id, nonce), LOCATION_VALUES(item->to),
                      SQL_INT_IF(item->order, item->order), SQL_INT_IF(item->dropped_ms, item->dropped_ms),
                      SQL_BYTES(locked->history)));
}

static void write_container(Batch *batch, ObjectId container, Bytes nonce) {
    sql_do(batch->sql, "UPDATE objects SET (version, nonce) = ($2, $3) WHERE id = $1",
           SQL_VALUES(STAMP_VALUES(batch, container, nonce)));
}

static void write_actor(Batch *batch, const ActorWrite *actor, Bytes nonce) {
    sql_do(
        batch->sql,
        "UPDATE objects SET (version, nonce, holder, in_hand, place, x_cm, y_cm, last_request, capacity_g) = "
        "($2, $3, $4, $5, $6, $7, $8, coalesce($9, last_request), "
        "CASE WHEN capacity_g < $10 THEN $10 ELSE capacity_g END) WHERE id = $1",
        SQL_VALUES(STAMP_VALUES(batch, actor->id, nonce), LOCATION_VALUES(actor->location),
                   SQL_INT_IF(actor->request, actor->request), SQL_INT(actor->capacity_g)));
}

static void make_item(Batch *batch, StoreRequest *request) {
    ActionWrite *action = &request->action;
    Row row = action->made;
    row.id.value = sql_number(
        batch->sql,
        "UPDATE ledger SET next_id = next_id + 1, items_made = items_made + 1 RETURNING next_id - 1",
        SQL_NO_VALUES);
    row.version = 1;
    row.moved = action->actor_count != 0;
    if (row.moved) row.location = (Location){.holder = action->actors[0].id, .in_hand = true};
    action->nonce.participants[action->nonce.participants_count++] = (Participant){row.id, row.version};
    row.nonce = action->nonce;
    objects_write(batch->sql, &row);
    Bytes first_move = history_after(batch, (Bytes){0}, action, row.location);
    sql_do(batch->sql, "UPDATE objects SET history = $2 WHERE id = $1",
           SQL_VALUES(SQL_INT(row.id.value), SQL_BYTES(first_move)));
    array_push(&request->rows, row);
}

static void use_up(Batch *batch, const ActionWrite *action) {
    ObjectId item = action->used_up;
    Bytes history = history_after(batch, locks_find(&batch->locks, item)->history, action, (Location){0});
    histories_keep_departed(batch->sql, item, &history);
    locks_note_delete(&batch->locks, item);
    sql_do(batch->sql, "DELETE FROM objects WHERE id = $1", SQL_VALUES(SQL_INT(item.value)));
    sql_do(batch->sql, "UPDATE ledger SET items_removed = items_removed + 1", SQL_NO_VALUES);
}

static void write_participants(Batch *batch, const ActionWrite *action) {
    batch->nonce.size = 0;
    encode_nonce(&batch->nonce, &action->nonce);
    Bytes nonce = buffer_bytes(&batch->nonce);
    for (size_t i = 0; i < action->item_count; i++) write_item(batch, action, &action->items[i], nonce);
    for (size_t i = 0; i < action->container_count; i++) write_container(batch, action->containers[i], nonce);
    for (size_t i = 0; i < action->actor_count; i++) write_actor(batch, &action->actors[i], nonce);
    if (action->sets_ownership)
        objects_write_ownership(batch->sql, action->containers[0], &action->ownership);
}

/* Neither count can change meanwhile: a claim holds its actor's lock, and making an item the ledger's. */
static bool breaks_a_rule(Sql *sql, const ActionWrite *action) {
    if (action->claims) {
        return sql_number(sql, "SELECT count(*) FROM objects WHERE keeper = $1",
                          SQL_VALUES(SQL_INT(action->ownership.owner.value))) >= action->owned_max;
    }
    return action->makes && !action->actor_count &&
           sql_number(sql, "SELECT 1 FROM objects WHERE origin = $1 AND (moved = 0 OR $2 = 1) LIMIT 1",
                      SQL_VALUES(SQL_INT(action->made.origin.value), SQL_INT(action->made_is_unique)));
}

void query_commit_action(Batch *batch, StoreRequest *request) {
    ActionWrite *action = &request->action;
    if (!versions_match(&batch->locks, action) || !fill_nonce(&batch->locks, action)) {
        request->status = STORE_CONFLICT;
    } else if (breaks_a_rule(batch->sql, action)) {
        request->status = STORE_REFUSED;
    }
    if (request->status != STORE_OK) {
        action->nonce.participants_count = 0;
        return;
    }
    for (size_t i = 0; i < action->nonce.participants_count; i++)
        locks_find(&batch->locks, action->nonce.participants[i].id)->version++;
    if (action->makes) make_item(batch, request);
    if (action->used_up.value) use_up(batch, action);
    write_participants(batch, action);
    for (size_t i = 0; action->loads_items && i < action->item_count; i++)
        objects_load_tree(batch->sql, action->items[i].id, request);
}

void query_list_owned(Batch *batch, StoreRequest *request) {
    objects_load_owned(batch->sql, request);
}
