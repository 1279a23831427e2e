#pragma once

#include "server/admin/call.h"

/* Takes the words of a line before the one being typed, and lists what that one could be. */
CallOutcome complete_command(Call *call);
