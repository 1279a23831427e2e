#include "tests/unit/store/sample.h"

#include "common/base/clock.h"
#include "common/base/text.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <unistd.h>

static ARRAY(StoreRequest *) made;
static pthread_mutex_t made_lock = PTHREAD_MUTEX_INITIALIZER;

Location on_ground(int32_t x, int32_t y) {
    return (Location){.place = "village", .point = {x, y}};
}

Location inside(uint64_t holder) {
    return (Location){.holder = id(holder)};
}

Location in_hand(uint64_t holder) {
    return (Location){.holder = id(holder), .in_hand = true};
}

Row row_of(uint64_t object, ObjectClass object_class, Location location) {
    return (Row){.id = id(object),
                 .version = 1,
                 .object_class = object_class,
                 .type = "thing",
                 .location = location,
                 .weight_g = 10,
                 .capacity_g = 1000};
}

StoreRequest *request(StoreKind kind) {
    StoreRequest *one = store_request_create(kind, 0);
    pthread_mutex_lock(&made_lock);
    array_push(&made, one);
    pthread_mutex_unlock(&made_lock);
    return one;
}

StoreRequest *about_account(StoreKind kind, const char *name, uint8_t token) {
    StoreRequest *one = request(kind);
    text_copy_clean(one->account.name, sizeof one->account.name, name);
    memset(one->account.token_hash, token, TOKEN_HASH_BYTES);
    return one;
}

StoreRequest *new_account(const char *name) {
    StoreRequest *one = about_account(STORE_CREATE_ACCOUNT, name, 1);
    snprintf(one->account.password_hash, PASSWORD_HASH_BYTES, "$hash of %s", name);
    array_push(&one->rows, row_of(0, OBJECT_CLASS_AVATAR, on_ground(100, 100)));
    return one;
}

StoreRequest *about_avatar(StoreKind kind, uint64_t avatar, uint64_t version) {
    StoreRequest *one = request(kind);
    one->claim = (AvatarClaim){.id = id(avatar), .version = version};
    return one;
}

StoreRequest *position(StoreKind kind, uint64_t avatar, uint64_t version, int32_t x) {
    StoreRequest *one = request(kind);
    one->position = (ActorWrite){.id = id(avatar), .version = version, .location = on_ground(x, 0)};
    return one;
}

StoreRequest *about_cells(StoreKind kind, int32_t first, int32_t last) {
    StoreRequest *one = request(kind);
    for (int32_t column = first; column <= last; column++) {
        Area area = {{column * CELL_CM, 0}, {(column + 1) * CELL_CM, CELL_CM}};
        array_push(&one->cells, (CellRow){.key = cell_key(0, column, 0), .place = "village", .area = area});
    }
    return one;
}

StoreRequest *with_blob(StoreKind kind, const char *text) {
    StoreRequest *one = request(kind);
    buffer_append(&one->blob, text, strlen(text));
    return one;
}

StoreRequest *fence_of(const Member *target) {
    StoreRequest *one = request(STORE_FENCE);
    one->fence = (LeaseRow){.epoch = target->lease.epoch, .batches = target->lease.batches};
    return one;
}

StoreRequest *with_actor(StoreRequest *action_request, uint64_t actor, uint64_t version) {
    ActionWrite *write = &action_request->action;
    write->actors[write->actor_count++] = (ActorWrite){
        .id = id(actor), .version = version, .location = on_ground(200, 300), .request = 70 + actor};
    return action_request;
}

StoreRequest *action(uint64_t actor, uint64_t version) {
    StoreRequest *one = request(STORE_COMMIT_ACTION);
    one->action.nonce.transaction = 900;
    return with_actor(one, actor, version);
}

StoreRequest *moving(StoreRequest *action_request, uint64_t item, Location to) {
    ActionWrite *write = &action_request->action;
    write->items[write->item_count++] = (ItemWrite){.id = id(item), .version = 1, .to = to};
    return action_request;
}

StoreRequest *making(StoreRequest *action_request) {
    action_request->action.makes = true;
    action_request->action.made = row_of(0, OBJECT_CLASS_ITEM, (Location){0});
    return action_request;
}

StoreRequest *using_up(StoreRequest *action_request, uint64_t item) {
    action_request->action.used_up = id(item);
    return action_request;
}

StoreRequest *claiming(StoreRequest *action_request, uint64_t container) {
    ActionWrite *write = &action_request->action;
    write->containers[write->container_count++] = id(container);
    write->sets_ownership = write->claims = true;
    write->owned_max = 1;
    write->ownership = (Ownership){.owner = write->actors[0].id, .locked = true};
    return action_request;
}

StoreRequest *growing(void) {
    StoreRequest *one = making(request(STORE_COMMIT_ACTION));
    one->action.made.location = on_ground(1, 1);
    one->action.made.origin = id(77);
    return one;
}

StoreRequest *clearing(uint64_t item) {
    return using_up(request(STORE_COMMIT_ACTION), item);
}

StoreRequest *histories_of(uint64_t item) {
    StoreRequest *one = request(STORE_FIND_HISTORIES);
    one->sought.id = id(item);
    return one;
}

