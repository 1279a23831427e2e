/* Export, and drawing with SDL's software renderer. */
#include "client/render/export.h"
#include "client/render/tiles.h"
#include "common/map/projection.h"
#include "tests/unit/map/pictures.h"
#include "tests/unit/map/sample.h"

#include <unistd.h>

#define LAYER(attributes, gids)                                                                              \
    "<layer width='4' height='2' " attributes "><data encoding='csv'>" gids "</data></layer>"
#define EVERY_FLIP "1,2147483650,1073741825,3221225474,536870913,2684354562,1610612737,3758096386"
#define OVERSIZE_SHEET                                                                                       \
    "<tileset firstgid='1' tilewidth='21' tileheight='30'><tileoffset x='-3' y='5'/>" SHEET_IMAGE "</"       \
    "tileset>"
#define SHEET_AT_9 "<tileset firstgid='9' tilewidth='16' tileheight='16'>" SHEET_IMAGE "</tileset>"

enum { SCREEN_SIDE = 160 };

static const TiledColour nothing = {0};

/* A pixel of tiles.png. */
static TiledColour sheet_pixel(int x, int y) {
    return (TiledColour){(uint8_t)(x * 4), (uint8_t)(y * 4), 128, 255};
}

static void assert_pixel(Pixels picture, int x, int y, TiledColour expected) {
    assert_memory_equal(&picture.pixels[y * picture.width + x], &expected, sizeof expected);
}

static Pixels draw(const char *path, TileCamera camera) {
    Pixels screen = {SCREEN_SIDE, SCREEN_SIDE,
                     memory_alloc((size_t)SCREEN_SIDE * SCREEN_SIDE, sizeof(TiledColour))};
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(screen.pixels, SCREEN_SIDE, SCREEN_SIDE, 32,
                                                              SCREEN_SIDE * 4, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    Atlas *atlas = load_path(path);
    Textures *textures = textures_create(renderer, atlas_files(atlas));
    const TiledMap *map = atlas_place(atlas, 0)->map;
    if (!camera.visible.w) camera.visible = (SDL_Rect){0, 0, SCREEN_SIDE, SCREEN_SIDE};
    for (const TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        tiles_draw_layer(textures, &camera, map, layer);
        for (size_t i = 0; i < layer->object_count; i++)
            tiles_draw_object(textures, &camera, map, &layer->objects[i], 1);
    }
    SDL_RenderPresent(renderer);
    textures_destroy(textures);
    atlas_destroy(atlas);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return screen;
}

static Pixels draw_body(const char *body, TileCamera camera) {
    return draw(sample_map(sample_folder(), "map.tmx", body), camera);
}

static void export_matches_tiled_on_what_the_public_maps_lack(void **state) {
    (void)state;
    if (!tmxrasterizer_is_installed()) skip();
    static const char *const maps[][2] = {
        {"", OVERSIZE_SHEET LAYER("offsetx='20' offsety='30'", EVERY_FLIP)},
        {"renderorder='left-up'", OVERSIZE_SHEET LAYER("", "1,2,3,1,2,3,1,2")},
        {"", SHEET LAYER("offsetx='-2.25' offsety='3.5'", "1,2,3,4,5,6,7,8")},
        {"", SHEET "<group tintcolor='#ff8040' opacity='0.7'>" LAYER("tintcolor='#c0c0ff'",
                                                                     "1,2,3,4,0,0,0,0") "</group>"},
        /* Tiled 1.8 applies a tint's alpha only to a tile that has some transparency. */
        {"", "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png' "
             "trans='000080'/></tileset>" LAYER("", "8,8,8,8,8,8,8,8")
                 LAYER("tintcolor='#80ffffff'", "1,1,0,0,0,0,0,0") LAYER("visible='0'", EVERY_FLIP)},
        {"infinite='1'", SHEET "<layer width='4' height='2'><data encoding='csv'><chunk x='-20' y='3' "
                               "width='2' height='1'>1,2</chunk></data></layer>"},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        char *text = memory_format(
            "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16' %s>%s</map>",
            maps[i][0], maps[i][1]);
        char *name = memory_format("case-%zu.tmx", i);
        assert_export_matches_tmxrasterizer(scratch_write(sample_folder(), name, text));
        free(name);
        free(text);
    }
}

static const char *const slanted_layouts[] = {
    "orientation='isometric' renderorder='left-up'",
    "orientation='staggered'",
    "orientation='staggered' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='4' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='6' staggeraxis='x'",
};

static const char *slanted_map(const char *layout, const char *body) {
    char *text =
        memory_format("<map width='4' height='2' tilewidth='20' tileheight='12' %s>%s</map>", layout, body);
    const char *path = scratch_write(sample_folder(), "map.tmx", text);
    free(text);
    return path;
}

static void export_matches_tiled_in_every_orientation(void **state) {
    (void)state;
    if (!tmxrasterizer_is_installed()) skip();
    /* On hexagonal maps the last is a half turn, and on the others a diagonal flip. */
    const char *body = OVERSIZE_SHEET LAYER("offsetx='-3' offsety='5'", "1,2,3,2147483650,1073741825,1,2,0")
        SHEET_AT_9 LAYER("", "0,0,0,0,0,0,0,805306377");
    for (size_t i = 0; i < COUNT_OF(slanted_layouts); i++)
        assert_export_matches_tmxrasterizer(slanted_map(slanted_layouts[i], body));
}

/* Looking through a small hole also shows that no tile in sight is skipped. */
static void the_screen_shows_what_is_exported_in_every_orientation(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(slanted_layouts); i++) {
        const char *path = slanted_map(slanted_layouts[i], OVERSIZE_SHEET LAYER("", "1,2,3,1,2,3,1,2"));
        Atlas *atlas = load_path(path);
        const TiledMap *map = atlas_place(atlas, 0)->map;
        TileCamera camera = {.pixels_per_metre = map->projection.pixels_per_metre.x,
                             .origin_x = -projection_frame(map, map->bounds).min.x};
        Pixels exported = exported_pixels(path);
        for (int x = 1; x < exported.width; x += 7) {
            camera.visible = (SDL_Rect){x, x * 5 % exported.height, 1, 1};
            Pixels screen = draw(path, camera);
            assert_pixel(screen, x, camera.visible.y, exported.pixels[camera.visible.y * exported.width + x]);
            free(screen.pixels);
        }
        free(exported.pixels);
        atlas_destroy(atlas);
    }
}

