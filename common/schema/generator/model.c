#include "common/schema/generator/model.h"

#include "common/base/disk.h"
#include "common/base/text.h"
#include "common/schema/wire.h"

#include <ctype.h>
#include <stdio.h>

enum { SCHEMA_MAX_BYTES = 1 << 20, INCLUDES_MAX_DEPTH = 4, MAX_FIELDS = 62, NEEDS_MAX = -1 };

static const char write_unsigned[] = "wire_write_unsigned(out, (uint64_t)$)";

static const FieldType built_in_types[] = {
    {"bool", "bool", "$", NULL, "$ = true", 0, 1},
    {"u32", "uint32_t", "$", write_unsigned, "$ = (uint32_t)wire_read_unsigned(in, <, >)", 0, UINT32_MAX},
    {"u64", "uint64_t", "$", write_unsigned, "$ = wire_read_unsigned(in, <, >)", 0, INT64_MAX},
    {"i32", "int32_t", "$", "wire_write_signed(out, $)", "$ = (int32_t)wire_read_signed(in, <, >)", INT32_MIN,
     INT32_MAX},
    {"time", "int64_t", "$", write_unsigned, "$ = (int64_t)wire_read_unsigned(in, <, >)", 0,
     WIRE_TIME_MAX_MS},
    {"id", "ObjectId", "$.value", "wire_write_unsigned(out, $.value)",
     "$.value = wire_read_unsigned(in, <, >)", 1, INT64_MAX},
    {"point", "Point", "($.x || $.y)", "wire_write_point(out, $)", "$ = wire_read_point(in)", 0, 0},
    {"text", "char", "$[0]", "wire_write_text(out, $)", "wire_read_text(in, $, >)", 0, NEEDS_MAX},
    {"bytes", "Bytes", "$.size", "wire_write_bytes(out, $)", "$ = wire_read_bytes(in, >)", 0, NEEDS_MAX},
};

char *model_text_from(Model *model, const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) abort();
    char *kept = arena_copy_text(&model->arena, text, (size_t)length);
    free(text);
    return kept;
}

char *model_text(Model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = model_text_from(model, format, arguments);
    va_end(arguments);
    return text;
}

Name model_name(Model *model, const char *given) {
    char *lower = arena_alloc(&model->arena, strlen(given) + 1, 2);
    char *upper = arena_alloc(&model->arena, strlen(given) + 1, 2);
    size_t length = 0;
    for (const char *at = given; *at; at++) {
        if (at > given && isupper((unsigned char)*at)) lower[length++] = '_';
        lower[length++] = (char)(*at == '-' ? '_' : tolower((unsigned char)*at));
    }
    for (size_t i = 0; i < length; i++) upper[i] = (char)toupper((unsigned char)lower[i]);
    return (Name){given, lower, upper};
}

static bool find_type(Model *model, const char *name, FieldType *type) {
    for (size_t i = 0; i < COUNT_OF(built_in_types); i++) {
        *type = built_in_types[i];
        if (strcmp(type->name, name) == 0) return true;
    }
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_MESSAGE || strcmp(declared->name.given, name) != 0) continue;
        const char *lower = declared->name.lower;
        if (declared->kind == DECLARES_ENUM) {
            const char *read = model_text(model, "$ = (%s)wire_read_unsigned(in, <, >)", name);
            *type = (FieldType){name, name, "$", write_unsigned, read, 0, declared->value_count - 1};
        } else {
            *type = (FieldType){.name = name,
                                .c_type = name,
                                .is_set = model_text(model, "fields_of_%s(&$)", lower),
                                .write = model_text(model, "encode_%s(out, &$)", lower),
                                .read = model_text(model, "decode_%s(in, &$)", lower)};
        }
        return true;
    }
    return false;
}

