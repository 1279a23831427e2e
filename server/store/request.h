/* What the core asks of the store, as plain data. A request comes back as its own completion, and
 * completions come in the order of asking. */
#pragma once

#include "common/world/cell.h"
#include "server/store/account.h"
#include "server/store/history.h"

enum {
    MEMBER_NAME_MAX = 63,
    PARTICIPANTS_MAX = COUNT_OF(((Nonce *)0)->participants),
};

/* Names one life of one server process, and is never reused. It is alive while it has a lease in the store;
 * what it owned is anyone's to claim once it has none. 0 is nobody. */
typedef uint64_t Epoch;

/* An avatar's row is written only if it still has this version. */
typedef struct {
    ObjectId id;
    uint64_t version;
    Location location;
    uint64_t request; /* Recorded by an action, unless it is 0. */
    /* An action raises the stored capacity to this, so that what a subgame let it carry passes the audit. */
    uint32_t capacity_g;
} ActorWrite;

typedef struct {
    ObjectId id;
    uint64_t version; /* Before the action. */
    Location to;
    bool must_match; /* Otherwise the version is no condition: the item's master vouches for it. */
    uint64_t order;  /* Becomes its last_request, unless it is 0. */
    int64_t dropped_ms;
} ItemWrite;

/* The action has happened if and only if this commits. It raises each participant's version by one, and
 * records the nonce in each of their rows. */
typedef struct {
    ActorWrite actors[2]; /* Nothing is written unless all of them match. A subgame's may have none. */
    ItemWrite items[PARTICIPANTS_MAX];
    ObjectId containers[PARTICIPANTS_MAX];
    size_t actor_count, item_count, container_count;
    bool loads_items; /* Asks for `rows`: the items and all that is in them, afterwards. */
    Nonce nonce;      /* Give its transaction; the store fills in the items, the containers and the actors. */
    int64_t at_ms;
    char verb[sizeof((Happening *)0)->verb]; /* Both for the history of each item. */
    /* An item comes from nowhere into the first actor's hand. The store gives it an id, and its row in
     * `rows`. With no actor it comes at made.location, and is STORE_REFUSED while an unmoved item has its
     * origin; or with made_is_unique, while any has. */
    bool makes, made_is_unique;
    Row made;
    ObjectId
        used_up; /* An item that holds nothing, and goes: from that hand, or with no actor from the ground. */
    /* For the first container. A claim is STORE_REFUSED if its actor owns `owned_max` already. */
    bool sets_ownership, claims;
    uint32_t owned_max;
    Ownership ownership;
} ActionWrite;

typedef struct {
    ObjectId id;
    uint64_t version;
    /* Results. */
    Epoch owner;      /* Afterwards; 0 if it has none alive. */
    uint64_t session; /* Its account's. */
} AvatarClaim;

typedef struct {
    CellKey key;
    const char *place; /* With `area`, for a claim: the ground that it covers. NULL if it has none. */
    Area area;
    Epoch owner; /* A result: 0 if it was released. In a heartbeat, it may be dead. */
} CellRow;

typedef struct {
    Epoch epoch;
    uint64_t batches;
    const char *name;
    Bytes status; /* As its latest heartbeat gave it; empty before the first. */
} LeaseRow;

/* What the store counts as it goes, for audit to compare with the rows. */
typedef struct {
    uint64_t next_id, items_made, items_removed;
    uint64_t next_game_serial; /* Only ever read this way: see GameCounters. */
} Ledger;

/* They have one writer, the node that runs the subgames. In a new world they are 0, 1 and 1. */
typedef struct {
    uint64_t revision, next_instance, next_serial;
} GameCounters;

typedef struct {
    ObjectId item, holder; /* The second may be nobody. */
    /* Results: the living owner of the avatar that each is or is carried by; else 0. */
    Epoch item_owner, holder_owner;
} Search;

typedef struct {
    const char *name;
    uint64_t generation; /* Of the library, when this was last put. */
    Bytes packed;        /* Empty if it has been removed. */
} SubgameRow;

