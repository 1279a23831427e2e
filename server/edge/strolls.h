/* Keeping the locator up to date. One that stands still costs nothing. */
#pragma once

#include "server/edge/state.h"

/* After any change of its motion, its holder or its being gone. It is then followed until it arrives. */
void strolls_locate(Edge *edge, const Replica *replica);
void strolls_tick(Edge *edge);
