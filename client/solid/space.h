/* Three dimensions, in metres, with glTF's axes: x runs east, y up and z south. So x and z are the map's x
 * and y. */
#pragma once

#include "common/base/geometry.h"

typedef struct {
    double x, y, z;
} Vec3;

typedef struct {
    Vec3 min, max;
} Bounds;

/* Distances along it are in lengths of `direction`. */
typedef struct {
    Vec3 origin, direction;
} Ray;

/* Puts a shape in the world: scaled, turned clockwise as seen from above, and moved. */
typedef struct {
    Vec3 origin;
    double scale, turn;
} Siting;

#define VEC_UP ((Vec3){0, 1, 0})
#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_times(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec3 vec_step(Vec3 from, Vec3 direction, double distance) {
    return vec_add(from, vec_times(direction, distance));
}

static inline Vec3 vec_between(Vec3 from, Vec3 to, double share) {
    return vec_step(from, vec_sub(to, from), share);
}

static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}

/* Up, for a vector of no length. */
static inline Vec3 vec_unit(Vec3 a) {
    double length = vec_length(a);
    return length > 0 ? vec_times(a, 1 / length) : VEC_UP;
}

static inline double vec_ground_distance(Vec3 a, Vec3 b) {
    return vec_length((Vec3){a.x - b.x, 0, a.z - b.z});
}

static inline Vec3 vec_of_point(Point point, double height) {
    return (Vec3){cm_to_metres(point.x), height, cm_to_metres(point.y)};
}

static inline Point vec_to_point(Vec3 a) {
    return (Point){metres_to_cm(a.x), metres_to_cm(a.z)};
}

/* A heading is in radians, clockwise from north. */
static inline Vec3 vec_of_heading(double heading) {
    return (Vec3){sin(heading), 0, -cos(heading)};
}

static inline double vec_heading(Vec3 a) {
    return atan2(a.x, -a.z);
}

static inline double radians(double degrees) {
    return degrees * M_PI / 180;
}

static inline double clamp_double(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

static inline Vec3 bounds_centre(Bounds box) {
    return vec_between(box.min, box.max, 0.5);
}

static inline double bounds_radius(Bounds box) {
    return vec_length(vec_sub(box.max, box.min)) / 2;
}

void bounds_add(Bounds *box, Vec3 point);
/* The bits of `index` choose the side on each axis. */
Vec3 bounds_corner(Bounds box, int index);

Vec3 siting_point(Siting siting, Vec3 point);
Bounds siting_bounds(Siting siting, Bounds box);
/* The ray as the shape has it. Distances along it stay the same. */
Ray siting_undo(Siting siting, Ray ray);

static inline Vec3 ray_at(Ray ray, double distance) {
    return vec_step(ray.origin, ray.direction, distance);
}

/* It reaches `to` at the distance 1. */
static inline Ray ray_between(Vec3 from, Vec3 to) {
    return (Ray){from, vec_sub(to, from)};
}

/* How far the ray goes before it meets each, from either side; INFINITY if it never does. */
double ray_to_plane(Ray ray, Vec3 point, Vec3 normal);
double ray_to_bounds(Ray ray, Bounds box);
double ray_to_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c);
