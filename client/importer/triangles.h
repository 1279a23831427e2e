#pragma once

#include "client/importer/records.h"
#include "common/base/error.h"

#include <assimp/scene.h>

/* Writes the scene's pictures, shapes and runs, with every node's transform applied. */
bool triangles_write(const struct aiScene *scene, bool has_linear_colours, Buffer *out, Error *error);
