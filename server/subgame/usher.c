#include "server/subgame/usher.h"

#include "server/edge/outlook.h"
#include "server/subgame/figures.h"
#include "server/subgame/inspection.h"
#include "server/subgame/library.h"
#include "server/subgame/people.h"
#include "server/subgame/seating.h"
#include "server/subgame/veils.h"
#include "server/subgame/views.h"

enum {
    ASK_AGAIN_MS = 500,
    CALL_PATIENCE_MS = 15 * 1000, /* Longer than any failover. */
    REACH_SLACK_CM = 100,         /* The caller saw a walking target a moment ago. */
    LIST_BYTES_PER_MS = 500,
    GUESTS_CHECK_MS = 1000,
    FADED_VIEW_MS = 30 * 1000,
    NOTICES_MAX_PER_CHECK = 50, /* More would only swamp the link, and get the client dropped. */
};

/* A player at this edge. */
typedef struct {
    ObjectId id;
    Views views;
    bool is_stale;
    bool has_faded; /* Its figures have moved, for which a private view can wait. */
    GameCall call;  /* Its request is 0 unless it waits for an answer. */
    bool was_sent;
    int notices;
    int64_t called_ms, ask_due_ms, list_due_ms, updated_ms;
} Guest;

static Guest *find_guest(const Games *games, ObjectId id) {
    return id_map_get(&games->guests, id.value);
}

static void make_stale(Games *games, Guest *guest) {
    if (!guest || guest->is_stale) return;
    guest->is_stale = true;
    array_push(&games->stale_guests, guest->id);
}

static void destroy_guest(Guest *guest) {
    if (guest) array_free(&guest->views.shown);
    free(guest);
}

static void arrived(void *context, ObjectId avatar) {
    Games *games = context;
    destroy_guest(id_map_remove(&games->guests, avatar.value));
    Guest *guest = memory_alloc(1, sizeof *guest);
    guest->id = avatar;
    id_map_put(&games->guests, avatar.value, guest);
    make_stale(games, guest);
}

static void called(void *context, ObjectId avatar, const GameCall *call) {
    Games *games = context;
    Guest *guest = find_guest(games, avatar);
    if (!guest) return;
    if (!guest->call.request) array_push(&games->callers, avatar);
    guest->call = *call;
    guest->was_sent = false;
    guest->called_ms = games->now_ms;
    guest->ask_due_ms = 0;
}

static bool is_of_own_game(void *context, ObjectId viewer, ObjectId object) {
    const Games *games = context;
    return seats_are_shared(games, &games->follower.records, viewer, object);
}

EdgeHooks usher_hooks(Games *games) {
    return (EdgeHooks){veils_hide, arrived, called, games, inspection_answer, is_of_own_game};
}

/* A game's key stands for all of its instances. */
static void note_instance(Games *games, uint64_t instance) {
    id_map_put_number(&games->changed_instances, instance, instance);
}

/* Whether more than its walk, looks or pose has changed since this was last asked. */
static bool has_changed_in_earnest(Games *games, const Record *record) {
    const Figure *figure = record->figure;
    uint64_t digest = hash_bytes(hash_mix(figure->engaged_by), figure->name, strlen(figure->name)) | 1;
    if (id_map_get_number(&games->figure_digests, record->key) == digest) return false;
    id_map_put_number(&games->figure_digests, record->key, digest);
    return true;
}

static void note_figure(Games *games, const Record *record, RecordKind changed) {
    Guest *owner = find_guest(games, record->figure->mien.owner);
    if (changed == RECORD_KIND_SAVED || has_changed_in_earnest(games, record)) make_stale(games, owner);
    if (owner) owner->has_faded = true;
    note_instance(games, record->owner);
    if (record->figure->engaged_by) note_instance(games, record->figure->engaged_by);
}

static void note_object(Games *games, ObjectId id, RecordKind changed) {
    const Record *figure = figure_find(&games->follower.records, id);
    if (figure) {
        note_figure(games, figure, changed);
        return;
    }
    make_stale(games, find_guest(games, id));
    /* A figure that has gone is known only to the edge, for a moment longer. */
    const Object *shown = world_find(edge_replicas(games->config.edge), id);
    if (shown) make_stale(games, find_guest(games, shown->state.mien.owner));
    id_map_remove(&games->figure_digests, id.value);
}

