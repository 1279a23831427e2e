#include "client/solid/shape.h"

#include "client/solid/gl.h"

void shape_free(Shape *shape) {
    if (shape->buffer) gl.DeleteBuffers(1, &shape->buffer);
    array_free(&shape->vertices);
    array_free(&shape->runs);
    *shape = (Shape){0};
}

void shape_add_vertex(Shape *shape, Skin *skin, Vertex vertex) {
    if (!shape->vertices.count) shape->bounds = BOUNDS_EMPTY;
    if (!shape->runs.count || shape->runs.items[shape->runs.count - 1].skin != skin)
        array_push(&shape->runs, (Run){skin, .first = shape->vertices.count});
    shape->runs.items[shape->runs.count - 1].count++;
    array_push(&shape->vertices, vertex);
    bounds_add(&shape->bounds, vertex_position(&vertex));
}

void shape_add_face(Shape *shape, Skin *skin, SDL_Color colour, const Corner *corners, size_t count) {
    for (size_t i = 2; i < count; i++) {
        Corner a = corners[0], b = corners[i - 1], c = corners[i];
        Vec3 normal = vec_unit(vec_cross(vec_sub(b.at, a.at), vec_sub(c.at, a.at)));
        shape_add_vertex(shape, skin, vertex_at(a, normal, colour));
        shape_add_vertex(shape, skin, vertex_at(b, normal, colour));
        shape_add_vertex(shape, skin, vertex_at(c, normal, colour));
    }
}

double shape_hit(const Shape *shape, Siting siting, Ray ray) {
    ray = siting_undo(siting, ray);
    double nearest = INFINITY;
    if (isinf(ray_to_bounds(ray, shape->bounds))) return nearest;
    for (size_t i = 0; i + 2 < shape->vertices.count; i += 3) {
        const Vertex *first = &shape->vertices.items[i];
        nearest = fmin(nearest, ray_to_triangle(ray, vertex_position(first), vertex_position(first + 1),
                                                vertex_position(first + 2)));
    }
    return nearest;
}
