#include "client/ui/intent.h"

#include "client/render/scene.h"
#include "client/session/wildlife.h"
#include "client/ui/game_actions.h"

static Intent act(const Session *session, const char *type, Action action) {
    action.type = session_action_type(session, type);
    return (Intent){.kind = INTENT_ACT, .action = action};
}

ObjectId aim_target(Aim aim) {
    return aim.object.value   ? aim.object
           : aim.player.value ? aim.player
           : aim.beast.value  ? aim.beast
                              : aim.figure;
}

Intent intent_to_walk(Aim aim) {
    return (Intent){.kind = aim.kind == AIM_WORLD ? INTENT_WALK : INTENT_NONE, .point = aim.point};
}

const MapObject *aim_door(const Session *session, Aim aim) {
    if (aim.kind != AIM_WORLD) return NULL;
    return atlas_door_at(session_atlas(session), session_self(session)->state.place, aim.point);
}

static Intent with_full_hand(const Session *session, Aim aim, const Object *object) {
    bool takes_it =
        object && object->state.capacity_g && !id_equal(aim.object, session_self(session)->state.hand);
    if (takes_it) return act(session, "put", (Action){.target = aim.object});
    if (aim.kind == AIM_WINDOW) return act(session, "put", (Action){.target = aim.holder});
    return aim_door(session, aim) ? intent_to_walk(aim) : act(session, "drop", (Action){.point = aim.point});
}

bool is_on_offer(const Session *session, ObjectId item) {
    const Trade *trade = session_trade(session);
    for (size_t i = 0; trade && i < trade->gives_count; i++)
        if (id_equal(trade->gives[i], item)) return true;
    return false;
}

static Intent change_offer(const Session *session, ObjectId item) {
    if (!item.value) return (Intent){.kind = INTENT_NONE};
    return (Intent){is_on_offer(session, item) ? INTENT_TAKE_BACK : INTENT_OFFER, .action.item = item};
}

Intent intent_to_trade(ObjectId partner) {
    return (Intent){INTENT_TRADE, .action.target = partner};
}

Intent intent_to_examine(ObjectId animal) {
    return (Intent){animal.value ? INTENT_EXAMINE : INTENT_NONE, .action.target = animal};
}

Intent intent_to_hunt(const Session *session, ObjectId animal) {
    return animal.value ? act(session, "hunt", (Action){.target = animal}) : (Intent){.kind = INTENT_NONE};
}

Intent intent_to_tame(const Session *session, ObjectId animal) {
    const Object *held = world_find(session_world(session), session_self(session)->state.hand);
    bool has_food =
        held && type_is_a(types_find(atlas_types(session_atlas(session)), held->state.type), "food");
    return animal.value && has_food ? act(session, "tame", (Action){.target = animal})
                                    : (Intent){.kind = INTENT_NONE};
}

Intent intent_to_inspect(ObjectId figure) {
    return (Intent){figure.value ? INTENT_INSPECT : INTENT_NONE, .action.target = figure};
}

Intent intent_to_tend(const Session *session, Aim aim) {
    bool is_ground = aim.kind == AIM_WORLD && !aim_target(aim).value;
    if (!is_ground || session_plant_cover(session, aim.point) == COVER_NONE)
        return (Intent){.kind = INTENT_NONE};
    const Object *held = world_find(session_world(session), session_self(session)->state.hand);
    if (held && strcmp(held->state.type, "seeds") != 0) return (Intent){.kind = INTENT_NONE};
    return act(session, held ? "plant" : "gather", (Action){.point = aim.point});
}

Intent intent_of_left_click(const Session *session, Aim aim) {
    if (aim.kind == AIM_NOTHING) return (Intent){.kind = INTENT_NONE};
    ObjectId held = session_self(session)->state.hand;
    if (aim.kind == AIM_OFFER) return change_offer(session, held.value ? held : aim.object);
    const Object *object = world_find(session_world(session), aim.object), *self = session_self(session);
    Intent play = game_action_on_figure(session, aim.figure);
    if (play.kind != INTENT_NONE) return play;
    Intent taming = intent_to_tame(session, aim.beast);
    if (taming.kind != INTENT_NONE) return taming;
    if (self->state.hand.value) return with_full_hand(session, aim, object);
    if (session_trade(session) && id_equal(aim.holder, self->state.id))
        return change_offer(session, aim.object);
    const Object *player = world_find(session_world(session), aim.player);
    if (player && !scene_disguises(session, player) && !session_trade(session))
        return intent_to_trade(aim.player);
    if (aim.beast.value) return intent_to_examine(aim.beast);
    if (!object) return intent_to_walk(aim);
    if (object->state.object_class == OBJECT_CLASS_CONTAINER)
        return act(session, "open", (Action){.target = aim.object});
    return act(session, aim.kind == AIM_WINDOW ? "get" : "take", (Action){.item = aim.object});
}

Intent intent_of_right_click(const Session *session, Aim aim) {
    const Object *object = world_find(session_world(session), aim.object);
    if (object && object->state.capacity_g) return act(session, "open", (Action){.target = aim.object});
    return intent_to_walk(aim);
}

Intent intent_to_fetch(const Session *session, const Object *item) {
    return act(session, item->state.holder.value ? "get" : "take", (Action){.item = item->state.id});
}

Intent intent_to_stow(const Session *session) {
    return act(session, "put", (Action){.target = session_self(session)->state.id});
}

const char *intent_label(Intent intent) {
    static const char *const labels[INTENT_PLAY + 1] = {
        [INTENT_WALK] = "Walk here",      [INTENT_TRADE] = "Trade",     [INTENT_OFFER] = "Offer",
        [INTENT_TAKE_BACK] = "Take back", [INTENT_EXAMINE] = "Examine", [INTENT_INSPECT] = "Examine",
        [INTENT_STOW] = "Stow",           [INTENT_PUT_DOWN] = "Drop",   [INTENT_WHISPER] = "Whisper"};
    return intent.kind == INTENT_ACT ? intent.action.type->label : labels[intent.kind];
}
