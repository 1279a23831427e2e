/* An edge: it admits clients, keeps replicas of what they are near, and tells each what it may know.
 * Packets, completions and the time go in; the rest comes out through its ports, which must not call back
 * into it, apart from `command`. */
#pragma once

#include "common/base/log.h"
#include "common/net/link.h"
#include "common/subgame/package.h"
#include "common/world/rules.h"
#include "server/edge/admission_policy.h"
#include "server/store/post.h"

enum {
    VIEW_HYSTERESIS_CM = 200, /* How much further than the view radius a known object stays known. */
    VIEW_MAX_AVATARS = 320,
    VIEW_MAX_OBJECTS = 2000,
    OPEN_MAX_CONTAINERS = 16,
    OPEN_SLACK_CM = 100, /* How much further than reach an opened container stays open. */
    LOGIN_TIMEOUT_MS = 10 * 1000,
    LOADING_TIMEOUT_MS = 60 * 1000, /* Without asking for more of the download, or joining. */
    LOGINS_MAX_WAITING = 4096,
    ORPHAN_GRACE_MS = 2000, /* How long a replica outlasts its master, for the next one to speak up. */
};

/* With an empty `hash`, to make one; otherwise to compare the password with it. */
typedef struct {
    PeerId peer;
    uint8_t password[PASSWORD_MAX_BYTES];
    size_t password_size;
    char hash[PASSWORD_HASH_BYTES];
    enum { PASSWORD_RIGHT, PASSWORD_WRONG, PASSWORD_NOT_CHECKED } outcome;
} PasswordJob;

/* Borrowed until the next call into the edge. */
typedef struct {
    PeerId peer;
    const Account *account;
    const char *place;
    Point position;
} PlayerInfo;

typedef struct {
    bool (*send)(void *context, PeerId peer, Postage postage, Bytes message); /* False drops the client. */
    void (*close)(void *context, PeerId peer);
    void (*check_password)(void *context, const PasswordJob *job); /* Copies it, for edge_password_checked. */
    /* A chat line that started with a slash, without it. */
    void (*command)(void *context, PeerId peer, const Account *account, const char *line);
    void *context;
    LinkCondition (*condition)(void *context, PeerId peer); /* NULL if links are always clear. */
    void (*expect)(void *context, PeerId peer); /* A hint that its turn is a few away. May be NULL. */
} ClientPorts;

typedef struct {
    ClientPorts clients;
    PostCarrier *send;
    void (*submit)(void *context, StoreRequest *request); /* Takes it over, until edge_complete. */
    void *context;
    Log log;
} EdgePorts;

typedef struct {
    bool allows_empty_passwords;
    uint64_t seed;                  /* For where new players start. */
    uint8_t token_key[TOKEN_BYTES]; /* Secret and random: resume tokens are made from it. */
    AdmissionPolicy policy;
} Admission;

typedef struct {
    const Atlas *atlas;         /* Borrowed. */
    const Directory *directory; /* Borrowed. */
    Rules rules;
    Admission admission;
    bool in_cluster;
    EdgePorts ports;
} EdgeConfig;

/* How the subgames hear from the edge. None may call back into it. */
typedef struct {
    /* Asked only of what is lent, or has a veiled guise. */
    bool (*is_veiled)(void *context, ObjectId viewer, const ObjectState *thing, int32_t distance_cm);
    /* A client has begun to play, and knows nothing of its games yet. */
    void (*arrived)(void *context, ObjectId avatar);
    /* Its target is one that the client knows, or nobody. */
    void (*called)(void *context, ObjectId avatar, const GameCall *call);
    void *context;
    /* Of what the client knows, a fixture of its place, or an instance. This one may call edge_tell. */
    void (*inspect)(void *context, ObjectId avatar, Role role, ObjectId object);
    /* Whether it belongs to a game that the viewer has joined. Asked only while the link is congested. */
    bool (*is_of_own_game)(void *context, ObjectId viewer, ObjectId object);
} EdgeHooks;

/* How the wildlife hears from the edge. The second and third may call edge_tell. */
typedef struct {
    /* 0 unless the animal is in view of that point of the main map. */
    CellKey (*cell_of_beast)(void *context, Point viewer, ObjectId animal);
    void (*examine)(void *context, ObjectId avatar, CellKey cell, ObjectId animal);
    void (*send_charts)(void *context, ObjectId avatar);
    void (*lacks_herd)(void *context, PeerId peer, CellKey cell);
    void *context;
} EdgeNature;

