#include "server/store/reconcile.h"

#include "common/base/id_map.h"
#include "common/base/text.h"
#include "common/world/containment.h"

enum { RESCUE_SEARCH_CM = 100 * CM_PER_TILE };

typedef struct {
    Object object;
    const Row *saved; /* NULL if it is new. */
    const MapObject *source;
    bool own_weight, own_capacity;
    bool asleep;      /* In a place that the atlas lacks. */
    bool backstage;   /* And so asleep too. */
    bool follows_map; /* No player has moved it, or anything that it is in. */
    bool removed;
} Entry;

typedef struct {
    const Atlas *atlas;
    const Rules *rules;
    World *world;
    ARRAY(Entry *) entries; /* In id order, so that the outcome does not depend on hashing. */
    IdMap by_origin;
    Collision **reachable; /* By map; worked out when first needed. */
    Random random;
    StoreRequest *edit;
    Reconciled *summary;
} Job;

static bool class_of(const MapObject *source, ObjectClass *object_class) {
    *object_class = source->type->kind == KIND_ITEM ? OBJECT_CLASS_ITEM : OBJECT_CLASS_CONTAINER;
    return source->type->kind == KIND_ITEM || source->type->kind == KIND_CONTAINER;
}

static Entry *holder_of(const Job *job, const Entry *entry) {
    return (Entry *)world_find(job->world, entry->object.state.holder);
}

static const ObjectType *type_of(const Job *job, const Entry *entry) {
    return types_find(atlas_types(job->atlas), entry->object.state.type);
}

/* Its type may be the subgame's own, or one that the subgame has redefined. */
static bool is_from_subgame(const Entry *entry) {
    return entry->saved && row_is_from_subgame(entry->saved);
}

static Entry *add_entry(Job *job, const ObjectState *state) {
    Entry *entry = (Entry *)world_put(job->world, state);
    entry->source = atlas_object(job->atlas, state->origin);
    array_push(&job->entries, entry);
    /* Of an item that grows back, the latest is the one that may still stand on its spot. */
    if (state->origin.value) id_map_put(&job->by_origin, state->origin.value, entry);
    return entry;
}

static void load(Job *job, const Rows *rows) {
    ARRAY_EACH (row, rows) {
        ObjectState state;
        bool has_place = row_to_state(row, job->atlas, &state);
        bool starts_again = !has_place && row->object_class == OBJECT_CLASS_AVATAR;
        if (starts_again) state.motion.to = atlas_spawn_point(job->atlas, &job->random);
        job->summary->rescued += starts_again;
        Entry *entry = add_entry(job, &state);
        entry->saved = row;
        entry->own_weight = row->own_weight;
        entry->own_capacity = row->own_capacity;
        entry->asleep = !has_place && !starts_again;
    }
    ARRAY_EACH (each, &job->entries) {
        Entry *entry = *each;
        entry->follows_map = true;
        for (const Entry *at = entry; at; at = holder_of(job, at)) {
            entry->asleep |= at->asleep;
            entry->backstage |= location_is_backstage(at->saved->location);
            entry->follows_map &= at->saved->origin.value && !at->saved->moved;
        }
        if (!entry->object.state.holder.value) containment_recount(job->world, &entry->object);
    }
}

/* The same Tiled object under the same name is the same thing, though its class has changed. */
static void follow_change_of_class(Job *job, const MapObject *source, const char *former_class) {
    ObjectId former = atlas_id_with_class(job->atlas, source, former_class);
    Entry *entry = id_map_get(&job->by_origin, former.value);
    ObjectClass wanted;
    if (!entry || entry->source || !class_of(source, &wanted) ||
        id_map_get(&job->by_origin, source->id.value))
        return;
    ObjectState *state = &entry->object.state;
    if (wanted != state->object_class || strcmp(state->name, source->name) != 0) return;
    id_map_remove(&job->by_origin, former.value);
    id_map_put(&job->by_origin, source->id.value, entry);
    entry->source = source;
    state->origin = source->id;
    text_copy_clean(state->type, sizeof state->type, source->type->name);
}

static void follow_changes_of_class(Job *job) {
    IdMap tried = {0}; /* Each former class once. */
    ARRAY_EACH (entry, &job->entries) {
        const char *former_class = (*entry)->saved->type;
        uint64_t key = hash_bytes(HASH_START, former_class, strlen(former_class)) | 1;
        if ((*entry)->source || !(*entry)->saved->origin.value || id_map_get(&tried, key)) continue;
        id_map_put(&tried, key, *entry);
        for (uint32_t index = 0; index < atlas_place_count(job->atlas); index++) {
            const Place *place = atlas_place(job->atlas, index);
            for (size_t i = 0; i < place->object_count; i++)
                follow_change_of_class(job, &place->objects[i], former_class);
        }
    }
    id_map_free(&tried);
}

