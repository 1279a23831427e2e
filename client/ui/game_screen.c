#include "client/ui/game_screen.h"

#include "client/ui/game_screen_state.h"
#include "client/ui/hopping.h"
#include "client/ui/keys.h"
#include "client/ui/layout.h"
#include "client/ui/name_tags.h"
#include "client/ui/node_overlay.h"
#include "client/ui/pointer.h"
#include "client/ui/speech.h"
#include "client/ui/wording.h"

GameScreen *game_screen_create(Ui *ui, Session *session, const Visibility *visibility) {
    GameScreen *game = memory_alloc(1, sizeof *game);
    game->ui = ui;
    game->session = session;
    game->visibility = visibility;
    game->place = session_self(session)->state.place;
    view_init(&game->view, &ui->shapes, session);
    game->viewer = (Viewer){&game->view, .ui = ui};
    screen_open_window(game, screen_self_id(game));
    session_sync(session);
    return game;
}

void game_screen_destroy(GameScreen *game) {
    if (!game) return;
    array_free(&game->windows);
    subgames_free(&game->subgames);
    maps_free(&game->maps);
    viewer_free(&game->viewer);
    view_free(&game->view);
    free(game);
}

void game_screen_set_connection(GameScreen *game, const Connection *connection) {
    game->connection = connection;
}

void game_screen_offer_company(GameScreen *game, Company *company) {
    game->subgames.company = company;
}

void game_screen_pin_hour(GameScreen *game, double hour) {
    game->pins_hour = true;
    game->view.scene.outlook.hour = hour;
}

void game_screen_announce(GameScreen *game, const char *text) {
    chat_log_add_notice(&game->chat.log, text, game->ui->now_ms);
}

bool game_screen_has_world(const GameScreen *game) {
    return game->has_world && !viewer_is_loading(&game->viewer);
}

/* A match needs the whole floor in sight: the inventory goes for the time being, and the room moves out from
 * under the panels. */
static void notice_arena(GameScreen *game) {
    bool is_in_arena = place_room_number(game->place) && subgames_have_match(game->session);
    game->view.scene.covered_left =
        is_in_arena ? layout_panel_room(game->ui->screen, &(Regions){0}, false).w : 0;
    if (is_in_arena == game->is_in_arena) return;
    game->is_in_arena = is_in_arena;
    if (game->owes_inventory) screen_open_window(game, screen_self_id(game));
    game->owes_inventory =
        is_in_arena && window_stack_close(&game->windows, game->session, screen_self_id(game));
}

static void notice_new_place(GameScreen *game) {
    uint32_t place = session_self(game->session)->state.place;
    if (place == game->place) return;
    game->place = place;
    game->follow_at_ms = 0;
    errand_cancel(&game->errand);
    game->haul = (Haul){0};
    const char *title = atlas_place(session_atlas(game->session), place)->title;
    hud_title(&game->hud, wording_title(title).text, game->ui->now_ms);
}

static void follow_settings(GameScreen *game) {
    Outlook *outlook = &game->view.scene.outlook;
    outlook->zoom = zoom_stepped(settings_number(game->ui->settings, "game.zoom", 0.5, 2, 1), 0);
    outlook->pins_hour = game->pins_hour || !settings_flag(game->ui->settings, "game.day_and_night", true);
    if (!game->pins_hour) outlook->hour = NOON;
}

void screen_update_view(GameScreen *game) {
    notice_new_place(game);
    notice_arena(game);
    follow_settings(game);
    viewer_update(&game->viewer, game->visibility, game->ui->screen);
}

static void show_world(GameScreen *game, Aim aim) {
    Ui *ui = game->ui;
    game->hovered = aim_target(aim);
    viewer_draw(&game->viewer, game->hovered);
    if (game->shows_nodes) node_overlay_show(ui, game->session, &game->view.scene);
    hud_show_goal(&game->hud, ui, &game->view.scene);
    name_tags_show(ui, &game->view, game->hovered);
    speech_show(ui, &game->view, &game->chat.log);
    game->subgames.legend.aside =
        game->shows_nodes ? node_overlay_show_legend(ui, game->session, layout_above_hints(ui->screen))
                          : maps_show_minimap(&game->maps, ui, &game->view);
    hud_show_hints(ui, game->session, game->visibility);
    if (hud_show_games_button(ui)) browser_toggle(&game->subgames.browser);
    if (session_has_wildlife(game->session) && hud_show_wildlife_button(ui)) screen_toggle_charts(game);
}

/* Whatever is on top has the pointer. */
static GameOutcome show_front(GameScreen *game, Aim aim) {
    if (game->dialog) return screen_show_dialog(game);
    if (game->subgames.browser.is_open) {
        browser_show(&game->subgames.browser, game->ui, &game->view, &game->subgames.calls,
                     game->subgames.company);
    } else if (game->charts.is_open) {
        charts_window_show(&game->charts, game->ui, game->session);
    } else if (game->maps.is_open) {
        screen_carry_out(game, maps_show_world(&game->maps, game->ui, &game->view));
    } else if (game->menu.count) {
        screen_carry_out(game, context_menu_show(&game->menu, game->ui));
    } else {
        screen_use_mouse(game, aim);
        trail_show(&game->trail, game->ui);
        pointer_show(game->ui, &game->view, aim,
                     game->haul.phase == HAUL_DRAGGED ? game->haul.item : NO_OBJECT);
    }
    return GAME_GOES_ON;
}

GameOutcome game_screen_show(GameScreen *game) {
    Ui *ui = game->ui;
    for (SessionEvent event; session_next_event(game->session, &event);)
        screen_take_session_event(game, &event);
    screen_steer(game);
    screen_update_view(game);
    game_sounds_step(&game->sounds, game->session, &game->view.scene, ui->now_ms);
    if (pad_is_in_use()) hop_survey(ui, &game->view.scene, game->session);
    Aim aim = screen_aim_in_world(game);
    show_world(game, aim);
    screen_show_windows(game, &aim);
    if (session_is_resuming(game->session)) hud_show_reconnecting(ui);
    hud_show_messages(&game->hud, ui);
    GameOutcome outcome = show_front(game, aim);
    screen_run_errands(game);
    screen_settle_view(game);
    return outcome;
}