StoreRequest *with_part(StoreRequest *wildlife_save, uint64_t key, const char *contents) {
    encode_wild_part(&wildlife_save->blob, &(WildPart){key, {(const uint8_t *)contents, strlen(contents)}});
    return wildlife_save;
}

StoreRequest *game_save(uint64_t revision) {
    StoreRequest *one = request(STORE_SAVE_GAMES);
    one->counters = (GameCounters){.revision = revision, .next_instance = 7, .next_serial = 20};
    return one;
}

StoreRequest *recording(StoreRequest *save, RecordKind kind, uint64_t owner, uint64_t key, const char *body) {
    GameRecord record = {
        .kind = kind, .owner = owner, .key = key, .body = {(const uint8_t *)body, strlen(body)}};
    encode_game_record(&save->blob, &record);
    return save;
}

StoreRequest *lending(StoreRequest *save, uint64_t thing, ObjectClass object_class) {
    Row row = row_of(thing, object_class, (Location){.place = BACKSTAGE});
    row.lent = true;
    array_push(&save->rows, row);
    return recording(save, RECORD_KIND_ORDER, 0, thing, "order");
}

StoreRequest *subgame_put(const char *name, const char *packed) {
    StoreRequest *one = with_blob(STORE_PUT_SUBGAME, packed);
    text_copy_clean(one->subgame_name, sizeof one->subgame_name, name);
    return one;
}

BatchOutcome run_batch(Member *member, StoreRequest *const *requests, size_t count) {
    return db_run(member->db, &member->lease, requests, count, &member->error);
}

StoreRequest *run(Member *member, StoreRequest *one) {
    if (run_batch(member, &one, 1) != BATCH_DONE) fail_msg("%s", member->error.text);
    return one;
}

static void *run_errand(void *context) {
    Errand *errand = context;
    errand->outcome = run_batch(errand->member, &errand->request, 1);
    return NULL;
}

Errand *errand_start(Member *member, StoreRequest *one) {
    Errand *errand = memory_alloc(1, sizeof *errand);
    *errand = (Errand){.member = member, .request = one};
    assert_int_equal(pthread_create(&errand->thread, NULL, run_errand, errand), 0);
    return errand;
}

BatchOutcome errand_finish(Errand *errand) {
    pthread_join(errand->thread, NULL);
    BatchOutcome outcome = errand->outcome;
    free(errand);
    return outcome;
}

void await_sessions(const char *url, int count, const char *condition) {
    char *query = memory_format("SELECT count(*) FROM pg_stat_activity WHERE %s", condition);
    for (int64_t deadline_ms = clock_now_ms() + PROCESS_PATIENCE_MS; postgres_run(url, query) != count;) {
        if (clock_now_ms() > deadline_ms) fail_msg("never %d sessions with %s", count, condition);
        usleep(2000);
    }
    free(query);
}

void make_mixed_batch(StoreRequest *batch[MIXED_BATCH_SIZE]) {
    batch[0] = moving(action(ADA, 1), COIN, in_hand(ADA));
    batch[1] = about_avatar(STORE_CLAIM_AVATAR, BEN, 0);
    batch[2] = new_account("Cy");
    batch[3] = about_account(STORE_BEGIN_SESSION, "Ada", 2);
    batch[4] = about_cells(STORE_CLAIM_CELLS, 0, 1);
    batch[5] = lending(game_save(1), ORB, OBJECT_CLASS_ITEM);
    batch[6] = request(STORE_TAKE_GAMES);
    batch[7] = subgame_put("tag", "files");
}

void assert_mixed_batch_happened_once(Member *witness, StoreRequest *const batch[MIXED_BATCH_SIZE]) {
    for (size_t i = 0; i < MIXED_BATCH_SIZE; i++) assert_int_equal(batch[i]->status, STORE_OK);
    assert_int_equal(batch[0]->action.nonce.participants_count, 2);
    assert_string_equal(ids_of(batch[1]), "2 8");
    assert_int_equal(batch[2]->account.avatar.value, SAMPLE_NEXT_ID);
    assert_int_equal(batch[3]->account.session, 2);
    assert_string_equal(ids_of(batch[4]), "4 5 6 7");
    assert_int_equal(batch[6]->counters.revision, 2);
    assert_int_equal(batch[6]->blob.size, batch[5]->blob.size);
    assert_int_equal(batch[7]->library_generation, 1);
    assert_int_equal(run(witness, request(STORE_LOAD_ALL))->ledger.items_made, 7);
    assert_int_equal(stored(witness, COIN).version, 2);
    assert_int_equal(stored(witness, BEN).version, 2);
    assert_int_equal(run(witness, request(STORE_LOAD_ALL))->ledger.next_id, SAMPLE_NEXT_ID + 1);
    assert_int_equal(run(witness, about_account(STORE_FIND_ACCOUNT, "Ada", 0))->account.session, 2);
}

Row stored(Member *member, uint64_t object) {
    const StoreRequest *all = run(member, request(STORE_LOAD_ALL));
    ARRAY_EACH (row, &all->rows) {
        if (row->id.value == object) return *row;
    }
    fail_msg("there is no row %d", (int)object);
    return (Row){0};
}

