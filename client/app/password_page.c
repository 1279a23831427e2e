#include "client/app/password_page.h"

enum { CAPTION_WIDTH = 150, BUTTON_WIDTH = 220 };

void password_page_init(PasswordPage *page) {
    *page = (PasswordPage){0};
    for (size_t i = 0; i < PASSWORD_FIELDS; i++)
        page->fields[i] = (Field){.max_bytes = PASSWORD_MAX_BYTES, .is_secret = true};
}

void password_page_handle(PasswordPage *page, const SDL_Event *event) {
    Field *field = &page->fields[page->focus];
    field_handle(field, event);
    if (event->type != SDL_KEYDOWN || event->key.repeat || field_is_composing(field)) return;
    SDL_Keysym key = event->key.keysym;
    page->is_submitted |= key_is_enter(key.sym) && page->focus == PASSWORD_AGAIN;
    if (key.sym == SDLK_TAB || (key_is_enter(key.sym) && !page->is_submitted))
        page->focus = (page->focus + (key.mod & KMOD_SHIFT ? PASSWORD_FIELDS - 1 : 1)) % PASSWORD_FIELDS;
}

/* As text_next_word reads it. */
static void append_quoted(Buffer *line, const char *text) {
    buffer_format(line, " \"");
    for (; *text; text++) buffer_format(line, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    buffer_format(line, "\"");
}

/* Returns what stands against it, or NULL. */
static const char *submit(const PasswordPage *page, Session *session) {
    const char *wanted = page->fields[PASSWORD_NEW].text;
    if (!*wanted) return "Type a new password first.";
    if (strcmp(wanted, page->fields[PASSWORD_AGAIN].text) != 0)
        return "The two new passwords differ. Type them again.";
    if (session_is_resuming(session)) return "The server is out of reach. Try again when it is back.";
    Buffer line = {0};
    buffer_format(&line, "/password");
    append_quoted(&line, page->fields[PASSWORD_OLD].text);
    append_quoted(&line, wanted);
    bool is_sent = session_say(session, buffer_text(&line));
    buffer_free(&line);
    return is_sent ? NULL : "The old and the new password are too long together. Choose a shorter one.";
}

bool password_page_show(PasswordPage *page, Ui *ui, SDL_Rect room, Session *session) {
    static const char *const captions[PASSWORD_FIELDS] = {"Old password", "New password", "The same again"};
    for (size_t i = 0; i < PASSWORD_FIELDS; i++) {
        SDL_Rect row = cut_top(&room, THEME_FIELD_HEIGHT, THEME_GAP);
        widget_text(ui, captions[i], FONT_BODY, cut_left(&row, CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
        if (widget_field_as(ui, ui_id("password", i), &page->fields[i], "", row, page->focus == i))
            page->focus = i;
    }
    cut_left(&room, CAPTION_WIDTH, 0);
    SDL_Rect row = cut_top(&room, THEME_BUTTON_HEIGHT, THEME_GAP);
    page->is_submitted |=
        widget_button(ui, "Change the password", cut_left(&row, BUTTON_WIDTH, 0), EMPHASIS_MAIN);
    widget_prose(ui, page->problem ? page->problem : "It is for this server only, which answers in the chat.",
                 FONT_BODY, &room, page->problem ? COLOR_ALARM : COLOR_INK_SOFT);
    if (!page->is_submitted) return false;
    page->is_submitted = false;
    page->problem = submit(page, session);
    return !page->problem;
}
