#include "client/ui/node_overlay.h"

#include "client/ui/wording.h"
#include "common/base/hash.h"
#include "common/world/cell.h"

enum {
    GOLDEN_ANGLE = 137,
    BORDER_WIDTH = 5,
    HATCH_STEP = 16,
    NAME_WIDTH = 160,
    LEGEND_WIDTH = 220,
    LEGEND_ROW = 22,
    SWATCH = 16,
    PATCH_CM = 200,
    GAP_CM = 6,
};

static Uint8 channel(int hue, int peak) {
    int distance = abs((hue - peak + 540) % 360 - 180);
    return (Uint8)(40 + 215 * clamp_i32(120 - distance, 0, 60) / 60);
}

SDL_Color node_color(const char *name) {
    size_t stem = name[0] ? strlen(name) - 1 : 0;
    int hue = ((int)(hash_mix(hash_bytes(HASH_START, name, stem)) % 360) +
               (unsigned char)name[stem] * GOLDEN_ANGLE) %
              360;
    return (SDL_Color){channel(hue, 0), channel(hue, 120), channel(hue, 240), 255};
}

/* NULL if it has no owner. */
static const char *owner_name(const OwnersMessage *owners, const CellOwner *cell) {
    return cell->node && cell->node <= owners->nodes_count ? owners->nodes[cell->node - 1] : NULL;
}

/* NULL until those of this place have arrived. */
static const OwnersMessage *owners_here(const Session *session) {
    const OwnersMessage *owners = session_owners(session);
    return owners && owners->place == session_self(session)->state.place ? owners : NULL;
}

static void draw_hatching(Ui *ui, SDL_Rect rect, int step) {
    SDL_Renderer *renderer = ui->shapes.renderer;
    shapes_fill(&ui->shapes, rect, color_faded(COLOR_SMOKE, 0.5F));
    SDL_RenderSetClipRect(renderer, &rect);
    SDL_SetRenderDrawColor(renderer, COLOR_PAPER.r, COLOR_PAPER.g, COLOR_PAPER.b, 200);
    for (int x = rect.x - rect.h; x < rect.x + rect.w; x += step)
        SDL_RenderDrawLine(renderer, x, rect.y + rect.h, x + rect.h, rect.y);
    SDL_RenderSetClipRect(renderer, NULL);
}

static bool borders_another(const OwnersMessage *owners, const CellOwner *cell, Point step) {
    Point beside = {cell->cell.x + step.x, cell->cell.y + step.y};
    for (const CellOwner *other = owners->cells; other < owners->cells + owners->cells_count; other++)
        if (point_equal(other->cell, beside)) return other->node != cell->node;
    return false;
}

/* Its top and left edges: the other two are its neighbours'. */
static void draw_edges(Ui *ui, const OwnersMessage *owners, const CellOwner *cell, SDL_Rect rect) {
    SDL_Rect top = {rect.x, rect.y, rect.w, 1}, left = {rect.x, rect.y, 1, rect.h};
    shapes_fill(&ui->shapes, top, color_faded(COLOR_PAPER, 0.5F));
    shapes_fill(&ui->shapes, left, color_faded(COLOR_PAPER, 0.5F));
    if (borders_another(owners, cell, (Point){0, -1}))
        shapes_fill(&ui->shapes, rect_inset(top, -BORDER_WIDTH / 2), COLOR_OUTLINE);
    if (borders_another(owners, cell, (Point){-1, 0}))
        shapes_fill(&ui->shapes, rect_inset(left, -BORDER_WIDTH / 2), COLOR_OUTLINE);
}

static void draw_cell(Ui *ui, const char *owner, SDL_Rect rect) {
    if (owner) {
        shapes_fill(&ui->shapes, rect, color_faded(node_color(owner), 0.35F));
    } else {
        draw_hatching(ui, rect, HATCH_STEP);
    }
    Label label = labels_get(ui->labels, owner ? owner : "no owner",
                             (TextLayout){FONT_SMALL_BOLD, .max_width = NAME_WIDTH});
    SDL_Rect tag = badge_around(label, (SDL_Point){0, 0}, 2);
    tag.x = rect.x + THEME_GAP;
    tag.y = rect.y + THEME_GAP;
    widget_badge(ui, label, tag, COLOR_PAPER, color_faded(COLOR_SMOKE, 0.6F));
}

