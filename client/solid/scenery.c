#include "client/solid/scenery.h"

#include "client/solid/masonry.h"
#include "client/solid/occlusion.h"
#include "client/solid/raised_tiles.h"
#include "common/base/text.h"
#include "common/map/projection.h"

#include <strings.h>

/* It is built anew when the player has gone this far. The margin is for the shadows of what is further. */
enum { ROAMING_M = 16, MARGIN_M = 16, MOST_BODIES = 5000, MOST_WALL_CORNERS = 2000 };

static const double wall_m = 2.4, tallest_m = 50;
static const SDL_Color stone = {190, 182, 170, 255}, tiles = {214, 96, 72, 255};

void scenery_clear(Scenery *scenery) {
    ARRAY_EACH (shape, &scenery->own_shapes) {
        shape_free(*shape);
        free(*shape);
    }
    array_free(&scenery->own_shapes);
    array_free(&scenery->bodies);
    array_free(&scenery->props);
    *scenery = (Scenery){.skins = scenery->skins, .models = scenery->models};
}

bool scenery_covers(const Scenery *scenery, const Place *place, Vec3 player) {
    return scenery->place == place && vec_ground_distance(scenery->centre, player) < ROAMING_M;
}

Shape *scenery_new_shape(Scenery *scenery) {
    Shape *shape = memory_alloc(1, sizeof *shape);
    array_push(&scenery->own_shapes, shape);
    return shape;
}

void scenery_add_body(Scenery *scenery, Shape *shape, Siting siting, const MapObject *fixture) {
    if (shape->vertices.count && scenery->bodies.count < MOST_BODIES)
        array_push(&scenery->bodies,
                   (Body){shape, siting, siting_bounds(siting, shape->bounds), fixture, .opacity = 1});
}

void scenery_add_prop(Scenery *scenery, Prop prop) {
    prop.card = prop_card(&prop, scenery->skins, 0);
    prop.opacity = 1;
    if (prop.card.skin) array_push(&scenery->props, prop);
}

double scenery_metres(const TiledProperty *property, double fallback) {
    double metres;
    return property && text_to_double(property->value, &metres) ? clamp_double(metres, 0, tallest_m)
                                                                : fallback;
}

/* Tiled writes #aarrggbb. */
SDL_Color scenery_colour(const TiledProperty *property, SDL_Color fallback) {
    if (!property || *property->value != '#') return fallback;
    char *end;
    unsigned long rgb = strtoul(property->value + 1, &end, 16);
    return *end || end - property->value < 7 ? fallback : color_of_rgb((uint32_t)rgb);
}

static double width_of(const MapObject *fixture) {
    return cm_to_metres(fixture->picture.max.x - fixture->picture.min.x);
}

static double height_of(const MapObject *fixture) {
    return cm_to_metres(fixture->picture.max.y - fixture->picture.min.y);
}

static TiledBox ground_box(Area area) {
    return (TiledBox){{cm_to_metres(area.min.x), cm_to_metres(area.min.y)},
                      {cm_to_metres(area.max.x), cm_to_metres(area.max.y)}};
}

TiledBox scenery_picture_of(const TiledMap *map, Area ground) {
    TiledBox picture = EMPTY_BOX;
    for (int i = 0; i < 4; i++)
        box_include(&picture, projection_to_picture(map, box_corner(ground_box(ground), i)));
    return picture;
}

static Vec3 middle_of_blocking(const TiledMap *map, const TiledObject *object) {
    const TiledTileDetails *details = object->tile.details;
    Placement placement = placement_of_object(object);
    Outline outline = {0};
    Bounds box = BOUNDS_EMPTY;
    for (size_t i = 0; i < details->shape_count; i++) {
        outline_of_tile_shape(&outline, &details->shapes[i], &object->tile, &placement);
        outline_rescale(&outline, map, 1);
        ARRAY_EACH (corner, &outline.corners) bounds_add(&box, (Vec3){corner->x, 0, corner->y});
    }
    outline_free(&outline);
    return bounds_centre(box);
}

/* A picture stands where it blocks, or else on its lowest pixel. */
static Vec3 foot_of(Scenery *scenery, const MapObject *fixture) {
    const TiledMap *map = scenery->place->map;
    const TiledTile *tile = &fixture->tiled->tile;
    Vec3 foot = vec_of_point(fixture->position, 0);
    if (tile->details && tile->details->shape_count) {
        foot = middle_of_blocking(map, fixture->tiled);
    } else if (map->orientation == TILED_ORTHOGONAL && fixture->type->kind != KIND_ROOF) {
        const Skin *skin = skins_of_tile(scenery->skins, tile, 0);
        if (skin) foot.z += (skin->body.y + skin->body.h - 0.5) * height_of(fixture);
    }
    foot.y = scenery_metres(tiled_object_property(fixture->tiled, "elevation"), 0);
    return foot;
}

