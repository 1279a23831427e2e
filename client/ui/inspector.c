#include "client/ui/inspector.h"

#include "client/session/inspection.h"
#include "client/ui/game_actions.h"
#include "client/ui/layout.h"
#include "client/ui/scroller.h"
#include "client/ui/wording.h"

enum {
    WIDTH = 460,
    HEIGHT = 290,
    STATES_WIDTH = 200,
    TAB_HEIGHT = 24,
    WIDEST_TAB = 130,
    ROW_HEIGHT = 18,
    INDENT = 10,
    DEEPEST_INDENT = 8,
    AGE_WIDTH = 42,
    REFRESH_MS = 250, /* A server answers five times a second. */
    FRESH_MS = 1500,
    SUBJECTS_MAX = 8,
};

typedef struct {
    struct Subject {
        ObjectId address;
        Phrase name;
    } items[SUBJECTS_MAX];
    size_t count;
} Subjects;

void inspector_open(Inspector *inspector, ObjectId object) {
    inspector->is_open = true;
    if (object.value) inspector->subject = inspector->object = object;
}

bool inspector_close(Inspector *inspector) {
    bool was_open = inspector->is_open;
    inspector->is_open = false;
    return was_open;
}

static void add_subject(Subjects *subjects, ObjectId address, const char *name) {
    if (subjects->count < SUBJECTS_MAX)
        subjects->items[subjects->count++] = (struct Subject){address, wording_phrase(name)};
}

static void add_games(Subjects *subjects, const Session *session, bool always_on) {
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        const Package *package = session_subgame(session, game->shown.game);
        if (game_is_always_on(session, game->shown.instance) == always_on)
            add_subject(subjects, (ObjectId){INSTANCE_ID_BIT | game->shown.instance},
                        package ? package->title : game->shown.game);
    }
}

/* The oldest named one that the player owns, of those in sight, or NULL. */
static const Object *own_figure(const Session *session) {
    const Object *oldest = NULL;
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(session), &cursor));)
        if (id_equal(object->state.mien.owner, session_self(session)->state.id) && object->state.name[0] &&
            (!oldest || object->state.id.value < oldest->state.id.value))
            oldest = object;
    return oldest;
}

/* Never empty. The likeliest to be wanted comes last. */
static Subjects subjects_of(const Inspector *inspector, const Session *session) {
    Subjects subjects = {0};
    const Object *object = world_find(session_world(session), inspector->object), *own = own_figure(session);
    if (inspector->object.value && !(own && own == object))
        add_subject(&subjects, inspector->object, object ? wording_name(session, object) : "Out of sight");
    add_subject(&subjects, session_self(session)->state.id, "You");
    add_games(&subjects, session, true);
    if (own) add_subject(&subjects, own->state.id, own->state.name);
    add_games(&subjects, session, false);
    return subjects;
}

static void show_tabs(Inspector *inspector, Ui *ui, const Subjects *subjects, SDL_Rect row) {
    int width = SDL_min(WIDEST_TAB, row.w / (int)subjects->count);
    bool has_subject = false;
    for (const struct Subject *subject = subjects->items; subject < subjects->items + subjects->count;
         subject++) {
        SDL_Rect tab = cut_left(&row, width - 3, 3);
        RegionId id = ui_id("subject", subject->address.value);
        bool is_chosen = id_equal(inspector->subject, subject->address);
        has_subject |= is_chosen;
        if (widget_choice(ui, id, "", tab, is_chosen)) {
            inspector->subject = subject->address;
            has_subject = true;
        }
        widget_text(ui, subject->name.text, FONT_SMALL_BOLD, rect_inset(tab, 4), ALIGN_CENTRE, COLOR_INK);
    }
    if (!has_subject) inspector->subject = subjects->items[subjects->count - 1].address;
}

static int count_of(const Inspection *inspection, ChartLineKind kind) {
    int count = 0;
    ARRAY_EACH (line, &inspection->lines) count += line->kind == kind;
    return count;
}

/* The second text gets what room the first leaves. */
static void draw_pair(Ui *ui, const ChartLine *line, SDL_Rect row, Font font, SDL_Color color) {
    widget_text(ui, line->text, font, row, ALIGN_LEFT, color);
    cut_left(&row, labels_text_width(ui->labels, font, line->text), THEME_GAP);
    if (row.w > AGE_WIDTH) widget_text(ui, line->detail, FONT_SMALL, row, ALIGN_RIGHT, COLOR_INK_SOFT);
}

/* An innermost state says what the machine is doing, so it stands out. */
static void draw_state(Ui *ui, const ChartLine *line, const ChartLine *next, SDL_Rect row) {
    bool is_innermost = !next || next->kind != CHART_LINE_KIND_STATE || next->depth <= line->depth;
    cut_left(&row, INDENT * (int)SDL_min(line->depth, DEEPEST_INDENT), 0);
    widget_text(ui, is_innermost ? "●" : "▾", FONT_SMALL, cut_left(&row, INDENT + 3, 0), ALIGN_LEFT,
                is_innermost ? COLOR_LEAF : COLOR_INK_SOFT);
    widget_text(ui, line->text, is_innermost ? FONT_SMALL_BOLD : FONT_SMALL, row, ALIGN_LEFT,
                is_innermost ? COLOR_LEAF : COLOR_INK);
}

