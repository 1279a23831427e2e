/* One player's view of a world: replicas behind the nonce gate, predicted walking and the action lock.
 * It does no I/O. Bytes and the time go in; bytes and events come out. */
#pragma once

#include "common/replication/replicas.h"
#include "common/subgame/package.h"
#include "common/world/action.h"
#include "common/world/rules.h"

typedef struct Session Session;

typedef enum {
    SESSION_CONNECTING,
    SESSION_LOGGING_IN,
    SESSION_LOADING, /* Fetching the files of the world and its subgames. */
    SESSION_JOINING,
    SESSION_PLAYING,
    SESSION_ENDED,
} SessionPhase;

/* Where downloaded files are kept, by the hash of their contents. {0} keeps nothing. */
typedef struct {
    bool (*read)(void *context, const ContentHash *hash, Buffer *contents); /* The session checks them. */
    void (*write)(void *context, const ContentHash *hash, Bytes contents);
    void *context;
} FileCache;

typedef struct {
    const char *name, *password; /* Copied. */
    bool wants_images;
    /* A session that has loaded the same world and outlives this one, to spare a download. May be NULL. */
    const Session *shares_files_with;
    bool gate_off;         /* Shows half transactions, so that tests can prove what the gate is for. */
    unsigned features_off; /* Of Feature, likewise. */
    FileCache cache;
    const char *invite; /* Copied. The code that a new name needs on an invite-only server; may be NULL. */
    uint8_t appearance; /* Which variant of the avatar's sprite, from 1. 0 keeps the account's. */
    /* How long to try to come back after losing the server. 0 is 15 s, or 30 s in a cluster; below 0, not at
     * all. */
    int64_t patience_ms;
} SessionConfig;

typedef struct {
    enum {
        EVENT_ACTION_ENDED, /* `action` and `result`. The replicas already show it. */
        EVENT_WALK_ENDED,   /* `result`, for a walk begun by session_walk_to or session_walk_towards. */
        EVENT_SYNCED,
        EVENT_CHAT,          /* `chat` */
        EVENT_TRADE_INVITED, /* By action.target. Opening a trade with that player accepts. */
        EVENT_TRADE_ENDED, /* `result`: RESULT_OK if the items changed hands. Not for session_trade_cancel. */
        EVENT_GAME_ANSWERED, /* To session_ask_game: `result` and `instance`. The views already show it. */
        EVENT_GAME_OVER,     /* `ending`, once for each instance. */
    } kind;
    Result result;
    Action action;
    uint64_t request; /* The id under which the action was last sent. */
    ChatMessage chat;
    uint64_t instance;
    GameEnding ending;
    char message[sizeof((OutcomeMessage *)0)->message]; /* `result` as a sentence; a subgame's, if it gave
                                                           one. */
} SessionEvent;

Session *session_create(const SessionConfig *config);
void session_destroy(Session *session);

/* For whoever carries its bytes. `now_ms` is any monotonic clock. */

void session_connected(Session *session);
void session_receive(Session *session, Bytes packet, int64_t now_ms);
/* The first reason stands. An action under way ends as RESULT_UNKNOWN. */
void session_end(Session *session, const char *reason);
/* Where to come back to, if the server names no edges. Without one, such a session ends with its connection.
 */
void session_set_home(Session *session, const char *address);
/* The connection is gone, or never came. A session that has played tries to go on: then this is true, and the
 * carrier dials session_next_address. Otherwise it ends, for that reason or for the one that the server gave.
 */
bool session_lose_connection(Session *session, const char *reason);
/* The edge is still there, though it may have had nothing to say. */
void session_note_sign_of_life(Session *session);
/* Whether the carrier should give this connection up: its edge has gone silent, or has sent it away. */
bool session_wants_another_edge(const Session *session);
const char *session_next_address(Session *session);
/* Moves the clock and the walk on. Every call below happens at the time of the latest step. */
void session_step(Session *session, int64_t now_ms);
/* To be sent as one packet; the carrier empties it. */
Buffer *session_output(Session *session);

/* What it knows. */

SessionPhase session_phase(const Session *session);
/* Between two connections. It counts as playing and keeps its last view, its walk and its action, but
 * anything new gives RESULT_NOT_CONNECTED. */
bool session_is_resuming(const Session *session);
/* Also, while it is resuming, why it has to. */
const char *session_end_reason(const Session *session);
/* From 0 to 1 while loading. */
double session_loading_progress(const Session *session);
/* False when there are no more. Past 1,024 unread, further chat is dropped. */
bool session_next_event(Session *session, SessionEvent *event);

/* The rest needs a session that has reached SESSION_PLAYING. After it ends, the last view stays readable. */

const Atlas *session_atlas(const Session *session);
/* With the reach and the view radius of the present outlook. */
const Rules *session_rules(const Session *session);
/* In first person the player sees and reaches further, as far as the server grants. It may be set in any
 * phase, and lasts through resuming. Repeating it costs nothing. */
void session_set_first_person(Session *session, bool in_first_person);
const World *session_world(const Session *session);
const Replication *session_replication(const Session *session);
/* The player's avatar, whose motion is the predicted one. */
const Object *session_self(const Session *session);
const char *session_node_name(const Session *session);
/* The server's time, which motions are measured in. */
int64_t session_time_ms(const Session *session);
/* Where it or its outermost holder is now. False if that is not known or is in another place. */
bool session_position(const Session *session, const Object *object, Point *position);
/* Where a held item was last seen lying. False if it never was, in this place. */
bool session_last_seen_lying(const Session *session, const Object *item, Point *position);
/* Whether its contents are known: anything the player carries, and opened containers while in reach. */
bool session_is_open(const Session *session, ObjectId container);

