#include "server/node/ttls.h"

#include "common/base/text.h"
#include "common/world/containment.h"
#include "common/world/rules.h"
#include "server/node/deeds.h"
#include "server/node/grounds.h"

/* False if there are too many. */
static bool add_containers(const Node *node, ObjectId innermost, ObjectId actor, Transaction *transaction) {
    for (const Master *holder = master_find(node, innermost); holder; holder = master_holder(node, holder)) {
        ObjectId id = holder->object.state.id;
        bool listed = id_equal(id, actor);
        for (size_t i = 0; i < transaction->container_count; i++)
            listed |= id_equal(transaction->containers[i], id);
        if (listed) return true;
        if (transaction->container_count == CONTAINERS_MAX) return false;
        transaction->containers[transaction->container_count++] = id;
    }
    return true;
}

/* 0 for what an avatar carries. */
static CellKey cell_of_ground(const Node *node, ObjectId id) {
    const Master *root = master_root(node, master_find(node, id));
    return root->object.state.object_class == OBJECT_CLASS_AVATAR ? 0 : root->cell;
}

static CellKey destination_cell(const Node *node, const Transaction *transaction) {
    const Whereabouts *to = &transaction->effect.to;
    if (transaction->purpose == FOR_FETCHING) return 0;
    return to->holder.value ? cell_of_ground(node, to->holder) : cell_at(to->place, to->point);
}

/* Notes the cells and the containers at both ends of an item's move. False if there are too many. */
static bool list_surroundings(const Node *node, ObjectId actor, Transaction *transaction) {
    const Effect *effect = &transaction->effect;
    if (effect->kind != EFFECT_MOVE_ITEM) return true;
    transaction->from_cell = cell_of_ground(node, effect->object);
    transaction->to_cell = destination_cell(node, transaction);
    return add_containers(node, master_find(node, effect->object)->object.state.holder, actor, transaction) &&
           add_containers(node, effect->to.holder, actor, transaction);
}

static Result test_container_lock(Node *node, ObjectId id) {
    const Master *container = master_find(node, id);
    if (container->locked) return RESULT_BUSY;
    return transaction_cell_is_open(node, container->cell) ? RESULT_OK : RESULT_UNAVAILABLE;
}

static Result test_locks(Node *node, ObjectId actor, Transaction *trial) {
    const Effect *effect = &trial->effect;
    if (effect->kind == EFFECT_SET_OWNERSHIP) return test_container_lock(node, effect->object);
    if (effect->kind != EFFECT_MOVE_ITEM) return RESULT_OK;
    if (!list_surroundings(node, actor, trial)) return RESULT_TOO_DEEP;
    const Master *item = master_find(node, effect->object);
    bool busy = item->locked || item->reservations;
    for (size_t i = 0; i < trial->container_count; i++) {
        const Master *container = master_find(node, trial->containers[i]);
        /* What another player carries changes only under that player's own lock, as in a trade. */
        if (container->player) return RESULT_REFUSED;
        busy |= container->locked;
    }
    if (busy) return RESULT_BUSY;
    /* Whatever cell the request named: a write behind the release of these would race their next owner. */
    return transaction_cell_is_open(node, trial->from_cell) && transaction_cell_is_open(node, trial->to_cell)
               ? RESULT_OK
               : RESULT_UNAVAILABLE;
}

Result ttls_test(Node *node, const Object *actor, const Act *act, Effect *effect) {
    node->explanation.text[0] = '\0';
    const Master *item = master_find(node, act->item);
    if (item && act->item_version != item->object.state.version) return RESULT_STALE;
    Rules rules = rules_for_outlook(node->config.rules, act->in_first_person);
    Situation situation = {node->masters, node->config.atlas, &rules,
                           actor,         node->now_ms,       &node->explanation};
    Action action = node_action(node, act);
    Result result = controller_decide(node->controller, &situation, &action, effect);
    if (result != RESULT_OK || effect->kind == EFFECT_OPEN) return result;
    if (node->config.directory->store_is_down) return RESULT_STORE_UNAVAILABLE;
    return test_locks(node, actor->state.id, &(Transaction){.effect = *effect});
}

DecidedMessage ttls_decided_without_write(const Node *node, const ObjectState *actor, Result result,
                                          const Effect *effect) {
    DecidedMessage decided = {actor->id, actor->version, .result = result};
    if (result == RESULT_OK) decided.opened = effect->object;
    if (result == RESULT_REFUSED)
        text_copy_clean(decided.message, sizeof decided.message, node->explanation.text);
    return decided;
}

