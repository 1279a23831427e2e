/* The whole client in this process, a frame at a time, with made-up events and SDL's virtual gamepad. */
#include "client/app/app_state.h"
#include "client/app/recent_servers.h"
#include "client/ui/bindings.h"
#include "common/base/clock.h"
#include "tests/unit/client/playground.h"

#include <arpa/inet.h>

#define AWAIT(bench, condition)                                                                              \
    for (int64_t deadline_ms = clock_now_ms() + 60000; !(condition); frames(bench, 1))                       \
        if (clock_now_ms() > deadline_ms) fail_msg("it never came true that %s", #condition)

typedef struct {
    AppOptions options;
    App app;
    SDL_Joystick *pad;
    Connection *other; /* A friend, or the world that the player joins. */
} Bench;

static void frames(Bench *bench, int count) {
    while (count--) {
        app_play_frame(&bench->app);
        if (bench->other) connection_pump(bench->other, 0);
    }
}

static int set_up(void **state) {
    setenv("XDG_CONFIG_HOME", scratch_folder(), 1);
    setenv("XDG_DATA_HOME", scratch_folder(), 1);
    setenv("XDG_CACHE_HOME", scratch_folder(), 1);
    Bench *bench = *state = memory_alloc(1, sizeof *bench);
    bench->options = (AppOptions){.world = playground_world(),
                                  .visibility = visibility_default(),
                                  .view = "2d",
                                  .pins_hour = true,
                                  .hour = 12,
                                  .display = {.size = {800, 560}, .scale = 1}};
    bench->options.world.subgames = scratch_folder();
    return 0;
}

static int tear_down(void **state) {
    Bench *bench = *state;
    connection_close(bench->other);
    if (bench->pad) SDL_JoystickClose(bench->pad);
    app_close(&bench->app);
    free(bench);
    return 0;
}

static void launch(Bench *bench) {
    Error error;
    if (!app_open(&bench->app, &bench->options, &error)) fail_msg("%s", error.text);
    frames(bench, 2);
}

static void await_world(Bench *bench) {
    AWAIT(bench, bench->app.game && game_screen_has_world(bench->app.game));
    frames(bench, 2);
}

static void push(Bench *bench, SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    frames(bench, 1);
}

static void press(Bench *bench, SDL_Scancode position) {
    push(bench, key_event(position, SDL_GetKeyFromScancode(position)));
}

static void type(Bench *bench, const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    push(bench, event);
}

static const Region *find(const Bench *bench, RegionId id) {
    ARRAY_EACH (region, &bench->app.ui.regions)
        if (region->id == id) return region;
    return NULL;
}

static void click_counting(Bench *bench, RegionId id, Uint8 clicks) {
    AWAIT(bench, find(bench, id));
    SDL_Point at = rect_centre(find(bench, id)->rect);
    float scale = bench->app.display.scale;
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .clicks = clicks,
                                  .x = (int)((float)at.x * scale),
                                  .y = (int)((float)at.y * scale)}};
    push(bench, event);
    event.type = SDL_MOUSEBUTTONUP;
    push(bench, event);
}

static void click(Bench *bench, RegionId id) {
    click_counting(bench, id, 1);
}

static void click_button(Bench *bench, const char *text) {
    click(bench, ui_id(text, 0));
}

static void click_tab(Bench *bench, const char *text) {
    click(bench, ui_id(text, 2));
}

