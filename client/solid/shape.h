/* Triangles that are drawn, hit by rays and faded as one. */
#pragma once

#include "client/importer/records.h"
#include "client/solid/skins.h"
#include "client/solid/space.h"

/* The vertices that share a picture. */
typedef struct {
    Skin *skin; /* Borrowed. NULL for plain colours. */
    size_t first, count;
} Run;

/* {0} is empty. */
typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(Run) runs;
    Bounds bounds;
    unsigned buffer; /* OpenGL's, once it has been drawn. */
} Shape;

typedef struct {
    Vec3 at;
    double u, v;
} Corner;

void shape_free(Shape *shape);

void shape_add_vertex(Shape *shape, Skin *skin, Vertex vertex);
/* A flat, convex face. */
void shape_add_face(Shape *shape, Skin *skin, SDL_Color colour, const Corner *corners, size_t count);

/* How far the ray goes before it meets the shape, or INFINITY. */
double shape_hit(const Shape *shape, Siting siting, Ray ray);

static inline Vec3 vertex_position(const Vertex *vertex) {
    return (Vec3){vertex->position[0], vertex->position[1], vertex->position[2]};
}

static inline Vertex vertex_at(Corner corner, Vec3 normal, SDL_Color colour) {
    return (Vertex){{(float)corner.at.x, (float)corner.at.y, (float)corner.at.z},
                    {(float)normal.x, (float)normal.y, (float)normal.z},
                    {(float)corner.u, (float)corner.v},
                    .colour = {colour.r, colour.g, colour.b}};
}
