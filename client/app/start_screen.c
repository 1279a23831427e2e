#include "client/app/start_screen.h"

#include "common/base/disk.h"

#include <SDL_image.h>

enum {
    FORM_WIDTH = 340,
    CAPTION_WIDTH = 76,
    LINE_HEIGHT = 20,
    LOGO_HEIGHT = 130,
    FORM_HEIGHT = 2 * THEME_BUTTON_HEIGHT + 3 * THEME_FIELD_HEIGHT + 2 * LINE_HEIGHT + 6 * THEME_GAP,
    ADDRESS_MAX_BYTES = 260,
};

void start_screen_init(StartScreen *start, SDL_Renderer *renderer) {
    char *path = disk_shipped_path("assets/art/title.png");
    *start = (StartScreen){.backdrop = IMG_LoadTexture(renderer, path),
                           .address = {.max_bytes = ADDRESS_MAX_BYTES},
                           .name = {.max_bytes = OBJECT_NAME_MAX},
                           .password = {.max_bytes = PASSWORD_MAX_BYTES, .is_secret = true}};
    if (start->backdrop) SDL_SetTextureScaleMode(start->backdrop, SDL_ScaleModeLinear);
    free(path);
}

void start_screen_free(StartScreen *start) {
    if (start->backdrop) SDL_DestroyTexture(start->backdrop);
}

static Field *field_of(StartScreen *start, StartFocus focus) {
    Field *fields[FOCUS_COUNT] = {NULL, &start->address, &start->name, &start->password};
    return fields[focus];
}

static StartChoice ask_for(StartScreen *start, StartFocus focus, const char *request) {
    start->focus = focus;
    error_format(&start->problem, "%s", request);
    return START_NOTHING;
}

static StartChoice try_to_join(StartScreen *start) {
    if (!start->address.text[0]) return ask_for(start, FOCUS_ADDRESS, "Type the server's address first.");
    if (!start->name.text[0]) return ask_for(start, FOCUS_NAME, "Choose a name first.");
    return START_JOIN;
}

static StartChoice press_enter(StartScreen *start) {
    if (start->focus == FOCUS_OFFLINE) return START_OFFLINE;
    if (start->focus == FOCUS_PASSWORD) return try_to_join(start);
    start->focus++;
    return START_NOTHING;
}

StartChoice start_screen_handle(StartScreen *start, const Session *joining, const SDL_Event *event) {
    SDL_Keycode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (joining) return key == SDLK_ESCAPE ? START_CANCEL : START_NOTHING;
    if (key_is_enter(key)) return press_enter(start);
    if (key == SDLK_TAB) {
        unsigned step = event->key.keysym.mod & KMOD_SHIFT ? FOCUS_COUNT - 1 : 1;
        start->focus = (start->focus + step) % FOCUS_COUNT;
    }
    Field *field = field_of(start, start->focus);
    if (field) field_handle(field, event);
    return START_NOTHING;
}