void usher_note_change(Games *games, const GameRecord *change) {
    if (!games->config.edge || change->kind == RECORD_KIND_ORDER) return;
    if (change->kind == RECORD_KIND_INSTANCE) {
        note_instance(games, change->key);
        return;
    }
    if (change->kind != RECORD_KIND_LOAN && change->kind != RECORD_KIND_ROOM)
        note_object(games, (ObjectId){change->key}, change->kind);
    if (change->kind != RECORD_KIND_SAVED && change->kind != RECORD_KIND_RECEIPT &&
        change->kind != RECORD_KIND_PASSAGE)
        note_instance(games, change->owner);
}

void usher_refresh_all(Games *games) {
    id_map_free(&games->figure_digests);
    size_t cursor = 0;
    for (Guest *guest; (guest = id_map_next(&games->guests, &cursor));) make_stale(games, guest);
}

static void update(Games *games, Guest *guest) {
    if (!edge_is_playing(games->config.edge, guest->id)) return;
    guest->has_faded = false;
    guest->updated_ms = games->now_ms;
    if (!views_update(games, guest->id, &guest->views)) make_stale(games, guest);
}

static void answer(Games *games, Guest *guest, GameAnswerMessage message) {
    message.request = guest->call.request;
    guest->call.request = 0;
    update(games, guest);
    edge_tell(games->config.edge, guest->id, &(Message){MESSAGE_GAME_ANSWER, .game_answer = message});
}

void usher_pass_answer(Games *games, const GameAnswerMessage *message) {
    Guest *guest = find_guest(games, message->actor);
    if (guest && guest->call.request == message->request) answer(games, guest, *message);
}

static void notify(Games *games, ObjectId player, const Message *message) {
    Guest *guest = find_guest(games, player);
    if (!guest || guest->notices == NOTICES_MAX_PER_CHECK) return;
    guest->notices++;
    edge_tell(games->config.edge, player, message);
}

void usher_pass_notice(Games *games, const GameNoticeMessage *notice) {
    Message message = {MESSAGE_CHAT, .chat.kind = CHAT_KIND_NOTICE};
    memcpy(message.chat.text, notice->text, sizeof notice->text);
    RecordList seats = records_of(&games->follower.records, RECORD_KIND_SEAT, notice->instance);
    if (notice->player.value) {
        notify(games, notice->player, &message);
    } else {
        ARRAY_EACH (seat, &seats) notify(games, (ObjectId){(*seat)->key}, &message);
    }
}

static void answer_with_list(Games *games, Guest *guest) {
    if (games->now_ms < guest->list_due_ms || !games->follower.revision) return;
    Buffer list = {0};
    views_list_instances(games, guest->id, &list);
    guest->list_due_ms = games->now_ms + (int64_t)(list.size / LIST_BYTES_PER_MS);
    answer(games, guest, (GameAnswerMessage){.instances = buffer_bytes(&list)});
    buffer_free(&list);
}

/* Fills in the instance, if the caller left that open. */
static Result check_action(const Games *games, const Object *actor, GameCall *call) {
    const Records *records = &games->follower.records;
    const World *world = edge_replicas(games->config.edge);
    RecordList seats = records_for(records, RECORD_KIND_SEAT, actor->state.id.value);
    ARRAY_EACH (seat, &seats) {
        const Subgame *subgame =
            library_of_instance(&games->library, records_get(records, RECORD_KIND_INSTANCE, (*seat)->owner));
        const GameAction *action = subgame ? package_action(subgame->package, call->name) : NULL;
        if (!action || (call->instance && call->instance != (*seat)->owner)) continue;
        call->instance = (*seat)->owner;
        const Object *target = world_find(world, call->target);
        const ObjectType *type = target ? types_find(subgame->package->types, target->state.type) : NULL;
        Rules rules = edge_rules_for(games->config.edge, actor->state.id);
        Situation situation = {world, games->config.atlas, &rules, actor, .at_ms = games->now_ms};
        return game_action_check_target(action, &situation, call->target, type, call->point, REACH_SLACK_CM);
    }
    return call->instance ? RESULT_NOT_IN_GAME : RESULT_UNKNOWN_ACTION;
}