void ttls_add_actor(const Node *node, StoreRequest *write, const ObjectState *actor, uint64_t request) {
    Whereabouts at = {.place = actor->place, .point = actor->motion.to};
    write->action.actors[write->action.actor_count++] =
        (ActorWrite){actor->id, actor->version, location_of(node->config.atlas, at, &write->arena), request,
                     actor->capacity_g};
}

static bool is_with(const Node *node, ObjectId id, const Object *actor) {
    const Master *master = master_find(node, id);
    return master && id_equal(master_root(node, master)->object.state.id, actor->state.id);
}

/* `is_mastered` is false for an item that only stands in, and is loaded once the write has committed. */
static void add_item(const Node *node, Transaction *transaction, StoreRequest *request, bool is_mastered) {
    ActionWrite *write = &request->action;
    const Effect *effect = &transaction->effect;
    const Object *item = world_find(node->masters, effect->object);
    write->items[write->item_count++] =
        (ItemWrite){item->state.id, item->state.version,
                    .to = location_of(node->config.atlas, effect->to, &request->arena)};
    write->loads_items = !is_mastered;
    transaction->locks_object = is_mastered;
    transaction->has_room = effect->to.holder.value && !effect->to.in_hand;
    transaction->weight_g = (uint32_t)object_total_weight_g(item);
    if (transaction->purpose == FOR_PLAYER)
        write->items[0].dropped_ms = grounds_dropped_ms(node, &item->state, effect->to);
}

static void add_ownership(const Node *node, Transaction *transaction, ActionWrite *write) {
    transaction_set_ownership(transaction, write);
    write->claims = !master_find(node, transaction->effect.object)->object.state.ownership.owner.value;
    write->owned_max = node->config.rules.owned_max;
}

static Result ask_nature(Node *node, const Object *actor, const Act *act, const Effect *effect, Row *made,
                         Tamed *tamed, Buffer *receipt) {
    if (effect->kind != EFFECT_MAKE_ITEM && effect->kind != EFFECT_USE_UP_ITEM) return RESULT_OK;
    if (node->nature.yield)
        return node->nature.yield(node->nature.context, &actor->state, act, made, tamed, receipt);
    return id_is_wild(act->target) ? RESULT_GONE : RESULT_BARREN;
}

Result ttls_lock_and_write(Node *node, const Object *actor, const Act *act, const Effect *effect,
                           Epoch asked_by) {
    Row made = {0};
    Buffer receipt = {0};
    DeedMessage deed = deed_describe(node, actor, act, effect);
    Result result = ask_nature(node, actor, act, effect, &made, &deed.tamed, &receipt);
    if (result != RESULT_OK) return result;
    Transaction transaction = {.effect = *effect,
                               .deed = deed,
                               .asked_by = {asked_by},
                               .actor_cell = cell_at(actor->state.place, actor->state.motion.to),
                               .receipt = receipt};
    list_surroundings(node, actor->state.id, &transaction);
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    ActionWrite *write = &request->action;
    ttls_add_actor(node, request, &actor->state, act->request);
    if (effect->kind == EFFECT_MOVE_ITEM)
        add_item(node, &transaction, request, !asked_by || !is_with(node, effect->object, actor));
    if (effect->kind == EFFECT_MOVE_ACTOR)
        write->actors[0].location = location_of(node->config.atlas, effect->to, &request->arena);
    write->makes = effect->kind == EFFECT_MAKE_ITEM;
    write->made = made;
    if (effect->kind == EFFECT_USE_UP_ITEM) write->used_up = effect->object;
    if (effect->kind == EFFECT_SET_OWNERSHIP) add_ownership(node, &transaction, write);
    transaction_submit(node, request, &transaction, act->type);
    return RESULT_OK;
}

