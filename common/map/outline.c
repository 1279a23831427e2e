#include "common/map/outline.h"

#include "common/map/projection.h"

enum { DIAMOND_CORNERS = 4 };

static const TiledPoint unit_square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static void restart(Outline *outline, bool closed) {
    outline->corners.count = 0;
    outline->closed = closed;
}

static void work_out_circle(Outline *outline) {
    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        TiledPoint spoke = point_rotate((TiledPoint){0.5, 0}, 360.0 * i / ELLIPSE_CORNERS);
        outline->circle[i] = point_plus(spoke, (TiledPoint){0.5, 0.5});
    }
}

static void trace_ellipse(Outline *outline, TiledPoint corner, TiledPoint size, int corners) {
    if (outline->circle[0].x == 0) work_out_circle(outline);
    for (int i = 0; i < ELLIPSE_CORNERS; i += ELLIPSE_CORNERS / corners) {
        TiledPoint spot = outline->circle[i];
        array_push(&outline->corners, (TiledPoint){corner.x + spot.x * size.x, corner.y + spot.y * size.y});
    }
}

/* From the object's position, before it is turned. */
static void trace_shape(Outline *outline, const TiledObject *object) {
    bool has_size = object->shape != TILED_POINT && (object->width != 0 || object->height != 0);
    if (object->shape == TILED_POLYGON || object->shape == TILED_POLYLINE) {
        for (size_t i = 0; i < object->point_count; i++) array_push(&outline->corners, object->points[i]);
    } else if (has_size && object->shape == TILED_ELLIPSE) {
        trace_ellipse(outline, (TiledPoint){0, 0}, (TiledPoint){object->width, object->height},
                      ELLIPSE_CORNERS);
    } else if (has_size) {
        for (size_t i = 0; i < COUNT_OF(unit_square); i++)
            array_push(&outline->corners,
                       (TiledPoint){unit_square[i].x * object->width, unit_square[i].y * object->height});
    }
    if (!outline->corners.count) array_push(&outline->corners, (TiledPoint){0, 0});
}

void outline_of_picture(Outline *outline, const Placement *placement) {
    restart(outline, true);
    for (size_t i = 0; i < COUNT_OF(unit_square); i++)
        array_push(&outline->corners, placement_point(placement, unit_square[i]));
}

void outline_of_object(Outline *outline, const TiledObject *object) {
    if (object->tile.tileset) {
        Placement placement = placement_of_object(object);
        outline_of_picture(outline, &placement);
        return;
    }
    restart(outline, object->shape != TILED_POLYLINE);
    trace_shape(outline, object);
    ARRAY_EACH (corner, &outline->corners) {
        TiledPoint arm = tiled_along_diamond(object->isometric_cell, *corner);
        *corner = point_plus(object->position, point_rotate(arm, object->rotation_deg));
    }
}

void outline_of_cell(Outline *outline, const TiledMap *map, Point cell, TiledPoint offset) {
    TiledPoint corners[CELL_MAX_CORNERS];
    size_t count = projection_cell_outline(map, cell, corners);
    restart(outline, true);
    for (size_t i = 0; i < count; i++) array_push(&outline->corners, point_plus(corners[i], offset));
}

static TiledBox base_of_shapes(const TiledTile *tile, const Placement *placement) {
    TiledBox base = EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        TiledPoint corner = box_corner(tile->details->shapes_box, i);
        box_include(&base, placement_point(placement, (TiledPoint){corner.x / tile->source.width,
                                                                   corner.y / tile->source.height}));
    }
    return base;
}

static TiledBox base_of_picture(const TiledMap *map, const TiledTile *tile, const Placement *placement) {
    TiledBox base = placement_box(placement);
    double depth =
        fmin((base.max.x - base.min.x) * (1 - map->projection.slant.flattening), base.max.y - base.min.y);
    /* An offset downwards is for the part of a picture that hangs below the ground. */
    base.max.y -= fmax(tile->tileset->offset.y, 0) * placement->height / tile->source.height;
    base.min.y = base.max.y - depth;
    return base;
}

void outline_of_footprint(Outline *outline, const TiledMap *map, const TiledObject *object) {
    if (!object->tile.tileset || map->orientation == TILED_ORTHOGONAL) {
        outline_of_object(outline, object);
        return;
    }
    Placement placement = placement_of_object(object);
    const TiledTile *tile = &object->tile;
    TiledBox base = tile->details && tile->details->shape_count ? base_of_shapes(tile, &placement)
                                                                : base_of_picture(map, tile, &placement);
    restart(outline, true);
    trace_ellipse(outline, base.min, (TiledPoint){base.max.x - base.min.x, base.max.y - base.min.y},
                  map->projection.has_hexagons ? ELLIPSE_CORNERS : DIAMOND_CORNERS);
}

void outline_of_tile_shape(Outline *outline, const TiledObject *shape, const TiledTile *tile,
                           const Placement *placement) {
    outline_of_object(outline, shape);
    ARRAY_EACH (corner, &outline->corners) {
        *corner = placement_point(
            placement, (TiledPoint){corner->x / tile->source.width, corner->y / tile->source.height});
    }
}

void outline_rescale(Outline *outline, const TiledMap *map, double per_metre) {
    ARRAY_EACH (corner, &outline->corners) *corner = projection_to_ground_in(map, *corner, per_metre);
}

TiledBox outline_box(const Outline *outline) {
    TiledBox box = EMPTY_BOX;
    for (size_t i = 0; i < outline->corners.count; i++) box_include(&box, outline->corners.items[i]);
    return box;
}

bool edge_crosses(TiledPoint from, TiledPoint to, double y, double *x) {
    if ((from.y <= y) == (to.y <= y)) return false;
    *x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    return true;
}

bool outline_contains(const Outline *outline, TiledPoint point) {
    bool inside = false;
    size_t count = outline->closed ? outline->corners.count : 0;
    for (size_t i = 0; i < count; i++) {
        double x;
        if (edge_crosses(outline->corners.items[i], outline->corners.items[(i + 1) % count], point.y, &x) &&
            x > point.x)
            inside = !inside;
    }
    return inside;
}

void outline_free(Outline *outline) {
    array_free(&outline->corners);
}
