#include "server/node/errands.h"

#include "common/base/text.h"
#include "common/world/containment.h"
#include "server/node/players.h"
#include "server/node/rooms.h"
#include "server/node/ttls.h"
#include "server/node/walking.h"

enum { SUMMONS_SEARCH_CM = 50 * CM_PER_TILE };

static bool is_at_leisure(const Player *player) {
    return player->phase == PHASE_FREE && !player->undecided;
}

static void await_write(Node *node, Player *player) {
    player->forwarded_to = 0;
    player_enter_phase(node, player, PHASE_WRITING, 0);
}

/* `around` is what the item leaves or joins. If a player carries that, the write is under the player's lock.
 */
static Result write_for(Node *node, const ErrandMessage *errand, const Master *around) {
    Player *player = around ? master_root(node, around)->player : NULL;
    if (!player) return ttls_write_errand(node, NULL, errand);
    if (!is_at_leisure(player)) return RESULT_BUSY;
    Object actor = player->master->object;
    actor.state.motion = motion_standing(walking_whereabouts(player, node->now_ms).point);
    Result result = ttls_write_errand(node, &actor, errand);
    if (result == RESULT_OK) await_write(node, player);
    return result;
}

static Result fetch(Node *node, const ErrandMessage *errand) {
    const Master *item = master_find(node, errand->item.id);
    if (!item && !(rooms_need(node, errand->place) && rooms_need(node, errand->item.place)))
        return RESULT_UNAVAILABLE;
    if (!item || item->player || item->object.state.version != errand->item.version) return RESULT_STALE;
    return write_for(node, errand, item);
}

/* The item stands among the masters for as long as the test takes. */
static Result place(Node *node, const ErrandMessage *errand) {
    const Master *holder = master_find(node, errand->holder);
    if (master_find(node, errand->item.id) || (errand->holder.value && !holder)) return RESULT_UNAVAILABLE;
    Whereabouts to = errand_destination(errand);
    Object *item = world_put(node->masters, &errand->item);
    item->unseen_levels = errand->levels;
    Result result = holder ? containment_check(node->masters, node->config.atlas, item, to)
                           : containment_check_ground(node->config.atlas, to);
    if (result == RESULT_OK) result = write_for(node, errand, holder);
    world_remove(node->masters, errand->item.id);
    return result;
}

static Result start(Node *node, const ErrandMessage *errand) {
    if (node->config.directory->store_is_down) return RESULT_STORE_UNAVAILABLE;
    if (errand->avatar.value && !player_find(node, errand->avatar)) {
        players_load_offstage(node, errand->avatar);
        return RESULT_UNAVAILABLE;
    }
    rooms_need(node, errand->place);
    return errand->order ? place(node, errand) : fetch(node, errand);
}

void errands_run(Node *node, const ErrandMessage *errand) {
    Result result = start(node, errand);
    if (result != RESULT_OK) node_report_errand(node, &errand->item, result);
}

static bool find_landing(const Atlas *atlas, const SummonsMessage *summons, Whereabouts *to) {
    const Place *map = atlas_place(atlas, summons->place);
    *to = (Whereabouts){.place = summons->place};
    return map && !atlas_is_template(atlas, summons->place) &&
           collision_nearest_free(map->collision, summons->point, SUMMONS_SEARCH_CM, &to->point);
}

void errands_summon(Node *node, const SummonsMessage *summons) {
    Player *player = player_find(node, summons->avatar);
    Whereabouts to;
    if (!player || !is_at_leisure(player) || player->offstage ||
        player->master->object.state.version != summons->version || node->config.directory->store_is_down ||
        !find_landing(node->config.atlas, summons, &to))
        return;
    ttls_write_summons(node, &player->master->object.state, to);
    await_write(node, player);
}

static Result give(Node *node, Player *player, const Row *made) {
    if (!player || !player->master || player->offstage) return RESULT_GONE;
    if (!is_at_leisure(player)) return RESULT_BUSY;
    ObjectState avatar = player->master->object.state;
    if (avatar.hand.value) return RESULT_HAND_FULL;
    avatar.motion = motion_standing(walking_whereabouts(player, node->now_ms).point);
    ttls_write_gift(node, &avatar, made);
    await_write(node, player);
    return RESULT_ACTION_PENDING;
}

Result errands_make(Node *node, const ObjectType *type, Whereabouts to) {
    if (node->config.directory->store_is_down) return RESULT_STORE_UNAVAILABLE;
    Row made = {.weight_g = type->weight_g, .capacity_g = type->capacity_g};
    text_copy_clean(made.type, sizeof made.type, type->name);
    if (to.holder.value) return give(node, player_find(node, to.holder), &made);
    Result result = ttls_write_gift_on_ground(node, to, &made);
    return result == RESULT_OK ? RESULT_ACTION_PENDING : result == RESULT_UNAVAILABLE ? RESULT_GONE : result;
}
