#include "client/app/app.h"

#include "client/app/gamepad.h"
#include "client/app/settings_window.h"
#include "client/app/start_screen.h"
#include "client/connection/connection.h"
#include "client/sound/sound.h"
#include "client/ui/bindings.h"
#include "client/ui/game_screen.h"
#include "client/ui/keys.h"
#include "common/base/clock.h"
#include "common/base/text.h"

/* A little under a 60 Hz screen's, so that it only sets the pace where there is no vertical sync. */
enum { FRAME_MS = 15 };
enum { SAVE_EVERY_MS = 1000, PATIENCE_MS = 5 * 60 * 1000 };

typedef struct {
    const AppOptions *options;
    Display display;
    Ui ui;
    Gamepad gamepad;
    SettingsWindow settings;
    StartScreen start;
    Connection *connection; /* NULL on the start screen's form. */
    GameScreen *game;       /* NULL until the connection's session plays. */
    int64_t saved_ms;
    bool is_over;
} App;

static Session *session_of(const App *app) {
    return app->connection ? connection_session(app->connection) : NULL;
}

static void disconnect(App *app) {
    game_screen_destroy(app->game);
    if (app->connection) connection_close(app->connection);
    app->game = NULL;
    app->connection = NULL;
}

static void play_offline(App *app) {
    const AppOptions *options = app->options;
    SessionConfig config = {
        .name = options->name ? options->name : "Player", .password = "", .wants_images = true};
    app->connection = connection_open_standalone(&options->world, &config, &app->start.problem);
}

static void join(App *app, const char *address, const char *name, const char *password) {
    SessionConfig config = {.name = name,
                            .password = password,
                            .invite = app->options->invite,
                            .patience_ms = PATIENCE_MS,
                            .wants_images = true};
    app->start.focus = FOCUS_PASSWORD;
    app->connection = connection_open_remote(address, &config, &app->start.problem);
}

static void follow_choice(App *app, StartChoice choice) {
    if (choice == START_NOTHING) return;
    StartScreen form = app->start;
    app->start.problem = (Error){0};
    if (choice == START_CANCEL) disconnect(app);
    if (choice == START_OFFLINE) play_offline(app);
    if (choice == START_JOIN)
        join(app, text_trim(form.address.text), text_trim(form.name.text), form.password.text);
}

/* False if what the command line asks for cannot even be begun. */
static bool begin(App *app) {
    const AppOptions *options = app->options;
    field_set(&app->start.address, options->address ? options->address : "");
    field_set(&app->start.name, options->name ? options->name : "");
    field_set(&app->start.password, options->password);
    if (options->offline) play_offline(app);
    if (options->address) join(app, options->address, options->name, options->password);
    return app->connection || !(options->offline || options->address);
}

/* A view may have a hidden window of its own, and SDL only says "quit" when the last one closes. */
static bool asks_to_quit(const SDL_Event *event) {
    return event->type == SDL_QUIT ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE);
}

/* A key that types or is being bound does nothing else. */
static bool toggles_full_screen(const App *app, const SDL_Event *event) {
    bool may_type = SDL_IsTextInputActive() && event->type == SDL_KEYDOWN &&
                    !(event->key.keysym.sym & SDLK_SCANCODE_MASK);
    return key_pressed(event) == KEY_FULL_SCREEN && !may_type && !keys_page_is_listening(&app->settings.keys);
}

static void handle(App *app, const SDL_Event *event) {
    ui_handle(&app->ui, event);
    if (asks_to_quit(event)) {
        app->is_over = true;
    } else if (toggles_full_screen(app, event)) {
        display_set_full_screen(&app->display, !app->display.is_full_screen);
    } else if (app->settings.is_open) {
        settings_window_handle(&app->settings, app->ui.settings, event);
    } else if (app->game) {
        game_screen_handle(app->game, event);
    } else {
        follow_choice(app, start_screen_handle(&app->start, session_of(app), event));
    }
}

/* What follows a press or a release waits for the next frame, so that on a slow machine it neither replaces
 * the click nor moves it. */
static void read_input(App *app) {
    SDL_Event event;
    if (gamepad_step(&app->gamepad, &app->ui, &event)) handle(app, &event);
    while (!app->ui.pressed && !app->ui.released && SDL_PollEvent(&event)) {
        display_translate(&app->display, &event);
        gamepad_translate(&app->gamepad, &app->ui, &event);
        handle(app, &event);
        if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
    }
    keys_suspend(app->settings.is_open);
}

static void follow_session(App *app) {
    Session *session = session_of(app);
    if (!session) return;
    if (session_phase(session) == SESSION_ENDED) {
        error_format(&app->start.problem, "%s", session_end_reason(session));
        disconnect(app);
    } else if (session_phase(session) == SESSION_PLAYING && !app->game) {
        app->game = game_screen_create(&app->ui, session, app->options->visibility);
        game_screen_offer_company(app->game, connection_company(app->connection));
        if (app->options->pins_hour) game_screen_pin_hour(app->game, app->options->hour);
    }
}

static void show_settings(App *app) {
    bool has_account = app->game && !connection_company(app->connection);
    if (app->ui.wants_settings) settings_window_open(&app->settings);
    if (app->settings.is_open)
        settings_window_show(&app->settings, &app->ui, &app->display, has_account ? session_of(app) : NULL);
}

static void draw_frame(App *app) {
    display_prepare(&app->display, &app->ui);
    ui_begin_frame(&app->ui, clock_now_ms());
    follow_session(app);
    if (app->game) {
        GameOutcome outcome = game_screen_show(app->game);
        if (outcome == GAME_LEFT) disconnect(app);
        if (outcome == GAME_QUIT) app->is_over = true;
    } else {
        follow_choice(app, start_screen_show(&app->start, &app->ui, session_of(app)));
    }
    show_settings(app);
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

static void play_frame(App *app) {
    read_input(app);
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
    play_frame(app);
    sound_open(app->ui.settings);
    gamepad_start();
    while (!app->is_over) play_frame(app);
    sound_close();
}

static bool take_screenshot(App *app, Error *error) {
    for (;;) {
        read_input(app);
        if (app->is_over) return error_set(error, "stopped before the world appeared");
        draw_frame(app);
        if (!app->connection && app->start.problem.text[0])
            return error_set(error, "%s", app->start.problem.text);
        bool is_ready = app->game ? game_screen_has_world(app->game) : !app->connection;
        if (is_ready) return display_save_png(&app->display, app->options->screenshot, error);
        display_present(&app->display, &app->ui);
        wait_for_next_frame(app);
    }
}

static bool run(App *app, Error *error) {
    if (!begin(app)) return error_set(error, "%s", app->start.problem.text);
    if (app->options->screenshot) return take_screenshot(app, error);
    play(app);
    return true;
}

bool app_run(const AppOptions *options, Error *error) {
    App app = {.options = options};
    char *path = settings_default_path();
    Settings *settings = settings_load(path, log_to_stderr(LOG_WARNING));
    free(path);
    bool ok = display_open(&app.display, options->display, settings, error) &&
              ui_init(&app.ui, app.display.renderer, error);
    if (ok) {
        app.ui.settings = settings;
        bindings_load(settings);
        start_screen_init(&app.start, app.display.renderer);
        ok = run(&app, error);
    }
    disconnect(&app);
    start_screen_free(&app.start);
    ui_free(&app.ui);
    display_close(&app.display);
    settings_save(settings);
    settings_destroy(settings);
    return ok;
}
