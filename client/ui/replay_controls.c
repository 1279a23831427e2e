#include "client/ui/replay_controls.h"

#include "client/ui/keys.h"

enum {
    SLOWEST = -2,
    FASTEST = 4,
    SKIP_MS = 10 * 1000,
    FRAME_MAX_MS = 250, /* A stalled window skips nothing. */
    BUTTON_SIDE = 32,
    BAR_MAX_WIDTH = 980,
    SPEED_WIDTH = 36,
    VIEW_WIDTH = 112,
    CLOSE_WIDTH = 68,
    ROOMY_WIDTH = 760, /* A narrower bar does without its skipping buttons. */
};

Elapsed elapsed_text(int64_t ms) {
    Elapsed elapsed;
    int seconds = (int)(ms / 1000), minutes = seconds / 60;
    if (minutes < 60) {
        SDL_snprintf(elapsed.text, sizeof elapsed.text, "%d:%02d", minutes, seconds % 60);
    } else {
        SDL_snprintf(elapsed.text, sizeof elapsed.text, "%d:%02d:%02d", minutes / 60, minutes % 60,
                     seconds % 60);
    }
    return elapsed;
}

static bool is_at_end(const ReplayControls *controls) {
    return replay_position_ms(controls->replay) == replay_length_ms(controls->replay);
}

static bool is_playing(const ReplayControls *controls) {
    return !controls->is_paused && !is_at_end(controls);
}

static void seek(ReplayControls *controls, int64_t position_ms) {
    replay_seek(controls->replay, position_ms);
    controls->has_sought = true;
}

static void toggle_pause(ReplayControls *controls) {
    controls->is_paused = is_playing(controls);
    if (is_at_end(controls)) seek(controls, 0);
}

static bool obey(ReplayControls *controls, Key key) {
    int64_t position_ms = replay_position_ms(controls->replay);
    switch (key) {
    case KEY_REPLAY_PAUSE: toggle_pause(controls); break;
    case KEY_REPLAY_START: seek(controls, 0); break;
    case KEY_REPLAY_BACK: seek(controls, position_ms - SKIP_MS); break;
    case KEY_REPLAY_FORWARD: seek(controls, position_ms + SKIP_MS); break;
    case KEY_REPLAY_SLOWER: controls->doublings -= controls->doublings > SLOWEST; break;
    case KEY_REPLAY_FASTER: controls->doublings += controls->doublings < FASTEST; break;
    default: return false;
    }
    return true;
}

bool replay_controls_handle(ReplayControls *controls, const SDL_Event *event) {
    return obey(controls, key_pressed_in(SCOPE_REPLAY, event));
}

static RegionId timeline_id(void) {
    return ui_id("replay timeline", 0);
}

void replay_controls_step(ReplayControls *controls, const Ui *ui) {
    int64_t elapsed_ms = controls->stepped_ms ? SDL_min(ui->now_ms - controls->stepped_ms, FRAME_MAX_MS) : 0;
    controls->stepped_ms = ui->now_ms;
    if (!is_playing(controls) || ui->dragged == timeline_id()) return;
    controls->quarters_owed += elapsed_ms << (controls->doublings - SLOWEST);
    replay_play(controls->replay, controls->quarters_owed >> -SLOWEST);
    controls->quarters_owed &= (1 << -SLOWEST) - 1;
}

SDL_Rect replay_controls_rect(SDL_Rect screen) {
    SDL_Rect bar = panel_holding(0, BUTTON_SIDE, false);
    bar.w = SDL_min(BAR_MAX_WIDTH, screen.w - 2 * THEME_MARGIN);
    return (SDL_Rect){(screen.w - bar.w) / 2, screen.h - THEME_MARGIN - bar.h, bar.w, bar.h};
}

static void show_tip(Ui *ui, Key key, const char *what, SDL_Rect button) {
    char text[96];
    SDL_snprintf(text, sizeof text, *key_name(key) ? "%s (%s)" : "%s", what, key_name(key));
    Label label = labels_get(ui->labels, text, (TextLayout){.font = FONT_SMALL_BOLD});
    SDL_Point above = {rect_centre(button).x, replay_controls_rect(ui->screen).y - label.height};
    widget_badge(ui, label, rect_keep_inside(badge_around(label, above, THEME_GAP), ui->screen), COLOR_PAPER,
                 COLOR_SMOKE);
}

static bool show_button(Ui *ui, Key key, const char *text, const char *tip, SDL_Rect rect,
                        Emphasis emphasis) {
    RegionId id = ui_id("replay button", key);
    bool clicked = widget_button_as(ui, id, text, rect, emphasis);
    if (ui->hovered == id) show_tip(ui, key, tip, rect);
    return clicked;
}

/* Negative widths point left. */
static void draw_arrowhead(Ui *ui, SDL_Point base, int width, int half_height) {
    shapes_fill_triangle(&ui->shapes, (SDL_Point){base.x, base.y - half_height},
                         (SDL_Point){base.x + width, base.y}, (SDL_Point){base.x, base.y + half_height},
                         COLOR_PAPER);
}

