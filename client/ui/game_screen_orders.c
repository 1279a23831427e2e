/* What the player asks for, by whatever means. */
#include "client/ui/game_actions.h"
#include "client/ui/game_screen_state.h"
#include "client/ui/wording.h"

/* This and the next share a corner of the screen. */
static void examine(GameScreen *game, ObjectId animal) {
    inspector_close(&game->inspector);
    examine_window_open(&game->examine, animal);
}

void screen_inspect(GameScreen *game, ObjectId object) {
    examine_window_close(&game->examine);
    inspector_open(&game->inspector, object);
}

static void start_whisper(GameScreen *game, ObjectId listener) {
    const Object *player = world_find(session_world(game->session), listener);
    if (!player) return;
    const char *quote = strchr(player->state.name, ' ') ? "\"" : "";
    chat_start_typing(&game->chat);
    field_set(&game->chat.field, wording_sentence("/whisper %s%s%s ", quote, player->state.name, quote).text);
}

/* False unless it takes the item several actions to get there. */
static bool start_haul(GameScreen *game, Intent intent) {
    ObjectId item = intent.action.item;
    if (intent.kind == INTENT_STOW) {
        game->haul = haul_to_inventory(game->session, item);
    } else if (intent.kind == INTENT_PUT_DOWN) {
        game->haul = haul_to_feet(game->session, item);
    } else if (intent.kind == INTENT_OFFER && id_equal(item, session_self(game->session)->state.hand)) {
        game->haul = haul_to(item, (Aim){.kind = AIM_OFFER});
    } else {
        return false;
    }
    errand_cancel(&game->errand);
    return true;
}

void screen_carry_out(GameScreen *game, Intent intent) {
    if (start_haul(game, intent)) return;
    if (intent.kind == INTENT_WHISPER) start_whisper(game, intent.action.target);
    if (intent.kind == INTENT_EXAMINE) examine(game, intent.action.target);
    if (intent.kind == INTENT_INSPECT) screen_inspect(game, intent.action.target);
    if (intent.kind == INTENT_WALK) hud_mark_goal(&game->hud, intent.point, game->ui->now_ms);
    if (intent.kind != INTENT_NONE)
        habits_address(&game->subgames.habits,
                       intent.kind == INTENT_PLAY ? intent.call.target : intent.action.target);
    Result result = errand_start(&game->errand, game->session, intent);
    if (intent.kind == INTENT_OFFER && result == RESULT_TOO_MANY) {
        screen_complain(game, "An offer has at most six items. Pack some in a bag, which counts as one.",
                        true);
    } else {
        screen_report(game, result);
    }
}

/* False if nothing in sight suits it. */
bool screen_play_on_nearest(GameScreen *game, OfferedAction offered) {
    Intent intent = game_action_on_nearest(game->session, &game->view.scene, &game->subgames.calls, offered);
    screen_carry_out(game, intent);
    return intent.kind != INTENT_NONE;
}

void screen_miss(GameScreen *game, const GameAction *action) {
    const char *what = action->target == TARGET_PLAYER ? "nobody" : "nothing suitable";
    screen_complain(
        game, wording_sentence("%s: there is %s in sight. Walk on and try again.", action->label, what).text,
        false);
}

void screen_cancel_trade(GameScreen *game) {
    Result result = session_trade_cancel(game->session);
    if (result == RESULT_OK) screen_announce(game, "You cancelled the trade.");
    screen_report(game, result);
}

void screen_toggle_charts(GameScreen *game) {
    game->charts.is_open = !game->charts.is_open && session_has_wildlife(game->session);
}

void screen_zoom(GameScreen *game, int steps) {
    if (!steps || viewer_zoom(&game->viewer, steps)) return;
    settings_set_number(game->ui->settings, "game.zoom", zoom_stepped(game->view.scene.outlook.zoom, steps));
}

void screen_run_errands(GameScreen *game) {
    if (!game->errand.is_waiting) screen_carry_out(game, haul_next(&game->haul, game->session));
    screen_report(game, errand_chase(&game->errand, game->session, &game->subgames.calls));
    Error failure;
    if (company_next_failure(game->subgames.company, &failure)) screen_complain(game, failure.text, false);
    GameReply reply;
    if (game_calls_send(&game->subgames.calls, game->session, &reply)) screen_take_reply(game, reply);
}
