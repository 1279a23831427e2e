/* The messages of a client that is playing. */
#include "tests/fuzz/venue.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Testbed *testbed = venue_enter(IS_REPLAY);
    Session *session = venue_join(testbed, "Cheat");
    WireReader in = {.rest = {data, size}};
    for (Bytes packet; testbed_is_connected(testbed, session) && venue_next_packet(&in, &packet);
         testbed_step(testbed))
        buffer_append(session_output(session), packet.data, packet.size);
    venue_leave(testbed);
    testbed_disconnect(testbed, session);
    return 0;
}