static bool map_has_dropped(const Job *job, const Entry *entry) {
    if (entry->asleep || !entry->follows_map) return false;
    if (!entry->source) return true;
    ObjectClass wanted;
    return type_of(job, entry) &&
           (!class_of(entry->source, &wanted) || wanted != entry->object.state.object_class);
}

static void remove_entry(Job *job, Entry *entry) {
    const ObjectState *root = &world_root(job->world, &entry->object)->state;
    Whereabouts ground = {.place = root->place, .point = root->motion.to};
    for (Object *item; (item = world_first_held(job->world, entry->object.state.id));)
        containment_move(job->world, item, ground);
    containment_move(job->world, &entry->object, ground);
    entry->removed = true;
    id_map_remove(&job->by_origin, entry->object.state.origin.value);
    array_push(&job->edit->removed, entry->object.state.id);
    job->edit->ledger.items_removed += entry->object.state.object_class == OBJECT_CLASS_ITEM;
    job->summary->removed++;
}

static void add_new_objects(Job *job, const Place *place) {
    for (const MapObject *source = place->objects; source < place->objects + place->object_count; source++) {
        ObjectState state = {.origin = source->id};
        if (!class_of(source, &state.object_class) || id_map_get(&job->by_origin, source->id.value)) continue;
        state.id.value = job->edit->ledger.next_id++;
        text_copy_clean(state.type, sizeof state.type, source->type->name);
        add_entry(job, &state)->follows_map = true;
        job->edit->ledger.items_made += state.object_class == OBJECT_CLASS_ITEM;
        job->summary->added++;
    }
}

static bool is_in_play(const Entry *entry) {
    return !entry->asleep && !entry->removed;
}

static Whereabouts ground_of(const MapObject *source) {
    while (source->inside) source = source->inside;
    return (Whereabouts){.place = source->place, .point = source->position};
}

static void put_back_inside(Job *job, Entry *entry) {
    const Entry *holder = id_map_get(&job->by_origin, entry->source->inside->id.value);
    if (!holder || !is_in_play(holder) || !holder->follows_map) return;
    Whereabouts inside = {.holder = holder->object.state.id};
    if (containment_check(job->world, job->atlas, &entry->object, inside) == RESULT_OK)
        containment_move(job->world, &entry->object, inside);
}

typedef struct {
    uint32_t weight_g, capacity_g;
} Figures;

static Figures wanted_figures(const Job *job, const Entry *entry) {
    const ObjectState *state = &entry->object.state;
    const ObjectType *type = is_from_subgame(entry) ? NULL : type_of(job, entry);
    if (state->object_class == OBJECT_CLASS_AVATAR) return (Figures){0, job->rules->inventory_g};
    if (type && entry->source) return (Figures){entry->source->weight_g, entry->source->capacity_g};
    return (Figures){type && !entry->own_weight ? type->weight_g : state->weight_g,
                     type && !entry->own_capacity ? type->capacity_g : state->capacity_g};
}

static void copy_from_map(const Job *job, Entry *entry) {
    if (!entry->source || !type_of(job, entry)) return;
    text_copy_clean(entry->object.state.name, sizeof entry->object.state.name, entry->source->name);
    entry->own_weight = entry->source->overrides_weight;
    entry->own_capacity = entry->source->overrides_capacity;
}

static bool bearers_have_room(const Job *job, const Object *item, uint32_t extra_g) {
    for (const Object *bearer = item; (bearer = containment_bearer(job->world, bearer));) {
        if (world_load_g(job->world, bearer->state.id) + extra_g > bearer->state.capacity_g) return false;
    }
    return true;
}

/* A change that would overfill a holder waits for a later start, rather than spill what a player owns. */
static void set_weight(Job *job, Entry *entry, bool may_rise) {
    ObjectState *state = &entry->object.state;
    uint32_t wanted_g = wanted_figures(job, entry).weight_g;
    if (wanted_g == state->weight_g) return;
    if (wanted_g > state->weight_g &&
        !(may_rise && bearers_have_room(job, &entry->object, wanted_g - state->weight_g)))
        return;
    state->weight_g = wanted_g;
    containment_recount_outwards(job->world, state->holder);
}

static void set_capacity(Job *job, Entry *entry) {
    ObjectState *state = &entry->object.state;
    uint32_t load_g = (uint32_t)world_load_g(job->world, state->id),
             wanted_g = wanted_figures(job, entry).capacity_g;
    state->capacity_g = wanted_g > load_g ? wanted_g : load_g;
    if (!state->capacity_g && world_first_held(job->world, state->id)) state->capacity_g = 1;
}

