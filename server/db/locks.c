#include "server/db/locks.h"

static void want_object(Locks *locks, ObjectId id) {
    if (!id.value || id_map_get(&locks->objects_by_id, id.value)) return;
    LockedObject *object = arena_alloc(&locks->arena, 1, sizeof *object);
    object->id = id;
    id_map_put(&locks->objects_by_id, id.value, object);
    array_push(&locks->objects, object);
}

static void want_participants(Locks *locks, const ActionWrite *action) {
    for (size_t i = 0; i < action->actor_count; i++) want_object(locks, action->actors[i].id);
    for (size_t i = 0; i < action->item_count; i++) want_object(locks, action->items[i].id);
    for (size_t i = 0; i < action->container_count; i++) want_object(locks, action->containers[i]);
    want_object(locks, action->used_up);
    locks->wants_ledger |= action->makes || action->used_up.value;
}

static void want_game_things(Locks *locks, const StoreRequest *save) {
    locks->wants_ledger = true;
    ARRAY_EACH (row, &save->rows) want_object(locks, row->id);
    ARRAY_EACH (id, &save->removed) want_object(locks, *id);
}

void locks_want(Locks *locks, const StoreRequest *request) {
    locks->wants_ledger |= request->kind == STORE_CREATE_ACCOUNT;
    switch (request->kind) {
    case STORE_CREATE_ACCOUNT:
    case STORE_SET_ROLE:
    case STORE_CHANGE_PASSWORD:
    case STORE_RESET_PASSWORD:
    case STORE_BEGIN_SESSION:
    case STORE_RESUME_SESSION: array_push(&locks->accounts, fold_name(request->account.name)); break;
    case STORE_CLAIM_AVATAR:
    case STORE_ADMIT_AVATAR:
    case STORE_SETTLE_AVATAR:
        want_object(locks, request->claim.id);
        locks->wants_leases = true;
        break;
    case STORE_SAVE_POSITION:
    case STORE_RELEASE_AVATAR: want_object(locks, request->position.id); break;
    case STORE_COMMIT_ACTION: want_participants(locks, &request->action); break;
    case STORE_SAVE_GAMES: want_game_things(locks, request); break;
    case STORE_TAKE_GAMES:
    case STORE_PUT_SANCTION:
    case STORE_PUT_INVITE:
    case STORE_IGNORE:
    case STORE_UNIGNORE:
    case STORE_PUT_SUBGAME:
    case STORE_CLAIM_CELLS:
    case STORE_RELEASE_CELLS:
    case STORE_SET_PLAN:
    case STORE_LOAD_ALL: /* So that its rows and its ledger agree. */
    case STORE_EDIT: locks->wants_ledger = true; break;
    case STORE_FIND_ACCOUNT:
    case STORE_LIST_SANCTIONS:
    case STORE_LIST_INVITES:
    case STORE_LIST_IGNORED:
    case STORE_LIST_LEASES:
    case STORE_LIST_PLAYERS:
    case STORE_FIND_HISTORIES:
    case STORE_LIST_OWNED:
    case STORE_LIST_LENT:
    case STORE_SEARCH:
    case STORE_LOAD_SUBGAMES:
    case STORE_LOAD_WILDLIFE:
    case STORE_SAVE_WILDLIFE:
    case STORE_LOAD_ROOM:
    case STORE_HEARTBEAT:
    case STORE_FENCE:
    case STORE_NOTHING: break;
    }
}

static int compare_ids(const void *a, const void *b) {
    uint64_t left = (*(LockedObject *const *)a)->id.value, right = (*(LockedObject *const *)b)->id.value;
    return (left > right) - (left < right);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const FoldedName *)a)->text, ((const FoldedName *)b)->text);
}

static LockedObject *find_wanted(const Locks *locks, ObjectId id) {
    return id_map_get(&locks->objects_by_id, id.value);
}

static void read_object(SqlRow *row, void *context) {
    Locks *locks = context;
    LockedObject *object = find_wanted(locks, (ObjectId){sql_next_number(row)});
    object->exists = true;
    object->is_avatar = sql_next_number(row);
    object->version = sql_next_number(row);
    object->owner = sql_next_number(row);
    object->history = sql_next_kept_bytes(row, &locks->arena);
}

static void lock_objects(Locks *locks, Sql *sql) {
    array_sort(&locks->objects, compare_ids);
    ARRAY_EACH (object, &locks->objects) {
        **object = (LockedObject){.id = (*object)->id};
        sql_ask(sql, read_object, locks,
                "SELECT id, class = 'avatar', version, owner, history FROM objects WHERE id = $1 FOR UPDATE",
                SQL_VALUES(SQL_INT((*object)->id.value)));
    }
}

static void lock_accounts(Locks *locks, Sql *sql) {
    array_sort(&locks->accounts, compare_names);
    ARRAY_EACH (name, &locks->accounts) {
        sql_do(sql, "SELECT 1 FROM accounts WHERE folded_name = $1 FOR UPDATE",
               SQL_VALUES(SQL_STRING(name->text)));
    }
}

static void read_epoch(SqlRow *row, void *context) {
    Locks *locks = context;
    array_push(&locks->alive, sql_next_number(row));
}

void locks_take(Locks *locks, Sql *sql) {
    if (locks->wants_ledger)
        sql_ask_number(sql, &locks->game_revision, "SELECT game_revision FROM ledger FOR UPDATE",
                       SQL_NO_VALUES);
    lock_objects(locks, sql);
    lock_accounts(locks, sql);
    /* Last, and on its own. A statement that waited for a lock sees the row's new owner, but not the lease
     * that the owner began meanwhile, and would take it for dead. */
    locks->alive.count = 0;
    if (locks->wants_leases) sql_ask(sql, read_epoch, locks, "SELECT epoch FROM leases", SQL_NO_VALUES);
}

LockedObject *locks_find(const Locks *locks, ObjectId id) {
    LockedObject *found = find_wanted(locks, id);
    return found && found->exists ? found : NULL;
}

void locks_note_insert(Locks *locks, const Row *row) {
    *find_wanted(locks, row->id) = (LockedObject){.id = row->id, .exists = true, .version = row->version};
}

void locks_note_delete(Locks *locks, ObjectId id) {
    find_wanted(locks, id)->exists = false;
}

bool locks_owner_is_alive(const Locks *locks, const LockedObject *avatar) {
    ARRAY_EACH (epoch, &locks->alive) {
        if (*epoch == avatar->owner) return true;
    }
    return false;
}

void locks_free(Locks *locks) {
    arena_free(&locks->arena);
    id_map_free(&locks->objects_by_id);
    array_free(&locks->objects);
    array_free(&locks->accounts);
    array_free(&locks->alive);
}
