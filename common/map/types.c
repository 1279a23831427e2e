/* The table of types, and inheritance. */
#include "common/base/array.h"
#include "common/map/document.h"
#include "common/map/model_files.h"
#include "common/map/name_table.h"
#include "common/map/type_definition.h"
#include "common/map/types_reader.h"

#include <strings.h>

typedef struct {
    ObjectType type;
    TypeDefinition own;
    const File *source; /* The last file to define it. */
    TypeChange change;
} Entry;

struct Types {
    Arena arena;
    ARRAY(Entry *) entries;
    NameTable by_name;
    ARRAY(const File *) files; /* The shipped one first. */
    const Types *world;        /* What these lie on top of, or NULL. */
    ARRAY(Entry *) own;        /* Added or redefined on top of it. */
};

/* A type and its ancestors, nearest first. */
typedef struct {
    const Entry *entries[TYPES_MAX_ANCESTORS + 1];
    size_t count;
} Lineage;

static Entry *find_entry(const Types *types, const char *name) {
    return strnlen(name, TYPE_NAME_MAX + 1) > TYPE_NAME_MAX ? NULL : name_table_get(&types->by_name, name);
}

const ObjectType *types_find(const Types *types, const char *name) {
    const Entry *entry = find_entry(types, name);
    return entry ? &entry->type : NULL;
}

const ObjectType *types_at(const Types *types, size_t index) {
    return index < types->entries.count ? &types->entries.items[index]->type : NULL;
}

TypeChange types_change(const Types *types, const char *name) {
    const Entry *entry = find_entry(types, name);
    return entry ? entry->change : TYPE_UNTOUCHED;
}

const ObjectType *types_own_at(const Types *types, size_t index) {
    return index < types->own.count ? &types->own.items[index]->type : NULL;
}

bool type_is_a(const ObjectType *type, const char *ancestor) {
    while (type && strcasecmp(type->name, ancestor) != 0) type = type->parent;
    return type != NULL;
}

static bool refuse_cycle(const Types *types, const Lineage *lineage, size_t first, Error *error) {
    const Entry *blamed = lineage->entries[first];
    Buffer names = {0};
    for (size_t i = first; i < lineage->count; i++) {
        buffer_format(&names, "%s extends ", lineage->entries[i]->type.name);
        if (blamed->source == types->files.items[0]) blamed = lineage->entries[i];
    }
    xml_fail(&blamed->own, error, "the types form a cycle: %s%s", buffer_text(&names),
             lineage->entries[first]->type.name);
    buffer_free(&names);
    return false;
}

static bool trace_lineage(const Types *types, const Entry *entry, Lineage *lineage, Error *error) {
    lineage->count = 0;
    for (;;) {
        for (size_t i = 0; i < lineage->count; i++) {
            if (lineage->entries[i] == entry) return refuse_cycle(types, lineage, i, error);
        }
        if (lineage->count == COUNT_OF(lineage->entries)) {
            return xml_fail(&lineage->entries[0]->own, error, "the type \"%s\" has more than %d ancestors",
                            lineage->entries[0]->type.name, TYPES_MAX_ANCESTORS);
        }
        lineage->entries[lineage->count++] = entry;
        if (!entry->own.extends) return true;
        const Entry *parent = find_entry(types, entry->own.extends);
        if (!parent) {
            return xml_fail(&entry->own, error, "the type \"%s\" extends \"%s\", which is not a type",
                            entry->type.name, entry->own.extends);
        }
        entry = parent;
    }
}

static void apply(ObjectType *type, const TypeDefinition *definition) {
    if (definition->has_kind) type->kind = definition->kind;
    if (definition->has_weight) type->weight_g = definition->weight_g;
    if (definition->has_capacity) type->capacity_g = definition->capacity_g;
    if (definition->sprite.image) type->sprite = definition->sprite;
    if (definition->has_model) type->model = definition->model;
}

