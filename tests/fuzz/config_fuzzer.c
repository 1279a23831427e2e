/* The config file. Whatever is accepted must be written and read back unchanged. */
#include "server/config/agreement.h"
#include "server/config/file.h"
#include "tests/fuzz/fuzzer.h"

enum { LONGEST_REWRITTEN = CONFIG_MAX_VALUE_BYTES - 64 }; /* A path grows by its folder. */

/* False if it is refused. */
static bool rewrite(Bytes contents, Buffer *written) {
    Settings settings = settings_default();
    Error error = {0};
    bool ok =
        config_parse(&settings, "/etc/tusk/tusk.conf", contents, &error) && settings_agree(&settings, &error);
    REQUIRE(ok || error.text[0]);
    if (ok) config_write(&settings, written);
    settings_free(&settings);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer first = {0}, second = {0};
    if (rewrite((Bytes){data, size}, &first) && size < LONGEST_REWRITTEN)
        REQUIRE(rewrite(buffer_bytes(&first), &second) && same_contents(&first, &second));
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
