#include "client/solid/frame.h"

#include "client/solid/sky.h"

static const Tint shadow = {{0.1, 0.14, 0.2}, 0.3}, highlight = {{1.25, 1.22, 1.1}, 1};
static const Vec3 gold = {1, 0.95, 0.72}, flame = {1, 0.72, 0.25};
static const double ring_m = 1.15, halo_m = 1.7, fading_m = 8;

/* A body or a card, in its turn. */
typedef struct {
    double depth;
    size_t order;
    const Body *body;
    const Card *card;
    Tint tint;
} Piece;

typedef ARRAY(Piece) Pieces;

static int back_to_front(const void *left, const void *right) {
    const Piece *a = left, *b = right;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static Pieces bodies_in_view(const Stage *stage, const Lighting *lighting) {
    Pieces pieces = {0};
    ARRAY_EACH (body, &stage->scenery.bodies) {
        Vec3 centre = bounds_centre(body->box);
        double radius = bounds_radius(body->box);
        if (body->opacity > 0 && vec_ground_distance(centre, stage->player) - radius < lighting->fog_m &&
            eye_may_see(&stage->eye, centre, radius))
            array_push(&pieces, (Piece){eye_depth(&stage->eye, centre), pieces.count, .body = body});
    }
    array_sort(&pieces, back_to_front);
    return pieces;
}

static Tint tint_of(const Frame *frame, const Actor *actor) {
    return id_equal(actor->cutout.id, frame->highlighted) ? highlight : TINT_NONE;
}

/* Nearest first, so that few pixels are painted twice. */
static void draw_solids(const Frame *frame, const Pieces *bodies) {
    painter_use(frame->painter, COAT_SOLID);
    for (size_t i = bodies->count; i-- > 0;) {
        const Body *body = bodies->items[i].body;
        if (body->opacity >= 1) painter_draw_shape(frame->painter, body->shape, body->siting, TINT_NONE);
    }
    ARRAY_EACH (actor, &frame->stage->cast.actors) {
        if (!actor->model) continue;
        ARRAY_EACH (shape, &actor->model->shapes)
            painter_draw_shape(frame->painter, shape, actor->siting, tint_of(frame, actor));
    }
}

static void draw_translucent(Painter *painter, const Pieces *bodies, Coat coat) {
    painter_use(painter, coat);
    ARRAY_EACH (piece, bodies) {
        const Body *body = piece->body;
        if (body->opacity < 1)
            painter_draw_shape(painter, body->shape, body->siting, (Tint){{1, 1, 1}, body->opacity});
    }
}

static void draw_spot(const Frame *frame, Stock stock, Vec3 foot, double width, Tint tint) {
    Card card =
        card_lying(skins_of_stock(&frame->stage->skins, stock), vec_step(foot, VEC_UP, 0.01), width, width);
    painter_draw_card(frame->painter, &card, tint);
}

static void draw_under(const Frame *frame, const Actor *actor) {
    const Card *body = &actor->body;
    double width = actor->model ? 1.3 * bounds_radius(actor_bounds(actor)) : body->right - body->left;
    draw_spot(frame, STOCK_DISC, body->foot, fmin(width * 0.9, 3), shadow);
    if (actor->team_colour)
        draw_spot(frame, STOCK_RING, body->foot, ring_m,
                  (Tint){colour_as_vec(color_of_rgb(actor->team_colour)), 1});
    if (id_equal(actor->cutout.id, frame->highlighted))
        draw_spot(frame, STOCK_DISC, body->foot, width + 0.4, (Tint){gold, 0.65});
}

static void draw_decals(const Frame *frame) {
    const Stage *stage = frame->stage;
    painter_use(frame->painter, COAT_DECAL);
    ARRAY_EACH (prop, &stage->scenery.props) {
        if (prop->is_in_view && prop->stance == STANCE_FLAT)
            painter_draw_card(frame->painter, &prop->card, TINT_NONE);
    }
    ARRAY_EACH (actor, &stage->cast.actors) {
        if (!actor->is_in_view) continue;
        if (!actor->cutout.is_flat) draw_under(frame, actor);
        if (actor->cutout.is_flat && !actor->model)
            painter_draw_card(frame->painter, &actor->body, tint_of(frame, actor));
    }
}

/* The fog would leave the furthest as pale shapes against the sky, so they fade out too. */
static void add_card(Pieces *pieces, const Stage *stage, const Lighting *lighting, const Card *card,
                     Tint tint) {
    tint.opacity *= fmin((lighting->fog_m - vec_ground_distance(card->foot, stage->player)) / fading_m, 1);
    if (card->skin && tint.opacity > 0 && eye_may_see(&stage->eye, card_centre(card), card_radius(card)))
        array_push(pieces,
                   (Piece){eye_depth(&stage->eye, card->foot), pieces->count, .card = card, .tint = tint});
}

static void draw_cards(const Frame *frame, const Lighting *lighting) {
    const Stage *stage = frame->stage;
    Pieces pieces = {0};
    ARRAY_EACH (prop, &stage->scenery.props) {
        if (prop->is_in_view && prop->stance != STANCE_FLAT)
            add_card(&pieces, stage, lighting, &prop->card, (Tint){{1, 1, 1}, prop->opacity});
    }
    ARRAY_EACH (actor, &stage->cast.actors) {
        if (!actor->is_in_view || actor->cutout.is_flat) continue;
        if (!actor->model)
            add_card(&pieces, stage, lighting, actor->sketch.skin ? &actor->sketch : &actor->body,
                     tint_of(frame, actor));
        add_card(&pieces, stage, lighting, &actor->held, TINT_NONE);
    }
    array_sort(&pieces, back_to_front);
    painter_use(frame->painter, COAT_CARD);
    ARRAY_EACH (piece, &pieces) painter_draw_card(frame->painter, piece->card, piece->tint);
    array_free(&pieces);
}

/* A window's pane is on the south face of its wall. A flame has a halo, a little nearer than its post. */
static Card glow_of(Stage *stage, const Lamp *lamp) {
    Vec3 at = vec_of_point(lamp->ground, cm_to_metres(lamp->height_cm));
    Area picture = lamp->fixture->picture;
    Card card = card_lying(skins_of_stock(&stage->skins, STOCK_GLOW), at, halo_m, halo_m);
    if (lamp_is_window(lamp)) {
        card = card_lying(card.skin, vec_add(at, (Vec3){0, 0, 0.03}),
                          lamp->spot.w * cm_to_metres(picture.max.x - picture.min.x),
                          lamp->spot.h * cm_to_metres(picture.max.y - picture.min.y));
        card.uv = (SDL_FRect){0.44F, 0.44F, 0.12F, 0.12F};
        card.up = VEC_UP;
        return card;
    }
    card.foot = vec_step(at, vec_unit(vec_sub(stage->eye.position, at)), 0.5);
    card.across = stage->eye.right;
    card.up = stage->eye.up;
    return card;
}

static void draw_glows(const Frame *frame, const Lighting *lighting) {
    painter_use(frame->painter, COAT_GLOW);
    ARRAY_EACH (lamp, &frame->scene->lamps) {
        double left = lighting->fog_m - vec_ground_distance(vec_of_point(lamp->ground, 0), lighting->focus);
        if (left <= 0 || lamp->fixture->type->kind == KIND_ROOF) continue;
        Card card = glow_of(frame->stage, lamp);
        painter_draw_card(frame->painter, &card,
                          (Tint){flame, 0.8 * (1 - lighting->day) * fmin(left / (2 * fading_m), 1)});
    }
}

void frame_draw(const Frame *frame) {
    Stage *stage = frame->stage;
    Lighting lighting = lighting_of(stage, frame->scene);
    Pieces bodies = bodies_in_view(stage, &lighting);
    painter_begin(frame->painter, &stage->eye, &lighting);
    sky_draw(frame->painter, &stage->skins, &stage->eye, &lighting, stage->time_ms);
    draw_solids(frame, &bodies);
    painter_use(frame->painter, COAT_GROUND);
    ground_draw(frame->ground, frame->painter,
                &(GroundView){stage->session, &stage->scenery, &stage->eye, &lighting,
                              stage->eye.focal * frame->pixels_per_point, stage->time_ms});
    draw_decals(frame);
    draw_cards(frame, &lighting);
    if (lighting.day < 1) draw_glows(frame, &lighting);
    draw_translucent(frame->painter, &bodies, COAT_MASK);
    draw_translucent(frame->painter, &bodies, COAT_CARD);
    array_free(&bodies);
}