/* Walking. A new walk replaces the old, which ends without an event. A walk that ends in a doorway, or
 * steering into one, goes through it as the action "enter" before EVENT_WALK_ENDED. While a subgame has
 * frozen the player, walks end or are refused as RESULT_FROZEN, and steering waits. */

/* Ends within `within_cm` of the point. Anything but RESULT_OK leaves the old walk going. */
Result session_walk_to(Session *session, Point point, int32_t within_cm);
/* The same, and with no wall between: it ends where session_reaches holds. */
Result session_walk_into_reach(Session *session, Point point, int32_t reach_cm);
bool session_reaches(const Session *session, Point point, int32_t reach_cm);
/* Gets as near as it can. */
void session_walk_towards(Session *session, Point point);
/* Walks in a direction (each -1, 0 or 1), sliding along walls. Repeating it costs nothing; 0, 0 ends
 * steering and leaves other walks alone. */
void session_steer(Session *session, int dx, int dy);

/* Acting. */

/* NULL if there is none. */
const ActionType *session_action_type(const Session *session, const char *name);
/* NULL past the last. */
const ActionType *session_action_type_at(const Session *session, size_t index);
/* What the replicas say would happen. `item` is filled in for a type that uses the hand. */
Result session_check(const Session *session, Action action);
/* Whether a subgame may accept it, whatever the replicas say. session_act then leaves it to the server. */
bool session_may_be_overridden(const Session *session, Action action);
/* RESULT_OK means that it is under way, and EVENT_ACTION_ENDED will follow. */
Result session_act(Session *session, Action action);
/* While true, session_act gives RESULT_ACTION_PENDING. */
bool session_is_acting(const Session *session);
void session_close(Session *session, ObjectId container);

/* Trading. Both open a trade with the other, offer items from their inventories, and confirm. Then each
 * session does the action "trade" by itself. If that fails, the trade stays open with its confirmations
 * cancelled. */

typedef struct {
    ObjectId partner;
    bool partner_has_joined;
    ObjectId gives[TRADE_MAX_ITEMS];
    ObjectState gets[TRADE_MAX_ITEMS];
    size_t gives_count, gets_count;
    bool confirmed, partner_confirmed; /* A change of either offer cancels both. */
    bool under_way;
    int64_t gets_changed_ms; /* So that a window can keep a last-moment change from being confirmed unseen. */
} Trade;

/* NULL if none is open. It closes when the two are further apart than TRADE_RANGE_CM, or a wall is between
 * them. */
const Trade *session_trade(const Session *session);
/* Who is waiting for this player to open a trade in return, or NO_OBJECT. */
ObjectId session_trade_inviter(const Session *session);
/* Ends the inviter's trade. */
void session_trade_decline(Session *session);
/* What the replicas say against opening one. */
Result session_trade_check_partner(const Session *session, ObjectId id);
/* What they say against confirming: RESULT_NO_TRADE until the partner has joined and something is offered. */
Result session_trade_check(const Session *session);
/* In place of any other. */
Result session_trade_open(Session *session, ObjectId partner);
/* Replaces the offer. An offered item that leaves the inventory drops out of it. */
Result session_trade_offer(Session *session, const ObjectId *items, size_t count);
Result session_trade_confirm(Session *session);
/* RESULT_ACTION_PENDING if it is too late. */
Result session_trade_cancel(Session *session);

/* Subgames. What these return is borrowed until the next packet or step. */

/* Those that the server offers, by name, as far as their files have arrived. NULL past the last. */
const Package *session_subgame_at(const Session *session, size_t index);
const Package *session_subgame(const Session *session, const char *name);
/* From 0 to 1 while the files of a subgame are being fetched in play; otherwise 1. */
double session_fetching_progress(const Session *session);

/* The type as this player sees it: as the games that it is in have redefined it, else the world's, else any
 * subgame's. NULL if there is none. */
const ObjectType *session_type(const Session *session, const char *name);
/* Rises whenever a package comes or goes, so that pictures and borrowed types can be dropped. */
uint64_t session_types_generation(const Session *session);

typedef struct {
    GameViewMessage shown; /* Without its bytes. */
    WidgetList widgets;
} JoinedGame;

/* The instances that the player is in, oldest first, as far as their subgames have loaded. NULL past the
 * last. */
const JoinedGame *session_joined_game_at(const Session *session, size_t index);
/* As of the latest answer to GAME_VERB_LIST. NULL past the last. */
const InstanceSummary *session_instance_at(const Session *session, size_t index);

typedef struct {
    uint64_t instance;
    const GameAction *action;
} OfferedAction;

/* What the player's games let it do now. False past the last. */
bool session_offered_action_at(const Session *session, size_t index, OfferedAction *offered);
/* What the replicas say against it: RESULT_WRONG_TARGET, or RESULT_OUT_OF_REACH if walking would help. */
Result session_check_game_action(const Session *session, const GameAction *action, ObjectId target,
                                 Point point);

/* RESULT_OK means that it is under way, and EVENT_GAME_ANSWERED will follow, once the files that the answer
 * needs have arrived. The session fills in `request`. One at a time, or else RESULT_ACTION_PENDING. */
Result session_ask_game(Session *session, GameCall call);
bool session_is_asking_game(const Session *session);

/* Which node has which of the cells nearby, renewed each second while wanted. NULL until the first arrives.
 */
void session_watch_owners(Session *session, bool wanted);
const OwnersMessage *session_owners(const Session *session);

/* A line starting with / is a command for the server (/help lists them). False, and nothing is sent, if it
 * is blank or longer than CHAT_MAX_BYTES. */
bool session_say(Session *session, const char *text);

/* EVENT_SYNCED follows once everything that happened on the server before now has arrived. */
void session_sync(Session *session);