typedef struct Edge Edge;

Edge *edge_create(const EdgeConfig *config);
void edge_destroy(Edge *edge);

void edge_connected(Edge *edge, PeerId peer, Ipv4 address, int64_t now_ms);
void edge_disconnected(Edge *edge, PeerId peer);
/* A bad packet costs its sender the connection. */
void edge_receive(Edge *edge, PeerId peer, Bytes packet, int64_t now_ms);
void edge_receive_from_node(Edge *edge, Slot from, const Message *message, int64_t now_ms);
/* The directory shows the change already. */
void edge_link_up(Edge *edge, Slot node, int64_t now_ms);
void edge_link_down(Edge *edge, Slot node, int64_t now_ms);
/* Both stay the caller's. */
void edge_complete(Edge *edge, const StoreRequest *request, int64_t now_ms);
void edge_password_checked(Edge *edge, const PasswordJob *job, int64_t now_ms);

/* Refreshes the views of the clients whose turn it is. In a crowd it leaves most of them to edge_take_turns,
 * so that actions can be answered in between, or else to the next tick. */
void edge_tick(Edge *edge, int64_t now_ms);
bool edge_has_turns_left(const Edge *edge);
void edge_take_turns(Edge *edge, int64_t now_ms);
/* Closes the clients that were dropped, and sends to the nodes. False if there was nothing for any node. */
bool edge_flush(Edge *edge);

/* Clients' turns come every 50, 100 or 200 ms. In overload, distant players are also updated less often. */
typedef enum { STRAIN_NONE, STRAIN_SOME, STRAIN_HEAVY, STRAIN_OVERLOAD } Strain;
void edge_set_strain(Edge *edge, Strain strain);
int edge_flush_interval_ms(const Edge *edge);

void edge_set_hooks(Edge *edge, EdgeHooks hooks);
void edge_set_nature(Edge *edge, EdgeNature nature);
const World *edge_replicas(const Edge *edge);
bool edge_is_playing(const Edge *edge, ObjectId avatar);
/* To the client that plays it here, if there is one. */
void edge_tell(Edge *edge, ObjectId avatar, const Message *message);

/* Adds or replaces a figure: a replica that no node vouches for, and that stays until it is removed. Its
 * class and version are the edge's to set. Neither may be called from a hook or a port. */
void edge_put_figure(Edge *edge, const ObjectState *state, int64_t now_ms);
void edge_remove_figure(Edge *edge, ObjectId id);

/* The subgames whose files clients may fetch, in place of any before. They are needed only during the call.
 */
void edge_offer_subgames(Edge *edge, const Package *const *packages, size_t count);

/* For administration. A peer that has gone is ignored. */

/* Start with *cursor = 0. */
bool edge_next_player(const Edge *edge, size_t *cursor, PlayerInfo *player);
size_t edge_player_count(const Edge *edge);
/* With those that are still logging in. */
size_t edge_client_count(const Edge *edge);
void edge_kick(Edge *edge, PeerId peer, const char *reason);
void edge_kick_all(Edge *edge, const char *reason);
/* For an edge that is stopping: its clients resume at another, or here when it is back. Those in its own
 * process end. */
void edge_send_all_away(Edge *edge, const char *reason);
/* A notice to everyone in the world, on any edge. */
void edge_announce(Edge *edge, const char *text);
void edge_notify(Edge *edge, PeerId peer, const char *text);
void edge_shout(Edge *edge, PeerId peer, const char *text);
void edge_set_role(Edge *edge, ObjectId avatar, Role role);
/* As the store now has it. */
void edge_set_ignoring(Edge *edge, PeerId peer, ObjectId speaker, bool ignores);
/* Why that player may not speak; false if it may. */
bool edge_is_muted(const Edge *edge, PeerId peer, Error *why);
/* NULL if nobody has whispered to that player. */
const char *edge_last_whisperer(const Edge *edge, PeerId peer);
/* The player is told how it went. */
void edge_change_password(Edge *edge, PeerId peer, const char *old, const char *new);
/* Applies to whichever of its clients are concerned. */
void edge_obey(Edge *edge, const DirectiveMessage *directive);
