#include "common/schema/generator/emit.h"

#include <stdarg.h>
#include <stdio.h>

static void substitute(Emitter *emitter, Output output, const char *text) {
    Buffer *out = &emitter->outputs[output];
    for (const char *mark; (mark = strchr(text, '$')); text = mark + strlen("$Type")) {
        const Name *name = &emitter->name;
        buffer_format(out, "%.*s%s", (int)(mark - text), text,
                      mark[1] == 'T'   ? name->given
                      : mark[1] == 'n' ? name->lower
                                       : name->upper);
    }
    buffer_format(out, "%s", text);
}

void emit(Emitter *emitter, Output output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    substitute(emitter, output, model_text_from(emitter->model, format, arguments));
    va_end(arguments);
}

void emit_function(Emitter *emitter, Output context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *signature = model_text_from(emitter->model, format, arguments);
    va_end(arguments);
    emit(emitter, context, "%s;\n", signature);
    emit_code(emitter, "\n%s {\n", signature);
}

const char *expression_is_set(Model *model, const char *owner, const Field *field) {
    const char *text = "";
    for (const char *at = field->type.is_set; *at; at++) {
        text = *at == '$' ? model_text(model, "%s%s%s", text, owner, field->name)
                          : model_text(model, "%s%c", text, *at);
    }
    return text;
}
