#include "client/render/view.h"

#include "client/render/beasts.h"
#include "client/render/plain.h"
#include "client/render/uprights.h"

enum { HELD_SIZE_CM = 58, RING_WIDTH_CM = 88, RING_HEIGHT_CM = 44, OUTLINE = 2 };

static const SDL_Color ink = {32, 26, 30, 255}, glow = {255, 244, 190, 170}, shade = {32, 26, 30, 130};

/* From an avatar's feet. */
static const Point hand_by_facing[] = {[FACING_DOWN] = {30, -42},
                                       [FACING_LEFT] = {-28, -42},
                                       [FACING_RIGHT] = {28, -42},
                                       [FACING_UP] = {-32, -48}};

void view_init(View *view, Shapes *shapes, const Session *session) {
    *view = (View){.shapes = shapes,
                   .session = session,
                   .stamps.renderer = shapes->renderer,
                   .textures = textures_create(shapes->renderer, atlas_files(session_atlas(session))),
                   .silhouettes =
                       textures_create_silhouettes(shapes->renderer, atlas_files(session_atlas(session)))};
}

void view_free(View *view) {
    scene_free(&view->scene);
    meadow_free(&view->meadow);
    stamps_free(&view->stamps);
    night_free(&view->night);
    textures_destroy(view->textures);
    textures_destroy(view->silhouettes);
}

static TileCamera tile_camera(const Scene *scene) {
    const Camera *camera = &scene->camera;
    return (TileCamera){camera->pixels_per_metre, camera->origin.x, camera->origin.y, camera_screen(camera),
                        .time_ms = scene->time_ms};
}

static void draw_background(View *view) {
    const Scene *scene = &view->scene;
    shapes_fill(view->shapes, camera_screen(&scene->camera), plain_background(scene->place->map));
    if (plain_map_is_bare(scene->place->map)) plain_draw_ground(view->shapes, &scene->camera, scene->place);
}

static Uprights uprights_of(const View *view, const Point *player) {
    return (Uprights){view->textures, tile_camera(&view->scene), view->scene.place, .player = player};
}

static void draw_layers(Uprights *uprights, bool above) {
    const TiledMap *map = uprights->place->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        if (tiles_layer_is_above(layer) == above && !tiles_layer_is_marking(map, layer))
            uprights_draw_layer(uprights, layer);
    }
}

static void draw_fixture(View *view, const Cutout *cutout) {
    const Scene *scene = &view->scene;
    const MapObject *fixture = cutout->fixture;
    TileCamera camera = tile_camera(scene);
    if (fixture->tiled->tile.tileset) {
        const TiledTile *tile = &fixture->tiled->tile;
        if (!tile->tileset->image.name) /* On a sheet, its neighbours would bleed in. */
            picture_smooth(textures_get_tiled(view->textures, tile->image),
                           scene->place->map->projection.pixels_per_metre.x);
        tiles_draw_object(view->textures, &camera, scene->place->map, fixture->tiled, cutout->opacity);
        night_draw_windows(view->shapes, scene, cutout);
    } else if (fixture->type->kind == KIND_ROOF) {
        plain_draw_roof(view->shapes, &scene->camera, fixture, cutout->opacity);
    } else {
        plain_draw_wall(view->shapes, &scene->camera, scene->place, fixture);
    }
}

void view_draw_icon(View *view, const Object *object, SDL_Rect box) {
    Picture picture = picture_of_thing(view->session, object);
    picture_draw(view->textures, &picture, picture_fit(&picture, box), view->scene.time_ms);
}

void view_draw_type(View *view, const ObjectType *type, SDL_Rect box) {
    Picture picture = picture_of_type(view->session, type);
    picture_draw(view->textures, &picture, picture_fit(&picture, box), view->scene.time_ms);
}

void view_draw_game_icon(View *view, const Package *package, SDL_Rect box) {
    view_draw_type(view, package->icon ? types_find(package->types, package->icon) : NULL, box);
}

static void draw_hand(View *view, const Cutout *cutout) {
    const World *world = session_world(view->session);
    const Object *avatar = world_find(world, cutout->id);
    const Object *held = avatar ? world_find(world, avatar->state.hand) : NULL;
    if (!held) return;
    Point hand = hand_by_facing[cutout->facing];
    const Camera *camera = &view->scene.camera;
    SDL_Point feet = camera_to_screen(camera, cutout->position);
    SDL_Point at = {feet.x + camera_pixels(camera, hand.x), feet.y + camera_pixels(camera, hand.y)};
    int size = camera_pixels(camera, HELD_SIZE_CM);
    view_draw_icon(view, held, rect_around(at, size, size));
}

