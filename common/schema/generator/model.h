/* The schema, checked, and the files that are written from it. */
#pragma once

#include "common/base/array.h"
#include "common/base/xml.h"

#include <stdarg.h>

/* "ObjectState" as object_state and OBJECT_STATE. */
typedef struct {
    const char *given, *lower, *upper;
} Name;

/* How one type appears in C. In the patterns, $ is the value, and < and > are its limits. */
typedef struct {
    const char *name, *c_type;
    const char *is_set, *write, *read;
    int64_t lowest, highest;
} FieldType;

typedef struct {
    const XmlElement *element;
    const char *name;
    FieldType type;
    int64_t list_max; /* 0 unless it is a list. */
    bool required;
} Field;

typedef enum { LEVEL_URGENCY, LEVEL_RELEVANCE, LEVEL_COUNT } Level;

typedef enum { DECLARES_ENUM, DECLARES_CLASS, DECLARES_MESSAGE } DeclarationKind;

typedef struct Declaration {
    const XmlElement *element;
    DeclarationKind kind;
    Name name;
    const char *c_type;
    const char *levels[LEVEL_COUNT]; /* Its own, or those that it takes from others. NULL if it has none. */
    const struct Declaration *clock; /* The class that sets its virtual clock, or NULL. */
    const char *hops, *lane;         /* C expressions; a message's only. */
    const char *subject;             /* The path to the number that a message is about, or NULL. */
    int64_t value_count;             /* An enum's only. */
    ARRAY(Field) fields;
} Declaration;

typedef struct {
    const XmlElement *element; /* Its children are the dependent fields. */
    Declaration *from, *to;
    bool is_close;
    const Field *via; /* Of `from`: the id of its `to`. May be NULL. */
} Relation;

/* One field's part in a replica. */
typedef struct {
    enum { TRAIT_KEPT, TRAIT_ONCE, TRAIT_TWEEN } kind;
    const Field *field;
    int64_t overlap_ms, leap_cm;
} Trait;

typedef struct {
    const XmlElement *element;
    Declaration *class;
    const char *on_time, *late;  /* C constants. */
    const char *merge, *predict; /* Supplied functions, or NULL. */
    const Field *stamp;
    int64_t patience_ms;
    ARRAY(Trait) traits;
    /* The rest is set only if the middleware keeps the copies. */
    const Field *key, *period, *gone;
    const Declaration *referrer;
    int64_t most, grace_ms;
} Replica;

typedef struct {
    const Declaration *class;
    int64_t most;
} Delayed;

typedef struct {
    Arena arena;
    int version;
    ARRAY(Declaration) declarations;
    ARRAY(const XmlElement *) about_classes; /* Read last, since they may name any class. */
    ARRAY(Relation) relations;
    ARRAY(Replica) replicas;
    ARRAY(Delayed) delayed;
} Model;

/* model.c */
bool model_read(Model *model, const char *path, Error *error);
void model_free(Model *model);
Name model_name(Model *model, const char *given);
/* Lives as long as the model. */
char *model_text(Model *model, const char *format, ...) PRINTF_LIKE(2);
char *model_text_from(Model *model, const char *format, va_list arguments);
/* NULL if there is none. `path` is like "state.id". */
Declaration *model_class(const Model *model, const char *name);
const Field *model_field(const Model *model, const Declaration *declared, const char *path);
/* What an attribute names. `types` lists those that will do, or is NULL for any. */
bool model_read_class(const Model *model, const XmlElement *element, const char *attribute,
                      Declaration **class, Error *error);
bool model_read_field(const Model *model, const XmlElement *element, const char *attribute,
                      const Declaration *class, const char *types, const Field **field, Error *error);

/* relations.c */
bool relation_read(Model *model, const XmlElement *element, Error *error);
/* Spreads levels and clocks among related classes, and on to the messages that carry them. */
bool relations_settle(Model *model, Error *error);
/* Like "URGENCY_TICK". */
const char *level_constant(Model *model, const Declaration *declared, Level level);

/* replica_model.c */
bool replica_read(Model *model, const XmlElement *element, Error *error);
bool delayed_read(Model *model, const XmlElement *element, Error *error);
/* Once the relations are settled. */
bool replicas_check(const Model *model, Error *error);
/* NULL if it has none. */
const Replica *replica_of(const Model *model, const Declaration *class);

void write_header(Model *model, Buffer *out);
void write_codec(Model *model, Buffer *out);
void write_application_header(Model *model, Buffer *out);
void write_transport_header(Model *model, Buffer *out);
void write_replica_code(Model *model, Buffer *out);
