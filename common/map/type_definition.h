/* One <type> element. */
#pragma once

#include "common/base/xml.h"
#include "common/map/files.h"
#include "common/map/types.h"

/* What a type says itself, before inheritance. */
typedef struct {
    const char *extends, *label; /* NULL if not given. */
    bool has_kind, has_weight, yields, has_capacity;
    TypeKind kind;
    uint32_t weight_g, capacity_g;
    Sprite sprite; /* With no image if not given. */
    bool has_model;
    TypeModel model;
    const char *file;
    int line;
} TypeDefinition;

/* The type's name, kept in `arena`. NULL on failure. */
const char *type_definition_name(Arena *arena, const XmlElement *element, Error *error);

/* Whether the element makes a type of its own, and does not just alter one. */
bool type_definition_is_whole(const XmlElement *element);

/* Changes only what the element states, so that a map can alter one thing about a shipped type. */
bool type_definition_read(Arena *arena, Files *files, const File *file, const XmlElement *element,
                          TypeDefinition *definition, Error *error);
