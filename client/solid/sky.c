#include "client/solid/sky.h"

#include "common/base/hash.h"

enum {
    DOME_SEGMENTS = 24,
    HILL_SEGMENTS = 120,
    CLOUD_COUNT = 16,
    STAR_COUNT = 220,
    CLOUD_ROUND_MS = 50 * 60 * 1000
};

static const double radius_m = 200;

static Vec3 towards(double heading, double elevation_deg) {
    double elevation = radians(elevation_deg);
    return vec_times(vec_step(vec_times(vec_of_heading(heading), cos(elevation)), VEC_UP, sin(elevation)),
                     radius_m);
}

/* From 0 to 1, and the same in every frame. */
static double dice(int thing, int throw) {
    return (double)(hash_mix((uint64_t)thing * 8 + (uint64_t) throw +1) % 1000) / 1000;
}

/* Its corners are the two lower ones and then the two upper. */
static void add_band(Shape *shape, const Vec3 corners[4], Vec3 low_colour, Vec3 high_colour) {
    static const int order[] = {0, 1, 3, 0, 3, 2};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        shape_add_vertex(shape, NULL,
                         vertex_at((Corner){.at = corners[order[i]]}, VEC_UP,
                                   colour_of_vec(order[i] < 2 ? low_colour : high_colour)));
}

static void add_dome(Shape *shape, const Lighting *lighting) {
    static const struct {
        double elevation_deg, depth;
    } rings[] = {{2, 0}, {9, 0.3}, {20, 0.62}, {42, 0.9}, {90, 1}};
    for (size_t ring = 1; ring < COUNT_OF(rings); ring++) {
        double low = rings[ring - 1].elevation_deg, high = rings[ring].elevation_deg;
        for (int i = 0; i < DOME_SEGMENTS; i++) {
            double left = 2 * M_PI * i / DOME_SEGMENTS, right = 2 * M_PI * (i + 1) / DOME_SEGMENTS;
            add_band(
                shape,
                (Vec3[]){towards(left, low), towards(right, low), towards(left, high), towards(right, high)},
                vec_between(lighting->haze, lighting->zenith, rings[ring - 1].depth),
                vec_between(lighting->haze, lighting->zenith, rings[ring].depth));
        }
    }
}

static double hill_deg(double heading, int range) {
    return 5.2 - 1.6 * range + 1.3 * sin(3 * heading + 2 * range) + 0.9 * sin(7 * heading + range) +
           0.35 * sin(16 * heading + 4 * range);
}

static void add_hills(Shape *shape, const Lighting *lighting, int range) {
    Vec3 green = vec_times((Vec3){0.3, 0.52, 0.56}, 0.25 + 0.75 * lighting->day);
    Vec3 colour = vec_between(lighting->haze, green, 0.3 + 0.08 * range);
    for (int i = 0; i < HILL_SEGMENTS; i++) {
        double left = 2 * M_PI * i / HILL_SEGMENTS, right = 2 * M_PI * (i + 1) / HILL_SEGMENTS;
        add_band(shape,
                 (Vec3[]){towards(left, 0), towards(right, 0), towards(left, hill_deg(left, range)),
                          towards(right, hill_deg(right, range))},
                 lighting->haze, colour);
    }
}

static void draw_disc(Painter *painter, const Eye *eye, Skin *skin, Vec3 way, SDL_FPoint size_deg,
                      Tint tint) {
    double half_width = radius_m * radians(size_deg.x) / 2, half_height = radius_m * radians(size_deg.y) / 2;
    Vec3 across = vec_of_heading(vec_heading(way) + M_PI / 2);
    Card card = {vec_add(eye->position, way),
                 across,
                 vec_unit(vec_cross(across, way)),
                 -half_width,
                 half_width,
                 -half_height,
                 half_height,
                 skin,
                 .uv = {0, 0, 1, 1}};
    if (tint.opacity > 0 && eye_may_see(eye, card.foot, half_width + half_height))
        painter_draw_card(painter, &card, tint);
}

static void draw_lights(Painter *painter, Skins *skins, const Eye *eye, double day) {
    Skin *disc = skins_of_stock(skins, STOCK_DISC);
    for (int star = 0; star < STAR_COUNT && day < 0.5; star++) {
        float size = (float)(0.2 + 0.2 * dice(star, 2));
        draw_disc(painter, eye, disc, towards(2 * M_PI * dice(star, 0), 8 + 80 * pow(dice(star, 1), 1.6)),
                  (SDL_FPoint){size, size},
                  (Tint){{1, 1, 0.92}, (1 - 2 * day) * (0.5 + 0.5 * dice(star, 3))});
    }
    Vec3 way = towards(vec_heading(TOWARDS_SUN), 30),
         colour = vec_between((Vec3){0.92, 0.94, 1}, (Vec3){1, 0.98, 0.82}, day);
    draw_disc(painter, eye, skins_of_stock(skins, STOCK_GLOW), way, (SDL_FPoint){24, 24},
              (Tint){colour, 0.3 + 0.6 * day});
    draw_disc(painter, eye, disc, way, (SDL_FPoint){5, 5}, (Tint){colour, 1});
}

static void draw_clouds(Painter *painter, Skins *skins, const Eye *eye, const Lighting *lighting,
                        int64_t time_ms) {
    double drift = (double)(time_ms % CLOUD_ROUND_MS) / CLOUD_ROUND_MS;
    Tint tint = {vec_times(lighting->ambient, 0.6 + 0.4 * lighting->day), 0.5 + 0.42 * lighting->day};
    for (int cloud = 0; cloud < CLOUD_COUNT; cloud++) {
        double height = dice(cloud, 4), heading = 2 * M_PI * (drift + (cloud + dice(cloud, 5)) / CLOUD_COUNT);
        float size = (float)(2.4 + 2.4 * height + 1.5 * dice(cloud, 6));
        draw_disc(painter, eye, skins_of_stock(skins, STOCK_CLOUD), towards(heading, 9 + 24 * height),
                  (SDL_FPoint){3.4F * size, size}, tint);
    }
}

void sky_draw(Painter *painter, Skins *skins, const Eye *eye, const Lighting *lighting, int64_t time_ms) {
    if (!lighting->has_sky || eye_ray(eye, (SDL_Point){eye->width / 2, 0}).direction.y < 0) return;
    Shape shape = {0};
    add_dome(&shape, lighting);
    add_hills(&shape, lighting, 0);
    add_hills(&shape, lighting, 1);
    painter_use(painter, COAT_SKY);
    painter_draw_shape(painter, &shape, (Siting){eye->position, .scale = 1}, TINT_NONE);
    shape_free(&shape);
    draw_lights(painter, skins, eye, lighting->day);
    draw_clouds(painter, skins, eye, lighting, time_ms);
}
