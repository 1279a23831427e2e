#include "client/solid/shadows.h"

#include "client/solid/lighting.h"

/* They are drawn larger and then averaged, which softens their edges. */
enum {
    FINER = 2,
    BORDER = 2 * FINER,
    DRAWN_SIDE = SHADOW_SIDE * FINER + 2 * BORDER,
    MOST_VERTICES = 30 * 1000
};

static const SDL_Color dark = {255, 255, 255, 255};
/* What full shadow takes from each colour, in 256ths. It leaves more of the blue, as the sky would. */
static const SDL_Color dimming = {76, 64, 44, 0};

typedef struct {
    Studio *studio;
    Vec3 corner;
    double pixels_per_metre;
} Casting;

static SDL_FPoint shadow_of(const Casting *casting, Vec3 point) {
    Vec3 ground = vec_sub(vec_step(point, TOWARDS_SUN, -fmax(point.y, 0) / TOWARDS_SUN.y), casting->corner);
    ground = vec_times(ground, casting->pixels_per_metre);
    return (SDL_FPoint){(float)(ground.x + BORDER), (float)(ground.z + BORDER)};
}

static bool falls_here(const Casting *casting, Bounds box) {
    SDL_FPoint foot = shadow_of(casting, (Vec3){box.min.x, 0, box.max.z});
    SDL_FPoint tip = shadow_of(casting, (Vec3){box.max.x, box.max.y, box.min.z});
    return tip.x > 0 && foot.x < DRAWN_SIDE && foot.y > 0 && tip.y < DRAWN_SIDE;
}

/* SDL's software renderer overflows on triangles far larger than the canvas. */
static bool is_drawable(const SDL_Vertex triangle[3]) {
    for (int i = 0; i < 3; i++)
        if (fabsf(triangle[i].position.x) > 4000 || fabsf(triangle[i].position.y) > 4000) return false;
    return true;
}

static void cast_body(const Casting *casting, const Body *body) {
    const Shape *shape = body->shape;
    if (!falls_here(casting, body->box) || shape->vertices.count > MOST_VERTICES) return;
    for (size_t first = 0; first + 2 < shape->vertices.count; first += 3) {
        SDL_Vertex triangle[3];
        for (size_t i = 0; i < 3; i++) {
            Vec3 at = siting_point(body->siting, vertex_position(&shape->vertices.items[first + i]));
            triangle[i] = (SDL_Vertex){shadow_of(casting, at), .color = dark};
        }
        if (is_drawable(triangle))
            SDL_RenderGeometry(casting->studio->shapes.renderer, NULL, triangle, 3, NULL, 0);
    }
}

/* As of a ball, since a picture is as wide from every side. */
static void cast_prop(const Casting *casting, const Prop *prop) {
    double radius = fmin(prop->card.right - prop->card.left, 20) * 0.44;
    if (prop->stance != STANCE_UPRIGHT || prop->foot.y > 0) return;
    SDL_FPoint centre =
        shadow_of(casting, vec_step(prop->foot, VEC_UP, fmin(prop->card.top * 0.3, radius * 0.7)));
    int size = (int)(2 * radius * casting->pixels_per_metre);
    SDL_Rect oval = rect_around((SDL_Point){(int)floorf(centre.x), (int)floorf(centre.y)}, size, size);
    if (SDL_HasIntersection(&oval, &(SDL_Rect){0, 0, DRAWN_SIDE, DRAWN_SIDE}))
        shapes_fill_oval(&casting->studio->shapes, oval,
                         color_faded(dark, prop->card.top > 1.5 ? 0.9F : 0.5F));
}

void shadows_cast(Shadows *shadows, Studio *studio, const Scenery *scenery, Vec3 corner, double side_m) {
    Casting casting = {studio, corner, SHADOW_SIDE * FINER / side_m};
    studio_begin(studio, (SDL_Rect){0, 0, DRAWN_SIDE, DRAWN_SIDE}, (SDL_Color){0, 0, 0, 255});
    ARRAY_EACH (body, &scenery->bodies) cast_body(&casting, body);
    ARRAY_EACH (prop, &scenery->props) cast_prop(&casting, prop);
    const int reach = 2 * FINER, first = BORDER - FINER - FINER / 2;
    const SDL_Color *drawn = studio_row(studio, first) + first;
    for (int y = 0; y < SHADOW_SIDE + 2; y++) {
        for (int x = 0; x < SHADOW_SIDE + 2; x++) {
            int sum = 0;
            for (int i = 0; i < reach * reach; i++)
                sum += drawn[(y * FINER + i / reach) * STUDIO_SIDE + x * FINER + i % reach].r;
            shadows->depth[y][x] = (uint8_t)(sum / (reach * reach));
        }
    }
}

/* Where a pixel lies among the samples, in 256ths. */
static int sample_at(int pixel, int side) {
    return (2 * pixel + 1) * SHADOW_SIDE * 128 / side + 128;
}

static Uint8 dimmed(Uint8 value, Uint8 loss, int depth) {
    return (Uint8)(value - (value * loss * depth >> 16));
}

static void apply_to_row(const Shadows *shadows, SDL_Color *row, int side, int down) {
    int line[SHADOW_SIDE + 2], any = 0;
    for (int x = 0; x < SHADOW_SIDE + 2; x++) {
        line[x] = shadows->depth[down >> 8][x] * (256 - (down & 255)) +
                  shadows->depth[(down >> 8) + 1][x] * (down & 255);
        any |= line[x];
    }
    for (int x = 0; any && x < side; x++) {
        int across = sample_at(x, side);
        int depth =
            (line[across >> 8] * (256 - (across & 255)) + line[(across >> 8) + 1] * (across & 255)) >> 16;
        if (depth)
            row[x] = (SDL_Color){dimmed(row[x].r, dimming.r, depth), dimmed(row[x].g, dimming.g, depth),
                                 dimmed(row[x].b, dimming.b, depth), row[x].a};
    }
}

void shadows_apply(const Shadows *shadows, Skin *skin) {
    for (int y = 0; y < skin->height; y++)
        apply_to_row(shadows, skin->pixels + (ptrdiff_t)y * skin->width, skin->width,
                     sample_at(y, skin->height));
}
