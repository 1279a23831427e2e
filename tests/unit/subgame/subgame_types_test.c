/* A subgame's types on top of the world's. */
#include "common/base/disk.h"
#include "tests/unit/subgame/folders.h"

static Package *with_types(const char *types, const Atlas *atlas) {
    return read_game(game_folder("game", "<subgame/>", types), atlas);
}

static void an_added_type_inherits_from_the_worlds(void **state) {
    Package *package = with_types("<type name='black_rose' extends='rose' label='Black rose'/>", *state);
    const ObjectType *added = types_find(package->types, "black_rose");
    assert_true(type_is_a(added, "flower") && added->weight_g == 50);
    assert_ptr_equal(added->sprite.files, atlas_files(*state));
    assert_int_equal(types_change(package->types, "black_rose"), TYPE_ADDED);
    assert_int_equal(types_change(package->types, "rose"), TYPE_UNTOUCHED);
    assert_ptr_equal(types_own_at(package->types, 0), added);
    assert_null(types_own_at(package->types, 1));
    assert_null(types_find(atlas_types(*state), "black_rose"));
    package_destroy(package);
}

static void a_redefinition_keeps_what_it_leaves_out_and_descendants_follow(void **state) {
    Package *package = with_types("<type name='Flower' weight='3'>" SPRITE("own.png") "</type>", *state);
    const ObjectType *flower = types_find(package->types, "flower"),
                     *rose = types_find(package->types, "rose");
    assert_string_equal(flower->label, "Flower");
    assert_ptr_equal(flower->sprite.files, package->files);
    assert_true(flower->kind == KIND_ITEM && rose->weight_g == 3000 && rose->parent == flower);
    assert_ptr_equal(rose->sprite.files, atlas_files(*state));
    assert_int_equal(types_change(package->types, "flower"), TYPE_REDEFINED);
    assert_int_equal(types_change(package->types, "rose"), TYPE_FOLLOWS);
    assert_int_equal(types_find(atlas_types(*state), "rose")->weight_g, 50);
    package_destroy(package);
}

static void a_maps_own_type_can_be_redefined(void **state) {
    (void)state;
    const char *folder = sample_folder();
    scratch_write(folder, "types.xml", "<types><type name='plum' extends='item' weight='2'/></types>");
    Atlas *atlas = load_path(sample_map(folder, "map.tmx", PROPERTY("types", "types.xml")));
    Package *package = with_types("<type name='plum' label='Prune' extends='item' kind='item'/>", atlas);
    assert_string_equal(types_find(package->types, "plum")->label, "Prune");
    assert_int_equal(types_find(package->types, "plum")->weight_g, 2000);
    package_destroy(package);
    atlas_destroy(atlas);
}

static void a_type_that_yields_leaves_its_name_to_a_game_that_has_its_own(void **state) {
    (void)state;
    const char *folder = sample_folder();
    scratch_write(folder, "types.xml",
                  "<types><type name='plum' extends='fruit' weight='2' yields='true'/></types>");
    Atlas *atlas = load_path(sample_map(folder, "map.tmx", PROPERTY("types", "types.xml")));
    Package *own = with_types("<type name='plum' extends='bag'/>", atlas);
    const ObjectType *plum = types_find(own->types, "plum");
    assert_true(type_is_a(plum, "bag") && plum->weight_g == types_find(own->types, "bag")->weight_g);
    assert_int_equal(types_change(own->types, "plum"), TYPE_ADDED);
    Package *altered = with_types("<type name='plum' label='Prune'/>", atlas);
    assert_int_equal(types_change(altered->types, "plum"), TYPE_REDEFINED);
    package_destroy(own);
    package_destroy(altered);
    atlas_destroy(atlas);
}

static size_t count_in(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

/* Subgames were written when there were only these, and may have taken any other name. */
static void every_shipped_type_but_the_first_58_yields(void **state) {
    (void)state;
    Buffer file = {0};
    Error error;
    assert_true(disk_read(TUSK_SOURCE_DIR "/assets/types.xml", 1 << 20, &file, &error));
    const char *types = strstr(buffer_text(&file), "<types>");
    assert_int_equal(count_in(types, "<type ") - count_in(types, "yields=\"true\""), 58);
    buffer_free(&file);
}

static void a_sprite_may_use_a_shipped_image(void **state) {
    Package *package =
        with_types("<type name='orb' extends='item'>" SPRITE("@/art/items.png") "</type>", *state);
    const Sprite *sprite = &types_find(package->types, "orb")->sprite;
    assert_true(files_find(sprite->files, sprite->image)->is_image);
    package_destroy(package);
}

static void a_mistake_is_named_with_its_line(void **state) {
    const char *const mistakes[][2] = {
        {"<type name='rose' kind='container'/>", "but not its kind"},
        {"<type name='rose' extends='container'/>", "but not its parent"},
        {"<type name='scenery' extends='item'/>", "but not its parent"},
        {"<type name='rose' capacity='5'/>", "but not its capacity"},
        {"<type name='rose'/><type name='rose'/>", "already defined"},
        {"<type name='orb'/>", "needs a kind"},
        {"<type name='orb' extends='dragon'/>", "not a type"},
        {"<type name='a' extends='b'/><type name='b' extends='a'/>", "cycle"},
        {"<type name='orb' extends='item'>" SPRITE("lost.png") "</type>", "lost.png"},
        {"<type name='orb' extends='item'>" SPRITE("main.lua") "</type>", "cannot use"},
        {"<type name='rose'><sprite image='own.png' width='8' height='8' frames='3'/></type>",
         "needs 24 x 8 pixels of own.png, which has only 16 x 8"},
        {"<type name='rose'><sprite image='own.png' y='1' width='8' height='8'/></type>", "needs 8 x 9"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_game_refused(game_folder("game", "<subgame/>", mistakes[i][0]), *state,
                            "game/types.xml:2: ", mistakes[i][1]);
}

static void an_image_outside_the_folder_is_refused(void **state) {
    const char *folder =
        game_folder("game", "<subgame/>", "<type name='rose'>" SPRITE("../private.png") "</type>");
    sample_image(scratch_path(folder, ".."), "private.png", 8, 8);
    assert_game_refused(folder, *state, "game/types.xml:2: ", "outside the subgame's folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_added_type_inherits_from_the_worlds),
        cmocka_unit_test(a_redefinition_keeps_what_it_leaves_out_and_descendants_follow),
        cmocka_unit_test(a_maps_own_type_can_be_redefined),
        cmocka_unit_test(a_type_that_yields_leaves_its_name_to_a_game_that_has_its_own),
        cmocka_unit_test(every_shipped_type_but_the_first_58_yields),
        cmocka_unit_test(a_sprite_may_use_a_shipped_image),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(an_image_outside_the_folder_is_refused),
    };
    return cmocka_run_group_tests(tests, world_open, world_close);
}
