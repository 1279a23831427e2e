#include "client/app/title.h"

#include "client/ui/scroller.h"
#include "common/base/disk.h"

#include <SDL_image.h>

enum { LOGO_HEIGHT = 130 };

Title title_load(SDL_Renderer *renderer) {
    char *path = disk_shipped_path("assets/art/title.png");
    Title title = {.backdrop = IMG_LoadTexture(renderer, path)};
    if (title.backdrop) SDL_SetTextureScaleMode(title.backdrop, SDL_ScaleModeLinear);
    free(path);
    return title;
}

void title_free(Title *title) {
    if (title->backdrop) SDL_DestroyTexture(title->backdrop);
}

static void draw_backdrop(const Title *title, Ui *ui) {
    shapes_fill(&ui->shapes, ui->screen, COLOR_LEAF);
    int width, height;
    if (!title->backdrop || SDL_QueryTexture(title->backdrop, NULL, NULL, &width, &height) != 0) return;
    double scale = fmax((double)ui->screen.w / width, (double)ui->screen.h / height);
    SDL_Rect cover =
        rect_around(rect_centre(ui->screen), (int)ceil(width * scale), (int)ceil(height * scale));
    SDL_RenderCopy(ui->shapes.renderer, title->backdrop, NULL, &cover);
}

static void draw_logo(Ui *ui, SDL_Point centre) {
    enum { OUTLINE_STAMPS = 16, OUTLINE_PIXELS = 5 };
    Label logo = labels_get(ui->labels, "Tusk", (TextLayout){.font = FONT_LOGO});
    SDL_Point at = {centre.x - logo.width / 2, centre.y - logo.height / 2};
    for (int i = 0; i < OUTLINE_STAMPS; i++) {
        double angle = 2 * M_PI * i / OUTLINE_STAMPS;
        SDL_Point stamp = {at.x + (int)lround(OUTLINE_PIXELS * cos(angle)),
                           at.y + 1 + (int)lround(OUTLINE_PIXELS * sin(angle))};
        widget_label(ui, logo, stamp, COLOR_OUTLINE);
    }
    widget_label(ui, logo, at, COLOR_PAPER);
}

/* The logo goes over it, if there is room for both. */
SDL_Rect title_begin(Title *title, Ui *ui, const char *name, int width, int height) {
    ui->at_hand = (SDL_Point){0};
    draw_backdrop(title, ui);
    SDL_Rect size = panel_holding(width, height, name != NULL);
    SDL_Rect panel = rect_around(rect_centre(ui->screen), size.w, SDL_min(size.h, ui->screen.h - THEME_GAP));
    if (ui->screen.h >= size.h + LOGO_HEIGHT + 2 * THEME_MARGIN) {
        panel.y += LOGO_HEIGHT / 2;
        draw_logo(ui, (SDL_Point){ui->screen.w / 2, panel.y - LOGO_HEIGHT / 2});
    }
    return scroller_begin(ui, ui_id("title", 0), widget_panel(ui, panel, name), height, &title->scrolled);
}

void title_end(Ui *ui) {
    scroller_end(ui);
}

bool title_field(Ui *ui, SDL_Rect *room, const char *caption, Field *field, const char *placeholder,
                 bool has_focus) {
    SDL_Rect row = cut_top(room, THEME_FIELD_HEIGHT, THEME_GAP);
    widget_text(ui, caption, FONT_BODY, cut_left(&row, TITLE_CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    return widget_field(ui, field, placeholder, row, has_focus);
}

static Label problem_label(Ui *ui, int width, const Error *problem) {
    return labels_get(ui->labels, problem->text,
                      (TextLayout){FONT_BOLD, width - 3 * THEME_GAP, .wraps = true});
}

int title_problem_height(Ui *ui, int width, const Error *problem) {
    return problem->text[0] ? problem_label(ui, width, problem).height + 3 * THEME_GAP : 0;
}

void title_problem(Ui *ui, SDL_Rect *room, const Error *problem) {
    if (!problem->text[0]) return;
    Label label = problem_label(ui, room->w, problem);
    widget_badge(ui, label, cut_top(room, label.height + 2 * THEME_GAP, THEME_GAP), COLOR_PAPER, COLOR_ALARM);
}

SDL_Keycode title_key(const SDL_Event *event, const Field *field) {
    bool is_press = event->type == SDL_KEYDOWN && !event->key.repeat && !(field && field_is_composing(field));
    return is_press ? event->key.keysym.sym : SDLK_UNKNOWN;
}
