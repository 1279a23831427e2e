/* Stands in for libFuzzer: gives a target each file named, or each file of a folder, once. */
#include "common/base/disk.h"
#include "tests/fuzz/fuzzer.h"

#include <ftw.h>

enum { INPUT_MAX_BYTES = 16 << 20, MAX_OPEN_FOLDERS = 8 };

static size_t replayed;

static int replay(const char *path, const struct stat *status, int kind) {
    (void)status;
    if (kind == FTW_D) return 0;
    fprintf(stderr, "%s\n", path);
    Buffer input = {0};
    Error error;
    REQUIRE(disk_read(path, INPUT_MAX_BYTES, &input, &error));
    /* With no room to spare, so that ASan sees a read past the end. */
    uint8_t *exact = memory_alloc(input.size, 1);
    if (input.size) memcpy(exact, input.data, input.size);
    LLVMFuzzerTestOneInput(exact, input.size);
    free(exact);
    buffer_free(&input);
    replayed++;
    return 0;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) REQUIRE(ftw(argv[i], replay, MAX_OPEN_FOLDERS) == 0);
    REQUIRE(replayed > 0);
    printf("%zu inputs replayed\n", replayed);
    return EXIT_SUCCESS;
}
