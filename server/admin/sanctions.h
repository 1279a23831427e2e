/* Kicks, bans and mutes. */
#pragma once

#include "server/admin/call.h"

CallOutcome kick_command(Call *call);
CallOutcome ban_command(Call *call);
CallOutcome unban_command(Call *call);
CallOutcome mute_command(Call *call);
CallOutcome unmute_command(Call *call);
CallOutcome ban_address_command(Call *call);
CallOutcome unban_address_command(Call *call);
CallOutcome bans_command(Call *call);

/* As a line of the reply. An address is shown only to an admin. */
void sanctions_describe(Call *call, const Sanction *sanction);
