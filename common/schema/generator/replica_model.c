/* Reads and checks <replica> and <delayed>. */
#include "common/base/text.h"
#include "common/schema/generator/model.h"

enum { DURATION_MAX_MS = 3600 * 1000, COPIED_BYTES_MAX = 1024 };

const Replica *replica_of(const Model *model, const Declaration *class) {
    ARRAY_EACH (replica, &model->replicas) {
        if (replica->class == class) return replica;
    }
    return NULL;
}

static bool read_resolution(const XmlElement *element, const char *attribute, const char **constant,
                            Error *error) {
    const char *model = xml_attribute(element, attribute, "");
    *constant = strcmp(model, "merge") == 0    ? "RESOLUTION_MERGE"
                : strcmp(model, "rewind") == 0 ? "RESOLUTION_REWIND"
                                               : NULL;
    return *constant || xml_fail(element, error, "a replica's '%s' is merge or rewind", attribute);
}

static bool read_most(const XmlElement *element, int64_t *most, Error *error) {
    return xml_integer(element, "most", 1, INT32_MAX, most, error) &&
           (*most || xml_fail(element, error, "<%s> needs its 'most'", element->name));
}

static bool read_referrer(const Model *model, const XmlElement *element, Replica *replica, Error *error) {
    Declaration *referrer;
    if (!model_read_class(model, element, "referrer", &referrer, error)) return false;
    const Replica *theirs = replica_of(model, referrer);
    replica->referrer = referrer;
    return (theirs && theirs->period) ||
           xml_fail(element, error, "the referrer %s needs copies with a period, declared above",
                    referrer->name.given);
}

static bool read_copies(const Model *model, const XmlElement *element, Replica *replica, Error *error) {
    const Declaration *class = replica->class;
    if (!model_read_field(model, element, "key", class, "id u64", &replica->key, error) ||
        !read_most(element, &replica->most, error) ||
        !xml_integer(element, "grace_ms", 0, DURATION_MAX_MS, &replica->grace_ms, error))
        return false;
    if (!replica->key->required) return xml_fail(element, error, "a key must be a required field");
    if (xml_attribute(element, "gone", NULL) &&
        !model_read_field(model, element, "gone", class, "bool", &replica->gone, error))
        return false;
    if (xml_attribute(element, "referrer", NULL)) return read_referrer(model, element, replica, error);
    if (!replica->stamp) return xml_fail(element, error, "copies need a referrer, or else a stamp");
    return model_read_field(model, element, "period", class, "u32", &replica->period, error);
}

static bool read_trait(const Model *model, const XmlElement *element, Replica *replica, Trait trait,
                       Error *error) {
    if (!replica->key) return xml_fail(element, error, "<%s> needs <copies> above it", element->name);
    const char *types = trait.kind == TRAIT_TWEEN ? "point" : NULL;
    trait.leap_cm = INT32_MAX;
    if (!model_read_field(model, element, "field", replica->class, types, &trait.field, error) ||
        !xml_integer(element, "overlap_ms", 0, DURATION_MAX_MS, &trait.overlap_ms, error) ||
        !xml_integer(element, "leap_cm", 0, INT32_MAX, &trait.leap_cm, error))
        return false;
    if (strcmp(trait.field->type.name, "text") == 0)
        return xml_fail(element, error, "no merge is generated for text: supply one");
    array_push(&replica->traits, trait);
    return true;
}

static bool read_notice(Model *model, const XmlElement *element, const Replica *replica, Error *error) {
    char *paths = model_text(model, "%s", xml_attribute(element, "fields", ""));
    if (!xml_attribute(element, "name", NULL) || !*paths == !xml_attribute(element, "test", NULL))
        return xml_fail(element, error, "a notice needs a name, and either fields or a test");
    for (const char *path; (path = text_next_word(&paths));) {
        if (!model_field(model, replica->class, path))
            return xml_fail(element, error, "%s has no field '%s'", replica->class->name.given, path);
    }
    return true;
}

static bool read_part(Model *model, const XmlElement *part, Replica *replica, Error *error) {
    if (xml_is(part, "copies")) return read_copies(model, part, replica, error);
    if (xml_is(part, "kept")) return read_trait(model, part, replica, (Trait){.kind = TRAIT_KEPT}, error);
    if (xml_is(part, "once")) return read_trait(model, part, replica, (Trait){.kind = TRAIT_ONCE}, error);
    if (xml_is(part, "tween")) return read_trait(model, part, replica, (Trait){.kind = TRAIT_TWEEN}, error);
    if (xml_is(part, "notice")) return read_notice(model, part, replica, error);
    if (!xml_is(part, "clock")) return xml_fail(part, error, "unknown element <%s>", part->name);
    replica->class->clock = replica->class;
    return xml_integer(part, "patience_ms", 1, DURATION_MAX_MS, &replica->patience_ms, error);
}

bool replica_read(Model *model, const XmlElement *element, Error *error) {
    Replica read = {element, .merge = xml_attribute(element, "merge", NULL),
                    .predict = xml_attribute(element, "predict", NULL)};
    if (!model_read_class(model, element, "class", &read.class, error) ||
        !read_resolution(element, "on_time", &read.on_time, error) ||
        !read_resolution(element, "late", &read.late, error))
        return false;
    if (replica_of(model, read.class))
        return xml_fail(element, error, "%s has a replica already", read.class->name.given);
    if (xml_attribute(element, "stamp", NULL) &&
        !model_read_field(model, element, "stamp", read.class, "time", &read.stamp, error))
        return false;
    array_push(&model->replicas, read);
    XML_EACH (part, element) {
        if (!read_part(model, part, &model->replicas.items[model->replicas.count - 1], error)) return false;
    }
    return true;
}

bool delayed_read(Model *model, const XmlElement *element, Error *error) {
    Declaration *class;
    int64_t most = 0;
    if (!model_read_class(model, element, "class", &class, error) || !read_most(element, &most, error))
        return false;
    array_push(&model->delayed, (Delayed){class, most});
    return true;
}

static bool can_merge(const Replica *replica) {
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind != TRAIT_ONCE) return true;
    }
    return replica->merge != NULL;
}

static bool check_replica(const Replica *replica, Error *error) {
    const Declaration *class = replica->class;
    const char *name = class->name.given;
    if (!class->levels[LEVEL_URGENCY])
        return xml_fail(replica->element, error, "%s needs an urgency, or a relation that has one", name);
    if (!class->clock)
        return xml_fail(replica->element, error, "%s needs a clock, or a relation that has one", name);
    if ((strstr(replica->on_time, "MERGE") || strstr(replica->late, "MERGE")) && !can_merge(replica))
        return xml_fail(replica->element, error, "no merge can be generated for %s: supply one", name);
    ARRAY_EACH (field, &class->fields) {
        if (replica->key && strcmp(field->type.name, "bytes") == 0 && field->type.highest > COPIED_BYTES_MAX)
            return xml_fail(field->element, error, "a copy holds at most %d bytes a field", COPIED_BYTES_MAX);
    }
    return true;
}

bool replicas_check(const Model *model, Error *error) {
    ARRAY_EACH (replica, &model->replicas) {
        if (!check_replica(replica, error)) return false;
    }
    return true;
}