/* Returns where its rows go, inside a scroller. */
static SDL_Rect begin_column(Ui *ui, const char *heading, SDL_Rect room, int rows, int *scrolled) {
    widget_text(ui, heading, FONT_BOLD, cut_top(&room, ROW_HEIGHT, 3), ALIGN_LEFT, COLOR_WOOD);
    return scroller_begin(ui, ui_id(heading, 0), room, rows * ROW_HEIGHT, scrolled);
}

static void show_states(Inspector *inspector, Ui *ui, const Inspection *inspection, SDL_Rect room) {
    int rows = (int)inspection->lines.count - count_of(inspection, CHART_LINE_KIND_EVENT);
    room = begin_column(ui, inspection->shown.is_paused ? "Active states (paused)" : "Active states", room,
                        rows, &inspector->states_scrolled);
    for (size_t i = 0; i < inspection->lines.count; i++) {
        const ChartLine *line = &inspection->lines.items[i];
        if (line->kind == CHART_LINE_KIND_EVENT) continue;
        SDL_Rect row = cut_top(&room, ROW_HEIGHT, 0);
        if (!scroller_shows(ui, row)) continue;
        if (line->kind == CHART_LINE_KIND_STATE) {
            draw_state(ui, line, i + 1 < inspection->lines.count ? line + 1 : NULL, row);
        } else {
            shapes_fill_rounded(&ui->shapes, row, 4, COLOR_PAPER);
            draw_pair(ui, line, rect_inset(row, 3), FONT_SMALL_BOLD, COLOR_INK);
        }
    }
    scroller_end(ui);
}

static void draw_event(Ui *ui, const ChartLine *line, int64_t now_ms, SDL_Rect row) {
    int64_t age_ms = now_ms > line->at_ms ? now_ms - line->at_ms : 0;
    if (age_ms < FRESH_MS)
        shapes_fill_rounded(&ui->shapes, row, 4, color_faded(COLOR_GOLD, 1 - (float)age_ms / FRESH_MS));
    widget_text(ui, wording_duration((uint32_t)(age_ms / 1000)).text, FONT_SMALL,
                cut_left(&row, AGE_WIDTH, THEME_FRAME), ALIGN_RIGHT, COLOR_INK_SOFT);
    draw_pair(ui, line, row, FONT_SMALL, COLOR_INK);
}

/* The newest first. */
static void show_events(Inspector *inspector, Ui *ui, const Inspection *inspection, int64_t now_ms,
                        SDL_Rect room) {
    room = begin_column(ui, "Recent events", room, count_of(inspection, CHART_LINE_KIND_EVENT),
                        &inspector->events_scrolled);
    for (size_t i = inspection->lines.count; i-- > 0;) {
        if (inspection->lines.items[i].kind != CHART_LINE_KIND_EVENT) continue;
        SDL_Rect row = cut_top(&room, ROW_HEIGHT, 0);
        if (scroller_shows(ui, row)) draw_event(ui, &inspection->lines.items[i], now_ms, row);
    }
    scroller_end(ui);
}

/* NULL if there are charts to show. */
static const char *excuse_for(const Inspection *inspection) {
    if (!inspection) return "Looking…";
    if (inspection->shown.refused) return "It is out of sight, or its charts are not yours to see.";
    return inspection->lines.count ? NULL : "No chart runs on it.";
}

static const Inspection *refresh(Inspector *inspector, const Ui *ui, Session *session) {
    if (ui->now_ms >= inspector->refresh_at_ms) {
        inspector->refresh_at_ms = ui->now_ms + REFRESH_MS;
        session_inspect(session, inspector->subject);
    }
    const Inspection *inspection = session_inspection(session);
    return inspection && id_equal(inspection->shown.object, inspector->subject) ? inspection : NULL;
}

void inspector_show(Inspector *inspector, Ui *ui, Session *session) {
    if (!inspector->is_open) return;
    SDL_Rect rect = widget_movable(ui, ui_id("inspector", 0), &inspector->dragging,
                                   layout_corner(ui->screen, panel_holding(WIDTH, HEIGHT, true)));
    SDL_Rect room = widget_panel(ui, rect, "Statecharts");
    Subjects subjects = subjects_of(inspector, session);
    show_tabs(inspector, ui, &subjects, cut_top(&room, TAB_HEIGHT, THEME_GAP));
    const Inspection *inspection = refresh(inspector, ui, session);
    if (excuse_for(inspection)) {
        widget_text(ui, excuse_for(inspection), FONT_BODY, room, ALIGN_CENTRE, COLOR_INK_SOFT);
    } else {
        show_states(inspector, ui, inspection, cut_left(&room, STATES_WIDTH, THEME_MARGIN));
        show_events(inspector, ui, inspection, session_time_ms(session), room);
    }
    if (widget_close_button(ui, ui_id("close inspector", 0), rect)) inspector_close(inspector);
}
