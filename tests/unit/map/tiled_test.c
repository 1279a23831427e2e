#include "common/map/check.h"
#include "tests/unit/map/sample.h"

#define INFINITE_START "<map infinite='1' width='4' height='4' tilewidth='16' tileheight='16'>\n"

static const TiledMap *main_map(const Atlas *atlas) {
    return atlas_place(atlas, 0)->map;
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const encodings[] = {
        "><tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='8'/>",
        "encoding='csv'>1,0,\r\n2147483651,8",
        "encoding='csv'> 1, 0\n2147483651, 8,\n",
        "encoding='base64'>\n AQAAAAAAAAADAACACAAAAA==\n",
        "encoding='base64' compression='zlib'>eJxjZIAAZgaGBg4gDQAC2ACN",
        "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgABmBoYGDiANAFpFDrgQAAAA",
        "encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAAAAAADAACACAAAAA==",
    };
    const uint32_t expected[] = {1, 0, TILED_FLIP_X | 3, 8};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        char *body = memory_format(SHEET "<layer width='2' height='2'><data %s</data></layer>", encodings[i]);
        Atlas *atlas = load_body(body);
        assert_memory_equal(main_map(atlas)->layers[0].gids, expected, sizeof expected);
        assert_int_equal(main_map(atlas)->layers[0].tile_count, 3);
        atlas_destroy(atlas);
        free(body);
    }
}

static void groups_pass_their_appearance_down(void **state) {
    (void)state;
    Atlas *atlas = load_body("<group offsetx='16' opacity='0.5' tintcolor='#ff8000' visible='0'>" PROPERTY(
        "Above", "true") "<group offsetx='16' offsety='-8' opacity='0.5'>"
                         "<objectgroup tintcolor='#80808080'><object name='a' x='16' "
                         "y='24'/></objectgroup></group></group>");
    const TiledLayer *layer = &main_map(atlas)->layers[2];
    assert_float_equal(layer->opacity, 0.25, 0);
    assert_memory_equal(&layer->tint, (&(TiledColour){128, 64, 0, 128}), sizeof(TiledColour));
    assert_false(layer->visible);
    assert_true(tiled_is_true(tiled_layer_property(layer, "above")));
    assert_point(object_named(atlas, 0, "a")->position, 300, 100);
    atlas_destroy(atlas);
}

static void an_infinite_map_covers_its_chunks_and_its_declared_size(void **state) {
    (void)state;
    Atlas *atlas = load_path(
        scratch_write(sample_folder(), "map.tmx",
                      INFINITE_START SHEET
                      "<layer><data encoding='csv'><chunk x='-16' y='-2' width='2' height='1'>0,5</chunk>"
                      "<chunk x='0' y='8' width='1' height='1'>6</chunk></data></layer>"
                      "<layer><data encoding='csv'/></layer></map>"));
    assert_int_equal(tiled_gid_at(&main_map(atlas)->layers[0], -15, -2), 5);
    assert_int_equal(tiled_gid_at(&main_map(atlas)->layers[0], 0, 8), 6);
    Area bounds = collision_bounds(atlas_place(atlas, 0)->collision);
    assert_point(bounds.min, -1600, -200);
    assert_point(bounds.max, 400, 900);
    atlas_destroy(atlas);
}

static void tiles_are_cut_by_margin_spacing_and_sub_rectangle(void **state) {
    (void)state;
    Atlas *atlas =
        load_body("<tileset firstgid='1' tilewidth='10' tileheight='10' margin='3' spacing='2'>" SHEET_IMAGE
                  "</tileset>"
                  "<tileset firstgid='20'><tile id='7' x='5' y='6' width='20' height='9'>" SHEET_IMAGE
                  "</tile></tileset>");
    TiledTile tile;
    assert_true(tiled_find_tile(main_map(atlas), 7, &tile));
    assert_memory_equal(&tile.source, (&(TiledRect){15, 15, 10, 10}), sizeof(TiledRect));
    assert_true(tiled_find_tile(main_map(atlas), 27, &tile));
    assert_memory_equal(&tile.source, (&(TiledRect){5, 6, 20, 9}), sizeof(TiledRect));
    assert_false(tiled_find_tile(main_map(atlas), 11, &tile));
    assert_false(tiled_find_tile(main_map(atlas), 26, &tile));
    atlas_destroy(atlas);
}

