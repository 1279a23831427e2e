/* Recording the game, and watching a replay. */
#include "client/app/app_state.h"
#include "client/ui/keys.h"
#include "client/ui/layout.h"
#include "client/ui/replay_controls.h"

enum { MARK_RADIUS = 5, MARK_PADDING = 8 };

bool app_record_if_asked(App *app) {
    if (!app->options->record || app->has_recorded || !app->connection || app->recorder) return true;
    app->recorder = recorder_start(app_session(app), app->options->record, &app->start.problem);
    if (!app->recorder) app_disconnect(app);
    return app->recorder != NULL;
}

void app_stop_recording(App *app) {
    if (!app->recorder) return;
    Error news;
    error_format(&news, "The replay is saved as %s", recorder_path(app->recorder));
    if (!recorder_finish(app->recorder, &news)) SDL_Log("%s", news.text);
    app->recorder = NULL;
    if (!app->game) return;
    app->has_recorded = true;
    game_screen_announce(app->game, news.text);
}

void app_toggle_recording(App *app) {
    if (app->recorder) {
        app_stop_recording(app);
        return;
    }
    Error error;
    char *path = replay_shelf_new_path(&error);
    app->recorder = path ? recorder_start(app_session(app), path, &error) : NULL;
    free(path);
    if (!app->recorder) game_screen_announce(app->game, error.text);
}

void app_show_recording(App *app) {
    if (app->recorder && recorder_has_stopped(app->recorder)) app_stop_recording(app);
    if (!app->recorder || app->options->screenshot) return;
    Ui *ui = &app->ui;
    char text[96];
    SDL_snprintf(text, sizeof text, "%s · %s stops", elapsed_text(recorder_length_ms(app->recorder)).text,
                 key_name(KEY_RECORD));
    Label label = labels_get(ui->labels, text, (TextLayout){.font = FONT_SMALL_BOLD});
    int indent = 2 * MARK_RADIUS + 2 * MARK_PADDING, width = indent + label.width + MARK_PADDING;
    SDL_Rect mark = {(ui->screen.w - width) / 2, ui->screen.h - 2 * (THEME_MARGIN + THEME_ROW_HEIGHT), width,
                     THEME_ROW_HEIGHT};
    SDL_Rect clear = mark;
    if (layout_towards(ui->screen, &ui->regions, rect_centre(ui->screen), rect_centre(mark), &clear))
        mark = clear;
    shapes_fill_rounded(&ui->shapes, mark, THEME_RADIUS, COLOR_ALARM);
    shapes_fill_disc(&ui->shapes, (SDL_Point){mark.x + indent / 2, rect_centre(mark).y}, MARK_RADIUS,
                     COLOR_PAPER);
    widget_label(ui, label, (SDL_Point){mark.x + indent, rect_centre(mark).y - label.height / 2},
                 COLOR_PAPER);
}

bool app_watch(App *app, const char *path, int64_t from_ms, Error *error) {
    const AppOptions *options = app->options;
    Replay *replay = replay_open(path, error);
    if (!replay) return false;
    replay_seek(replay, from_ms);
    app->replay = replay_screen_create(&app->ui, replay, options->visibility, options->screenshot != NULL);
    GameScreen *game = replay_screen_game(app->replay);
    game_screen_choose_view(game, options->view);
    if (options->pins_hour) game_screen_pin_hour(game, options->hour);
    return true;
}

void app_show_replay(App *app) {
    if (replay_screen_show(app->replay)) return;
    replay_screen_destroy(app->replay);
    app->replay = NULL;
}

void app_show_replay_shelf(App *app) {
    char *path = replay_shelf_show(&app->shelf, &app->ui);
    if (path && app_watch(app, path, 0, &app->shelf.problem)) replay_shelf_close(&app->shelf);
    free(path);
}
