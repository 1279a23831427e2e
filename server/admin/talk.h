/* Speaking further than `say` carries, and choosing not to listen. */
#pragma once

#include "server/admin/call.h"

CallOutcome shout_command(Call *call);
CallOutcome announce_command(Call *call);
CallOutcome whisper_command(Call *call);
CallOutcome reply_command(Call *call);
CallOutcome ignore_command(Call *call);
CallOutcome unignore_command(Call *call);