static void from_above_an_isometric_cell_is_square(void **state) {
    (void)state;
    const char *path = slanted_map("orientation='isometric'",
                                   "<tileset firstgid='1' tilewidth='20' tileheight='12'>" SHEET_IMAGE
                                   "</tileset>" LAYER("", "0,0,0,0,0,0,1,0"));
    Pixels screen = draw(path, (TileCamera){.pixels_per_metre = 32, .from_above = true});
    TiledColour top_corner = screen.pixels[34 * SCREEN_SIDE + 66],
                left_corner = screen.pixels[61 * SCREEN_SIDE + 66];
    assert_in_range(top_corner.r / 4, 9, 10);
    assert_in_range(top_corner.g / 4, 0, 1);
    assert_in_range(left_corner.r / 4, 0, 2);
    assert_in_range(left_corner.g / 4, 5, 6);
    free(screen.pixels);
}

static void export_draws_a_sub_rectangle_on_a_transparent_ground(void **state) {
    (void)state;
    Pixels picture =
        exported_pixels(sample_map(sample_folder(), "map.tmx",
                                   "<tileset><tile id='0' x='5' y='6' width='4' height='3'>" SHEET_IMAGE
                                   "</tile></tileset>" LAYER("", "1,0,0,0,0,0,0,0")));
    assert_pixel(picture, 0, 13, sheet_pixel(5, 6));
    assert_pixel(picture, 3, 15, sheet_pixel(8, 8));
    assert_pixel(picture, 4, 15, nothing);
    free(picture.pixels);
}

static void assert_export_fails(const char *map_path, const char *out_path, const char *cause) {
    Error error;
    assert_false(export_png(map_path, out_path, &error));
    assert_contains(error.text, cause);
}

static void export_says_why_it_cannot_draw_or_save(void **state) {
    (void)state;
    const char *folder = sample_folder(), *out = scratch_path(folder, "out.png");
    assert_export_fails(
        scratch_write(folder, "map.tmx", "<map width='2000' height='2000' tilewidth='32' tileheight='32'/>"),
        out, "64000 x 64000 pixels");
    assert_export_fails(
        scratch_write(folder, "map.tmx",
                      "<map orientation='oblique' width='1' height='1' tilewidth='2' tileheight='1'/>"),
        out, "oblique");
    const char *path = sample_map(folder, "map.tmx", SHEET LAYER("", EVERY_FLIP));
    assert_export_fails(path, scratch_path(folder, "gone/out.png"), "No such file");
    assert_export_fails(path, "/dev/full", "No space left");
    assert_int_equal(truncate(scratch_path(folder, "tiles.png"), 60), 0);
    assert_export_fails(path, out, "tiles.png");
}

