#include "client/ui/maps.h"

#include "client/ui/dialogs.h"
#include "client/ui/keys.h"
#include "client/ui/layout.h"
#include "client/ui/map_signs.h"
#include "client/ui/wording.h"

enum {
    MINIMAP_WIDTH = 168,
    MINIMAP_HEIGHT = 120,
    MINIMAP_POINTS_PER_METRE = 3,
    BORDER = 3,
    STRIP_HEIGHT = 24,
    LEAST_PLACE_M = 30, /* A smaller one is in sight as it is. */
    LEAST_SCREEN_WIDTH = 860,
    LEAST_SCREEN_HEIGHT = 520,
    LEAST_WORLD_MAP_WIDTH = 420,
};

void maps_free(Maps *maps) {
    overview_free(&maps->overview);
}

/* Draws that part of the picture over `target`. */
static MapSheet unfold(Maps *maps, Ui *ui, View *view, SDL_Rect part, SDL_Rect target) {
    overview_draw(&maps->overview, view, part, target);
    Camera camera = maps->overview.camera;
    double scale = (double)target.w / SDL_max(part.w, 1);
    camera.pixels_per_metre *= scale;
    camera.origin = (SDL_Point){target.x + (int)lround((camera.origin.x - part.x) * scale),
                                target.y + (int)lround((camera.origin.y - part.y) * scale)};
    return (MapSheet){ui, view, camera, target, false};
}

/* In whole steps of `shrink` pixels to a point, so that it does not shimmer as it scrolls. */
static void draw_surroundings(Maps *maps, Ui *ui, View *view, SDL_Rect room) {
    const Camera *whole = &maps->overview.camera;
    int shrink = SDL_max((int)(whole->pixels_per_metre / MINIMAP_POINTS_PER_METRE), 1);
    SDL_Point player = camera_to_screen(
        whole, motion_position(&session_self(view->session)->state.motion, view->scene.time_ms));
    SDL_Rect all = {0, 0, whole->width / shrink, whole->height / shrink};
    SDL_Rect part = rect_keep_inside(rect_around((SDL_Point){player.x / shrink, player.y / shrink},
                                                 SDL_min(room.w, all.w), SDL_min(room.h, all.h)),
                                     all);
    MapSheet sheet =
        unfold(maps, ui, view, (SDL_Rect){part.x * shrink, part.y * shrink, part.w * shrink, part.h * shrink},
               rect_around(rect_centre(room), part.w, part.h));
    map_signs_draw(&sheet);
}

static void draw_strip(Ui *ui, const Daylight *daylight, SDL_Rect strip) {
    cut_left(&strip, widget_key(ui, key_name(KEY_MAP), (SDL_Point){strip.x + 1, rect_centre(strip).y}),
             THEME_GAP);
    widget_text(ui, "Map", FONT_SMALL_BOLD, strip, ALIGN_LEFT, COLOR_PAPER);
    if (!daylight->has_days) return;
    bool is_night = daylight->darkness > 0.5F;
    strip.w -= 2;
    widget_text(ui, wording_sentence("%s %s", is_night ? "☾" : "☀", wording_hour(daylight->hour).text).text,
                FONT_SMALL_BOLD, strip, ALIGN_RIGHT, is_night ? COLOR_SKY : COLOR_GOLD);
}

static bool wants_minimap(const Maps *maps, Ui *ui) {
    const Camera *whole = &maps->overview.camera;
    return settings_flag(ui->settings, "game.minimap", true) && ui->screen.w >= LEAST_SCREEN_WIDTH &&
           ui->screen.h >= LEAST_SCREEN_HEIGHT &&
           SDL_max(whole->width, whole->height) > LEAST_PLACE_M * whole->pixels_per_metre;
}

int maps_show_minimap(Maps *maps, Ui *ui, View *view) {
    overview_follow(&maps->overview, view);
    if (!wants_minimap(maps, ui)) return 0;
    SDL_Rect frame = layout_corner(ui->screen, (SDL_Rect){.w = MINIMAP_WIDTH + 2 * BORDER,
                                                          .h = MINIMAP_HEIGHT + STRIP_HEIGHT + 2 * BORDER});
    if (ui_clickable(ui, ui_id("minimap", 0), frame)) maps->is_open = true;
    widget_box(ui, frame, 1, COLOR_OUTLINE, COLOR_WOOD);
    SDL_Rect room = rect_inset(frame, BORDER);
    draw_strip(ui, &view->scene.daylight, cut_bottom(&room, STRIP_HEIGHT - 2, 2));
    shapes_fill(&ui->shapes, room, COLOR_OUTLINE);
    draw_surroundings(maps, ui, view, room);
    return frame.w;
}

static SDL_Rect fitted_size(const Ui *ui, const Camera *whole) {
    SDL_Rect around = panel_holding(2 * THEME_MARGIN, 2 * THEME_MARGIN + STRIP_HEIGHT, true);
    double scale = fmin((double)(ui->screen.w - around.w) / whole->width,
                        (double)(ui->screen.h - around.h) / whole->height);
    scale = SDL_clamp(scale, 0.1, 1);
    return (SDL_Rect){.w = (int)(whole->width * scale), .h = (int)(whole->height * scale)};
}

Intent maps_show_world(Maps *maps, Ui *ui, View *view) {
    overview_follow(&maps->overview, view);
    const Camera *whole = &maps->overview.camera;
    SDL_Rect size = fitted_size(ui, whole);
    int width = SDL_max(size.w, LEAST_WORLD_MAP_WIDTH), height = size.h + STRIP_HEIGHT;
    SDL_Rect room = dialog_open(ui, wording_title(view->scene.place->title).text, width, height);
    if (widget_close_button(ui, ui_id("close map", 0), dialog_rect(ui, width, height))) maps->is_open = false;
    widget_text(ui, "Click a spot to walk there.", FONT_SMALL, cut_bottom(&room, STRIP_HEIGHT - 4, 4),
                ALIGN_CENTRE, COLOR_INK_SOFT);
    SDL_Rect target = rect_around(rect_centre(room), size.w, size.h);
    shapes_fill(&ui->shapes, rect_inset(target, -1), COLOR_OUTLINE);
    MapSheet sheet = unfold(maps, ui, view, camera_screen(whole), target);
    sheet.has_names = true;
    map_signs_draw(&sheet);
    if (!ui_clickable(ui, ui_id("world map", 0), target)) return (Intent){.kind = INTENT_NONE};
    maps->is_open = false;
    return (Intent){INTENT_WALK, .point = camera_to_world(&sheet.camera, ui->pointer)};
}
