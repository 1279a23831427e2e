/* Telling a witness what the player is shown. Without one, each of these costs a single test. */
#include "client/session/state.h"

static void tell(const Session *session, Occurrence *occurrence) {
    occurrence->at_ms = session->time_ms;
    session->witness.see(session->witness.context, occurrence);
}

/* What arrives from a new edge is told all at once, when it is shown. */
static bool is_watched(const Session *session) {
    return session->witness.see && !session->arriving;
}

void session_set_witness(Session *session, Witness witness) {
    session->witness = witness;
}

void witness_object(const Session *session, const ObjectState *state) {
    if (is_watched(session)) tell(session, &(Occurrence){OCCURRENCE_KIND_OBJECT, .state = *state});
}

void witness_gone(const Session *session, ObjectId id) {
    if (is_watched(session)) tell(session, &(Occurrence){OCCURRENCE_KIND_GONE, .id = id});
}

void witness_walk(const Session *session, const ObjectState *walker) {
    if (is_watched(session))
        tell(session, &(Occurrence){OCCURRENCE_KIND_WALK, .id = walker->id, .motion = walker->motion});
}

void witness_opened(const Session *session) {
    if (!is_watched(session)) return;
    Occurrence occurrence = {.kind = OCCURRENCE_KIND_OPENED};
    ARRAY_EACH (id, &session->opened) {
        if (occurrence.ids_count < COUNT_OF(occurrence.ids)) occurrence.ids[occurrence.ids_count++] = *id;
    }
    tell(session, &occurrence);
}

void witness_herd(const Session *session, const HerdMessage *herd) {
    if (is_watched(session))
        tell(session, &(Occurrence){OCCURRENCE_KIND_HERD, .pasture = herd->pasture, .run = herd->beasts});
}

void witness_view(const Session *session, const GameView *view) {
    if (!is_watched(session)) return;
    const GameViewMessage *shown = &view->game.shown;
    Occurrence occurrence = {OCCURRENCE_KIND_VIEW, .run = buffer_bytes(&view->widgets.encoded),
                             .instance = shown->instance, .score = shown->score};
    memcpy(occurrence.game, shown->game, sizeof occurrence.game);
    memcpy(occurrence.team, shown->team, sizeof occurrence.team);
    tell(session, &occurrence);
}

void witness_left(const Session *session, uint64_t instance) {
    if (is_watched(session)) tell(session, &(Occurrence){OCCURRENCE_KIND_LEFT, .instance = instance});
}

static void witness_chat(const Session *session, const ChatMessage *chat) {
    if (chat->kind == CHAT_KIND_WHISPER || chat->is_private) return;
    Occurrence occurrence = {OCCURRENCE_KIND_CHAT, .id = chat->actor, .chat_kind = chat->kind};
    memcpy(occurrence.name, chat->name, sizeof occurrence.name);
    memcpy(occurrence.text, chat->text, sizeof occurrence.text);
    tell(session, &occurrence);
}

void witness_event(const Session *session, const SessionEvent *event) {
    if (!is_watched(session)) return;
    if (event->kind == EVENT_CHAT) witness_chat(session, &event->chat);
    if (event->kind == EVENT_GAME_OVER)
        tell(session, &(Occurrence){OCCURRENCE_KIND_ENDING, .ending = event->ending});
}

/* In the order in which each holder was filled, which is the order that windows show. */
static void describe_contents(const Session *session, ObjectId holder, int depth) {
    WORLD_EACH_HELD (item, session->world, holder) {
        witness_object(session, &item->state);
        if (depth < HOLDER_MAX_DEPTH) describe_contents(session, item->state.id, depth + 1);
    }
}

static void describe_objects(const Session *session) {
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session->world, &cursor));) {
        if (world_find(session->world, object->state.holder)) continue;
        witness_object(session, &object->state);
        describe_contents(session, object->state.id, 0);
    }
}

static void describe_herd(const Session *session, const Pasture *pasture) {
    Buffer run = {0};
    size_t cursor = 0;
    for (const Beast *beast; (beast = beast_next(&session->replication, &cursor));) {
        if (beast_copy(beast)->referrer == pasture->cell) encode_beast(&run, beast);
    }
    witness_herd(session, &(HerdMessage){*pasture, buffer_bytes(&run)});
    buffer_free(&run);
}

void session_describe(Session *session) {
    if (!is_watched(session)) return;
    tell(session,
         &(Occurrence){OCCURRENCE_KIND_SCENE, .state = session->self->state, .rules = session->granted});
    describe_objects(session);
    witness_opened(session);
    size_t cursor = 0;
    for (const Pasture *pasture; (pasture = pasture_next(&session->replication, &cursor));)
        describe_herd(session, pasture);
    ARRAY_EACH (view, &session->views.all) witness_view(session, view);
}
