#include "client/ui/name_tags.h"

#include "client/render/sight.h"
#include "client/ui/balloons.h"
#include "client/ui/emblem.h"

enum { NAME_WIDTH = 160, MOST_NAMED = 24, MOST_STACKED = 3, NEAR_CM = 400 };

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

/* Where a crowd leaves no room for the name, the team must still not be told by colour alone. */
static void draw_emblem_alone(Ui *ui, const Session *session, const Object *bearer, SDL_Point head) {
    uint32_t colour = bearer->state.guise.colour;
    if (colour) emblem_draw(ui, session, colour, (SDL_Point){head.x, head.y + EMBLEM_SIZE / 2});
}

/* The team's emblem, the name and the badge, side by side. Returns their top. */
static int draw_name(Ui *ui, const Session *session, Tags *drawn, const Object *bearer, SDL_Point head) {
    const Guise *guise = &bearer->state.guise;
    TextLayout layout = {FONT_SMALL_BOLD, .max_width = NAME_WIDTH};
    Label name = labels_get(ui->labels, bearer->state.name, layout),
          badge = labels_get(ui->labels, guise->badge, layout);
    SDL_Point centre = {head.x, head.y - NAME_TAG_HEIGHT / 2};
    SDL_Rect plate = badge_around(name, centre, 2);
    if (!name.texture) plate = (SDL_Rect){.h = NAME_TAG_HEIGHT};
    int emblem_width = guise->colour ? EMBLEM_SIZE + 1 : 0;
    int badge_width = badge.texture ? badge_around(badge, centre, 2).w + 1 : 0;
    SDL_Rect tag = rect_around(centre, emblem_width + plate.w + badge_width, plate.h);
    if (!find_room(drawn, &tag)) {
        draw_emblem_alone(ui, session, bearer, head);
        return head.y;
    }
    SDL_Point emblem = rect_centre(cut_left(&tag, emblem_width, 0));
    if (guise->colour) emblem_draw(ui, session, guise->colour, emblem);
    bool is_own = bearer == session_self(session) ||
                  id_equal(bearer->state.mien.owner, session_self(session)->state.id);
    widget_badge(ui, name, cut_left(&tag, plate.w, 1), is_own ? COLOR_GOLD : COLOR_PAPER,
                 color_faded(COLOR_SMOKE, 0.85F));
    if (badge.texture) widget_badge(ui, badge, tag, COLOR_INK, COLOR_GOLD);
    return tag.y;
}

bool name_tags_can_mark(const Ui *ui, const View *view, const Cutout *cutout) {
    if (cutout->kind != CUTOUT_AVATAR || !SDL_HasIntersection(&cutout->rect, &ui->screen)) return false;
    return id_equal(cutout->id, session_self(view->session)->state.id) || !sight_hides(&view->scene, cutout);
}

static SDL_Point head_of(const Cutout *cutout) {
    return (SDL_Point){rect_centre(cutout->rect).x, cutout->rect.y};
}

static double distance_cm(const View *view, const Cutout *cutout) {
    return point_distance(motion_position(&session_self(view->session)->state.motion, view->scene.time_ms),
                          cutout->position);
}

static void draw_over_figure(Ui *ui, View *view, Tags *drawn, const Cutout *cutout, ObjectId hovered) {
    const Camera *camera = &view->scene.camera;
    const Object *figure = world_find(session_world(view->session), cutout->id);
    if (!figure || sight_hides(&view->scene, cutout)) return;
    SDL_Point head = head_of(cutout);
    if (cutout->is_flat) head.y = rect_centre(cutout->rect).y + NAME_TAG_HEIGHT / 2;
    head.y -= puppet_rise(&cutout->puppet, camera);
    if (figure->state.name[0] || figure->state.guise.badge[0])
        head.y = draw_name(ui, view->session, drawn, figure, head);
    const char *balloon = figure->state.mien.balloon;
    const ObjectType *type = *balloon ? session_type(view->session, balloon) : NULL;
    if (type)
        balloon_draw(ui, view, type, head,
                     id_equal(cutout->id, hovered) || distance_cm(view, cutout) <= NEAR_CM);
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Within which there are no more than MOST_NAMED players. */
static double naming_range_cm(const View *view) {
    ARRAY(double) distances = {0};
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (cutout->kind == CUTOUT_AVATAR) array_push(&distances, distance_cm(view, cutout));
    }
    array_sort(&distances, ascending);
    double range_cm = distances.count > MOST_NAMED ? distances.items[MOST_NAMED - 1] : INFINITY;
    array_free(&distances);
    return range_cm;
}

static void draw_over_avatar(Ui *ui, const View *view, Tags *drawn, const Cutout *cutout, bool is_named) {
    const Object *avatar = world_find(session_world(view->session), cutout->id);
    if (!avatar || cutout->is_disguised || !name_tags_can_mark(ui, view, cutout)) return;
    if (is_named) {
        draw_name(ui, view->session, drawn, avatar, head_of(cutout));
    } else {
        draw_emblem_alone(ui, view->session, avatar, head_of(cutout));
    }
}

/* The player's own first, then from front to back, and figures last. */
void name_tags_show(Ui *ui, View *view, ObjectId hovered) {
    ObjectId self = session_self(view->session)->state.id;
    double range_cm = naming_range_cm(view);
    Tags drawn = {0};
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (id_equal(cutout->id, self)) draw_over_avatar(ui, view, &drawn, cutout, true);
    }
    for (size_t i = view->scene.cutouts.count; i-- > 0;) {
        const Cutout *cutout = &view->scene.cutouts.items[i];
        if (cutout->kind != CUTOUT_AVATAR || id_equal(cutout->id, self)) continue;
        draw_over_avatar(ui, view, &drawn, cutout,
                         id_equal(cutout->id, hovered) || distance_cm(view, cutout) <= range_cm);
    }
    ARRAY_EACH (cutout, &view->scene.cutouts) {
        if (cutout->kind == CUTOUT_FIGURE) draw_over_figure(ui, view, &drawn, cutout, hovered);
    }
    array_free(&drawn);
}
