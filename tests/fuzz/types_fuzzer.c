/* A file of object types, as a map's own and as a subgame's. */
#include "common/map/types_reader.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

static void check_ancestry(const ObjectType *type) {
    int ancestors = 0;
    for (; type->parent; type = type->parent) REQUIRE(++ancestors <= TYPES_MAX_ANCESTORS);
}

static void read_for_subgame(const Types *world, Files *files, const File *file) {
    Error error = {0};
    Types *types = types_create_on_top(world, files, file, &error);
    REQUIRE(types || error.text[0]);
    if (!types) return;
    const ObjectType *type;
    for (size_t i = 0; (type = types_own_at(types, i)); i++) {
        REQUIRE(types_find(types, type->name) == type);
        check_ancestry(type);
    }
    types_destroy(types);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Files *files = bundle_unpack("types.xml", (Bytes){data, size});
    bundle_add_base_types(files);
    const File *file = files_find(files, "types.xml"), *second = files_find(files, "more.xml");
    read_for_subgame(atlas_types(bundle_world()), files, file);
    Error error;
    Types *types = types_create(files, &error);
    if (types && types_add_file(types, files, file, &error) && second) {
        read_for_subgame(types, files, second);
        types_add_file(types, files, second, &error);
    }
    if (types) types_destroy(types);
    files_destroy(files);
    return 0;
}
