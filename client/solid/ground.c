#include "client/solid/ground.h"

#include "client/render/plain.h"
#include "client/render/tiles.h"
#include "client/solid/shadows.h"
#include "common/base/clock.h"
#include "common/base/hash.h"
#include "common/map/standing.h"

enum {
    SQUARE_M = 8,
    SQUARE_CM = SQUARE_M * CM_PER_TILE,
    COARSEST = 2,           /* Each level has half the pixels to a metre of the one before. */
    REPAINTS_PER_FRAME = 2, /* Of squares that can be shown as they are meanwhile. */
    KEPT_MS = 4000,
    SWEEP_MS = 500,
};

typedef struct {
    uint64_t key;
    Area area;
    Skin skin;
    Shadows shadows;
    int level;
    uint64_t painted; /* A hash of what changes in it. */
    int64_t checked_ms, used_ms;
} Square;

typedef struct {
    Ground *ground;
    Painter *painter;
    const GroundView *view;
    const TiledMap *map;
    Studio *studio;
    int repaints_left;
    int64_t now_ms; /* On the wall: a replay's time may stand still or go back. */
} Pass;

static void drop_unused_since(Ground *ground, int64_t since_ms) {
    IdMap all = ground->squares;
    ground->squares = (IdMap){0};
    size_t cursor = 0;
    for (Square *square; (square = id_map_next(&all, &cursor));) {
        if (square->used_ms >= since_ms) {
            id_map_put(&ground->squares, square->key, square);
        } else {
            skin_free(&square->skin);
            free(square);
        }
    }
    id_map_free(&all);
}

void ground_clear(Ground *ground) {
    drop_unused_since(ground, INT64_MAX);
    shape_free(&ground->grid);
}

/* Lamplight is worked out at its corners. */
static void make_grid(Shape *grid) {
    for (int i = 0; i < SQUARE_M * SQUARE_M; i++) {
        Corner corners[4];
        for (int k = 0; k < 4; k++) {
            int x = i % SQUARE_M + (k == 1 || k == 2), z = i / SQUARE_M + (k >= 2);
            corners[k] = (Corner){{x, 0, z}, (double)x / SQUARE_M, (double)z / SQUARE_M};
        }
        shape_add_face(grid, NULL, (SDL_Color){255, 255, 255, 255}, corners, COUNT_OF(corners));
    }
    ARRAY_EACH (vertex, &grid->vertices) vertex->normal[1] = 0; /* It is lit as a card is. */
}

/* Pixel art is enlarged by a whole number. */
static int pixels_per_metre(const TiledMap *map, int level) {
    return (map->tile_width == 32 || map->tile_width >= 64 ? 64 : 48) >> level;
}

static int wanted_level(const Pass *pass, Area area) {
    Vec3 eye = pass->view->eye->position;
    double distance = vec_length(vec_sub(eye, vec_of_point(area_nearest(area, vec_to_point(eye)), 0)));
    double on_film = pass->view->focal_pixels / fmax(distance, 1);
    on_film *= sqrt(eye.y / fmax(distance, eye.y)); /* Ground that is seen at a slant needs fewer. */
    int level = 0;
    while (level < COARSEST && pixels_per_metre(pass->map, level + 1) >= on_film) level++;
    return level;
}

static void note_frame(void *hash, const PlacedTile *placed) {
    const TiledTile *frame = &placed->picture;
    *(uint64_t *)hash = hash_mix(*(uint64_t *)hash + (uintptr_t)frame->image + (uint64_t)frame->source.x +
                                 ((uint64_t)frame->source.y << 20));
}

static uint64_t changing_parts(const Pass *pass, Area area) {
    uint64_t hash = HASH_START;
    TiledBox picture = scenery_picture_of(pass->map, area);
    for (size_t i = 0; i < pass->map->layer_count; i++) {
        const TiledLayer *layer = &pass->map->layers[i];
        if (layer->tile_count && layer->visible)
            placement_visit_layer(pass->map, layer, picture, pass->view->time_ms, note_frame, &hash);
    }
    for (int32_t y = area.min.y; y < area.max.y; y += CM_PER_TILE)
        for (int32_t x = area.min.x; x < area.max.x; x += CM_PER_TILE)
            hash = hash_mix(hash + (uint64_t)session_plant_cover(pass->view->session, (Point){x, y}));
    return hash;
}

typedef struct {
    const Place *place;
    const TiledLayer *layer;
} Sifting;

static bool stands(void *context, const PlacedTile *placed) {
    const Sifting *sifting = context;
    return standing_tile(sifting->place, sifting->layer, placed);
}

