/* A real server, a store in memory and real clients, in one thread and on virtual time. */
#pragma once

#include "client/session/session.h"
#include "server/core/core.h"
#include "server/store/audit.h"

typedef struct Testbed Testbed;

/* A NULL `map` is the shipped world. NULL on failure. */
Testbed *testbed_create(const char *map, uint64_t seed, Log log, Error *error);
void testbed_destroy(Testbed *testbed);

const Atlas *testbed_atlas(const Testbed *testbed);
Core *testbed_core(const Testbed *testbed);
Games *testbed_games(const Testbed *testbed);
int64_t testbed_now_ms(const Testbed *testbed);

/* By one tick. */
void testbed_step(Testbed *testbed);

/* The session is the testbed's. It has begun to log in. */
Session *testbed_connect(Testbed *testbed, const char *name);
bool testbed_is_connected(const Testbed *testbed, const Session *session);
void testbed_disconnect(Testbed *testbed, const Session *session);
void testbed_disconnect_all(Testbed *testbed);

/* A NULL package removes the subgame of that name. */
void testbed_put_subgame(Testbed *testbed, const char *name, const Package *package);

/* How many stored things are lent. `audit` is the caller's to free. */
size_t testbed_audit(Testbed *testbed, Audit *audit);
