/* The world of village_test; hamlet.c lists what is where. It has two nodes, and the spawn is just west of
 * their border. Ada and Ben stand there, and reach across. */
#pragma once

#include "tests/sim/lab.h"

enum { HAMLET_BORDER_X = 5600, HAMLET_REGROW_MS = 3000, HAMLET_LITTER_MS = 5000 };
#define HAMLET_SPAWN ((Point){HAMLET_BORDER_X - 100, 1000})

typedef struct {
    Rig *rig;
    Server *west, *east;
    Player *ada, *ben;
} Hamlet;

/* The test's state is a Hamlet. Afterwards the store must pass its audit, and all must agree with it. */
#define HAMLET_TEST(test) cmocka_unit_test_setup_teardown(test, hamlet_open, hamlet_close)
int hamlet_open(void **state);
int hamlet_close(void **state);

/* Kills both servers, starts them again, and has Ada and Ben log in. */
void hamlet_restart(Hamlet *hamlet);

/* Sends what no honest client would, under a fresh request id. */
Result lie(Player *player, const char *type, const char *operand);
Result lie_with(Player *player, Act act);
Result drop_at(Player *player, Point point);

int run_wall_tests(void);
int run_lock_tests(void);
int run_grounds_tests(void);
