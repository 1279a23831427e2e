/* The files that make up a 3D model: its own, and the materials, buffers and pictures that it names. Nothing
 * here reads a model's shape, so a server needs no importer to hand one on. */
#pragma once

#include "common/base/array.h"
#include "common/map/files.h"

enum { MODEL_MAX_BYTES = 16 << 20, MODEL_MAX_FILES = 64 };

typedef enum { MODEL_UNKNOWN, MODEL_OBJ, MODEL_GLTF, MODEL_GLB } ModelFormat;

typedef struct {
    char *reference; /* As the model spells it. */
    const File *file;
    bool is_picture;
} ModelFile;

/* The model's own file first. {0} is empty. */
typedef ARRAY(ModelFile) ModelFiles;

/* By the name's ending. */
ModelFormat model_format_of(const char *name);

/* Reads them all, and marks them as needed only by clients that draw. Free `gathered` on failure too. */
bool model_files_gather(Files *files, const char *name, ModelFiles *gathered, Error *error);
void model_files_free(ModelFiles *gathered);
