/* Files just past each documented limit, and a very large map within them, given to `tusk-server check`.
 * `./run soak` adds the costly ones, caps memory at 1 GB and prints the times. */
#include "common/base/clock.h"
#include "common/base/random.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

/* `part` is a format, given its number and the next. */
typedef struct {
    const char *before, *part;
    int times;
    const char *after;
} Repeats;

/* More files. Their name and text are formats, given their number. */
typedef struct {
    const char *name, *text;
    int count;
    off_t padded_size;
} Copies;

typedef struct {
    const char *what, *cause;
    const char *file; /* A subgame's folder is checked through its subgame.xml. */
    Repeats text;
    Copies others[2];
    bool is_costly;
} Excess;

#define MAP_OF(side) "<map width='" #side "' height='" #side "' tilewidth='1' tileheight='1'>"
#define PROPERTY(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define ONLY(whole) .text = {(whole), "", 0, ""}
/* NOLINTBEGIN(bugprone-macro-parentheses): these join literals. */
#define WITHIN(file, start, before, part, times, after, end)                                                 \
    file, .text = {start before, part, times, after end}
/* NOLINTEND(bugprone-macro-parentheses) */
#define IN_MAP(...) WITHIN("map.tmx", MAP_OF(9), __VA_ARGS__, "</map>")
#define OBJECTS(side, ...)                                                                                   \
    WITHIN("map.tmx", MAP_OF(side), "<objectgroup>", __VA_ARGS__, "</objectgroup>", "</map>")
#define IN_GAME(...) WITHIN("game/subgame.xml", "<subgame>", __VA_ARGS__, "</subgame>")
#define IN_TYPES(...) WITHIN("game/types.xml", "<types>", __VA_ARGS__, "</types>")
#define SCXML "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>"
#define IN_CHART(...) WITHIN("chart.scxml", SCXML, __VA_ARGS__, "</scxml>")
#define DOOR_TO(map) "<object type='door'>" PROPERTY("map", map) "</object>"
#define EIGHT_TARGETS(n) " s" #n "0 s" #n "1 s" #n "2 s" #n "3 s" #n "4 s" #n "5 s" #n "6 s" #n "7"
#define SIXTY_FIVE_TARGETS                                                                                   \
    "s0 s1 s2 s3 s4 s5 s6 s7 s100" EIGHT_TARGETS(1) EIGHT_TARGETS(2) EIGHT_TARGETS(3) EIGHT_TARGETS(4)       \
        EIGHT_TARGETS(5) EIGHT_TARGETS(6) EIGHT_TARGETS(7)
#define SIXTEEN_SPACES "                "
#define SMALL_GIF "GIF89a\x01\x01\x01\x01\x01\x01\x01;"

enum { MIB = 1 << 20, LARGE_SIDE = 2000, LARGE_LAYERS = 3 };

