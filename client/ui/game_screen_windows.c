/* The windows and dialogs over the world. */
#include "client/ui/dialogs.h"
#include "client/ui/game_screen_state.h"
#include "client/ui/invitation.h"
#include "client/ui/layout.h"
#include "client/ui/trade_window.h"
#include "client/ui/traffic_overlay.h"

void screen_open_window(GameScreen *game, ObjectId holder) {
    window_stack_open(&game->windows, game->ui, game->session, holder);
}

GameOutcome screen_show_dialog(GameScreen *game) {
    Choice choice =
        game->dialog == DIALOG_HELP ? help_show(&game->help, game->ui) : dialog_show_menu(game->ui);
    if (choice == CHOICE_RESUME) game->dialog = DIALOG_NONE;
    if (choice == CHOICE_HELP) game->dialog = DIALOG_HELP;
    return choice == CHOICE_LEAVE ? GAME_LEFT : choice == CHOICE_QUIT ? GAME_QUIT : GAME_GOES_ON;
}

static void show_invitation(GameScreen *game) {
    ObjectId inviter = session_trade_inviter(game->session);
    if (!inviter.value || id_equal(inviter, game->errand.partner)) return;
    InvitationChoice choice = invitation_show(game->ui, game->session, inviter);
    if (choice == INVITATION_ACCEPTED) screen_carry_out(game, intent_to_trade(inviter));
    if (choice == INVITATION_DECLINED) session_trade_decline(game->session);
}

static void show_trade(GameScreen *game, Aim *aim) {
    if (trade_status_follow(&game->trade, game->session)) screen_open_window(game, screen_self_id(game));
    if (!session_trade(game->session)) {
        show_invitation(game);
        return;
    }
    TradeChoice choice = trade_window_show(&game->trade, game->ui, &game->view, aim);
    if (choice == TRADE_CONFIRMED) screen_report(game, session_trade_confirm(game->session));
    if (choice == TRADE_CANCELLED) screen_cancel_trade(game);
}

/* The chat lies under the windows, unless the player is typing. */
void screen_show_windows(GameScreen *game, Aim *aim) {
    Ui *ui = game->ui;
    int ceiling = game->subgames.panels.bottom;
    if (!game->chat.is_typing) chat_show(&game->chat, ui, ceiling);
    if (game->shows_link)
        traffic_overlay_show(ui, game->connection ? connection_link(game->connection) : NULL,
                             layout_above_hints(ui->screen));
    show_trade(game, aim);
    window_stack_show(&game->windows, ui, &game->view, game->session, aim);
    screen_carry_out(game, examine_window_show(&game->examine, ui, &game->view, game->session));
    inspector_show(&game->inspector, ui, game->session);
    Repertoire repertoire = repertoire_of(game->session);
    gesture_legend_show(&game->subgames.legend, ui, &game->view.stamps, &repertoire, &game->subgames.calls);
    if (game->chat.is_typing) chat_show(&game->chat, ui, ceiling);
    OfferedAction chosen = subgames_show(&game->subgames, ui, &game->view, game->chat.is_typing);
    if (chosen.action && !screen_play_on_nearest(game, chosen)) screen_miss(game, chosen.action);
    if (game->has_world) hints_show(&game->hints, ui, &game->view);
}