const char *wildlife_of(Member *member, uint64_t key) {
    static Buffer text;
    StoreRequest *load = request(STORE_LOAD_WILDLIFE);
    array_push(&load->cells, (CellRow){.key = key});
    WireReader in = {.rest = buffer_bytes(&run(member, load)->blob)};
    WildPart part = {0};
    if (in.rest.size) decode_wild_part(&in, &part);
    text.size = 0;
    buffer_append(&text, part.contents.data, part.contents.size);
    return buffer_text(&text);
}

const char *ids_of(const StoreRequest *done) {
    static Buffer text;
    text.size = 0;
    ARRAY_EACH (row, &done->rows) buffer_format(&text, "%s%d", text.size ? " " : "", (int)row->id.value);
    return buffer_text(&text);
}

static char *describe(const Row *row) {
    Buffer text = {0};
    const Location *at = &row->location;
    buffer_format(&text,
                  "%lu v%lu %d '%s' '%s' in %lu %d at '%s' %d %d, %u %u %d %d from %lu %d #%lu nonce %lu",
                  row->id.value, row->version, row->object_class, row->type, row->name, at->holder.value,
                  at->in_hand, at->place ? at->place : "-", at->point.x, at->point.y, row->weight_g,
                  row->capacity_g, row->own_weight, row->own_capacity, row->origin.value, row->moved,
                  row->last_request, row->nonce.transaction);
    if (row->lent) buffer_format(&text, " lent");
    for (size_t i = 0; i < row->nonce.participants_count; i++)
        buffer_format(&text, " %lu:%lu", row->nonce.participants[i].id.value,
                      row->nonce.participants[i].version);
    return (char *)buffer_text(&text);
}

void assert_same_rows(const Rows *left, const Rows *right) {
    assert_int_equal(left->count, right->count);
    for (size_t i = 0; i < left->count; i++) {
        char *one = describe(&left->items[i]), *other = describe(&right->items[i]);
        assert_string_equal(one, other);
        free(one);
        free(other);
    }
}

void assert_audit_is_clean(const char *where) {
    Audit audit = {0};
    Error error;
    if (!db_audit(where, &audit, &error)) fail_msg("%s", error.text);
    if (audit.problems.count) fail_msg("%s", audit.problems.items[0]);
    assert_true(audit.items > 0);
}

const char *empty_store(Postgres *postgres) {
    static const char *url; /* Making a database takes far longer than emptying one. */
    if (!postgres) return scratch_folder();
    if (!url) url = postgres_new_database(postgres);
    postgres_run(url, "SET client_min_messages = error; DROP SCHEMA IF EXISTS tusk CASCADE");
    return url;
}

Member member_join(const char *where, const char *name) {
    Member member = {0};
    member.db = db_open(where, &member.error);
    if (!member.db || db_join(member.db, name, true, &member.lease, &member.error) != JOIN_DONE)
        fail_msg("%s", member.error.text);
    return member;
}

static StoreRequest *furnish(void) {
    StoreRequest *edit = request(STORE_EDIT);
    array_push(&edit->rows, row_of(COIN, OBJECT_CLASS_ITEM, on_ground(0, 0)));
    array_push(&edit->rows, row_of(CHEST, OBJECT_CLASS_CONTAINER, on_ground(CELL_CM - 1, CELL_CM - 1)));
    array_push(&edit->rows, row_of(BAG, OBJECT_CLASS_ITEM, inside(CHEST)));
    array_push(&edit->rows, row_of(GEM, OBJECT_CLASS_ITEM, inside(BAG)));
    array_push(&edit->rows, row_of(ROSE, OBJECT_CLASS_ITEM, on_ground(CELL_CM, 0)));
    array_push(&edit->rows, row_of(KEY, OBJECT_CLASS_ITEM, in_hand(BEN)));
    array_push(&edit->rows, row_of(LAMP, OBJECT_CLASS_ITEM, (Location){.place = "cellar"}));
    edit->ledger = (Ledger){.next_id = SAMPLE_NEXT_ID, .items_made = 6};
    return edit;
}

Sample *sample_create(const char *where) {
    Sample *sample = memory_alloc(1, sizeof *sample);
    sample->where = where;
    sample->one = member_join(where, "one");
    sample->two = member_join(where, "two");
    assert_int_equal(run_batch(&sample->one, BATCH(new_account("Ada"), new_account("Ben"), furnish())),
                     BATCH_DONE);
    return sample;
}

void sample_destroy(Sample *sample) {
    db_close(sample->one.db);
    db_close(sample->two.db);
    free(sample);
    ARRAY_EACH (one, &made) store_request_destroy(*one);
    array_free(&made);
}

int sample_set_up(void **state) {
    Sample *sample = sample_create(empty_store(*state));
    sample->postgres = *state;
    *state = sample;
    return 0;
}

int sample_tear_down(void **state) {
    sample_destroy(*state);
    return 0;
}

int postgres_set_up(void **state) {
    *state = postgres_create();
    return 0;
}

int postgres_tear_down(void **state) {
    postgres_destroy(*state);
    return 0;
}
