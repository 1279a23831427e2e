#include "client/ui/key_table.h"

#define AT(key) SDL_SCANCODE_##key

/* The gamepad's A and X are the mouse's buttons, and its cross moves the pointer. */
const KeyRow key_table[KEY_COUNT] = {
    [KEY_UP] = {"up", "Walk up", .usual = {.keys = {AT(W), AT(UP)}}},
    [KEY_LEFT] = {"left", "Walk left", .usual = {.keys = {AT(A), AT(LEFT)}}},
    [KEY_DOWN] = {"down", "Walk down", .usual = {.keys = {AT(S), AT(DOWN)}}},
    [KEY_RIGHT] = {"right", "Walk right", .usual = {.keys = {AT(D), AT(RIGHT)}}},
    [KEY_STOW] = {"stow", "Stow the item in hand", .usual = {{AT(E)}, PAD(RIGHTSHOULDER)}},
    [KEY_INVENTORY] = {"inventory", "Inventory", .usual = {{AT(I)}, PAD(Y)}},
    [KEY_CHAT] = {"chat", "Chat", .usual = {{AT(RETURN), AT(KP_ENTER)}, PAD(LEFTSTICK)}},
    [KEY_GAMES] = {"games", "Games", .usual = {{AT(G)}, PAD(LEFTSHOULDER)}},
    [KEY_MAP] = {"map", "World map", .usual = {{AT(M)}, PAD(BACK)}},
    [KEY_ZOOM_IN] = {"zoom_in", "Zoom in", .usual = {.keys = {AT(EQUALS), AT(KP_PLUS)}}},
    [KEY_ZOOM_OUT] = {"zoom_out", "Zoom out", .usual = {.keys = {AT(MINUS), AT(KP_MINUS)}}},
    [KEY_WILDLIFE] = {"wildlife", "Wildlife charts", .usual = {.keys = {AT(F2)}}},
    [KEY_HELP] = {"help", "Help", .usual = {.keys = {AT(F1)}}},
    [KEY_BACK] = {"back", "Close, or open the menu", .usual = {{AT(ESCAPE)}, PAD(START)}},
    [KEY_VISIBILITY] = {"visibility", "Change what is drawn", .usual = {.keys = {AT(V)}}},
    [KEY_VIEW] = {"view", "Next view", .usual = {{AT(F5)}, PAD(RIGHTSTICK)}},
    [KEY_LOOK] = {"look", "Look with the mouse", .usual = {.keys = {AT(TAB)}}},
    [KEY_TURN_LEFT] = {"turn_left", "Turn left", .usual = {.keys = {AT(COMMA)}}},
    [KEY_TURN_RIGHT] = {"turn_right", "Turn right", .usual = {.keys = {AT(PERIOD)}}},
    [KEY_TILT_UP] = {"tilt_up", "Tilt up", .usual = {.keys = {AT(PAGEUP)}}},
    [KEY_TILT_DOWN] = {"tilt_down", "Tilt down", .usual = {.keys = {AT(PAGEDOWN)}}},
    [KEY_FULL_SCREEN] = {"full_screen", "Full screen", .usual = {.keys = {AT(F11)}}},
    [KEY_NODES] = {"nodes", "Show the servers", .usual = {.keys = {AT(F3)}}},
    [KEY_INSPECT] = {"inspect", "Inspect statecharts", .usual = {.keys = {AT(F4)}}},
};
