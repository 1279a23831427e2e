/* What the client and tusk-importer say to each other, through a file each way. Both run on one machine. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum {
    IMPORT_MAX_TRIANGLES = 100 * 1000,
    IMPORT_MAX_RUNS = 1000,
    IMPORT_MAX_SECONDS = 5,       /* Of CPU time, for one model. */
    IMPORT_MAX_MEMORY = 1 << 30,  /* Of the whole importer. */
    IMPORT_MAX_REPLY = 256 << 20, /* For all the models of a request. */
};

/* A request has, for each model, its files and then IMPORT_END. The reply has for each its pictures and runs
 * or else a IMPORT_REFUSAL, and then IMPORT_END. */
typedef enum {
    IMPORT_END,
    IMPORT_FILE,    /* Named as the model spells it. The model's own comes first. */
    IMPORT_PICTURE, /* An image file that was inside the model. */
    IMPORT_SHAPE,   /* The runs after it are one of the model's objects. */
    IMPORT_RUN,     /* Vertices, three to a triangle, named after their picture or "". */
    IMPORT_REFUSAL, /* Its name is the cause. */
} ImportKind;

typedef struct {
    float position[3], normal[3];
    float uv[2]; /* From the picture's top left corner. */
    uint8_t colour[3];
    uint8_t glow; /* At 255 it needs no light. */
} Vertex;

typedef struct {
    ImportKind kind;
    const char *name;
    Bytes contents; /* Not aligned. */
} Record;

void record_write(Buffer *out, Record record);
/* Takes one off the front, borrowing from it. False at the end, or if what is left is not a record. */
bool record_read(Bytes *in, Record *record);

/* All of a file, from its start. False if it cannot be read or is larger than IMPORT_MAX_REPLY. */
bool records_load(int file, Buffer *contents);
bool records_store(int file, Bytes contents);
