#include "server/core/favours.h"

static Result make(Node *node, const Atlas *atlas, const FavourMessage *favour, int64_t now_ms) {
    const ObjectType *type = types_find(atlas_types(atlas), favour->type);
    if (!type || !atlas_place(atlas, favour->place)) return RESULT_REFUSED;
    return node_make_item(
        node, type,
        (Whereabouts){favour->avatar, favour->kind == FAVOUR_KIND_GIVE, favour->place, favour->point},
        now_ms);
}

Result favours_begin(Node *node, const Atlas *atlas, const FavourMessage *favour, int64_t now_ms) {
    if (favour->kind == FAVOUR_KIND_GIVE || favour->kind == FAVOUR_KIND_LAY_DOWN)
        return make(node, atlas, favour, now_ms);
    if (favour->kind == FAVOUR_KIND_FREE) return node_free_container(node, favour->avatar, now_ms);
    const Object *avatar = world_find(node_masters(node), favour->avatar);
    if (!avatar) return RESULT_GONE;
    if (favour->kind == FAVOUR_KIND_LOCATE) return RESULT_OK;
    if (node_is_locked(node, favour->avatar)) return RESULT_BUSY;
    node_summon(node, &(SummonsMessage){favour->avatar, avatar->state.version, favour->place, favour->point},
                now_ms);
    return node_is_locked(node, favour->avatar) ? RESULT_ACTION_PENDING : RESULT_BUSY;
}

/* The avatar or the container is locked for that write, so there can be no other. */
bool favours_is_write_of(const FavourMessage *favour, const StoreRequest *request) {
    const ActionWrite *write = &request->action;
    if (request->kind != STORE_COMMIT_ACTION) return false;
    if (favour->kind == FAVOUR_KIND_FREE)
        return write->sets_ownership && id_equal(write->containers[0], favour->avatar);
    if (favour->kind == FAVOUR_KIND_LAY_DOWN) /* What regrows has an origin, and writes complete in order. */
        return write->makes && !write->actor_count && !write->made.origin.value;
    return id_equal(write->actors[0].id, favour->avatar);
}

FavourDoneMessage favours_describe(const Node *node, const FavourMessage *favour, Result result,
                                   int64_t now_ms) {
    const Object *avatar = world_find(node_masters(node), favour->avatar);
    if (!avatar) return (FavourDoneMessage){favour->ticket, .result = result};
    return (FavourDoneMessage){favour->ticket, result, avatar->state.place,
                               motion_position(&avatar->state.motion, now_ms)};
}
