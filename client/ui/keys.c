#include "client/ui/keys.h"

#include "client/ui/bindings.h"

enum { NAME_MAX_BYTES = 32 };

static struct {
    SDL_GameController *pad;
    bool is_pad_in_use, is_suspended;
    char names[KEY_COUNT][NAME_MAX_BYTES];
} devices;

void keys_use_pad(SDL_GameController *pad, bool is_in_use) {
    devices.pad = pad;
    devices.is_pad_in_use = pad && is_in_use;
}

void keys_suspend(bool is_suspended) {
    devices.is_suspended = is_suspended;
}

static bool is_first_press(Binding binding, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERBUTTONDOWN) return binding.pad == event->cbutton.button + 1;
    if (event->type != SDL_KEYDOWN || event->key.repeat || !event->key.keysym.scancode) return false;
    return binding.keys[0] == event->key.keysym.scancode || binding.keys[1] == event->key.keysym.scancode;
}

Key key_pressed_in(KeyScope scope, const SDL_Event *event) {
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++)
        if (key_table[key].scope == scope && is_first_press(binding_of(key), event)) return key;
    return KEY_NONE;
}

Key key_pressed(const SDL_Event *event) {
    return key_pressed_in(SCOPE_GAME, event);
}

bool key_is_down(Key key) {
    if (devices.is_suspended) return false;
    Binding binding = binding_of(key);
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    return is_down[binding.keys[0]] || is_down[binding.keys[1]] ||
           (devices.pad && binding.pad && SDL_GameControllerGetButton(devices.pad, binding.pad - 1));
}

const char *key_name(Key key) {
    Binding binding = binding_of(key);
    if (devices.is_pad_in_use && binding.pad) return pad_name(binding.pad);
    SDL_Scancode position = binding.keys[0] ? binding.keys[0] : binding.keys[1];
    SDL_strlcpy(devices.names[key], position ? position_name(position) : "–", NAME_MAX_BYTES);
    return devices.names[key];
}

/* On a layout without Latin letters, a key stands for the letter that a US keyboard has there. */
static bool is_foreign(SDL_Keysym key) {
    return !key.sym || (key.sym > 0x7F && !(key.sym & SDLK_SCANCODE_MASK));
}

char key_letter(SDL_Keysym key) {
    SDL_Keycode code = is_foreign(key) ? SDLK_a + (int)key.scancode - SDL_SCANCODE_A : key.sym;
    return (char)(code >= SDLK_a && code <= SDLK_z ? code : 0);
}

char keys_letter_pressed(const SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || event->key.repeat) return 0;
    return key_letter(event->key.keysym);
}

char keys_digit_pressed(const SDL_Event *event) {
    static const char digits[] = "1234567890"; /* As both runs of scancodes have them. */
    if (event->type != SDL_KEYDOWN || event->key.repeat) return 0;
    SDL_Scancode key = event->key.keysym.scancode;
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0) return digits[key - SDL_SCANCODE_1];
    if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_0) return digits[key - SDL_SCANCODE_KP_1];
    return 0;
}

bool keys_letter_is_taken(char letter) {
    for (Key key = KEY_NONE + 1; letter && key < KEY_COUNT; key++) {
        for (size_t slot = 0; key_table[key].scope == SCOPE_GAME && slot < KEYS_PER_COMMAND; slot++) {
            SDL_Scancode position = binding_of(key).keys[slot];
            SDL_Keysym there = {.scancode = position, .sym = SDL_GetKeyFromScancode(position)};
            if (key_letter(there) == letter) return true;
        }
    }
    return false;
}

KeyName keys_name_letter(char letter) {
    return (KeyName){{(char)SDL_toupper(letter)}};
}

bool pad_is_in_use(void) {
    return devices.is_pad_in_use;
}

static int axis(SDL_GameControllerAxis which) {
    return devices.pad ? SDL_GameControllerGetAxis(devices.pad, which) : 0;
}

/* It starts from nothing at the edge of the dead zone. */
static SDL_FPoint stick(SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    float x = (float)axis(across), y = (float)axis(down), length = hypotf(x, y);
    if (length <= STICK_DEAD_ZONE) return (SDL_FPoint){0, 0};
    float push = fminf((length - STICK_DEAD_ZONE) / (SDL_JOYSTICK_AXIS_MAX - STICK_DEAD_ZONE), 1);
    return (SDL_FPoint){x / length * push, y / length * push};
}

/* The nearest of the eight directions. */
static SDL_Point stick_direction(void) {
    SDL_FPoint push = stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    if (devices.is_suspended || hypotf(push.x, push.y) < 0.15F) return (SDL_Point){0, 0};
    double angle = round(atan2f(push.y, push.x) / M_PI_4) * M_PI_4;
    return (SDL_Point){(int)lround(cos(angle)), (int)lround(sin(angle))};
}

SDL_FPoint pad_right_stick(void) {
    return stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
}

StickUse pad_right_stick_use(void) {
    SDL_Point walk = stick_direction();
    if (axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > STICK_DEAD_ZONE) return STICK_SCROLLS;
    return walk.x || walk.y || axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > STICK_DEAD_ZONE ? STICK_TURNS
                                                                                       : STICK_POINTS;
}

SDL_Point pad_cross_direction(int button) {
    return (SDL_Point){(button == PAD(DPAD_RIGHT)) - (button == PAD(DPAD_LEFT)),
                       (button == PAD(DPAD_DOWN)) - (button == PAD(DPAD_UP))};
}

SDL_FPoint keys_turning(void) {
    if (!devices.is_suspended && pad_right_stick_use() == STICK_TURNS) return pad_right_stick();
    return (SDL_FPoint){(float)(key_is_down(KEY_TURN_RIGHT) - key_is_down(KEY_TURN_LEFT)),
                        (float)(key_is_down(KEY_TILT_DOWN) - key_is_down(KEY_TILT_UP))};
}

SDL_Point keys_direction(void) {
    SDL_Point keys = {key_is_down(KEY_RIGHT) - key_is_down(KEY_LEFT),
                      key_is_down(KEY_DOWN) - key_is_down(KEY_UP)};
    return keys.x || keys.y ? keys : stick_direction();
}

void keys_name_walking(char *text, size_t capacity) {
    if (devices.is_pad_in_use) {
        SDL_strlcpy(text, "Left stick", capacity);
    } else {
        SDL_snprintf(text, capacity, "%s %s %s %s", key_name(KEY_UP), key_name(KEY_LEFT), key_name(KEY_DOWN),
                     key_name(KEY_RIGHT));
    }
}
