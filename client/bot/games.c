/* The `game` commands, and the actions that subgames add. */
#include "client/bot/bot.h"
#include "client/bot/words.h"
#include "common/base/text.h"

#include <strings.h>

static SessionEvent ask(Bot *bot, GameCall call) {
    bot_settle(bot);
    Result result = session_ask_game(bot->session, call);
    return result == RESULT_OK ? bot_await_event(bot, EVENT_GAME_ANSWERED) : (SessionEvent){.result = result};
}

static cJSON *list(Bot *bot, char *arguments) {
    if (words_remain(arguments)) return NULL;
    SessionEvent event = ask(bot, (GameCall){.verb = GAME_VERB_LIST});
    cJSON *answer = bot_answer_event(&event);
    if (event.result == RESULT_OK) describe_game_list(bot->session, answer);
    return answer;
}

static cJSON *create(Bot *bot, char *arguments) {
    if (!words_remain(arguments)) return NULL;
    const char *spelling = text_next_word(&arguments);
    SubgameName name;
    Error error;
    if (words_remain(arguments)) return NULL;
    if (!subgame_name(spelling, &name, &error)) return bot_answer(RESULT_NO_SUCH_GAME);
    GameCall call = {.verb = GAME_VERB_CREATE};
    text_copy_clean(call.name, sizeof call.name, name.text);
    SessionEvent event = ask(bot, call);
    cJSON *answer = bot_answer_event(&event);
    if (event.result == RESULT_OK) cJSON_AddItemToObject(answer, "id", json_id((ObjectId){event.instance}));
    return answer;
}

static cJSON *ask_about_instance(Bot *bot, GameVerb verb, char *arguments) {
    ObjectId id;
    if (!read_id(&arguments, &id) || words_remain(arguments)) return NULL;
    SessionEvent event = ask(bot, (GameCall){.verb = verb, .instance = id.value});
    return bot_answer_event(&event);
}

static cJSON *join(Bot *bot, char *arguments) {
    return ask_about_instance(bot, GAME_VERB_JOIN, arguments);
}

static cJSON *leave(Bot *bot, char *arguments) {
    return ask_about_instance(bot, GAME_VERB_LEAVE, arguments);
}

static cJSON *view(Bot *bot, char *arguments) {
    if (words_remain(arguments)) return NULL;
    Result result = bot_catch_up_with_files(bot);
    cJSON *answer = bot_answer(result);
    if (result == RESULT_OK) describe_game_views(bot, answer);
    return answer;
}

cJSON *games_run(Bot *bot, char *arguments) {
    static const struct {
        const char *name;
        cJSON *(*run)(Bot *bot, char *arguments);
    } steps[] = {{"list", list},   {"create", create}, {"join", join},
                 {"leave", leave}, {"view", view},     {"play", play_run}};
    const char *name = text_next_word(&arguments);
    for (size_t i = 0; name && i < COUNT_OF(steps); i++) {
        if (strcasecmp(steps[i].name, name) == 0) return steps[i].run(bot, arguments);
    }
    return NULL;
}

/* One that is not on offer is sent all the same, with no instance, for the server to say why not. */
static OfferedAction find_action(const Session *session, const char *name) {
    OfferedAction offered;
    for (size_t i = 0; session_offered_action_at(session, i, &offered); i++) {
        if (strcmp(offered.action->name, name) == 0) return offered;
    }
    const GameAction *action = NULL;
    const JoinedGame *game;
    for (size_t i = 0; !action && (game = session_joined_game_at(session, i)); i++)
        action = package_action(session_subgame(session, game->shown.game), name);
    return (OfferedAction){.action = action};
}

bool games_have_action(Bot *bot, const char *name) {
    return bot_catch_up_with_files(bot) == RESULT_OK && find_action(bot->session, name).action;
}

static bool read_target(TargetKind kind, char **arguments, GameCall *call) {
    if (kind == TARGET_POINT) return read_point(arguments, &call->point);
    if (kind != TARGET_NONE) return read_id(arguments, &call->target);
    const char *argument = text_next_word(arguments);
    return !argument || text_copy_clean(call->argument, sizeof call->argument, argument);
}

cJSON *games_act(Bot *bot, const char *name, char *arguments) {
    /* A script may know more than this bot does yet. */
    Result result = bot_catch_up_with_files(bot);
    if (result != RESULT_OK) return bot_answer(RESULT_NOT_CONNECTED);
    OfferedAction found = find_action(bot->session, name);
    if (!found.action) return bot_answer(RESULT_UNKNOWN_ACTION);
    GameCall call = {.verb = GAME_VERB_ACT, .instance = found.instance};
    text_copy_clean(call.name, sizeof call.name, name);
    if (!read_target(found.action->target, &arguments, &call) || words_remain(arguments)) return NULL;
    SessionEvent event = ask(bot, call);
    return bot_answer_event(&event);
}
