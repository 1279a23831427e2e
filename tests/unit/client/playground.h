/* A real offline session in a small world without art. The player starts at 5 m, 5 m. */
#pragma once

#include "client/connection/connection.h"
#include "tests/support/test.h"

/* A new one, in a scratch folder. */
StandaloneConfig playground_world(void);

/* For cmocka: *state is the Connection. */
int playground_open(void **state);
int playground_close(void **state);
#define playground_test(test) cmocka_unit_test_setup_teardown(test, playground_open, playground_close)

/* By its name on the map. */
const Object *playground_object(Connection *connection, const char *name);
const MapObject *playground_fixture(Connection *connection, const char *name);

/* Runs the session until such an event comes. */
SessionEvent playground_await(Connection *connection, unsigned kind);

/* These return once it is done, and fail the test if it cannot be. */
void playground_walk(Connection *connection, Point to);
void playground_take(Connection *connection, const char *name);
