#include "client/ui/mouse_look.h"

void mouse_look_pin(const MouseLook *look, Ui *ui) {
    if (!look->has_mouse) return;
    ui->pointer = rect_centre(ui->screen);
    ui->has_pointer = true;
}

static bool is_middle_covered(const Ui *ui) {
    SDL_Point middle = rect_centre(ui->screen);
    ARRAY_EACH (region, &ui->regions) {
        if (region->id && SDL_PointInRect(&middle, &region->rect)) return true;
    }
    return false;
}

static void centre_pointer(SDL_Window *window) {
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    SDL_WarpMouseInWindow(window, width / 2, height / 2);
}

/* The pointer is centred before it is freed, or a gesture would begin with a leap to where it last was. */
static void take_mouse(MouseLook *look, SDL_Window *window, bool takes) {
    if (takes == look->has_mouse) return;
    if (!takes) centre_pointer(window);
    look->has_mouse = SDL_SetRelativeMouseMode(takes) == 0 && takes;
    if (takes && !look->has_mouse) look->is_wanted = false;
}

void mouse_look_settle(MouseLook *look, Ui *ui, bool pointer_is_needed) {
    SDL_Window *window = SDL_RenderGetWindow(ui->shapes.renderer);
    bool is_shown = window && SDL_GetWindowFlags(window) & SDL_WINDOW_SHOWN;
    bool is_on_window = ui->hovered && (look->is_lent || look->has_mouse);
    look->is_lent = pointer_is_needed || is_on_window || is_middle_covered(ui);
    take_mouse(look, window, is_shown && look->is_wanted && !look->is_lent);
    if (!look->has_mouse) return;
    mouse_look_pin(look, ui);
    shapes_fill_disc(&ui->shapes, ui->pointer, 4, color_faded(COLOR_OUTLINE, 0.8F));
    shapes_fill_disc(&ui->shapes, ui->pointer, 2, COLOR_PAPER);
}
