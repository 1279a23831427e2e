#include "tests/e2e/net/detour.h"

#include "common/base/clock.h"
#include "tests/support/test.h"

#include <poll.h>

enum { WAIT_MAX_MS = 20 };

static void *pass_datagrams(void *context) {
    Detour *detour = context;
    while (!detour->is_stopping) {
        int64_t due_us = relay_step(detour->relay), wait_ms = (due_us - clock_now_us() + 999) / 1000;
        poll(&(struct pollfd){relay_descriptor(detour->relay), POLLIN}, 1,
             wait_ms < 0             ? 0
             : wait_ms > WAIT_MAX_MS ? WAIT_MAX_MS
                                     : (int)wait_ms);
    }
    return NULL;
}

Detour *detour_open(const Server *server, Impairment impairment, RelayTap *tap, void *context) {
    Detour *detour = memory_alloc(1, sizeof *detour);
    Address to;
    assert_true(address_resolve(server->address, &to, &(Error){0}));
    Address front = {to.host, 0};
    detour->relay = relay_open(&front, to, impairment, 1, &(Error){0});
    assert_non_null(detour->relay);
    relay_tap(detour->relay, tap, context);
    memcpy(detour->front.address, address_text(front).text, sizeof(AddressText));
    assert_int_equal(pthread_create(&detour->thread, NULL, pass_datagrams, detour), 0);
    return detour;
}

void detour_close(Detour *detour) {
    detour->is_stopping = true;
    pthread_join(detour->thread, NULL);
    relay_close(detour->relay);
    free(detour);
}
