/* Models: as types name them, as they reach a client, and through the real importer. */
#include "client/solid/models.h"
#include "common/map/atlas.h"
#include "common/map/model_files.h"
#include "tests/support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#define TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"
/* One red pixel. */
#define PNG "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
#define GLTF(buffer)                                                                                         \
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"                             \
    "\"nodes\":[{\"mesh\":0,\"translation\":[10,0,0]}],"                                                     \
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"                      \
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"                       \
    "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"data:image/png;base64," PNG "\"}],"                \
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"               \
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{" buffer "\"byteLength\":36}]}"

static const float corners[9] = {0, 0, 0, 2, 0, 0, 0, 3, 0};

typedef struct {
    const char *folder;
    Files *files;
    Studio studio;
    Skins skins;
    Models *models;
    Buffer log;
} Shop;

static void note(void *shop, LogLevel level, const char *line) {
    (void)level;
    buffer_format(&((Shop *)shop)->log, "%s\n", line);
}

static void use_importer(Shop *shop, const char *program) {
    models_destroy(shop->models);
    shop->models = models_create(&shop->skins, program, (Log){note, shop, LOG_INFO});
}

static int open_shop(void **state) {
    Shop *shop = *state = memory_alloc(1, sizeof *shop);
    shop->folder = scratch_folder();
    shop->files = files_on_disk(scratch_path(shop->folder, "map.tmx"));
    shop->skins = (Skins){&shop->studio, .world_files = shop->files};
    assert_true(studio_open(&shop->studio, shop->files, &(Error){0}));
    char *importer = import_program_path();
    use_importer(shop, importer);
    free(importer);
    return 0;
}

static int close_shop(void **state) {
    Shop *shop = *state;
    models_destroy(shop->models);
    skins_free(&shop->skins);
    studio_close(&shop->studio);
    files_destroy(shop->files);
    buffer_free(&shop->log);
    free(shop);
    return 0;
}

static const Model *ask(Shop *shop, const char *name) {
    return models_get(shop->models, &(TypeModel){name, .files = shop->files});
}

static void offer(Shop *shop, const char *name, const char *text) {
    scratch_write(shop->folder, name, text);
    assert_null(ask(shop, name));
}

static void import_all(Shop *shop) {
    char *importer = import_program_path();
    bool is_built = access(importer, X_OK) == 0;
    free(importer);
    if (!is_built) skip();
    while (models_are_busy(shop->models)) models_step(shop->models, 100);
}

static void write_picture(const char *folder, const char *name) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 4, 2, 24, SDL_PIXELFORMAT_RGB24);
    assert_int_equal(SDL_SaveBMP(picture, scratch_write(folder, name, "")), 0);
    SDL_FreeSurface(picture);
}

static void write_glb(const char *folder, const char *name) {
    Buffer json = {0}, glb = {0};
    buffer_format(&json, "%s", GLTF(""));
    while (json.size % 4) buffer_append(&json, " ", 1);
    uint32_t size = (uint32_t)json.size;
    buffer_append(&glb, (uint32_t[]){0x46546c67, 2, 28 + size + sizeof corners, size, 0x4e4f534a}, 20);
    buffer_append(&glb, json.data, json.size);
    buffer_append(&glb, (uint32_t[]){sizeof corners, 0x4e4942}, 8);
    buffer_append(&glb, corners, sizeof corners);
    scratch_write_bytes(folder, name, glb.data, glb.size);
    buffer_free(&json);
    buffer_free(&glb);
}

static void an_obj_as_windows_saves_it_has_its_objects_colours_and_pictures(void **state) {
    Shop *shop = *state;
    write_picture(shop->folder, "art/Old oak.bmp");
    scratch_write(
        shop->folder, "sub/my tree.mtl",
        "\xef\xbb\xbfnewmtl red\r\nKd 1 0 0\r\nnewmtl bark\r\nKd 1 1 1\r\nmap_Kd ..\\art\\old oak.BMP\r\n");
    offer(shop, "sub/Tree.OBJ",
          "\xef\xbb\xbfmtllib my tree.mtl\r\nv 0 0 0\r\nv 2 0 0\r\nv 2 3 0\r\nv 0 3 0\r\nvt 0 1\r\n"
          "o crown\r\nusemtl red\r\nf 1 2 3 4\r\no trunk\r\nusemtl bark\r\nf 1/1 2/1 3/1\r\n");
    import_all(shop);
    const Model *model = ask(shop, "sub/Tree.OBJ");
    assert_string_equal(buffer_text(&shop->log), "");
    assert_non_null(model);
    assert_int_equal(model->shapes.count, 2);
    const Shape *crown = &model->shapes.items[0], *trunk = &model->shapes.items[1];
    assert_int_equal(crown->vertices.count, 6);
    assert_memory_equal(crown->vertices.items[0].colour, ((uint8_t[]){255, 0, 0}), 3);
    assert_null(crown->runs.items[0].skin);
    assert_non_null(trunk->runs.items[0].skin);
    assert_int_equal(trunk->runs.items[0].skin->width, 4);
    assert_true(trunk->vertices.items[0].uv[1] == 0);
}

