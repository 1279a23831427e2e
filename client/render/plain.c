#include "client/render/plain.h"

#include "client/render/patch.h"

enum { SHINGLE_ROW_CM = 33, EAVES_CM = 6, RIDGE_CM = 8, DOOR_FRAME_CM = 10 };

static const SDL_Color lawn[] = {{140, 188, 88, 255}, {133, 181, 82, 255}};
static const SDL_Color stone[] = {{170, 162, 152, 255}, {158, 150, 141, 255}},
                       stone_face = {104, 96, 92, 255};
static const SDL_Color shingles[] = {{205, 92, 68, 255}, {186, 78, 60, 255}};
static const SDL_Color timber = {112, 62, 42, 255}, doorway = {52, 34, 28, 255};

SDL_Color plain_background(const TiledMap *map) {
    TiledColour own = map->background;
    return own.a ? (SDL_Color){own.r, own.g, own.b, 255} : (SDL_Color){32, 26, 30, 255};
}

bool plain_map_is_bare(const TiledMap *map) {
    for (size_t i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        if (layer->visible && (layer->tile_count || layer->image.name)) return false;
    }
    return true;
}

/* The squares of a grid that lie both in the area and on the screen. */
static Area squares_in_sight(const Camera *camera, Area area, int32_t side_cm) {
    Area seen = camera_ground_in_sight(camera);
    Point min = area_nearest(area, seen.min), max = area_nearest(area, seen.max);
    return (Area){{floor_divide(min.x, side_cm), floor_divide(min.y, side_cm)},
                  {floor_divide(max.x - 1, side_cm) + 1, floor_divide(max.y - 1, side_cm) + 1}};
}

static Area square_at(int32_t x, int32_t y, int32_t side_cm) {
    return (Area){{x * side_cm, y * side_cm}, {(x + 1) * side_cm, (y + 1) * side_cm}};
}

static Area inset(Area area, int32_t by_cm) {
    return (Area){{area.min.x + by_cm, area.min.y + by_cm}, {area.max.x - by_cm, area.max.y - by_cm}};
}

static void draw_doorway(Shapes *shapes, const Camera *camera, const MapObject *door) {
    Area frame = atlas_doorway(door);
    patch_fill(shapes, camera, frame, timber);
    patch_fill(shapes, camera, inset(frame, DOOR_FRAME_CM), doorway);
}

void plain_draw_ground(Shapes *shapes, const Camera *camera, const Place *place) {
    Area tiles = squares_in_sight(camera, collision_bounds(place->collision), CM_PER_TILE);
    for (int32_t y = tiles.min.y; y < tiles.max.y; y++)
        for (int32_t x = tiles.min.x; x < tiles.max.x; x++)
            patch_fill(shapes, camera, square_at(x, y, CM_PER_TILE), lawn[(x + y) % 2 != 0]);
    for (size_t i = 0; i < place->object_count; i++)
        if (place->objects[i].door.leads_somewhere) draw_doorway(shapes, camera, &place->objects[i]);
}

/* Built from the ground that it blocks, which suits a wall of any shape. */
void plain_draw_wall(Shapes *shapes, const Camera *camera, const Place *place, const MapObject *wall) {
    Area squares = squares_in_sight(camera, wall->area, COLLISION_SQUARE_CM);
    for (int32_t y = squares.min.y; y < squares.max.y; y++) {
        for (int32_t x = squares.min.x; x < squares.max.x; x++) {
            Area square = square_at(x, y, COLLISION_SQUARE_CM);
            if (collision_is_free(place->collision, square.min)) continue;
            bool faces_us = collision_is_free(place->collision, (Point){square.min.x, square.max.y}) ||
                            (camera->slant.is_turned &&
                             collision_is_free(place->collision, (Point){square.max.x, square.min.y}));
            SDL_Color color = faces_us ? stone_face : stone[floor_divide(x + y, 2) % 2 != 0];
            patch_fill(shapes, camera, square, color);
        }
    }
}

void plain_draw_roof(Shapes *shapes, const Camera *camera, const MapObject *roof, float opacity) {
    Area area = roof->area, slope = inset(area, EAVES_CM);
    patch_fill(shapes, camera, area, color_faded(timber, opacity * opacity));
    if (area_is_empty(slope)) return;
    Area rows = squares_in_sight(camera, slope, SHINGLE_ROW_CM);
    for (int32_t row = rows.min.y; row < rows.max.y; row++) {
        Area strip = {{slope.min.x, SDL_max(row * SHINGLE_ROW_CM, slope.min.y)},
                      {slope.max.x, SDL_min((row + 1) * SHINGLE_ROW_CM, slope.max.y)}};
        patch_fill(shapes, camera, strip, color_faded(shingles[row % 2 != 0], opacity));
    }
    int32_t ridge = area_centre(slope).y - RIDGE_CM / 2;
    patch_fill(shapes, camera, (Area){{slope.min.x, ridge}, {slope.max.x, ridge + RIDGE_CM}},
               color_faded(timber, opacity));
}
