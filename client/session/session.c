#include "client/session/state.h"

#include "common/base/text.h"

enum {
    UNREAD_EVENTS_MAX = 1024,
    REQUESTS_PER_LOGIN_BITS = 24,
};

Session *session_create(const SessionConfig *config) {
    Session *session = memory_alloc(1, sizeof *session);
    session->config = *config;
    session->config.name = memory_copy_text(config->name);
    session->config.password = memory_copy_text(config->password ? config->password : "");
    session->config.invite = memory_copy_text(config->invite ? config->invite : "");
    session->replication.features_off = config->features_off;
    session->world = world_create(sizeof(Replica));
    known_start_afresh(session);
    session->controller = controller_create();
    const char *problem = player_name_problem(config->name);
    if (problem) session_end(session, problem);
    if (strlen(session->config.password) > PASSWORD_MAX_BYTES)
        session_end(session, "A password may have at most 256 bytes.");
    return session;
}

void session_destroy(Session *session) {
    if (!session) return;
    free((char *)session->config.name);
    free((char *)session->config.password);
    free((char *)session->config.invite);
    buffer_free(&session->output);
    game_views_free(&session->views);
    array_free(&session->calling.instances);
    replication_free(&session->replication);
    array_free(&session->studies.charts.series);
    array_free(&session->inspection.lines);
    library_free(&session->library);
    download_free(&session->download);
    array_free(&session->events);
    array_free(&session->opened);
    array_free(&session->walker.path);
    controller_destroy(session->controller);
    gate_destroy(session->gate);
    world_destroy(session->world);
    world_destroy(session->arriving);
    free(session);
}

void session_connected(Session *session) {
    if (session->phase != SESSION_CONNECTING) return;
    session->phase = SESSION_LOGGING_IN;
    const char *password = session->config.password;
    Message login = {MESSAGE_LOGIN, .login.password = {(const uint8_t *)password, strlen(password)}};
    if (session->resuming.under_way)
        login.login = (LoginMessage){.token = {session->resuming.token, TOKEN_BYTES}};
    text_copy_clean(login.login.name, sizeof login.login.name,
                    session->self ? session->self->state.name : session->config.name);
    text_copy_clean(login.login.invite, sizeof login.login.invite, session->config.invite);
    login.login.appearance = session->config.appearance;
    session_send(session, &(Message){MESSAGE_HELLO, .hello = {PROTOCOL_VERSION}});
    session_send(session, &login);
}

void session_end(Session *session, const char *reason) {
    if (session->phase == SESSION_ENDED) return;
    session->phase = SESSION_ENDED;
    session->resuming.under_way = false;
    error_format(&session->end_reason, "%s", reason);
    acting_abandon(session);
    game_calls_abandon(session);
    walker_abandon(session, RESULT_UNKNOWN);
}

static const VirtualClock *server_clock(const Session *session) {
    return replication_clock(&session->replication, REPLICA_OBJECT_STATE);
}

static void advance_clock(Session *session, int64_t now_ms) {
    session->local_ms = now_ms;
    replication_advance(&session->replication, now_ms);
    session->time_ms = server_clock(session)->now_ms;
}

static void on_farewell(Session *session, const Message *message) {
    if (message->farewell.resume_elsewhere && session->self) {
        session->resuming.sent_away = true;
        error_format(&session->resuming.why, "%s", message->farewell.reason);
    } else {
        session_end(session, message->farewell.reason);
    }
}

static void on_welcome(Session *session, const Message *message) {
    session->granted = message->welcome.rules;
    session->rules = rules_for_outlook(session->granted, session->in_first_person);
    if (message->welcome.token.size == TOKEN_BYTES)
        memcpy(session->resuming.token, message->welcome.token.data, TOKEN_BYTES);
    download_begin(session, &message->welcome);
}

static void on_chunk(Session *session, const Message *message) {
    download_receive(session, message->chunk.data);
}

static void on_subgames(Session *session, const Message *message) {
    library_receive(session, message->subgames.bundles);
}

static void on_game_view(Session *session, const Message *message) {
    game_views_receive(session, &message->game_view);
}

static void on_game_over(Session *session, const Message *message) {
    game_views_receive_ending(session, &message->game_over.ending);
}

static void on_game_answer(Session *session, const Message *message) {
    game_calls_receive(session, &message->game_answer);
}

static void on_herd(Session *session, const Message *message) {
    herds_receive(session, &message->herd);
}

static void on_examined(Session *session, const Message *message) {
    studies_receive_examined(session, &message->examined);
}

static void on_charts(Session *session, const Message *message) {
    studies_receive_charts(session, &message->charts);
}

static void on_inspected(Session *session, const Message *message) {
    inspection_receive(session, &message->inspected);
}