typedef enum {
    /* account.name gives `account`: the one of that name but for ASCII case, or else the oldest of its
     * likeness. With or without one, `visit` and `now_ms` give the visit's results and `sanctions`. */
    STORE_FIND_ACCOUNT,
    /* `account`, and its avatar in `rows`, give account.avatar and account.session. STORE_CONFLICT if an
     * account has that likeness; STORE_NOT_FOUND if visit.invite is given and no good. */
    STORE_CREATE_ACCOUNT,

    /* The next five need account.name as a find gives it. */

    /* account.role gives `account`. */
    STORE_SET_ROLE,
    /* Raises its session, and sets its token_hash and what `visit` has. Gives `account`, `sanctions` and
     * `ignorings`. */
    STORE_BEGIN_SESSION,
    /* The same, only if account.token_hash is the one stored; else STORE_NOT_FOUND. */
    STORE_RESUME_SESSION,
    /* Sets account.password_hash, if account.session is still the latest; else STORE_NOT_FOUND. */
    STORE_CHANGE_PASSWORD,
    /* Sets it in any case, and ends the session for good. */
    STORE_RESET_PASSWORD,

    /* The next four leave out, or delete, what has run out by `now_ms`. */

    /* `sanction` replaces any of its kind and range. Without until_ms it lifts that, or STORE_NOT_FOUND. */
    STORE_PUT_SANCTION,
    STORE_LIST_SANCTIONS,
    /* Adds `invite`. Without uses_left it withdraws that code, or STORE_NOT_FOUND. */
    STORE_PUT_INVITE,
    STORE_LIST_INVITES,

    STORE_IGNORE,       /* `ignoring`. STORE_CONFLICT past IGNORED_MAX. */
    STORE_UNIGNORE,     /* `ignoring`, or STORE_NOT_FOUND. */
    STORE_LIST_IGNORED, /* ignoring.listener gives `ignorings`. */

    /* Each of the next three takes `claim`, fills in its results, and if the asker owns the avatar afterwards
     * gives `rows`: the avatar and all that it carries. Otherwise the status is STORE_CONFLICT. */

    /* Takes the avatar, raising its version, unless another owns it and is alive. */
    STORE_CLAIM_AVATAR,
    /* Takes it, raising its version, if it has claim.version. If not, STORE_CONFLICT even for its owner. */
    STORE_ADMIT_AVATAR,
    /* Raises its version if it still has claim.version, so that no write that names it can succeed. */
    STORE_SETTLE_AVATAR,

    STORE_SAVE_POSITION,  /* `position` */
    STORE_RELEASE_AVATAR, /* As that, and leaves it without an owner. */
    STORE_COMMIT_ACTION,  /* `action` */

    /* Takes those of `cells` that no other owns and is alive, and fills in each one's owner. Gives `rows`:
     * what lies in those that it took, with all contents but without avatars. */
    STORE_CLAIM_CELLS,
    /* Gives up those of `cells` that the asker owns. */
    STORE_RELEASE_CELLS,
    /* Gives `rows`: what lies in the room that cells[0].place names, as a claim does. It counts as a write,
     * so that a node which has been fenced gets nothing. */
    STORE_LOAD_ROOM,
    /* Records `blob` as the asker's status. Gives `plan`; in `cells`, the key and owner of each that changed
     * after `generation`, and `next_generation` to ask with next; and `leases`, by rising epoch, read last,
     * so that an owner missing from them is surely dead. Also gives `library_generation`. */
    STORE_HEARTBEAT,
    /* Records `blob` as the plan. */
    STORE_SET_PLAN,
    /* Ends the lease of fence.epoch if its counter still stands at fence.batches; else STORE_CONFLICT. */
    STORE_FENCE,

    /* Gives `leases`. The asker need not have one. */
    STORE_LIST_LEASES,
    /* Gives `rows`: the avatars whose owners are alive. */
    STORE_LIST_PLAYERS,
    /* Gives `rows` and `ledger`, and in `blob` the loans and orders, as a run of GameRecord. */
    STORE_LOAD_ALL,
    /* Writes `rows` and `ledger`, deletes `removed`, and forgets every cell's owner and the plan. A `blob`
     * that is not empty becomes the world's pack of files, with `pack_digest`. */
    STORE_EDIT,
    /* An empty write: it tells that the store works and has done all that was asked before. */
    STORE_NOTHING,

    /* Raises the revision by one, so that no save by an earlier steward can follow. Gives `counters`, and in
     * `blob` all of the records, as a run of GameRecord in a fixed order: by kind first. */
    STORE_TAKE_GAMES,
    /* If the stored revision is one below counters.revision: stores `counters`, writes or deletes each
     * GameRecord in `blob`, inserts `rows`, and deletes those of `removed` that are backstage and empty. The
     * ledger counts the items among both. Otherwise STORE_CONFLICT. A record that does not decode, as with an
     * owner or key past INT64_MAX, fails the whole batch. */
    STORE_SAVE_GAMES,
    /* Gives `rows`: whatever is lent, and the direct holder of each. */
    STORE_LIST_LENT,
    /* Takes `search` and fills in its results. Gives `rows`: the item with all that is in it, the holder, and
     * whatever holds either, all the way out. One that does not exist is left out. */
    STORE_SEARCH,
    /* Stores `blob` as the subgame `subgame_name`, or removes that if `blob` is empty. If that changes
     * anything it raises the library's generation. Gives `library_generation`. */
    STORE_PUT_SUBGAME,
    /* Gives `library_generation`, and in `subgames`, by name, each that was put after `generation`. */
    STORE_LOAD_SUBGAMES,

    /* Gives in `blob`, as a run of WildPart, those that there are for the keys of `cells`. */
    STORE_LOAD_WILDLIFE,
    /* Writes each WildPart in `blob`. */
    STORE_SAVE_WILDLIFE,

    /* Gives in `histories` that of the item sought.id, or else of those with the name or type sought.name
     * that moved last. Gives `rows`: the actors and holders in them. */
    STORE_FIND_HISTORIES,
    /* Gives `rows`: the containers that have an owner. */
    STORE_LIST_OWNED,
} StoreKind;

