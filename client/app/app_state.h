/* What the files of the main loop share. */
#pragma once

#include "client/app/app.h"
#include "client/app/gamepad.h"
#include "client/app/host_card.h"
#include "client/app/replay_shelf.h"
#include "client/app/settings_window.h"
#include "client/app/start_screen.h"
#include "client/connection/connection.h"
#include "client/replay/recorder.h"
#include "client/ui/replay_screen.h"

typedef struct {
    const AppOptions *options;
    Display display;
    Ui ui;
    Gamepad gamepad;
    bool has_key_focus; /* The arrow keys have put the pointer on a button. */
    SettingsWindow settings;
    HostCard host_card;
    StartScreen start;
    Connection *connection; /* NULL on the start screen's pages. */
    GameScreen *game;       /* NULL until the connection's session plays. */
    Recorder *recorder;
    bool has_recorded; /* --record has had its turn. */
    ReplayShelf shelf;
    ReplayScreen *replay; /* In place of the start screen. */
    int64_t saved_ms;
    bool is_over;
} App;

static inline Session *app_session(const App *app) {
    return app->connection ? connection_session(app->connection) : NULL;
}

/* app.c. Close it after a failure too. */
bool app_open(App *app, const AppOptions *options, Error *error);
void app_play_frame(App *app);
void app_close(App *app);

/* app_input.c */
void app_read_input(App *app);
void app_show_key_focus(App *app);

/* app_joining.c */
/* False if what the command line asks for cannot even be begun. */
bool app_begin(App *app);
void app_follow_choice(App *app, StartChoice choice);
void app_follow_session(App *app);
void app_disconnect(App *app);

/* app_replays.c */
/* For a connection that has just been opened. False, with the start screen's problem, if it had to close it.
 */
bool app_record_if_asked(App *app);
void app_stop_recording(App *app);
void app_toggle_recording(App *app);
void app_show_recording(App *app);
bool app_watch(App *app, const char *path, int64_t from_ms, Error *error);
void app_show_replay(App *app);
void app_show_replay_shelf(App *app);