static void draw_team_ring(View *view, const Cutout *cutout) {
    const Object *wearer = world_find(session_world(view->session), cutout->id);
    if (!wearer || !wearer->state.guise.colour || cutout->is_disguised) return;
    const Camera *camera = &view->scene.camera;
    SDL_Rect ring = rect_around(camera_to_screen(camera, cutout->position),
                                camera_pixels(camera, RING_WIDTH_CM), camera_pixels(camera, RING_HEIGHT_CM));
    shapes_fill_oval(view->shapes, rect_inset(ring, -2), ink);
    shapes_fill_oval(view->shapes, ring, color_of_rgb(wearer->state.guise.colour));
    shapes_fill_oval(view->shapes, rect_inset(ring, 5), shade);
}

static void draw_avatar(View *view, const Cutout *cutout) {
    if (cutout->facing == FACING_UP) draw_hand(view, cutout);
    picture_draw(view->textures, &cutout->picture, cutout->rect, view->scene.time_ms);
    if (cutout->facing != FACING_UP) draw_hand(view, cutout);
}

static void draw_beast(View *view, const Cutout *cutout) {
    const Beast *beast = session_beast(view->session, cutout->id);
    if (beast) beast_draw(&view->stamps, view->shapes, &view->scene.camera, view->session, beast);
}

/* An outline, or for what is painted or may be bent, a pool of light. */
static void draw_highlight(View *view, const Cutout *cutout) {
    if (cutout->kind == CUTOUT_BEAST || cutout->kind == CUTOUT_FIGURE) {
        int width = cutout->rect.w + 4 * OUTLINE;
        SDL_Point feet = camera_to_screen(&view->scene.camera, cutout->position);
        shapes_fill_oval(view->shapes,
                         cutout->is_flat ? cutout->rect : rect_around(feet, width, width * 2 / 5), glow);
        return;
    }
    static const SDL_Point around[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        SDL_Rect rect = cutout->rect;
        rect.x += around[i].x * OUTLINE;
        rect.y += around[i].y * OUTLINE;
        picture_draw(view->silhouettes, &cutout->picture, rect, view->scene.time_ms);
    }
}

static void draw_cutout(View *view, const Cutout *cutout, ObjectId highlighted) {
    CutoutKind kind = cutout->is_disguised ? CUTOUT_THING : cutout->kind;
    if (kind != CUTOUT_FIXTURE && id_equal(cutout->id, highlighted)) draw_highlight(view, cutout);
    switch (kind) {
    case CUTOUT_FIXTURE: draw_fixture(view, cutout); break;
    case CUTOUT_THING:
        picture_draw(view->textures, &cutout->picture, cutout->rect, view->scene.time_ms);
        break;
    case CUTOUT_AVATAR: draw_avatar(view, cutout); break;
    case CUTOUT_BEAST: draw_beast(view, cutout); break;
    case CUTOUT_FIGURE:
        puppet_draw(&cutout->puppet, &view->stamps, view->shapes, view->textures, &view->scene.camera,
                    cutout->position, cutout->rect);
        break;
    }
}

static void drop_stale_textures(View *view) {
    uint64_t generation = session_types_generation(view->session);
    if (generation == view->types_generation) return;
    textures_forget_subgames(view->textures);
    textures_forget_subgames(view->silhouettes);
    view->types_generation = generation;
}

void view_keep_up(View *view) {
    drop_stale_textures(view);
    stamps_advance(&view->stamps, view->scene.time_ms);
}

void view_draw(View *view, ObjectId highlighted) {
    view_keep_up(view);
    draw_background(view);
    Point player = motion_position(&session_self(view->session)->state.motion, view->scene.time_ms);
    Uprights uprights = uprights_of(view, &player);
    draw_layers(&uprights, false);
    if (view->scene.outlook.zoom > 0)
        view->stamps.stretch = (float)(view->scene.glide.zoom / view->scene.outlook.zoom);
    meadow_draw(&view->meadow, &view->stamps, &view->scene.camera, view->session);
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (cutout->is_flat) draw_cutout(view, cutout, highlighted);
    }
    ARRAY_EACH (cutout, &view->scene.cutouts) draw_team_ring(view, cutout);
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (cutout->is_flat) continue;
        uprights_draw_behind(&uprights, cutout->depth);
        draw_cutout(view, cutout, highlighted);
    }
    uprights_finish(&uprights);
    draw_layers(&uprights, true);
    ARRAY_EACH (roof, &view->scene.roofs) draw_fixture(view, roof);
    view->stamps.stretch = 1;
    night_draw(&view->night, view->shapes->renderer, &view->scene, view->session);
}

void view_draw_still(View *view, const Place *place, Camera camera) {
    View still = {
        .shapes = view->shapes, .textures = view->textures, .scene = scene_of_fixtures(place, camera)};
    draw_background(&still);
    Uprights uprights = uprights_of(&still, NULL);
    draw_layers(&uprights, false);
    ARRAY_EACH (cutout, &still.scene.cutouts) {
        if (!cutout->is_flat) uprights_draw_behind(&uprights, cutout->depth);
        draw_fixture(&still, cutout);
    }
    uprights_finish(&uprights);
    draw_layers(&uprights, true);
    ARRAY_EACH (roof, &still.scene.roofs) draw_fixture(&still, roof);
    scene_free(&still.scene);
}
