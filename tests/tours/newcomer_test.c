/* Ada's first minutes, in the real window with a real mouse and keyboard: from the start screen through items
 * in all three views, a trade and a pet, into a game. Ben's bot tells what the server made of it. */
#include "client/ui/theme.h"
#include "tests/e2e/desktop.h"
#include "tests/e2e/stage.h"

#include <signal.h>

enum { CLICK_PATIENCE_MS = 10 * 1000 };

static const char map[] =
    "<map orientation='orthogonal' width='60' height='60' tilewidth='10' tileheight='10'><properties>"
    "<property name='rooms' value='home.tmx, arena.tmx'/><property name='types' value='types.xml'/>"
    "</properties><objectgroup><object type='spawn' x='300' y='300'/>"
    "<object name='Rose' type='rose' x='285' y='300'/><object name='Tomato' type='tomato' x='300' y='315'/>"
    "<object name='Apple' type='apple' x='330' y='330'/><object name='Carrot' type='carrot' x='288' y='312'/>"
    "<object name='Ruby' type='ruby' x='310' y='285'/><object name='Opal' type='opal' x='295' y='272'/>"
    "</objectgroup></map>";
static const char types[] =
    "<types><type name='ruby' extends='item'><sprite image='ruby.bmp' width='32' height='32'/></type>"
    "<type name='opal' extends='item'><sprite image='opal.bmp' width='32' height='32'/></type></types>";

/* Nothing else in the game has these, so the two can be found in any view. */
static const SDL_Color ruby = {255, 0, 255, 255}, opal = {0, 255, 255, 255};

static const SDL_Rect whole_screen = {0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT}, field = {300, 150, 680, 520},
                      inventory = {1000, 0, 280, 240}, hint = {420, 12, 440, 50},
                      trade_button = {28, 50, 136, 54}, confirm_button = {28, 382, 236, 34},
                      adopt_button = {30, 52, 120, 22}, shelter_button = {30, 128, 220, 22},
                      feed_button = {84, 154, 58, 22}, join_button = {940, 230, 100, 200};
static const SDL_Point centre = {DESKTOP_WIDTH / 2, DESKTOP_HEIGHT / 2}, first_slot = {1044, 85},
                       last_slot = {1224, 155}, own_offer = {140, 250}, nowhere = {800, 600},
                       carrot = {582, 418};

static Desktop desktop;
static Server server;
static Process *window, *ben;
static const char *config;

static void write_picture(const char *folder, const char *name, SDL_Color color) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, 32, 32, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(picture, NULL, SDL_MapRGB(picture->format, color.r, color.g, color.b));
    assert_int_equal(SDL_SaveBMP(picture, scratch_path(folder, name)), 0);
    SDL_FreeSurface(picture);
}

static int open_all(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    write_picture(folder, "ruby.bmp", ruby);
    write_picture(folder, "opal.bmp", opal);
    scratch_write(folder, "types.xml", types);
    server = server_start(scratch_write(folder, "green.tmx", map), scratch_folder());
    desktop = desktop_start();
    config = scratch_folder();
    setenv("XDG_CONFIG_HOME", config, 1);
    window = process_start(ARGS(TUSK_AT_NOON));
    ben = bot_start(&server, "Ben");
    bot_do(ben, "go 33 32");
    bot_can(ben, "take", "Apple");
    bot_do(ben, "put %s", json_text(bot_self(ben), "id"));
    return 0;
}

static void close_window(void) {
    Process *open = window;
    window = NULL;
    if (open) assert_int_equal(process_finish(open, SIGTERM).status, 0);
}

static int close_all(void **state) {
    (void)state;
    close_window();
    desktop_stop(&desktop);
    bot_stop(ben);
    server_stop(&server);
    return 0;
}

static bool shows(SDL_Rect rect, SDL_Color color) {
    return desktop_count(&desktop, rect, color) > 500;
}

/* A little inside the first patch of that colour; 0, 0 if there is none. */
static SDL_Point spot_of(SDL_Rect rect, SDL_Color color) {
    for (SDL_Point at = {0, rect.y}; at.y < rect.y + rect.h; at.y += 2)
        for (at.x = rect.x; at.x < rect.x + rect.w; at.x += 2)
            if (desktop_pixel_is(&desktop, at, color)) return (SDL_Point){at.x + 8, at.y + 8};
    return (SDL_Point){0, 0};
}

static void press_button(SDL_Rect where) {
    desktop_move_pointer(nowhere);
    AWAIT(shows(where, COLOR_LEAF));
    desktop_click(spot_of(where, COLOR_LEAF));
}

static bool is_with(const char *item, const char *holder) {
    return strcmp(holder_seen(ben, item), holder) == 0;
}

/* Ben is not told what is in her inventory. */
static bool is_stowed(const char *item) {
    return !bot_find(ben, item);
}

