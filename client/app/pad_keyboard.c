#include "client/app/pad_keyboard.h"

#include "client/ui/keys.h"

enum { COLUMNS = 12, ROWS = 4, CAP_WIDTH = 40, CAP_HEIGHT = 30, CAP_GAP = 3, LEGEND_HEIGHT = 24 };

static const char letters[2][ROWS][COLUMNS + 1] = {
    {"1234567890-=", "qwertyuiop[]", "asdfghjkl:'\\", "zxcvbnm,./?`"},
    {"!@#$%^&*()_+", "QWERTYUIOP{}", "ASDFGHJKL;\"|", "ZXCVBNM<>/?~"},
};

SDL_Event key_event(SDL_Scancode position, SDL_Keycode code) {
    return (SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = position, .sym = code}}};
}

static SDL_Event text_event(char letter) {
    return (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {letter}}};
}

void pad_keyboard_follow(PadKeyboard *keyboard, bool is_typing) {
    if (is_typing != keyboard->was_typing) keyboard->is_open = is_typing;
    keyboard->was_typing = is_typing;
}

void pad_keyboard_offer(PadKeyboard *keyboard) {
    keyboard->was_typing = false;
}

SDL_Event pad_keyboard_press(PadKeyboard *keyboard, int button) {
    SDL_Point step = pad_cross_direction(button), *chosen = &keyboard->chosen;
    *chosen = (SDL_Point){(chosen->x + step.x + COLUMNS) % COLUMNS, (chosen->y + step.y + ROWS) % ROWS};
    switch (button) {
    case PAD(A): return text_event(letters[keyboard->is_shifted][chosen->y][chosen->x]);
    case PAD(Y): return text_event(' ');
    case PAD(X): return key_event(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    case PAD(START): return key_event(SDL_SCANCODE_RETURN, SDLK_RETURN);
    case PAD(LEFTSHOULDER): keyboard->is_shifted = !keyboard->is_shifted; break;
    case PAD(B): keyboard->is_open = false; break;
    default: break;
    }
    return (SDL_Event){0};
}

static void draw_legend(Ui *ui, SDL_Rect row) {
    static const char *const legend[][2] = {{"A", "Type"},   {"X", "Erase"},     {"Y", "Space"},
                                            {"LB", "Shift"}, {"Start", "Enter"}, {"B", "Hide"}};
    int width = row.w / (int)COUNT_OF(legend);
    for (size_t i = 0; i < COUNT_OF(legend); i++) {
        SDL_Rect part = cut_left(&row, width, 0);
        cut_left(&part, widget_key(ui, legend[i][0], (SDL_Point){part.x, rect_centre(part).y}), 4);
        widget_text(ui, legend[i][1], FONT_SMALL, part, ALIGN_LEFT, COLOR_INK);
    }
}

/* Below the field if there is room, or else above it. */
static SDL_Rect beside_field(const Ui *ui, SDL_Rect size) {
    SDL_Rect field = ui->typing_at;
    size.x = rect_centre(field).x - size.w / 2;
    size.y = field.y + field.h + THEME_GAP;
    if (size.y + size.h > ui->screen.h) size.y = field.y - THEME_GAP - size.h;
    return rect_keep_inside(size, ui->screen);
}

void pad_keyboard_show(const PadKeyboard *keyboard, Ui *ui) {
    SDL_Rect size = panel_holding(COLUMNS * (CAP_WIDTH + CAP_GAP) - CAP_GAP,
                                  ROWS * (CAP_HEIGHT + CAP_GAP) + LEGEND_HEIGHT, false);
    SDL_Rect room = widget_panel(ui, beside_field(ui, size), NULL);
    for (int y = 0; y < ROWS; y++) {
        SDL_Rect row = cut_top(&room, CAP_HEIGHT, CAP_GAP);
        for (int x = 0; x < COLUMNS; x++) {
            SDL_Rect cap = cut_left(&row, CAP_WIDTH, CAP_GAP);
            bool is_chosen = x == keyboard->chosen.x && y == keyboard->chosen.y;
            widget_box(ui, cap, is_chosen ? 2 : 1, is_chosen ? COLOR_OUTLINE : COLOR_PARCHMENT_EDGE,
                       is_chosen ? COLOR_GOLD : COLOR_PAPER);
            widget_text(ui, (char[]){letters[keyboard->is_shifted][y][x], '\0'}, FONT_BOLD, cap, ALIGN_CENTRE,
                        COLOR_INK);
        }
    }
    draw_legend(ui, room);
}
