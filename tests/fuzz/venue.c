#include "tests/fuzz/venue.h"

enum { INPUTS_PER_VENUE = 100, JOIN_STEPS_MAX = 100, CLOSING_STEPS = 2 };

static Testbed *venue;
static int inputs;

static void close_venue(void) {
    testbed_destroy(venue);
    venue = NULL;
}

Session *venue_join(Testbed *testbed, const char *name) {
    Session *session = testbed_connect(testbed, name);
    for (int i = 0; i < JOIN_STEPS_MAX && session_phase(session) < SESSION_PLAYING; i++)
        testbed_step(testbed);
    REQUIRE(session_phase(session) == SESSION_PLAYING);
    return session;
}

Testbed *venue_enter(bool fresh) {
    if (!inputs) REQUIRE(atexit(close_venue) == 0);
    if (inputs++ % INPUTS_PER_VENUE == 0 || fresh) close_venue();
    if (venue) return venue;
    venue = testbed_create(VENUE_MAP, 1, (Log){0}, &(Error){0});
    REQUIRE(venue);
    venue_join(venue, "Bystander");
    return venue;
}

void venue_leave(Testbed *testbed) {
    for (int i = 0; i < CLOSING_STEPS; i++) testbed_step(testbed);
    if (inputs % INPUTS_PER_VENUE > 1) return;
    Audit audit = {0};
    testbed_audit(testbed, &audit);
    REQUIRE(!audit.problems.count);
    audit_free(&audit);
}

bool venue_next_packet(WireReader *in, Bytes *packet) {
    if (!in->rest.size) return false;
    Bytes rest = in->rest;
    *packet = wire_read_bytes(in, rest.size);
    if (in->failed) *packet = rest;
    return true;
}
