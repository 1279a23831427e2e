/* What the files that write the replicas' code share. Each of their writers adds to all three outputs at
 * once, so that a function's declaration and its body come from one place. */
#pragma once

#include "common/schema/generator/model.h"

typedef enum { FOR_APPLICATION, FOR_TRANSPORT, FOR_CODE, OUTPUT_COUNT } Output;

typedef struct {
    Model *model;
    Name name; /* Of the class being written. */
    Buffer outputs[OUTPUT_COUNT];
} Emitter;

/* In the text, $Type, $name and $NAME are the three forms of the class's name. */
void emit(Emitter *emitter, Output output, const char *format, ...) PRINTF_LIKE(3);
/* Declares a function for one context, and opens its body. */
void emit_function(Emitter *emitter, Output context, const char *format, ...) PRINTF_LIKE(3);
#define emit_code(emitter, ...) emit(emitter, FOR_CODE, __VA_ARGS__)

/* The C test of whether `owner`'s field is other than zero. `owner` ends in . or ->. */
const char *expression_is_set(Model *model, const char *owner, const Field *field);

void emit_copies(Emitter *emitter, const Replica *replica);