static void an_animation_shows_each_frame_for_its_duration(void **state) {
    (void)state;
    Atlas *atlas = load_body(SHEET_WITH("<tile id='0'><animation><frame tileid='1' duration='100'/>"
                                        "<frame tileid='2' duration='50'/></animation></tile>"));
    TiledTile tile;
    assert_true(tiled_find_tile(main_map(atlas), 1, &tile));
    assert_int_equal(tiled_animate(&tile, 99).source.x, 16);
    assert_int_equal(tiled_animate(&tile, 100).source.x, 32);
    assert_int_equal(tiled_animate(&tile, 150).source.x, 16);
    assert_int_equal(tiled_animate(&tile, -1).source.x, 32);
    atlas_destroy(atlas);
}

static void an_object_inherits_from_its_template_and_then_its_tile(void **state) {
    (void)state;
    const char *folder = sample_folder();
    scratch_write(folder, "sets/set.tsx",
                  "<tileset tilewidth='16' tileheight='16'><image source='../tiles.png'/>"
                  "<tile id='2' class='bag'><properties><property name='weight' value='1'/><property "
                  "name='capacity' value='2'/></properties></tile></tileset>");
    scratch_write(folder, "sets/bag.tx",
                  "<template><tileset firstgid='1' source='set.tsx'/>"
                  "<object name='Sack' gid='3'>" PROPERTY("weight", "3") "</object></template>");
    Atlas *atlas = load_path(sample_map(
        folder, "map.tmx",
        SHEET OBJECTS("<object template='sets/bag.tx' x='16' y='32'/>"
                      "<object template='sets/bag.tx' name='Own'>" PROPERTY("weight", "4") "</object>")));
    const MapObject *sack = object_named(atlas, 0, "Sack");
    assert_string_equal(sack->type_name, "bag");
    assert_int_equal(sack->weight_g, 3000);
    assert_int_equal(sack->capacity_g, 2000);
    assert_point(sack->position, 150, 150);
    assert_int_equal(object_named(atlas, 0, "Own")->weight_g, 4000);
    atlas_destroy(atlas);
}

static void properties_keep_lines_members_and_ampersands(void **state) {
    (void)state;
    Atlas *atlas = load_body(
        "<properties><property name='poem'>one\ntwo</property><property name='a' value='x &amp; y'/>"
        "<property name='box' type='class'>" PROPERTY("depth", "3") "</property></properties>");
    TiledProperties properties = main_map(atlas)->properties;
    assert_string_equal(tiled_property(properties, "poem")->value, "one\ntwo");
    assert_string_equal(tiled_property(properties, "a")->value, "x & y");
    assert_string_equal(tiled_property(tiled_property(properties, "box")->members, "depth")->value, "3");
    assert_null(tiled_property(properties, "depth"));
    atlas_destroy(atlas);
}

static void a_map_reads_the_same_as_other_editors_save_it(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\xEF\xBB\xBF" MAP_START OBJECTS("\r\n<object name='Caf\xC3\xA9'/>\r") "</map>\r\n  \r\n",
        "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP_START OBJECTS(
            "<object name='Caf\xE9'/>") "</map>",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Atlas *atlas = load_path(scratch_write(scratch_folder(), "my maps (2)/MAP.TMX", texts[i]));
        assert_string_equal(atlas_place(atlas, 0)->objects[0].name, "Caf\xC3\xA9");
        atlas_destroy(atlas);
    }
    assert_refused(scratch_write(scratch_folder(), "map.tmx", ""), "map.tmx:1", "the file is empty");
}

