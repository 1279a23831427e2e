/* A running server with a player in it, for the targets that take packets. It serves many inputs, since
 * starting one takes far longer than any of them. */
#pragma once

#include "server/trial/testbed.h"
#include "tests/fuzz/fuzzer.h"

/* With `fresh`, it is new for each input, which makes a failure repeat. */
Testbed *venue_enter(bool fresh);
/* Lets what was set off run its course. The stored world must then be sound. */
void venue_leave(Testbed *testbed);
/* Returns once it is playing. */
Session *venue_join(Testbed *testbed, const char *name);

/* An input is packets, each after its size. The last one takes whatever is left. */
bool venue_next_packet(WireReader *in, Bytes *packet);
