/* One line of text being edited. It always holds clean text. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { FIELD_MAX_BYTES = 511, COMPOSITION_MAX_BYTES = 127 };

typedef struct {
    char text[FIELD_MAX_BYTES + 1];
    size_t caret, anchor; /* In bytes. What lies between them is selected. */
    size_t max_bytes;
    bool is_secret;
    char composition[COMPOSITION_MAX_BYTES + 1]; /* What an input method has not yet handed over. */
    int scrolled;
} Field;

/* Replaces the text. */
void field_set(Field *field, const char *text);
/* At the caret or in place of the selection, as many whole graphemes as fit. */
void field_insert(Field *field, const char *text);
/* Typing, composing, erasing, selecting and the clipboard. Other events are ignored. */
void field_handle(Field *field, const SDL_Event *event);
void field_select_all(Field *field);

/* Meanwhile Enter and Escape are the input method's. */
static inline bool field_is_composing(const Field *field) {
    return field->composition[0] != '\0';
}

static inline bool key_is_enter(SDL_Keycode key) {
    return key == SDLK_RETURN || key == SDLK_KP_ENTER;
}
