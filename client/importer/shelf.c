#include "client/importer/shelf.h"

typedef struct {
    struct aiFile file; /* First, so that it leads back here. */
    Bytes contents;
    size_t at;
} Reading;

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    Reading *reading = (Reading *)file;
    size_t left = size ? (reading->contents.size - reading->at) / size : 0,
           taken = count < left ? count : left;
    if (taken) memcpy(to, reading->contents.data + reading->at, taken * size);
    reading->at += taken * size;
    return taken;
}

static size_t tell(struct aiFile *file) {
    return ((Reading *)file)->at;
}

static size_t measure(struct aiFile *file) {
    return ((Reading *)file)->contents.size;
}

static aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t at = offset + (origin == aiOrigin_CUR ? tell(file) : origin == aiOrigin_END ? measure(file) : 0);
    if (at > measure(file)) return aiReturn_FAILURE;
    ((Reading *)file)->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode) {
    const Shelf *shelf = (const Shelf *)(void *)files->UserData;
    ARRAY_EACH (record, shelf) {
        if (*mode != 'r' || strcmp(record->name, name) != 0) continue;
        Reading *reading = memory_alloc(1, sizeof *reading);
        *reading =
            (Reading){{.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
                      .contents = record->contents};
        return &reading->file;
    }
    return NULL;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    free(file);
}

struct aiFileIO shelf_as_files(Shelf *shelf) {
    return (struct aiFileIO){open_file, close_file, (aiUserData)shelf};
}
