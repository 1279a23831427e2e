#include "client/app/app.h"

#include "client/app/app_state.h"
#include "client/sound/sound.h"
#include "client/ui/bindings.h"
#include "client/ui/keys.h"
#include "common/base/clock.h"

/* A little under a 60 Hz screen's, so that it only sets the pace where there is no vertical sync. */
enum { FRAME_MS = 15 };
enum { SAVE_EVERY_MS = 1000 };

static void show_windows(App *app) {
    Ui *ui = &app->ui;
    const Hosting *hosting = app->connection ? connection_hosting(app->connection) : NULL;
    bool has_account = app->game && !connection_company(app->connection);
    ui->is_hosting = hosting != NULL;
    if (ui->wanted == WANTS_HOST_CARD && hosting)
        host_card_open(&app->host_card, hosting->address, hosting->identity);
    if (ui->wanted == WANTS_SETTINGS) settings_window_open(&app->settings);
    if (app->shelf.is_open) app_show_replay_shelf(app);
    if (app->host_card.is_open) host_card_show(&app->host_card, ui);
    if (app->settings.is_open)
        settings_window_show(&app->settings, ui, &app->display, has_account ? app_session(app) : NULL);
    app_show_key_focus(app);
}

static void draw_frame(App *app) {
    display_prepare(&app->display, &app->ui);
    ui_begin_frame(&app->ui, clock_now_ms());
    app_follow_session(app);
    if (app->game) {
        GameOutcome outcome = game_screen_show(app->game);
        app_show_recording(app);
        if (outcome == GAME_LEFT) app_disconnect(app);
        if (outcome == GAME_QUIT) app->is_over = true;
    } else if (app->replay) {
        app_show_replay(app);
    } else {
        app_follow_choice(app, start_screen_show(&app->start, &app->ui, app_session(app)));
    }
    show_windows(app);
    gamepad_show(&app->gamepad, &app->ui);
    ui_end_frame(&app->ui);
}

/* The connection is served at least once, however long the frame took. */
static void wait_for_next_frame(App *app) {
    int64_t next_ms = app->ui.now_ms + FRAME_MS;
    do {
        int wait_ms = (int)fmax((double)(next_ms - clock_now_ms()), 0);
        if (app->connection) {
            connection_pump(app->connection, wait_ms);
        } else {
            SDL_Delay((Uint32)wait_ms);
        }
    } while (clock_now_ms() < next_ms);
}

void app_play_frame(App *app) {
    app_read_input(app);
    draw_frame(app);
    display_present(&app->display, &app->ui);
    sound_step(app->ui.now_ms);
    if (app->ui.now_ms - app->saved_ms >= SAVE_EVERY_MS) {
        app->saved_ms = app->ui.now_ms;
        settings_save(app->ui.settings);
    }
    wait_for_next_frame(app);
}

/* Looking for devices can be slow, so there is something to see first. */
static void play(App *app) {
    app_play_frame(app);
    sound_open(app->ui.settings);
    gamepad_start();
    while (!app->is_over) app_play_frame(app);
    sound_close();
}

static bool take_screenshot(App *app, Error *error) {
    for (;;) {
        app_read_input(app);
        if (app->is_over) return error_set(error, "stopped before the world appeared");
        draw_frame(app);
        if (!app->connection && app->start.problem.text[0])
            return error_set(error, "%s", app->start.problem.text);
        const GameScreen *game = app->replay ? replay_screen_game(app->replay) : app->game;
        bool is_ready = game ? game_screen_has_world(game) : !app->connection;
        if (is_ready) return display_save_png(&app->display, app->options->screenshot, error);
        display_present(&app->display, &app->ui);
        wait_for_next_frame(app);
    }
}

bool app_open(App *app, const AppOptions *options, Error *error) {
    *app = (App){.options = options};
    char *path = settings_default_path();
    Settings *settings = settings_load(path, log_to_stderr(LOG_WARNING));
    free(path);
    bool ok = display_open(&app->display, options->display, settings, error) &&
              ui_init(&app->ui, app->display.renderer, error);
    app->ui.settings = settings;
    if (!ok) return false;
    bindings_load(settings);
    start_screen_init(&app->start, &app->ui);
    return app_begin(app) || error_set(error, "%s", app->start.problem.text);
}

void app_close(App *app) {
    replay_screen_destroy(app->replay);
    replay_shelf_close(&app->shelf);
    app_disconnect(app);
    keys_use_pad(NULL, false);
    start_screen_free(&app->start);
    settings_save(app->ui.settings);
    settings_destroy(app->ui.settings);
    ui_free(&app->ui);
    display_close(&app->display);
}

bool app_run(const AppOptions *options, Error *error) {
    App app;
    bool ok = app_open(&app, options, error);
    if (ok && options->screenshot) ok = take_screenshot(&app, error);
    if (ok && !options->screenshot) play(&app);
    app_close(&app);
    return ok;
}
