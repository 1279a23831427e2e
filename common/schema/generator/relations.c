/* Levels, and how they pass between related classes and on to messages. */
#include "common/base/text.h"
#include "common/schema/generator/model.h"

static const char *const level_names[LEVEL_COUNT] = {"urgency", "relevance"};

const char *level_constant(Model *model, const Declaration *declared, Level level) {
    return model_name(model, model_text(model, "%s_%s", level_names[level], declared->levels[level])).upper;
}

static bool read_dependent(const Model *model, const Relation *relation, const XmlElement *element,
                           Error *error) {
    if (!xml_is(element, "dependent")) return xml_fail(element, error, "unknown element <%s>", element->name);
    if (!relation->is_close || !relation->via)
        return xml_fail(element, error, "only a close relation with a 'via' has dependent fields");
    const Field *field, *unused;
    return model_read_field(model, element, "field", relation->to, "id u32 u64 i32 time bool point", &field,
                            error) &&
           model_read_field(model, element, "source", relation->from, field->type.name, &unused, error) &&
           model_read_field(model, element, "when", relation->from, "bool", &unused, error);
}

bool relation_read(Model *model, const XmlElement *element, Error *error) {
    const char *kind = xml_attribute(element, "kind", "");
    Relation relation = {element, .is_close = strcmp(kind, "close") == 0};
    if (!relation.is_close && strcmp(kind, "light") != 0)
        return xml_fail(element, error, "a relation's kind is light or close");
    if (!model_read_class(model, element, "from", &relation.from, error) ||
        !model_read_class(model, element, "to", &relation.to, error))
        return false;
    if (xml_attribute(element, "via", NULL) &&
        !model_read_field(model, element, "via", relation.from, "id", &relation.via, error))
        return false;
    XML_EACH (child, element) {
        if (!read_dependent(model, &relation, child, error)) return false;
    }
    array_push(&model->relations, relation);
    return true;
}

static bool shares(const Relation *relation, Level level) {
    return level == LEVEL_URGENCY || relation->is_close;
}

/* True if `to` has gained something. */
static bool pass_on(const Relation *relation, const Declaration *from, Declaration *to) {
    bool gained = !to->clock && from->clock;
    if (gained) to->clock = from->clock;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (!shares(relation, level) || to->levels[level] || !from->levels[level]) continue;
        to->levels[level] = from->levels[level];
        gained = true;
    }
    return gained;
}

static bool check_agreement(const Relation *relation, Error *error) {
    const Declaration *a = relation->from, *b = relation->to;
    const char *how = relation->is_close ? "closely" : "lightly";
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (!shares(relation, level) || !a->levels[level] || strcmp(a->levels[level], b->levels[level]) == 0)
            continue;
        return xml_fail(relation->element, error, "%s and %s are %s related, but their %s differs: %s and %s",
                        a->name.given, b->name.given, how, level_names[level], a->levels[level],
                        b->levels[level]);
    }
    return a->clock == b->clock ||
           xml_fail(relation->element, error, "%s and %s are %s related, so only one of them may set a clock",
                    a->clock->name.given, b->clock->name.given, how);
}

static bool take_levels(Declaration *message, const Declaration *class, Error *error) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const char *name = level_names[level], *value = class->levels[level],
                   *before = message->levels[level];
        if (xml_attribute(message->element, name, NULL))
            return xml_fail(message->element, error, "%s takes its %s from %s, and may not have its own",
                            message->name.given, name, class->name.given);
        if (!value) return xml_fail(class->element, error, "%s needs its %s", class->name.given, name);
        if (before && strcmp(before, value) != 0)
            return xml_fail(message->element, error, "%s carries classes whose %s differs: %s and %s",
                            message->name.given, name, before, value);
        message->levels[level] = value;
    }
    return true;
}

static bool settle_message(Model *model, Declaration *message, Error *error) {
    char *names = model_text(model, "%s", xml_attribute(message->element, "carries", ""));
    for (const char *name; (name = text_next_word(&names));) {
        const Declaration *class = model_class(model, name);
        if (!class) return xml_fail(message->element, error, "there is no class '%s'", name);
        if (!take_levels(message, class, error)) return false;
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (!message->levels[level])
            return xml_fail(message->element, error, "a message needs its %s", level_names[level]);
    }
    return true;
}

bool relations_settle(Model *model, Error *error) {
    ARRAY_EACH (declared, &model->declarations) {
        for (Level level = 0; level < LEVEL_COUNT; level++)
            declared->levels[level] = xml_attribute(declared->element, level_names[level], NULL);
    }
    for (bool spreading = true; spreading;) {
        spreading = false;
        ARRAY_EACH (relation, &model->relations) {
            spreading |= pass_on(relation, relation->from, relation->to);
            spreading |= pass_on(relation, relation->to, relation->from);
        }
    }
    ARRAY_EACH (relation, &model->relations) {
        if (!check_agreement(relation, error)) return false;
    }
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_MESSAGE && !settle_message(model, declared, error)) return false;
    }
    return true;
}
