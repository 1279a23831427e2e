#include "client/solid/models.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/map/model_files.h"

enum { REQUEST_BYTES = 32 << 20 }; /* Past this, the rest wait for the next import. */

static const float furthest_vertex = 1e6F;

typedef enum { MODEL_WANTED, MODEL_IMPORTING, MODEL_READY, MODEL_REFUSED } Progress;

typedef struct {
    uint64_t key;
    char *name;
    Files *files;
    ModelFiles parts;
    Progress progress;
    Model model;
    size_t triangle_count;
} Entry;

struct Models {
    Skins *skins;
    char *importer;
    Log log;
    ARRAY(Entry *) entries;
    IdMap by_key;
    Import import;
    Files *inner_pictures; /* Those that were inside models. */
    size_t triangle_count;
};

Models *models_create(Skins *skins, const char *importer, Log log) {
    Models *models = memory_alloc(1, sizeof *models);
    *models = (Models){skins, memory_copy_text(importer), log, .inner_pictures = files_in_memory("")};
    return models;
}

static void empty(Models *models, Entry *entry) {
    ARRAY_EACH (shape, &entry->model.shapes) shape_free(shape);
    array_free(&entry->model.shapes);
    models->triangle_count -= entry->triangle_count;
    entry->triangle_count = 0;
}

static void destroy_entry(Models *models, Entry *entry) {
    empty(models, entry);
    id_map_remove(&models->by_key, entry->key);
    model_files_free(&entry->parts);
    free(entry->name);
    free(entry);
}

void models_destroy(Models *models) {
    if (!models) return;
    import_cancel(&models->import);
    ARRAY_EACH (entry, &models->entries) destroy_entry(models, *entry);
    array_free(&models->entries);
    id_map_free(&models->by_key);
    files_destroy(models->inner_pictures);
    free(models->importer);
    free(models);
}

static bool is_subgames(const Models *models, const Entry *entry) {
    return entry->files != models->skins->world_files;
}

void models_forget_subgames(Models *models) {
    import_cancel(&models->import);
    for (size_t i = models->entries.count; i-- > 0;) {
        Entry *entry = models->entries.items[i];
        if (entry->progress == MODEL_IMPORTING) entry->progress = MODEL_WANTED;
        if (!is_subgames(models, entry)) continue;
        destroy_entry(models, entry);
        array_remove(&models->entries, i, 1);
    }
}

static void refuse(Models *models, Entry *entry, const char *cause) {
    empty(models, entry);
    entry->progress = MODEL_REFUSED;
    log_write(&models->log, LOG_WARNING, "the model %s is shown as a picture: %s", entry->name, cause);
}

const Model *models_get(Models *models, const TypeModel *wanted) {
    if (!wanted->file) return NULL;
    uint64_t key =
        hash_mix(hash_bytes(HASH_START, wanted->file, strlen(wanted->file)) ^ (uintptr_t)wanted->files) | 1;
    Entry *entry = id_map_get(&models->by_key, key);
    if (entry) return entry->progress == MODEL_READY ? &entry->model : NULL;
    entry = memory_alloc(1, sizeof *entry);
    *entry = (Entry){key, memory_copy_text(wanted->file), .files = wanted->files};
    array_push(&models->entries, entry);
    id_map_put(&models->by_key, key, entry);
    Error error;
    if (!model_files_gather(entry->files, entry->name, &entry->parts, &error))
        refuse(models, entry, error.text);
    return NULL;
}

static Entry *first_in(const Models *models, Progress progress) {
    ARRAY_EACH (entry, &models->entries) {
        if ((*entry)->progress == progress) return *entry;
    }
    return NULL;
}

bool models_are_busy(const Models *models) {
    return models->import.process || first_in(models, MODEL_WANTED);
}

/* The model's own file goes by a plain name, so that Assimp looks for the others as they are spelled. */
static void write_request(Buffer *request, const Entry *entry) {
    static const char *const names[] = {
        [MODEL_OBJ] = "?.obj", [MODEL_GLTF] = "?.gltf", [MODEL_GLB] = "?.glb"};
    ARRAY_EACH (part, &entry->parts) {
        bool is_own = part == entry->parts.items;
        Bytes bytes = part->file->contents;
        size_t mark = (size_t)(text_after_byte_order_mark((char *)bytes.data) - (const char *)bytes.data);
        if (!is_own && model_format_of(entry->name) != MODEL_OBJ) mark = 0;
        if (!part->is_picture)
            record_write(request, (Record){IMPORT_FILE,
                                           is_own ? names[model_format_of(entry->name)] : part->reference,
                                           {bytes.data + mark, bytes.size - mark}});
    }
    record_write(request, (Record){.kind = IMPORT_END});
}

static void start_import(Models *models) {
    Buffer request = {0};
    for (Entry *entry; request.size < REQUEST_BYTES && (entry = first_in(models, MODEL_WANTED));) {
        write_request(&request, entry);
        entry->progress = MODEL_IMPORTING;
    }
    Error error;
    if (request.size && !import_start(&models->import, models->importer, buffer_bytes(&request), &error)) {
        log_write(&models->log, LOG_WARNING, "models are shown as pictures: %s", error.text);
        for (Entry *entry; (entry = first_in(models, MODEL_IMPORTING));) entry->progress = MODEL_REFUSED;
    }
    buffer_free(&request);
}