static bool is_walled_in(const Job *job, const ObjectState *state, const Collision *reachable) {
    Point at = state->motion.to, unused;
    if (state->object_class == OBJECT_CLASS_AVATAR) return !collision_is_free(reachable, at);
    /* An item dropped over a fence stays there. */
    return !collision_is_free(atlas_place(job->atlas, state->place)->collision, at) ||
           !collision_nearest_free(reachable, at, job->rules->reach_cm + COLLISION_SQUARE_CM, &unused);
}

static void rescue_if_walled_in(Job *job, ObjectState *state) {
    Collision **reachable = &job->reachable[atlas_map_of(job->atlas, state->place)];
    if (!*reachable) *reachable = atlas_reachable_ground(job->atlas, state->place);
    if (!is_walled_in(job, state, *reachable)) return;
    if (!collision_nearest_free(*reachable, state->motion.to, RESCUE_SEARCH_CM, &state->motion.to)) {
        state->place = 0;
        state->motion.to = atlas_spawn_point(job->atlas, &job->random);
    }
    job->summary->rescued++;
}

static bool row_differs(const Row *a, const Row *b) {
    return !location_equal(a->location, b->location) || !id_equal(a->origin, b->origin) ||
           strcmp(a->name, b->name) != 0 || a->weight_g != b->weight_g || a->capacity_g != b->capacity_g ||
           a->own_weight != b->own_weight || a->own_capacity != b->own_capacity;
}

static void write_if_changed(Job *job, const Entry *entry) {
    const ObjectState *state = &entry->object.state;
    Row row = entry->saved ? *entry->saved : (Row){.id = state->id, .object_class = state->object_class};
    row.origin = state->origin;
    memcpy(row.type, state->type, sizeof row.type);
    memcpy(row.name, state->name, sizeof row.name);
    Whereabouts at = {state->holder, state->in_hand, state->place, state->motion.to};
    row.location = location_of(job->atlas, at, &job->edit->arena);
    row.weight_g = state->weight_g;
    row.capacity_g = state->capacity_g;
    row.own_weight = entry->own_weight;
    row.own_capacity = entry->own_capacity;
    if (entry->saved && !row_differs(&row, entry->saved)) return;
    job->summary->changed += entry->saved != NULL;
    row.version++;
    array_push(&job->edit->rows, row);
}

/* What follows the map is laid on the ground first, so that new weights never depend on the old packing. */
static void unpack_and_lighten(Job *job, Entry *entry) {
    copy_from_map(job, entry);
    if (entry->follows_map && type_of(job, entry))
        containment_move(job->world, &entry->object, ground_of(entry->source));
    set_weight(job, entry, false);
}

static void make_heavier(Job *job, Entry *entry) {
    set_weight(job, entry, true);
}

static void settle(Job *job, Entry *entry) {
    if (entry->follows_map && entry->source->inside && type_of(job, entry)) put_back_inside(job, entry);
    /* What is lent stays where its subgame believes it to be. */
    if (!entry->follows_map && !entry->object.state.holder.value && !entry->saved->lent)
        rescue_if_walled_in(job, &entry->object.state);
}

static void each_in_play(Job *job, void (*step)(Job *job, Entry *entry)) {
    ARRAY_EACH (entry, &job->entries) {
        if (is_in_play(*entry)) step(job, *entry);
    }
}

static void finish(Job *job) {
    ARRAY_EACH (entry, &job->entries) {
        job->summary->without_place += (*entry)->asleep && !(*entry)->backstage;
        if (!is_in_play(*entry)) continue;
        job->summary->without_type += !type_of(job, *entry) && !is_from_subgame(*entry);
        write_if_changed(job, *entry);
    }
    for (uint32_t i = 0; i < atlas_place_count(job->atlas); i++) {
        if (job->reachable[i]) collision_destroy(job->reachable[i]);
    }
    free(job->reachable);
    id_map_free(&job->by_origin);
    array_free(&job->entries);
    world_destroy(job->world);
}

StoreRequest *reconcile(const StoreRequest *saved, const Atlas *atlas, const Rules *rules,
                        Reconciled *summary) {
    *summary = (Reconciled){0};
    Job job = {
        .atlas = atlas,
        .rules = rules,
        .world = world_create(sizeof(Entry)),
        .reachable = memory_alloc(atlas_place_count(atlas), sizeof(Collision *)),
        .edit = store_request_create(STORE_EDIT, 0),
        .summary = summary,
    };
    job.edit->ledger = saved->ledger;
    load(&job, &saved->rows);
    follow_changes_of_class(&job);
    ARRAY_EACH (entry, &job.entries) {
        if (map_has_dropped(&job, *entry)) remove_entry(&job, *entry);
    }
    for (uint32_t i = 0; i < atlas_place_count(atlas); i++) add_new_objects(&job, atlas_place(atlas, i));
    each_in_play(&job, unpack_and_lighten);
    each_in_play(&job, set_capacity);
    each_in_play(&job, make_heavier);
    each_in_play(&job, settle);
    finish(&job);
    return job.edit;
}