typedef enum {
    STORE_OK,
    STORE_NOT_FOUND,
    STORE_CONFLICT,
    STORE_REFUSED, /* By a rule that only the store can apply. */
    STORE_FAILED,  /* It certainly did not happen. */
    STORE_FENCED,  /* The asker's lease has ended. It may have happened before that. */
} StoreStatus;

typedef struct {
    StoreKind kind;
    StoreStatus status;
    uint64_t ticket; /* The asker's own. */
    int64_t now_ms;
    union {
        struct {
            Account account;
            Visit visit;
        };
        Sanction sanction;
        Invite invite;
        Ignoring ignoring;
        AvatarClaim claim;
        ActionWrite action;
        ActorWrite position;
        Ledger ledger;
        LeaseRow fence;
        GameCounters counters;
        Search search;
        struct {
            ObjectId id;
            char name[OBJECT_NAME_MAX + 1];
        } sought;
        struct {
            uint64_t generation, next_generation, library_generation;
            Bytes plan;
            char subgame_name[TYPE_NAME_MAX + 1];
        };
    };
    Rows rows;
    ARRAY(ObjectId) removed;
    ARRAY(CellRow) cells;
    ARRAY(LeaseRow) leases;
    ARRAY(SubgameRow) subgames;
    ARRAY(ItemHistory) histories;
    Sanctions sanctions;
    Invites invites;
    Ignorings ignorings;
    Buffer blob;
    uint64_t pack_digest;
    Arena arena; /* The text and bytes of results. */
} StoreRequest;

StoreRequest *store_request_create(StoreKind kind, uint64_t ticket);
void store_request_destroy(StoreRequest *request);
