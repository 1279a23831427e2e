#include "common/base/disk.h"
#include "common/base/options.h"
#include "common/schema/generator/model.h"

enum { OUTPUT_MAX_BYTES = 16 << 20 };

static const struct {
    const char *part, *file;
    void (*write)(Model *model, Buffer *out);
} outputs[] = {
    {"codecs", "protocol.h", write_header},
    {"codecs", "protocol.c", write_codec},
    {"replicas", "replicas.h", write_application_header},
    {"replicas", "replicas_transport.h", write_transport_header},
    {"replicas", "replicas.c", write_replica_code},
};

/* A file that would not change is left alone, so that what includes it is not built again. */
static bool save(const char *path, const Buffer *text, Error *error) {
    Buffer old = {0};
    bool is_current = disk_read(path, OUTPUT_MAX_BYTES, &old, error) && old.size == text->size &&
                      memcmp(old.data, text->data, text->size) == 0;
    buffer_free(&old);
    return is_current || disk_replace(path, buffer_bytes(text), error) ||
           error_set(error, "%s: %s", path, error->text);
}

static bool write_part(Model *model, const char *part, const char *folder, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(outputs); i++) {
        if (strcmp(outputs[i].part, part) != 0) continue;
        Buffer text = {0};
        buffer_format(&text, "/* Generated from the XML in common/schema. */\n");
        outputs[i].write(model, &text);
        ok = save(model_text(model, "%s/%s", folder, outputs[i].file), &text, error);
        buffer_free(&text);
    }
    return ok;
}

int main(int argc, char **argv) {
    CommandLine line = {
        .program = "tusk_schema_generator", .usage = "codecs|replicas SCHEMA.xml FOLDER", .max_operands = 3};
    if (options_parse(&line, argc, argv) != 3 ||
        (strcmp(argv[0], "codecs") != 0 && strcmp(argv[0], "replicas") != 0))
        options_usage_error(&line, "a part, a schema and a folder are needed");
    Model model = {0};
    Error error;
    bool ok = model_read(&model, argv[1], &error) && write_part(&model, argv[0], argv[2], &error);
    model_free(&model);
    return ok ? EXIT_SUCCESS : options_fail(line.program, &error);
}
