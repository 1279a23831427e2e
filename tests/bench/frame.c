/* What a 2D frame costs the client with 300 players in view: a real server, a swarm that walks about the
 * village square, and the real game screen. SDL's software renderer queues what the frame asks for and
 * rasterises it when flushed, so the two are timed apart. */
#include "client/connection/connection.h"
#include "client/ui/game_screen.h"
#include "common/base/clock.h"
#include "tests/support/bot.h"
#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { PLAYERS = 300, FRAMES = 400, WARMING_FRAMES = 30, FRAME_MS = 16, SPEAKERS = 4, SPEECH_EVERY = 90 };

typedef struct {
    Ui ui;
    Connection *connection;
    GameScreen *game;
    Process *speakers[SPEAKERS];
} Client;

typedef struct {
    double own_ms[FRAMES], network_ms[FRAMES], raster_ms[FRAMES];
    size_t fewest_players;
} Costs;

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1000 + (double)now.tv_nsec / 1e6;
}

static size_t others_known(const Session *session) {
    size_t count = 0, cursor = 0;
    for (const Object *object; (object = world_next(session_world(session), &cursor));)
        count += object->state.object_class == OBJECT_CLASS_AVATAR && object != session_self(session);
    return count;
}

static void open_client(Client *client, const Server *server) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Renderer *renderer =
        SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, 1280, 720, 0), -1, SDL_RENDERER_SOFTWARE);
    Error error = {"no renderer"};
    SessionConfig config = {.name = "Watcher", .password = "benchmark only", .wants_images = true};
    if (!renderer || !ui_init(&client->ui, renderer, &error) ||
        !(client->connection = connection_open_remote(server->address, &config, &error)))
        fail_msg("%s", error.text);
    Session *session = connection_session(client->connection);
    while (session_phase(session) < SESSION_PLAYING) connection_pump(client->connection, FRAME_MS);
    if (session_phase(session) == SESSION_ENDED) fail_msg("%s", session_end_reason(session));
    client->game = game_screen_create(&client->ui, session, visibility_default());
    /* Over the crowd, so that there is picking to do and a tooltip to show. */
    ui_handle(&client->ui, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 700, .y = 380}});
}

static void run_frame(Client *client, Costs *costs, int index) {
    double began_ms = cpu_ms();
    do {
        connection_pump(client->connection, (int)SDL_max(client->ui.now_ms + FRAME_MS - clock_now_ms(), 0));
    } while (clock_now_ms() < client->ui.now_ms + FRAME_MS);
    costs->network_ms[index] = cpu_ms() - began_ms;
    ui_begin_frame(&client->ui, clock_now_ms());
    game_screen_show(client->game);
    ui_end_frame(&client->ui);
    costs->own_ms[index] = cpu_ms() - began_ms;
    SDL_RenderFlush(client->ui.shapes.renderer);
    costs->raster_ms[index] = cpu_ms() - began_ms - costs->own_ms[index];
    costs->fewest_players =
        SDL_min(costs->fewest_players, others_known(connection_session(client->connection)));
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_row(const char *what, double *ms) {
    qsort(ms, FRAMES, sizeof *ms, ascending);
    printf("  %-24s median %6.2f ms   p99 %6.2f ms\n", what, ms[FRAMES / 2], ms[FRAMES * 99 / 100]);
}

static void measure(Client *client, const char *title, double hour) {
    static Costs costs;
    game_screen_pin_hour(client->game, hour);
    for (int i = 0; i < WARMING_FRAMES; i++) run_frame(client, &costs, i);
    costs.fewest_players = SIZE_MAX;
    for (int i = 0; i < FRAMES; i++) {
        if (i % (SPEECH_EVERY / SPEAKERS) == 0)
            bot_send(client->speakers[i / (SPEECH_EVERY / SPEAKERS) % SPEAKERS], "say What a crowd! (%d)", i);
        run_frame(client, &costs, i);
    }
    printf("%s, %d frames at 1280x720, at least %zu other players in view:\n", title, FRAMES,
           costs.fewest_players);
    print_row("the client's own", costs.own_ms);
    print_row("  of which the network", costs.network_ms);
    print_row("rasterising in software", costs.raster_ms);
}

int main(void) {
    static Client client;
    Server server = server_start(NULL, scratch_folder());
    for (int i = 0; i < SPEAKERS; i++)
        client.speakers[i] = bot_start(&server, (char[]){'B', 'o', (char)('a' + i), 0});
    open_client(&client, &server);
    Process *swarm = process_start(ARGS(TUSK_BOT, "swarm", "--connect", server.address, "--players", "300",
                                        "--scenario", "crowd", "--seconds", "600"));
    for (int64_t deadline_ms = clock_now_ms() + PROCESS_PATIENCE_MS;
         others_known(connection_session(client.connection)) < PLAYERS + SPEAKERS;
         connection_pump(client.connection, FRAME_MS))
        if (clock_now_ms() > deadline_ms) fail_msg("the swarm did not come: %s", process_errors(swarm));
    measure(&client, "By day", 12);
    measure(&client, "At night", 23);
    process_finish(swarm, SIGKILL);
    for (int i = 0; i < SPEAKERS; i++) process_finish(client.speakers[i], SIGKILL);
    game_screen_destroy(client.game);
    connection_close(client.connection);
    ui_free(&client.ui);
    SDL_Quit();
    server_stop(&server);
    return 0;
}
