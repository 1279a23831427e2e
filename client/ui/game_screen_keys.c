/* The keyboard. */
#include "client/ui/game_actions.h"
#include "client/ui/game_screen_state.h"
#include "client/ui/keys.h"

/* Two games may have chosen the same letter: the first that finds a target has it. */
static void play_by_key(GameScreen *game, char letter) {
    const GameAction *missed = NULL;
    OfferedAction offered;
    for (size_t i = 0; letter && session_offered_action_at(game->session, i, &offered); i++) {
        if (game_action_key(offered.action) != letter) continue;
        if (screen_play_on_nearest(game, offered)) return;
        missed = offered.action;
    }
    if (missed) screen_miss(game, missed);
}

static void gesture_by_key(GameScreen *game, char digit) {
    Repertoire repertoire = repertoire_of(game->session);
    size_t index = repertoire_find_key(&repertoire, digit);
    if (index < repertoire.count)
        gesture_legend_press(&game->subgames.legend, &repertoire, index, &game->subgames.calls,
                             game->ui->now_ms);
}

static void next_visibility(GameScreen *game) {
    game->visibility = visibility_next(game->visibility);
    char *text = memory_format("%s: %s", game->visibility->label, game->visibility->effect);
    hud_toast(&game->hud, text, false, game->ui->now_ms);
    free(text);
}

bool screen_is_in_dialog(const GameScreen *game) {
    return game->dialog || game->subgames.browser.is_open || game->charts.is_open || game->maps.is_open;
}

static bool close_front(GameScreen *game) {
    bool was_open = screen_is_in_dialog(game) || game->menu.count;
    game->subgames.browser.is_open = game->charts.is_open = game->maps.is_open = false;
    game->menu.count = 0;
    return was_open || game_dialogs_dismiss(&game->subgames.dialogs) || inspector_close(&game->inspector) ||
           examine_window_close(&game->examine) || window_stack_close_front(&game->windows, game->session);
}

static void go_back(GameScreen *game) {
    bool closed_something = close_front(game);
    bool is_trading = session_trade(game->session) != NULL;
    if (!closed_something && is_trading) screen_cancel_trade(game);
    game->dialog = closed_something || is_trading ? DIALOG_NONE : DIALOG_MENU;
}

static void toggle_nodes(GameScreen *game) {
    game->shows_nodes = !game->shows_nodes;
    session_watch_owners(game->session, game->shows_nodes);
}

/* Pointing at something else changes its subject. A disguise is not to be seen through. */
static void toggle_inspector(GameScreen *game) {
    const Object *object = world_find(session_world(game->session), game->hovered);
    bool is_new = object && !scene_disguises(game->session, object) &&
                  !id_equal(game->hovered, game->inspector.subject);
    if (is_new || !inspector_close(&game->inspector))
        screen_inspect(game, is_new ? game->hovered : NO_OBJECT);
}

static void toggle_inventory(GameScreen *game) {
    if (!window_stack_close(&game->windows, game->session, screen_self_id(game)))
        screen_open_window(game, screen_self_id(game));
}

void game_screen_handle(GameScreen *game, const SDL_Event *event) {
    viewer_handle(&game->viewer, event);
    trail_handle(&game->trail, event);
    if (game->subgames.typing.has_focus) {
        typing_handle(&game->subgames.typing, event, &game->subgames.calls);
        return;
    }
    if (game->chat.is_typing) {
        chat_handle(&game->chat, game->session, event);
        return;
    }
    Key key = key_pressed(event);
    if (game->dialog && key != KEY_BACK && key != KEY_HELP) return;
    if (game->charts.is_open && key != KEY_BACK && key != KEY_WILDLIFE) return;
    if (game->maps.is_open && key != KEY_BACK && key != KEY_MAP) return;
    if (game->subgames.browser.is_open && key != KEY_BACK && key != KEY_GAMES) {
        browser_handle(&game->subgames.browser, event);
        return;
    }
    switch (key) {
    case KEY_CHAT: chat_start_typing(&game->chat); break;
    case KEY_HELP: game->dialog = game->dialog == DIALOG_HELP ? DIALOG_NONE : DIALOG_HELP; break;
    case KEY_BACK: go_back(game); break;
    case KEY_INVENTORY: toggle_inventory(game); break;
    case KEY_GAMES: browser_toggle(&game->subgames.browser); break;
    case KEY_MAP: game->maps.is_open = !game->maps.is_open; break;
    case KEY_ZOOM_IN: screen_zoom(game, 1); break;
    case KEY_ZOOM_OUT: screen_zoom(game, -1); break;
    case KEY_WILDLIFE: screen_toggle_charts(game); break;
    case KEY_STOW: screen_carry_out(game, intent_to_stow(game->session)); break;
    case KEY_VISIBILITY: next_visibility(game); break;
    case KEY_VIEW: screen_next_view(game); break;
    case KEY_LOOK: screen_toggle_mouse_look(game); break;
    case KEY_NODES: toggle_nodes(game); break;
    case KEY_LINK: game->shows_link = !game->shows_link; break;
    case KEY_INSPECT: toggle_inspector(game); break;
    case KEY_NONE:
        play_by_key(game, keys_letter_pressed(event));
        gesture_by_key(game, keys_digit_pressed(event));
        break;
    default: break;
    }
}

void screen_steer(GameScreen *game) {
    bool is_typing = game->chat.is_typing || game->subgames.typing.has_focus;
    bool has_keys = !is_typing && !screen_is_in_dialog(game);
    viewer_turn(&game->viewer, has_keys ? keys_turning() : (SDL_FPoint){0, 0});
    SDL_Point direction = has_keys ? keys_direction() : (SDL_Point){0, 0};
    if (direction.x || direction.y) {
        errand_cancel(&game->errand);
        if (session_self(game->session)->state.guise.frozen) screen_report(game, RESULT_FROZEN);
    }
    direction = viewer_direction(&game->viewer, direction);
    session_steer(game->session, direction.x, direction.y);
}
