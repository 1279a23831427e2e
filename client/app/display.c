#include "client/app/display.h"

#include "common/base/disk.h"

#include <SDL_image.h>
#include <errno.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

static bool has_value(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_video(bool is_hidden, Error *error) {
    bool is_chosen = has_value("SDL_VIDEODRIVER");
    /* Without a desktop SDL tries the bare console, and then falls back on a window that nobody sees. */
    if (!is_chosen) SDL_SetHint(SDL_HINT_VIDEODRIVER, is_hidden ? "dummy" : "x11,wayland");
    if (is_hidden) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); /* No need to load OpenGL. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    bool is_hopeless = !is_chosen && !is_hidden && !has_value("DISPLAY") && !has_value("WAYLAND_DISPLAY");
    if (!is_hopeless && SDL_Init(SDL_INIT_VIDEO) == 0) return true;
    if (is_chosen || is_hidden) return error_set(error, "cannot start SDL: %s", SDL_GetError());
    return error_set(
        error, "there is no display to open a window on; without one, use --screenshot FILE.png or tusk-bot");
}

static void set_icon(SDL_Window *window) {
    char *path = disk_shipped_path("assets/art/icon.png");
    SDL_Surface *icon = IMG_Load(path);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
    free(path);
}

static void create_cursors(Display *display) {
    display->cursors[CURSOR_ARROW] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_ARROW);
    display->cursors[CURSOR_HAND] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    display->cursors[CURSOR_TEXT] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_IBEAM);
    display->cursors[CURSOR_WAIT] = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_WAIT);
}

bool display_open(Display *display, bool is_hidden, Error *error) {
    *display = (Display){0};
    if (!start_video(is_hidden, error)) return false;
    display->window = SDL_CreateWindow("Tusk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, DEFAULT_WIDTH,
                                       DEFAULT_HEIGHT, is_hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE);
    if (display->window)
        display->renderer = SDL_CreateRenderer(display->window, -1,
                                               is_hidden ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC);
    if (!display->renderer) return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(display->window, LEAST_WIDTH, LEAST_HEIGHT);
    set_icon(display->window);
    create_cursors(display);
    SDL_StopTextInput();
    return true;
}

void display_close(Display *display) {
    for (Cursor cursor = 0; cursor < CURSOR_COUNT; cursor++) SDL_FreeCursor(display->cursors[cursor]);
    if (display->renderer) SDL_DestroyRenderer(display->renderer);
    if (display->window) SDL_DestroyWindow(display->window);
    IMG_Quit();
    SDL_Quit();
}

static void set_cursor(Display *display, Cursor cursor) {
    if (cursor == display->cursor) return;
    display->cursor = cursor;
    if (display->cursors[cursor]) SDL_SetCursor(display->cursors[cursor]);
    SDL_ShowCursor(cursor == CURSOR_HIDDEN ? SDL_DISABLE : SDL_ENABLE);
}

/* Left on, an input method would take the walking keys. */
static void set_text_input(SDL_Rect typing_at) {
    bool wanted = !SDL_RectEmpty(&typing_at), is_on = SDL_IsTextInputActive();
    if (wanted && !is_on) SDL_StartTextInput();
    if (wanted) SDL_SetTextInputRect(&typing_at);
    if (!wanted && is_on) SDL_StopTextInput();
}

void display_present(Display *display, const Ui *ui) {
    set_cursor(display, ui->cursor);
    set_text_input(ui->typing_at);
    SDL_RenderPresent(display->renderer);
}

bool display_save_png(const Display *display, const char *path, Error *error) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    SDL_Surface *frame = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    errno = 0;
    bool saved = frame &&
                 SDL_RenderReadPixels(display->renderer, NULL, SDL_PIXELFORMAT_RGB24, frame->pixels,
                                      frame->pitch) == 0 &&
                 IMG_SavePNG(frame, path) == 0;
    if (!saved) error_format(error, "cannot save %s: %s", path, errno ? strerror(errno) : SDL_GetError());
    SDL_FreeSurface(frame);
    return saved;
}
