/* What a frame of the 3D views costs at 960x540: the real game screen in a real window, on a walk from the
 * village square into the wood while the camera turns. The time is that of all the client's threads, so under
 * software OpenGL it includes the rasterising. */
#include "client/app/display.h"
#include "client/connection/connection.h"
#include "client/ui/game_screen.h"
#include "common/base/clock.h"
#include "tests/support/bot.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { WIDTH = 960, HEIGHT = 540, WARMING_FRAMES = 10, TURN_PIXELS = 8, LONGEST_WALK_MS = 60 * 1000 };

static const Point square = {5650, 4700}, wood = {3300, 2700};

typedef struct {
    Display display;
    Ui ui;
    Connection *connection;
    GameScreen *game;
} Client;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1000 + (double)now.tv_nsec / 1e6;
}

static void open_client(Client *client, const Server *server) {
    Error error;
    SessionConfig config = {.name = "Walker", .password = "benchmark only", .wants_images = true};
    if (!display_open(&client->display, (DisplayOptions){.size = {WIDTH, HEIGHT}, .scale = 1}, NULL,
                      &error) ||
        !ui_init(&client->ui, client->display.renderer, &error) ||
        !(client->connection = connection_open_remote(server->address, &config, &error)))
        fail_msg("%s", error.text);
    Session *session = connection_session(client->connection);
    while (session_phase(session) < SESSION_PLAYING) connection_pump(client->connection, 10);
    if (session_phase(session) == SESSION_ENDED) fail_msg("%s", session_end_reason(session));
    client->game = game_screen_create(&client->ui, session, visibility_default());
}

/* Returns its cost. */
static double run_frame(Client *client) {
    double began_ms = cpu_ms();
    SDL_Event turn = {.motion = {SDL_MOUSEMOTION, .state = SDL_BUTTON_MMASK, .x = WIDTH / 2, .y = HEIGHT / 2,
                                 .xrel = TURN_PIXELS}};
    connection_pump(client->connection, 0);
    ui_handle(&client->ui, &turn);
    game_screen_handle(client->game, &turn);
    display_prepare(&client->display, &client->ui);
    ui_begin_frame(&client->ui, clock_now_ms());
    game_screen_show(client->game);
    ui_end_frame(&client->ui);
    display_present(&client->display, &client->ui);
    return cpu_ms() - began_ms;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void measure(Client *client, const char *view, double hour, Point goal) {
    Session *session = connection_session(client->connection);
    if (!game_screen_choose_view(client->game, view)) fail_msg("there is no OpenGL");
    game_screen_pin_hour(client->game, hour);
    for (int i = 0; i < WARMING_FRAMES || !game_screen_has_world(client->game); i++) run_frame(client);
    ARRAY(double) costs = {0};
    double total_ms = 0;
    int64_t began_ms = clock_now_ms();
    session_walk_towards(session, goal);
    do {
        array_push(&costs, run_frame(client));
        total_ms += costs.items[costs.count - 1];
    } while (clock_now_ms() < began_ms + LONGEST_WALK_MS &&
             !point_within(motion_position(&session_self(session)->state.motion, session_time_ms(session)),
                           goal, 150));
    array_sort(&costs, ascending);
    double frames = (double)costs.count;
    printf("%-13s %5.0f %7zu %8.1f %8.1f %12.1f %10.1f\n", view, hour, costs.count, total_ms / frames,
           costs.items[costs.count * 95 / 100], 1000 * frames / total_ms,
           1000 * frames / (double)(clock_now_ms() - began_ms));
    array_free(&costs);
}

int main(int argc, char **argv) {
    static Client client;
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) setenv("SDL_VIDEODRIVER", "offscreen", 0);
    Server server = server_start(NULL, scratch_folder());
    Process *swarm =
        process_start(ARGS(TUSK_BOT, "swarm", "--connect", server.address, "--players",
                           argc > 1 ? argv[1] : "20", "--scenario", "crowd", "--seconds", "600"));
    open_client(&client, &server);
    printf("view           hour  frames  mean ms   p95 ms  fps by CPU  fps shown\n");
    measure(&client, "2.5d", 12, wood);
    measure(&client, "2.5d", 23, square);
    measure(&client, "first-person", 12, wood);
    measure(&client, "first-person", 23, square);
    process_finish(swarm, SIGKILL);
    game_screen_destroy(client.game);
    connection_close(client.connection);
    ui_free(&client.ui);
    display_close(&client.display);
    server_stop(&server);
    return 0;
}
