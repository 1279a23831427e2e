/* A place on a map, as commands take and show it. */
#pragma once

#include "server/admin/call.h"

/* In metres. Either word may be NULL. */
bool spot_read_point(const char *x, const char *y, Point *point);
/* Aims call->favour at the nearest free ground, or says why not. A NULL `map` is the main one. */
bool spot_aim(Call *call, Point point, const char *map);
/* Ends the call with "WHAT is now in MAP at X, Y." */
CallOutcome spot_report(Call *call, const char *what, uint32_t place, Point point);
