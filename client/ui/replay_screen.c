#include "client/ui/replay_screen.h"

#include "client/ui/game_screen_state.h"
#include "client/ui/keys.h"
#include "client/ui/name_tags.h"
#include "client/ui/replay_controls.h"
#include "client/ui/speech.h"

struct ReplayScreen {
    GameScreen *game;
    ReplayControls controls;
    const char *flaw_told;
    bool is_closed;
};

ReplayScreen *replay_screen_create(Ui *ui, Replay *replay, const Visibility *visibility, bool is_paused) {
    ReplayScreen *screen = memory_alloc(1, sizeof *screen);
    screen->controls = (ReplayControls){replay, .is_paused = is_paused};
    screen->game = game_screen_create(ui, replay_session(replay), visibility);
    screen->game->has_world = true;
    return screen;
}

void replay_screen_destroy(ReplayScreen *screen) {
    if (!screen) return;
    game_screen_destroy(screen->game);
    replay_close(screen->controls.replay);
    free(screen);
}

GameScreen *replay_screen_game(const ReplayScreen *screen) {
    return screen->game;
}

static bool only_changes_the_picture(Key key) {
    return key == KEY_VIEW || key == KEY_LOOK || key == KEY_ZOOM_IN || key == KEY_ZOOM_OUT ||
           key == KEY_VISIBILITY || key == KEY_MAP || key == KEY_INVENTORY;
}

void replay_screen_handle(ReplayScreen *screen, const SDL_Event *event) {
    GameScreen *game = screen->game;
    if (replay_controls_handle(&screen->controls, event)) return;
    Key key = key_pressed(event);
    if (only_changes_the_picture(key) || (key == KEY_BACK && game->maps.is_open)) {
        game_screen_handle(game, event);
    } else if (key == KEY_BACK) {
        screen->is_closed = true;
    } else {
        viewer_handle(&game->viewer, event);
    }
}

/* Speech is dated by the replay's clock, so that it stays through a pause. */
static void take_events(ReplayScreen *screen) {
    GameScreen *game = screen->game;
    if (screen->controls.has_sought) game->chat.log.added = 0;
    screen->controls.has_sought = false;
    for (SessionEvent event; session_next_event(game->session, &event);) {
        if (event.kind == EVENT_CHAT)
            chat_log_add(&game->chat.log, &event.chat, session_time_ms(game->session));
        if (event.kind == EVENT_GAME_OVER) hud_title(&game->hud, event.ending.text, game->ui->now_ms);
    }
    const Replay *replay = screen->controls.replay;
    const char *flaw = replay_position_ms(replay) == replay_length_ms(replay) ? replay_flaw(replay) : NULL;
    if (flaw && flaw != screen->flaw_told) hud_toast(&game->hud, flaw, false, game->ui->now_ms);
    screen->flaw_told = flaw;
}

static void show_talk(GameScreen *game) {
    Ui *ui = game->ui;
    int64_t now_ms = ui->now_ms;
    ui->now_ms = session_time_ms(game->session);
    speech_show(ui, &game->view, &game->chat.log);
    chat_show(&game->chat, ui, game->subgames.panels.bottom);
    ui->now_ms = now_ms;
}

static bool has_window(const GameScreen *game, ObjectId holder) {
    ARRAY_EACH (window, &game->windows) {
        if (id_equal(window->holder, holder)) return true;
    }
    return false;
}

static void open_what_the_player_opened(GameScreen *game) {
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(game->session), &cursor));) {
        const ObjectState *state = &object->state;
        if (state->capacity_g && !state->holder.value && state->object_class != OBJECT_CLASS_AVATAR &&
            session_is_open(game->session, state->id) && !has_window(game, state->id))
            screen_open_window(game, state->id);
    }
}

/* A game's panels are there to be read: their buttons are the recorded player's. */
static void show_windows(GameScreen *game) {
    Ui *ui = game->ui;
    open_what_the_player_opened(game);
    window_stack_show(&game->windows, ui, &game->view, game->session, &(Aim){0});
    size_t first = ui->regions.count;
    subgames_show(&game->subgames, ui, &game->view, false);
    for (size_t i = first; i < ui->regions.count; i++) {
        if (ui->regions.items[i].id) ui->regions.items[i].id = ui_id("watched", 0);
    }
}

/* The bar is taller than the key hints whose place it takes. */
static void show_over_the_world(GameScreen *game) {
    Ui *ui = game->ui;
    SDL_Rect screen = ui->screen;
    name_tags_show(ui, &game->view, NO_OBJECT);
    ui->screen.h -= replay_controls_rect(screen).h - HUD_HINTS_HEIGHT;
    show_talk(game);
    maps_show_minimap(&game->maps, ui, &game->view);
    show_windows(game);
    hud_show_messages(&game->hud, ui);
    if (game->maps.is_open) maps_show_world(&game->maps, ui, &game->view);
    ui->screen = screen;
}

bool replay_screen_show(ReplayScreen *screen) {
    static const char *const view_names[VIEW_KIND_COUNT] = {"2D", "2.5D", "First person"};
    GameScreen *game = screen->game;
    Ui *ui = game->ui;
    replay_controls_step(&screen->controls, ui);
    take_events(screen);
    if (!ui->hovered) screen_zoom(game, ui->wheel);
    viewer_turn(&game->viewer, keys_turning());
    screen_update_view(game);
    viewer_draw(&game->viewer, NO_OBJECT);
    show_over_the_world(game);
    ReplayChoice choice = replay_controls_show(&screen->controls, ui, view_names[game->viewer.kind]);
    if (choice == REPLAY_NEXT_VIEW) screen_next_view(game);
    screen_settle_view(game);
    return choice != REPLAY_CLOSED && !screen->is_closed;
}
