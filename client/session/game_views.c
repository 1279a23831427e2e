/* The instances that the player is in: what they show, offer and change. */
#include "client/session/state.h"

enum {
    VIEWS_MAX = 128,
    STALE_VIEW_LIFE_MS = 1500, /* After resuming, for the new edge to send it again. */
};

static void remove_view(Session *session, size_t index) {
    GameViews *views = &session->views;
    witness_left(session, views->all.items[index].game.shown.instance);
    widget_run_free(&views->all.items[index].widgets);
    array_remove(&views->all, index, 1);
}

/* Where it is or belongs. Older instances have lower ids. */
static size_t place_of(const GameViews *views, uint64_t instance) {
    size_t index = 0;
    while (index < views->all.count && views->all.items[index].game.shown.instance < instance) index++;
    return index;
}

static void drop_view(Session *session, uint64_t instance) {
    const GameViews *views = &session->views;
    size_t index = place_of(views, instance);
    if (index < views->all.count && views->all.items[index].game.shown.instance == instance)
        remove_view(session, index);
}

static void insert_view(GameViews *views, const GameView *view) {
    size_t index = place_of(views, view->game.shown.instance);
    array_push(&views->all, *view);
    memmove(views->all.items + index + 1, views->all.items + index,
            (views->all.count - 1 - index) * sizeof *view);
    views->all.items[index] = *view;
}

void game_views_receive(Session *session, const GameViewMessage *message) {
    GameViews *views = &session->views;
    drop_view(session, message->instance);
    if (message->left || views->all.count == VIEWS_MAX) return;
    GameView view = {.game.shown = *message};
    view.game.shown.widgets = (Bytes){0};
    widget_run_set(&session->replication, &view.widgets, message->widgets);
    insert_view(views, &view);
    witness_view(session, &view);
}

void game_views_drop_if_stale(Session *session, uint64_t instance) {
    GameViews *views = &session->views;
    size_t index = place_of(views, instance);
    if (index < views->all.count && views->all.items[index].is_stale) drop_view(session, instance);
}

void game_views_receive_ending(Session *session, const GameEnding *ending) {
    GameViews *views = &session->views;
    game_views_drop_if_stale(session, ending->instance);
    for (size_t i = 0; i < COUNT_OF(views->ended); i++) {
        if (views->ended[i] == ending->instance) return;
    }
    views->ended[views->ended_count++ % COUNT_OF(views->ended)] = ending->instance;
    session_add_unasked_event(
        session, &(SessionEvent){.kind = EVENT_GAME_OVER, .instance = ending->instance, .ending = *ending});
}

void game_views_lose_connection(Session *session) {
    ARRAY_EACH (view, &session->views.all) view->is_stale = true;
}

void game_views_resume(Session *session) {
    session->views.stale_until_ms = session->local_ms + STALE_VIEW_LIFE_MS;
}

void game_views_step(Session *session) {
    GameViews *views = &session->views;
    for (size_t i = views->all.count; i-- > 0;) {
        if (views->all.items[i].is_stale && session->local_ms >= views->stale_until_ms)
            remove_view(session, i);
    }
}

bool game_views_await_files(const Session *session) {
    ARRAY_EACH (view, &session->views.all) {
        if (library_is_fetching(session, view->game.shown.game)) return true;
    }
    return false;
}

void game_views_free(GameViews *views) {
    ARRAY_EACH (view, &views->all) widget_run_free(&view->widgets);
    array_free(&views->all);
}

/* NULL until its files have arrived. */
static const Package *package_of(const Session *session, const GameView *view) {
    return session_subgame(session, view->game.shown.game);
}

const JoinedGame *session_joined_game_at(const Session *session, size_t index) {
    ARRAY_EACH (view, &session->views.all) {
        if (!package_of(session, view) || index-- != 0) continue;
        view->game.widgets = *widget_run_read(&session->replication, &view->widgets);
        return &view->game;
    }
    return NULL;
}

bool session_offered_action_at(const Session *session, size_t index, OfferedAction *offered) {
    ARRAY_EACH (view, &session->views.all) {
        const GameViewMessage *shown = &view->game.shown;
        const Package *package = package_of(session, view);
        for (size_t i = 0; package && i < shown->actions_count; i++) {
            const GameAction *action = package_action(package, shown->actions[i]);
            if (!action || index-- != 0) continue;
            *offered = (OfferedAction){shown->instance, action};
            return true;
        }
    }
    return false;
}

/* Among equals the youngest instance wins, which is a child rather than its parent. */
static const ObjectType *type_in_joined_games(const Session *session, const char *name) {
    const ObjectType *type = NULL;
    TypeChange strongest = TYPE_FOLLOWS;
    ARRAY_EACH (view, &session->views.all) {
        const Package *package = package_of(session, view);
        if (!package) continue;
        TypeChange change = types_change(package->types, name);
        if (change < strongest) continue;
        strongest = change;
        type = types_find(package->types, name);
    }
    return type;
}

const ObjectType *session_type(const Session *session, const char *name) {
    const ObjectType *type = type_in_joined_games(session, name);
    if (!type) type = types_find(atlas_types(session->atlas), name);
    const Package *package;
    for (size_t i = 0; !type && (package = session_subgame_at(session, i)); i++)
        type = types_find(package->types, name);
    return type;
}

static bool is_in(const Session *session, const Package *package) {
    ARRAY_EACH (view, &session->views.all) {
        if (strcmp(view->game.shown.game, package->name) == 0) return true;
    }
    return false;
}

static bool is_lent(const Session *session, ObjectId id) {
    const Object *object = world_find(session->world, id);
    return object && object->state.lent;
}

static bool is_figure(const Session *session, ObjectId id) {
    const Object *object = world_find(session->world, id);
    return object && object->state.object_class == OBJECT_CLASS_FIGURE;
}

bool session_may_be_overridden(const Session *session, Action action) {
    if (!action.type || !session->self || is_figure(session, action.item) ||
        is_figure(session, action.target))
        return false;
    ObjectId item = action.type->uses_hand ? session->self->state.hand : action.item;
    bool concerns_lent = is_lent(session, item) || is_lent(session, action.target);
    const Package *package;
    for (size_t i = 0; (package = session_subgame_at(session, i)); i++) {
        const Override *override =
            package_override_in(package, action.type->name, session->self->state.place);
        if (override &&
            (package->instancing == INSTANCES_ALWAYS || (override->for_players && is_in(session, package)) ||
             (override->for_outsiders && concerns_lent)))
            return true;
    }
    return false;
}
