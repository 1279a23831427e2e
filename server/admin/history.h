/* `history`: an item's recent moves. */
#pragma once

#include "server/admin/call.h"

CallOutcome history_command(Call *call);

/* Its name, or else its type. */
const char *history_label(const Row *row);
/* Adds "in MAP at X, Y" to the reply. */
void history_describe_spot(Call *call, const char *place, Point point);
