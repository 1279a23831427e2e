/* A struct goes on the wire as its difference from zero: a bit for each field that is set, then those fields.
 */
#include "common/schema/generator/model.h"

#include <inttypes.h>

static void expand(const char *pattern, const Field *field, Buffer *out) {
    for (; *pattern; pattern++) {
        if (*pattern == '$') {
            buffer_format(out, "value->%s%s", field->name, field->list_max ? "[i]" : "");
        } else if (*pattern == '<' || *pattern == '>') {
            buffer_format(out, "%" PRId64, *pattern == '<' ? field->type.lowest : field->type.highest);
        } else {
            buffer_append(out, pattern, 1);
        }
    }
}

static uint64_t bit_of(const Declaration *declared, const Field *field) {
    return (uint64_t)1 << (field - declared->fields.items);
}

static void write_enum_table(const Declaration *declared, const char *attribute, Buffer *out) {
    buffer_format(out, "const char *%s_%s(%s value) {\n    static const char *const table[] = {\n",
                  declared->name.lower, attribute, declared->c_type);
    XML_EACH (value, declared->element) {
        buffer_format(out, "        \"%s\",\n",
                      xml_attribute(value, attribute, xml_attribute(value, "name", "")));
    }
    buffer_format(out, "    };\n    return table[value];\n}\n\n");
}

static void write_enum(const Declaration *declared, Buffer *out) {
    Name name = declared->name;
    write_enum_table(declared, "name", out);
    write_enum_table(declared, "text", out);
    buffer_format(out,
                  "bool %s_from_name(const char *name, %s *value) {\n"
                  "    for (int i = 0; i < %s_COUNT; i++) {\n"
                  "        if (strcmp(%s_name((%s)i), name) != 0) continue;\n"
                  "        *value = (%s)i;\n        return true;\n    }\n    return false;\n}\n\n",
                  name.lower, name.given, name.upper, name.lower, name.given, name.given);
}

static const char *linkage_of(const Declaration *declared) {
    return declared->kind == DECLARES_MESSAGE ? "static " : "";
}

static void write_field_mask(const Declaration *declared, Buffer *out) {
    buffer_format(out, "%suint64_t fields_of_%s(const %s *value) {\n    uint64_t fields = 0;\n",
                  linkage_of(declared), declared->name.lower, declared->c_type);
    ARRAY_EACH (field, &declared->fields) {
        buffer_format(out, "    if (");
        if (field->list_max) {
            buffer_format(out, "value->%s_count", field->name);
        } else {
            expand(field->type.is_set, field, out);
        }
        buffer_format(out, ") fields |= %#" PRIx64 ";\n", bit_of(declared, field));
    }
    buffer_format(out, "    return fields;\n}\n\n");
}

static void write_field_steps(const Declaration *declared, bool reading, Buffer *out) {
    ARRAY_EACH (field, &declared->fields) {
        const char *step = reading ? field->type.read : field->type.write;
        if (!step) continue;
        buffer_format(out, "    if (fields & %#" PRIx64 ") {\n        ", bit_of(declared, field));
        if (field->list_max && reading) {
            buffer_format(out, "value->%s_count = wire_read_unsigned(in, 0, %" PRId64 ");\n        ",
                          field->name, field->list_max);
        } else if (field->list_max) {
            buffer_format(out, "wire_write_unsigned(out, value->%s_count);\n        ", field->name);
        }
        if (field->list_max) buffer_format(out, "for (size_t i = 0; i < value->%s_count; i++) ", field->name);
        expand(step, field, out);
        buffer_format(out, ";\n    }\n");
    }
    buffer_format(out, "}\n\n");
}

static void write_struct(const Declaration *declared, Buffer *out) {
    const char *linkage = linkage_of(declared), *lower = declared->name.lower;
    uint64_t all = 0, required = 0;
    ARRAY_EACH (field, &declared->fields) {
        all |= bit_of(declared, field);
        if (field->required) required |= bit_of(declared, field);
    }
    write_field_mask(declared, out);
    /* A required field is written even as zero, so that whatever was decoded can be passed on. */
    buffer_format(out,
                  "%svoid encode_%s(Buffer *out, const %s *value) {\n"
                  "    uint64_t fields = fields_of_%s(value) | %#" PRIx64
                  ";\n    wire_write_unsigned(out, fields);\n",
                  linkage, lower, declared->c_type, lower, required);
    write_field_steps(declared, false, out);
    buffer_format(out,
                  "%svoid decode_%s(WireReader *in, %s *value) {\n    memset(value, 0, sizeof *value);\n"
                  "    uint64_t fields = wire_read_unsigned(in, 0, %#" PRIx64 ");\n",
                  linkage, lower, declared->c_type, all);
    if (required)
        buffer_format(out, "    if (~fields & %#" PRIx64 ") *in = (WireReader){.failed = true};\n", required);
    write_field_steps(declared, true, out);
}

static void write_switch(const Model *model, const char *verb, const char *stream, Buffer *out) {
    buffer_format(out, "    switch (message->type) {\n");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind != DECLARES_MESSAGE) continue;
        Name name = declared->name;
        buffer_format(out, "    case MESSAGE_%s: %s_%s(%s, &message->%s); break;\n", name.upper, verb,
                      name.lower, stream, name.lower);
    }
    buffer_format(out, "    }\n");
}

static void write_dispatch(Model *model, Buffer *out) {
    buffer_format(out, "const MessageInfo message_infos[MESSAGE_TYPE_COUNT] = {\n");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind != DECLARES_MESSAGE) continue;
        buffer_format(out, "    {\"%s\", %s, %s, %s, %s, %s},\n", declared->name.given, declared->hops,
                      level_constant(model, declared, LEVEL_URGENCY),
                      level_constant(model, declared, LEVEL_RELEVANCE), declared->lane,
                      xml_attribute(declared->element, "supersedes", "false"));
    }
    buffer_format(out, "};\n\nvoid message_encode(Buffer *out, const Message *message) {\n"
                       "    wire_write_unsigned(out, (uint64_t)message->type);\n");
    write_switch(model, "encode", "out", out);
    buffer_format(out, "}\n\nbool message_decode(WireReader *in, Hop hop, Message *message) {\n"
                       "    message->type = (MessageType)wire_read_unsigned(in, 0, MESSAGE_TYPE_COUNT - 1);\n"
                       "    if (in->failed || !(message_infos[message->type].hops & hop)) return false;\n");
    write_switch(model, "decode", "in", out);
    buffer_format(out, "    return !in->failed;\n}\n");
}

static void write_subjects(const Model *model, Buffer *out) {
    buffer_format(out,
                  "\nuint64_t message_subject(const Message *message) {\n    switch (message->type) {\n");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->subject)
            buffer_format(out, "    case MESSAGE_%s: return message->%s.%s;\n", declared->name.upper,
                          declared->name.lower, declared->subject);
    }
    buffer_format(out, "    default: return 0;\n    }\n}\n");
}

void write_codec(Model *model, Buffer *out) {
    buffer_format(out, "#include \"common/schema/protocol.h\"\n\n#include <string.h>\n\n");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_ENUM) {
            write_enum(declared, out);
        } else {
            write_struct(declared, out);
        }
    }
    write_dispatch(model, out);
    write_subjects(model, out);
}
