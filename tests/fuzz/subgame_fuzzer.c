/* A subgame's manifest and types, as a client is sent them and as they come back from the store. */
#include "common/subgame/package.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

static void store_and_load(const Package *package) {
    Buffer packed = {0};
    package_pack(package, &packed);
    Package *again = package_unpack(package->name, buffer_bytes(&packed), bundle_world(), &(Error){0});
    if (again) REQUIRE(memcmp(&again->hash, &package->hash, sizeof again->hash) == 0);
    package_destroy(again);
    buffer_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    Files *files = bundle_unpack("subgame.xml", (Bytes){data, size});
    Package *package = package_without_scripts("game", files, bundle_world(), &error);
    REQUIRE(package || error.text[0]);
    if (!package) return 0;
    REQUIRE(strlen(package->title) <= SUBGAME_TITLE_MAX);
    ARRAY_EACH (team, &package->teams) REQUIRE(package_team(package, team->name) == team && team->colour);
    ARRAY_EACH (action, &package->actions) REQUIRE(package_action(package, action->name) == action);
    store_and_load(package);
    package_destroy(package);
    return 0;
}