static void send_sync(Session *session) {
    session_send(session, &(Message){.type = MESSAGE_SYNC});
    session->sync = SYNC_SENT;
}

/* Play starts one round trip later, when the surroundings have arrived too. It needs the time, and a link may
 * drop a Clock. */
static void start_once_ready(Session *session) {
    if (session->phase == SESSION_JOINING && session->sync == SYNC_NONE && session->joined.actor.value &&
        server_clock(session)->is_set)
        send_sync(session);
}

static void on_clock(Session *session, const Message *message) {
    bool is_first = !server_clock(session)->is_set;
    replication_hear(&session->replication, REPLICA_OBJECT_STATE, message->clock.now_ms);
    advance_clock(session, session->local_ms);
    if (is_first) start_once_ready(session);
}

static void on_joined(Session *session, const Message *message) {
    session->joined = message->joined;
    /* Each login has a range of its own, as a new master knows nothing of an earlier login's failed requests.
     */
    uint64_t used = (message->joined.session - 1) << REQUESTS_PER_LOGIN_BITS & INT64_MAX >> 2;
    if (message->joined.last_request > used) used = message->joined.last_request;
    if (used > session->acting.last_request) session->acting.last_request = used;
    start_once_ready(session);
}

static void send_outlook(Session *session) {
    session_send_in_play(session, &(Message){MESSAGE_OUTLOOK, .outlook = {session->in_first_person}});
}

static void start_playing(Session *session) {
    session->phase = SESSION_PLAYING;
    if (session->in_first_person) send_outlook(session);
    if (!session->resuming.under_way) return;
    session->resuming.under_way = false;
    session_watch_owners(session, session->watches_owners);
    acting_resume(session);
    game_calls_resume(session);
    game_views_resume(session);
    if (session->sync_owed) send_sync(session);
}

static void on_sync(Session *session, const Message *message) {
    (void)message;
    bool wanted_again = session->sync == SYNC_SENT_AND_WANTED_AGAIN;
    session->sync = SYNC_NONE;
    if (wanted_again || (session->phase == SESSION_JOINING && !known_finish_arriving(session))) {
        send_sync(session);
    } else if (session->phase == SESSION_JOINING) {
        start_playing(session);
    } else {
        session->sync_owed = false;
        array_push(&session->events, (SessionEvent){.kind = EVENT_SYNCED});
    }
}

static void on_edges(Session *session, const Message *message) {
    session->resuming.edges = message->edges;
    session->resuming.next_edge = 0;
}

static void on_offer(Session *session, const Message *message) {
    if (session->phase == SESSION_PLAYING) trading_receive(session, &message->offer);
}

static void on_owners(Session *session, const Message *message) {
    session->owners = message->owners;
}

static void on_change(Session *session, const Message *message) {
    known_receive(session, *message);
}

static void on_moved(Session *session, const Message *message) {
    known_moved(session, &message->moved);
}

static void on_outcome(Session *session, const Message *message) {
    acting_receive(session, &message->outcome);
}

static void on_close(Session *session, const Message *message) {
    known_set_open(session, message->close.container, false);
}

void session_add_unasked_event(Session *session, const SessionEvent *event) {
    witness_event(session, event);
    if (session->events.count - session->events_read < UNREAD_EVENTS_MAX)
        array_push(&session->events, *event);
}

static void on_chat(Session *session, const Message *message) {
    session_add_unasked_event(session, &(SessionEvent){.kind = EVENT_CHAT, .chat = message->chat});
}