static void draw_backdrop(const StartScreen *start, Ui *ui) {
    shapes_fill(&ui->shapes, ui->screen, COLOR_LEAF);
    int width, height;
    if (!start->backdrop || SDL_QueryTexture(start->backdrop, NULL, NULL, &width, &height) != 0) return;
    double scale = fmax((double)ui->screen.w / width, (double)ui->screen.h / height);
    SDL_Rect cover =
        rect_around(rect_centre(ui->screen), (int)ceil(width * scale), (int)ceil(height * scale));
    SDL_RenderCopy(ui->shapes.renderer, start->backdrop, NULL, &cover);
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
static SDL_Rect open_panel(Ui *ui, int height) {
    SDL_Rect size = panel_holding(FORM_WIDTH, height, false);
    SDL_Rect panel = rect_around(rect_centre(ui->screen), size.w, size.h);
    if (ui->screen.h >= size.h + LOGO_HEIGHT + 2 * THEME_MARGIN) {
        panel.y += LOGO_HEIGHT / 2;
        draw_logo(ui, (SDL_Point){ui->screen.w / 2, panel.y - LOGO_HEIGHT / 2});
    }
    return widget_panel(ui, panel, NULL);
}

static void show_field(StartScreen *start, Ui *ui, SDL_Rect *room, StartFocus focus) {
    static const struct {
        const char *caption, *placeholder;
    } words[FOCUS_COUNT] = {
        [FOCUS_ADDRESS] = {"Address", "host, or host:port"},
        [FOCUS_NAME] = {"Name", "what others will call you"},
        [FOCUS_PASSWORD] = {"Password", "keeps the name yours"},
    };
    SDL_Rect row = cut_top(room, THEME_FIELD_HEIGHT, THEME_GAP);
    widget_text(ui, words[focus].caption, FONT_BODY, cut_left(&row, CAPTION_WIDTH, 0), ALIGN_LEFT, COLOR_INK);
    if (widget_field(ui, field_of(start, focus), words[focus].placeholder, row, start->focus == focus))
        start->focus = focus;
}

static void draw_divider(Ui *ui, const char *text, SDL_Rect row) {
    Label label = labels_get(ui->labels, text, (TextLayout){.font = FONT_BOLD});
    shapes_fill(&ui->shapes, rect_around(rect_centre(row), row.w, 2), COLOR_PARCHMENT_EDGE);
    widget_badge(ui, label, badge_around(label, rect_centre(row), 4), COLOR_INK_SOFT, COLOR_PARCHMENT);
}

static StartChoice show_form(StartScreen *start, Ui *ui) {
    TextLayout layout = {FONT_BOLD, FORM_WIDTH - 3 * THEME_GAP, .wraps = true};
    Label problem = labels_get(ui->labels, start->problem.text, layout);
    int problem_height = problem.texture ? problem.height + 2 * THEME_GAP : 0;
    SDL_Rect room = open_panel(ui, FORM_HEIGHT + (problem_height ? problem_height + THEME_GAP : 0));
    if (problem_height)
        widget_badge(ui, problem, cut_top(&room, problem_height, THEME_GAP), COLOR_PAPER, COLOR_ALARM);

    /* The button that Enter leads to stands out. */
    bool is_offline = start->focus == FOCUS_OFFLINE;
    bool offline = widget_button(ui, "Play offline", cut_top(&room, THEME_BUTTON_HEIGHT, THEME_GAP),
                                 is_offline ? EMPHASIS_MAIN : EMPHASIS_PLAIN);
    draw_divider(ui, "or play with others", cut_top(&room, LINE_HEIGHT, THEME_GAP));
    for (StartFocus focus = FOCUS_ADDRESS; focus < FOCUS_COUNT; focus++) show_field(start, ui, &room, focus);
    bool join = widget_button(ui, "Join the server", cut_top(&room, THEME_BUTTON_HEIGHT, THEME_GAP),
                              is_offline ? EMPHASIS_PLAIN : EMPHASIS_MAIN);
    widget_text(ui, "A new name is registered when you first join.", FONT_SMALL, room, ALIGN_CENTRE,
                COLOR_INK_SOFT);
    return offline ? START_OFFLINE : join ? try_to_join(start) : START_NOTHING;
}

static StartChoice show_progress(Ui *ui, const Session *joining) {
    static const struct {
        const char *text;
        double share;
    } steps[SESSION_PLAYING] = {
        [SESSION_CONNECTING] = {"Calling the server…", 0.05},
        [SESSION_LOGGING_IN] = {"Logging in…", 0.1},
        [SESSION_LOADING] = {"Fetching the world…", 0.15},
        [SESSION_JOINING] = {"Entering the world…", 0.95},
    };
    SessionPhase phase = session_phase(joining);
    double loaded = phase == SESSION_LOADING ? session_loading_progress(joining) : 0;
    double share = steps[phase].share + loaded * (steps[SESSION_JOINING].share - steps[phase].share);
    SDL_Rect room = open_panel(ui, LINE_HEIGHT + 4 * THEME_MARGIN + THEME_BUTTON_HEIGHT);
    widget_text(ui, steps[phase].text, FONT_BOLD, cut_top(&room, LINE_HEIGHT, THEME_MARGIN), ALIGN_CENTRE,
                COLOR_INK);
    widget_meter(ui, cut_top(&room, THEME_MARGIN, 2 * THEME_MARGIN), share, COLOR_LEAF_LIGHT);
    return widget_button(ui, "Cancel", room, EMPHASIS_PLAIN) ? START_CANCEL : START_NOTHING;
}

StartChoice start_screen_show(StartScreen *start, Ui *ui, const Session *joining) {
    draw_backdrop(start, ui);
    return joining ? show_progress(ui, joining) : show_form(start, ui);
}
