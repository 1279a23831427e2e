/* Who owns which container. */
#pragma once

#include "server/admin/call.h"

CallOutcome owned_command(Call *call);
CallOutcome free_command(Call *call);
