/* The server's own host inside a client, behind an in-memory transport. It opens no socket unless it is to
 * take in friends, who then need passwords and are no admins. */
#pragma once

#include "common/transport/transport.h"

typedef struct Standalone Standalone;
struct Host;

typedef struct {
    const char *map;       /* NULL for the shipped world. */
    const char *data;      /* NULL for that map's folder under XDG_DATA_HOME. */
    const char *subgames;  /* The folder that holds them; NULL for the shipped one. */
    const Address *listen; /* NULL to play alone. Port 0 picks one. */
} StandaloneConfig;

typedef struct {
    Address address;
    Fingerprint identity;
} Hosting;

/* NULL on failure. */
Standalone *standalone_start(const StandaloneConfig *world, Error *error);
/* Saves the world. */
void standalone_stop(Standalone *standalone);

/* The end of a new connection to it, which is the caller's to destroy. */
Transport *standalone_admit(Standalone *standalone);
const struct Host *standalone_host(const Standalone *standalone);
/* NULL unless it listens. */
const Hosting *standalone_hosting(const Standalone *standalone);

/* Call it whenever the descriptor is readable, the wait has passed, or something was sent. */
void standalone_step(Standalone *standalone);
int standalone_descriptor(const Standalone *standalone);
int standalone_wait_ms(const Standalone *standalone);
