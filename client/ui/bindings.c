#include "client/ui/bindings.h"

#include "common/base/text.h"

static struct {
    Binding binding;
    bool is_changed;
} chosen[KEY_COUNT];

typedef struct {
    char text[64];
} SettingName;

static SettingName setting_name(const char *device, Key key) {
    SettingName name;
    SDL_snprintf(name.text, sizeof name.text, "%s.%s", device, key_table[key].name);
    return name;
}

Binding binding_of(Key key) {
    return chosen[key].is_changed ? chosen[key].binding : key_table[key].usual;
}

static Binding *to_change(Key key) {
    chosen[key].binding = binding_of(key);
    chosen[key].is_changed = true;
    return &chosen[key].binding;
}

bool bindings_slot_is_fixed(Key key, size_t slot) {
    return key == KEY_BACK && slot == 0;
}

bool bindings_pad_is_free(int pad) {
    return pad != PAD(A) && pad != PAD(B) && pad != PAD(X) && (pad < PAD(DPAD_UP) || pad > PAD(DPAD_RIGHT));
}

static Key bind_key(Key key, size_t slot, SDL_Scancode position) {
    Key loser = KEY_NONE;
    if (position == SDL_SCANCODE_ESCAPE || bindings_slot_is_fixed(key, slot)) return loser;
    for (Key other = KEY_NONE + 1; position && other < KEY_COUNT; other++) {
        for (size_t i = 0; i < KEYS_PER_COMMAND; i++) {
            if (key_table[other].scope != key_table[key].scope || binding_of(other).keys[i] != position)
                continue;
            to_change(other)->keys[i] = SDL_SCANCODE_UNKNOWN;
            if (other != key) loser = other;
        }
    }
    to_change(key)->keys[slot] = position;
    return loser;
}

static Key bind_pad(Key key, int pad) {
    Key loser = KEY_NONE;
    if (!bindings_pad_is_free(pad)) return loser;
    for (Key other = KEY_NONE + 1; pad && other < KEY_COUNT; other++)
        if (other != key && key_table[other].scope == key_table[key].scope && binding_of(other).pad == pad)
            loser = other;
    if (loser) to_change(loser)->pad = 0;
    to_change(key)->pad = pad;
    return loser;
}

/* Names are set apart by " or ", since a comma is itself a key's name. */
static void load_keys(Settings *settings, Key key) {
    SettingName name = setting_name("key", key);
    const char *text = settings_text(settings, name.text, NULL);
    if (!text) return;
    char first[128];
    SDL_strlcpy(first, text, sizeof first);
    char *separator = strstr(first, " or ");
    if (separator) *separator = '\0';
    char *names[KEYS_PER_COMMAND] = {first, separator ? separator + strlen(" or ") : NULL};
    for (size_t slot = 0; slot < KEYS_PER_COMMAND; slot++) {
        const char *wanted = names[slot] ? text_trim(names[slot]) : "none";
        SDL_Scancode position = SDL_GetScancodeFromName(wanted);
        if (position || SDL_strcasecmp(wanted, "none") == 0) {
            bind_key(key, slot, position);
        } else {
            settings_complain(settings, name.text,
                              "keys as a US keyboard names them, like \"W or Up\", or none");
        }
    }
}

static void load_pad(Settings *settings, Key key) {
    SettingName name = setting_name("pad", key);
    const char *text = settings_text(settings, name.text, NULL);
    if (!text) return;
    int pad = SDL_GameControllerGetButtonFromString(text) + 1;
    if (pad ? bindings_pad_is_free(pad) : SDL_strcasecmp(text, "none") == 0) {
        bind_pad(key, pad);
    } else {
        settings_complain(settings, name.text, "a free button, like y, back or leftshoulder, or none");
    }
}

void bindings_load(Settings *settings) {
    memset(chosen, 0, sizeof chosen);
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        load_keys(settings, key);
        load_pad(settings, key);
    }
}

static const char *saved_name(SDL_Scancode position) {
    return position ? SDL_GetScancodeName(position) : "none";
}

/* Only what differs from the usual is written, so that the rest can change with the game. */
static void save(Settings *settings) {
    for (Key key = KEY_NONE + 1; key < KEY_COUNT; key++) {
        Binding now = binding_of(key), usual = key_table[key].usual;
        char keys[128];
        SDL_snprintf(keys, sizeof keys, "%s%s%s", saved_name(now.keys[0]), now.keys[1] ? " or " : "",
                     now.keys[1] ? saved_name(now.keys[1]) : "");
        const char *pad = now.pad ? SDL_GameControllerGetStringForButton(now.pad - 1) : "none";
        bool has_usual_keys = memcmp(now.keys, usual.keys, sizeof now.keys) == 0;
        settings_set_text(settings, setting_name("key", key).text, has_usual_keys ? NULL : keys);
        settings_set_text(settings, setting_name("pad", key).text, now.pad == usual.pad ? NULL : pad);
    }
}

void bindings_reset(Settings *settings) {
    memset(chosen, 0, sizeof chosen);
    save(settings);
}

Key bindings_set_key(Settings *settings, Key key, size_t slot, SDL_Scancode position) {
    Key loser = bind_key(key, slot, position);
    save(settings);
    return loser;
}

Key bindings_set_pad(Settings *settings, Key key, int pad) {
    Key loser = bind_pad(key, pad);
    save(settings);
    return loser;
}

const char *position_name(SDL_Scancode position) {
    if (position == SDL_SCANCODE_RETURN) return "Enter";
    if (position == SDL_SCANCODE_ESCAPE) return "Esc";
    SDL_Keycode code = SDL_GetKeyFromScancode(position);
    /* Keyboards for other scripts have the Latin letters printed on them too. */
    bool is_latin = code && (code < 0x250 || (code & SDLK_SCANCODE_MASK));
    return is_latin ? SDL_GetKeyName(code) : SDL_GetScancodeName(position);
}

const char *pad_name(int pad) {
    static const char *const names[SDL_CONTROLLER_BUTTON_MAX + 1] = {
        [PAD(Y)] = "Y",
        [PAD(BACK)] = "Back",
        [PAD(START)] = "Start",
        [PAD(LEFTSTICK)] = "L3",
        [PAD(RIGHTSTICK)] = "R3",
        [PAD(LEFTSHOULDER)] = "LB",
        [PAD(RIGHTSHOULDER)] = "RB",
    };
    if (!pad) return "";
    return names[pad] ? names[pad] : SDL_GameControllerGetStringForButton(pad - 1);
}
