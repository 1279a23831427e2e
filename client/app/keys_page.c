#include "client/app/keys_page.h"

#include "client/ui/bindings.h"
#include "client/ui/scroller.h"

enum { PAD_SLOT = KEYS_PER_COMMAND, SLOT_WIDTH = 108, SLOT_GAP = 4, RESET_WIDTH = 160, LINE_HEIGHT = 20 };

static void bind(KeysPage *page, Settings *settings, int code) {
    page->loser = page->slot == PAD_SLOT
                      ? bindings_set_pad(settings, page->key, code)
                      : bindings_set_key(settings, page->key, page->slot, (SDL_Scancode)code);
    page->key = KEY_NONE;
}

void keys_page_handle(KeysPage *page, Settings *settings, const SDL_Event *event) {
    SDL_Scancode position = event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (position == SDL_SCANCODE_ESCAPE || event->type == SDL_MOUSEBUTTONDOWN) {
        page->key = KEY_NONE;
    } else if (position == SDL_SCANCODE_DELETE) {
        bind(page, settings, 0);
    } else if (page->slot == PAD_SLOT && event->type == SDL_CONTROLLERBUTTONDOWN) {
        bind(page, settings, event->cbutton.button + 1);
    } else if (page->slot != PAD_SLOT && position) {
        bind(page, settings, (int)position);
    }
}

static void show_slot(KeysPage *page, Ui *ui, Key key, size_t slot, SDL_Rect rect) {
    Binding binding = binding_of(key);
    const char *name = slot == PAD_SLOT ? pad_name(binding.pad) : position_name(binding.keys[slot]);
    bool is_listening = page->key == key && page->slot == slot;
    if (bindings_slot_is_fixed(key, slot)) {
        widget_text(ui, name, FONT_BODY, rect, ALIGN_CENTRE, COLOR_INK_SOFT);
    } else if (widget_choice(ui, ui_id(key_table[key].name, slot + 8), is_listening ? "…" : name, rect,
                             is_listening)) {
        *page = (KeysPage){key, slot, .scrolled = page->scrolled};
    }
}

static void show_row(KeysPage *page, Ui *ui, Key key, SDL_Rect row) {
    for (size_t slot = PAD_SLOT + 1; slot--;)
        show_slot(page, ui, key, slot, cut_right(&row, SLOT_WIDTH, SLOT_GAP));
    bool has_no_key = !binding_of(key).keys[0] && !binding_of(key).keys[1];
    widget_text(ui, key_table[key].label, FONT_BODY, row, ALIGN_LEFT, has_no_key ? COLOR_ALARM : COLOR_INK);
}

static void draw_advice(const KeysPage *page, Ui *ui, SDL_Rect row) {
    char text[160] = "Click a box to change it. Keys go by position, whatever the layout.";
    if (page->key)
        SDL_snprintf(text, sizeof text, "Press a %s. Delete leaves none, and Esc changes nothing.",
                     page->slot == PAD_SLOT ? "button on the gamepad" : "key");
    if (page->loser)
        SDL_snprintf(text, sizeof text, "That was taken from “%s”. Give it another.",
                     key_table[page->loser].label);
    widget_text(ui, text, page->key || page->loser ? FONT_SMALL_BOLD : FONT_SMALL, row, ALIGN_LEFT,
                page->loser ? COLOR_ALARM : COLOR_INK_SOFT);
}

void keys_page_show(KeysPage *page, Ui *ui, SDL_Rect room, SDL_Rect footer) {
    static const char *const columns[] = {"Key", "Other key", "Gamepad"};
    SDL_Rect header = cut_top(&room, LINE_HEIGHT, 2);
    for (size_t i = COUNT_OF(columns); i--;)
        widget_text(ui, columns[i], FONT_SMALL_BOLD, cut_right(&header, SLOT_WIDTH, SLOT_GAP), ALIGN_CENTRE,
                    COLOR_INK_SOFT);
    draw_advice(page, ui, cut_bottom(&room, LINE_HEIGHT, 4));
    SDL_Rect list =
        scroller_begin(ui, ui_id("keys", 0), room, (KEY_COUNT - 1) * (THEME_ROW_HEIGHT + 2), &page->scrolled);
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        SDL_Rect row = cut_top(&list, THEME_ROW_HEIGHT, 2);
        if (scroller_shows(ui, row)) show_row(page, ui, key, row);
    }
    scroller_end(ui);
    if (!widget_button(ui, "Reset all keys", cut_left(&footer, RESET_WIDTH, 0), EMPHASIS_PLAIN)) return;
    bindings_reset(ui->settings);
    *page = (KeysPage){.scrolled = page->scrolled};
}