static void gltf_and_glb_have_their_transforms_and_inner_pictures(void **state) {
    Shop *shop = *state;
    scratch_write_bytes(shop->folder, "sub/my sail.bin", corners, sizeof corners);
    offer(shop, "sub/sail.gltf", GLTF("\"uri\":\"my%20sail.bin\","));
    write_glb(shop->folder, "sail.glb");
    assert_null(ask(shop, "sail.glb"));
    import_all(shop);
    assert_string_equal(buffer_text(&shop->log), "");
    for (int i = 0; i < 2; i++) {
        const Model *model = ask(shop, i ? "sail.glb" : "sub/sail.gltf");
        assert_non_null(model);
        assert_true(model->bounds.min.x == 10 && model->bounds.max.x == 12 && model->bounds.max.y == 3);
        const Skin *skin = model->shapes.items[0].runs.items[0].skin;
        assert_non_null(skin);
        assert_true(skin->mean.r > 250 && skin->mean.g == 0);

        Bounds fitted =
            siting_bounds(model_siting(model, &(TypeModel){0}, (Vec3){5, 0, 7}, 1), model->bounds);
        assert_true(fitted.min.x == 4.5 && fitted.max.x == 5.5 && fitted.max.y == 1.5 && fitted.min.z == 7);
    }
}

static void offer_too_many_triangles(Shop *shop) {
    Buffer text = {0};
    buffer_format(&text, TRIANGLE);
    for (int i = 0; i < IMPORT_MAX_TRIANGLES; i++) buffer_format(&text, "f 1 2 3\n");
    offer(shop, "huge.obj", buffer_text(&text));
    buffer_free(&text);
}