static bool add_model(Scenery *scenery, const MapObject *fixture) {
    const TypeModel *wanted = &fixture->type->model;
    const Model *model = models_get(scenery->models, wanted);
    scenery->lacks_models |= wanted->file && !model;
    if (!model) return false;
    Siting siting = model_siting(model, wanted, foot_of(scenery, fixture), width_of(fixture));
    ARRAY_EACH (shape, &model->shapes) scenery_add_body(scenery, shape, siting, fixture);
    return true;
}

static void add_building(Scenery *scenery, const MapObject *fixture, double height) {
    bool is_roof = fixture->type->kind == KIND_ROOF;
    Skin *picture = skins_of_tile(scenery->skins, &fixture->tiled->tile, 0);
    SDL_Color usual = picture ? picture->mean : is_roof ? tiles : stone;
    Build build = {scenery_new_shape(scenery),
                   vec_of_point(fixture->position, 0),
                   height,
                   scenery_colour(tiled_object_property(fixture->tiled, "colour"), usual),
                   skins_of_stock(scenery->skins, is_roof ? STOCK_SHINGLES : STOCK_MASONRY),
                   picture,
                   ground_box(fixture->area)};
    Outline outline = {0};
    outline_of_footprint(&outline, scenery->place->map, fixture->tiled);
    outline_rescale(&outline, scenery->place->map, 1);
    if (is_roof) masonry_add_roof(&build, build.pictured);
    if (!is_roof && outline.corners.count <= MOST_WALL_CORNERS) masonry_add_wall(&build, &outline);
    outline_free(&outline);
    scenery_add_body(scenery, build.shape, (Siting){build.origin, .scale = 1}, fixture);
}

static Stance stance_of(const MapObject *fixture) {
    const TiledProperty *property = tiled_object_property(fixture->tiled, "stance");
    if (!property) return fixture->type->sprite.is_flat ? STANCE_FLAT : STANCE_UPRIGHT;
    if (strcasecmp(property->value, "flat") == 0) return STANCE_FLAT;
    return strcasecmp(property->value, "facade") == 0 ? STANCE_FACADE : STANCE_UPRIGHT;
}

/* In 2D, a torch that is drawn over raised tiles is on the face that they turn to the south. */
static Vec3 hung_on_wall(const Scenery *scenery, Vec3 foot) {
    Ray up = {{foot.x, 0.1, foot.z}, VEC_UP}, south = {up.origin, {0, 0, 1}};
    const Body *above = occlusion_first(scenery, up, tallest_m).body;
    if (!above || above->fixture) return foot;
    double depth = occlusion_first(scenery, south, above->box.max.y).distance;
    return isinf(depth) ? foot : (Vec3){foot.x, depth, foot.z + depth + 0.15};
}

static void add_prop(Scenery *scenery, const MapObject *fixture) {
    Stance stance = stance_of(fixture);
    Vec3 foot = stance == STANCE_FLAT ? vec_of_point(fixture->position, 0)
                                      : hung_on_wall(scenery, foot_of(scenery, fixture));
    scenery_add_prop(scenery, (Prop){fixture, fixture->tiled->tile, stance, foot, width_of(fixture),
                                     .height = height_of(fixture)});
}

static void add_fixture(Scenery *scenery, const MapObject *fixture) {
    const TiledObject *object = fixture->tiled;
    TypeKind kind = fixture->type->kind;
    if (kind == KIND_ITEM || kind == KIND_CONTAINER || fixture->type->model.is_hidden) return;
    if (!object->visible || !object->layer->visible || add_model(scenery, fixture)) return;
    bool is_building = kind == KIND_WALL || kind == KIND_ROOF;
    const TiledProperty *stated = tiled_object_property(object, "height");
    if (!stated && is_building) stated = tiled_layer_property(object->layer, "height");
    double height = scenery_metres(stated, is_building ? wall_m : 0);
    if (height > 0 && !tiled_object_property(object, "stance")) {
        add_building(scenery, fixture, height);
    } else if (object->tile.tileset) {
        add_prop(scenery, fixture);
    }
}

void scenery_build(Scenery *scenery, const Place *place, Vec3 player) {
    scenery_clear(scenery);
    scenery->place = place;
    scenery->centre = player;
    Point centre = vec_to_point(player);
    int32_t reach_cm = (SCENERY_SIGHT_M + ROAMING_M + MARGIN_M) * CM_PER_TILE;
    raised_tiles_add(scenery, area_around(centre, reach_cm));
    for (const MapObject *fixture = place->objects; fixture < place->objects + place->object_count; fixture++)
        if (point_within(centre, area_nearest(fixture->area, centre), reach_cm))
            add_fixture(scenery, fixture);
}

Card prop_card(const Prop *prop, Skins *skins, int64_t time_ms) {
    Skin *skin = skins_of_tile(skins, &prop->tile, time_ms);
    return (prop->stance == STANCE_FLAT ? card_lying : card_standing)(skin, prop->foot, prop->width,
                                                                      prop->height);
}
