#include "client/solid/masonry.h"

#include "client/solid/lighting.h"

enum { MOST_CORNERS_UNDER_TOP = 128, MOST_PANELS = 32 };

static const double panel_m = 2, half_thickness_m = 0.12, roof_slope = 0.7, highest_ridge_m = 3;
static const SDL_Color white = {255, 255, 255, 255};

static Vec3 spot(const Build *build, TiledPoint ground, double height) {
    return (Vec3){ground.x - build->origin.x, height, ground.y - build->origin.z};
}

static TiledPoint between(TiledPoint from, TiledPoint to, double share) {
    return (TiledPoint){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* In panels, since lamplight is worked out at their corners. */
void masonry_add_side(const Build *build, TiledPoint from, TiledPoint to) {
    double length = hypot(to.x - from.x, to.y - from.y), height = build->height;
    int count = (int)fmin(ceil(length / panel_m), MOST_PANELS);
    for (int i = 0; i < count; i++) {
        double start = (double)i / count, end = (i + 1.0) / count;
        TiledPoint left = between(from, to, start), right = between(from, to, end);
        Corner corners[] = {{spot(build, left, height), start * length, -height},
                            {spot(build, right, height), end * length, -height},
                            {spot(build, right, 0), end * length, 0},
                            {spot(build, left, 0), start * length, 0}};
        shape_add_face(build->shape, build->pattern, build->colour, corners, COUNT_OF(corners));
    }
}

static Corner pictured(const Build *build, TiledPoint ground, double height) {
    TiledBox box = build->pictured;
    return (Corner){spot(build, ground, height), (ground.x - box.min.x) / (box.max.x - box.min.x),
                    (ground.y - box.min.y) / (box.max.y - box.min.y)};
}

static void add_slab(const Build *build, const TiledPoint ground[4]) {
    Corner corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = build->picture ? pictured(build, ground[i], build->height)
                                    : (Corner){.at = spot(build, ground[i], build->height)};
    SDL_Color plain = colour_of_vec(vec_times(colour_as_vec(build->colour), 0.62));
    shape_add_face(build->shape, build->picture, build->picture ? white : plain, corners, COUNT_OF(corners));
}

/* An edge, where it crosses a band of the ground. */
typedef struct {
    double middle, north, south;
} Crossing;

static int by_first_double(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void add_band(const Build *build, const Outline *outline, double north, double south) {
    Crossing crossings[MOST_CORNERS_UNDER_TOP];
    size_t count = 0, corner_count = outline->corners.count;
    for (size_t i = 0; i < corner_count; i++) {
        TiledPoint from = outline->corners.items[i], to = outline->corners.items[(i + 1) % corner_count];
        double middle;
        if (!edge_crosses(from, to, (north + south) / 2, &middle)) continue;
        double drift = (to.x - from.x) / (to.y - from.y) * (south - north) / 2;
        crossings[count++] = (Crossing){middle, middle - drift, middle + drift};
    }
    qsort(crossings, count, sizeof *crossings, by_first_double);
    for (size_t i = 0; i + 1 < count; i += 2) {
        Crossing west = crossings[i], east = crossings[i + 1];
        add_slab(build,
                 (TiledPoint[]){
                     {west.north, north}, {east.north, north}, {east.south, south}, {west.south, south}});
    }
}

/* Cut at the level of each corner, any outline falls into trapezia. */
void masonry_add_top(const Build *build, const Outline *outline) {
    double levels[MOST_CORNERS_UNDER_TOP];
    size_t count = outline->corners.count;
    if (count > COUNT_OF(levels)) return;
    for (size_t i = 0; i < count; i++) levels[i] = outline->corners.items[i].y;
    qsort(levels, count, sizeof *levels, by_first_double);
    for (size_t i = 1; i < count; i++)
        if (levels[i] - levels[i - 1] > 1e-6) add_band(build, outline, levels[i - 1], levels[i]);
}

static void add_thin_wall(const Build *build, TiledPoint from, TiledPoint to) {
    Vec3 along = vec_times(vec_unit((Vec3){to.x - from.x, 0, to.y - from.y}), half_thickness_m);
    TiledPoint ground[] = {{from.x - along.x + along.z, from.y - along.z - along.x},
                           {to.x + along.x + along.z, to.y + along.z - along.x},
                           {to.x + along.x - along.z, to.y + along.z + along.x},
                           {from.x - along.x - along.z, from.y - along.z + along.x}};
    for (size_t i = 0; i < COUNT_OF(ground); i++)
        masonry_add_side(build, ground[i], ground[(i + 1) % COUNT_OF(ground)]);
    add_slab(build, ground);
}

void masonry_add_wall(const Build *build, const Outline *outline) {
    const TiledPoint *corners = outline->corners.items;
    size_t count = outline->corners.count;
    for (size_t i = 0; i < count; i++) {
        if (outline->closed) masonry_add_side(build, corners[i], corners[(i + 1) % count]);
        if (!outline->closed && i) add_thin_wall(build, corners[i - 1], corners[i]);
    }
    if (outline->closed) masonry_add_top(build, outline);
}

/* From the eaves' two corners up to the ridge's. */
static void add_slope(const Build *build, const TiledPoint ground[4], double rise) {
    Vec3 start = spot(build, ground[0], build->height);
    Vec3 along = vec_unit(vec_sub(spot(build, ground[1], build->height), start));
    Corner corners[4];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        double height = build->height + (i < 2 ? 0 : rise);
        Vec3 at = spot(build, ground[i], height), offset = vec_sub(at, start);
        corners[i] = build->picture
                         ? pictured(build, ground[i], height)
                         : (Corner){at, vec_dot(offset, along), -vec_length(vec_cross(offset, along))};
    }
    shape_add_face(build->shape, build->picture ? build->picture : build->pattern,
                   build->picture ? white : build->colour, corners, COUNT_OF(corners));
}

void masonry_add_roof(const Build *build, TiledBox over) {
    TiledPoint min = over.min, max = over.max;
    double inset = fmin(max.x - min.x, max.y - min.y) / 2;
    TiledPoint eaves[] = {min, {max.x, min.y}, max, {min.x, max.y}};
    TiledPoint ridge[] = {{min.x + inset, min.y + inset},
                          {max.x - inset, min.y + inset},
                          {max.x - inset, max.y - inset},
                          {min.x + inset, max.y - inset}};
    for (size_t i = 0; inset > 0 && i < COUNT_OF(eaves); i++) {
        size_t next = (i + 1) % COUNT_OF(eaves);
        add_slope(build, (TiledPoint[]){eaves[i], eaves[next], ridge[next], ridge[i]},
                  fmin(inset * roof_slope, highest_ridge_m));
    }
}