Result ttls_write_errand(Node *node, const Object *actor, const ErrandMessage *errand) {
    Transaction transaction = {
        .effect = {EFFECT_MOVE_ITEM, errand->item.id, .to = errand_destination(errand)},
        .purpose = errand->order ? FOR_PLACING : FOR_FETCHING,
        .deed.item = errand->item};
    Result result = test_locks(node, actor ? actor->state.id : NO_OBJECT, &transaction);
    if (result != RESULT_OK) return result;
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    ActionWrite *write = &request->action;
    if (actor) ttls_add_actor(node, request, &actor->state, 0);
    add_item(node, &transaction, request, !errand->order);
    write->items[0].must_match = true;
    write->items[0].order = errand->order;
    if (!errand->order) write->items[0].to = (Location){.place = BACKSTAGE};
    transaction_submit(node, request, &transaction, VERB_GAME);
    return RESULT_OK;
}

void ttls_write_summons(Node *node, const ObjectState *avatar, Whereabouts to) {
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    ObjectState moved = containment_moved(*avatar, to);
    ttls_add_actor(node, request, &moved, 0);
    transaction_submit(node, request,
                       &(Transaction){.effect = {EFFECT_MOVE_ACTOR, .to = to}, .purpose = FOR_SUMMONS}, "");
}

static StoreRequest *making(const Row *made) {
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    request->action.makes = true;
    request->action.made = *made;
    return request;
}

void ttls_write_gift(Node *node, const ObjectState *avatar, const Row *made) {
    StoreRequest *request = making(made);
    ttls_add_actor(node, request, avatar, 0);
    transaction_submit(node, request, &(Transaction){.effect.kind = EFFECT_MAKE_ITEM, .purpose = FOR_ADMIN},
                       VERB_GIFT);
}

Result ttls_write_gift_on_ground(Node *node, Whereabouts to, const Row *made) {
    Transaction transaction = {
        .effect.kind = EFFECT_MAKE_ITEM, .purpose = FOR_ADMIN, .to_cell = cell_at(to.place, to.point)};
    if (containment_check_ground(node->config.atlas, to) != RESULT_OK) return RESULT_BLOCKED;
    if (!transaction_cell_is_open(node, transaction.to_cell)) return RESULT_UNAVAILABLE;
    StoreRequest *request = making(made);
    request->action.made.location = location_of(node->config.atlas, to, &request->arena);
    transaction_submit(node, request, &transaction, VERB_GIFT);
    return RESULT_OK;
}

void ttls_write_for_others(Node *node, StoreRequest *request, const Epoch asked_by[2]) {
    transaction_submit(node, request,
                       &(Transaction){.effect.kind = EFFECT_TRADE, .asked_by = {asked_by[0], asked_by[1]}},
                       "trade");
}

/* This node has only the actor's hand: one item passes between that and what is mastered here, or none. */
static bool crosses_by_hand(const Node *node, const Object *actor, const Effect *effect) {
    if (effect->kind != EFFECT_MOVE_ITEM)
        return effect->kind != EFFECT_MOVE_ACTOR && effect->kind != EFFECT_TRADE;
    bool to_actor = is_with(node, effect->to.holder, actor);
    return is_with(node, effect->object, actor) ? !to_actor : to_actor && effect->to.in_hand;
}

/* The actor and what it holds stand among the masters for as long as the test takes. */
static Result decide_with_stand_ins(Node *node, Epoch from, const ForwardMessage *forward, Effect *effect) {
    const Object *actor = world_put(node->masters, &forward->actor);
    if (forward->held.id.value)
        world_put(node->masters, &forward->held)->unseen_levels = forward->held_levels;
    Result result = ttls_test(node, actor, &forward->act, effect);
    if (result == RESULT_OK && !crosses_by_hand(node, actor, effect)) result = RESULT_REFUSED;
    if (result == RESULT_OK && effect->kind != EFFECT_OPEN)
        result = ttls_lock_and_write(node, actor, &forward->act, effect, from);
    world_remove(node->masters, forward->held.id);
    world_remove(node->masters, forward->actor.id);
    return result;
}

void ttls_decide_forwarded(Node *node, Slot from, const ForwardMessage *forward) {
    const Directory *directory = node->config.directory;
    Epoch asker = directory->members[from].epoch;
    bool has_old_copy = master_find(node, forward->actor.id) || master_find(node, forward->held.id);
    Effect effect = {0};
    Result result = RESULT_UNAVAILABLE;
    if (!has_old_copy && transaction_cell_is_open(node, forward->act.cell))
        result = decide_with_stand_ins(node, asker, forward, &effect);
    if (result != RESULT_OK || effect.kind == EFFECT_OPEN)
        node_reply(node, asker, ttls_decided_without_write(node, &forward->actor, result, &effect));
}
