#include "client/ui/hints.h"

#include "client/render/sight.h"
#include "client/sound/sound.h"
#include "client/ui/game_actions.h"
#include "client/ui/hint_card.h"
#include "client/ui/keys.h"
#include "client/ui/subgames.h"

enum { WALKED_CM = 300, PRAISE_MS = 1100 };

static const char done_setting[] = "game.hints_done";

static bool is_done(const Settings *settings, const char *name) {
    const char *done = settings_text(settings, done_setting, "");
    size_t length = strlen(name);
    for (const char *at = done; (at = strstr(at, name)); at++)
        if ((at == done || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}

static void remember(Settings *settings, const char *name) {
    if (is_done(settings, name)) return;
    const char *before = settings_text(settings, done_setting, "");
    char *done = memory_format("%s%s%s", before, *before ? " " : "", name);
    settings_set_text(settings, done_setting, done);
    free(done);
}

static Hint hint_named(const char *name, Sentence text, ObjectId subject) {
    Hint hint = {.text = text, .subject = subject};
    SDL_strlcpy(hint.name, name, sizeof hint.name);
    return hint;
}

/* Of those that the player can see and the world itself has put there. */
static ObjectId nearest_of_class(const Session *session, const Scene *scene, ObjectClass wanted) {
    Point here = motion_position(&session_self(session)->state.motion, scene->time_ms);
    SDL_Rect screen = camera_screen(&scene->camera);
    const Cutout *nearest = NULL;
    ARRAY_EACH (cutout, &scene->cutouts) {
        const Object *thing =
            cutout->kind == CUTOUT_THING ? world_find(session_world(session), cutout->id) : NULL;
        if (!thing || thing->state.object_class != wanted || !thing->state.origin.value) continue;
        if (!SDL_HasIntersection(&cutout->rect, &screen) || sight_hides(scene, cutout)) continue;
        if (!nearest || point_distance(here, cutout->position) < point_distance(here, nearest->position))
            nearest = cutout;
    }
    return nearest ? nearest->id : NO_OBJECT;
}

static Hint about_walking(void) {
    char keys[64];
    keys_name_walking(keys, sizeof keys);
    return hint_named("walk", wording_sentence("Walk with %s, or click where you want to go.", keys),
                      NO_OBJECT);
}

static Hint about_items(const Settings *settings, const Session *session, const Scene *scene) {
    if (session_self(session)->state.hand.value) {
        if (is_done(settings, "put")) return (Hint){0};
        return hint_named("put",
                          wording_sentence("Your hand holds one thing. Press %s to stow it in your "
                                           "inventory, or click where it should go.",
                                           key_name(KEY_STOW)),
                          NO_OBJECT);
    }
    ObjectId item =
        is_done(settings, "take") ? NO_OBJECT : nearest_of_class(session, scene, OBJECT_CLASS_ITEM);
    if (item.value)
        return hint_named("take", wording_sentence("Click an item to take it in your hand."), item);
    ObjectId container =
        is_done(settings, "open") ? NO_OBJECT : nearest_of_class(session, scene, OBJECT_CLASS_CONTAINER);
    if (!container.value) return (Hint){0};
    return hint_named(
        "open",
        wording_sentence(
            "Click a chest or a barrel to look inside. Drag things between it and your inventory."),
        container);
}

/* Named by its game and action. Empty unless the player is in that instance. */
static Hint hint_of_action(const Session *session, uint64_t instance, const char *action) {
    Hint hint = {0};
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++)
        if (game->shown.instance == instance)
            SDL_snprintf(hint.name, sizeof hint.name, "%s/%s", game->shown.game, action);
    return hint;
}

static Hint about_actions(const Settings *settings, const Session *session, bool is_in_match) {
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(session, i, &offered); i++) {
        if (!offered.action->hint || (is_in_match && game_is_always_on(session, offered.instance))) continue;
        Hint hint = hint_of_action(session, offered.instance, offered.action->name);
        hint.text = wording_sentence("%s", offered.action->hint);
        if (!is_done(settings, hint.name)) return hint;
    }
    return (Hint){0};
}

static Hint about_joining(const Settings *settings, const Session *session) {
    const Package *package;
    for (size_t i = 0; !is_done(settings, "join") && (package = session_subgame_at(session, i)); i++) {
        if (package->parent || package->instancing == INSTANCES_ALWAYS) continue;
        return hint_named("join",
                          wording_sentence("Press %s to start a game or join one. %s explains the rest.",
                                           key_name(KEY_GAMES), key_name(KEY_HELP)),
                          NO_OBJECT);
    }
    return (Hint){0};
}

Hint hints_choose(Settings *settings, const Session *session, const Scene *scene) {
    if (!settings || !settings_flag(settings, "game.hints", true) || session_trade(session)) return (Hint){0};
    if (subgames_have_match(session)) return about_actions(settings, session, true);
    if (!is_done(settings, "walk")) return about_walking();
    Hint hint = about_items(settings, session, scene);
    if (!hint.name[0]) hint = about_actions(settings, session, false);
    return hint.name[0] ? hint : about_joining(settings, session);
}

static void follow(Hints *hints, Ui *ui, const char *name) {
    if (!*name || is_done(ui->settings, name)) return;
    remember(ui->settings, name);
    if (strcmp(hints->shown.name, name) == 0) hints->praise_until_ms = ui->now_ms + PRAISE_MS;
}

void hints_notice_action(Hints *hints, Ui *ui, const Action *action) {
    static const char *const taught[] = {"take", "put", "open"};
    for (size_t i = 0; i < COUNT_OF(taught); i++)
        if (strcmp(action->type->name, taught[i]) == 0) follow(hints, ui, taught[i]);
}

void hints_notice_call(Hints *hints, Ui *ui, const Session *session, const GameCall *call) {
    if (call->verb == GAME_VERB_JOIN) follow(hints, ui, "join");
    Hint hint = hint_of_action(session, call->instance, call->name);
    const GameAction *action = game_action_declared(session, call->instance, call->name);
    if (call->verb == GAME_VERB_ACT && action && action->hint) follow(hints, ui, hint.name);
}

static void notice_walk(Hints *hints, Ui *ui, const View *view) {
    Point here = motion_position(&session_self(view->session)->state.motion, view->scene.time_ms);
    if (!hints->has_start) hints->start = here;
    hints->has_start = true;
    if (!point_within(here, hints->start, WALKED_CM)) follow(hints, ui, "walk");
}

void hints_show(Hints *hints, Ui *ui, const View *view) {
    notice_walk(hints, ui, view);
    bool is_praising = ui->now_ms < hints->praise_until_ms;
    if (!is_praising) {
        Hint hint = hints_choose(ui->settings, view->session, &view->scene);
        if (hint.name[0] && strcmp(hint.name, hints->shown.name) != 0) sound_play(SOUND_NOTICE);
        hints->shown = hint;
    }
    if (!hints->shown.name[0]) return;
    if (!is_praising) hint_card_point_at(ui, &view->scene, hints->shown.subject);
    HintAnswer answer = hint_card_show(ui, hints->shown.text.text, is_praising);
    if (answer == HINT_CLOSED) remember(ui->settings, hints->shown.name);
    if (answer == HINT_NO_MORE) settings_set_flag(ui->settings, "game.hints", false);
}
