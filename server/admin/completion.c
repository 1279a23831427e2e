/* A command's usage says what can come next: a word in lower case stands for itself, and some in capitals for
 * what the server can list. */
#include "server/admin/completion.h"

#include "common/base/text.h"
#include "server/admin/commands.h"

#include <ctype.h>

enum { WORDS_MAX = 8 };

static void offer_commands(Call *call) {
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        if (command->help && call->caller.role >= command->needs) call_succeed(call, "%s", command->name);
    }
}

static void offer_players(Call *call) {
    size_t cursor = 0;
    for (PlayerInfo player; call_edge(call) && edge_next_player(call_edge(call), &cursor, &player);)
        call_succeed(call, "%s", player.account->name);
}

static void offer_subgames(Call *call) {
    const Package *package;
    for (size_t i = 0; (package = games_package_at(call_games(call), i)); i++)
        call_succeed(call, "%s", package->name);
}

static void offer_nodes(Call *call) {
    const Directory *directory = core_directory(host_core(call->admin->host));
    for (SlotSet left = directory->linked_nodes; left;)
        call_succeed(call, "%s", directory->members[slot_take(&left)].name);
}

static void offer_types(Call *call) {
    const ObjectType *type;
    for (size_t i = 0; (type = types_at(atlas_types(host_atlas(call->admin->host)), i)); i++) {
        if (type->kind == KIND_ITEM) call_succeed(call, "%s", type->name);
    }
}

static void offer(Call *call, const char *pattern) {
    static const struct {
        const char *pattern;
        void (*offer)(Call *call);
    } lists[] = {{"NAME", offer_players},    {"PLAYER", offer_players}, {"OTHER", offer_players},
                 {"GAME", offer_subgames},   {"NODE", offer_nodes},     {"TYPE", offer_types},
                 {"COMMAND", offer_commands}};
    if (islower((unsigned char)*pattern) && !strchr(pattern, ':')) call_succeed(call, "%s", pattern);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (strcmp(lists[i].pattern, pattern) == 0) lists[i].offer(call);
    }
}

/* `form` is one of a usage's alternatives. */
static void offer_from_form(Call *call, char *form, char *const *typed, size_t count) {
    char *rest, *pattern = strtok_r(form, " []", &rest);
    for (size_t i = 0; pattern && i < count; i++, pattern = strtok_r(NULL, " []", &rest)) {
        if (islower((unsigned char)*pattern) && strcmp(pattern, typed[i]) != 0) return;
    }
    for (const char *choice; (choice = strsep(&pattern, "|"));) offer(call, choice);
}

static void offer_arguments(Call *call, const Command *command, char *const *typed, size_t count) {
    char *usage = memory_copy_text(command->arguments);
    for (char *form = usage, *end; form; form = end ? end + 2 : NULL) {
        if ((end = strstr(form, " | "))) *end = '\0';
        offer_from_form(call, form, typed, count);
    }
    free(usage);
}

CallOutcome complete_command(Call *call) {
    char *words[WORDS_MAX];
    size_t count = 0;
    while (count < WORDS_MAX && (words[count] = text_next_word(&call->arguments))) count++;
    const Command *command = count ? command_named(words[0]) : NULL;
    if (!count) offer_commands(call);
    if (command && call->caller.role >= command->needs) offer_arguments(call, command, words + 1, count - 1);
    return CALL_DONE;
}
