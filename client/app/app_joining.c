/* The ways into a world, and back out of it. */
#include "client/app/app_state.h"
#include "client/app/recent_servers.h"
#include "common/base/text.h"

enum { PATIENCE_MS = 5 * 60 * 1000 };

#define WORLD_ADVICE "Put that right and try again, or start Tusk with --data and a new folder."

void app_disconnect(App *app) {
    app_stop_recording(app);
    game_screen_destroy(app->game);
    connection_close(app->connection);
    app->game = NULL;
    app->connection = NULL;
    app->host_card.is_open = false;
}

static SessionConfig player(App *app, const char *name) {
    return (SessionConfig){
        .name = name, .password = "", .wants_images = true, .appearance = wardrobe_choice(app->ui.settings)};
}

/* `listen` is NULL to play alone. */
static void open_own_world(App *app, const char *name, const Address *listen) {
    StandaloneConfig world = app->options->world;
    world.listen = listen;
    SessionConfig config = player(app, name ? name : offline_name(app->ui.settings));
    app->connection = connection_open_standalone(&world, &config, &app->start.problem);
}

static void advise(App *app, const char *advice) {
    if (!app->connection) start_screen_explain(&app->start, app->start.problem.text, advice);
}

static void host(App *app) {
    Address address;
    if (!host_page_accept(&app->start.host, app->ui.settings, &address, &app->start.problem)) return;
    open_own_world(app, NULL, &address);
    /* The transport's own advice names a flag, where this page has a field. */
    char *of_port = strstr(app->start.problem.text, "; choose another with");
    if (of_port) *of_port = '\0';
    advise(app, of_port ? "Choose another port." : WORLD_ADVICE);
}

static void join(App *app, const Fingerprint *identity) {
    FrontPage form = app->start.front;
    SessionConfig config = player(app, text_trim(form.name.text));
    config.password = form.password.text;
    config.invite = text_trim(form.invite.text);
    config.patience_ms = PATIENCE_MS;
    app->start.page = START_FRONT_PAGE;
    app->connection =
        connection_open_trusting(text_trim(form.address.text), identity, &config, &app->start.problem);
    app->start.front.focus = app->connection ? FOCUS_PASSWORD : FOCUS_ADDRESS;
}

static void plan_hosting(App *app) {
    app->start.host = host_page_open(app->ui.settings);
    app->start.page = START_HOST_PAGE;
}

static void cancel(App *app) {
    app_disconnect(app);
    app->start.page = START_FRONT_PAGE;
}

void app_follow_choice(App *app, StartChoice choice) {
    if (choice == START_NOTHING) return;
    app->start.problem = (Error){0};
    switch (choice) {
    case START_OFFLINE: open_own_world(app, app->options->name, NULL); break;
    case START_PLAN_HOSTING: plan_hosting(app); break;
    case START_HOST: host(app); break;
    case START_JOIN: join(app, NULL); break;
    case START_TRUST: join(app, &app->start.identity.shown); break;
    case START_REPLAYS: replay_shelf_open(&app->shelf); break;
    case START_CANCEL: cancel(app); break;
    default: app->is_over = true; break;
    }
    if (choice == START_OFFLINE) advise(app, WORLD_ADVICE);
    if (choice == START_JOIN || choice == START_TRUST)
        advise(app, "Check the address for a slip, and that this computer is online.");
    app_record_if_asked(app);
}

static void fill_in(Field *field, const char *text) {
    if (text) field_set(field, text);
}

bool app_begin(App *app) {
    const AppOptions *options = app->options;
    FrontPage *form = &app->start.front;
    fill_in(&form->address, options->address);
    fill_in(&form->name, options->name);
    fill_in(&form->password, options->password);
    fill_in(&form->invite, options->invite);
    form->asks_for_invite = options->invite != NULL;
    if (options->offline) open_own_world(app, options->name, options->hosts ? &options->listen : NULL);
    if (options->address) join(app, options->identity.text[0] ? &options->identity : NULL);
    if (options->replay) return app_watch(app, options->replay, options->replay_from_ms, &app->start.problem);
    return app->connection ? app_record_if_asked(app) : !(options->offline || options->address);
}

static void warn_of_new_identity(const App *app) {
    const IdentityCheck *check = connection_identity(app->connection);
    Error warning;
    identity_check_explain(check, &warning);
    if (check->verdict == IDENTITY_REPLACED) game_screen_announce(app->game, warning.text);
}

static void enter_world(App *app) {
    const AppOptions *options = app->options;
    Company *company = connection_company(app->connection);
    app->game = game_screen_create(&app->ui, app_session(app), options->visibility);
    game_screen_offer_company(app->game, company);
    game_screen_set_connection(app->game, app->connection);
    game_screen_choose_view(app->game, options->view);
    if (options->pins_hour) game_screen_pin_hour(app->game, options->hour);
    FrontPage form = app->start.front;
    if (!company && !options->screenshot)
        recent_servers_add(app->ui.settings, text_trim(form.address.text), text_trim(form.name.text));
    warn_of_new_identity(app);
    if (connection_hosting(app->connection)) app->ui.wanted = WANTS_HOST_CARD;
    app->start.page = START_FRONT_PAGE;
}

static void explain_ending(App *app) {
    StartScreen *start = &app->start;
    const char *reason = session_end_reason(app_session(app));
    start_screen_explain(start, reason,
                         connection_company(app->connection) ? "Start the world again to play on."
                         : app->game                         ? "You can try to join again."
                                     : "Check what you typed and try again, or ask the server's owner.");
    start->identity = *connection_identity(app->connection);
    if (start->identity.verdict == IDENTITY_REFUSED) start->page = START_IDENTITY_PAGE;
    if (app->game || !strstr(reason, "invite")) return;
    start->front.asks_for_invite = true;
    start->front.focus = FOCUS_INVITE;
}

void app_follow_session(App *app) {
    Session *session = app_session(app);
    if (session && session_phase(session) == SESSION_ENDED) {
        explain_ending(app);
        app_disconnect(app);
    } else if (session && session_phase(session) == SESSION_PLAYING && !app->game) {
        enter_world(app);
    }
}
