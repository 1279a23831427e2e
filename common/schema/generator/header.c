#include "common/schema/generator/model.h"

#include <inttypes.h>

static void end_line_with_doc(const XmlElement *element, Buffer *out) {
    const char *doc = xml_attribute(element, "doc", NULL);
    if (doc) buffer_format(out, " /* %s */", doc);
    buffer_format(out, "\n");
}

static void write_enum(Model *model, const Declaration *declared, Buffer *out) {
    Name name = declared->name;
    buffer_format(out, "typedef enum {");
    end_line_with_doc(declared->element, out);
    XML_EACH (value, declared->element) {
        buffer_format(out, "    %s_%s,", name.upper,
                      model_name(model, xml_attribute(value, "name", "")).upper);
        end_line_with_doc(value, out);
    }
    buffer_format(out, "} %s;\nenum { %s_COUNT = %" PRId64 " };\n", name.given, name.upper,
                  declared->value_count);
    buffer_format(out, "const char *%s_name(%s value);\n", name.lower, name.given);
    buffer_format(out, "const char *%s_text(%s value); /* For people. */\n", name.lower, name.given);
    buffer_format(out, "bool %s_from_name(const char *name, %s *value);\n\n", name.lower, name.given);
}

static void write_struct(const Declaration *declared, Buffer *out) {
    buffer_format(out, "typedef struct {");
    end_line_with_doc(declared->element, out);
    ARRAY_EACH (field, &declared->fields) {
        if (field->list_max) buffer_format(out, "    size_t %s_count;\n", field->name);
        buffer_format(out, "    %s %s", field->type.c_type, field->name);
        if (field->list_max) buffer_format(out, "[%" PRId64 "]", field->list_max);
        if (strcmp(field->type.name, "text") == 0)
            buffer_format(out, "[%" PRId64 "]", field->type.highest + 1);
        buffer_format(out, ";");
        end_line_with_doc(field->element, out);
    }
    buffer_format(out, "} %s;\n", declared->c_type);
    if (declared->kind == DECLARES_CLASS) {
        buffer_format(out, "uint64_t fields_of_%s(const %s *value); /* A bit for each that is set. */\n",
                      declared->name.lower, declared->c_type);
        buffer_format(out, "void encode_%s(Buffer *out, const %s *value);\n", declared->name.lower,
                      declared->c_type);
        buffer_format(out, "void decode_%s(WireReader *in, %s *value);\n", declared->name.lower,
                      declared->c_type);
    }
    buffer_format(out, "\n");
}

static void write_message_union(const Model *model, Buffer *out) {
    buffer_format(out, "typedef enum {\n");
    size_t count = 0;
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind != DECLARES_MESSAGE) continue;
        buffer_format(out, "    MESSAGE_%s,\n", declared->name.upper);
        count++;
    }
    buffer_format(out, "} MessageType;\nenum { MESSAGE_TYPE_COUNT = %zu };\n\n", count);
    buffer_format(out, "typedef struct {\n    MessageType type;\n    union {\n");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_MESSAGE)
            buffer_format(out, "        %s %s;\n", declared->c_type, declared->name.lower);
    }
    buffer_format(
        out,
        "    };\n} Message;\n\n"
        "extern const MessageInfo message_infos[MESSAGE_TYPE_COUNT];\n\n"
        "/* What it is about, or 0. */\nuint64_t message_subject(const Message *message);\n"
        "void message_encode(Buffer *out, const Message *message);\n"
        "/* False if it is malformed or does not travel that hop. Bytes fields borrow from the input. */\n"
        "bool message_decode(WireReader *in, Hop hop, Message *message);\n");
}

static void write_class_list(const Model *model, Buffer *out) {
    buffer_format(out, "#define PROTOCOL_EACH_CLASS(EACH)");
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_CLASS)
            buffer_format(out, " \\\n    EACH(%s, %s)", declared->c_type, declared->name.lower);
    }
    buffer_format(out, "\n\n");
}

void write_header(Model *model, Buffer *out) {
    buffer_format(out,
                  "#pragma once\n\n"
                  "#include \"common/schema/wire.h\"\n\nenum { PROTOCOL_VERSION = %d };\n\n",
                  model->version);
    ARRAY_EACH (declared, &model->declarations) {
        if (declared->kind == DECLARES_ENUM) {
            write_enum(model, declared, out);
        } else {
            write_struct(declared, out);
        }
    }
    write_class_list(model, out);
    write_message_union(model, out);
}
