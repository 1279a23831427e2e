/* The code for replicas, relations and delayed runs, with a header for each context. */
#include "common/base/text.h"
#include "common/schema/generator/emit.h"

#include <inttypes.h>

static void begin_class(Emitter *emitter, const Declaration *class) {
    emitter->name = class->name;
    emit(emitter, FOR_APPLICATION, "\n");
    emit(emitter, FOR_TRANSPORT, "\n");
}

static void emit_resolve(Emitter *emitter, const Replica *replica) {
    emit_function(
        emitter, FOR_TRANSPORT,
        "Resolution $name_resolve(const Replication *replication, Timing timing, const $Type *copy, "
        "$Type *update)");
    emit_code(emitter,
              "    (void)copy, (void)update;\n"
              "    Resolution resolution = replication_resolution(replication, REPLICA_$NAME, timing);\n"
              "    if (resolution == RESOLUTION_REWIND) return resolution;\n");
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind == TRAIT_KEPT)
            emit_code(emitter, "    if (!%s) update->%s = copy->%s;\n",
                      expression_is_set(emitter->model, "update->", trait->field), trait->field->name,
                      trait->field->name);
    }
    if (replica->merge) emit_code(emitter, "    %s(copy, update);\n", replica->merge);
    emit_code(emitter, "    return resolution;\n}\n");
}

static void emit_timing(Emitter *emitter, const Replica *replica) {
    emit_function(emitter, FOR_TRANSPORT,
                  "Timing $name_timing(const Replication *replication, const $Type *update)");
    emit_code(emitter, "    return replication_timing(replication, REPLICA_$NAME, update->%s);\n}\n",
              replica->stamp->name);
}

static void emit_prediction(Emitter *emitter, const Replica *replica) {
    emit_function(emitter, FOR_APPLICATION,
                  "Point $name_predict(const Replication *replication, const $Type *copy)");
    emit_code(emitter, "    return %s(copy, replication_reading_ms(replication, REPLICA_$NAME));\n}\n",
              replica->predict);
}

static void emit_notice(Emitter *emitter, const XmlElement *notice) {
    Model *model = emitter->model;
    const char *test = xml_attribute(notice, "test", NULL);
    emit_code(emitter, "    if (%s", test ? model_text(model, "%s(before, after)", test) : "false");
    char *paths = model_text(model, "%s", xml_attribute(notice, "fields", ""));
    for (const char *path; (path = text_next_word(&paths));)
        emit_code(emitter, " || before->%s != after->%s", path, path);
    emit_code(emitter, ") replication->notices |= NOTICE_%s;\n",
              model_name(model, xml_attribute(notice, "name", "")).upper);
}

static void emit_notices(Emitter *emitter, const Replica *replica, int *bits_used) {
    emit_function(emitter, FOR_TRANSPORT,
                  "void $name_notify(Replication *replication, const $Type *before, const $Type *after)");
    XML_EACH (notice, replica->element) {
        if (!xml_is(notice, "notice")) continue;
        emit(emitter, FOR_APPLICATION, "enum { NOTICE_%s = 1 << %d };\n",
             model_name(emitter->model, xml_attribute(notice, "name", "")).upper, (*bits_used)++);
        emit_notice(emitter, notice);
    }
    emit_code(emitter, "}\n");
}

static void emit_dependents(Emitter *emitter, const Relation *relation) {
    const char *to = relation->to->name.given;
    emit(emitter, FOR_TRANSPORT, "/* The %s whose dependent fields it has a part in, or NO_OBJECT. */\n", to);
    emit_function(emitter, FOR_TRANSPORT, "ObjectId $name_affected(const $Type *source)");
    XML_EACH (dependent, relation->element)
        emit_code(emitter, "    if (source->%s) return source->%s;\n", xml_attribute(dependent, "when", ""),
                  relation->via->name);
    emit_code(emitter, "    return NO_OBJECT;\n}\n");
    emit_function(emitter, FOR_TRANSPORT, "void $name_affect(%s *target, const $Type *source)", to);
    XML_EACH (dependent, relation->element)
        emit_code(emitter, "    if (source->%s) target->%s = source->%s;\n",
                  xml_attribute(dependent, "when", ""), xml_attribute(dependent, "field", ""),
                  xml_attribute(dependent, "source", ""));
    emitter->name = relation->to->name;
    emit_code(emitter, "}\n");
    emit(emitter, FOR_TRANSPORT, "/* Before computing them, and before sending it to one who does. */\n");
    emit_function(emitter, FOR_TRANSPORT, "void $name_clear_dependents($Type *target)");
    XML_EACH (dependent, relation->element) {
        const char *field = xml_attribute(dependent, "field", "");
        emit_code(emitter, "    memset(&target->%s, 0, sizeof target->%s);\n", field, field);
    }
    emit_code(emitter, "}\n");
}

static void emit_relation(Emitter *emitter, const Relation *relation) {
    begin_class(emitter, relation->from);
    emit_function(emitter, FOR_TRANSPORT, "ObjectId $name_refers_to(const $Type *source)");
    emit_code(emitter, "    return source->%s;\n}\n", relation->via->name);
    if (relation->element->first_child) emit_dependents(emitter, relation);
}

