/* The wildlife's rules, or one more species. Whatever is accepted must be written and read back unchanged. */
#include "server/ecosystem/rules.h"
#include "tests/fuzz/fuzzer.h"

static void check_round_trip(const EcoRules *rules) {
    Buffer first = {0}, second = {0};
    EcoRules again = {0};
    eco_rules_write(rules, &first);
    REQUIRE(eco_rules_read(&again, "again.xml", buffer_bytes(&first), &(Error){0}));
    eco_rules_write(&again, &second);
    REQUIRE(same_contents(&first, &second));
    buffer_free(&first);
    buffer_free(&second);
}

/* A form feed parts the rules from a species to add. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    size_t length = feed ? (size_t)(feed - data) : size;
    EcoRules rules = {0};
    Error error = {0};
    if (!eco_rules_read(&rules, "rules.xml", (Bytes){data, length}, &error)) {
        REQUIRE(error.text[0]);
        return 0;
    }
    if (feed) eco_rules_add_species(&rules, "more.xml", (Bytes){feed + 1, size - length - 1}, &error);
    eco_rules_chain_order(&rules, (int[ECO_MAX_SPECIES]){0});
    check_round_trip(&rules);
    return 0;
}