static void a_broken_map_is_refused_at_its_line(void **state) {
    (void)state;
    static const struct {
        const char *body, *where, *cause;
    } cases[] = {
        {"\n<layer>", "map.tmx:3", "not valid XML"},
        {"<tileset firstgid='1' source='gone.tsx'/>", "map.tmx:2", "/gone.tsx: No such file"},
        {"\n" OBJECTS("<object template='gone.tx'/>"), "map.tmx:3", "/gone.tx: No such file"},
        {"<imagelayer>\n<image source='gone.png'/></imagelayer>", "map.tmx:3", "/gone.png: No such file"},
        {"<imagelayer><image source='map.tmx'/></imagelayer>", "map.tmx:2", "not a PNG, JPEG, GIF or BMP"},
        {"<imagelayer><image format='png'><data/></image></imagelayer>", "map.tmx:2", "embedded"},
        {"<tileset source='map.tmx'/>", "map.tmx:1", "where a <tileset> is needed"},
        {"<tileset>" SHEET_IMAGE "</tileset>", "map.tmx:2", "tilewidth"},
        {"<layer><data encoding='csv'>0,0</data></layer>", "map.tmx:2", "has 2 tiles"},
        {"<layer><data encoding='csv'>0,\n0,\n1.5</data></layer>", "map.tmx:4", "\"1.5\""},
        {"<layer><data encoding='csv'>4294967296</data></layer>", "map.tmx:2", "not a tile number"},
        {"<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>", "map.tmx:2", "damaged"},
        {"<layer><data encoding='base64' compression='lz4'/></layer>", "map.tmx:2", "lz4"},
        {SHEET "<layer width='1' height='1'><data encoding='csv'>9</data></layer>", "map.tmx:2",
         "tile 9 at 0, 0"},
        {OBJECTS("<object gid='1'/>"), "map.tmx:2", "none of the tilesets"},
        {OBJECTS("<object x='1,5'/>"), "map.tmx:2", "x=\"1,5\""},
        {OBJECTS("<object><polygon points='0,0 1,nan'/></object>"), "map.tmx:2", "points"},
        {"<group tintcolor='red'/>", "map.tmx:2", "#RRGGBB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_body_refused(cases[i].body, cases[i].where, cases[i].cause);
}

static void json_gets_advice_to_save_as_xml(void **state) {
    (void)state;
    const char *folder = sample_folder();
    assert_refused(scratch_write(folder, "map.tmj", "{\"width\": 1}"), "map.tmj:1", "TMX");
    scratch_write(folder, "set.tsj", "\xEF\xBB\xBF {}");
    assert_refused(sample_map(folder, "map.tmx", "<tileset source='set.tsj'/>"), "set.tsj:1", "TSX");
}

static void an_oblique_map_passes_the_check_but_is_not_played(void **state) {
    (void)state;
    const char *path = scratch_write(
        sample_folder(), "map.tmx",
        "<map orientation='oblique' width='3' height='2' tilewidth='16' tileheight='8'>" OBJECTS(
            "<object/>") "</map>");
    MapSummary summary;
    Error error;
    assert_true(map_check(path, &summary, &error));
    assert_string_equal(summary.orientation, "oblique");
    assert_int_equal(summary.objects, 1);
    assert_false(summary.playable);
    assert_contains(summary.why_not.text, "oblique");
    assert_refused(path, "map.tmx:1", "oblique");
}

static void the_check_finds_what_would_stop_play(void **state) {
    (void)state;
    const char *path = sample_map(sample_folder(), "map.tmx",
                                  OBJECTS("<object type='door'>" PROPERTY("map", "gone.tmx") "</object>"));
    MapSummary summary;
    Error error;
    assert_false(map_check(path, &summary, &error));
    assert_contains(error.text, "gone.tmx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(groups_pass_their_appearance_down),
        cmocka_unit_test(an_infinite_map_covers_its_chunks_and_its_declared_size),
        cmocka_unit_test(tiles_are_cut_by_margin_spacing_and_sub_rectangle),
        cmocka_unit_test(an_animation_shows_each_frame_for_its_duration),
        cmocka_unit_test(an_object_inherits_from_its_template_and_then_its_tile),
        cmocka_unit_test(properties_keep_lines_members_and_ampersands),
        cmocka_unit_test(a_map_reads_the_same_as_other_editors_save_it),
        cmocka_unit_test(a_broken_map_is_refused_at_its_line),
        cmocka_unit_test(json_gets_advice_to_save_as_xml),
        cmocka_unit_test(an_oblique_map_passes_the_check_but_is_not_played),
        cmocka_unit_test(the_check_finds_what_would_stop_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
