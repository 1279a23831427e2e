/* protocol.xml, checked, and the two files that are written from it. */
#pragma once

#include "common/base/array.h"
#include "common/base/xml.h"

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

typedef enum { DECLARES_ENUM, DECLARES_CLASS, DECLARES_MESSAGE } DeclarationKind;

typedef struct {
    const XmlElement *element;
    DeclarationKind kind;
    Name name;
    const char *c_type;
    const char *hops, *urgency, *relevance, *lane; /* C expressions; a message's only. */
    const char *subject; /* The path to the number that a message is about, or NULL. */
    int64_t value_count; /* An enum's only. */
    ARRAY(Field) fields;
} Declaration;

typedef struct {
    Arena arena;
    int version;
    ARRAY(Declaration) declarations;
} Model;

bool model_read(Model *model, const char *path, Error *error);
void model_free(Model *model);
Name model_name(Model *model, const char *given);

void write_header(Model *model, Buffer *out);
void write_codec(const Model *model, Buffer *out);