static void join_from_the_start_screen(void) {
    AWAIT(shows(whole_screen, COLOR_LEAF));
    desktop_press("Tab");
    desktop_type(server.address);
    desktop_type("\tAda\ta long secret");
    desktop_press("Return");
    AWAIT(shows(inventory, COLOR_PARCHMENT_DARK) && shows(hint, COLOR_PAPER) && bot_find(ben, "Ada"));
}

static void take_and_stow_by_click_and_by_dragging(void) {
    desktop_click((SDL_Point){centre.x - 72, centre.y});
    AWAIT(is_with("Rose", "Ada"));
    desktop_press("e");
    AWAIT(is_stowed("Rose"));
    desktop_drag((SDL_Point){centre.x, centre.y + 72}, last_slot);
    AWAIT(is_stowed("Tomato"));
}

static const cJSON *ben_sees(const char *key) {
    return json_at(json_at(bot_ask(ben, "trade show"), "trade"), key);
}

static void trade_for_the_apple(void) {
    bot_can(ben, "trade open", "Ada");
    press_button(trade_button);
    AWAIT(cJSON_IsTrue(ben_sees("joined")));
    bot_can(ben, "trade offer", "Apple");
    AWAIT(shows((SDL_Rect){28, 200, 236, 100}, COLOR_PARCHMENT_DARK));
    desktop_drag(first_slot, own_offer);
    AWAIT(ben_sees("gets")->child);
    const char *given = json_text(ben_sees("gets")->child, "name");
    press_button(confirm_button);
    AWAIT(cJSON_IsTrue(ben_sees("partner_confirmed")));
    bot_do(ben, "trade confirm");
    bot_do(ben, "trade wait");
    assert_true(is_with(given, "Ben") && is_stowed("Apple"));
}

static bool ben_sees_a_pet(const char *pose) {
    const cJSON *object;
    cJSON_ArrayForEach(object, json_at(bot_ask(ben, "look"), "objects")) {
        const char *seen = cJSON_GetStringValue(cJSON_GetObjectItem(object, "pose"));
        if (seen && (!pose || strcmp(seen, pose) == 0)) return true;
    }
    return false;
}

static void adopt_and_feed_a_pet(void) {
    desktop_click(carrot);
    AWAIT(is_with("Carrot", "Ada"));
    press_button(adopt_button);
    press_button(shelter_button);
    AWAIT(ben_sees_a_pet(NULL) && !shows(shelter_button, COLOR_LEAF));
    press_button(feed_button);
    AWAIT(ben_sees_a_pet("eat") && !bot_find(ben, "Carrot"));
}

/* A slow machine may be so long over the first 3D frame that the client reconnects, and refuses a click. */
static bool takes(const char *item, SDL_Color color) {
    SDL_Point spot = spot_of(field, color);
    if (spot.x) desktop_click(spot);
    for (int64_t until_ms = clock_now_ms() + CLICK_PATIENCE_MS; clock_now_ms() < until_ms; usleep(20 * 1000))
        if (is_with(item, "Ada")) return true;
    return false;
}

static void take_in_the_next_view(const char *item, SDL_Color color, bool has_mouse_look) {
    SDL_Point before = spot_of(field, color), now;
    desktop_press("F5");
    AWAIT((now = spot_of(field, color)).x && now.y != before.y);
    if (has_mouse_look) {
        AWAIT(desktop_pixel_is(&desktop, centre, COLOR_PAPER));
        desktop_press("Tab");
        AWAIT(!desktop_pixel_is(&desktop, centre, COLOR_PAPER));
    }
    AWAIT(takes(item, color));
    desktop_press("e");
    AWAIT(is_stowed(item));
}

static double players_in(const char *instance) {
    const cJSON *listed;
    cJSON_ArrayForEach(listed, json_at(bot_ask(ben, "game list"), "instances")) {
        if (strcmp(json_text(listed, "id"), instance) == 0) return json_number(listed, "players");
    }
    return 0;
}

/* It is the first in the browser. */
static void join_bens_game(void) {
    const char *instance = json_text(bot_ask(ben, "game create find-the-trophy"), "id");
    bot_do(ben, "game join %s", instance);
    desktop_press("g");
    press_button(join_button);
    AWAIT(players_in(instance) == 2);
    AWAIT(!shows(join_button, COLOR_PARCHMENT));
}

static void a_newcomer_learns_the_game(void **state) {
    (void)state;
    join_from_the_start_screen();
    take_and_stow_by_click_and_by_dragging();
    trade_for_the_apple();
    take_in_the_next_view("Ruby", ruby, false);
    take_in_the_next_view("Opal", opal, true);
    desktop_press("F5");
    adopt_and_feed_a_pet();
    join_bens_game();

    close_window();
    const char *settings = process_run(ARGS("cat", scratch_path(config, "tusk/settings.conf")), NULL).output;
    assert_contains(settings, "take put pets/adopt pets/pet_feed join");
}

int main(void) {
    if (!desktop_is_available()) return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_newcomer_learns_the_game, open_all, close_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
