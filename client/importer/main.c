/* Turns models into plain triangles for the client, which runs it. Models come from a server that may be
 * hostile, so Assimp works in this process of its own: one that can open nothing, and may crash or run out of
 * time or memory without harm. */
#include "client/importer/shelf.h"
#include "client/importer/triangles.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static bool limit(unsigned resource, rlim_t most) {
    struct rlimit now;
    if (getrlimit(resource, &now) != 0) return false;
    if (now.rlim_max < most) most = now.rlim_max;
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* The sanitizers need terabytes of addresses, and pipes. */
static bool confine(void) {
#ifndef __SANITIZE_ADDRESS__
    if (!limit(RLIMIT_AS, IMPORT_MAX_MEMORY) || !limit(RLIMIT_NOFILE, 0)) return false;
#endif
    return limit(RLIMIT_FSIZE, IMPORT_MAX_REPLY) && limit(RLIMIT_CORE, 0) && limit(RLIMIT_NPROC, 0);
}

/* Assimp guesses from the contents when the ending's importer declines, so ask which one it took. */
static bool is_format(const struct aiScene *scene, const char *format) {
    const struct aiMetadata *facts = scene->mMetaData;
    for (unsigned i = 0; facts && i < facts->mNumProperties; i++) {
        if (strcmp(facts->mKeys[i].data, "SourceAsset_Format") == 0 && facts->mValues[i].mType == AI_AISTRING)
            return strstr(((const struct aiString *)facts->mValues[i].mData)->data, format) != NULL;
    }
    return false;
}

static bool import(Shelf *shelf, Buffer *out, Error *error) {
    struct aiFileIO files = shelf_as_files(shelf);
    const struct aiScene *scene = aiImportFileEx(
        shelf->count ? shelf->items[0].name : "",
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals, &files);
    if (!scene) return error_set(error, "%s", aiGetErrorString());
    bool is_gltf = is_format(scene, "glTF2");
    bool ok = is_gltf || is_format(scene, "Wavefront") ? triangles_write(scene, is_gltf, out, error)
                                                       : error_set(error, "it is neither glTF 2 nor OBJ");
    aiReleaseImport(scene);
    return ok;
}

static bool answer(Shelf *shelf) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = IMPORT_MAX_SECONDS}, NULL);
    Buffer out = {0};
    Error error;
    if (!import(shelf, &out, &error)) {
        out.size = 0;
        record_write(&out, (Record){IMPORT_REFUSAL, .name = error.text});
    }
    record_write(&out, (Record){.kind = IMPORT_END});
    bool ok = records_store(STDOUT_FILENO, buffer_bytes(&out));
    buffer_free(&out);
    return ok;
}

int main(int argc, char **argv) {
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fprintf(stderr, "%s is run by tusk, to read 3D models\n", argv[0]);
        return 2;
    }
    Buffer request = {0};
    Shelf shelf = {0};
    bool ok = confine() && records_load(STDIN_FILENO, &request);
    Bytes rest = buffer_bytes(&request);
    for (Record record; ok && record_read(&rest, &record);) {
        if (record.kind == IMPORT_FILE) array_push(&shelf, record);
        if (record.kind != IMPORT_END) continue;
        ok = answer(&shelf);
        shelf.count = 0;
    }
    _exit(ok ? EXIT_SUCCESS : EXIT_FAILURE); /* What Assimp has leaked goes with the process. */
}