static void plug_in(Bench *bench) {
    gamepad_start();
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    bench->pad = SDL_JoystickOpen(index);
    assert_non_null(bench->pad);
    SDL_JoystickSetVirtualAxis(bench->pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(bench->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    frames(bench, 2);
}

static void tap(Bench *bench, int button) {
    SDL_JoystickSetVirtualButton(bench->pad, button - 1, SDL_PRESSED);
    frames(bench, 2);
    SDL_JoystickSetVirtualButton(bench->pad, button - 1, SDL_RELEASED);
    frames(bench, 2);
}

static void tilt(Bench *bench, SDL_GameControllerAxis axis, int direction) {
    SDL_JoystickSetVirtualAxis(bench->pad, axis, (Sint16)(direction * SDL_JOYSTICK_AXIS_MAX));
}

static void hop_to(Bench *bench, int button, RegionId id) {
    for (int hops = 0; bench->app.ui.hovered != id; hops++) {
        assert_true(hops < 8);
        tap(bench, button);
    }
}

static const ObjectState *self(const Bench *bench) {
    return &session_self(app_session(&bench->app))->state;
}

static Point position(const Bench *bench) {
    return motion_position(&self(bench)->motion, session_time_ms(app_session(&bench->app)));
}

static void a_gamepad_alone_starts_a_game_walks_takes_stows_chats_and_leaves(void **state) {
    Bench *bench = *state;
    launch(bench);
    plug_in(bench);
    hop_to(bench, PAD(DPAD_UP), ui_id("Play offline", 0));
    tap(bench, PAD(A));
    await_world(bench);

    tilt(bench, SDL_CONTROLLER_AXIS_LEFTX, 1);
    AWAIT(bench, position(bench).x > 510);
    tilt(bench, SDL_CONTROLLER_AXIS_LEFTX, 0);
    frames(bench, 2);
    /* How far that went depends on the machine. */
    Point by_the_tomato = {540, 500};
    assert_int_equal(session_walk_to(app_session(&bench->app), by_the_tomato, 0), RESULT_OK);
    AWAIT(bench, point_equal(position(bench), by_the_tomato));
    frames(bench, 2);
    tap(bench, PAD(A));
    AWAIT(bench, self(bench)->hand.value && !session_is_acting(app_session(&bench->app)));
    assert_true(
        id_equal(self(bench)->hand, playground_object(bench->app.connection, "Near tomato")->state.id));
    tap(bench, PAD(RIGHTSHOULDER));
    AWAIT(bench, !self(bench)->hand.value);

    tap(bench, PAD(LEFTSTICK));
    assert_true(bench->app.gamepad.keyboard.is_open);
    tap(bench, PAD(A));
    tap(bench, PAD(START));
    assert_true(SDL_RectEmpty(&bench->app.ui.typing_at));

    tap(bench, PAD(START));
    tilt(bench, SDL_CONTROLLER_AXIS_RIGHTY, -1);
    AWAIT(bench, bench->app.ui.pointer.y == 0);
    tilt(bench, SDL_CONTROLLER_AXIS_RIGHTY, 0);
    hop_to(bench, PAD(DPAD_DOWN), ui_id("Leave to the start screen", 0));
    tap(bench, PAD(A));
    assert_null(bench->app.game);
}

static void a_gamepad_types_an_address_and_may_be_unplugged(void **state) {
    Bench *bench = *state;
    launch(bench);
    plug_in(bench);
    hop_to(bench, PAD(DPAD_UP), ui_id("Play offline", 0));
    hop_to(bench, PAD(DPAD_DOWN), ui_id("host, or host:port", 0));
    const int buttons[] = {PAD(A),          PAD(A), PAD(DPAD_DOWN), PAD(A), PAD(A), PAD(X), PAD(LEFTSHOULDER),
                           PAD(DPAD_RIGHT), PAD(A)};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) tap(bench, buttons[i]);
    assert_string_equal(bench->app.start.front.address.text, "1qW");
    SDL_JoystickDetachVirtual(0);
    frames(bench, 2);
    assert_false(bench->app.gamepad.keyboard.is_open);
}

static SessionPhase visit(Bench *bench, const char *name, const char *password) {
    connection_close(bench->other);
    AddressText address = address_text(connection_hosting(bench->app.connection)->address);
    bench->other = connection_open_remote(address.text, &(SessionConfig){.name = name, .password = password},
                                          &(Error){0});
    AWAIT(bench, session_phase(connection_session(bench->other)) >= SESSION_PLAYING);
    return session_phase(connection_session(bench->other));
}

static void a_hosted_world_takes_friends_who_are_neither_admins_nor_its_owner(void **state) {
    Bench *bench = *state;
    launch(bench);
    click(bench, ui_id("look", 4));
    click_button(bench, "Host this world for friends");
    type(bench, "Ada");
    click_tab(bench, "This computer only");
    assert_true(bench->app.start.host.is_for_this_computer); /* A test must not listen more widely. */
    press(bench, SDL_SCANCODE_TAB);
    type(bench, "70000");
    press(bench, SDL_SCANCODE_RETURN);
    assert_contains(bench->app.start.problem.text, "65535");
    field_set(&bench->app.start.host.port, "0");
    click_button(bench, "Open the world");
    await_world(bench);
    click(bench, ui_id("copy", 0));
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, address_text(connection_hosting(bench->app.connection)->address).text);
    assert_contains(copied, "127.0.0.1:");
    SDL_free(copied);

    assert_int_equal(visit(bench, "Ada", ""), SESSION_ENDED);
    assert_contains(session_end_reason(connection_session(bench->other)), "needs a password");
    assert_int_equal(visit(bench, "Ben", "secret"), SESSION_PLAYING);
    Session *ben = connection_session(bench->other);
    assert_string_equal(connection_identity(bench->other)->shown.text, bench->app.host_card.identity.text);
    AWAIT(bench, world_find(session_world(ben), self(bench)->id));
    assert_int_equal(playground_object(bench->other, "Ada")->state.appearance, 5);
    session_say(ben, "/kick Ada");
    session_sync(ben);
    for (SessionEvent event = {0}; event.kind != EVENT_SYNCED; frames(bench, 1))
        session_next_event(ben, &event);
    assert_non_null(bench->app.game);
    session_say(app_session(&bench->app), "/kick Ben");
    AWAIT(bench, session_phase(ben) == SESSION_ENDED);
}

