#pragma once

#include "server/admin/call.h"

CallOutcome teleport_command(Call *call);
