#include "client/ui/hud.h"

#include "client/session/wildlife.h"
#include "client/ui/keys.h"
#include "common/base/text.h"

enum {
    TOAST_MS = 3500,
    TITLE_MS = 2500,
    GOAL_MS = 450,
    FADE_MS = 400,
    TOAST_WIDTH = 520,
    HINT_GAP = 14,
    GAMES_WIDTH = 104,
    WILDLIFE_WIDTH = 120,
};

typedef struct {
    const char *key, *effect;
} Hint;

static void pass(Passing *passing, const char *text, int64_t until_ms) {
    text_copy_clean(passing->text, sizeof passing->text, text);
    passing->until_ms = until_ms;
}

void hud_toast(Hud *hud, const char *text, bool is_alarm, int64_t now_ms) {
    pass(&hud->toast, text, now_ms + TOAST_MS);
    hud->toast_is_alarm = is_alarm;
}

void hud_title(Hud *hud, const char *text, int64_t now_ms) {
    pass(&hud->title, text, now_ms + TITLE_MS);
}

void hud_mark_goal(Hud *hud, Point goal, int64_t now_ms) {
    hud->goal = goal;
    hud->goal_until_ms = now_ms + GOAL_MS;
}

void hud_show_goal(const Hud *hud, Ui *ui, const Scene *scene) {
    float left = (float)(hud->goal_until_ms - ui->now_ms) / GOAL_MS;
    if (left <= 0) return;
    SDL_Point at = sight_pixel(scene, hud->goal);
    shapes_fill_disc(&ui->shapes, at, (int)(16 - 10 * left), color_faded(COLOR_PAPER, 0.7F * left));
}

static Label effect_label(Ui *ui, Hint hint) {
    return labels_get(ui->labels, hint.effect, (TextLayout){.font = FONT_SMALL});
}

static int hint_width(Ui *ui, Hint hint) {
    return key_width(ui, hint.key) + THEME_GAP / 2 + effect_label(ui, hint).width + HINT_GAP;
}

/* As many as fit, so the most needed come first. */
static void draw_hints(Ui *ui, const Hint *hints, size_t count, int buttons_width) {
    SDL_Rect bar = {THEME_MARGIN, ui->screen.h - THEME_MARGIN - HUD_HINTS_HEIGHT, 0, HUD_HINTS_HEIGHT};
    size_t shown = 0;
    while (shown < count &&
           bar.w + hint_width(ui, hints[shown]) <= ui->screen.w - 3 * THEME_MARGIN - buttons_width)
        bar.w += hint_width(ui, hints[shown++]);
    ui_region(ui, 0, bar);
    shapes_fill_rounded(&ui->shapes, bar, THEME_RADIUS, COLOR_SMOKE);
    SDL_Point at = {bar.x + THEME_FRAME, rect_centre(bar).y};
    for (size_t i = 0; i < shown; i++) {
        int indent = widget_key(ui, hints[i].key, at) + THEME_GAP / 2;
        Label label = effect_label(ui, hints[i]);
        widget_label(ui, label, (SDL_Point){at.x + indent, at.y - label.height / 2}, COLOR_PAPER);
        at.x += hint_width(ui, hints[i]);
    }
}

void hud_show_hints(Ui *ui, const Session *session, const Visibility *visibility) {
    bool holds = session_self(session)->state.hand.value;
    char view[64];
    SDL_snprintf(view, sizeof view, "Visibility: %s", visibility->label);
    const Hint hints[] = {
        {key_name(KEY_HELP), "Help"},
        holds ? (Hint){"Right click", "Walk"} : (Hint){"Click", "Walk, take, open"},
        holds ? (Hint){key_name(KEY_STOW), "Stow"} : (Hint){key_name(KEY_INVENTORY), "Inventory"},
        {key_name(KEY_CHAT), "Chat"},
        {key_name(KEY_VIEW), "View"},
        {key_name(KEY_VISIBILITY), view},
        {key_name(KEY_BACK), "Menu"},
    };
    draw_hints(ui, hints, COUNT_OF(hints),
               GAMES_WIDTH + (session_has_wildlife(session) ? THEME_GAP + WILDLIFE_WIDTH : 0));
}

static bool show_button(Ui *ui, Key key, const char *text, int right, int width) {
    SDL_Rect button = {right - width, ui->screen.h - THEME_MARGIN - HUD_HINTS_HEIGHT, width,
                       HUD_HINTS_HEIGHT};
    bool clicked = widget_button_as(ui, ui_id("hud button", key), "", button, EMPHASIS_PLAIN);
    int cap = widget_key(ui, key_name(key), (SDL_Point){button.x + THEME_GAP, rect_centre(button).y});
    cut_left(&button, cap, THEME_GAP);
    widget_text(ui, text, FONT_BOLD, button, ALIGN_CENTRE, COLOR_PAPER);
    return clicked;
}

bool hud_show_games_button(Ui *ui) {
    return show_button(ui, KEY_GAMES, "Games", ui->screen.w - THEME_MARGIN, GAMES_WIDTH);
}

bool hud_show_wildlife_button(Ui *ui) {
    return show_button(ui, KEY_WILDLIFE, "Wildlife", ui->screen.w - THEME_MARGIN - GAMES_WIDTH - THEME_GAP,
                       WILDLIFE_WIDTH);
}

static void draw_passing(Ui *ui, const Passing *passing, Font font, int y, SDL_Color ground) {
    float opacity = (float)(passing->until_ms - ui->now_ms) / FADE_MS;
    if (opacity <= 0) return;
    int width = SDL_min(TOAST_WIDTH, ui->screen.w - 6 * THEME_MARGIN);
    Label label = labels_get(ui->labels, passing->text, (TextLayout){font, width, .wraps = true});
    widget_badge(ui, label, badge_around(label, (SDL_Point){ui->screen.w / 2, y}, 14),
                 color_faded(COLOR_PAPER, opacity), color_faded(ground, opacity));
}

void hud_show_reconnecting(Ui *ui) {
    Label label = labels_get(ui->labels, "Reconnecting…", (TextLayout){.font = FONT_HEADING});
    shapes_fill(&ui->shapes, ui->screen, color_faded(COLOR_SMOKE, 0.35F));
    widget_badge(ui, label, badge_around(label, (SDL_Point){ui->screen.w / 2, ui->screen.h / 4}, 14),
                 COLOR_GOLD, COLOR_SMOKE);
}

void hud_show_messages(const Hud *hud, Ui *ui) {
    draw_passing(ui, &hud->title, FONT_HEADING, ui->screen.h / 8, COLOR_SMOKE);
    draw_passing(ui, &hud->toast, FONT_BOLD, ui->screen.h * 2 / 3,
                 hud->toast_is_alarm ? COLOR_ALARM : COLOR_SMOKE);
}
