#include "server/node/grounds.h"

#include "common/base/text.h"
#include "common/world/containment.h"
#include "common/world/litter.h"

enum {
    CHORES_MAX_PER_TICK =
        20, /* After a long stop all the litter is due, and players must not wait behind it. */
    RETRY_MS = 1000,
};

/* An appointment's owner. Its key is the item for the first, and the map's object for the others. */
enum { CHORE_CLEAR, CHORE_REGROW, CHORE_RESTORE };

static void plan(Node *node, uint64_t chore, ObjectId about, int64_t due_ms) {
    agenda_set(&node->grounds.agenda, (Appointment){chore, about.value, .due_ms = due_ms});
}

static void put_off(Node *node, Appointment chore, int64_t delay_ms) {
    chore.due_ms = node->now_ms + delay_ms;
    agenda_add(&node->grounds.agenda, chore);
}

static bool can_write_in(Node *node, CellKey cell) {
    return !node->config.directory->store_is_down && transaction_cell_is_open(node, cell);
}

/* Litter. */

static int64_t litter_ms(const Node *node, uint32_t place) {
    return rules_litter_ms(&node->config.rules, node->config.atlas, place);
}

int64_t grounds_dropped_ms(const Node *node, const ObjectState *item, Whereabouts to) {
    return !to.holder.value && !item->lent && litter_ms(node, to.place) ? node->now_ms : 0;
}

void grounds_set_dropped(Node *node, Master *item, int64_t dropped_ms) {
    const ObjectState *state = &item->object.state;
    int64_t lies_ms = dropped_ms ? litter_ms(node, state->place) : 0;
    item->is_litter = lies_ms != 0;
    if (item->is_litter) plan(node, CHORE_CLEAR, state->id, dropped_ms + lies_ms);
}

static void write_removal(Node *node, Appointment chore, const ObjectState *item) {
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    request->action.used_up = item->id;
    Transaction transaction = {.effect = {.kind = EFFECT_USE_UP_ITEM, .object = item->id},
                               .purpose = FOR_GROUNDS,
                               .deed.item = *item,
                               .chore = chore,
                               .locks_object = true};
    transaction_submit(node, request, &transaction, VERB_LITTER);
}

static void clear(Node *node, Appointment chore) {
    const Master *item = master_find(node, (ObjectId){chore.key});
    if (!item || !item->is_litter) return;
    const ObjectState *state = &item->object.state;
    if (world_first_held(node->masters, state->id)) {
        put_off(node, chore, litter_ms(node, state->place));
    } else if (item->locked || item->reservations || !can_write_in(node, item->cell)) {
        put_off(node, chore, RETRY_MS);
    } else {
        write_removal(node, chore, state);
    }
}

/* Regrowth. */

static int64_t regrowth_ms(const Node *node, const MapObject *source) {
    return node->config.rules.regrows ? customs_regrowth_ms(source) : 0;
}

static Whereabouts ground_under(const MapObject *source) {
    while (source->inside) source = source->inside;
    return (Whereabouts){.place = source->place, .point = source->position};
}

static CellKey cell_under(const MapObject *source) {
    Whereabouts ground = ground_under(source);
    return cell_at(ground.place, ground.point);
}

static Row row_of(const MapObject *source) {
    Row row = {.weight_g = source->weight_g,
               .capacity_g = source->capacity_g,
               .own_weight = source->overrides_weight,
               .own_capacity = source->overrides_capacity,
               .origin = source->id};
    text_copy_clean(row.type, sizeof row.type, source->type->name);
    text_copy_clean(row.name, sizeof row.name, source->name);
    return row;
}

/* The container that the map puts it in, if that is public and has room. Else NULL. */
static const Master *container_with_room(const Node *node, const MapObject *source) {
    const Cell *cell = source->inside ? grid_find(&node->grid, cell_under(source)) : NULL;
    Object item = {.state.weight_g = source->weight_g};
    for (size_t i = 0; cell && i < cell->members.count; i++) {
        const ObjectState *holder = &cell->members.items[i]->state;
        if (holder->object_class != OBJECT_CLASS_CONTAINER || !id_equal(holder->origin, source->inside->id))
            continue;
        Result room =
            containment_check(node->masters, node->config.atlas, &item, (Whereabouts){.holder = holder->id});
        return room == RESULT_OK && !holder->ownership.owner.value ? (const Master *)cell->members.items[i]
                                                                   : NULL;
    }
    return NULL;
}

