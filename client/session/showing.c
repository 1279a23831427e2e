/* A session that is shown what a witness saw, in place of hearing from a server. */
#include "client/session/state.h"

enum { OBJECTS_MAX = 1 << 16 };

Session *session_create_replay(Atlas *atlas) {
    Session *session = session_create(&(SessionConfig){.name = "Replay", .wants_images = true});
    session->is_replay = true;
    session->atlas = session->download.atlas = atlas;
    return session;
}

bool session_is_replay(const Session *session) {
    return session->is_replay;
}

static bool can_show(const Session *session, const ObjectState *state) {
    return state->id.value && atlas_place(session->atlas, state->place) &&
           world_count(session->world) < OBJECTS_MAX;
}

static bool show_object(Session *session, const ObjectState *state) {
    if (!can_show(session, state)) return false;
    known_apply(session, &(Change){.state = *state}, 1);
    world_find(session->world, state->id)->state.motion = state->motion; /* It was merged the first time. */
    return true;
}

static bool show_scene(Session *session, const Occurrence *scene) {
    if (!scene->rules.speed_cm_s || !scene->state.id.value ||
        !atlas_place(session->atlas, scene->state.place))
        return false;
    session->rules = session->granted = scene->rules;
    replication_free(&session->replication);
    session->replication = (Replication){.local_ms = scene->at_ms};
    replication_hear(&session->replication, REPLICA_OBJECT_STATE, scene->at_ms);
    game_views_free(&session->views);
    session->views = (GameViews){0};
    known_start_afresh(session);
    known_apply(session, &(Change){.state = scene->state}, 1);
    session->joined.actor = scene->state.id;
    return known_finish_arriving(session);
}

static void show_walk(Session *session, const Occurrence *walk) {
    Object *walker = world_find(session->world, walk->id);
    if (walker) walker->state.motion = walk->motion;
}

static void show_opened(Session *session, const Occurrence *opened) {
    session->opened.count = 0;
    for (size_t i = 0; i < opened->ids_count; i++) array_push(&session->opened, opened->ids[i]);
}

static void show_chat(Session *session, const Occurrence *said) {
    SessionEvent event = {.kind = EVENT_CHAT, .chat = {.actor = said->id, .kind = said->chat_kind}};
    memcpy(event.chat.name, said->name, sizeof said->name);
    memcpy(event.chat.text, said->text, sizeof said->text);
    session_add_unasked_event(session, &event);
}

static void show_view(Session *session, const Occurrence *view) {
    GameViewMessage message = {.instance = view->instance,
                               .left = view->kind == OCCURRENCE_KIND_LEFT,
                               .score = view->score,
                               .widgets = view->run};
    memcpy(message.game, view->game, sizeof view->game);
    memcpy(message.team, view->team, sizeof view->team);
    game_views_receive(session, &message);
}

bool session_show(Session *session, const Occurrence *occurrence) {
    if (occurrence->kind == OCCURRENCE_KIND_SCENE ? !show_scene(session, occurrence) : !session->self)
        return false;
    session_step(session, occurrence->at_ms);
    switch (occurrence->kind) {
    case OCCURRENCE_KIND_SCENE: break;
    case OCCURRENCE_KIND_OBJECT: return show_object(session, &occurrence->state);
    case OCCURRENCE_KIND_GONE: known_apply(session, &(Change){true, .state.id = occurrence->id}, 1); break;
    case OCCURRENCE_KIND_WALK: show_walk(session, occurrence); break;
    case OCCURRENCE_KIND_OPENED: show_opened(session, occurrence); break;
    case OCCURRENCE_KIND_HERD:
        if (!occurrence->pasture.cell) return false;
        herds_receive(session, &(HerdMessage){occurrence->pasture, occurrence->run});
        break;
    case OCCURRENCE_KIND_CHAT: show_chat(session, occurrence); break;
    case OCCURRENCE_KIND_VIEW:
    case OCCURRENCE_KIND_LEFT: show_view(session, occurrence); break;
    case OCCURRENCE_KIND_ENDING: game_views_receive_ending(session, &occurrence->ending); break;
    }
    return true;
}