static bool read_field(Model *model, const XmlElement *element, Field *field, Error *error) {
    *field = (Field){.element = element, .name = xml_attribute(element, "name", NULL)};
    const char *type = xml_attribute(element, "type", "");
    if (!xml_is(element, "field") || !field->name)
        return xml_fail(element, error, "expected <field name=...>");
    if (!find_type(model, type, &field->type))
        return xml_fail(element, error, "no type '%s' is declared above", type);
    if (!xml_integer(element, "min", INT64_MIN, INT64_MAX, &field->type.lowest, error) ||
        !xml_integer(element, "max", 0, INT64_MAX, &field->type.highest, error) ||
        !xml_integer(element, "list", 1, 1024, &field->list_max, error)) {
        return false;
    }
    if (field->type.highest == NEEDS_MAX) return xml_fail(element, error, "a %s field needs a max", type);
    /* An absent field reads as zero, so a range without zero makes it required. */
    field->required = xml_attribute(element, "required", NULL) ||
                      (xml_attribute(element, "min", NULL) && field->type.lowest > 0);
    return true;
}

/* Turns the words into C constants joined by |; the compiler then checks that they exist. */
static bool read_hops(Model *model, Declaration *declared, Error *error) {
    char *words = model_text(model, "%s", xml_attribute(declared->element, "hops", ""));
    const char *hops = "";
    for (const char *word; (word = text_next_word(&words));)
        hops = model_text(model, "%s%sHOP_%s", hops, *hops ? " | " : "", model_name(model, word).upper);
    declared->hops = hops;
    return *hops || xml_fail(declared->element, error, "a message needs its hops");
}

Declaration *model_class(const Model *model, const char *name) {
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_CLASS && strcmp(declared->name.given, name) == 0) return declared;
    }
    return NULL;
}

const Field *model_field(const Model *model, const Declaration *declared, const char *path) {
    size_t length = strcspn(path, ".");
    ARRAY_EACH (field, &declared->fields) {
        if (field->list_max || strlen(field->name) != length || memcmp(field->name, path, length) != 0)
            continue;
        if (!path[length]) return field;
        const Declaration *inner = model_class(model, field->type.name);
        return inner ? model_field(model, inner, path + length + 1) : NULL;
    }
    return NULL;
}

bool model_read_class(const Model *model, const XmlElement *element, const char *attribute,
                      Declaration **class, Error *error) {
    const char *name = xml_attribute(element, attribute, NULL);
    if (!name) return xml_fail(element, error, "<%s> needs its '%s'", element->name, attribute);
    *class = model_class(model, name);
    return *class || xml_fail(element, error, "there is no class '%s'", name);
}

bool model_read_field(const Model *model, const XmlElement *element, const char *attribute,
                      const Declaration *class, const char *types, const Field **field, Error *error) {
    const char *name = xml_attribute(element, attribute, NULL);
    if (!name) return xml_fail(element, error, "<%s> needs its '%s'", element->name, attribute);
    *field = strchr(name, '.') ? NULL : model_field(model, class, name);
    if (!*field) return xml_fail(element, error, "%s has no field '%s'", class->name.given, name);
    return !types || strstr(types, (*field)->type.name) ||
           xml_fail(element, error, "'%s' is of type %s, and must be one of: %s", name, (*field)->type.name,
                    types);
}

static bool read_ordering(Model *model, Declaration *declared, Error *error) {
    const XmlElement *element = declared->element;
    declared->lane =
        model_text(model, "LANE_%s", model_name(model, xml_attribute(element, "lane", "state")).upper);
    const char *path = xml_attribute(element, "subject", NULL);
    if (!path) return true;
    const Field *field = model_field(model, declared, path);
    bool is_id = field && strcmp(field->type.name, "id") == 0;
    if (!is_id && !(field && strcmp(field->type.name, "u64") == 0))
        return xml_fail(element, error, "the subject '%s' is not an id or u64 field", path);
    declared->subject = model_text(model, "%s%s", path, is_id ? ".value" : "");
    return true;
}