static void an_unexpected_identity_is_trusted_only_by_a_click_and_the_server_is_remembered(void **state) {
    Bench *bench = *state;
    StandaloneConfig world = bench->options.world;
    world.listen = &(Address){htonl(INADDR_LOOPBACK), 0};
    bench->other =
        connection_open_standalone(&world, &(SessionConfig){.name = "Owner", .password = ""}, &(Error){0});
    AddressText address = address_text(connection_hosting(bench->other)->address);
    bench->options.address = address.text;
    bench->options.name = "Ben";
    bench->options.password = "secret";
    bench->options.identity = (Fingerprint){"not this one"};
    launch(bench);
    AWAIT(bench, bench->app.start.page == START_IDENTITY_PAGE);
    assert_int_equal(recent_servers(bench->app.ui.settings).count, 0);
    click_counting(bench, ui_id("Trust the new one and join", 0), 2);
    assert_null(bench->app.connection);
    click_button(bench, "Trust the new one and join");
    await_world(bench);

    app_close(&bench->app);
    bench->options.address = bench->options.name = bench->options.password = NULL;
    launch(bench);
    assert_string_equal(bench->app.start.front.address.text, address.text);
    assert_string_equal(bench->app.start.front.name.text, "Ben");
    assert_string_equal(bench->app.start.front.password.text, "");
}

static void the_scale_and_a_key_are_changed_in_the_window_and_outlast_it(void **state) {
    Bench *bench = *state;
    bench->options.display = (DisplayOptions){.size = {1000, 640}};
    launch(bench);
    click_button(bench, "Settings");
    click_tab(bench, "400%");
    assert_int_equal(bench->app.ui.screen.w, 667); /* As large as still fits. */
    click_tab(bench, "125%");
    click_tab(bench, "Keys");
    click(bench, ui_id("up", 8));
    press(bench, SDL_SCANCODE_F11);
    assert_false(bench->app.display.is_full_screen);

    app_close(&bench->app);
    bindings_load(NULL);
    launch(bench);
    assert_int_equal(bench->app.ui.screen.w, 800);
    assert_int_equal(binding_of(KEY_UP).keys[0], SDL_SCANCODE_F11);
}

#define bench_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1); /* A dummy window never has the focus. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);     /* Looking for a bus leaks inside libdbus. */
    const struct CMUnitTest tests[] = {
        bench_test(a_gamepad_alone_starts_a_game_walks_takes_stows_chats_and_leaves),
        bench_test(a_gamepad_types_an_address_and_may_be_unplugged),
        bench_test(a_hosted_world_takes_friends_who_are_neither_admins_nor_its_owner),
        bench_test(an_unexpected_identity_is_trusted_only_by_a_click_and_the_server_is_remembered),
        bench_test(the_scale_and_a_key_are_changed_in_the_window_and_outlast_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
