#include "client/bot/bot.h"

#include "client/bot/words.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "common/world/course.h"
#include "common/world/owning.h"

typedef struct Command {
    const char *name, *usage;
    /* NULL if the arguments do not fit. */
    cJSON *(*run)(Bot *bot, const struct Command *command, char *arguments);
} Command;

static cJSON *look(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    if (text_next_word(&arguments)) return NULL;
    Result result = bot_catch_up(bot);
    cJSON *answer = bot_answer(result);
    if (result == RESULT_OK) look_describe(bot->session, answer);
    return answer;
}

static SessionEvent walk(Bot *bot, Point goal) {
    if (session_self(bot->session)->state.guise.frozen) bot_catch_up(bot); /* It may just have been freed. */
    bot_settle(bot);
    Result result = session_walk_to(bot->session, goal, 0);
    SessionEvent ended =
        result == RESULT_OK ? bot_await_event(bot, EVENT_WALK_ENDED) : (SessionEvent){.result = result};
    if (ended.result != RESULT_OK) return ended;
    const ObjectState predicted = session_self(bot->session)->state;
    result = bot_catch_up(bot);
    /* Arrival was only predicted; the server may have overruled the last leg. */
    const ObjectState *self = &session_self(bot->session)->state;
    bool is_elsewhere = self->place != predicted.place || !point_equal(self->motion.to, predicted.motion.to);
    bool was_overruled = self->course != predicted.course && is_elsewhere;
    return (SessionEvent){.result = result == RESULT_OK && was_overruled ? RESULT_INTERRUPTED : result};
}

static cJSON *go(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    Point goal;
    if (!read_point(&arguments, &goal) || text_next_word(&arguments)) return NULL;
    const ObjectState start = session_self(bot->session)->state;
    SessionEvent ended = walk(bot, goal);
    if (ended.result == RESULT_INTERRUPTED && !avatar_has_leapt(&start, &session_self(bot->session)->state))
        ended = walk(bot, goal);
    cJSON *answer = bot_answer_event(&ended);
    if (ended.result == RESULT_OK) cJSON_AddItemToObject(answer, "self", look_self(bot->session));
    return answer;
}

static cJSON *perform(Bot *bot, const char *name, char *arguments) {
    Action action = {.type = session_action_type(bot->session, name)};
    if (!action.type || (owning_has_action(name) && games_have_action(bot, name)))
        return games_act(bot, name, arguments);
    if (bot_is_trade(bot, action))
        return bot_failure(result_name(RESULT_NO_TRADE),
                           "A trade takes two players. Begin with: trade open ID");
    Operand operand = action.type->operand;
    bool understood = operand == OPERAND_POINT
                          ? read_point(&arguments, &action.point)
                          : read_id(&arguments, operand == OPERAND_ITEM ? &action.item : &action.target);
    if (understood &&
        (strcmp(name, "let_in") == 0 || (strcmp(name, "shut_out") == 0 && words_remain(arguments))))
        understood = read_id(&arguments, &action.guest);
    if (!understood || text_next_word(&arguments)) return NULL;
    /* A script may know more than this bot does yet, so only an up-to-date view may refuse. */
    Result result =
        session_check(bot->session, action) == RESULT_OK ? RESULT_OK : bot_catch_up_with_files(bot);
    bot_settle(bot);
    if (result == RESULT_OK) result = session_act(bot->session, action);
    if (result != RESULT_OK) return bot_answer(result);
    SessionEvent ended = bot_await_event(bot, EVENT_ACTION_ENDED);
    return bot_answer_event(&ended);
}

static cJSON *act_as_named(Bot *bot, const Command *command, char *arguments) {
    return perform(bot, command->name, arguments);
}

static cJSON *act(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    const char *name = text_next_word(&arguments);
    return name ? perform(bot, name, arguments) : NULL;
}

static cJSON *say(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return session_say(bot->session, arguments) ? bot_answer(bot_catch_up(bot)) : NULL;
}

static cJSON *chat(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    if (text_next_word(&arguments)) return NULL;
    cJSON *answer = bot_answer(bot_catch_up(bot)), *lines = cJSON_AddArrayToObject(answer, "lines");
    ARRAY_EACH (heard, &bot->heard) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddStringToObject(line, "kind", chat_kind_name(heard->kind));
        cJSON_AddItemToObject(line, "id", json_id(heard->actor));
        cJSON_AddStringToObject(line, "name", heard->name);
        cJSON_AddStringToObject(line, "text", heard->text);
        cJSON_AddItemToArray(lines, line);
    }
    bot->heard.count = 0;
    return answer;
}

static cJSON *wait(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    int64_t duration_ms;
    if (!read_duration(&arguments, &duration_ms) || text_next_word(&arguments)) return NULL;
    int64_t until_ms = clock_now_ms() + duration_ms;
    while (bot_is_playing(bot) && clock_now_ms() < until_ms) bot_idle(bot);
    return bot_is_playing(bot)
               ? bot_answer(RESULT_OK)
               : bot_failure(result_name(RESULT_NOT_CONNECTED), session_end_reason(bot->session));
}

static cJSON *trade(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return trade_run(bot, arguments);
}

static cJSON *game(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return games_run(bot, arguments);
}

static cJSON *examine(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return wild_examine(bot, arguments);
}

static cJSON *wildlife(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return wild_charts(bot, arguments);
}

static cJSON *inspect(Bot *bot, const Command *command, char *arguments) {
    (void)command;
    return inspect_run(bot, arguments);
}

static const Command commands[] = {
    {"look", "look", look},
    {"go", "go X Y", go},
    {"take", "take ID", act_as_named},
    {"drop", "drop X Y", act_as_named},
    {"put", "put ID", act_as_named},
    {"get", "get ID", act_as_named},
    {"open", "open ID", act_as_named},
    {"act", "act NAME [ID... | X Y | ARGUMENT]", act},
    {"game", "game list | create NAME | join ID | leave ID | view | play DIR [ID]", game},
    {"trade", "trade open ID | offer [ID...] | confirm | cancel | decline | show | wait [SECONDS]", trade},
    {"examine", "examine ID", examine},
    {"wildlife", "wildlife", wildlife},
    {"inspect", "inspect ID | game:ID", inspect},
    {"say", "say TEXT, of at most 400 bytes", say},
    {"chat", "chat", chat},
    {"wait", "wait SECONDS, at most a day", wait},
};

cJSON *bot_run(Bot *bot, char *line) {
    const char *name = text_next_word(&line);
    Error message;
    for (const Command *command = commands; name && command < commands + COUNT_OF(commands); command++) {
        if (strcasecmp(command->name, name) != 0) continue;
        bot_settle(bot);
        if (!bot_is_playing(bot))
            return bot_failure(result_name(RESULT_NOT_CONNECTED), session_end_reason(bot->session));
        cJSON *answer = command->run(bot, command, line);
        error_format(&message, "Usage: %s", command->usage);
        return answer ? answer : bot_failure("bad_arguments", message.text);
    }
    error_format(&message, "There is no command '%.40s'. The commands are", name ? name : "");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        error_format(&message, "%s%s %s", message.text, i ? "," : "", commands[i].name);
    return bot_failure("unknown_command", message.text);
}
