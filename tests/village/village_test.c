/* A village among strangers, some of whom lie. */
#include "tests/village/hamlet.h"

int main(void) {
    return run_wall_tests() + run_lock_tests() + run_grounds_tests();
}
