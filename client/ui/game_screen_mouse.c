/* The mouse, in the world and on items. */
#include "client/render/sight.h"
#include "client/ui/aiming.h"
#include "client/ui/game_screen_state.h"

/* A held button walks after the pointer: not so soon that a slow click counts, nor so often that the server
 * is flooded. */
enum { FOLLOW_AFTER_MS = 300, FOLLOW_EVERY_MS = 150 };

Aim screen_aim_in_world(const GameScreen *game) {
    const Ui *ui = game->ui;
    bool is_drawing = game->trail.phase == TRAIL_DRAWING;
    if (ui->hovered || !ui->has_pointer || is_drawing) return (Aim){.kind = AIM_NOTHING};
    return aim_at_pixel(game->session, &game->view.scene, ui->pointer);
}

static void click(GameScreen *game, MouseButton button, Aim aim, SDL_Point at) {
    Intent intent = button == BUTTON_LEFT ? intent_of_left_click(game->session, aim)
                                          : intent_of_right_click(game->session, aim);
    if (button == BUTTON_RIGHT || intent.kind == INTENT_CHOOSE)
        game->menu = context_menu_for(game->session, aim, at);
    if (game->menu.count) return;
    if (intent.kind != INTENT_NONE && !session_is_acting(game->session))
        game->haul = haul_pressed(intent, at);
    game->follow_at_ms = intent.kind == INTENT_WALK ? game->ui->now_ms + FOLLOW_AFTER_MS : 0;
    screen_carry_out(game, intent);
}

/* While there are gestures, only the release of the right button tells a click from a stroke. */
void screen_use_mouse(GameScreen *game, Aim aim) {
    const Ui *ui = game->ui;
    if (!ui->hovered) screen_zoom(game, ui->wheel);
    if (!ui->pressed) haul_follow(&game->haul, ui->pointer, ui->held == BUTTON_LEFT, aim);
    Repertoire repertoire = repertoire_of(game->session);
    if (trail_settle(&game->trail, &repertoire, &game->subgames.calls, ui->now_ms))
        click(game, BUTTON_RIGHT, game->trail_aim,
              (SDL_Point){game->trail.points[0].x, game->trail.points[0].y});
    if (ui->pressed == BUTTON_RIGHT && aim.kind == AIM_WORLD && repertoire.count) {
        trail_begin(&game->trail, ui->pointer);
        game->trail_aim = aim;
        game->follow_at_ms = 0;
    } else if (ui->pressed) {
        click(game, ui->pressed, aim, ui->pointer);
    } else if (!ui->held) {
        game->follow_at_ms = 0;
    } else if (game->follow_at_ms && ui->now_ms >= game->follow_at_ms) {
        game->follow_at_ms = ui->now_ms + FOLLOW_EVERY_MS;
        Intent follow = {INTENT_WALK, .point = sight_ground_at(&game->view.scene, ui->pointer)};
        screen_report(game, errand_start(&game->errand, game->session, follow));
    }
}
