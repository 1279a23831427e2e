#include "client/ui/name_tags.h"

#include "client/render/sight.h"
#include "client/ui/balloons.h"
#include "client/ui/emblem.h"

enum {
    NAME_WIDTH = 160,
    NAME_HEIGHT = 18,
    SPEECH_WIDTH = 240,
    TAIL_SIZE = 7,
    MOST_STACKED = 3,
    NEAR_CM = 400
};

typedef ARRAY(SDL_Rect) Tags;

static bool overlaps(const Tags *drawn, SDL_Rect tag) {
    ARRAY_EACH (other, drawn) {
        if (SDL_HasIntersection(other, &tag)) return true;
    }
    return false;
}

/* It moves up to clear the tags before it. False in a thick crowd, where the tooltip gives the name. */
static bool find_room(Tags *drawn, SDL_Rect *tag) {
    for (int stacked = 1; overlaps(drawn, *tag); stacked++) {
        if (stacked == MOST_STACKED) return false;
        tag->y -= tag->h + 1;
    }
    array_push(drawn, *tag);
    return true;
}

/* The team's emblem, the name and the badge, side by side. Returns their top. */
static int draw_name(Ui *ui, const Session *session, Tags *drawn, const Object *bearer, SDL_Point head) {
    const Guise *guise = &bearer->state.guise;
    TextLayout layout = {FONT_SMALL_BOLD, .max_width = NAME_WIDTH};
    Label name = labels_get(ui->labels, bearer->state.name, layout),
          badge = labels_get(ui->labels, guise->badge, layout);
    SDL_Point centre = {head.x, head.y - NAME_HEIGHT / 2};
    SDL_Rect plate = badge_around(name, centre, 2);
    if (!name.texture) plate = (SDL_Rect){.h = NAME_HEIGHT};
    int emblem_width = guise->colour ? EMBLEM_SIZE + 1 : 0;
    int badge_width = badge.texture ? badge_around(badge, centre, 2).w + 1 : 0;
    SDL_Rect tag = rect_around(centre, emblem_width + plate.w + badge_width, plate.h);
    if (!find_room(drawn, &tag)) return head.y;
    SDL_Point emblem = rect_centre(cut_left(&tag, emblem_width, 0));
    if (guise->colour) emblem_draw(ui, session, guise->colour, emblem);
    bool is_own = bearer == session_self(session) ||
                  id_equal(bearer->state.mien.owner, session_self(session)->state.id);
    widget_badge(ui, name, cut_left(&tag, plate.w, 1), is_own ? COLOR_GOLD : COLOR_PAPER,
                 color_faded(COLOR_SMOKE, 0.85F));
    if (badge.texture) widget_badge(ui, badge, tag, COLOR_INK, COLOR_GOLD);
    return tag.y;
}

static void draw_tail(Ui *ui, SDL_Point base, SDL_Color color) {
    shapes_fill_triangle(&ui->shapes, (SDL_Point){base.x - TAIL_SIZE, base.y},
                         (SDL_Point){base.x + TAIL_SIZE, base.y}, (SDL_Point){base.x, base.y + TAIL_SIZE},
                         color);
}

static void draw_speech(Ui *ui, const char *speech, SDL_Point head) {
    Label label = labels_get(ui->labels, speech, (TextLayout){FONT_BODY, SPEECH_WIDTH, .wraps = true});
    SDL_Rect bubble = badge_around(label, head, THEME_GAP);
    bubble.y = head.y - NAME_HEIGHT - TAIL_SIZE - 3 - bubble.h;
    bubble = rect_keep_inside(bubble, rect_inset(ui->screen, 4));
    shapes_fill_rounded(&ui->shapes, rect_inset(bubble, -2), THEME_RADIUS + 4, COLOR_OUTLINE);
    widget_badge(ui, label, bubble, COLOR_INK, COLOR_PAPER);
    int margin = THEME_RADIUS + TAIL_SIZE,
        x = clamp_i32(head.x, bubble.x + margin, bubble.x + bubble.w - margin);
    draw_tail(ui, (SDL_Point){x, bubble.y + bubble.h + 2}, COLOR_OUTLINE);
    draw_tail(ui, (SDL_Point){x, bubble.y + bubble.h - 1}, COLOR_PAPER);
}

/* NULL unless it is an avatar that the player can see, or the player's own. */
static const Object *tagged_avatar(const Ui *ui, const View *view, const Cutout *cutout) {
    if (cutout->kind != CUTOUT_AVATAR || !SDL_HasIntersection(&cutout->rect, &ui->screen)) return NULL;
    const Object *avatar = world_find(session_world(view->session), cutout->id);
    bool is_hidden = sight_hides(&view->scene, cutout);
    return is_hidden && avatar != session_self(view->session) ? NULL : avatar;
}

static SDL_Point head_of(const Cutout *cutout) {
    return (SDL_Point){rect_centre(cutout->rect).x, cutout->rect.y};
}

static bool is_near(const View *view, const Cutout *cutout) {
    Point player = motion_position(&session_self(view->session)->state.motion, view->scene.time_ms);
    return point_within(player, cutout->position, NEAR_CM);
}

static void draw_over_figure(Ui *ui, View *view, Tags *drawn, const Cutout *cutout, ObjectId hovered) {
    const Camera *camera = &view->scene.camera;
    const Object *figure = world_find(session_world(view->session), cutout->id);
    if (!figure || sight_hides(&view->scene, cutout)) return;
    SDL_Point head = head_of(cutout);
    if (cutout->is_flat) head.y = rect_centre(cutout->rect).y + NAME_HEIGHT / 2;
    head.y -= puppet_rise(&cutout->puppet, camera);
    if (figure->state.name[0] || figure->state.guise.badge[0])
        head.y = draw_name(ui, view->session, drawn, figure, head);
    const char *balloon = figure->state.mien.balloon;
    const ObjectType *type = *balloon ? session_type(view->session, balloon) : NULL;
    if (type) balloon_draw(ui, view, type, head, id_equal(cutout->id, hovered) || is_near(view, cutout));
}

/* The player's own first, then from front to back, and figures last. */
static void draw_names(Ui *ui, View *view, ObjectId hovered) {
    const Object *self = session_self(view->session);
    Tags drawn = {0};
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        const Object *avatar = tagged_avatar(ui, view, cutout);
        if (avatar && avatar == self) draw_name(ui, view->session, &drawn, self, head_of(cutout));
    }
    for (size_t i = view->scene.cutouts.count; i-- > 0;) {
        const Cutout *cutout = &view->scene.cutouts.items[i];
        const Object *avatar = tagged_avatar(ui, view, cutout);
        if (avatar && avatar != self && !cutout->is_disguised)
            draw_name(ui, view->session, &drawn, avatar, head_of(cutout));
    }
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (cutout->kind == CUTOUT_FIGURE) draw_over_figure(ui, view, &drawn, cutout, hovered);
    }
    array_free(&drawn);
}

void name_tags_show(Ui *ui, View *view, const ChatLog *log, ObjectId hovered) {
    draw_names(ui, view, hovered);
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        const char *speech =
            tagged_avatar(ui, view, cutout) ? chat_log_speech(log, cutout->id, ui->now_ms) : NULL;
        if (speech) draw_speech(ui, speech, head_of(cutout));
    }
}
