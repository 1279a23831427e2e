#include "server/store/row.h"

const Row *rows_find(const Rows *rows, ObjectId id) {
    ARRAY_EACH (row, rows) {
        if (id_equal(row->id, id)) return row;
    }
    return NULL;
}

static const char *name_of_place(const Atlas *atlas, uint32_t place, Arena *arena) {
    if (!place_room_number(place)) return atlas_place(atlas, place)->name;
    PlaceName name = atlas_place_name(atlas, place);
    return arena_copy_text(arena, name.text, strlen(name.text));
}

Location location_of(const Atlas *atlas, Whereabouts whereabouts, Arena *arena) {
    if (whereabouts.holder.value)
        return (Location){.holder = whereabouts.holder, .in_hand = whereabouts.in_hand};
    return (Location){.place = name_of_place(atlas, whereabouts.place, arena), .point = whereabouts.point};
}

bool location_equal(Location a, Location b) {
    if (!a.place || !b.place) return id_equal(a.holder, b.holder) && a.in_hand == b.in_hand;
    return strcmp(a.place, b.place) == 0 && point_equal(a.point, b.point);
}

bool location_matches(Location location, const Atlas *atlas, const ObjectState *state) {
    if (state->holder.value)
        return location_equal(location, (Location){.holder = state->holder, .in_hand = state->in_hand});
    PlaceName name = atlas_place_name(atlas, state->place);
    return location_equal(location, (Location){.place = name.text, .point = state->motion.to});
}

bool location_is_backstage(Location location) {
    return location.place && strcmp(location.place, BACKSTAGE) == 0;
}

bool row_to_state(const Row *row, const Atlas *atlas, ObjectState *state) {
    *state = (ObjectState){
        .id = row->id,
        .version = row->version,
        .object_class = row->object_class,
        .motion = motion_standing(row->location.point),
        .holder = row->location.holder,
        .in_hand = row->location.in_hand,
        .weight_g = row->weight_g,
        .capacity_g = row->capacity_g,
        .origin = row->origin,
        .lent = row->lent ? row->last_request : 0,
        .ownership = row->ownership,
    };
    _Static_assert(sizeof state->type == sizeof row->type && sizeof state->name == sizeof row->name,
                   "schema and map limits");
    memcpy(state->type, row->type, sizeof state->type);
    memcpy(state->name, row->name, sizeof state->name);
    return !row->location.place || atlas_find_place(atlas, row->location.place, &state->place);
}
