#include "tests/e2e/desktop.h"

#include "tests/support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* An XWD file starts with big-endian 32-bit fields. A table of colours lies between those and the pixels. */
enum { XWD_HEADER_SIZE = 0, XWD_BYTES_PER_LINE = 12, XWD_COLOR_COUNT = 19, XWD_COLOR_BYTES = 12 };

bool desktop_is_available(void) {
    return process_run(ARGS("sh", "-c", "command -v Xvfb && command -v xdotool"), NULL).status == 0;
}

static size_t xwd_field(const Desktop *desktop, size_t index) {
    return SDL_SwapBE32(((const uint32_t *)desktop->dump)[index]);
}

static void map_screen(Desktop *desktop, const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    assert_true(file >= 0 && fstat(file, &status) == 0);
    desktop->dump_size = (size_t)status.st_size;
    desktop->dump = mmap(NULL, desktop->dump_size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    assert_true(desktop->dump != MAP_FAILED);
    assert_int_equal(xwd_field(desktop, XWD_BYTES_PER_LINE), DESKTOP_WIDTH * sizeof *desktop->pixels);
    size_t start =
        xwd_field(desktop, XWD_HEADER_SIZE) + xwd_field(desktop, XWD_COLOR_COUNT) * XWD_COLOR_BYTES;
    desktop->pixels = (const uint32_t *)(desktop->dump + start);
}

Desktop desktop_start(void) {
    const char *folder = scratch_folder();
    char mode[32], display[32];
    snprintf(mode, sizeof mode, "%dx%dx24", DESKTOP_WIDTH, DESKTOP_HEIGHT);
    Desktop desktop = {.server = process_start(ARGS("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                                    "-screen", "0", mode, "-fbdir", folder))};
    const char *number = process_read_line(desktop.server);
    if (!number) fail_msg("Xvfb did not start: %s", process_errors(desktop.server));
    snprintf(display, sizeof display, ":%s", number);
    map_screen(&desktop, scratch_path(folder, "Xvfb_screen0"));

    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    /* Keeps out OpenGL, whose pixels depend on the driver, and the user's own input method and bus. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    unsetenv("XMODIFIERS");
    return desktop;
}

void desktop_stop(Desktop *desktop) {
    munmap((void *)desktop->dump, desktop->dump_size);
    process_finish(desktop->server, SIGTERM);
    unsetenv("DISPLAY");
}

static void run(const char *const *argv) {
    Finished finished = process_run(argv, NULL);
    if (finished.status != 0) fail_msg("xdotool %s failed: %s", argv[1], finished.errors);
}

void desktop_move_pointer(SDL_Point to) {
    assert_true(to.x >= 0 && to.x < DESKTOP_WIDTH && to.y >= 0 && to.y < DESKTOP_HEIGHT);
    char x[16], y[16];
    snprintf(x, sizeof x, "%d", to.x);
    snprintf(y, sizeof y, "%d", to.y);
    run(ARGS("xdotool", "mousemove", x, y));
}

void desktop_click(SDL_Point at) {
    desktop_move_pointer(at);
    run(ARGS("xdotool", "click", "1"));
}

void desktop_right_click(SDL_Point at) {
    desktop_move_pointer(at);
    run(ARGS("xdotool", "click", "3"));
}

void desktop_drag(SDL_Point from, SDL_Point to) {
    desktop_move_pointer(from);
    run(ARGS("xdotool", "mousedown", "1"));
    desktop_move_pointer(to);
    run(ARGS("xdotool", "mouseup", "1"));
}

void desktop_draw(const SDL_Point *points, size_t count) {
    desktop_move_pointer(points[0]);
    run(ARGS("xdotool", "mousedown", "3"));
    for (size_t i = 1; i < count; i++) desktop_move_pointer(points[i]);
    run(ARGS("xdotool", "mouseup", "3"));
}

void desktop_press(const char *key) {
    run(ARGS("xdotool", "key", key));
}

void desktop_hold(const char *key, bool is_down) {
    run(ARGS("xdotool", is_down ? "keydown" : "keyup", key));
}

void desktop_type(const char *text) {
    run(ARGS("xdotool", "type", "--", text));
}

bool desktop_pixel_is(const Desktop *desktop, SDL_Point at, SDL_Color color) {
    if (!SDL_PointInRect(&at, &(SDL_Rect){0, 0, DESKTOP_WIDTH, DESKTOP_HEIGHT})) return false;
    uint32_t wanted = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    return (desktop->pixels[at.y * DESKTOP_WIDTH + at.x] & 0xFFFFFF) == wanted;
}

int desktop_count(const Desktop *desktop, SDL_Rect rect, SDL_Color color) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.h; y++)
        for (int x = rect.x; x < rect.x + rect.w; x++)
            count += desktop_pixel_is(desktop, (SDL_Point){x, y}, color);
    return count;
}
