#include "client/ui/examine_window.h"

#include "client/render/beasts.h"
#include "client/render/sight.h"
#include "client/ui/layout.h"
#include "client/ui/wording.h"

#include <inttypes.h>

enum {
    LEFT_WIDTH = 220,
    GENES_WIDTH = 270,
    HEIGHT = 322,
    PORTRAIT_HEIGHT = 116,
    ROW_HEIGHT = 19,
    LABEL_WIDTH = 80,
    VALUE_WIDTH = 44,
    GENE_COLUMN = 60,
    BUTTON_HEIGHT = 28,
    REFRESH_MS = 1000,
    MARK_SIZE = 7,
};

static const SDL_Color lawn = {176, 208, 124, 255};

void examine_window_open(ExamineWindow *window, ObjectId animal) {
    if (!id_equal(animal, window->animal))
        *window = (ExamineWindow){.animal = animal, .dragging = window->dragging};
}

bool examine_window_close(ExamineWindow *window) {
    bool was_open = window->animal.value;
    window->animal = NO_OBJECT;
    return was_open;
}

/* False once the server no longer finds it. */
static bool refresh(ExamineWindow *window, const Ui *ui, Session *session) {
    if (ui->now_ms >= window->refresh_at_ms) {
        window->refresh_at_ms = ui->now_ms + REFRESH_MS;
        session_examine(session, window->animal);
    }
    const Examination *answer = session_examined(session);
    if (answer && !answer->shown.beast.dead) window->latest = *answer;
    return !answer || !answer->shown.beast.dead;
}

/* Tells it from the rest of its herd. */
static void mark_in_world(Ui *ui, const View *view, ObjectId animal) {
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        SDL_Point base = {rect_centre(cutout->rect).x, cutout->rect.y + cutout->rect.h + 3 + MARK_SIZE};
        if (!id_equal(cutout->id, animal) || sight_hides(&view->scene, cutout)) continue;
        if (!layout_is_clear(ui->screen, &ui->regions, rect_around(base, 1, 1))) continue;
        for (int rim = 2; rim >= 0; rim -= 2) {
            int half = MARK_SIZE + 2 * rim, bottom = base.y + rim;
            shapes_fill_triangle(&ui->shapes, (SDL_Point){base.x - half, bottom},
                                 (SDL_Point){base.x + half, bottom}, (SDL_Point){base.x, bottom - half},
                                 rim ? COLOR_OUTLINE : COLOR_GOLD);
        }
    }
}