/* The store refuses it if the spot is not bare after all, so an appointment that is out of date does no harm.
 */
static void write_growth(Node *node, Appointment chore, const MapObject *source, const Master *container) {
    Whereabouts to = container ? (Whereabouts){.holder = container->object.state.id} : ground_under(source);
    StoreRequest *request = store_request_create(STORE_COMMIT_ACTION, 0);
    request->action.makes = true;
    request->action.made = row_of(source);
    request->action.made.location = location_of(node->config.atlas, to, &request->arena);
    request->action.made_is_unique = chore.owner == CHORE_RESTORE;
    Transaction transaction = {.effect = {.kind = EFFECT_MAKE_ITEM, .to = to},
                               .purpose = FOR_GROUNDS,
                               .chore = chore,
                               .has_room = container != NULL,
                               .weight_g = source->weight_g,
                               .containers = {to.holder},
                               .container_count = container != NULL};
    transaction_submit(node, request, &transaction, VERB_REGROW);
}

static void grow(Node *node, Appointment chore) {
    const MapObject *source = atlas_object(node->config.atlas, (ObjectId){chore.key});
    if (directory_tenure(node->config.directory, cell_under(source)) == TENURE_NONE) return;
    const Master *container = container_with_room(node, source);
    if (!can_write_in(node, cell_under(source)) || (container && container->locked)) {
        put_off(node, chore, RETRY_MS);
    } else if (source->inside && !container && chore.owner == CHORE_REGROW) {
        put_off(node, chore, regrowth_ms(node, source));
    } else {
        write_growth(node, chore, source, container);
    }
}

static void plan_regrowth(Node *node, const MapObject *source) {
    int64_t delay_ms = regrowth_ms(node, source);
    if (delay_ms) plan(node, CHORE_REGROW, source->id, node->now_ms + delay_ms);
}

void grounds_note_move(Node *node, Master *item) {
    if (item->is_unmoved) plan_regrowth(node, atlas_object(node->config.atlas, item->object.state.origin));
    item->is_unmoved = false;
}

void grounds_note_claim(Node *node, const StoreRequest *claim) {
    IdMap taken = {0}, standing = {0};
    ARRAY_EACH (cell, &claim->cells) {
        if (cell->owner == node->config.directory->members[THIS_MEMBER].epoch)
            id_map_put_number(&taken, cell->key, 1);
    }
    ARRAY_EACH (row, &claim->rows) {
        if (row->origin.value && !row->moved) id_map_put_number(&standing, row->origin.value, 1);
    }
    ARRAY_EACH (source, &node->grounds.regrowers) {
        if (id_map_get_number(&taken, cell_under(*source)) &&
            !id_map_get_number(&standing, (*source)->id.value))
            plan_regrowth(node, *source);
    }
    id_map_free(&taken);
    id_map_free(&standing);
}

/* A map's only axe must not be lost for good. If this word goes astray, the next start puts the axe back. */
void grounds_note_vanished(Node *node, ObjectId origin) {
    const MapObject *source = atlas_object(node->config.atlas, origin);
    if (source && source->type->kind == KIND_ITEM && !regrowth_ms(node, source))
        plan(node, CHORE_RESTORE, origin, node->now_ms);
}

void grounds_written(Node *node, const Transaction *transaction, StoreStatus status) {
    if (status == STORE_FAILED) put_off(node, transaction->chore, RETRY_MS);
    ObjectId origin = transaction->deed.item.origin;
    if (status == STORE_OK && origin.value)
        post_send(&node->to_nodes, node->config.directory->linked_nodes,
                  &(Message){MESSAGE_VANISHED, .vanished = {origin}});
}

void grounds_tick(Node *node) {
    Appointment chore;
    for (int i = 0; i < CHORES_MAX_PER_TICK && agenda_take(&node->grounds.agenda, node->now_ms, &chore); i++)
        (chore.owner == CHORE_CLEAR ? clear : grow)(node, chore);
}

void grounds_begin(Node *node) {
    for (uint32_t index = 0; index < atlas_place_count(node->config.atlas); index++) {
        const Place *place = atlas_place(node->config.atlas, index);
        for (size_t i = 0; i < place->object_count; i++) {
            if (regrowth_ms(node, &place->objects[i]))
                array_push(&node->grounds.regrowers, &place->objects[i]);
        }
    }
}

void grounds_free(Node *node) {
    agenda_free(&node->grounds.agenda);
    array_free(&node->grounds.regrowers);
}
