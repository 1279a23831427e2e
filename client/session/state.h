/* What the files of the session share. */
#pragma once

#include "client/session/inspection.h"
#include "client/session/occurrences.h"
#include "client/session/session.h"
#include "client/session/transfer.h"
#include "client/session/wildlife.h"
#include "common/map/reach.h"
#include "common/replication/replicas_transport.h"
#include "common/world/cell.h"
#include "common/world/gate.h"

#define UNEXPECTED_FROM_SERVER "The server sent something that this client did not expect."

typedef struct {
    Object object;
    bool seen_lying;
    Whereabouts last_lay;
} Replica;

typedef struct {
    Transfer *transfer; /* NULL once it has been given up. */
    Piece piece;
} Awaited;

typedef struct {
    ContentHash world_hash;
    Transfer *world;
    Atlas *atlas;      /* NULL if it is another session's. */
    IdMap world_files; /* By content_hash_key. */
    ARRAY(Awaited) awaited;
    size_t awaited_bytes;
    size_t transfers;           /* Under way. */
    size_t size, size_finished; /* Of those since there last were none. */
} Download;

typedef struct Edition Edition;

typedef struct {
    SubgameName name;
    ContentHash offered; /* Its listing's. */
    bool is_listed;
    Edition *edition;   /* NULL if none has loaded. */
    Transfer *transfer; /* Of what is offered, until it has arrived. */
} Subgame;

typedef struct {
    ARRAY(Subgame) subgames; /* By name. */
    uint64_t generation;
} Library;

typedef struct {
    JoinedGame game; /* It borrows its widgets from the run, when it is read. */
    WidgetRun widgets;
    bool is_stale; /* It came from an earlier edge. */
} GameView;

enum { ENDINGS_REMEMBERED = 64 };

typedef struct {
    ARRAY(GameView) all; /* By instance. */
    int64_t stale_until_ms;
    uint64_t ended[ENDINGS_REMEMBERED];
    size_t ended_count;
} GameViews;

typedef struct {
    enum { CALLING_NOT, CALLING_ASKED, CALLING_ANSWERED } phase;
    GameCall call;
    GameAnswerMessage answer; /* Without its bytes. */
    ARRAY(InstanceSummary) instances;
} Calling;

typedef struct {
    enum { WALKER_IDLE, WALKER_ON_PATH, WALKER_STEERING, WALKER_AT_DOOR, WALKER_ENTERING } mode;
    Path path;
    size_t next_corner;
    Point goal;
    int32_t within_cm;
    bool reaches_goal, minds_walls;
    int overruled;   /* How often in this walk. */
    bool owes_event; /* The walk was asked for by its goal, not steered. */
    Point direction;
    const MapObject *door; /* Underfoot while steering, or being entered. */
} Walker;

typedef struct {
    enum { ACTING_NOT, ACTING_ASKED, ACTING_ANSWERED } phase;
    Action action;
    bool retried;
    uint64_t last_request;
    Act asked;
    OutcomeMessage outcome;
} Acting;

typedef struct {
    Trade trade;   /* Its partner is NO_OBJECT if none is open. */
    Terms offered; /* The versions and weights of trade.gives, as offered. */
    uint64_t revision, partner_revision;
    bool partner_has_left; /* While it was under way. */
    int64_t repeat_due_ms;
    ObjectId inviter;
    int64_t invited_ms;
} Trading;

typedef struct {
    uint8_t token[TOKEN_BYTES];
    EdgesMessage edges;
    char home[sizeof((EdgesMessage *)0)->addresses[0]];
    size_t next_edge;
    bool under_way, sent_away;
    int64_t since_ms, heard_ms;
    Error why; /* The server's latest word, or else how the connection was lost. */
} Resuming;

typedef struct {
    LackingMessage lacking; /* To be sent by the next step. */
    bool has_any;
} Herds;

typedef struct {
    ObjectId subject;
    Examination examination;
    Charts charts;
} Studies;

struct Session {
    SessionConfig config;
    Witness witness;
    bool is_replay;     /* Then its phase stays SESSION_CONNECTING, which refuses all that a player does. */
    SessionPhase phase; /* It goes through them again while resuming. */
    Resuming resuming;
    Error end_reason;
    Buffer output;
    ARRAY(SessionEvent) events;
    size_t events_read;

    Download download;
    const Atlas *atlas;
    Rules granted, rules; /* As the server gave them, and as they apply in this outlook. */
    bool in_first_person;
    JoinedMessage joined;

    Replication replication;
    int64_t local_ms, time_ms;
    int64_t claimed_ms; /* The server accepts nothing dated before it. */
    enum { SYNC_NONE, SYNC_SENT, SYNC_SENT_AND_WANTED_AGAIN } sync;

