/* Where each event goes. */
#include "client/app/app_state.h"
#include "client/ui/hopping.h"
#include "client/ui/keys.h"

/* A view may have a hidden window of its own, and SDL only says "quit" when the last one closes. */
static bool asks_to_quit(const SDL_Event *event) {
    return event->type == SDL_QUIT ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE);
}

/* A key that types or is being bound does nothing else. */
static bool is_command(const App *app, const SDL_Event *event, Key key) {
    bool may_type = SDL_IsTextInputActive() && event->type == SDL_KEYDOWN &&
                    !(event->key.keysym.sym & SDLK_SCANCODE_MASK);
    return key_pressed(event) == key && !may_type && !keys_page_is_listening(&app->settings.keys);
}

static void handle(App *app, const SDL_Event *event) {
    ui_handle(&app->ui, event);
    if (asks_to_quit(event)) {
        app->is_over = true;
    } else if (is_command(app, event, KEY_FULL_SCREEN)) {
        display_set_full_screen(&app->display, !app->display.is_full_screen);
    } else if (app->settings.is_open) {
        settings_window_handle(&app->settings, app->ui.settings, event);
    } else if (app->host_card.is_open) {
        host_card_handle(&app->host_card, event);
    } else if (app->shelf.is_open) {
        replay_shelf_handle(&app->shelf, event);
    } else if (app->replay) {
        replay_screen_handle(app->replay, event);
    } else if (app->game && is_command(app, event, KEY_RECORD)) {
        app_toggle_recording(app);
    } else if (app->game) {
        game_screen_handle(app->game, event);
    } else {
        app_follow_choice(app, start_screen_handle(&app->start, app_session(app), event));
    }
}

/* In a menu the arrow keys hop the pointer, and Enter or Space clicks. */
static void work_menu_by_keys(App *app, SDL_Event *event) {
    Ui *ui = &app->ui;
    if (event->type == SDL_MOUSEMOTION || !ui->is_in_menu) app->has_key_focus = false;
    if (event->type != SDL_KEYDOWN || !ui->is_in_menu || keys_page_is_listening(&app->settings.keys)) return;
    SDL_Keycode key = event->key.keysym.sym;
    SDL_Point direction = {(key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_DOWN) - (key == SDLK_UP)};
    if (direction.x || direction.y) {
        *event = hop(ui, app->has_key_focus ? ui->pointer : (SDL_Point){ui->screen.w / 2, 0},
                     app->has_key_focus ? direction : (SDL_Point){0, 1});
        app->has_key_focus = true;
    } else if (app->has_key_focus && !event->key.repeat && (key_is_enter(key) || key == SDLK_SPACE)) {
        *event = (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                        .button = SDL_BUTTON_LEFT,
                                        .x = ui->pointer.x,
                                        .y = ui->pointer.y}};
        handle(app, event);
        event->type = SDL_MOUSEBUTTONUP;
    }
}

/* What follows a press or a release waits for the next frame, so that on a slow machine it neither replaces
 * the click nor moves it. */
void app_read_input(App *app) {
    SDL_Event event;
    if (gamepad_step(&app->gamepad, &app->ui, &event)) handle(app, &event);
    while (!app->ui.pressed && !app->ui.released && SDL_PollEvent(&event)) {
        display_translate(&app->display, &event);
        gamepad_translate(&app->gamepad, &app->ui, &event);
        work_menu_by_keys(app, &event);
        handle(app, &event);
        if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
    }
    keys_suspend(app->settings.is_open || app->host_card.is_open);
}

void app_show_key_focus(App *app) {
    Ui *ui = &app->ui;
    if (!app->has_key_focus || !ui->is_in_menu) return;
    ARRAY_EACH (region, &ui->regions)
        if (region->id == ui->hovered && hop_stops_at(region)) widget_ring(ui, region->rect);
}