static void petition(Games *games, Guest *guest) {
    const World *world = edge_replicas(games->config.edge);
    const Object *actor = world_find(world, guest->id);
    Buffer items = {0};
    people_list_items(world, guest->id, &items);
    PetitionMessage message = {guest->call, actor->state, buffer_bytes(&items),
                               .target = world_state_or_id(world, guest->call.target)};
    if (message.call.verb == GAME_VERB_ACT) message.objection = check_action(games, actor, &message.call);
    games_tell_steward(games, &(Message){MESSAGE_PETITION, .petition = message});
    buffer_free(&items);
    guest->was_sent = true;
    guest->ask_due_ms = games->now_ms + ASK_AGAIN_MS;
}

static void pursue_call(Games *games, Guest *guest) {
    if (!edge_is_playing(games->config.edge, guest->id)) {
        guest->call.request = 0;
    } else if (games->now_ms - guest->called_ms > CALL_PATIENCE_MS) {
        answer(games, guest,
               (GameAnswerMessage){.result = guest->was_sent ? RESULT_UNKNOWN : RESULT_UNAVAILABLE});
    } else if (guest->call.verb == GAME_VERB_LIST) {
        answer_with_list(games, guest);
    } else if (games->now_ms >= guest->ask_due_ms && games->follower.revision &&
               games_steward(games) != NO_MEMBER) {
        petition(games, guest);
    }
}

void usher_flush(Games *games) {
    size_t kept = 0;
    ARRAY_EACH (id, &games->callers) {
        Guest *guest = find_guest(games, *id);
        if (guest && guest->call.request) pursue_call(games, guest);
        if (guest && guest->call.request) games->callers.items[kept++] = *id;
    }
    games->callers.count = kept;
}

static void check_guests(Games *games) {
    Keys gone = {0};
    size_t cursor = 0;
    for (Guest *guest; (guest = id_map_next(&games->guests, &cursor));) {
        guest->notices = 0;
        if (guest->has_faded && games->now_ms - guest->updated_ms >= FADED_VIEW_MS) make_stale(games, guest);
        if (!edge_is_playing(games->config.edge, guest->id)) array_push(&gone, guest->id.value);
    }
    ARRAY_EACH (id, &gone) destroy_guest(id_map_remove(&games->guests, *id));
    array_free(&gone);
}

static void make_players_stale(Games *games, uint64_t instance) {
    const Subgame *subgame = library_of_instance(
        &games->library, records_get(&games->follower.records, RECORD_KIND_INSTANCE, instance));
    if (!subgame || subgame->package->has_private_views) return;
    RecordList seats = records_of(&games->follower.records, RECORD_KIND_SEAT, instance);
    ARRAY_EACH (seat, &seats) make_stale(games, find_guest(games, (ObjectId){(*seat)->key}));
}

static void spread_changes(Games *games) {
    size_t cursor = 0;
    for (uintptr_t instance; (instance = (uintptr_t)id_map_next(&games->changed_instances, &cursor));) {
        RecordList sharing = records_of(&games->follower.records, RECORD_KIND_INSTANCE, instance);
        ARRAY_EACH (each, &sharing) make_players_stale(games, (*each)->key);
        make_players_stale(games, instance);
    }
    id_map_free(&games->changed_instances);
}

/* Those whose views must wait go to the back, ahead of any that become stale later. */
void usher_tick(Games *games) {
    if (!games->config.edge) return;
    spread_changes(games);
    size_t count = games->stale_guests.count;
    for (size_t i = 0; i < count; i++) {
        Guest *guest = find_guest(games, games->stale_guests.items[i]);
        if (!guest || !guest->is_stale) continue;
        guest->is_stale = false;
        update(games, guest);
    }
    if (count) array_remove(&games->stale_guests, 0, count);
    if (games->now_ms < games->guests_due_ms) return;
    games->guests_due_ms = games->now_ms + GUESTS_CHECK_MS;
    check_guests(games);
}

void usher_free(Games *games) {
    size_t cursor = 0;
    for (Guest *guest; (guest = id_map_next(&games->guests, &cursor));) destroy_guest(guest);
    id_map_free(&games->guests);
    id_map_free(&games->changed_instances);
    array_free(&games->callers);
    id_map_free(&games->figure_digests);
    array_free(&games->stale_guests);
}
