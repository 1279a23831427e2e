/* Roles, passwords and invites. */
#pragma once

#include "server/admin/call.h"

CallOutcome role_command(Call *call);
CallOutcome password_command(Call *call);
CallOutcome reset_password_command(Call *call);
CallOutcome invite_command(Call *call);
CallOutcome uninvite_command(Call *call);
CallOutcome invites_command(Call *call);
