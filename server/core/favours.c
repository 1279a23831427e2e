#include "server/core/favours.h"

Result favours_begin(Node *node, const Atlas *atlas, const FavourMessage *favour, int64_t now_ms) {
    (void)atlas;
    const Object *avatar = world_find(node_masters(node), favour->avatar);
    if (!avatar) return RESULT_GONE;
    if (favour->kind == FAVOUR_KIND_LOCATE) return RESULT_OK;
    if (node_is_locked(node, favour->avatar)) return RESULT_BUSY;
    node_summon(node, &(SummonsMessage){favour->avatar, avatar->state.version, favour->place, favour->point},
                now_ms);
    return node_is_locked(node, favour->avatar) ? RESULT_ACTION_PENDING : RESULT_BUSY;
}

/* The avatar is locked for that write, so there can be no other. */
bool favours_is_write_of(const FavourMessage *favour, const StoreRequest *request) {
    return request->kind == STORE_COMMIT_ACTION && id_equal(request->action.actors[0].id, favour->avatar);
}

FavourDoneMessage favours_describe(const Node *node, const FavourMessage *favour, Result result,
                                   int64_t now_ms) {
    const Object *avatar = world_find(node_masters(node), favour->avatar);
    if (!avatar) return (FavourDoneMessage){favour->ticket, .result = result};
    return (FavourDoneMessage){favour->ticket, result, avatar->state.place,
                               motion_position(&avatar->state.motion, now_ms)};
}