static bool read_declaration(Model *model, const XmlElement *element, Declaration *declared, Error *error) {
    const char *name = xml_attribute(element, "name", NULL);
    if (!name) return xml_fail(element, error, "<%s> needs a name", element->name);
    ARRAY_EACH (earlier, &model->declarations) {
        if (strcmp(earlier->name.given, name) == 0)
            return xml_fail(element, error, "%s is declared already, at %s:%d", name, earlier->element->file,
                            earlier->element->line);
    }
    *declared = (Declaration){.element = element, .name = model_name(model, name), .c_type = name};
    if (xml_is(element, "enum")) {
        XML_EACH (value, element) declared->value_count++;
        return true;
    }
    declared->kind = xml_is(element, "class") ? DECLARES_CLASS : DECLARES_MESSAGE;
    if (declared->kind == DECLARES_MESSAGE) {
        if (!xml_is(element, "message"))
            return xml_fail(element, error, "unknown element <%s>", element->name);
        declared->c_type = model_text(model, "%sMessage", name);
        if (!read_hops(model, declared, error)) return false;
    }
    XML_EACH (child, element) {
        Field field;
        if (!read_field(model, child, &field, error)) return false;
        array_push(&declared->fields, field);
    }
    if (declared->kind == DECLARES_MESSAGE && !read_ordering(model, declared, error)) return false;
    if (declared->fields.count && declared->fields.count <= MAX_FIELDS) return true;
    return xml_fail(element, error, "%s must have from 1 to %d fields", name, MAX_FIELDS);
}

static const XmlElement *read_file(Model *model, const char *path, Error *error) {
    Buffer contents = {0};
    bool found =
        disk_read(path, SCHEMA_MAX_BYTES, &contents, error) || error_set(error, "%s: %s", path, error->text);
    const XmlElement *root = found ? xml_parse(&model->arena, path, buffer_bytes(&contents), error) : NULL;
    buffer_free(&contents);
    return root;
}

static bool read_children(Model *model, const XmlElement *root, int depth, Error *error);

static bool read_included(Model *model, const XmlElement *element, int depth, Error *error) {
    if (depth == INCLUDES_MAX_DEPTH) return xml_fail(element, error, "files are included too deeply");
    const char *slash = strrchr(element->file, '/');
    const char *path = model_text(model, "%.*s%s", slash ? (int)(slash + 1 - element->file) : 0,
                                  element->file, xml_attribute(element, "file", ""));
    const XmlElement *root = read_file(model, path, error);
    return root ? read_children(model, root, depth + 1, error) : xml_fail(element, error, "%s", error->text);
}

static bool read_children(Model *model, const XmlElement *root, int depth, Error *error) {
    XML_EACH (element, root) {
        if (xml_is(element, "include")) {
            if (!read_included(model, element, depth, error)) return false;
        } else if (xml_is(element, "relation") || xml_is(element, "replica") || xml_is(element, "delayed")) {
            array_push(&model->about_classes, element);
        } else {
            Declaration declared = {0};
            bool ok = read_declaration(model, element, &declared, error);
            array_push(&model->declarations, declared);
            if (!ok) return false;
        }
    }
    return true;
}

static bool read_about_class(Model *model, const XmlElement *element, Error *error) {
    if (xml_is(element, "relation")) return relation_read(model, element, error);
    return xml_is(element, "replica") ? replica_read(model, element, error)
                                      : delayed_read(model, element, error);
}

bool model_read(Model *model, const char *path, Error *error) {
    const XmlElement *root = read_file(model, path, error);
    if (!root || !xml_int(root, "version", 1, INT32_MAX, &model->version, error) ||
        !read_children(model, root, 0, error))
        return false;
    ARRAY_EACH (element, &model->about_classes) {
        if (!read_about_class(model, *element, error)) return false;
    }
    return relations_settle(model, error) && replicas_check(model, error);
}

void model_free(Model *model) {
    ARRAY_EACH (declared, &model->declarations) array_free(&declared->fields);
    ARRAY_EACH (replica, &model->replicas) array_free(&replica->traits);
    array_free(&model->declarations);
    array_free(&model->about_classes);
    array_free(&model->relations);
    array_free(&model->replicas);
    array_free(&model->delayed);
    arena_free(&model->arena);
}
