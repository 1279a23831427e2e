/* Action types, instances and behaviours, and the controller that matches them up. A client runs the
 * controller on its replicas to spare a round trip; the master runs it again, and only that counts. */
#pragma once

#include "common/map/atlas.h"
#include "common/world/world.h"

/* What the one who acts must name. */
typedef enum {
    OPERAND_ITEM,   /* Action.item */
    OPERAND_TARGET, /* Action.target: a container, the actor for its inventory, a door, a player or an animal
                     */
    OPERAND_POINT,  /* Action.point */
} Operand;

typedef struct {
    const char *name;
    const char *label; /* For players. */
    Operand operand;
    bool uses_hand; /* Action.item is what the actor holds. */
} ActionType;

/* An instance of a type. */
typedef struct {
    const ActionType *type;
    ObjectId item, target;
    Point point;
    Terms terms;    /* Of a trade. */
    ObjectId guest; /* To be let into the target, or shut out. */
} Action;

/* What a subgame is told of it: only the operands that its type has, as a client may fill in the others. */
DeedMessage action_describe(const World *world, const ObjectState *actor, const Action *action);

/* What an action is judged against. */
typedef struct {
    const World *world;
    const Atlas *atlas;
    const Rules *rules;
    const Object *actor;
    int64_t at_ms;
    Error *explanation; /* For a behaviour's own words when it refuses. May be NULL. */
} Situation;

static inline Point situation_position(const Situation *situation) {
    return motion_position(&situation->actor->state.motion, situation->at_ms);
}

static inline const Collision *situation_ground(const Situation *situation) {
    return atlas_place(situation->atlas, situation->actor->state.place)->collision;
}

/* Whether the point is that near to the actor, with no wall between. */
bool situation_reaches(const Situation *situation, uint32_t place, Point point, int32_t reach_cm);

/* Whether two players are near enough to trade. Their order makes no difference. */
bool can_trade_between(const Collision *ground, Point one, Point other);

/* In a holder, or else on the ground. */
typedef struct {
    ObjectId holder;
    bool in_hand;
    uint32_t place;
    Point point;
} Whereabouts;

/* What a behaviour wants done. It changes nothing itself: TTLS does that, once the store agrees. */
typedef struct {
    enum {
        EFFECT_MOVE_ITEM,
        EFFECT_MOVE_ACTOR,
        EFFECT_OPEN,
        EFFECT_TRADE,
        EFFECT_NONE,
        EFFECT_MAKE_ITEM,   /* In the hand. What it is, and whether there is any, only nature can say. */
        EFFECT_USE_UP_ITEM, /* Likewise. */
        EFFECT_SET_OWNERSHIP,
    } kind;
    ObjectId object; /* The item, the container, or the partner in a trade on the action's terms. */
    Whereabouts to;
    uint64_t accepted_by; /* With EFFECT_NONE: the subgame's instance that has an effect of its own. */
    Ownership ownership;
} Effect;

typedef enum { VERDICT_ACCEPT, VERDICT_PASS, VERDICT_REFUSE } Verdict;

typedef struct {
    const char *type; /* NULL for all. */
    /* Sets *why when it refuses. */
    Verdict (*check)(void *context, const Situation *situation, const Action *action, Result *why);
    Effect (*perform)(void *context, const Situation *situation, const Action *action);
    void *context;
} Behaviour;

typedef struct ActionController ActionController;

/* With the defaults: take, drop, put, get, open, enter, trade, hunt, gather, plant and tame; and those of
 * owning.h. */
ActionController *controller_create(void);
void controller_destroy(ActionController *controller);

/* `type` is borrowed for the controller's life. */
void controller_add_type(ActionController *controller, const ActionType *type);
/* The latest is asked first, so the default comes last. */
void controller_add_behaviour(ActionController *controller, Behaviour behaviour);

/* NULL if there is none. */
const ActionType *controller_find_type(const ActionController *controller, const char *name);

/* In the order of adding. NULL past the last. */
const ActionType *controller_type_at(const ActionController *controller, size_t index);

/* RESULT_OK with the effect, which keeps the containment rules whatever the behaviour asked for. */
Result controller_decide(const ActionController *controller, const Situation *situation, const Action *action,
                         Effect *effect);
