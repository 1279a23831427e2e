/* The server itself, and the others of its cluster. */
#pragma once

#include "server/admin/call.h"

CallOutcome save_command(Call *call);
CallOutcome status_command(Call *call);
CallOutcome nodes_command(Call *call);
CallOutcome drain_command(Call *call);
CallOutcome undrain_command(Call *call);
CallOutcome stop_command(Call *call);
