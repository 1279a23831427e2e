#include "client/app/display.h"

#include "common/base/disk.h"

#include <SDL_image.h>
#include <errno.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, ORDINARY_SCREEN_HEIGHT = 1080 };

static bool has_value(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_video(DisplayOptions options, Error *error) {
    bool is_chosen = has_value("SDL_VIDEODRIVER"), is_hidden = options.is_hidden;
    const char *unseen = options.needs_opengl ? "offscreen,dummy" : "dummy";
    /* Without a desktop SDL tries the bare console, and then falls back on a window that nobody sees. */
    if (!is_chosen) SDL_SetHint(SDL_HINT_VIDEODRIVER, is_hidden ? unseen : "x11,wayland");
    if (is_hidden) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); /* No need to load OpenGL. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* A frame may leave events unread, and a sentinel among them would hold later ones up. */
    SDL_SetHint(SDL_HINT_POLL_SENTINEL, "0");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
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

/* X11 says nothing of a scale, so the screen's height stands in for it, in halves. */
static float scale_for_screen(int index) {
    SDL_DisplayMode mode;
    if (SDL_GetDesktopDisplayMode(index, &mode) != 0) return 1;
    int halves = 2 * SDL_min(mode.w, mode.h) / ORDINARY_SCREEN_HEIGHT;
    return SDL_clamp((float)halves / 2, LEAST_SCALE, MOST_SCALE);
}

/* Where the desktop scales windows itself, as Wayland does, each of its units has several pixels. */
static float pixels_per_unit(const Display *display) {
    int units = 0, pixels = 0;
    SDL_GetWindowSize(display->window, &units, NULL);
    SDL_GetRendererOutputSize(display->renderer, &pixels, NULL);
    return units && pixels ? (float)pixels / (float)units : 1;
}

float display_largest_scale(const Display *display) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    int quarters = SDL_min(4 * width / LEAST_WIDTH, 4 * height / LEAST_HEIGHT);
    return SDL_clamp((float)quarters / 4, LEAST_SCALE, MOST_SCALE);
}

static void choose_scale(Display *display) {
    float scale = display->wanted_scale;
    if (scale == 0)
        scale = pixels_per_unit(display) * scale_for_screen(SDL_GetWindowDisplayIndex(display->window));
    display->scale = fminf(scale, display_largest_scale(display));
}

static SDL_Point first_size(const Display *display, bool is_hidden) {
    float scale = display->wanted_scale > 0 ? display->wanted_scale : scale_for_screen(0);
    SDL_Point size = {(int)settings_number(display->settings, "display.width", LEAST_WIDTH, LARGEST_WINDOW,
                                           DEFAULT_WIDTH * scale),
                      (int)settings_number(display->settings, "display.height", LEAST_HEIGHT, LARGEST_WINDOW,
                                           DEFAULT_HEIGHT * scale)};
    SDL_Rect desktop;
    if (is_hidden || SDL_GetDisplayUsableBounds(0, &desktop) != 0) return size;
    return (SDL_Point){SDL_min(size.x, desktop.w), SDL_min(size.y, desktop.h)};
}

static void create_window(Display *display, DisplayOptions options) {
    SDL_Point size = options.size.x ? options.size : first_size(display, options.is_hidden);
    Uint32 flags = options.is_hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (display->is_full_screen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    display->window =
        SDL_CreateWindow("Tusk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y, flags);
    if (!display->window) return;
    if (!options.is_hidden)
        display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!display->renderer)
        display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_SOFTWARE);
}

bool display_open(Display *display, DisplayOptions options, Settings *settings, Error *error) {
    if (options.is_hidden) settings = NULL;
    *display = (Display){.settings = settings, .wanted_scale = options.scale};
    if (options.scale == 0)
        display->wanted_scale = (float)settings_number(settings, "display.scale", LEAST_SCALE, MOST_SCALE, 0);
    display->is_full_screen = !options.is_hidden && (options.is_full_screen ||
                                                     settings_flag(settings, "display.full_screen", false));
    if (!start_video(options, error)) return false;
    create_window(display, options);
    if (!display->renderer) return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(display->window, LEAST_WIDTH, LEAST_HEIGHT);
    choose_scale(display);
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

void display_set_scale(Display *display, float wanted) {
    display->wanted_scale = wanted;
    if (wanted > 0) settings_set_number(display->settings, "display.scale", wanted);
    if (wanted == 0) settings_set_text(display->settings, "display.scale", NULL);
}

void display_set_full_screen(Display *display, bool is_full_screen) {
    if (SDL_SetWindowFullscreen(display->window, is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        return;
    display->is_full_screen = is_full_screen;
    settings_set_flag(display->settings, "display.full_screen", is_full_screen);
}

static void remember_size(Display *display, const SDL_WindowEvent *event) {
    bool fills_screen = SDL_GetWindowFlags(display->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED);
    if (event->event != SDL_WINDOWEVENT_RESIZED || event->windowID != SDL_GetWindowID(display->window) ||
        fills_screen)
        return;
    settings_set_number(display->settings, "display.width",
                        SDL_clamp(event->data1, LEAST_WIDTH, LARGEST_WINDOW));
    settings_set_number(display->settings, "display.height",
                        SDL_clamp(event->data2, LEAST_HEIGHT, LARGEST_WINDOW));
}

static void to_points(const Display *display, int *x, int *y) {
    float factor = pixels_per_unit(display) / display->scale;
    *x = (int)floorf((float)*x * factor);
    *y = (int)floorf((float)*y * factor);
}

void display_translate(Display *display, SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: to_points(display, &event->motion.x, &event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: to_points(display, &event->button.x, &event->button.y); break;
    case SDL_WINDOWEVENT: remember_size(display, &event->window); break;
    default: break;
    }
}

void display_prepare(Display *display, Ui *ui) {
    choose_scale(display);
    ui_set_scale(ui, display->scale);
}

static void set_cursor(Display *display, Cursor cursor) {
    if (cursor == display->cursor) return;
    display->cursor = cursor;
    if (display->cursors[cursor]) SDL_SetCursor(display->cursors[cursor]);
    SDL_ShowCursor(cursor == CURSOR_HIDDEN ? SDL_DISABLE : SDL_ENABLE);
}

/* Left on, an input method would take the walking keys. */
static void set_text_input(Display *display, SDL_Rect points) {
    float factor = display->scale / pixels_per_unit(display);
    SDL_Rect units = {(int)((float)points.x * factor), (int)((float)points.y * factor),
                      (int)((float)points.w * factor), (int)((float)points.h * factor)};
    bool wanted = !SDL_RectEmpty(&units), is_on = SDL_IsTextInputActive();
    if (wanted && !is_on) SDL_StartTextInput();
    if (wanted && !SDL_RectEquals(&units, &display->typing_at)) SDL_SetTextInputRect(&units);
    if (!wanted && is_on) SDL_StopTextInput();
    display->typing_at = units;
}

void display_present(Display *display, const Ui *ui) {
    set_cursor(display, ui->cursor);
    set_text_input(display, ui->typing_at);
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