static const Excess excesses[] = {
    {"tiles", "4097 x 4097", "map.tmx", ONLY(MAP_OF(4097) "</map>")},
    {"a side", "to 100000", "map.tmx", ONLY("<map width='100001' height='1'/>")},
    {"a file's size", "64 MiB", IN_MAP("<tileset source='0.tsx'/>", "", 0, ""),
     .others = {{"%d.tsx", "", 1, 64L * MIB + 1}}},
    {"elements", "5,000,000 elements", IN_MAP("", "<a b='1'/>", 5000000, ""), .is_costly = true},
    {"nesting", "200 deep", IN_MAP("", "<group>", 200, "")},
    {"attributes", "256 attributes", IN_MAP("<layer", " a%d=''", 257, "/>")},
    {"an image's side", "a side", IN_MAP("<imagelayer><image source='0.gif'/></imagelayer>", "", 0, ""),
     .others = {{"%d.gif", "GIF89a\x01\x40\x01\x01\x01\x01\x01;", 1, 0}}},
    {"files", "20000 files", IN_MAP("", "<tileset source='%d.tsx'/>", 20000, ""),
     .others = {{"%d.tsx", "<tileset/>", 20000, 0}}, .is_costly = true},
    {"all files' size", "256 MiB", IN_MAP("", "<imagelayer><image source='%d.gif'/></imagelayer>", 4, ""),
     .others = {{"%d.gif", SMALL_GIF, 4, 64L * MIB}}, .is_costly = true},
    {"maps", "1000 maps", OBJECTS(9, DOOR_TO("%d.tmx"), 1000),
     .others = {{"%d.tmx", MAP_OF(9) "</map>", 1000, 0}}, .is_costly = true},
    {"layers", "20000 layers", IN_MAP("", "<group/>", 20001, ""), .is_costly = true},
    {"cells", "cells in its tile layers",
     IN_MAP("", "<layer width='4096' height='4096'><data/></layer>", 6, "")},
    {"doors", "20000 doors", OBJECTS(9, "<object type='door'/>", 20001), .is_costly = true},
    {"templates", "8 templates",
     IN_MAP("<properties><property name='rooms' value='", "%d.tmx,", 8, "8.tmx'/></properties>"),
     .others = {{"%d.tmx", MAP_OF(9) "</map>", 9, 0}}},
    {"objects", "500000 objects", OBJECTS(9, "<object id='%d' x='1' y='1' width='2' height='2'/>", 500001),
     .is_costly = true},
    {"polygon points", "4000000 properties",
     OBJECTS(9, "<object><polygon points='0,0 1,1 2,2 3,3 4,4 5,5 6,6 7,7 8,8 9,9'/></object>", 400001),
     .is_costly = true},
    {"frames", "4000000 properties",
     IN_MAP("<tileset><tile><animation>", "<frame/>", 4000000, "</animation></tile></tileset>"),
     .is_costly = true},
    {"large walls", "too many or too large",
     OBJECTS(2000, "<object type='wall' width='2000' height='2000'/>", 16), .is_costly = true},
    {"small walls", "too many or too large",
     OBJECTS(9, "<object type='wall' width='2' height='2'><ellipse/></object>", 100000), .is_costly = true},
    {"a name", "127 bytes", IN_MAP("<objectgroup><object type='rose' name='", "x", 128, "'/></objectgroup>")},
    {"a weight", "1000000",
     OBJECTS(9, "<object type='rose'>" PROPERTY("weight", "1000000.01") "</object>", 1)},
    {"things in a holder", "limit is 200",
     IN_MAP("<objectgroup><object type='chest' name='c'/>",
            "<object type='rose'>" PROPERTY("inside", "c") "</object>", 201, "</objectgroup>")},
    {"holders around an item", "8 deep",
     IN_MAP("<objectgroup><object type='bag' name='b0'/>",
            "<object type='bag' name='b%2$d'>" PROPERTY("inside", "b%1$d") "</object>", 9, "</objectgroup>")},
    {"a spawn's distance", "50 tiles", OBJECTS(9, "<object type='spawn' x='-51'/>", 1)},
    {"wildlife cells", "262144", "map.tmx",
     ONLY(MAP_OF(513) "<properties><property name='wildlife' value='1'/><property "
                      "name='wildlife_cell' value='1'/></properties></map>")},
    {"types", "10000 types", IN_TYPES("", "<type name='t%d' kind='item'/>", 10001, ""), .is_costly = true},
    {"ancestors", "64 ancestors",
     IN_TYPES("<type name='t0' kind='item'/>", "<type name='t%2$d' extends='t%1$d'/>", 65, "")},
    {"types files", "100 types files", OBJECTS(9, DOOR_TO("%d.tmx"), 101),
     .others = {{"%d.tmx", MAP_OF(9) PROPERTY("types", "%d.xml") "</map>", 101, 0},
                {"%d.xml", "<types/>", 101, 0}},
     .is_costly = true},
    {"a manifest's size", "1 MiB", IN_GAME("", SIXTEEN_SPACES, MIB / 16, ""), .is_costly = true},
    {"a subgame's files", "500 files", IN_GAME("", "", 0, ""), .others = {{"game/%d.lua", "", 499, 0}},
     .is_costly = true},
    {"a subgame's size", "32 MiB", IN_GAME("", "", 0, ""), .others = {{"game/%d.scxml", "", 32, MIB}},
     .is_costly = true},
    {"about", "1000 bytes", IN_GAME("<about>", "x", 1001, "</about>")},
    {"actions", "32 of", IN_GAME("", "<action name='a%d'/>", 33, "")},
    {"teams", "16 of", IN_GAME("", "<team name='t%d' colour='#ff0000'/>", 17, "")},
    {"gestures", "9 of",
     IN_GAME("<action name='a'>", "<gesture name='g%d' path='0,0 1,1'/>", 10, "</action>")},
    {"a chart's size", "1 MiB", IN_CHART("", SIXTEEN_SPACES, MIB / 16, ""), .is_costly = true},
    {"a chart's lines", "20000 lines", IN_CHART("", "\n", 20000, "<state/>")},
    {"a chart's elements", "10000 elements", IN_CHART("<state>", "<onentry/>", 9999, "</state>"),
     .is_costly = true},
    {"states", "1000 states", IN_CHART("", "<state/>", 1001, "")},
    {"targets", "64 targets",
     IN_CHART("<parallel><transition target='" SIXTY_FIVE_TARGETS "'/>", "<state id='s%o'/>", 8 * 9 + 1,
              "</parallel>")},
    {"a config's size", "1 MiB", "tusk.conf", .text = {"", SIXTEEN_SPACES, MIB / 16, "\n"},
     .is_costly = true},
    {"a config's value", "4096 bytes", "tusk.conf", .text = {"[world]\nmap = ", "x", 4097, "\n"}},
};

static bool is_soak(void) {
    return soak_size(false, true);
}