    World *world;
    World *arriving; /* While joining: what replaces `world` once it is complete. */
    Gate *gate;
    Object *self;
    ARRAY(ObjectId) opened;
    ActionController *controller;
    Walker walker;
    Acting acting;
    Trading trading;
    Library library;
    GameViews views;
    Calling calling;
    Herds herds;
    Studies studies;
    ObjectId inspected;
    Inspection inspection;
    bool watches_owners, sync_owed;
    OwnersMessage owners;
};

static inline void session_send(Session *session, const Message *message) {
    if (session->phase != SESSION_ENDED) message_encode(&session->output, message);
}

/* For what an edge accepts only from a player who has joined. */
static inline void session_send_in_play(Session *session, const Message *message) {
    if (session->phase == SESSION_PLAYING) session_send(session, message);
}

static inline Situation session_situation(const Session *session) {
    return (Situation){.world = session->world,
                       .atlas = session->atlas,
                       .rules = &session->rules,
                       .actor = session->self,
                       .at_ms = session->time_ms};
}

/* For one that the server can send any number of. It is dropped if too many are unread. */
void session_add_unasked_event(Session *session, const SessionEvent *event);

/* download.c */
void download_begin(Session *session, const WelcomeMessage *welcome);
void download_receive(Session *session, Bytes chunk);
/* Asks for more, loads what is whole, and joins once that is all. */
void download_advance(Session *session);
void download_lose_connection(Session *session);
void download_free(Download *download);
Transfer *download_start_transfer(Session *session, const Bundle *bundle);
/* As far as the link has room. `former_files` is as in Sources. */
void download_ask_for(Session *session, Transfer *transfer, const IdMap *former_files);
/* Destroys it, whole or not, if there is one. */
void download_end_transfer(Session *session, Transfer **transfer);

/* library.c */
void library_receive(Session *session, Bytes bundles);
void library_advance(Session *session);
/* So that they are fetched afresh from the next edge. */
void library_forget_unloaded(Session *session);
bool library_is_fetching(const Session *session, const char *name);
void library_free(Library *library);

/* game_views.c */
void game_views_receive(Session *session, const GameViewMessage *message);
void game_views_receive_ending(Session *session, const GameEnding *ending);
/* The new edge would not say that the player has left an instance that it never showed. */
void game_views_drop_if_stale(Session *session, uint64_t instance);
void game_views_lose_connection(Session *session);
void game_views_resume(Session *session);
void game_views_step(Session *session);
bool game_views_await_files(const Session *session);
void game_views_free(GameViews *views);

/* game_calls.c */
void game_calls_receive(Session *session, const GameAnswerMessage *answer);
void game_calls_step(Session *session);
void game_calls_abandon(Session *session);
void game_calls_resume(Session *session);

/* herds.c */
void herds_receive(Session *session, const HerdMessage *herd);
void herds_step(Session *session);

/* studies.c */
void studies_receive_examined(Session *session, const ExaminedMessage *message);
void studies_receive_charts(Session *session, const ChartsMessage *message);

/* inspection.c */
void inspection_receive(Session *session, const InspectedMessage *message);

/* known.c. The first is the gate's release. */
void known_apply(void *context, const Change *changes, size_t count);
void known_start_afresh(Session *session);
/* False if the player's own avatar has not arrived. */
bool known_finish_arriving(Session *session);
/* An Update or a Gone. */
void known_receive(Session *session, Message change);
void known_moved(Session *session, const MovedMessage *moved);
/* Asks for what is overdue, and tells the walker and the action what has happened to the avatar. */
void known_step(Session *session);
void known_set_open(Session *session, ObjectId container, bool open);

/* witness.c */
void witness_object(const Session *session, const ObjectState *state);
void witness_gone(const Session *session, ObjectId id);
void witness_walk(const Session *session, const ObjectState *walker);
void witness_opened(const Session *session);
void witness_herd(const Session *session, const HerdMessage *herd);
void witness_view(const Session *session, const GameView *view);
void witness_left(const Session *session, uint64_t instance);
void witness_event(const Session *session, const SessionEvent *event);

/* walker.c */
void walker_step(Session *session);
/* The server has put the avatar somewhere other than where it was predicted to be. */
void walker_overruled(Session *session);
/* The same, but through no fault of the walk. */
void walker_speed_changed(Session *session);
/* By a door or a subgame. */
void walker_moved(Session *session);
/* Stands still until walker_entered, since an action is about to move the avatar. */
void walker_wait_to_be_moved(Session *session);
void walker_entered(Session *session, Result result, const char *message);
void walker_abandon(Session *session, Result why);

/* steering.c: where the next leg in a direction should end. `from` itself if there is no way on. */
Point steering_next_point(const Collision *collision, Point from, Point direction);

/* acting.c */
void acting_receive(Session *session, const OutcomeMessage *outcome);
void acting_step(Session *session);
void acting_moved(Session *session);
void acting_abandon(Session *session);
void acting_resume(Session *session);

/* trading.c */
void trading_receive(Session *session, const OfferMessage *offer);
void trading_step(Session *session);
void trading_action_ended(Session *session, Result result);
