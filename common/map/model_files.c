#include "common/map/model_files.h"

#include "common/base/text.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <strings.h>

enum { GLB_LENGTH_AT = 12, GLB_JSON_AT = 20, GLTF_JSON_MAX_VALUES = 1000 * 1000 };

typedef struct {
    Files *files;
    ModelFiles *gathered;
    size_t byte_count;
    Error *error;
} Gathering;

typedef bool Follow(Gathering *gathering, const File *owner, char *reference);

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && strcasecmp(name + length - tail, ending) == 0;
}

ModelFormat model_format_of(const char *name) {
    if (ends_with(name, ".obj")) return MODEL_OBJ;
    if (ends_with(name, ".gltf")) return MODEL_GLTF;
    return ends_with(name, ".glb") ? MODEL_GLB : MODEL_UNKNOWN;
}

void model_files_free(ModelFiles *gathered) {
    ARRAY_EACH (part, gathered) free(part->reference);
    array_free(gathered);
}

static bool is_gathered(const Gathering *gathering, const char *reference) {
    ARRAY_EACH (part, gathering->gathered) {
        if (strcmp(part->reference, reference) == 0) return true;
    }
    return false;
}

static const File *add(Gathering *gathering, const char *name, const char *reference, bool is_picture) {
    Error *error = gathering->error;
    if (is_picture && !files_check_image(gathering->files, name, error)) return NULL;
    const File *file = is_picture ? files_read(gathering->files, name, error)
                                  : files_read_as_image(gathering->files, name, error);
    if (!file) return NULL;
    array_push(gathering->gathered, (ModelFile){memory_copy_text(reference), file, is_picture});
    if (!is_picture) gathering->byte_count += file->contents.size;
    if (gathering->gathered->count > MODEL_MAX_FILES) {
        error_format(error, "the model has more than %d files", MODEL_MAX_FILES);
    } else if (gathering->byte_count > MODEL_MAX_BYTES) {
        error_format(error, "the model is larger than %d MiB, without its pictures", MODEL_MAX_BYTES >> 20);
    } else {
        return file;
    }
    return NULL;
}

/* "old%20oak.png" is "old oak.png". */
static char *unescaped(const char *uri) {
    char *text = memory_copy_text(uri), *to = text;
    for (const char *from = uri; *from; from++) {
        bool is_escape = *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
        *to++ = (char)(is_escape ? strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from);
        if (is_escape) from += 2;
    }
    *to = '\0';
    return text;
}

/* What is gathered goes to every player, so a model may name only files of its own kinds. A picture, whose
 * `ending` is NULL, is known by its contents. */
static const File *add_named(Gathering *gathering, const File *owner, const char *reference,
                             const char *ending) {
    char *path =
        model_format_of(owner->name) >= MODEL_GLTF ? unescaped(reference) : memory_copy_text(reference);
    FileName name;
    bool is_named = files_resolve(owner->name, path, &name, gathering->error);
    free(path);
    if (is_named && ending && !ends_with(name.text, ending))
        is_named = error_set(gathering->error, "\"%.80s\" is not a %s file", reference, ending);
    return is_named ? add(gathering, name.text, reference, !ending) : NULL;
}

static bool follow_lines(Gathering *gathering, const File *file, const char *keyword, Follow *follow) {
    const char *saved = (const char *)file->contents.data;
    if (strlen(saved) != file->contents.size)
        return error_set(gathering->error, "%s: it is not plain text; save it as UTF-8", files_path(file));
    char *text = memory_copy_text(saved), *rest = text_after_byte_order_mark(text);
    size_t length = strlen(keyword);
    bool ok = true;
    for (int number = 1; ok && rest; number++) {
        char *line = text_trim(strsep(&rest, "\n"));
        if (strncasecmp(line, keyword, length) != 0 || !isblank((unsigned char)line[length])) continue;
        ok = follow(gathering, file, text_trim(line + length)) ||
             error_set(gathering->error, "%s:%d: %s", files_path(file), number, gathering->error->text);
    }
    free(text);
    return ok;
}

static bool follow_picture(Gathering *gathering, const File *owner, char *reference) {
    char *last_word = strrchr(reference, ' ');
    if (*reference == '-' && last_word) reference = last_word + 1; /* After options. */
    return is_gathered(gathering, reference) || add_named(gathering, owner, reference, NULL);
}

static bool follow_materials(Gathering *gathering, const File *owner, char *reference) {
    if (is_gathered(gathering, reference)) return true;
    const File *materials = add_named(gathering, owner, reference, ".mtl");
    return materials && follow_lines(gathering, materials, "map_Kd", follow_picture);
}

static bool follow_uris(Gathering *gathering, const File *file, const cJSON *list, const char *ending) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        const char *uri = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(item, "uri"));
        if (!uri || strncmp(uri, "data:", strlen("data:")) == 0 || is_gathered(gathering, uri)) continue;
        if (!add_named(gathering, file, uri, ending))
            return error_set(gathering->error, "%s: %s", files_path(file), gathering->error->text);
    }
    return true;
}

static Bytes json_in_glb(Bytes glb) {
    if (glb.size < GLB_JSON_AT || memcmp(glb.data, "glTF\2\0\0\0", 8) != 0) return (Bytes){0};
    size_t length = 0;
    for (int i = 3; i >= 0; i--) length = length << 8 | glb.data[GLB_LENGTH_AT + i];
    return length <= glb.size - GLB_JSON_AT ? (Bytes){glb.data + GLB_JSON_AT, length} : (Bytes){0};
}

/* Parsed, a value takes many times the room of its text. */
static bool has_too_many_values(Bytes json) {
    size_t count = 0;
    for (size_t i = 0; i < json.size; i++) count += json.data[i] == ',' || json.data[i] == '[';
    return count > GLTF_JSON_MAX_VALUES;
}

static bool follow_gltf(Gathering *gathering, const File *file, Bytes json) {
    if (has_too_many_values(json))
        return error_set(gathering->error, "%s: it has more than %d values", files_path(file),
                         GLTF_JSON_MAX_VALUES);
    cJSON *root = cJSON_ParseWithLength((const char *)json.data, json.size);
    const cJSON *asset = cJSON_GetObjectItemCaseSensitive(root, "asset");
    const char *version = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(asset, "version"));
    bool ok = version && *version == '2'
                  ? follow_uris(gathering, file, cJSON_GetObjectItemCaseSensitive(root, "buffers"), ".bin") &&
                        follow_uris(gathering, file, cJSON_GetObjectItemCaseSensitive(root, "images"), NULL)
                  : error_set(gathering->error, "%s: it is not glTF 2, or it is damaged", files_path(file));
    cJSON_Delete(root);
    return ok;
}

bool model_files_gather(Files *files, const char *name, ModelFiles *gathered, Error *error) {
    ModelFormat format = model_format_of(name);
    if (!format) return error_set(error, "%s is not a .gltf, .glb or .obj file", name);
    Gathering gathering = {files, gathered, .error = error};
    const File *file = add(&gathering, name, name, false);
    if (!file) return false;
    if (format == MODEL_OBJ) return follow_lines(&gathering, file, "mtllib", follow_materials);
    return follow_gltf(&gathering, file, format == MODEL_GLB ? json_in_glb(file->contents) : file->contents);
}
