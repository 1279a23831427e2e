/* What the files of the host share. */
#pragma once

#include "server/host/heap.h"
#include "server/host/host.h"
#include "server/host/membership.h"
#include "server/host/passwords.h"
#include "server/host/strain.h"
#include "server/host/worker.h"

struct Host {
    HostConfig config;
    Transport *transport;
    Mesh *mesh;
    int folder_lock, wake_descriptor, descriptors;
    int64_t started_ms, clock_offset_ms, slew_due_ms, tick_due_ms, flush_due_ms;
    Pulse pulse;
    StrainGauge strain;
    Heap heap;

    Db *db;
    Applicant applicant;
    Membership membership;
    StoreThread *store;
    PasswordPool *passwords;
    char *subgames;
    Librarian *librarian;

    Core *core;
    bool is_starting, is_fenced, is_stopping;
    bool is_deaf; /* To its clients, while it stops. */
    int64_t rejoin_due_ms;
    uint64_t mesh_digest; /* Of the members that the mesh was last given. */
    Error failure;

    HostCommandHandler *command_handler;
    void *command_context;
};

/* wiring.c: a core for the membership's atlas, with its ports leading to the host. */
Core *wiring_create_core(Host *host);
/* A StoreDone, with the host as its context. */
void wiring_complete(void *context, const StoreRequest *request);
/* Gives the core whatever has arrived or finished. */
void wiring_take_input(Host *host);
void wiring_flush(Host *host);
