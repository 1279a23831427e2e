#include "client/solid/space.h"

void bounds_add(Bounds *box, Vec3 point) {
    box->min = (Vec3){fmin(box->min.x, point.x), fmin(box->min.y, point.y), fmin(box->min.z, point.z)};
    box->max = (Vec3){fmax(box->max.x, point.x), fmax(box->max.y, point.y), fmax(box->max.z, point.z)};
}

Vec3 bounds_corner(Bounds box, int index) {
    return (Vec3){index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                  index & 4 ? box.max.z : box.min.z};
}

static Vec3 turned(Vec3 a, double turn) {
    if (turn == 0) return a;
    double cosine = cos(turn), sine = sin(turn);
    return (Vec3){a.x * cosine - a.z * sine, a.y, a.x * sine + a.z * cosine};
}

Vec3 siting_point(Siting siting, Vec3 point) {
    return vec_step(siting.origin, turned(point, siting.turn), siting.scale);
}

Bounds siting_bounds(Siting siting, Bounds box) {
    Bounds sited = BOUNDS_EMPTY;
    for (int corner = 0; corner < 8; corner++)
        bounds_add(&sited, siting_point(siting, bounds_corner(box, corner)));
    return sited;
}

Ray siting_undo(Siting siting, Ray ray) {
    return (Ray){vec_times(turned(vec_sub(ray.origin, siting.origin), -siting.turn), 1 / siting.scale),
                 vec_times(turned(ray.direction, -siting.turn), 1 / siting.scale)};
}

double ray_to_plane(Ray ray, Vec3 point, Vec3 normal) {
    double approach = vec_dot(ray.direction, normal);
    if (approach == 0) return INFINITY;
    double distance = vec_dot(vec_sub(point, ray.origin), normal) / approach;
    return distance >= 0 ? distance : INFINITY;
}

/* Narrows the stretch of the ray to where it is between the box's sides on one axis. */
static bool pass_between(double origin, double direction, double min, double max, double *enter,
                         double *leave) {
    if (direction == 0) return origin >= min && origin <= max;
    double first = ((direction > 0 ? min : max) - origin) / direction;
    double last = ((direction > 0 ? max : min) - origin) / direction;
    if (first > *enter) *enter = first;
    if (last < *leave) *leave = last;
    return *enter <= *leave;
}

double ray_to_bounds(Ray ray, Bounds box) {
    double enter = 0, leave = INFINITY;
    bool meets = pass_between(ray.origin.x, ray.direction.x, box.min.x, box.max.x, &enter, &leave) &&
                 pass_between(ray.origin.z, ray.direction.z, box.min.z, box.max.z, &enter, &leave) &&
                 pass_between(ray.origin.y, ray.direction.y, box.min.y, box.max.y, &enter, &leave);
    return meets ? enter : INFINITY;
}

/* Solves origin + distance * direction = a + u * (b - a) + v * (c - a) by Cramer's rule. */
double ray_to_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c) {
    const double slack = 1e-9; /* So that no ray slips between two triangles. */
    Vec3 ab = vec_sub(b, a), ac = vec_sub(c, a), normal = vec_cross(ab, ac);
    double determinant = -vec_dot(ray.direction, normal);
    if (determinant == 0) return INFINITY;
    Vec3 offset = vec_sub(ray.origin, a), sweep = vec_cross(offset, ray.direction);
    double u = vec_dot(ac, sweep) / determinant, v = -vec_dot(ab, sweep) / determinant;
    double distance = vec_dot(offset, normal) / determinant;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0 ? distance : INFINITY;
}
