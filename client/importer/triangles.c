#include "client/importer/triangles.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <math.h>
#include <stdio.h>

enum { DEEPEST_NODE = 100 };

typedef struct {
    const struct aiScene *scene;
    bool has_linear_colours;
    Buffer *out;
    size_t triangle_count, run_count;
    Error *error;
} Writing;

typedef struct {
    struct aiColor4D colour;
    float glow;
    struct aiString picture;
} Surface;

static Surface surface_of(const struct aiMaterial *material) {
    Surface surface = {.colour = {1, 1, 1, 1}};
    struct aiColor4D emission = {0};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &surface.colour);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emission);
    aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &surface.picture, NULL, NULL, NULL, NULL, NULL,
                         NULL);
    if (!aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE))
        surface.glow = fmaxf(emission.r, fmaxf(emission.g, emission.b));
    return surface;
}

static uint8_t to_byte(float share, bool is_linear) {
    share = fminf(fmaxf(share, 0), 1);
    return (uint8_t)lroundf(255 * (is_linear ? powf(share, 1 / 2.2F) : share));
}

static Vertex vertex_of(const Writing *writing, const struct aiMesh *mesh, unsigned index,
                        const Surface *surface, const struct aiMatrix4x4 *transform) {
    struct aiVector3D at = mesh->mVertices[index], none = {0}, tip = {0};
    struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[index] : none;
    struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : none;
    struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    aiTransformVecByMatrix4(&at, transform);
    aiTransformVecByMatrix4(&normal, transform);
    aiTransformVecByMatrix4(&tip, transform);
    bool is_linear = writing->has_linear_colours;
    return (Vertex){{at.x, at.y, at.z},
                    {normal.x - tip.x, normal.y - tip.y, normal.z - tip.z},
                    {uv.x, 1 - uv.y},
                    {to_byte(own.r * surface->colour.r, is_linear),
                     to_byte(own.g * surface->colour.g, is_linear),
                     to_byte(own.b * surface->colour.b, is_linear)},
                    to_byte(surface->glow, false)};
}

static bool write_run(Writing *writing, const struct aiMesh *mesh, const struct aiMatrix4x4 *transform) {
    writing->triangle_count += mesh->mNumFaces;
    if (writing->triangle_count > IMPORT_MAX_TRIANGLES)
        return error_set(writing->error, "it has more than %d triangles", IMPORT_MAX_TRIANGLES);
    if (++writing->run_count > IMPORT_MAX_RUNS)
        return error_set(writing->error, "it has more than %d meshes", IMPORT_MAX_RUNS);
    Surface surface = surface_of(writing->scene->mMaterials[mesh->mMaterialIndex]);
    Buffer vertices = {0};
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            Vertex vertex = vertex_of(writing, mesh, face->mIndices[corner], &surface, transform);
            buffer_append(&vertices, &vertex, sizeof vertex);
        }
    }
    record_write(writing->out, (Record){IMPORT_RUN, surface.picture.data, buffer_bytes(&vertices)});
    buffer_free(&vertices);
    return true;
}

static bool write_node(Writing *writing, const struct aiNode *node, struct aiMatrix4x4 transform, int depth) {
    if (depth > DEEPEST_NODE)
        return error_set(writing->error, "its nodes are more than %d deep", DEEPEST_NODE);
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    if (node->mNumMeshes) record_write(writing->out, (Record){.kind = IMPORT_SHAPE});
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!write_run(writing, writing->scene->mMeshes[node->mMeshes[i]], &transform)) return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!write_node(writing, node->mChildren[i], transform, depth + 1)) return false;
    return true;
}

/* Materials call them "*0", "*1" and so on. One with no height is still an image file, `mWidth` bytes long.
 */
static void write_pictures(const struct aiScene *scene, Buffer *out) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        char name[16];
        snprintf(name, sizeof name, "*%u", i);
        if (!texture->mHeight)
            record_write(out,
                         (Record){IMPORT_PICTURE, name, {(const uint8_t *)texture->pcData, texture->mWidth}});
    }
}

bool triangles_write(const struct aiScene *scene, bool has_linear_colours, Buffer *out, Error *error) {
    Writing writing = {scene, has_linear_colours, out, .error = error};
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    write_pictures(scene, out);
    return write_node(&writing, scene->mRootNode, identity, 0);
}
