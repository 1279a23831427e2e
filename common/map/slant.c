#include "common/map/slant.h"

#include <stdlib.h>

TiledPoint slant_apply(Slant slant, TiledPoint ground) {
    if (slant.is_turned)
        ground = (TiledPoint){(ground.x - ground.y) * M_SQRT1_2, (ground.x + ground.y) * M_SQRT1_2};
    return (TiledPoint){ground.x, ground.y * (1 - slant.flattening)};
}

TiledPoint slant_undo(Slant slant, TiledPoint picture) {
    picture.y /= 1 - slant.flattening;
    if (!slant.is_turned) return picture;
    return (TiledPoint){(picture.y + picture.x) * M_SQRT1_2, (picture.y - picture.x) * M_SQRT1_2};
}

Point slant_point(Slant slant, Point ground) {
    if (slant_is_none(slant)) return ground;
    TiledPoint picture = slant_apply(slant, (TiledPoint){cm_to_metres(ground.x), cm_to_metres(ground.y)});
    return (Point){metres_to_cm(picture.x), metres_to_cm(picture.y)};
}

Area slant_area(Slant slant, Area ground) {
    Area box = {slant_point(slant, ground.min), slant_point(slant, ground.max)};
    if (slant.is_turned) {
        box.min.x = slant_point(slant, (Point){ground.min.x, ground.max.y}).x;
        box.max.x = slant_point(slant, (Point){ground.max.x, ground.min.y}).x;
    }
    return box;
}

static int longer_part(int x, int y) {
    return abs(x) > abs(y) ? abs(x) : abs(y);
}

Point slant_undo_direction(Slant slant, int dx, int dy) {
    if (!slant.is_turned || (!dx && !dy)) return (Point){dx, dy};
    double scale = (double)longer_part(dx, dy) / longer_part(dy + dx, dy - dx);
    return (Point){(int32_t)lround((dy + dx) * scale), (int32_t)lround((dy - dx) * scale)};
}
