/* Choosing a view, and who has the mouse in first person. */
#include "client/ui/game_screen_state.h"
#include "client/ui/keys.h"
#include "client/ui/wording.h"
#include "common/base/log.h"

static void tell_of_view(GameScreen *game) {
    if (game->viewer.kind == VIEW_2D) return;
    if (game->viewer.kind == VIEW_ORBIT) {
        screen_announce(
            game, wording_sentence("2.5D. Drag with the middle button to turn, or use the keys “%s” and “%s”",
                                   key_name(KEY_TURN_LEFT), key_name(KEY_TURN_RIGHT))
                      .text);
    } else {
        screen_announce(game, wording_sentence("First person. %s frees the pointer, and takes it again.",
                                               key_name(KEY_LOOK))
                                  .text);
    }
}

bool game_screen_choose_view(GameScreen *game, const char *name) {
    Settings *settings = game->ui->settings;
    ViewKind kind;
    if (!view_kind_find(name ? name : settings_text(settings, "view.mode", "2d"), &kind))
        settings_complain(settings, "view.mode", "2d, 2.5d or first-person");
    if (!viewer_choose(&game->viewer, kind)) return false;
    if (kind == VIEW_FIRST_PERSON) tell_of_view(game);
    return true;
}

void screen_next_view(GameScreen *game) {
    if (!viewer_choose(&game->viewer, (game->viewer.kind + 1) % VIEW_KIND_COUNT)) return;
    settings_set_text(game->ui->settings, "view.mode", view_kind_name(game->viewer.kind));
    tell_of_view(game);
}

void screen_toggle_mouse_look(GameScreen *game) {
    MouseLook *look = &game->viewer.look;
    if (game->viewer.kind == VIEW_FIRST_PERSON) look->is_wanted = !look->is_wanted;
}

static void tell_of_problem(GameScreen *game) {
    Error *problem = &game->viewer.problem;
    if (!problem->text[0]) return;
    Log log = log_to_stderr(LOG_WARNING);
    log_write(&log, LOG_WARNING, "%s", problem->text);
    screen_complain(game, problem->text, false);
    *problem = (Error){0};
}

static size_t open_windows(const GameScreen *game) {
    return game->windows.count + (session_trade(game->session) != NULL) + (game->examine.animal.value != 0);
}

/* One that has just opened is there to be clicked in, but the inventory may be open from the start. */
static bool has_new_window(GameScreen *game) {
    size_t before = game->window_count;
    game->window_count = open_windows(game);
    return game->has_world && game->window_count > before;
}

void screen_settle_view(GameScreen *game) {
    Viewer *viewer = &game->viewer;
    if (has_new_window(game)) viewer->look.is_wanted = false;
    bool is_needed = screen_is_in_dialog(game) || game->menu.count || game->trail.phase == TRAIL_DRAWING ||
                     pad_is_in_use();
    mouse_look_settle(&viewer->look, game->ui, is_needed);
    session_set_first_person(game->session, viewer->kind == VIEW_FIRST_PERSON);
    tell_of_problem(game);
}