static void draw_meter(Ui *ui, SDL_Rect row, const char *name, double hundredths, double most) {
    widget_text(ui, name, FONT_SMALL, cut_left(&row, LABEL_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    SDL_Rect bar = cut_left(&row, row.w - VALUE_WIDTH, 0);
    widget_meter(ui, rect_around(rect_centre(bar), bar.w, 8), hundredths / most, COLOR_LEAF_LIGHT);
    widget_text(ui, wording_number(hundredths / 100).text, FONT_SMALL_BOLD, row, ALIGN_RIGHT, COLOR_INK);
}

static void draw_attributes(Ui *ui, const ExaminedMessage *shown, SDL_Rect *room) {
    const struct {
        const char *name;
        double hundredths;
    } rows[] = {{"Perception", shown->perception}, {"Agility", shown->agility}, {"Power", shown->power}};
    double most = fmax(fmax(rows[0].hundredths, rows[1].hundredths), fmax(rows[2].hundredths, 1));
    SDL_Rect row = cut_top(room, ROW_HEIGHT, 0);
    Sentence food = wording_sentence("%.1f × its size", shown->stomach / 100.0);
    widget_text(ui, "Stomach", FONT_SMALL, row, ALIGN_LEFT, COLOR_INK);
    widget_text(ui, food.text, FONT_SMALL_BOLD, row, ALIGN_RIGHT, COLOR_INK);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        draw_meter(ui, cut_top(room, ROW_HEIGHT, 0), rows[i].name, rows[i].hundredths, most);
}

/* `live` is NULL if it is out of view. */
static void draw_summary(Ui *ui, const ExaminedMessage *shown, const Beast *live, bool is_found,
                         SDL_Rect *room) {
    const char *state = live       ? wording_beast_state(live)
                        : is_found ? wording_beast_state(&shown->beast)
                                   : "Dead, or out of sight";
    widget_text(ui, state, FONT_BOLD, cut_top(room, ROW_HEIGHT + 2, 0), ALIGN_LEFT,
                live || is_found ? COLOR_INK : COLOR_ALARM);
    Sentence life = wording_sentence("%s old · generation %" PRIu32, wording_duration(shown->age_s).text,
                                     shown->generation);
    widget_text(ui, life.text, FONT_SMALL, cut_top(room, ROW_HEIGHT, 2), ALIGN_LEFT, COLOR_INK_SOFT);
}

static void draw_portrait(Ui *ui, View *view, const Beast *beast, SDL_Rect box) {
    widget_box(ui, box, 1, COLOR_PARCHMENT_EDGE, lawn);
    box = rect_inset(box, THEME_FRAME);
    cut_bottom(&box, THEME_FRAME, 0);
    beast_draw_portrait(&view->stamps, &ui->shapes, beast, box);
}

static void draw_gene_row(Ui *ui, SDL_Rect row, const char *const cells[4], Font font, SDL_Color color) {
    cut_left(&row, THEME_GAP / 2, 0);
    widget_text(ui, cells[0], font, cut_left(&row, row.w - 3 * GENE_COLUMN - THEME_MARGIN - THEME_GAP / 2, 0),
                ALIGN_LEFT, color);
    widget_text(ui, cells[1], font, cut_left(&row, GENE_COLUMN - THEME_GAP, 0), ALIGN_RIGHT, color);
    widget_text(ui, cells[2], font, cut_left(&row, GENE_COLUMN, 0), ALIGN_RIGHT, color);
    widget_text(ui, cells[3], FONT_SMALL_BOLD, cut_left(&row, row.w - THEME_GAP / 2, 0), ALIGN_RIGHT, color);
}

static Phrase gene_value(uint32_t hundredths) {
    return wording_phrase(wording_sentence("%.2f", hundredths / 100.0).text);
}

static void draw_genes(Ui *ui, const Examination *examination, SDL_Rect room) {
    int height = SDL_min(ROW_HEIGHT + 4, room.h / (int)(examination->genes_count + 1));
    draw_gene_row(ui, cut_top(&room, height, 0), (const char *[]){"Gene", "Mother", "Father", "Expressed"},
                  FONT_SMALL_BOLD, COLOR_INK_SOFT);
    for (size_t i = 0; i < examination->genes_count; i++) {
        const GeneReading *gene = &examination->genes[i];
        SDL_Rect row = cut_top(&room, height, 0);
        if (i % 2 == 0) shapes_fill_rounded(&ui->shapes, row, 4, COLOR_PAPER);
        Phrase name = wording_title(gene->name), mother = gene_value(gene->from_mother),
               father = gene_value(gene->from_father), expressed = gene_value(gene->expressed);
        draw_gene_row(ui, row, (const char *[]){name.text, mother.text, father.text, expressed.text},
                      FONT_SMALL, COLOR_INK);
    }
}

static bool parent_button(Ui *ui, const Session *session, const char *role, ObjectId parent, SDL_Rect rect) {
    if (session_beast(session, parent))
        return widget_button_as(ui, ui_id(role, 1), role, rect, EMPHASIS_PLAIN);
    widget_text(ui, role, FONT_SMALL_BOLD, cut_top(&rect, rect.h / 2, 0), ALIGN_CENTRE, COLOR_INK_SOFT);
    widget_text(ui, parent.value ? "dead or away" : "unknown", FONT_SMALL, rect, ALIGN_CENTRE,
                COLOR_INK_SOFT);
    return false;
}

static Intent show_parents(Ui *ui, const Session *session, const ExaminedMessage *shown, SDL_Rect row) {
    if (!shown->mother.value && !shown->father.value) {
        widget_text(ui, "A founder, with no parents", FONT_SMALL, row, ALIGN_CENTRE, COLOR_INK_SOFT);
        return (Intent){.kind = INTENT_NONE};
    }
    SDL_Rect left = cut_left(&row, (row.w - THEME_GAP) / 2, THEME_GAP);
    bool mother = parent_button(ui, session, "Mother", shown->mother, left);
    bool father = parent_button(ui, session, "Father", shown->father, row);
    return intent_to_examine(mother ? shown->mother : father ? shown->father : NO_OBJECT);
}

static Intent show_contents(const ExamineWindow *window, Ui *ui, View *view, bool is_found, SDL_Rect room) {
    const ExaminedMessage *shown = &window->latest.shown;
    const Beast *live = session_beast(view->session, window->animal);
    SDL_Rect left = cut_left(&room, LEFT_WIDTH, THEME_MARGIN);
    draw_genes(ui, &window->latest, room);
    draw_portrait(ui, view, &shown->beast, cut_top(&left, PORTRAIT_HEIGHT, THEME_FRAME));
    draw_summary(ui, shown, live, is_found, &left);
    draw_attributes(ui, shown, &left);
    Intent hunt = intent_to_hunt(view->session, window->animal);
    bool hunts =
        widget_button_as(ui, ui_id("hunt", 0), "Hunt", cut_bottom(&left, BUTTON_HEIGHT + 4, THEME_GAP),
                         live ? EMPHASIS_MAIN : EMPHASIS_DISABLED);
    Intent parent = show_parents(ui, view->session, shown, cut_bottom(&left, BUTTON_HEIGHT, 0));
    return hunts ? hunt : parent;
}

Intent examine_window_show(ExamineWindow *window, Ui *ui, View *view, Session *session) {
    Intent intent = {.kind = INTENT_NONE};
    if (!window->animal.value) return intent;
    bool is_found = refresh(window, ui, session);
    mark_in_world(ui, view, window->animal);
    const Beast *beast =
        window->latest.serial ? &window->latest.shown.beast : session_beast(session, window->animal);
    SDL_Rect size = panel_holding(LEFT_WIDTH + THEME_MARGIN + GENES_WIDTH, HEIGHT, true);
    SDL_Rect rect =
        widget_movable(ui, ui_id("examine", 0), &window->dragging, layout_corner(ui->screen, size));
    SDL_Rect room = widget_panel(ui, rect, beast ? wording_beast(beast).text : "Animal");
    if (window->latest.serial) {
        intent = show_contents(window, ui, view, is_found, room);
    } else {
        widget_text(ui, is_found ? "Looking…" : "It is dead, or out of sight.", FONT_BODY, room, ALIGN_CENTRE,
                    COLOR_INK_SOFT);
    }
    if (widget_close_button(ui, ui_id("close examine", 0), rect)) examine_window_close(window);
    return intent;
}
