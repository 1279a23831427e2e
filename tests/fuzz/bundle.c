#include "tests/fuzz/bundle.h"

#include "tests/fuzz/fuzzer.h"

static Bytes take_until(Bytes *rest, char separator) {
    const uint8_t *end = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    Bytes part = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = end ? (Bytes){end + 1, rest->size - part.size - 1} : (Bytes){0};
    return part;
}

/* A name that is refused leaves the file out. */
static void add(Files *files, const char *name, Bytes contents) {
    files_add(files, &(File){.name = name, .contents = contents}, &(Error){0});
}

static void add_text(Files *files, const char *name, const char *text) {
    add(files, name, (Bytes){(const uint8_t *)text, strlen(text)});
}

Files *bundle_unpack(const char *main_name, Bytes input) {
    Files *files = files_in_memory(main_name);
    add(files, main_name, take_until(&input, '\f'));
    while (input.size) {
        Bytes part = take_until(&input, '\f'), line = take_until(&part, '\n');
        char *name = memory_format("%.*s", (int)line.size, (const char *)line.data);
        add(files, name, part);
        free(name);
    }
    return files;
}

void bundle_add_base_types(Files *files) {
    add_text(files, "@/types.xml",
             "<types><type name='scenery' kind='scenery'/><type name='wall' kind='wall'/>"
             "<type name='roof' kind='roof'/><type name='door' kind='door'/><type name='spawn' kind='spawn'/>"
             "<type name='avatar' kind='avatar'/><type name='item' kind='item' weight='1'/>"
             "<type name='container' kind='container' capacity='50'/><type name='lair' extends='scenery'/>"
             "<type name='bag' extends='item' capacity='5'/></types>");
}

const Atlas *bundle_world(void) {
    static Atlas *world;
    if (world) return world;
    Files *files = files_in_memory("map.tmx");
    bundle_add_base_types(files);
    add_text(files, "map.tmx",
             "<map width='4' height='4' tilewidth='8' tileheight='8'>"
             "<properties><property name='rooms' value='home.tmx'/></properties></map>");
    add_text(files, "home.tmx",
             "<map width='4' height='4' tilewidth='8' tileheight='8'>"
             "<objectgroup><object type='spawn'/></objectgroup></map>");
    world = atlas_load(files, &(Error){0});
    REQUIRE(world);
    return world;
}