static void draw_sign(Ui *ui, Key key, SDL_Point at, bool is_playing) {
    int side = key == KEY_REPLAY_BACK ? -1 : 1;
    if (key == KEY_REPLAY_PAUSE && is_playing) {
        shapes_fill(&ui->shapes, (SDL_Rect){at.x - 6, at.y - 7, 4, 14}, COLOR_PAPER);
        shapes_fill(&ui->shapes, (SDL_Rect){at.x + 2, at.y - 7, 4, 14}, COLOR_PAPER);
    } else if (key == KEY_REPLAY_PAUSE) {
        draw_arrowhead(ui, (SDL_Point){at.x - 5, at.y}, 13, 8);
    } else if (key == KEY_REPLAY_BACK || key == KEY_REPLAY_FORWARD) {
        draw_arrowhead(ui, (SDL_Point){at.x - 7 * side, at.y}, 8 * side, 6);
        draw_arrowhead(ui, (SDL_Point){at.x + side, at.y}, 8 * side, 6);
    } else {
        shapes_fill(&ui->shapes, rect_around(at, 12, 2), COLOR_PAPER);
        if (key == KEY_REPLAY_FASTER) shapes_fill(&ui->shapes, rect_around(at, 2, 12), COLOR_PAPER);
    }
}

static void show_command(ReplayControls *controls, Ui *ui, Key key, SDL_Rect rect) {
    bool is_spent = (key == KEY_REPLAY_SLOWER && controls->doublings == SLOWEST) ||
                    (key == KEY_REPLAY_FASTER && controls->doublings == FASTEST);
    Emphasis emphasis = key == KEY_REPLAY_PAUSE ? EMPHASIS_MAIN
                        : is_spent              ? EMPHASIS_DISABLED
                                                : EMPHASIS_PLAIN;
    if (show_button(ui, key, "", key_table[key].label, rect, emphasis)) obey(controls, key);
    draw_sign(ui, key, rect_centre(rect), is_playing(controls));
}

static void show_speed(ReplayControls *controls, Ui *ui, SDL_Rect *room) {
    static const char *const names[FASTEST - SLOWEST + 1] = {"¼×", "½×", "1×", "2×", "4×", "8×", "16×"};
    show_command(controls, ui, KEY_REPLAY_FASTER, cut_right(room, BUTTON_SIDE, 0));
    widget_text(ui, names[controls->doublings - SLOWEST], FONT_BOLD, cut_right(room, SPEED_WIDTH, 0),
                ALIGN_CENTRE, COLOR_INK);
    show_command(controls, ui, KEY_REPLAY_SLOWER, cut_right(room, BUTTON_SIDE, 2 * THEME_GAP));
}

/* The slider has a step for each point of its width. */
static void show_timeline(ReplayControls *controls, Ui *ui, SDL_Rect room) {
    int64_t length_ms = replay_length_ms(controls->replay),
            position_ms = replay_position_ms(controls->replay);
    Elapsed length = elapsed_text(length_ms);
    int text_width =
        labels_get(ui->labels, length.text, (TextLayout){.font = FONT_BOLD}).width + THEME_GAP / 2;
    widget_text(ui, elapsed_text(position_ms).text, FONT_BOLD, cut_left(&room, text_width, THEME_GAP / 2),
                ALIGN_RIGHT, COLOR_INK);
    widget_text(ui, length.text, FONT_BODY, cut_right(&room, text_width, THEME_GAP / 2), ALIGN_LEFT,
                COLOR_INK_SOFT);
    int steps = SDL_max(room.w, 1);
    int shown = length_ms ? (int)((position_ms * steps + length_ms / 2) / length_ms) : steps;
    int chosen = widget_slider(ui, timeline_id(), room, shown, steps);
    if (chosen != shown) seek(controls, length_ms * chosen / steps);
}

ReplayChoice replay_controls_show(ReplayControls *controls, Ui *ui, const char *view_name) {
    SDL_Rect bar = replay_controls_rect(ui->screen);
    ui_region(ui, ui_id("replay bar", 0), bar);
    SDL_Rect room = widget_panel(ui, bar, NULL);
    bool is_roomy = bar.w >= ROOMY_WIDTH;
    if (is_roomy) show_command(controls, ui, KEY_REPLAY_BACK, cut_left(&room, BUTTON_SIDE, THEME_GAP / 2));
    show_command(controls, ui, KEY_REPLAY_PAUSE, cut_left(&room, BUTTON_SIDE * 3 / 2, THEME_GAP / 2));
    if (is_roomy) show_command(controls, ui, KEY_REPLAY_FORWARD, cut_left(&room, BUTTON_SIDE, THEME_GAP));
    bool closes = show_button(ui, KEY_BACK, "Close", "Stop watching",
                              cut_right(&room, CLOSE_WIDTH, THEME_GAP), EMPHASIS_PLAIN);
    bool changes_view = show_button(ui, KEY_VIEW, view_name, key_table[KEY_VIEW].label,
                                    cut_right(&room, VIEW_WIDTH, 2 * THEME_GAP), EMPHASIS_PLAIN);
    show_speed(controls, ui, &room);
    show_timeline(controls, ui, room);
    return closes ? REPLAY_CLOSED : changes_view ? REPLAY_NEXT_VIEW : REPLAY_GOES_ON;
}
