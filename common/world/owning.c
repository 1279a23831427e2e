#include "common/world/owning.h"

#include "common/base/text.h"
#include "common/map/customs.h"

#include <string.h>

typedef struct {
    ActionType type;
    /* Makes the ownership what it would become, or says why not. */
    Result (*change)(const Situation *situation, const Action *action, Ownership *ownership);
    bool needs_owner;
} OwningAction;

static size_t place_among_guests(const Ownership *ownership, ObjectId player) {
    size_t place = 0;
    while (place < ownership->guests_count && !id_equal(ownership->guests[place], player)) place++;
    return place;
}

bool ownership_has_guest(const Ownership *ownership, ObjectId player) {
    return place_among_guests(ownership, player) < ownership->guests_count;
}

bool owning_is_on_offer(const Atlas *atlas, const ObjectState *container) {
    return container->object_class == OBJECT_CLASS_CONTAINER && !container->ownership.owner.value &&
           customs_allow_claim(atlas_object(atlas, container->origin));
}

/* The store counts what the actor owns already, since that may be spread over all the nodes. */
static Result claim(const Situation *situation, const Action *action, Ownership *ownership) {
    if (ownership->owner.value) return RESULT_OWNED;
    if (!owning_is_on_offer(situation->atlas, &world_find(situation->world, action->target)->state))
        return RESULT_NOT_CLAIMABLE;
    *ownership = (Ownership){.owner = situation->actor->state.id, .locked = true};
    text_copy_clean(ownership->owner_name, sizeof ownership->owner_name, situation->actor->state.name);
    return RESULT_OK;
}

static Result lock(const Situation *situation, const Action *action, Ownership *ownership) {
    (void)situation, (void)action;
    if (ownership->locked) return RESULT_LOCKED;
    ownership->locked = true;
    return RESULT_OK;
}

static Result unlock(const Situation *situation, const Action *action, Ownership *ownership) {
    (void)situation, (void)action;
    if (!ownership->locked) return RESULT_NOT_LOCKED;
    ownership->locked = false;
    return RESULT_OK;
}

/* The guest may be on another node; the edge has seen to it that it is a player in view. */
static Result let_in(const Situation *situation, const Action *action, Ownership *ownership) {
    (void)situation;
    if (!action->guest.value || id_equal(action->guest, ownership->owner)) return RESULT_NO_SUCH_GUEST;
    if (ownership_has_guest(ownership, action->guest)) return RESULT_OK;
    if (ownership->guests_count == COUNT_OF(ownership->guests)) return RESULT_TOO_MANY_GUESTS;
    ownership->guests[ownership->guests_count++] = action->guest;
    return RESULT_OK;
}

/* All of them, if it names none. */
static Result shut_out(const Situation *situation, const Action *action, Ownership *ownership) {
    (void)situation;
    size_t place = action->guest.value ? place_among_guests(ownership, action->guest) : 0;
    if (place == ownership->guests_count) return RESULT_NOT_A_GUEST;
    ownership->guests[place] = ownership->guests[ownership->guests_count - 1];
    ownership->guests_count = action->guest.value ? ownership->guests_count - 1 : 0;
    return RESULT_OK;
}

static Result give_up(const Situation *situation, const Action *action, Ownership *ownership) {
    (void)situation, (void)action;
    *ownership = (Ownership){0};
    return RESULT_OK;
}

static const OwningAction owning_actions[] = {
    {{"claim", "Claim", OPERAND_TARGET, false}, claim, false},
    {{"lock", "Lock", OPERAND_TARGET, false}, lock, true},
    {{"unlock", "Unlock", OPERAND_TARGET, false}, unlock, true},
    {{"let_in", "Let in", OPERAND_TARGET, false}, let_in, true},
    {{"shut_out", "Shut all friends out", OPERAND_TARGET, false}, shut_out, true},
    {{"give_up", "Give up", OPERAND_TARGET, false}, give_up, true},
};

static bool holds_a_games_thing(const World *world, ObjectId container) {
    WORLD_EACH_HELD (item, world, container) {
        if (item->state.lent) return true;
    }
    return false;
}

/* Reach comes after what anyone can see, so that "out of reach" means that a walk would help. */
static Result judge(const OwningAction *entry, const Situation *situation, const Action *action,
                    Ownership *ownership) {
    const Object *target = world_find(situation->world, action->target);
    if (!target) return atlas_object(situation->atlas, action->target) ? RESULT_NOT_A_CONTAINER : RESULT_GONE;
    const ObjectState *state = &target->state;
    if (!state->capacity_g) return RESULT_NOT_A_CONTAINER;
    *ownership = state->ownership;
    if (entry->needs_owner && !id_equal(ownership->owner, situation->actor->state.id))
        return RESULT_NOT_YOURS;
    Result result = entry->change(situation, action, ownership);
    if (result != RESULT_OK) return result;
    if (!situation_reaches(situation, state->place, state->motion.to, situation->rules->reach_cm))
        return RESULT_OUT_OF_REACH;
    return !entry->needs_owner && holds_a_games_thing(situation->world, state->id) ? RESULT_IN_USE_BY_GAME
                                                                                   : RESULT_OK;
}

static Verdict check(void *entry, const Situation *situation, const Action *action, Result *why) {
    *why = judge(entry, situation, action, &(Ownership){0});
    return *why == RESULT_OK ? VERDICT_ACCEPT : VERDICT_REFUSE;
}

static Effect perform(void *entry, const Situation *situation, const Action *action) {
    Effect effect = {.kind = EFFECT_SET_OWNERSHIP, .object = action->target};
    judge(entry, situation, action, &effect.ownership);
    return effect;
}

void owning_install(ActionController *controller) {
    for (const OwningAction *entry = owning_actions; entry < owning_actions + COUNT_OF(owning_actions);
         entry++) {
        controller_add_type(controller, &entry->type);
        controller_add_behaviour(controller, (Behaviour){entry->type.name, check, perform, (void *)entry});
    }
}

bool owning_has_action(const char *name) {
    for (size_t i = 0; i < COUNT_OF(owning_actions); i++) {
        if (strcmp(owning_actions[i].type.name, name) == 0) return true;
    }
    return false;
}