static void draw_layers(const Pass *pass, const Camera *camera) {
    const TiledMap *map = pass->map;
    TileCamera tiles = {camera->pixels_per_metre, camera->origin.x,    camera->origin.y,
                        camera_screen(camera),    pass->view->time_ms, .from_above = true};
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (tiles_layer_is_marking(map, layer)) continue;
        tiles_sift_layer(pass->studio->textures, &tiles, map, layer,
                         standing_is_possible(map, layer) ? stands : NULL,
                         &(Sifting){pass->view->scenery->place, layer});
    }
}

/* Under a sky, the 2D view's darkness would look like a hole. */
static SDL_Color beyond_map(const Pass *pass) {
    bool is_heath = pass->view->lighting->has_sky && !pass->map->background.a;
    return is_heath ? (SDL_Color){92, 132, 88, 255} : plain_background(pass->map);
}

static void paint(const Pass *pass, Square *square, int level) {
    Studio *studio = pass->studio;
    int scale = pixels_per_metre(pass->map, level), side = scale * SQUARE_M;
    Point first = {square->area.min.x / SQUARE_CM, square->area.min.y / SQUARE_CM};
    Camera camera = {side, side, scale, .origin = {-first.x * side, -first.y * side}};
    studio_begin(studio, camera_screen(&camera), beyond_map(pass));
    if (plain_map_is_bare(pass->map)) plain_draw_ground(&studio->shapes, &camera, pass->view->scenery->place);
    draw_layers(pass, &camera);
    meadow_draw(&studio->meadow, &studio->stamps, &camera, pass->view->session);
    skin_take(&square->skin, studio, side, side);
    shadows_apply(&square->shadows, &square->skin);
    square->level = level;
    square->painted = changing_parts(pass, square->area);
    square->checked_ms = pass->now_ms;
}

static bool has_changed(const Pass *pass, Square *square) {
    int64_t pause_ms = square->level >= COARSEST ? 4000 : square->level ? 500 : 60;
    if (pass->now_ms - square->checked_ms < pause_ms) return false;
    square->checked_ms = pass->now_ms;
    return changing_parts(pass, square->area) != square->painted;
}

static Square *add_square(const Pass *pass, uint64_t key, Area area) {
    Square *square = memory_alloc(1, sizeof *square);
    *square = (Square){key, area, .skin.is_pixel_art = pass->map->tile_width <= 32};
    id_map_put(&pass->ground->squares, key, square);
    if (pass->view->lighting->has_sky)
        shadows_cast(&square->shadows, pass->studio, pass->view->scenery, vec_of_point(area.min, 0),
                     SQUARE_M);
    paint(pass, square, wanted_level(pass, area));
    return square;
}

static void draw_square(Pass *pass, Point index) {
    const GroundView *view = pass->view;
    Area area = {{index.x * SQUARE_CM, index.y * SQUARE_CM},
                 {(index.x + 1) * SQUARE_CM, (index.y + 1) * SQUARE_CM}};
    Point focus = vec_to_point(view->lighting->focus);
    if (!point_within(focus, area_nearest(area, focus), metres_to_cm(view->lighting->fog_m))) return;
    uint64_t key = hash_mix(hash_bytes(HASH_START, &index, sizeof index)) | 1;
    Square *square = id_map_get(&pass->ground->squares, key);
    int level = wanted_level(pass, area);
    if (square && square->level >= level) square->used_ms = pass->now_ms; /* Turning back finds it ready. */
    if (!eye_may_see(view->eye, vec_of_point(area_centre(area), 0), SQUARE_M * M_SQRT1_2)) return;
    if (!square) {
        square = add_square(pass, key, area);
    } else if (pass->repaints_left &&
               (level < square->level || level > square->level + 1 || has_changed(pass, square))) {
        pass->repaints_left--;
        paint(pass, square, level);
    }
    square->used_ms = pass->now_ms;
    painter_draw_shape_in(pass->painter, &pass->ground->grid, (Siting){vec_of_point(area.min, 0), .scale = 1},
                          &square->skin);
}

void ground_draw(Ground *ground, Painter *painter, const GroundView *view) {
    if (!ground->grid.vertices.count) make_grid(&ground->grid);
    Pass pass = {ground,
                 painter,
                 view,
                 view->scenery->place->map,
                 view->scenery->skins->studio,
                 REPAINTS_PER_FRAME,
                 clock_now_ms()};
    Area all = area_around(vec_to_point(view->lighting->focus), metres_to_cm(view->lighting->fog_m));
    for (int32_t y = floor_divide(all.min.y, SQUARE_CM); y <= floor_divide(all.max.y, SQUARE_CM); y++)
        for (int32_t x = floor_divide(all.min.x, SQUARE_CM); x <= floor_divide(all.max.x, SQUARE_CM); x++)
            draw_square(&pass, (Point){x, y});
    if (pass.now_ms - ground->swept_ms < SWEEP_MS) return;
    ground->swept_ms = pass.now_ms;
    drop_unused_since(ground, pass.now_ms - KEPT_MS);
}
