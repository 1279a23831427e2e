/* Who is on, and who is who. */
#pragma once

#include "server/admin/call.h"

CallOutcome players_command(Call *call);
CallOutcome whois_command(Call *call);
