/* A bad link on loopback: it passes datagrams between callers and one server, through a bad path each way. */
#pragma once

#include "common/net/bad_path.h"
#include "common/transport/address.h"

enum { RELAY_MAX_CALLERS = 256, RELAY_IDLE_MS = 60 * 1000 };

typedef struct Relay Relay;

/* Sees each datagram before its path does, and may change it. It returns how many copies go on. */
typedef int RelayTap(void *context, Buffer *datagram, bool is_to_server);

/* Both addresses must be on loopback. Port 0 picks one, and is replaced by it. NULL on failure. */
Relay *relay_open(Address *address, Address server, Impairment impairment, uint64_t seed, Error *error);
void relay_close(Relay *relay);

/* Each caller has paths, and so a bandwidth, of its own. */
void relay_impair(Relay *relay, Impairment impairment);
void relay_tap(Relay *relay, RelayTap *tap, void *context);
/* The server sees each caller at a new port from now on, as when a router restarts. */
void relay_forget_callers(Relay *relay);

/* Never waits. It returns when to call again, on the clock of clock_now_us, unless the descriptor is readable
 * first. */
int64_t relay_step(Relay *relay);
int relay_descriptor(const Relay *relay);
