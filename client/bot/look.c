#include "client/bot/bot.h"

#include "client/session/wildlife.h"
#include "common/world/owning.h"

static void add_position(cJSON *json, Point position) {
    cJSON_AddNumberToObject(json, "x", cm_to_metres(position.x));
    cJSON_AddNumberToObject(json, "y", cm_to_metres(position.y));
}

static void add_kilograms(cJSON *json, const char *key, uint64_t grams) {
    cJSON_AddNumberToObject(json, key, (double)grams / 1000);
}

static cJSON *add_object(cJSON *objects, ObjectId id, const char *type, const char *name, Point position,
                         ObjectId holder) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "id", json_id(id));
    cJSON_AddStringToObject(json, "type", type);
    cJSON_AddStringToObject(json, "name", name);
    add_position(json, position);
    cJSON_AddItemToObject(json, "holder", json_id(holder));
    cJSON_AddItemToArray(objects, json);
    return json;
}

static int by_id(const void *left, const void *right) {
    return (*(const Object *const *)left)->state.id.value < (*(const Object *const *)right)->state.id.value
               ? -1
               : 1;
}

static void add_text_or_null(cJSON *json, const char *key, const char *text) {
    cJSON_AddItemToObject(json, key, *text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void describe_figure(const ObjectState *figure, cJSON *json) {
    cJSON_AddStringToObject(json, "class", object_class_name(figure->object_class));
    cJSON_AddItemToObject(json, "owner", json_id(figure->mien.owner));
    cJSON_AddStringToObject(json, "pose", pose_name(figure->mien.pose));
    add_text_or_null(json, "balloon", figure->mien.balloon);
    add_text_or_null(json, "badge", figure->guise.badge);
    add_text_or_null(json, "look", figure->guise.look);
    add_text_or_null(json, "species", figure->mien.looks.species);
}

static void describe_ownership(const Session *session, const ObjectState *container, cJSON *json) {
    const Ownership *ownership = &container->ownership;
    if (owning_is_on_offer(session_atlas(session), container)) cJSON_AddTrueToObject(json, "claimable");
    if (!ownership->owner.value) return;
    cJSON_AddItemToObject(json, "owner", json_id(ownership->owner));
    cJSON_AddStringToObject(json, "owner_name", ownership->owner_name);
    cJSON_AddBoolToObject(json, "locked", ownership->locked);
    cJSON *guests = cJSON_AddArrayToObject(json, "guests");
    for (size_t i = 0; i < ownership->guests_count; i++)
        cJSON_AddItemToArray(guests, json_id(ownership->guests[i]));
}

static void add_replicas(const Session *session, cJSON *objects) {
    ARRAY(const Object *) known = {0};
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(session), &cursor));)
        array_push(&known, object);
    array_sort(&known, by_id);
    ARRAY_EACH (object, &known) {
        const ObjectState *state = &(*object)->state;
        Point position;
        if (!session_position(session, *object, &position)) continue;
        cJSON *json = add_object(objects, state->id, state->type, state->name, position, state->holder);
        if (state->object_class == OBJECT_CLASS_AVATAR) {
            cJSON_AddItemToObject(json, "hand", json_id(state->hand));
            describe_guise(session, state, json);
            continue;
        }
        if (state->object_class == OBJECT_CLASS_FIGURE) describe_figure(state, json);
        if (state->object_class == OBJECT_CLASS_ITEM)
            add_kilograms(json, "weight", object_total_weight_g(*object));
        if (state->capacity_g) add_kilograms(json, "capacity", state->capacity_g);
        describe_ownership(session, state, json);
    }
    array_free(&known);
}

static void add_fixtures(const Session *session, cJSON *objects) {
    const Object *self = session_self(session);
    const Place *place = atlas_place(session_atlas(session), self->state.place);
    Point here = motion_position(&self->state.motion, session_time_ms(session));
    for (const MapObject *fixture = place->objects; fixture < place->objects + place->object_count;
         fixture++) {
        bool is_replicated = fixture->type->kind == KIND_ITEM || fixture->type->kind == KIND_CONTAINER;
        if (is_replicated ||
            !point_within(here, area_nearest(fixture->area, here), session_rules(session)->view_radius_cm))
            continue;
        add_object(objects, fixture->id, fixture->type_name, fixture->name, fixture->position, NO_OBJECT);
    }
}

static int by_beast_id(const void *left, const void *right) {
    return (*(const Beast *const *)left)->id.value < (*(const Beast *const *)right)->id.value ? -1 : 1;
}

static void add_beasts(const Session *session, cJSON *objects) {
    ARRAY(const Beast *) seen = {0};
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(session, &cursor));) array_push(&seen, beast);
    array_sort(&seen, by_beast_id);
    ARRAY_EACH (beast, &seen) {
        const char *species = (*beast)->looks.species;
        Point position = session_beast_position(session, *beast);
        describe_beast(*beast, add_object(objects, (*beast)->id, species, species, position, NO_OBJECT));
    }
    array_free(&seen);
}

static void add_place(cJSON *json, const Atlas *atlas, uint32_t place) {
    const char *title = atlas_place(atlas, place)->title;
    PlaceName name = atlas_place_name(atlas, place);
    cJSON_AddStringToObject(json, "place", title);
    cJSON_AddStringToObject(json, "place_name", place_room_number(place) ? name.text : title);
}

cJSON *look_self(const Session *session) {
    const ObjectState *self = &session_self(session)->state;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "id", json_id(self->id));
    cJSON_AddStringToObject(json, "name", self->name);
    add_position(json, motion_position(&self->motion, session_time_ms(session)));
    add_place(json, session_atlas(session), self->place);
    cJSON_AddStringToObject(json, "node", session_node_name(session));
    cJSON_AddItemToObject(json, "hand", json_id(self->hand));
    cJSON *inventory = cJSON_AddArrayToObject(json, "inventory");
    WORLD_EACH_HELD (item, session_world(session), self->id) {
        if (!item->state.in_hand) cJSON_AddItemToArray(inventory, json_id(item->state.id));
    }
    add_kilograms(json, "load", world_load_g(session_world(session), self->id));
    add_kilograms(json, "capacity", self->capacity_g);
    int cover = session_plant_cover(session, motion_position(&self->motion, session_time_ms(session)));
    if (cover != COVER_NONE) cJSON_AddNumberToObject(json, "cover", cover);
    describe_guise(session, self, json);
    return json;
}

cJSON *look_offered(const ObjectState *item) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "id", json_id(item->id));
    cJSON_AddStringToObject(json, "type", item->type);
    cJSON_AddStringToObject(json, "name", item->name);
    add_kilograms(json, "weight", (uint64_t)item->weight_g + item->load_g);
    return json;
}

void look_describe(const Session *session, cJSON *answer) {
    cJSON_AddItemToObject(answer, "self", look_self(session));
    cJSON *objects = cJSON_AddArrayToObject(answer, "objects");
    add_replicas(session, objects);
    add_fixtures(session, objects);
    add_beasts(session, objects);
}
