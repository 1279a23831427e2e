/* What the session says, and how the player is told. */
#include "client/sound/sound.h"
#include "client/ui/advice.h"
#include "client/ui/game_screen_state.h"
#include "client/ui/invitation.h"
#include "client/ui/wording.h"

void screen_complain(GameScreen *game, const char *text, bool is_alarm) {
    if (is_alarm) sound_play(SOUND_REFUSED);
    hud_toast(&game->hud, text, is_alarm, game->ui->now_ms);
    chat_log_add_failure(&game->chat.log, text, game->ui->now_ms);
}

void screen_announce(GameScreen *game, const char *text) {
    hud_toast(&game->hud, text, false, game->ui->now_ms);
    chat_log_add_notice(&game->chat.log, text, game->ui->now_ms);
}

static void report_as(GameScreen *game, Result result, const char *sentence) {
    if (result == RESULT_NOT_CONNECTED && session_is_resuming(game->session)) {
        hud_toast(&game->hud, "Try again in a moment.", false, game->ui->now_ms);
    } else if (result == RESULT_FROZEN) {
        hud_toast(&game->hud, wording_frozen(game->session).text, false, game->ui->now_ms);
    } else if (result != RESULT_OK) {
        screen_complain(game, advice_on(result, sentence).text, result != RESULT_ACTION_PENDING);
    }
}

void screen_report(GameScreen *game, Result result) {
    report_as(game, result, "");
}

void screen_take_reply(GameScreen *game, GameReply reply) {
    if (reply.result == RESULT_OK && reply.call.verb == GAME_VERB_ACT) sound_play(SOUND_GAME_ACTION);
    if (reply.result == RESULT_OK) hints_notice_call(&game->hints, game->ui, game->session, &reply.call);
    if (subgames_take_reply(&game->subgames, &reply)) report_as(game, reply.result, reply.why.text);
}

static bool is_of_type(const GameScreen *game, Action action, const char *type) {
    return action.type == session_action_type(game->session, type);
}

static void action_ended(GameScreen *game, const SessionEvent *event) {
    if (is_of_type(game, event->action, "trade")) {
        game->trade.failure = event->result;
        return;
    }
    report_as(game, event->result, event->message);
    if (event->result == RESULT_OK) hints_notice_action(&game->hints, game->ui, &event->action);
    if (event->result == RESULT_OK && is_of_type(game, event->action, "open"))
        screen_open_window(game, event->action.target);
}

void screen_take_session_event(GameScreen *game, const SessionEvent *event) {
    game_sounds_hear(event);
    switch (event->kind) {
    case EVENT_ACTION_ENDED: action_ended(game, event); break;
    case EVENT_WALK_ENDED:
        report_as(game, errand_walk_ended(&game->errand, game->session, event->result), event->message);
        break;
    case EVENT_SYNCED: game->has_world = true; break;
    case EVENT_CHAT: chat_log_add(&game->chat.log, &event->chat, game->ui->now_ms); break;
    case EVENT_TRADE_INVITED:
        chat_log_add_notice(&game->chat.log, invitation_text(game->session, event->action.target).text,
                            game->ui->now_ms);
        break;
    case EVENT_TRADE_ENDED:
        screen_announce(game, trade_status_ending(&game->trade, event->result).text);
        break;
    case EVENT_GAME_ANSWERED:
        screen_take_reply(game, game_calls_answered(&game->subgames.calls, game->session, event));
        break;
    case EVENT_GAME_OVER: game_dialogs_add_result(&game->subgames.dialogs, &event->ending); break;
    }
}
