/* The code for a class whose copies the middleware keeps: their type, their arrival and their reading. */
#include "common/schema/generator/emit.h"

#include <inttypes.h>

static bool is_bytes(const Field *field) {
    return strcmp(field->type.name, "bytes") == 0;
}

static void emit_type(Emitter *emitter, const Replica *replica) {
    emit_code(emitter, "\ntypedef struct {\n    Copy head;\n    $Type value;\n");
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind == TRAIT_TWEEN) emit_code(emitter, "    Tween %s;\n", trait->field->name);
    }
    ARRAY_EACH (field, &replica->class->fields) {
        if (is_bytes(field))
            emit_code(emitter, "    uint8_t %s[%" PRId64 "];\n", field->name, field->type.highest);
    }
    emit_code(emitter, "} $TypeCopy;\n\n"
                       "static const $Type *$name_in(const Copy *copy) {\n"
                       "    return copy ? &((const $TypeCopy *)copy)->value : NULL;\n}\n");
}

static void emit_readers(Emitter *emitter, const Replica *replica) {
    emit(emitter, FOR_APPLICATION, "/* Borrowed until the transport context next runs. */\n");
    emit_function(emitter, FOR_APPLICATION,
                  "const $Type *$name_find(const Replication *replication, uint64_t key)");
    emit_code(emitter, "    return $name_in(copy_find(replication, REPLICA_$NAME, key));\n}\n");
    emit_function(emitter, FOR_APPLICATION,
                  "const $Type *$name_next(const Replication *replication, size_t *cursor)");
    emit_code(emitter, "    return $name_in(copy_next(replication, REPLICA_$NAME, cursor));\n}\n");
    emit_function(emitter, FOR_APPLICATION, "const Copy *$name_copy(const $Type *found)");
    emit_code(emitter, "    return (const Copy *)((const char *)found - offsetof($TypeCopy, value));\n}\n");
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind != TRAIT_TWEEN) continue;
        const char *name = trait->field->name;
        emit_function(emitter, FOR_APPLICATION,
                      "TweenSample $name_predict_%s(const Replication *replication, const $Type *found)",
                      name);
        emit_code(emitter,
                  "    return tween_at(&((const $TypeCopy *)$name_copy(found))->%s,\n"
                  "                    replication_reading_ms(replication, REPLICA_$NAME));\n}\n",
                  name);
    }
}

static const char *key_of(Model *model, const char *owner, const Replica *replica) {
    bool is_id = strcmp(replica->key->type.name, "id") == 0;
    return model_text(model, "%s%s%s", owner, replica->key->name, is_id ? ".value" : "");
}

/* A copy with a referrer has that one's stamp and period. */
static void emit_report(Emitter *emitter, const Replica *replica) {
    Model *model = emitter->model;
    const Replica *reporter = replica->referrer ? replica_of(model, replica->referrer) : replica;
    const char *owner = replica->referrer ? "referrer->" : "update.";
    emit_code(emitter, "    Copy report = {%s, %s, %s%s, %s%s};\n", key_of(model, "update.", replica),
              key_of(model, owner, reporter), owner, reporter->stamp->name, owner, reporter->period->name);
    if (replica->class->clock == replica->class)
        emit_code(emitter, "    replication_hear(replication, REPLICA_$NAME, report.stamp_ms);\n");
    if (replica->gone)
        emit_code(emitter,
                  "    if (update.%s) {\n        copy_remove(replication, REPLICA_$NAME, report.key);\n"
                  "        return true;\n    }\n",
                  replica->gone->name);
    emit_code(emitter,
              "    $TypeCopy *copy = ($TypeCopy *)copy_kept(replication, REPLICA_$NAME, report.key);\n"
              "    if (copy && report.stamp_ms < copy->head.stamp_ms) return true;\n");
}

static void emit_fields_sent_once(Emitter *emitter, const Replica *replica) {
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind != TRAIT_ONCE) continue;
        emit_code(emitter,
                  "    if (!%s) {\n        if (!copy) return false;\n"
                  "        update.%s = copy->value.%s;\n    }\n",
                  expression_is_set(emitter->model, "update.", trait->field), trait->field->name,
                  trait->field->name);
    }
}

static void emit_tweens(Emitter *emitter, const Replica *replica) {
    ARRAY_EACH (trait, &replica->traits) {
        if (trait->kind != TRAIT_TWEEN) continue;
        const char *name = trait->field->name;
        emit_code(emitter,
                  "    if (resolution == RESOLUTION_MERGE) {\n"
                  "        tween_merge(&copy->%s, update.%s, replication_clock(replication, "
                  "REPLICA_$NAME)->now_ms,\n"
                  "                    report.period_ms + %" PRId64 ", %" PRId64 ", replication->slant);\n"
                  "    } else {\n        tween_rewind(&copy->%s, update.%s);\n    }\n",
                  name, name, trait->overlap_ms, trait->leap_cm, name, name);
    }
}

static void emit_keeping(Emitter *emitter, const Replica *replica) {
    ARRAY_EACH (field, &replica->class->fields) {
        if (!is_bytes(field)) continue;
        const char *name = field->name;
        emit_code(emitter, "    if (update.%s.size) ", name);
        emit_code(emitter, "update.%s.data = memmove(copy->%s, update.%s.data, update.%s.size);\n", name,
                  name, name, name);
    }
    emit_code(emitter, "    copy->head = report;\n    copy->value = update;\n    return true;\n}\n");
}

static void emit_receive(Emitter *emitter, const Replica *replica) {
    const Declaration *referrer = replica->referrer;
    emit(emitter, FOR_TRANSPORT, "/* False if it builds on a report that never came. */\n");
    emit_function(emitter, FOR_TRANSPORT, "bool $name_receive(Replication *replication, $Type update%s)",
                  referrer ? model_text(emitter->model, ", const %s *referrer", referrer->name.given) : "");
    emit_report(emitter, replica);
    emit_fields_sent_once(emitter, replica);
    emit_code(emitter,
              "    Timing timing = replication_timing(replication, REPLICA_$NAME, report.stamp_ms);\n"
              "    Resolution resolution = copy_find(replication, REPLICA_$NAME, report.key)\n"
              "        ? $name_resolve(replication, timing, &copy->value, &update) : RESOLUTION_REWIND;\n"
              "    (void)resolution;\n"
              "    if (!copy) copy = ($TypeCopy *)copy_add(replication, REPLICA_$NAME, report.key);\n"
              "    if (!copy) return true;\n");
    emit_tweens(emitter, replica);
    emit_keeping(emitter, replica);
}

void emit_copies(Emitter *emitter, const Replica *replica) {
    emit_type(emitter, replica);
    emit_readers(emitter, replica);
    emit_receive(emitter, replica);
}
