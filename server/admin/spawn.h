#pragma once

#include "server/admin/call.h"

CallOutcome spawn_command(Call *call);
