#include "common/map/customs.h"

#include "common/base/text.h"
#include "common/map/atlas_parts.h"

enum { MS_PER_S = 1000 };

static bool parse_duration(const TiledProperty *property, int64_t *duration_ms) {
    double seconds = 0;
    bool is_set = property && *property->value;
    bool ok = !is_set || (text_to_double(property->value, &seconds) &&
                          (seconds == 0 || (seconds >= 1 && seconds <= CUSTOMS_MAX_S)));
    *duration_ms = ok ? llround(seconds * MS_PER_S) : 0;
    return ok;
}

static int64_t duration_ms_of(const TiledProperty *property) {
    int64_t duration_ms;
    parse_duration(property, &duration_ms);
    return duration_ms;
}

static bool check_duration(const TiledProperty *property, Error *error) {
    int64_t unused;
    return parse_duration(property, &unused) ||
           xml_fail(property, error,
                    "the property %s is \"%.60s\"; it must be from 1 to %d seconds, or 0 for never",
                    property->name, property->value, CUSTOMS_MAX_S);
}

static const TiledProperty *regrowth_of(const MapObject *object) {
    return map_object_setting(object->tiled, "regrow_after");
}

static const TiledProperty *litter_of(const Place *place) {
    return tiled_property(place->map->properties, "clear_litter_after");
}

static bool says_claimable(const MapObject *object) {
    return tiled_is_true(map_object_setting(object->tiled, "claimable"));
}

static bool check_object(const MapObject *object, Error *error) {
    if (!check_duration(regrowth_of(object), error)) return false;
    if (duration_ms_of(regrowth_of(object)) && object->type->kind != KIND_ITEM)
        return xml_fail(object->tiled, error, "this %s has regrow_after, but only items grow back",
                        object->type_name);
    return !says_claimable(object) || object->type->kind == KIND_CONTAINER ||
           xml_fail(object->tiled, error, "this %s is claimable, but only containers can be claimed",
                    object->type_name);
}

bool customs_check(const Place *place, Error *error) {
    bool ok = check_duration(litter_of(place), error);
    for (size_t i = 0; ok && i < place->object_count; i++) ok = check_object(&place->objects[i], error);
    return ok;
}

bool customs_allow_claim(const MapObject *object) {
    return object && says_claimable(object);
}

/* A bag's contents go wherever the bag does, so they have no spot to come back to. */
int64_t customs_regrowth_ms(const MapObject *object) {
    bool has_spot = object && object->type->kind == KIND_ITEM &&
                    (!object->inside || object->inside->type->kind == KIND_CONTAINER);
    return has_spot ? duration_ms_of(regrowth_of(object)) : 0;
}

int64_t customs_litter_ms(const Place *place) {
    return duration_ms_of(litter_of(place));
}
