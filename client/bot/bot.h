/* The line protocol: one command in, one JSON object out once its outcome is known. docs/bot.md lists them.
 */
#pragma once

#include "client/connection/connection.h"
#include "client/standalone/stand_in.h"
#include "common/base/array.h"
#include "common/base/json.h"

typedef struct {
    ObjectState seen[TRADE_MAX_ITEMS]; /* The partner's offer, as the script was last told it. */
    size_t seen_count;
    bool has_outcome; /* For `trade wait`: since the script's last change or confirmation. */
    Result outcome;
    ObjectId last_partner; /* Of the last trade that ended. */
    Result last_result;
} TradeNotes;

typedef struct {
    Connection *connection;
    Session *session;
    ARRAY(ChatMessage) heard; /* Since the last `chat`. */
    TradeNotes trade;
    ARRAY(GameEnding) endings; /* The latest few. */
    StandIn *stand_in;         /* During `game play`. */
} Bot;

/* `line` is used up. The answer is the caller's. */
cJSON *bot_run(Bot *bot, char *line);

static inline bool bot_is_playing(const Bot *bot) {
    return session_phase(bot->session) == SESSION_PLAYING;
}

static inline bool bot_is_trade(const Bot *bot, Action action) {
    return action.type == session_action_type(bot->session, "trade");
}

/* waiting.c: each keeps the session alive, and notes chat, trades and endings as they pass. */
void bot_idle(Bot *bot); /* For a few milliseconds. */
void bot_idle_until_readable(Bot *bot, int descriptor);
/* Until the session is neither resuming nor in the middle of a trade's action. */
void bot_settle(Bot *bot);
/* The next event of that kind. Its result is RESULT_UNKNOWN if the session ends first. */
SessionEvent bot_await_event(Bot *bot, unsigned kind);
Result bot_catch_up(Bot *bot);
/* Also until the subgames that it has heard of have arrived. */
Result bot_catch_up_with_files(Bot *bot);

/* trade.c */
cJSON *trade_run(Bot *bot, char *arguments); /* NULL if the arguments do not fit. */
/* False if the event is not about a trade. */
bool trade_note(Bot *bot, const SessionEvent *event);

/* games.c: each is NULL if the arguments do not fit. */
cJSON *games_run(Bot *bot, char *arguments);
cJSON *games_act(Bot *bot, const char *name, char *arguments);
/* Whether one of the games that it is in has an action of that name. */
bool games_have_action(Bot *bot, const char *name);

/* play.c and inspect.c: likewise. */
cJSON *play_run(Bot *bot, char *arguments);
cJSON *inspect_run(Bot *bot, char *arguments);

/* game_json.c: each adds to the object that it is given. */
void describe_game_list(const Session *session, cJSON *answer);
void describe_game_views(const Bot *bot, cJSON *answer);
void describe_guise(const Session *session, const ObjectState *avatar, cJSON *json);

/* wild.c: the first two are NULL if the arguments do not fit. */
cJSON *wild_examine(Bot *bot, char *arguments);
cJSON *wild_charts(Bot *bot, const char *arguments);
void describe_beast(const Beast *beast, cJSON *json);

/* look.c: adds `self` and `objects`. */
void look_describe(const Session *session, cJSON *answer);
cJSON *look_self(const Session *session);
cJSON *look_offered(const ObjectState *item);