static double children_cpu_s(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* ASan reserves far more address space than the cap, so only the optimised build has it. */
static Finished check(const char *what, const char *path) {
    if (!is_soak()) return process_run(ARGS(TUSK_SERVER, "check", path), NULL);
    double cpu_s = children_cpu_s();
    int64_t start_ms = clock_now_ms();
    Finished finished = process_run(ARGS("prlimit", "--as=1000000000", TUSK_SERVER, "check", path), NULL);
    printf("%-34s %5.2f s, %5.2f s of CPU\n", what, (double)(clock_now_ms() - start_ms) / 1000,
           children_cpu_s() - cpu_s);
    return finished;
}

static void write_repeats(const char *folder, const char *name, Repeats repeats) {
    Buffer text = {0};
    buffer_format(&text, "%s", repeats.before);
    for (int i = 0; i < repeats.times; i++) buffer_format(&text, repeats.part, i, i + 1);
    buffer_format(&text, "%s", repeats.after);
    scratch_write(folder, name, buffer_text(&text));
    buffer_free(&text);
}

static void write_copies(const char *folder, Copies copies) {
    for (int i = 0; i < copies.count; i++) {
        char *name = memory_format(copies.name, i), *text = memory_format(copies.text, i);
        const char *path = scratch_write(folder, name, text);
        if (copies.padded_size) assert_int_equal(truncate(path, copies.padded_size), 0);
        free(name);
        free(text);
    }
}

static void a_file_just_past_a_limit_is_refused(void **state) {
    (void)state;
    for (const Excess *excess = excesses; excess < excesses + COUNT_OF(excesses); excess++) {
        if (excess->is_costly && !is_soak()) continue;
        const char *folder = scratch_folder();
        scratch_write(folder, "game/subgame.xml", "<subgame/>");
        scratch_write(folder, "game/main.lua", "return {}");
        write_repeats(folder, excess->file, excess->text);
        for (size_t i = 0; i < COUNT_OF(excess->others); i++) write_copies(folder, excess->others[i]);
        Finished finished =
            check(excess->what, scratch_path(folder, strchr(excess->file, '/') ? "game" : excess->file));
        assert_fails_with_one_message(finished, excess->cause);
    }
}

/* Tile 1 is a wall, and the next three have a collision shape each. */
static void start_map(Buffer *text, const char *layout, int side) {
    buffer_format(text,
                  "<map %s width='%d' height='%d' tilewidth='32' tileheight='16'><tileset tilewidth='32' "
                  "tileheight='16'>"
                  "<tile id='0'>" PROPERTY("collides", "true") "</tile>",
                  layout, side, side);
    for (int id = 1; id <= 3; id++)
        buffer_format(text,
                      "<tile id='%d'><objectgroup><object x='%d' width='6' height='9'/></objectgroup></tile>",
                      id, id * 5);
    buffer_format(text, "</tileset>");
}

static void add_layer(Buffer *text, int side, uint64_t seed, bool is_packed) {
    size_t count = (size_t)side * (size_t)side;
    uint32_t *gids = memory_alloc(count, sizeof *gids);
    Random random = {seed};
    for (size_t i = 0; i < count; i++) gids[i] = 1 + random_below(&random, 90);
    buffer_format(text, "<layer><data encoding='%s'>", is_packed ? "base64' compression='zlib" : "csv");
    if (is_packed) {
        uLongf size = compressBound(count * sizeof *gids);
        uint8_t *packed = memory_alloc(size, 1);
        assert_int_equal(compress2(packed, &size, (const uint8_t *)gids, count * sizeof *gids, Z_BEST_SPEED),
                         Z_OK);
        size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
        sodium_bin2base64((char *)buffer_extend(text, room), room, packed, size,
                          sodium_base64_VARIANT_ORIGINAL);
        text->size--;
        free(packed);
    }
    for (size_t i = 0; !is_packed && i < count; i++) buffer_format(text, "%s%u", i ? "," : "", gids[i]);
    buffer_format(text, "</data></layer>");
    free(gids);
}

static Finished check_text(const char *what, Buffer *text) {
    buffer_format(text, "</map>");
    const char *path = scratch_write(scratch_folder(), "map.tmx", buffer_text(text));
    buffer_free(text);
    return check(what, path);
}

static void a_large_map_loads_in_every_orientation(void **state) {
    (void)state;
    static const char *const layouts[] = {"orientation='orthogonal'", "orientation='isometric'",
                                          "orientation='staggered'",
                                          "orientation='hexagonal' hexsidelength='8'"};
    int side = soak_size(40, LARGE_SIDE);
    for (size_t i = 0; i <= COUNT_OF(layouts); i++) {
        bool is_packed = i < COUNT_OF(layouts);
        Buffer text = {0};
        start_map(&text, layouts[i % COUNT_OF(layouts)], side);
        for (uint64_t layer = 1; layer <= LARGE_LAYERS; layer++) add_layer(&text, side, layer, is_packed);
        Finished finished = check_text(is_packed ? layouts[i] : "the first, as CSV", &text);
        char *tiles = memory_format(" %d tiles", LARGE_LAYERS * side * side);
        assert_contains(finished.output, tiles);
        free(tiles);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_just_past_a_limit_is_refused),
        cmocka_unit_test(a_large_map_loads_in_every_orientation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
