#include "client/app/gamepad.h"

#include "client/ui/hopping.h"
#include "client/ui/keys.h"

enum {
    SLOW_POINTS_PER_S = 420,
    FAST_POINTS_PER_S = 1100,
    SPEEDS_UP_MS = 600,
    NOTCHES_PER_S = 9,
    LONGEST_STEP_MS = 100,
};

void gamepad_start(void) {
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void take_up(Gamepad *pad, const Ui *ui, SDL_JoystickID which) {
    SDL_Point start = ui->has_pointer ? ui->pointer : rect_centre(ui->screen);
    if (!pad->is_in_use) pad->pointer = (SDL_FPoint){(float)start.x, (float)start.y};
    pad->controller = SDL_GameControllerFromInstanceID(which);
    pad->is_in_use = pad->controller != NULL;
}

static void unplug(Gamepad *pad, SDL_JoystickID which) {
    SDL_GameController *gone = SDL_GameControllerFromInstanceID(which);
    if (gone == pad->controller) *pad = (Gamepad){0};
    if (gone) SDL_GameControllerClose(gone);
}

static void notice_devices(Gamepad *pad, const Ui *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(pad, event->cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN: take_up(pad, ui, event->cbutton.which); break;
    case SDL_CONTROLLERAXISMOTION:
        if (abs(event->caxis.value) > STICK_DEAD_ZONE) take_up(pad, ui, event->caxis.which);
        break;
    case SDL_KEYDOWN:
    case SDL_MOUSEMOTION: pad->is_in_use = false; break;
    default: break;
    }
    keys_use_pad(pad->controller, pad->is_in_use);
}

static SDL_Point pointer_of(const Gamepad *pad) {
    return (SDL_Point){(int)pad->pointer.x, (int)pad->pointer.y};
}

static SDL_Event move_to(Gamepad *pad, SDL_Point to) {
    pad->pointer = (SDL_FPoint){(float)to.x, (float)to.y};
    return (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = to.x, .y = to.y}};
}

static SDL_Event click(const Gamepad *pad, Uint8 button, bool is_down) {
    SDL_Point at = pointer_of(pad);
    return (SDL_Event){.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = button,
                                  .state = is_down,
                                  .clicks = 1,
                                  .x = at.x,
                                  .y = at.y}};
}

static void translate_button(Gamepad *pad, const Ui *ui, SDL_Event *event) {
    int button = event->cbutton.button + 1;
    bool is_down = event->type == SDL_CONTROLLERBUTTONDOWN;
    SDL_Point direction = pad_cross_direction(button);
    if (is_down && pad->keyboard.is_open) {
        *event = pad_keyboard_press(&pad->keyboard, button);
    } else if (button == PAD(A) || button == PAD(X)) {
        if (is_down && ui->cursor == CURSOR_TEXT) pad_keyboard_offer(&pad->keyboard);
        *event = click(pad, button == PAD(A) ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT, is_down);
    } else if (is_down && button == PAD(B)) {
        *event = key_event(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
    } else if (is_down && (direction.x || direction.y)) {
        pad->follows_walk = false;
        *event = hop(ui, pointer_of(pad), direction);
        if (event->type == SDL_MOUSEMOTION) move_to(pad, (SDL_Point){event->motion.x, event->motion.y});
    }
}

void gamepad_translate(Gamepad *pad, const Ui *ui, SDL_Event *event) {
    notice_devices(pad, ui, event);
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        translate_button(pad, ui, event);
}

/* Slow at first and when pushed a little, for small targets. */
static SDL_Event glide(Gamepad *pad, const Ui *ui, SDL_FPoint stick, double elapsed_ms) {
    pad->pushed_ms = fmin(pad->pushed_ms + elapsed_ms, SPEEDS_UP_MS);
    double speed =
        SLOW_POINTS_PER_S + (FAST_POINTS_PER_S - SLOW_POINTS_PER_S) * pad->pushed_ms / SPEEDS_UP_MS;
    float step = (float)(speed * hypotf(stick.x, stick.y) * elapsed_ms / 1000);
    SDL_FPoint to = {SDL_clamp(pad->pointer.x + stick.x * step, 0, (float)ui->screen.w - 1),
                     SDL_clamp(pad->pointer.y + stick.y * step, 0, (float)ui->screen.h - 1)};
    SDL_Event event = move_to(pad, (SDL_Point){(int)to.x, (int)to.y});
    pad->pointer = to;
    pad->follows_walk = pad->keyboard.is_open = false;
    return event;
}

static bool scroll(Gamepad *pad, SDL_FPoint stick, double elapsed_ms, SDL_Event *event) {
    pad->wheel -= stick.y * NOTCHES_PER_S * elapsed_ms / 1000;
    int notches = (int)pad->wheel;
    pad->wheel -= notches;
    *event = (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches, .preciseY = (float)notches}};
    return notches != 0;
}

bool gamepad_step(Gamepad *pad, const Ui *ui, SDL_Event *event) {
    double elapsed_ms = (double)SDL_min(ui->now_ms - pad->stepped_ms, LONGEST_STEP_MS);
    pad->stepped_ms = ui->now_ms;
    if (!pad->is_in_use) return false;
    SDL_FPoint stick = pad_right_stick();
    StickUse use = pad_right_stick_use();
    if (use == STICK_SCROLLS) return scroll(pad, stick, elapsed_ms, event);
    if (use == STICK_POINTS && (stick.x != 0 || stick.y != 0)) {
        *event = glide(pad, ui, stick, elapsed_ms);
        return true;
    }
    pad->pushed_ms = 0;
    SDL_Point walk = keys_direction();
    if ((walk.x || walk.y) && !ui->held) pad->follows_walk = true;
    /* Moving on to the next thing with a button down would drag the one just taken there. */
    bool follows = pad->follows_walk && !ui->held && hop_is_in_world(ui, ui->at_hand);
    *event = follows
                 ? move_to(pad, ui->at_hand)
                 : (SDL_Event){
                       .motion = {.type = SDL_MOUSEMOTION, .x = pointer_of(pad).x, .y = pointer_of(pad).y}};
    return follows || !ui->has_pointer;
}

/* Not every desktop lets a program move its own. */
static void draw_pointer(Ui *ui) {
    SDL_Point at = ui->pointer;
    shapes_fill_triangle(&ui->shapes, (SDL_Point){at.x - 2, at.y - 4}, (SDL_Point){at.x - 2, at.y + 25},
                         (SDL_Point){at.x + 19, at.y + 17}, COLOR_OUTLINE);
    shapes_fill_triangle(&ui->shapes, at, (SDL_Point){at.x, at.y + 22}, (SDL_Point){at.x + 15, at.y + 16},
                         ui->cursor == CURSOR_ARROW ? COLOR_PAPER : COLOR_GOLD);
}

void gamepad_show(Gamepad *pad, Ui *ui) {
    pad_keyboard_follow(&pad->keyboard, pad->is_in_use && !SDL_RectEmpty(&ui->typing_at));
    if (!pad->is_in_use) return;
    if (pad->keyboard.is_open) {
        pad_keyboard_show(&pad->keyboard, ui);
    } else if (ui->cursor != CURSOR_HIDDEN) {
        draw_pointer(ui);
    }
    ui->cursor = CURSOR_HIDDEN;
}