static void emit_delayed(Emitter *emitter, const Delayed *delayed) {
    begin_class(emitter, delayed->class);
    emit(emitter, FOR_APPLICATION,
         "typedef ARRAY($Type) $TypeList;\n/* A run of $Type that is decoded when it is first read. */\n"
         "typedef struct {\n    Buffer encoded;\n    bool is_evaluated;\n    $TypeList list;\n} $TypeRun;\n");
    emit_function(emitter, FOR_APPLICATION,
                  "const $TypeList *$name_run_read(const Replication *replication, const $TypeRun *delayed)");
    emit_code(emitter,
              "    if (delayed->is_evaluated) return &delayed->list;\n"
              "    $TypeRun *run = ($TypeRun *)delayed;\n    ((Replication *)replication)->evaluations++;\n"
              "    run->is_evaluated = true;\n    run->list.count = 0;\n"
              "    for (WireReader in = {.rest = buffer_bytes(&run->encoded)}; in.rest.size;) {\n"
              "        $Type item;\n        decode_$name(&in, &item);\n"
              "        if (in.failed || run->list.count == %" PRId64 ") break;\n"
              "        array_push(&run->list, item);\n    }\n    return &run->list;\n}\n",
              delayed->most);
    emit_function(emitter, FOR_TRANSPORT,
                  "void $name_run_set(Replication *replication, $TypeRun *run, Bytes encoded)");
    emit_code(emitter, "    run->encoded.size = 0;\n    run->is_evaluated = false;\n"
                       "    buffer_append(&run->encoded, encoded.data, encoded.size);\n"
                       "    if (!replication_has(replication, FEATURE_DELAYED_EVALUATION)) "
                       "$name_run_read(replication, run);\n}\n");
    emit_function(emitter, FOR_TRANSPORT, "void $name_run_free($TypeRun *run)");
    emit_code(emitter, "    buffer_free(&run->encoded);\n    array_free(&run->list);\n}\n");
}

static void emit_class_table(Emitter *emitter) {
    Model *model = emitter->model;
    emit_code(emitter, "\n_Static_assert((int)REPLICA_CLASS_COUNT <= REPLICA_CLASSES_MAX, \"too many\");\n"
                       "const ReplicaClass replica_classes[REPLICA_CLASS_COUNT] = {\n");
    ARRAY_EACH (replica, &model->replicas) {
        const Declaration *class = replica->class;
        emitter->name = class->name;
        emit_code(emitter, "    {%s, %s, %s, REPLICA_%s, %" PRId64 ",\n",
                  level_constant(model, class, LEVEL_URGENCY), replica->on_time, replica->late,
                  class->clock->name.upper, replica->patience_ms);
        emit_code(emitter, "     %s, %" PRId64 ", REPLICA_%s, %" PRId64 "},\n",
                  replica->key ? "sizeof($TypeCopy)" : "0", replica->most,
                  (replica->referrer ? replica->referrer : class)->name.upper, replica->grace_ms);
    }
    emit_code(emitter, "};\n");
}

static void emit_openings(Emitter *emitter) {
    emit(emitter, FOR_APPLICATION,
         "#pragma once\n\n#include \"common/replication/replication.h\"\n\nenum {\n");
    emit(emitter, FOR_TRANSPORT,
         "#pragma once\n\n#include \"common/replication/replicas.h\"\n"
         "#include \"common/replication/transport.h\"\n\n"
         "extern const ReplicaClass replica_classes[REPLICA_CLASS_COUNT];\n");
    emit_code(emitter, "#include \"common/replication/replicas_transport.h\"\n");
    ARRAY_EACH (replica, &emitter->model->replicas) {
        const char *header = xml_attribute(replica->element, "header", NULL);
        if (header) emit_code(emitter, "#include \"%s\"\n", header);
        emit(emitter, FOR_APPLICATION, "    REPLICA_%s,\n", replica->class->name.upper);
    }
    emit(emitter, FOR_APPLICATION, "    REPLICA_CLASS_COUNT\n};\n");
}

static void write_output(Model *model, Output output, Buffer *out) {
    Emitter emitter = {.model = model};
    emit_openings(&emitter);
    int notice_bits = 0;
    ARRAY_EACH (replica, &model->replicas) {
        begin_class(&emitter, replica->class);
        emit_resolve(&emitter, replica);
        if (replica->key) emit_copies(&emitter, replica);
        if (replica->stamp && !replica->key) emit_timing(&emitter, replica);
        if (replica->predict) emit_prediction(&emitter, replica);
        if (xml_child(replica->element, "notice")) emit_notices(&emitter, replica, &notice_bits);
    }
    ARRAY_EACH (relation, &model->relations) {
        if (relation->via) emit_relation(&emitter, relation);
    }
    ARRAY_EACH (delayed, &model->delayed) emit_delayed(&emitter, delayed);
    emit_class_table(&emitter);
    buffer_append(out, emitter.outputs[output].data, emitter.outputs[output].size);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) buffer_free(&emitter.outputs[i]);
}

void write_application_header(Model *model, Buffer *out) {
    write_output(model, FOR_APPLICATION, out);
}

void write_transport_header(Model *model, Buffer *out) {
    write_output(model, FOR_TRANSPORT, out);
}

void write_replica_code(Model *model, Buffer *out) {
    write_output(model, FOR_CODE, out);
}
