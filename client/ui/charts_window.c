#include "client/ui/charts_window.h"

#include "client/ui/dialogs.h"
#include "client/ui/plot.h"
#include "client/ui/scroller.h"
#include "client/ui/wording.h"
#include "common/base/text.h"

enum {
    WIDEST = 1020,
    TALLEST = 520,
    LIST_WIDTH = 150,
    ROW_HEIGHT = 36,
    SPECIES_MAX = 16,
    LEAST_CARD_WIDTH = 380,
    REFRESH_MS = 1200, /* A server answers once a second at most. */
};

typedef ARRAY(Plot) Plots;

static Plots plots_about(const Charts *charts, const char *species) {
    Plots plots = {0};
    ARRAY_EACH (series, &charts->series) {
        if (strcmp(series->species, species) != 0) continue;
        if (plots.count && series_share_chart(series, series - 1)) {
            plots.items[plots.count - 1].count++;
        } else {
            array_push(&plots, (Plot){series, 1, charts->shown.span_s});
        }
    }
    return plots;
}

static void show_choice(ChartsWindow *window, Ui *ui, const char *species, SDL_Rect row, SDL_Color color) {
    RegionId id = ui_id(species, ui_id("species", 0));
    if (widget_choice(ui, id, "", row, strcmp(window->chosen, species) == 0)) {
        text_copy_clean(window->chosen, sizeof window->chosen, species);
        window->scrolled = 0;
    }
    cut_left(&row, THEME_GAP, 0);
    if (*species) shapes_fill_disc(&ui->shapes, rect_centre(cut_left(&row, 12, THEME_GAP)), 6, color);
    widget_text(ui, *species ? wording_title(species).text : "All species", FONT_BOLD, row, ALIGN_LEFT,
                COLOR_INK);
}

/* They come in the order of the first chart's lines, and so have those colours. */
static void show_list(ChartsWindow *window, Ui *ui, const Charts *charts, SDL_Rect room) {
    const char *names[SPECIES_MAX + 1] = {""};
    size_t count = 1;
    ARRAY_EACH (series, &charts->series) {
        if (*series->species && count < COUNT_OF(names) && strcmp(series->species, names[count - 1]) != 0)
            names[count++] = series->species;
    }
    int height = SDL_min(ROW_HEIGHT, room.h / (int)count);
    for (size_t i = 0; i < count; i++)
        show_choice(window, ui, names[i], cut_top(&room, height - 3, 3), plot_color(i - 1));
}

static int row_height(const Plots *plots, size_t first, size_t columns) {
    int height = 0;
    for (size_t i = first; i < first + columns && i < plots->count; i++)
        height = SDL_max(height, plot_height(plots->items[i]));
    return height;
}

/* Rows of lines share any room that is left over. If there is too little, the cards scroll. */
static void show_plots(ChartsWindow *window, Ui *ui, const Plots *plots, SDL_Rect room) {
    size_t columns = plots->count > 2 && room.w >= 2 * LEAST_CARD_WIDTH ? 2 : 1;
    int width = (room.w + THEME_GAP) / (int)columns - THEME_GAP, height = -THEME_GAP, stretchy = 0;
    for (size_t i = 0; i < plots->count; i += columns) {
        height += row_height(plots, i, columns) + THEME_GAP;
        stretchy += !plots->items[i].series->is_share;
    }
    int stretch = SDL_max(room.h - height, 0) / SDL_max(stretchy, 1);
    SDL_Rect rest = scroller_begin(ui, ui_id("charts", 0), room, height, &window->scrolled), row = {0};
    for (size_t i = 0; i < plots->count; i++) {
        int extra = plots->items[i].series->is_share ? 0 : stretch;
        if (i % columns == 0) row = cut_top(&rest, row_height(plots, i, columns) + extra, THEME_GAP);
        SDL_Rect card = cut_left(&row, width, THEME_GAP);
        if (scroller_shows(ui, card)) plot_show(ui, plots->items[i], card);
    }
    scroller_end(ui);
}

static void show_warning(Ui *ui, const char *warning, SDL_Rect *room) {
    if (!*warning) return;
    Label label = labels_get(ui->labels, wording_sentence("⚠ %s", warning).text,
                             (TextLayout){FONT_BOLD, room->w - 2 * THEME_MARGIN, .wraps = true});
    widget_badge(ui, label, cut_top(room, label.height + THEME_MARGIN, THEME_GAP), COLOR_PAPER, COLOR_ALARM);
}

static void show_charts(ChartsWindow *window, Ui *ui, const Charts *charts, SDL_Rect room) {
    show_warning(ui, charts->shown.warning, &room);
    show_list(window, ui, charts, cut_left(&room, LIST_WIDTH, THEME_MARGIN));
    Plots plots = plots_about(charts, window->chosen);
    if (plots.count) {
        show_plots(window, ui, &plots, room);
    } else {
        window->chosen[0] = '\0';
    }
    array_free(&plots);
}

void charts_window_show(ChartsWindow *window, Ui *ui, Session *session) {
    if (ui->now_ms >= window->refresh_at_ms) {
        window->refresh_at_ms = ui->now_ms + REFRESH_MS;
        session_ask_charts(session);
    }
    SDL_Rect around = panel_holding(2 * THEME_MARGIN, 2 * THEME_MARGIN, true);
    int width = SDL_min(WIDEST, ui->screen.w - around.w), height = SDL_min(TALLEST, ui->screen.h - around.h);
    SDL_Rect room = dialog_open(ui, "Wildlife", width, height);
    if (widget_close_button(ui, ui_id("close charts", 0), dialog_rect(ui, width, height)))
        window->is_open = false;
    if (session_charts(session)) {
        show_charts(window, ui, session_charts(session), room);
    } else {
        widget_text(ui, "Counting the animals…", FONT_BODY, room, ALIGN_CENTRE, COLOR_INK_SOFT);
    }
}