static const struct {
    SessionPhase first, last;
    void (*handle)(Session *session, const Message *message);
} handlers[MESSAGE_TYPE_COUNT] = {
    [MESSAGE_FAREWELL] = {SESSION_CONNECTING, SESSION_PLAYING, on_farewell},
    [MESSAGE_WELCOME] = {SESSION_LOGGING_IN, SESSION_LOGGING_IN, on_welcome},
    [MESSAGE_CHUNK] = {SESSION_LOADING, SESSION_PLAYING, on_chunk},
    [MESSAGE_SUBGAMES] = {SESSION_LOADING, SESSION_PLAYING, on_subgames},
    [MESSAGE_JOINED] = {SESSION_JOINING, SESSION_PLAYING, on_joined},
    [MESSAGE_EDGES] = {SESSION_JOINING, SESSION_PLAYING, on_edges},
    [MESSAGE_OFFER] = {SESSION_JOINING, SESSION_PLAYING, on_offer},
    [MESSAGE_OWNERS] = {SESSION_PLAYING, SESSION_PLAYING, on_owners},
    [MESSAGE_CLOCK] = {SESSION_JOINING, SESSION_PLAYING, on_clock},
    [MESSAGE_SYNC] = {SESSION_JOINING, SESSION_PLAYING, on_sync},
    [MESSAGE_UPDATE] = {SESSION_JOINING, SESSION_PLAYING, on_change},
    [MESSAGE_GONE] = {SESSION_JOINING, SESSION_PLAYING, on_change},
    [MESSAGE_MOVED] = {SESSION_JOINING, SESSION_PLAYING, on_moved},
    [MESSAGE_OUTCOME] = {SESSION_JOINING, SESSION_PLAYING, on_outcome},
    [MESSAGE_CHAT] = {SESSION_JOINING, SESSION_PLAYING, on_chat},
    [MESSAGE_CLOSE] = {SESSION_JOINING, SESSION_PLAYING, on_close},
    [MESSAGE_GAME_VIEW] = {SESSION_JOINING, SESSION_PLAYING, on_game_view},
    [MESSAGE_GAME_OVER] = {SESSION_JOINING, SESSION_PLAYING, on_game_over},
    [MESSAGE_GAME_ANSWER] = {SESSION_JOINING, SESSION_PLAYING, on_game_answer},
    [MESSAGE_HERD] = {SESSION_JOINING, SESSION_PLAYING, on_herd},
    [MESSAGE_EXAMINED] = {SESSION_JOINING, SESSION_PLAYING, on_examined},
    [MESSAGE_CHARTS] = {SESSION_JOINING, SESSION_PLAYING, on_charts},
    [MESSAGE_INSPECTED] = {SESSION_PLAYING, SESSION_PLAYING, on_inspected},
};

void session_receive(Session *session, Bytes packet, int64_t now_ms) {
    advance_clock(session, now_ms);
    session->resuming.heard_ms = now_ms;
    for (WireReader in = {.rest = packet}; in.rest.size && session->phase != SESSION_ENDED;) {
        Message message;
        if (message_decode(&in, HOP_EDGE_CLIENT, &message) && handlers[message.type].handle &&
            session->phase >= handlers[message.type].first && session->phase <= handlers[message.type].last) {
            handlers[message.type].handle(session, &message);
        } else {
            session_end(session, UNEXPECTED_FROM_SERVER);
        }
    }
}

void session_step(Session *session, int64_t now_ms) {
    if (session->phase == SESSION_ENDED) return;
    advance_clock(session, now_ms);
    if (session->phase != SESSION_PLAYING) return;
    known_step(session);
    acting_step(session);
    trading_step(session);
    game_views_step(session);
    game_calls_step(session);
    herds_step(session);
    walker_step(session);
    if (session->witness.step) session->witness.step(session->witness.context);
}

Buffer *session_output(Session *session) {
    return &session->output;
}

SessionPhase session_phase(const Session *session) {
    return session->resuming.under_way || session->is_replay ? SESSION_PLAYING : session->phase;
}

const char *session_end_reason(const Session *session) {
    return session->resuming.under_way ? session->resuming.why.text : session->end_reason.text;
}

bool session_next_event(Session *session, SessionEvent *event) {
    if (session->events_read == session->events.count) {
        session->events_read = session->events.count = 0;
        return false;
    }
    *event = session->events.items[session->events_read++];
    if (!*event->message) text_copy_clean(event->message, sizeof event->message, result_text(event->result));
    return true;
}

const Atlas *session_atlas(const Session *session) {
    return session->atlas;
}

const Rules *session_rules(const Session *session) {
    return &session->rules;
}

void session_set_first_person(Session *session, bool in_first_person) {
    if (in_first_person == session->in_first_person) return;
    session->in_first_person = in_first_person;
    session->rules = rules_for_outlook(session->granted, in_first_person);
    send_outlook(session);
}

const char *session_node_name(const Session *session) {
    return session->joined.node;
}

int64_t session_time_ms(const Session *session) {
    return session->time_ms;
}

bool session_say(Session *session, const char *text) {
    Message message = {.type = MESSAGE_CHAT};
    char line[sizeof message.chat.text];
    if (session->phase != SESSION_PLAYING || !text_copy_clean(line, sizeof line, text)) return false;
    if (!text_copy_clean(message.chat.text, CHAT_MAX_BYTES + 1, text_trim(line)) || !message.chat.text[0])
        return false;
    session_send(session, &message);
    return true;
}

void session_sync(Session *session) {
    session->sync_owed = true;
    if (session->phase != SESSION_PLAYING) return;
    if (session->sync == SYNC_NONE) {
        send_sync(session);
    } else {
        session->sync = SYNC_SENT_AND_WANTED_AGAIN;
    }
}

void session_watch_owners(Session *session, bool wanted) {
    session->watches_owners = wanted;
    session_send_in_play(session, &(Message){MESSAGE_WATCH_OWNERS, .watch_owners = {wanted}});
}

const OwnersMessage *session_owners(const Session *session) {
    return session->watches_owners && session->owners.cells_count ? &session->owners : NULL;
}