static void fill_ground(Ui *ui, const Scene *scene, Area area, SDL_Color color) {
    const Point corners[] = {area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}};
    SDL_Rect near_screen = rect_inset(ui->screen, -2 * ui->screen.w);
    SDL_Point at[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (!sight_project(scene, corners[i], 0, &at[i]) || !SDL_PointInRect(&at[i], &near_screen)) return;
    shapes_fill_triangle(&ui->shapes, at[0], at[1], at[2], color);
    shapes_fill_triangle(&ui->shapes, at[0], at[2], at[3], color);
}

/* In patches, since a part of the cell may be behind the eye. The gaps show where it ends. */
static void draw_in_perspective(Ui *ui, const Scene *scene, const char *owner, Area cell) {
    SDL_Color color = color_faded(owner ? node_color(owner) : COLOR_SMOKE, 0.35F);
    Area inside = {{cell.min.x + GAP_CM, cell.min.y + GAP_CM}, {cell.max.x - GAP_CM, cell.max.y - GAP_CM}};
    for (Point at = inside.min; at.y < inside.max.y; at.y += PATCH_CM)
        for (at.x = inside.min.x; at.x < inside.max.x; at.x += PATCH_CM)
            fill_ground(ui, scene,
                        (Area){at, area_nearest(inside, (Point){at.x + PATCH_CM, at.y + PATCH_CM})}, color);
}

void node_overlay_show(Ui *ui, const Session *session, const Scene *scene) {
    const OwnersMessage *owners = owners_here(session);
    if (!owners) return;
    const Camera *camera = &scene->camera;
    Area bounds = collision_bounds(atlas_place(session_atlas(session), owners->place)->collision);
    SDL_Rect map = camera_area_to_screen(camera, bounds);
    for (const CellOwner *cell = owners->cells; cell < owners->cells + owners->cells_count; cell++) {
        SDL_Rect rect = camera_area_to_screen(camera, cell_area(cell->cell));
        if (!SDL_IntersectRect(&rect, &map, &rect)) continue;
        if (scene->lens || !slant_is_none(camera->slant)) {
            draw_in_perspective(ui, scene, owner_name(owners, cell), cell_area(cell->cell));
        } else if (SDL_HasIntersection(&rect, &ui->screen)) {
            draw_cell(ui, owner_name(owners, cell), rect);
            draw_edges(ui, owners, cell, rect);
        }
    }
}

static void draw_legend_row(Ui *ui, SDL_Rect row, const char *owner) {
    SDL_Rect swatch = rect_around(rect_centre(cut_left(&row, SWATCH, THEME_GAP)), SWATCH, SWATCH);
    if (owner) {
        widget_box(ui, swatch, 1, COLOR_OUTLINE, node_color(owner));
    } else {
        draw_hatching(ui, swatch, SWATCH / 3);
    }
    widget_text(ui, owner ? owner : "no owner", FONT_SMALL, row, ALIGN_LEFT, COLOR_INK);
}

static int by_name(const void *left, const void *right) {
    return strcmp(left, right);
}

int node_overlay_show_legend(Ui *ui, const Session *session, SDL_Rect room) {
    OwnersMessage owners = owners_here(session) ? *owners_here(session) : (OwnersMessage){0};
    qsort(owners.nodes, owners.nodes_count, sizeof owners.nodes[0], by_name);
    SDL_Rect panel = panel_holding(LEGEND_WIDTH, ((int)owners.nodes_count + 2) * LEGEND_ROW, true);
    panel.x = room.x + room.w - panel.w;
    panel.y = room.y + room.h - panel.h;
    ui_region(ui, ui_id("node legend", 0), panel);
    SDL_Rect rows = widget_panel(ui, panel, "Nodes nearby");
    for (size_t i = 0; i < owners.nodes_count; i++)
        draw_legend_row(ui, cut_top(&rows, LEGEND_ROW, 0), owners.nodes[i]);
    draw_legend_row(ui, cut_top(&rows, LEGEND_ROW, 0), NULL);
    widget_text(ui, wording_sentence("You are on %s", session_node_name(session)).text, FONT_SMALL_BOLD, rows,
                ALIGN_LEFT, COLOR_INK);
    return panel.w;
}
