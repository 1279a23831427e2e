#include "client/ui/field.h"

#include "client/text/graphemes.h"
#include "client/ui/keys.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <string.h>

static void erase(Field *field, size_t one_end, size_t other_end) {
    size_t from = SDL_min(one_end, other_end), to = SDL_max(one_end, other_end);
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = field->anchor = from;
}

void field_select_all(Field *field) {
    field->anchor = 0;
    field->caret = strlen(field->text);
}

void field_set(Field *field, const char *text) {
    field_select_all(field);
    field_insert(field, text);
}

void field_insert(Field *field, const char *text) {
    erase(field, field->anchor, field->caret);
    char clean[2 * FIELD_MAX_BYTES];
    text_copy_clean(clean, sizeof clean, text);
    size_t room = SDL_min(field->max_bytes, FIELD_MAX_BYTES) - strlen(field->text), size = strlen(clean);
    if (size > room) size = grapheme_before(clean, room + 1);
    char *at = field->text + field->caret;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, clean, size);
    field->caret = field->anchor = field->caret + size;
    field->composition[0] = '\0';
}

/* A secret is one word, or its shape would show. */
static size_t beside_caret(const Field *field, bool is_forwards, bool by_word) {
    if (by_word && field->is_secret) return is_forwards ? strlen(field->text) : 0;
    if (by_word) return (is_forwards ? word_after : word_before)(field->text, field->caret);
    return (is_forwards ? grapheme_after : grapheme_before)(field->text, field->caret);
}

static void erase_beside(Field *field, bool is_forwards, bool by_word) {
    erase(field, field->caret,
          field->anchor != field->caret ? field->anchor : beside_caret(field, is_forwards, by_word));
}

static void move_to(Field *field, size_t offset, bool selects) {
    field->caret = offset;
    if (!selects) field->anchor = offset;
}

static void step(Field *field, bool is_rightwards, bool by_word, bool selects) {
    bool is_forwards = is_rightwards != (!field->is_secret && reads_right_to_left(field->text));
    size_t end = is_forwards ? SDL_max(field->anchor, field->caret) : SDL_min(field->anchor, field->caret);
    bool leaves_selection = field->anchor != field->caret && !selects;
    move_to(field, leaves_selection ? end : beside_caret(field, is_forwards, by_word), selects);
}

static void copy(Field *field, bool cuts) {
    size_t from = SDL_min(field->anchor, field->caret), to = SDL_max(field->anchor, field->caret);
    if (from == to || field->is_secret) return;
    char *selected = memory_format("%.*s", (int)(to - from), field->text + from);
    if (SDL_SetClipboardText(selected) == 0 && cuts) erase(field, from, to);
    free(selected);
}

static void paste(Field *field) {
    char *clipboard = SDL_GetClipboardText();
    if (clipboard && *clipboard) field_insert(field, text_trim(clipboard));
    SDL_free(clipboard);
}

static void use_shortcut(Field *field, char letter) {
    if (letter == 'a') field_select_all(field);
    if (letter == 'c' || letter == 'x') copy(field, letter == 'x');
    if (letter == 'v') paste(field);
    if (letter == 'u') field_set(field, "");
}

static void press_key(Field *field, SDL_Keysym key) {
    bool control = key.mod & KMOD_CTRL, shift = key.mod & KMOD_SHIFT;
    if (control && !(key.mod & KMOD_ALT)) use_shortcut(field, key_letter(key));
    switch (key.sym) {
    case SDLK_INSERT: use_shortcut(field, (char)(shift ? 'v' : control ? 'c' : 0)); break;
    case SDLK_BACKSPACE:
    case SDLK_DELETE: erase_beside(field, key.sym == SDLK_DELETE, control); break;
    case SDLK_LEFT:
    case SDLK_RIGHT: step(field, key.sym == SDLK_RIGHT, control, shift); break;
    case SDLK_HOME: move_to(field, 0, shift); break;
    case SDLK_END: move_to(field, strlen(field->text), shift); break;
    default: break;
    }
}

static void compose(Field *field, const char *text) {
    if (*text) erase(field, field->anchor, field->caret);
    text_copy_clean(field->composition, sizeof field->composition, text);
}

void field_handle(Field *field, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) field_insert(field, event->text.text);
    if (event->type == SDL_TEXTEDITING) compose(field, event->edit.text);
    if (event->type == SDL_TEXTEDITING_EXT) compose(field, event->editExt.text);
    if (event->type == SDL_KEYDOWN && !field_is_composing(field)) press_key(field, event->key.keysym);
}
