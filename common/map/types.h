/* Object types: what every tomato has in common. docs/maps.md gives the XML. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TYPE_NAME_MAX = 31, OBJECT_NAME_MAX = 127, WEIGHT_MAX_G = 1000 * 1000 * 1000 };

enum {
    HOLDER_MAX_ITEMS = 200, /* Directly in one holder. */
    HOLDER_MAX_DEPTH = 8,   /* Holders around one item. */
};

typedef enum {
    KIND_SCENERY,
    KIND_ITEM,      /* Can be carried. With a capacity, it is a bag. */
    KIND_CONTAINER, /* Stays where the map put it. */
    KIND_WALL,
    KIND_ROOF,
    KIND_DOOR,
    KIND_SPAWN,
    KIND_AVATAR,
} TypeKind;

/* Frames run to the right. The row is variant * directions + direction (down, left, right, up). */
typedef struct {
    const char *image;         /* A name in `files`. NULL if the type has no picture. */
    const struct Files *files; /* The world's, or a subgame's. */
    int x, y, width, height;
    int anchor_x, anchor_y;
    int pixels_per_metre;
    int frames, directions, variants;
    bool is_flat; /* It lies on the ground, under everything that stands. */
} Sprite;

/* What stands in for the picture in the 3D views. */
typedef struct {
    const char *file;    /* A name in `files`. NULL if the type has no model. */
    struct Files *files; /* The world's, or a subgame's. */
    double scale;        /* 0 makes it as wide as the picture. */
    double turn_deg;     /* Clockwise, seen from above. */
    bool is_hidden;      /* Nothing is drawn, since it is a part of another object's model. */
} TypeModel;

/* Inheritance is resolved: each field is the type's own or its nearest ancestor's. */
typedef struct ObjectType {
    const char *name;
    const char *label; /* For players. Defaults to the name, not to the parent's label. */
    const struct ObjectType *parent;
    TypeKind kind;
    uint32_t weight_g, capacity_g;
    Sprite sprite;
    TypeModel model;
} ObjectType;

typedef struct Types Types;

/* In any letter case. NULL if there is none. */
const ObjectType *types_find(const Types *types, const char *name);
/* NULL past the last. */
const ObjectType *types_at(const Types *types, size_t index);

/* What a subgame's types have done to one of theirs. Each of a world's own is TYPE_UNTOUCHED. */
typedef enum {
    TYPE_UNTOUCHED,
    TYPE_FOLLOWS, /* The world's, with an ancestor that is redefined. */
    TYPE_REDEFINED,
    TYPE_ADDED,
} TypeChange;

/* TYPE_UNTOUCHED too if there is no such type. */
TypeChange types_change(const Types *types, const char *name);
/* The types that a subgame adds or redefines. NULL past the last. */
const ObjectType *types_own_at(const Types *types, size_t index);

/* Whether `type` is `ancestor` or descends from it: a rose is a flower. */
bool type_is_a(const ObjectType *type, const char *ancestor);
