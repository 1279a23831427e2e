/* What the files of the game screen share. */
#pragma once

#include "client/ui/charts_window.h"
#include "client/ui/chat.h"
#include "client/ui/context_menu.h"
#include "client/ui/errand.h"
#include "client/ui/examine_window.h"
#include "client/ui/game_screen.h"
#include "client/ui/game_sounds.h"
#include "client/ui/haul.h"
#include "client/ui/help.h"
#include "client/ui/hints.h"
#include "client/ui/hud.h"
#include "client/ui/inspector.h"
#include "client/ui/maps.h"
#include "client/ui/subgames.h"
#include "client/ui/trade_status.h"
#include "client/ui/trail.h"
#include "client/ui/viewer.h"
#include "client/ui/window_stack.h"

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_MENU } Dialog;

struct GameScreen {
    Ui *ui;
    Session *session;
    const Visibility *visibility;
    View view;
    Viewer viewer;
    WindowStack windows;
    TradeStatus trade;
    Chat chat;
    Hud hud;
    Hints hints;
    Maps maps;
    GameSounds sounds;
    Dialog dialog;
    Help help;
    Subgames subgames;
    ExamineWindow examine;
    ChartsWindow charts;
    Inspector inspector;
    ContextMenu menu;
    Trail trail;
    Aim trail_aim; /* Where it began. */
    ObjectId hovered;
    Errand errand;
    Haul haul;
    int64_t follow_at_ms; /* 0 unless the button that began a walk is still down. */
    uint32_t place;
    size_t window_count;
    bool pins_hour;
    bool has_world, shows_nodes, shows_link;
    const Connection *connection; /* NULL in a replay. */
    bool is_in_arena, owes_inventory;
};

static inline ObjectId screen_self_id(const GameScreen *game) {
    return session_self(game->session)->state.id;
}

/* game_screen.c. Once a frame, before anything is picked or drawn. */
void screen_update_view(GameScreen *game);

/* game_screen_events.c */
void screen_complain(GameScreen *game, const char *text, bool is_alarm);
void screen_announce(GameScreen *game, const char *text);
void screen_report(GameScreen *game, Result result);
void screen_take_reply(GameScreen *game, GameReply reply);
void screen_take_session_event(GameScreen *game, const SessionEvent *event);

/* game_screen_orders.c */
void screen_inspect(GameScreen *game, ObjectId object);
void screen_carry_out(GameScreen *game, Intent intent);
bool screen_play_on_nearest(GameScreen *game, OfferedAction offered);
void screen_miss(GameScreen *game, const GameAction *action);
void screen_cancel_trade(GameScreen *game);
void screen_toggle_charts(GameScreen *game);
void screen_zoom(GameScreen *game, int steps);
/* Once a frame: the next step of whatever takes several. */
void screen_run_errands(GameScreen *game);

/* game_screen_keys.c */
void screen_steer(GameScreen *game);
bool screen_is_in_dialog(const GameScreen *game);

/* game_screen_mouse.c */
Aim screen_aim_in_world(const GameScreen *game);
void screen_use_mouse(GameScreen *game, Aim aim);

/* game_screen_views.c */
void screen_next_view(GameScreen *game);
void screen_toggle_mouse_look(GameScreen *game);
/* At the end of each frame. */
void screen_settle_view(GameScreen *game);

/* game_screen_windows.c */
void screen_open_window(GameScreen *game, ObjectId holder);
GameOutcome screen_show_dialog(GameScreen *game);
void screen_show_windows(GameScreen *game, Aim *aim);
