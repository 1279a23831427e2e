/* The messages between servers. Whatever is accepted can be passed on unchanged, and brings no server down.
 */
#include "tests/fuzz/venue.h"

static void require_round_trip(const Message *message, Hop hop) {
    Buffer first = {0}, second = {0};
    Message again;
    message_encode(&first, message);
    WireReader in = {.rest = buffer_bytes(&first)};
    REQUIRE(message_decode(&in, hop, &again) && !in.rest.size);
    message_encode(&second, &again);
    REQUIRE(same_contents(&first, &second));
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    WireReader in = {.rest = {data, size}};
    Hop hop = wire_read_hop(&in);
    for (Message message; in.rest.size && message_decode(&in, hop, &message);)
        require_round_trip(&message, hop);
    Testbed *testbed = venue_enter(IS_REPLAY);
    Core *core = testbed_core(testbed);
    core_receive(core, core_directory(core)->members[THIS_MEMBER].epoch, (Bytes){data, size},
                 testbed_now_ms(testbed));
    testbed_step(testbed);
    return 0;
}
