/* The search of a 3D model for the files that it names, which then go to every player. */
#include "common/map/model_files.h"
#include "tests/fuzz/bundle.h"
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const names[] = {"m.obj", "m.gltf", "m.glb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Files *files = bundle_unpack(names[i], (Bytes){data, size});
        ModelFiles gathered = {0};
        Error error = {0};
        bool ok = model_files_gather(files, names[i], &gathered, &error);
        REQUIRE(ok ? gathered.count >= 1 && gathered.count <= MODEL_MAX_FILES : error.text[0]);
        model_files_free(&gathered);
        files_destroy(files);
    }
    return 0;
}
