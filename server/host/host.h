/* A core, wired to a transport, a store, the mesh and the clock. The server and the stand-alone game both run
 * this. Its owner calls host_step whenever a descriptor is readable or host_wait_ms has passed. */
#pragma once

#include "common/transport/transport.h"
#include "server/core/core.h"
#include "server/host/pulse.h"
#include "server/host/store_thread.h"
#include "server/mesh/mesh.h"

typedef struct {
    const char *store; /* A postgresql:// URL. */
    const char *name;
    MemberStatus status; /* Its roles and addresses. */
    Mesh *mesh;          /* Borrowed. */
    Identity identity;
} Clustering;

typedef struct {
    const char *map;           /* NULL for the saved world's own, or else the shipped one. */
    const char *data;          /* Locked while the host lives. Alone, the world is saved there. */
    const char *subgames;      /* The folder that holds them; NULL for the shipped one. */
    const Clustering *cluster; /* Borrowed. NULL to host alone. */
    bool fast_passwords, allows_empty_passwords;
    bool is_embedded; /* In a program that is not to be forked. */
    AdmissionPolicy admission;
    int32_t least_flush_ms;
    AddressLimits address_limits; /* For whoever opens its transport. */
    Rules rules;
    Log log;
} HostConfig;

HostConfig host_default_config(void);

typedef struct Host Host;
typedef struct Librarian Librarian;

/* Borrows the transport, which is NULL for a member that is no edge. NULL on failure. */
Host *host_create(const HostConfig *config, Transport *transport, Error *error);
/* Hands its cells and clients over if there is anyone to take them, settles the actions under way, saves
 * every position and says goodbye. */
void host_destroy(Host *host);

void host_step(Host *host);
int host_wait_ms(const Host *host);
/* Readable when there is something to do. */
int host_descriptor(const Host *host);

bool host_is_in_cluster(const Host *host);
bool host_has_own_subgames(const Host *host);
/* It knows the cluster, has its share of the world, and has loaded the subgames. */
bool host_is_ready(const Host *host);
/* Steps until it is ready, or for half a minute. Its clients are not heard meanwhile. */
void host_await_ready(Host *host);
/* Why it cannot go on; NULL while it can. */
const Error *host_failure(const Host *host);

/* For administration. */

typedef void HostCommandHandler(void *context, PeerId peer, const Account *account, const char *line);
void host_handle_commands(Host *host, HostCommandHandler *handler, void *context);

/* Borrowed until the next step. */
const Atlas *host_atlas(const Host *host);
Core *host_core(Host *host);
Librarian *host_librarian(Host *host);
/* NULL unless it is loaded. */
const Package *host_subgame(const Host *host, const char *name);
/* Whether it can be loaded beside those that are. */
bool host_subgame_fits(const Host *host, const Package *package, Error *why);
StoreThread *host_store(Host *host);
uint64_t host_store_round_trips(const Host *host);
const Log *host_log(const Host *host);
/* The world's time, which a cluster's members share. */
int64_t host_now_ms(const Host *host);
int64_t host_uptime_ms(const Host *host);
const Pulse *host_pulse(const Host *host);
