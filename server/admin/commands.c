#include "server/admin/commands.h"

#include "server/admin/accounts.h"
#include "server/admin/belongings.h"
#include "server/admin/charts.h"
#include "server/admin/completion.h"
#include "server/admin/figures.h"
#include "server/admin/history.h"
#include "server/admin/players.h"
#include "server/admin/sanctions.h"
#include "server/admin/servers.h"
#include "server/admin/spawn.h"
#include "server/admin/subgames.h"
#include "server/admin/talk.h"
#include "server/admin/teleport.h"
#include "server/admin/wildlife.h"

#include <strings.h>

static CallOutcome help_command(Call *call);

static const Command commands[] = {
    {"help", " [COMMAND]", "list these commands", ROLE_PLAYER, help_command},
    {"complete", " [WORD...]", NULL, ROLE_PLAYER, complete_command},
    {"players", "", "list who is on", ROLE_PLAYER, players_command},
    {"shout", " TEXT", "say something to the whole world", ROLE_PLAYER, shout_command},
    {"whisper", " NAME TEXT", "say something to one player, anywhere", ROLE_PLAYER, whisper_command},
    {"w", " NAME TEXT", NULL, ROLE_PLAYER, whisper_command},
    {"reply", " TEXT", "whisper back", ROLE_PLAYER, reply_command},
    {"r", " TEXT", NULL, ROLE_PLAYER, reply_command},
    {"ignore", " [NAME]", "stop hearing a player, or list those you ignore", ROLE_PLAYER, ignore_command},
    {"unignore", " NAME", "hear a player again", ROLE_PLAYER, unignore_command},
    {"password", " OLD NEW", "change your password; put one with spaces in \"quotes\"", ROLE_PLAYER,
     password_command},

    {"announce", " TEXT", "send everyone a notice", ROLE_MODERATOR, announce_command},
    {"whois", " NAME", "show an account's role and standing", ROLE_MODERATOR, whois_command},
    {"kick", " NAME [REASON]", "disconnect a player", ROLE_MODERATOR, kick_command},
    {"mute", " NAME [DURATION] [REASON]", "silence a player, as for 30m, 12h or 3d", ROLE_MODERATOR,
     mute_command},
    {"unmute", " NAME", "lift a mute", ROLE_MODERATOR, unmute_command},
    {"ban", " NAME [DURATION] [REASON]", "keep an account out", ROLE_MODERATOR, ban_command},
    {"unban", " NAME", "lift a ban", ROLE_MODERATOR, unban_command},
    {"bans", "", "list the bans and mutes", ROLE_MODERATOR, bans_command},
    {"invite", " [USES] [DURATION]", "make a code for registering", ROLE_MODERATOR, invite_command},
    {"uninvite", " CODE", "withdraw a code", ROLE_MODERATOR, uninvite_command},
    {"invites", "", "list the codes", ROLE_MODERATOR, invites_command},
    {"teleport", " [NAME] OTHER | [NAME] X Y [MAP]", "move a player", ROLE_MODERATOR, teleport_command},
    {"history", " ID|NAME|TYPE", "show an item's recent moves", ROLE_MODERATOR, history_command},
    {"owned", " [NAME]", "list the containers that players own", ROLE_MODERATOR, owned_command},

    {"ban-address", " NAME|ADDRESS[/BITS] [DURATION] [REASON]", "keep an address or a network out",
     ROLE_ADMIN, ban_address_command},
    {"unban-address", " NAME|ADDRESS[/BITS]", "lift such a ban", ROLE_ADMIN, unban_address_command},
    {"role", " NAME player|moderator|admin", "change an account's role", ROLE_ADMIN, role_command},
    {"reset-password", " NAME", "give an account a new, random password", ROLE_ADMIN, reset_password_command},
    {"free", " ID", "take a container from its owner, and unlock it", ROLE_ADMIN, free_command},
    {"spawn", " TYPE [NAME] | TYPE X Y [MAP]", "make an item in a player's hand, or on the ground",
     ROLE_ADMIN, spawn_command},
    {"save", "", "save everyone's position, and the wildlife, now", ROLE_ADMIN, save_command},
    {"status", "", "show uptime and load", ROLE_ADMIN, status_command},
    {"subgames", " [reload [GAME] | remove GAME | end ID]",
     "list the subgames and their games, or change them", ROLE_ADMIN, subgames_command},
    {"figures", " [PLAYER]", "list the subgames' figures", ROLE_ADMIN, figures_command},
    {"chart", " [pause | resume] ID | game:ID", "show an object's statecharts, or hold them still",
     ROLE_ADMIN, chart_command},
    {"wildlife", WILDLIFE_USAGE, "show the animals' figures, or act on them", ROLE_ADMIN, wildlife_command},
    {"ecosystem", WILDLIFE_USAGE, "the same as wildlife", ROLE_ADMIN, wildlife_command},
    {"nodes", "", "list the servers of the cluster", ROLE_ADMIN, nodes_command},
    {"drain", " [NODE]", "hand a server's cells and avatars to the others", ROLE_ADMIN, drain_command},
    {"undrain", " [NODE]", "have it take a share of the cells again", ROLE_ADMIN, undrain_command},
    {"stop", "", "save and stop this server", ROLE_ADMIN, stop_command},
};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

const Command *command_named(const char *name) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strcasecmp(command->name, name) == 0) return command;
    }
    return NULL;
}

static CallOutcome help_command(Call *call) {
    const char *name = call_rest_of_line(call);
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (!command->help || call->caller.role < command->needs || (*name && command != command_named(name)))
            continue;
        call_succeed(call, "%s%s%s: %s", call->caller.peer ? "/" : "", command->name, command->arguments,
                     command->help);
    }
    return call->reply.size ? CALL_DONE : call_fail(call, "You have no command '%s'.", name);
}