/* The same in every import of the model, and different for any other. */
static FileName inner_name(const Entry *entry, const char *picture) {
    Bytes own = entry->parts.items[0].file->contents;
    FileName name;
    snprintf(name.text, sizeof name.text, "%.16s of %llx", picture,
             (unsigned long long)hash_bytes(entry->key, own.data, own.size));
    return name;
}

static Skin *skin_named(Models *models, const Entry *entry, const char *name) {
    if (*name == '*')
        return skins_of_image(models->skins, models->inner_pictures, inner_name(entry, name).text,
                              is_subgames(models, entry));
    ARRAY_EACH (part, &entry->parts) {
        if (part->is_picture && strcmp(part->reference, name) == 0)
            return skins_of_image(models->skins, entry->files, part->file->name, is_subgames(models, entry));
    }
    return NULL;
}

static bool is_sound(const Vertex *vertex) {
    bool is_near = fabsf(vertex->uv[0]) <= furthest_vertex && fabsf(vertex->uv[1]) <= furthest_vertex;
    for (int axis = 0; axis < 3; axis++) is_near &= fabsf(vertex->position[axis]) <= furthest_vertex;
    return is_near;
}

static bool take_run(Models *models, Entry *entry, Record run, Error *error) {
    size_t count = run.contents.size / (3 * sizeof(Vertex));
    if (!entry->model.shapes.count) return error_set(error, "the importer's answer is damaged");
    if (models->triangle_count + count > MODELS_MAX_TRIANGLES)
        return error_set(error, "the models have more than %d triangles in all", MODELS_MAX_TRIANGLES);
    entry->triangle_count += count;
    models->triangle_count += count;
    Shape *shape = &entry->model.shapes.items[entry->model.shapes.count - 1];
    Skin *skin = skin_named(models, entry, run.name);
    for (size_t i = 0; i < 3 * count; i++) {
        Vertex vertex;
        memcpy(&vertex, run.contents.data + i * sizeof vertex, sizeof vertex);
        if (!is_sound(&vertex)) return error_set(error, "a vertex is not a number, or is too far out");
        shape_add_vertex(shape, skin, vertex);
        bounds_add(&entry->model.bounds, vertex_position(&vertex));
    }
    return true;
}

static bool take_record(Models *models, Entry *entry, Record record, Error *error) {
    Model *model = &entry->model;
    switch (record.kind) {
    case IMPORT_PICTURE: /* It is there already if the model was imported before. */
        files_add(models->inner_pictures, &(File){inner_name(entry, record.name).text, record.contents, true},
                  error);
        return true;
    case IMPORT_SHAPE:
        if (model->shapes.count == IMPORT_MAX_RUNS) return error_set(error, "it has too many objects");
        array_push(&model->shapes, (Shape){0});
        return true;
    case IMPORT_RUN: return take_run(models, entry, record, error);
    default: return error_set(error, "%s", record.name);
    }
}

/* False if the reply ends before the model does. */
static bool take_model(Models *models, Entry *entry, Bytes *reply) {
    Error error;
    bool ok = true;
    entry->model.bounds = BOUNDS_EMPTY;
    for (Record record; record_read(reply, &record);) {
        if (record.kind != IMPORT_END) {
            ok = ok && take_record(models, entry, record, &error);
            continue;
        }
        entry->progress = MODEL_READY;
        if (!ok || !entry->triangle_count) refuse(models, entry, ok ? "it has no triangles" : error.text);
        return true;
    }
    return false;
}

/* If the importer stopped, the model that it was on is to blame, and those after it get another turn. */
static void take_reply(Models *models, Bytes reply, const char *ending) {
    Entry *entry;
    while ((entry = first_in(models, MODEL_IMPORTING)) && take_model(models, entry, &reply)) continue;
    if (entry) refuse(models, entry, ending);
    while ((entry = first_in(models, MODEL_IMPORTING))) entry->progress = MODEL_WANTED;
}

bool models_step(Models *models, int patience_ms) {
    if (!models->import.process) start_import(models);
    Buffer reply = {0};
    Error ending;
    if (!models->import.process || !import_finish(&models->import, patience_ms, &reply, &ending))
        return false;
    take_reply(models, buffer_bytes(&reply), ending.text);
    buffer_free(&reply);
    return true;
}

Siting model_siting(const Model *model, const TypeModel *wanted, Vec3 foot, double width) {
    Siting siting = {.scale = 1, .turn = radians(wanted->turn_deg)};
    if (wanted->scale > 0) return (Siting){foot, wanted->scale, siting.turn};
    Bounds box = siting_bounds(siting, model->bounds);
    if (width > 0 && box.max.x - box.min.x > 1e-6) siting.scale = width / (box.max.x - box.min.x);
    Vec3 base = {bounds_centre(box).x, box.min.y, bounds_centre(box).z};
    siting.origin = vec_step(foot, base, -siting.scale);
    return siting;
}
