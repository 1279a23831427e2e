/* A relay in front of a test's own server, on a thread. */
#pragma once

#include "common/transport/relay.h"
#include "tests/support/bot.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    Server front; /* For bots to join at. */
    Relay *relay;
    pthread_t thread;
    atomic_bool is_stopping;
} Detour;

/* The tap may be NULL. Its context is the thread's until detour_close. */
Detour *detour_open(const Server *server, Impairment impairment, RelayTap *tap, void *context);
void detour_close(Detour *detour);