static void the_screen_shows_what_export_does(void **state) {
    (void)state;
    const char *path =
        sample_map(sample_folder(), "map.tmx",
                   OVERSIZE_SHEET "<layer x='2' y='3' width='4' height='2'><data encoding='csv'>" EVERY_FLIP
                                  "</data></layer>");
    Pixels screen = draw(path, (TileCamera){.pixels_per_metre = 16}), exported = exported_pixels(path);
    assert_memory_equal(screen.pixels, exported.pixels, sizeof(TiledColour) * SCREEN_SIDE * SCREEN_SIDE);
    free(screen.pixels);
    free(exported.pixels);
}

static void tiles_meet_without_seams_at_an_odd_scale(void **state) {
    (void)state;
    Pixels screen =
        draw_body(SHEET LAYER("", EVERY_FLIP), (TileCamera){.pixels_per_metre = 37.3, .origin_x = -0.4});
    for (int y = 0; y < 74; y++) {
        for (int x = 0; x < 148; x++) assert_int_equal(screen.pixels[y * SCREEN_SIDE + x].a, 255);
    }
    free(screen.pixels);
}

static void only_tiles_that_reach_into_the_view_are_drawn(void **state) {
    (void)state;
    Pixels screen = draw_body("<tileset tilewidth='32' tileheight='32'>" SHEET_IMAGE
                              "</tileset>" LAYER("", "0,0,0,0,1,0,0,2"),
                              (TileCamera){.pixels_per_metre = 16, .visible = {20, 0, 8, 8}});
    assert_pixel(screen, 20, 0, sheet_pixel(20, 0));
    assert_pixel(screen, 50, 20, nothing);
    free(screen.pixels);
}

static void a_drawn_tile_has_its_frame_tint_and_colour_key(void **state) {
    (void)state;
    Pixels screen = draw_body(
        "<tileset tilewidth='16' tileheight='16'><image source='tiles.png' trans='400080'/><tile "
        "id='0'><animation>"
        "<frame tileid='0' duration='10'/><frame tileid='1' "
        "duration='10'/></animation></tile></tileset>" LAYER("tintcolor='#ffff00'", "1,0,0,0,0,0,0,0"),
        (TileCamera){.pixels_per_metre = 16, .time_ms = 15});
    assert_pixel(screen, 0, 0, nothing);
    assert_pixel(screen, 1, 2, (TiledColour){17 * 4, 2 * 4, 0, 255});
    free(screen.pixels);
}

static void an_image_layer_repeats_only_where_asked(void **state) {
    (void)state;
    Pixels screen = draw_body("<imagelayer offsetx='70' offsety='8' repeatx='1'>" SHEET_IMAGE "</imagelayer>",
                              (TileCamera){.pixels_per_metre = 16});
    assert_pixel(screen, 0, 8, sheet_pixel(58, 0));
    assert_pixel(screen, 159, 39, sheet_pixel(25, 31));
    assert_pixel(screen, 80, 40, nothing);
    free(screen.pixels);
}

static void a_tile_object_turns_about_its_position_unless_hidden(void **state) {
    (void)state;
    Pixels screen = draw_body(
        SHEET OBJECTS("<object gid='2' x='40' y='40' rotation='180'/><object gid='1' y='16' visible='0'/>"),
        (TileCamera){.pixels_per_metre = 16, .origin_x = 5});
    assert_pixel(screen, 44, 40, sheet_pixel(16, 15));
    assert_pixel(screen, 8, 8, nothing);
    free(screen.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(export_matches_tiled_on_what_the_public_maps_lack),
        cmocka_unit_test(export_matches_tiled_in_every_orientation),
        cmocka_unit_test(the_screen_shows_what_is_exported_in_every_orientation),
        cmocka_unit_test(from_above_an_isometric_cell_is_square),
        cmocka_unit_test(export_draws_a_sub_rectangle_on_a_transparent_ground),
        cmocka_unit_test(export_says_why_it_cannot_draw_or_save),
        cmocka_unit_test(the_screen_shows_what_export_does),
        cmocka_unit_test(tiles_meet_without_seams_at_an_odd_scale),
        cmocka_unit_test(only_tiles_that_reach_into_the_view_are_drawn),
        cmocka_unit_test(a_drawn_tile_has_its_frame_tint_and_colour_key),
        cmocka_unit_test(an_image_layer_repeats_only_where_asked),
        cmocka_unit_test(a_tile_object_turns_about_its_position_unless_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