static void a_bad_model_is_reported_and_spoils_no_other(void **state) {
    Shop *shop = *state;
    static const char *const bad[][3] = {
        {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index.obj is shown as a picture: OBJ"},
        {"empty.obj", "# nothing but this comment\n", "empty.obj is shown as a picture"},
        {"line.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "line.obj is shown as a picture: it has no triangles"},
        {"far.obj", "v 0 0 0\nv 1e30 0 0\nv 0 1 0\nf 1 2 3\n", "far.obj is shown as a picture: a vertex"},
        {"short.gltf", GLTF("\"uri\":\"data:application/octet-stream;base64,AAAA\","), "short.gltf is shown"},
        {"other.gltf", "solid s\nendsolid s\n", "other.gltf: it is not glTF 2"},
        {"other.stl", "solid s\nendsolid s\n", "other.stl is not a .gltf, .glb or .obj file"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) offer(shop, bad[i][0], bad[i][1]);
    offer_too_many_triangles(shop);
    offer(shop, "good.obj", TRIANGLE);
    import_all(shop);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_null(ask(shop, bad[i][0]));
        assert_contains(buffer_text(&shop->log), bad[i][2]);
    }
    assert_contains(buffer_text(&shop->log),
                    "huge.obj is shown as a picture: it has more than 100000 triangles");
    assert_non_null(ask(shop, "good.obj"));
}

static void the_model_that_stops_the_importer_is_blamed_and_the_rest_go_on(void **state) {
    Shop *shop = *state;
    char *real = import_program_path();
    char *script = memory_format(
        "#!/bin/sh\n[ -e \"$0.ran\" ] && exec '%s'\n: >\"$0.ran\"\nprintf 'half a rec'\nexit 1\n", real);
    const char *flaky = scratch_write(shop->folder, "importer", script);
    free(script);
    free(real);
    assert_int_equal(chmod(flaky, 0700), 0);
    use_importer(shop, flaky);
    offer(shop, "first.obj", TRIANGLE);
    offer(shop, "second.obj", TRIANGLE);
    import_all(shop);
    assert_null(ask(shop, "first.obj"));
    assert_contains(buffer_text(&shop->log), "first.obj is shown as a picture: it is damaged");
    assert_non_null(ask(shop, "second.obj"));
}

static void without_an_importer_models_stay_pictures(void **state) {
    Shop *shop = *state;
    use_importer(shop, scratch_path(shop->folder, "absent"));
    offer(shop, "good.obj", TRIANGLE);
    models_step(shop->models, 0);
    assert_false(models_are_busy(shop->models));
    assert_null(ask(shop, "good.obj"));
    assert_contains(buffer_text(&shop->log), "models are shown as pictures: cannot run");
}

static Atlas *load_types(const Shop *shop, const char *types, Error *error) {
    char *text = memory_format("<types>\n%s</types>", types);
    scratch_write(shop->folder, "types.xml", text);
    free(text);
    return atlas_load(files_on_disk(scratch_write(
                          shop->folder, "map.tmx",
                          "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
                          "<properties><property name='types' value='types.xml'/></properties></map>")),
                      error);
}

static void a_type_inherits_a_model_until_it_has_a_picture_of_its_own(void **state) {
    Shop *shop = *state;
    write_picture(shop->folder, "bark.bmp");
    scratch_write(shop->folder, "log.mtl", "newmtl bark\nmap_Kd -s 2 2 1 bark.bmp\n");
    scratch_write(shop->folder, "log.obj", "mtllib log.mtl\n" TRIANGLE);
    Error error;
    Atlas *atlas =
        load_types(shop,
                   "<type name='log'><model file='log.obj' scale='0.5' turn='90'/></type>"
                   "<type name='oak' extends='log'/>"
                   "<type name='twig' extends='log'><sprite image='bark.bmp' width='4' height='2'/></type>",
                   &error);
    if (!atlas) fail_msg("%s", error.text);
    const TypeModel *oak = &types_find(atlas_types(atlas), "oak")->model;
    assert_string_equal(oak->file, "log.obj");
    assert_true(oak->scale == 0.5 && oak->turn_deg == 90);
    assert_null(types_find(atlas_types(atlas), "twig")->model.file);
    /* They go to players, and not to bots. */
    assert_true(files_find(atlas_files(atlas), "log.obj")->is_image);
    assert_true(files_find(atlas_files(atlas), "log.mtl")->is_image);
    atlas_destroy(atlas);
}

static void a_world_whose_model_lacks_a_file_or_names_a_private_one_is_refused(void **state) {
    Shop *shop = *state;
    static const char *const cases[][3] = {
        {"a.obj", "\nmtllib absent.mtl\n", "a.obj:2: cannot read"},
        {"b.obj", "mtllib notes.txt\n", "b.obj:1: \"notes.txt\" is not a .mtl file"},
        {"c.obj", "mtllib peek.mtl\n", "peek.mtl:1: cannot use"},
        {"d.gltf", GLTF("\"uri\":\"notes.txt\","), "d.gltf: \"notes.txt\" is not a .bin file"},
        {"e.glb", "glTF", "e.glb: it is not glTF 2"},
    };
    scratch_write(shop->folder, "notes.txt", "not for players");
    scratch_write(shop->folder, "peek.mtl", "map_Kd notes.txt\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write(shop->folder, cases[i][0], cases[i][1]);
        char *type = memory_format("<type name='log'><model file='%s'/></type>", cases[i][0]);
        Error error;
        assert_null(load_types(shop, type, &error));
        assert_contains(error.text, "types.xml:2: model: ");
        assert_contains(error.text, cases[i][2]);
        free(type);
    }
}

static bool is_textured(const Shape *shape) {
    ARRAY_EACH (run, &shape->runs) {
        if (run->skin) return true;
    }
    return false;
}

static void every_shipped_model_imports_with_its_pictures(void **state) {
    Shop *shop = *state;
    Atlas *atlas = atlas_load(files_on_disk(TUSK_SOURCE_DIR "/maps/village.tmx"), &(Error){0});
    assert_non_null(atlas);
    const Place *village = atlas_place(atlas, 0);
    size_t modelled = 0;
    for (size_t i = 0; i < village->object_count; i++)
        models_get(shop->models, &village->objects[i].type->model);
    import_all(shop);
    for (size_t i = 0; i < village->object_count; i++) {
        const MapObject *object = &village->objects[i];
        const Model *model = models_get(shop->models, &object->type->model);
        modelled += model != NULL;
        if (object->type->kind == KIND_ROOF) assert_true(model && is_textured(&model->shapes.items[0]));
    }
    assert_string_equal(buffer_text(&shop->log), "");
    assert_true(modelled > 100);
    models_forget_subgames(shop->models);
    atlas_destroy(atlas);
}

#define SHOP_TEST(test) cmocka_unit_test_setup_teardown(test, open_shop, close_shop)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHOP_TEST(an_obj_as_windows_saves_it_has_its_objects_colours_and_pictures),
        SHOP_TEST(gltf_and_glb_have_their_transforms_and_inner_pictures),
        SHOP_TEST(a_bad_model_is_reported_and_spoils_no_other),
        SHOP_TEST(the_model_that_stops_the_importer_is_blamed_and_the_rest_go_on),
        SHOP_TEST(without_an_importer_models_stay_pictures),
        SHOP_TEST(a_type_inherits_a_model_until_it_has_a_picture_of_its_own),
        SHOP_TEST(a_world_whose_model_lacks_a_file_or_names_a_private_one_is_refused),
        SHOP_TEST(every_shipped_model_imports_with_its_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
