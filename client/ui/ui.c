#include "client/ui/ui.h"

#include "common/base/hash.h"

bool ui_init(Ui *ui, SDL_Renderer *renderer, Error *error) {
    *ui = (Ui){.shapes = {.renderer = renderer}, .labels = labels_create(renderer, error)};
    return ui->labels != NULL;
}

void ui_free(Ui *ui) {
    array_free(&ui->regions);
    array_free(&ui->landmarks);
    labels_destroy(ui->labels);
    shapes_free(&ui->shapes);
}

void ui_set_scale(Ui *ui, float scale) {
    shapes_set_scale(&ui->shapes, scale);
    labels_set_scale(ui->labels, scale);
}

static MouseButton button_of(const SDL_MouseButtonEvent *event) {
    if (event->button == SDL_BUTTON_LEFT) return BUTTON_LEFT;
    return event->button == SDL_BUTTON_RIGHT ? BUTTON_RIGHT : BUTTON_NONE;
}

static void point_at(Ui *ui, int x, int y) {
    ui->pointer = (SDL_Point){x, y};
    ui->has_pointer = true;
}

void ui_handle(Ui *ui, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION: point_at(ui, event->motion.x, event->motion.y); break;
    case SDL_KEYDOWN: ui->typed_ms = ui->now_ms; break;
    case SDL_MOUSEWHEEL:
        ui->wheel += event->wheel.y;
        ui->wheel_sideways += event->wheel.x;
        break;
    case SDL_MOUSEBUTTONDOWN:
        point_at(ui, event->button.x, event->button.y);
        ui->pressed = ui->held = button_of(&event->button);
        ui->clicks = event->button.clicks;
        break;
    case SDL_MOUSEBUTTONUP:
        ui->released = button_of(&event->button);
        if (ui->held == button_of(&event->button)) ui->held = BUTTON_NONE;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) ui->has_pointer = false;
        break;
    default: break;
    }
}

static void measure_screen(Ui *ui) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(ui->shapes.renderer, &width, &height);
    float scale = fmaxf(ui->shapes.scale, 1);
    ui->screen = (SDL_Rect){.w = (int)ceilf((float)width / scale), .h = (int)ceilf((float)height / scale)};
}

void ui_begin_frame(Ui *ui, int64_t now_ms) {
    ui->now_ms = now_ms;
    measure_screen(ui);
    ui->hovered = ui->hovered_scroller = 0;
    ARRAY_EACH (region, &ui->regions) {
        if (!region->id || !ui_points_at(ui, region->rect)) continue;
        ui->hovered = region->id;
        ui->hovered_scroller = region->scroller;
    }
    ui->regions.count = ui->landmarks.count = 0;
    ui->wanted = WANTS_NOTHING;
    ui->is_in_menu = ui->slides = ui->scrolls_up = ui->scrolls_down = false;
    if (ui->held != BUTTON_LEFT || ui->pressed) ui->dragged = 0;
    ui->cursor = CURSOR_ARROW;
    ui->typing_at = (SDL_Rect){0};
}

void ui_end_frame(Ui *ui) {
    ui->pressed = ui->released = BUTTON_NONE;
    ui->wheel = ui->wheel_sideways = 0;
}

RegionId ui_id(const char *kind, uint64_t number) {
    return hash_mix(hash_bytes(HASH_START, kind, strlen(kind)) ^ number) | 1;
}

bool ui_region(Ui *ui, RegionId id, SDL_Rect rect) {
    Region region = {id, rect, ui->scroller.id};
    if (ui->scroller.id && !SDL_IntersectRect(&rect, &ui->scroller.rect, &region.rect)) return false;
    array_push(&ui->regions, region);
    return id && ui->hovered == id;
}

bool ui_clickable(Ui *ui, RegionId id, SDL_Rect rect) {
    if (!ui_region(ui, id, rect)) return false;
    ui->cursor = CURSOR_HAND;
    return ui->pressed == BUTTON_LEFT;
}
