/* What a server sends to a client that is playing. */
#include "tests/fuzz/venue.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Testbed *testbed = venue_enter(IS_REPLAY);
    Session *session = venue_join(testbed, "Victim");
    int64_t now_ms = testbed_now_ms(testbed);
    WireReader in = {.rest = {data, size}};
    for (Bytes packet; venue_next_packet(&in, &packet);) {
        session_receive(session, packet, now_ms += TICK_MS);
        session_step(session, now_ms);
        for (SessionEvent event; session_next_event(session, &event);) continue;
        REQUIRE(session_phase(session) != SESSION_PLAYING || session_self(session));
    }
    session_output(session)->size = 0;
    session_end(session, "");
    testbed_disconnect(testbed, session);
    return 0;
}