static bool resolve(const Types *types, Entry *entry, Error *error) {
    Lineage lineage;
    const char *name = entry->type.name;
    if (!entry->own.extends && !entry->own.has_kind)
        return xml_fail(&entry->own, error, "the type \"%s\" needs a kind, or a type that it extends", name);
    if (!trace_lineage(types, entry, &lineage, error)) return false;
    entry->type = (ObjectType){
        .name = name,
        .label = entry->own.label ? entry->own.label : name,
        .parent = lineage.count > 1 ? &lineage.entries[1]->type : NULL,
    };
    while (lineage.count) {
        const Entry *ancestor = lineage.entries[--lineage.count];
        apply(&entry->type, &ancestor->own);
        if (ancestor->change == TYPE_REDEFINED && entry->change == TYPE_UNTOUCHED)
            entry->change = TYPE_FOLLOWS;
    }
    return true;
}

/* The engine itself makes objects of these types. */
static bool check_built_in(const Types *types, const char *name, TypeKind kind, Error *error) {
    const Entry *entry = find_entry(types, name);
    if (!entry)
        return error_set(error, "%s: there is no type \"%s\"", files_path(types->files.items[0]), name);
    return entry->type.kind == kind ||
           xml_fail(&entry->own, error, "the type \"%s\" must keep its kind", name);
}

static bool resolve_all(Types *types, Error *error) {
    ARRAY_EACH (entry, &types->entries) {
        if (!resolve(types, *entry, error)) return false;
    }
    return check_built_in(types, "scenery", KIND_SCENERY, error) &&
           check_built_in(types, "avatar", KIND_AVATAR, error);
}

static Entry *add_entry(Types *types, const char *name) {
    Entry *entry = arena_alloc(&types->arena, 1, sizeof *entry);
    entry->type.name = name;
    array_push(&types->entries, entry);
    name_table_put(&types->by_name, name, entry);
    return entry;
}

/* Objects of the type are in the world already, and must stay what they are. */
static bool check_redefinition(const Entry *entry, const ObjectType *before, Error *error) {
    const TypeDefinition *now = &entry->own;
    const char *changed = NULL;
    if (now->has_capacity && now->capacity_g != before->capacity_g) changed = "capacity";
    if (now->extends && !(before->parent && strcasecmp(now->extends, before->parent->name) == 0))
        changed = "parent";
    if (now->has_kind && now->kind != before->kind) changed = "kind";
    return !changed ||
           xml_fail(now, error,
                    "the world already has the type \"%s\"; a subgame may change its label, weight "
                    "and sprite, but not its %s",
                    before->name, changed);
}

static bool is_inside_folder(const char *name) {
    return *name != '/' && strncmp(name, "../", 3) != 0;
}

/* Its images go to every player, and it must work on any server that its folder is copied to. */
static bool check_image_is_inside(const Entry *entry, const Files *files, Error *error) {
    const Sprite *sprite = &entry->own.sprite;
    if (sprite->files != files) return true;
    const File *found = files_find(files, sprite->image);
    const char *name = found ? found->name : sprite->image;
    return is_inside_folder(name) ||
           xml_fail(&entry->own, error,
                    "the image %s is outside the subgame's folder; copy it in, or name a shipped one as "
                    "@/art/items.png",
                    sprite->image);
}

static bool check_model_is_inside(const Entry *entry, Files *files, Error *error) {
    if (entry->own.model.files != files || !files_are_on_disk(files)) return true;
    ModelFiles gathered = {0};
    bool ok = model_files_gather(files, entry->own.model.file, &gathered, error);
    ARRAY_EACH (part, &gathered) {
        if (ok && !is_inside_folder(part->file->name))
            ok =
                xml_fail(&entry->own, error,
                         "the model's file %s is outside the subgame's folder; copy it in", part->file->name);
    }
    model_files_free(&gathered);
    return ok;
}

