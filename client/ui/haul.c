#include "client/ui/haul.h"

enum {
    LEAST_DRAG = 24, /* In points: more than a hasty click slips. */
    BEFORE_FEET_CM = 50,
};

Haul haul_pressed(Intent begun, SDL_Point at) {
    bool fetches = begun.kind == INTENT_ACT && begun.action.type->operand == OPERAND_ITEM;
    if (!fetches && begun.kind != INTENT_OFFER && begun.kind != INTENT_TAKE_BACK) return (Haul){0};
    return (Haul){HAUL_PRESSED, begun.action.item, at, .has_fetched = fetches};
}

void haul_follow(Haul *haul, SDL_Point pointer, bool is_held, Aim aim) {
    if (haul->phase == HAUL_PRESSED &&
        hypot(pointer.x - haul->pressed_at.x, pointer.y - haul->pressed_at.y) >= LEAST_DRAG)
        haul->phase = HAUL_DRAGGED;
    if (is_held || haul->phase == HAUL_SENT) return;
    haul->phase = haul->phase == HAUL_DRAGGED && aim.kind != AIM_NOTHING ? HAUL_SENT : HAUL_NONE;
    haul->to = aim;
    haul->to.offered = NULL; /* It lasts only for the frame. */
}

Haul haul_to(ObjectId item, Aim to) {
    return (Haul){HAUL_SENT, item, .to = to};
}

Haul haul_to_inventory(const Session *session, ObjectId item) {
    return haul_to(item, (Aim){AIM_WINDOW, .holder = session_self(session)->state.id});
}

Haul haul_to_feet(const Session *session, ObjectId item) {
    const ObjectState *self = &session_self(session)->state;
    Point feet = motion_position(&self->motion, session_time_ms(session)),
          before = {feet.x, feet.y + BEFORE_FEET_CM};
    bool is_free = collision_is_free(atlas_place(session_atlas(session), self->place)->collision, before);
    return haul_to(item, (Aim){AIM_WORLD, .point = is_free ? before : feet});
}

static Intent finish(Haul *haul, Intent last) {
    *haul = (Haul){0};
    return last;
}

static Intent from_hand(Haul *haul, const Session *session) {
    haul->has_fetched = true;
    if (haul->to.kind != AIM_OFFER) return finish(haul, intent_of_left_click(session, haul->to));
    if (haul->has_stowed) return finish(haul, (Intent){.kind = INTENT_NONE});
    haul->has_stowed = true;
    return intent_to_stow(session);
}

static bool has_arrived(const Haul *haul, const Session *session, const Object *item) {
    if (haul->to.kind == AIM_OFFER) return is_on_offer(session, haul->item);
    const Object *under = world_find(session_world(session), haul->to.object);
    bool is_for_bag = under && under != item && under->state.capacity_g;
    return haul->to.kind == AIM_WINDOW && !is_for_bag && id_equal(item->state.holder, haul->to.holder);
}

Intent haul_next(Haul *haul, const Session *session) {
    const Intent nothing = {.kind = INTENT_NONE};
    if (haul->phase != HAUL_SENT || session_is_acting(session)) return nothing;
    const ObjectState *self = &session_self(session)->state;
    const Object *item = world_find(session_world(session), haul->item);
    if (item && id_equal(self->hand, haul->item)) return from_hand(haul, session);
    if (!item || has_arrived(haul, session, item)) return finish(haul, nothing);
    if (haul->to.kind == AIM_OFFER && id_equal(item->state.holder, self->id))
        return finish(haul, (Intent){INTENT_OFFER, .action.item = haul->item});
    if (haul->has_fetched) return finish(haul, nothing);
    haul->has_fetched = true;
    return intent_to_fetch(session, item);
}
