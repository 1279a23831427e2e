/* What an arm can get at. It goes round a post and over the edge of a table, but never through a wall.
 * Integer arithmetic only, as in collision.h. */
#pragma once

#include "common/map/path.h"

/* Whether nothing is in the way, at whatever distance. `to` may lie on blocked ground, as on a table: then
 * the arm may come over that from the side where it is nearest the edge, or nearly so. */
bool reach_is_clear(const Collision *collision, Point from, Point to);

static inline bool reach_covers(const Collision *collision, Point from, Point to, int32_t reach_cm) {
    return point_within(from, to, reach_cm) && reach_is_clear(collision, from, to);
}

/* As path_find, but the walk ends where reach_covers holds. */
bool reach_find_path(const Collision *collision, Point from, Point to, int32_t reach_cm, Path *path);