/* Otherwise the thing would be invisible, and nobody told why. */
static bool check_sprite_fits(const Entry *entry, Files *files, Error *error) {
    const Sprite *sprite = &entry->own.sprite;
    ImageSize size = sprite->files == files ? files_image_size(files, sprite->image) : (ImageSize){0};
    int right = sprite->x + sprite->width * sprite->frames;
    int bottom = sprite->y + sprite->height * sprite->directions * sprite->variants;
    return !size.width || (right <= size.width && bottom <= size.height) ||
           xml_fail(&entry->own, error, "the sprite needs %d x %d pixels of %s, which has only %d x %d",
                    right, bottom, sprite->image, size.width, size.height);
}

static bool note_change(Types *types, Entry *entry, bool is_new, Error *error) {
    const ObjectType *before = is_new ? NULL : types_find(types->world, entry->type.name);
    entry->change = before ? TYPE_REDEFINED : TYPE_ADDED;
    array_push(&types->own, entry);
    return !before || check_redefinition(entry, before, error);
}

static bool may_redefine(const Types *types, const Entry *entry, const File *file) {
    return entry->source != file && (types->world || entry->source == types->files.items[0]);
}

static bool add_type(Types *types, Files *files, const File *file, const XmlElement *element, Error *error) {
    if (!xml_is(element, "type"))
        return xml_fail(element, error, "<types> holds <%.60s>; it may only hold <type>", element->name);
    const char *name = type_definition_name(&types->arena, element, error);
    if (!name) return false;
    Entry *entry = find_entry(types, name);
    if (entry && !may_redefine(types, entry, file))
        return xml_fail(element, error, "the type \"%s\" is already defined at %s:%d", name, entry->own.file,
                        entry->own.line);
    if (!entry && types->entries.count == TYPES_MAX_COUNT)
        return xml_fail(element, error, "the world has more than %d types", TYPES_MAX_COUNT);
    bool is_new = !entry || (entry->own.yields && type_definition_is_whole(element));
    if (!entry) entry = add_entry(types, name);
    if (is_new) entry->own = (TypeDefinition){0};
    entry->source = file;
    return type_definition_read(&types->arena, files, file, element, &entry->own, error) &&
           (!types->world ||
            (note_change(types, entry, is_new, error) && check_image_is_inside(entry, files, error) &&
             check_model_is_inside(entry, files, error) && check_sprite_fits(entry, files, error)));
}

bool types_add_file(Types *types, Files *files, const File *file, Error *error) {
    ARRAY_EACH (added, &types->files) {
        if (*added == file) return true;
    }
    if (types->files.count > TYPES_MAX_FILES)
        return error_set(error, "%s:1: the world has more than %d types files", files_path(file),
                         TYPES_MAX_FILES);
    array_push(&types->files, file);
    Arena tree = {0};
    const XmlElement *root = document_parse(&tree, file, "types", error);
    bool ok = root != NULL;
    for (const XmlElement *child = ok ? root->first_child : NULL; ok && child; child = child->next)
        ok = add_type(types, files, file, child, error);
    arena_free(&tree);
    return ok && resolve_all(types, error);
}

Types *types_create(Files *files, Error *error) {
    Types *types = memory_alloc(1, sizeof *types);
    types->by_name.ignores_case = true;
    const File *shipped = files_read(files, "@/types.xml", error);
    if (shipped && types_add_file(types, files, shipped, error)) return types;
    types_destroy(types);
    return NULL;
}

Types *types_create_on_top(const Types *world, Files *files, const File *file, Error *error) {
    Types *types = memory_alloc(1, sizeof *types);
    *types = (Types){.by_name.ignores_case = true, .world = world};
    array_push(&types->files, world->files.items[0]);
    ARRAY_EACH (entry, &world->entries) *add_entry(types, (*entry)->type.name) = **entry;
    if (file ? types_add_file(types, files, file, error) : resolve_all(types, error)) return types;
    types_destroy(types);
    return NULL;
}

void types_destroy(Types *types) {
    if (!types) return;
    array_free(&types->entries);
    array_free(&types->files);
    array_free(&types->own);
    name_table_free(&types->by_name);
    arena_free(&types->arena);
    free(types);
}
