#include "client/app/identity_page.h"

enum { WIDTH = 590, PRINT_HEIGHT = 28 };

#define WHY                                                                                                  \
    "Its owner may have set it up anew. Or someone is posing as it, to learn your password, which has not "  \
    "been sent."
#define WHAT_NEXT                                                                                            \
    "Ask the owner for the identity that the server prints as it starts. Go on only if that is the new "     \
    "one, letter for letter."

StartChoice identity_page_handle(const SDL_Event *event) {
    SDL_Keycode key = title_key(event, NULL);
    return key == SDLK_ESCAPE || key_is_enter(key) ? START_CANCEL : START_NOTHING;
}

static void draw_fingerprint(Ui *ui, SDL_Rect *room, const char *caption, const Fingerprint *fingerprint,
                             Font font) {
    SDL_Rect row = cut_top(room, PRINT_HEIGHT, THEME_GAP);
    widget_text(ui, caption, FONT_BODY, cut_left(&row, TITLE_CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    widget_box(ui, row, 1, COLOR_PARCHMENT_EDGE, COLOR_PAPER);
    widget_text(ui, fingerprint->text, font, row, ALIGN_CENTRE, COLOR_INK);
}

StartChoice identity_page_show(Ui *ui, Title *title, const IdentityCheck *check, const char *address) {
    Error warning;
    error_format(&warning, "%s is not the server that you expected.", address);
    int height = title_problem_height(ui, WIDTH, &warning) + prose_height(ui, WHY, FONT_BODY, WIDTH) +
                 prose_height(ui, WHAT_NEXT, FONT_BODY, WIDTH) + 2 * PRINT_HEIGHT + THEME_BUTTON_HEIGHT +
                 4 * THEME_GAP;
    SDL_Rect room = title_begin(title, ui, "This server's identity has changed", WIDTH, height);
    title_problem(ui, &room, &warning);
    widget_prose(ui, WHY, FONT_BODY, &room, COLOR_INK);
    draw_fingerprint(ui, &room, "Old", &check->expected, FONT_BODY);
    draw_fingerprint(ui, &room, "New", &check->shown, FONT_BOLD);
    widget_prose(ui, WHAT_NEXT, FONT_BODY, &room, COLOR_INK);
    bool goes_back =
        widget_button(ui, "Go back", cut_left(&room, (room.w - THEME_GAP) / 2, THEME_GAP), EMPHASIS_MAIN);
    bool trusts = widget_button(ui, "Trust the new one and join", room, EMPHASIS_PLAIN);
    title_end(ui);
    trusts &= ui->clicks < 2; /* The page may have appeared in the middle of a double click on "Join". */
    return trusts ? START_TRUST : goes_back ? START_CANCEL : START_NOTHING;
}
