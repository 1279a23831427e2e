#include "common/map/reach.h"

enum {
    BEND_MAX_CM = 75, /* How far to one side the elbow may be. */
    LEAN_CM = 50,     /* How much more of a table the arm may cross than from its nearest edge. */
    TABLE_DEPTH_MAX_CM = 1000,
    PROBE_CM = 5,
};

static int64_t length_between(Point a, Point b) {
    return (int64_t)point_distance(a, b) + 1;
}

/* The most blocked ground that an arm may cross to get to the point. */
static int64_t overhang_cm(const Collision *collision, Point to) {
    Point edge;
    if (collision_is_free(collision, to) || !collision_nearest_free(collision, to, TABLE_DEPTH_MAX_CM, &edge))
        return 0;
    return length_between(to, edge) - COLLISION_SQUARE_CM / 2 + LEAN_CM;
}

/* Free ground all the way, but for the one obstacle that `to` lies on. */
static bool is_clear_straight(const Collision *collision, Point from, Point to, int64_t overhang) {
    int64_t length = length_between(from, to);
    for (int64_t back_cm = 0; back_cm <= overhang; back_cm += PROBE_CM) {
        Point edge = collision_point_along(to, from, back_cm, length);
        if (collision_is_free(collision, edge)) return collision_line_is_free(collision, from, edge);
    }
    return false;
}

static bool is_clear_with_bend(const Collision *collision, Point from, Point to, int32_t bend_cm,
                               int64_t overhang) {
    int64_t length = length_between(from, to);
    Point elbow = collision_point_along(from, to, 1, 2);
    elbow.x += (int32_t)(((int64_t)from.y - to.y) * bend_cm / length);
    elbow.y += (int32_t)(((int64_t)to.x - from.x) * bend_cm / length);
    return collision_line_is_free(collision, from, elbow) &&
           is_clear_straight(collision, elbow, to, overhang);
}

bool reach_is_clear(const Collision *collision, Point from, Point to) {
    int64_t overhang = overhang_cm(collision, to);
    if (is_clear_straight(collision, from, to, overhang)) return true;
    for (int32_t bend_cm = COLLISION_SQUARE_CM; bend_cm <= BEND_MAX_CM; bend_cm += COLLISION_SQUARE_CM) {
        if (is_clear_with_bend(collision, from, to, bend_cm, overhang) ||
            is_clear_with_bend(collision, from, to, -bend_cm, overhang))
            return true;
    }
    return false;
}

/* Cuts the walk short at its first spot from which the point can be reached. False if it has none. */
static bool stop_once_in_reach(const Collision *collision, Point from, Point to, int32_t reach_cm,
                               Path *path) {
    for (size_t leg = 0; leg < path->count; from = path->items[leg++]) {
        int64_t length = length_between(from, path->items[leg]);
        for (int64_t gone_cm = 0; gone_cm < length;) {
            gone_cm += COLLISION_SQUARE_CM;
            Point spot = collision_point_along(from, path->items[leg], gone_cm, length);
            if (!reach_covers(collision, spot, to, reach_cm) ||
                !collision_line_is_free(collision, from, spot))
                continue;
            path->items[leg] = spot;
            path->count = leg + 1;
            return true;
        }
    }
    return false;
}

bool reach_find_path(const Collision *collision, Point from, Point to, int32_t reach_cm, Path *path) {
    if (!path_find(collision, from, to, reach_cm, path)) return false;
    if (reach_is_clear(collision, path->count ? path->items[path->count - 1] : from, to)) return true;
    path_find(collision, from, to, 0, path);
    return stop_once_in_reach(collision, from, to, reach_cm, path);
}
