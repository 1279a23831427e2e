/* A client's messages, from its first. */
#include "tests/fuzz/venue.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Testbed *testbed = venue_enter(IS_REPLAY);
    Session *session = testbed_connect(testbed, "Stranger");
    session_end(session, ""); /* It only lends its connection. */
    Buffer *output = session_output(session);
    output->size = 0;
    WireReader in = {.rest = {data, size}};
    for (Bytes packet; testbed_is_connected(testbed, session) && venue_next_packet(&in, &packet);
         testbed_step(testbed))
        buffer_append(output, packet.data, packet.size);
    venue_leave(testbed);
    testbed_disconnect(testbed, session);
    return 0;
}
