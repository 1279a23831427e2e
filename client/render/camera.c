#include "client/render/camera.h"

enum { WANTED_PIXELS_PER_METRE = 48 };

Camera camera_for_tiles(double tile_width, int screen_width, int screen_height) {
    /* Scaling by a fraction would make pixel art uneven, so only large tiles get one. */
    double exact = (double)WANTED_PIXELS_PER_METRE / tile_width;
    double scale = exact >= 0.75 ? round(exact) : exact;
    return (Camera){.width = screen_width, .height = screen_height, .pixels_per_metre = scale * tile_width};
}

Camera camera_for_map(const TiledMap *map, int screen_width, int screen_height) {
    Camera camera = camera_for_tiles(map->projection.pixels_per_metre.x, screen_width, screen_height);
    camera.slant = map->projection.slant;
    return camera;
}

int camera_pixels(const Camera *camera, int32_t length_cm) {
    return (int)lround(cm_to_metres(length_cm) * camera->pixels_per_metre);
}

static int follow_on_axis(const Camera *camera, int focus, int32_t min, int32_t max, int screen) {
    int first = camera_pixels(camera, min), last = camera_pixels(camera, max);
    if (last - first <= screen) return (screen - first - last) / 2;
    return -clamp_i32(focus - screen / 2, first, last - screen);
}

void camera_follow(Camera *camera, Point focus, Area bounds) {
    focus = slant_point(camera->slant, focus);
    bounds = slant_area(camera->slant, bounds);
    camera->origin.x = follow_on_axis(camera, camera_pixels(camera, focus.x) - camera->lag.x, bounds.min.x,
                                      bounds.max.x, camera->width);
    camera->origin.y = follow_on_axis(camera, camera_pixels(camera, focus.y) - camera->lag.y, bounds.min.y,
                                      bounds.max.y, camera->height);
}

void camera_stand_aside(Camera *camera, Area bounds, int covered_left) {
    if (camera_area_to_screen(camera, bounds).w <= camera->width) camera->origin.x += covered_left / 2;
}

static SDL_Point spot_to_screen(const Camera *camera, Point in_picture) {
    return (SDL_Point){camera->origin.x + camera_pixels(camera, in_picture.x),
                       camera->origin.y + camera_pixels(camera, in_picture.y)};
}

SDL_Point camera_to_screen(const Camera *camera, Point point) {
    return spot_to_screen(camera, slant_point(camera->slant, point));
}

Point camera_to_world(const Camera *camera, SDL_Point pixel) {
    TiledPoint ground =
        slant_undo(camera->slant, (TiledPoint){(pixel.x - camera->origin.x) / camera->pixels_per_metre,
                                               (pixel.y - camera->origin.y) / camera->pixels_per_metre});
    return (Point){metres_to_cm(ground.x), metres_to_cm(ground.y)};
}

SDL_Rect camera_picture_to_screen(const Camera *camera, Area picture) {
    SDL_Point min = spot_to_screen(camera, picture.min), max = spot_to_screen(camera, picture.max);
    return (SDL_Rect){min.x, min.y, max.x - min.x, max.y - min.y};
}

SDL_Rect camera_area_to_screen(const Camera *camera, Area area) {
    return camera_picture_to_screen(camera, slant_area(camera->slant, area));
}

void camera_area_corners(const Camera *camera, Area area, SDL_FPoint corners[4]) {
    const Point ground[] = {area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}};
    for (int i = 0; i < 4; i++) {
        SDL_Point corner = camera_to_screen(camera, ground[i]);
        corners[i] = (SDL_FPoint){(float)corner.x, (float)corner.y};
    }
}

Area camera_ground_in_sight(const Camera *camera) {
    Area ground = {camera_to_world(camera, (SDL_Point){0, 0}),
                   camera_to_world(camera, (SDL_Point){camera->width, camera->height})};
    if (camera->slant.is_turned) {
        ground.min.y = camera_to_world(camera, (SDL_Point){camera->width, 0}).y;
        ground.max.y = camera_to_world(camera, (SDL_Point){0, camera->height}).y;
    }
    return ground;
}
