#include "client/render/meadow.h"

#include "client/render/anatomy.h"
#include "client/render/patch.h"
#include "common/base/hash.h"

enum { TEXELS_PER_METRE = 4, MARGIN_METRES = 2, TUFTS_PER_SQUARE = 2, TUFT_SHAPES = 4, TUFT_HEIGHTS = 4 };

static const SDL_Color straw = {214, 190, 112, 150}, deep_green = {38, 122, 58, 84};
static const float plain_cover = 7; /* Where the map's own ground shows unchanged. */

/* The cover of each square metre on the screen, and a little around it. */
typedef struct {
    Point first;
    int columns, rows;
    uint8_t *cover;
} Survey;

typedef struct {
    uint8_t height, shape; /* Height 0 is stubble. */
} Tuft;

void meadow_free(Meadow *meadow) {
    if (meadow->wash) SDL_DestroyTexture(meadow->wash);
    *meadow = (Meadow){0};
}

static Point corner_of(const Survey *survey, int column, int row) {
    return (Point){(survey->first.x + column) * CM_PER_TILE, (survey->first.y + row) * CM_PER_TILE};
}

static Survey take_survey(const Camera *camera, const Session *session) {
    Area seen = camera_ground_in_sight(camera);
    /* One size wherever the camera is, but for a rounding that the margin makes up for. */
    Area size = camera_ground_in_sight(
        &(Camera){camera->width, camera->height, camera->pixels_per_metre, .slant = camera->slant});
    Survey survey = {.first = {floor_divide(seen.min.x, CM_PER_TILE) - MARGIN_METRES,
                               floor_divide(seen.min.y, CM_PER_TILE) - MARGIN_METRES},
                     .columns = (size.max.x - size.min.x) / CM_PER_TILE + 2 + 2 * MARGIN_METRES,
                     .rows = (size.max.y - size.min.y) / CM_PER_TILE + 2 + 2 * MARGIN_METRES};
    survey.cover = memory_alloc((size_t)survey.columns, (size_t)survey.rows);
    for (int i = 0; i < survey.columns * survey.rows; i++)
        survey.cover[i] =
            (uint8_t)session_plant_cover(session, corner_of(&survey, i % survey.columns, i / survey.columns));
    return survey;
}

static int cover_at(const Survey *survey, int column, int row) {
    return survey->cover[clamp_i32(row, 0, survey->rows - 1) * survey->columns +
                         clamp_i32(column, 0, survey->columns - 1)];
}

/* The cover around a spot, measured in squares, and how much of that ground is wild at all. */
static float blurred_cover(const Survey *survey, Vector spot, float *wildness) {
    const float radius_squared = 1.5F * 1.5F;
    float sum = 0, wild = 0, all = 0;
    for (int i = 0; i < 9; i++) {
        int column = (int)spot.x + i % 3 - 1, row = (int)spot.y + i / 3 - 1,
            cover = cover_at(survey, column, row);
        float dx = (float)column + 0.5F - spot.x, dy = (float)row + 0.5F - spot.y;
        float nearness = fmaxf(radius_squared - dx * dx - dy * dy, 0), weight = nearness * nearness;
        all += weight;
        wild += cover == COVER_NONE ? 0 : weight;
        sum += weight * (float)cover;
    }
    *wildness = wild / all;
    return wild > 0 ? sum / wild : plain_cover;
}

/* Waves that are fixed to the ground bend the straight edges of the squares. */
static Vector bent(const Survey *survey, Vector spot) {
    float x = spot.x + (float)survey->first.x, y = spot.y + (float)survey->first.y;
    return vector_plus(spot, 0.3F * sinf(1.7F * y + 0.6F * x), 0.3F * sinf(1.5F * x - 0.7F * y));
}

static SDL_Color wash_at(const Survey *survey, Vector spot) {
    float wildness, cover = blurred_cover(survey, bent(survey, spot), &wildness);
    bool is_grazed = cover < plain_cover;
    SDL_Color color = is_grazed ? straw : deep_green;
    float strength = (cover - plain_cover) / ((float)(is_grazed ? COVER_BARE : COVER_LUSH) - plain_cover);
    color.a = (Uint8)((float)color.a * strength * fmaxf(2 * wildness - 1, 0));
    return color;
}

static void paint_wash(Meadow *meadow, const Survey *survey) {
    SDL_Point size = meadow->size;
    SDL_Color *texels = memory_alloc((size_t)size.x * (size_t)size.y, sizeof *texels);
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++)
            texels[y * size.x + x] = wash_at(
                survey, (Vector){((float)x + 0.5F) / TEXELS_PER_METRE, ((float)y + 0.5F) / TEXELS_PER_METRE});
    }
    SDL_UpdateTexture(meadow->wash, NULL, texels, size.x * (int)sizeof *texels);
    free(texels);
}

static void fit_wash(Meadow *meadow, SDL_Renderer *renderer, SDL_Point size) {
    if (size.x == meadow->size.x && size.y == meadow->size.y) return;
    meadow_free(meadow);
    meadow->size = size;
    meadow->wash =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.x, size.y);
    SDL_SetTextureBlendMode(meadow->wash, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(meadow->wash, SDL_ScaleModeLinear);
}

static void draw_wash(Meadow *meadow, SDL_Renderer *renderer, const Camera *camera, const Survey *survey) {
    fit_wash(meadow, renderer,
             (SDL_Point){survey->columns * TEXELS_PER_METRE, survey->rows * TEXELS_PER_METRE});
    if (!meadow->wash) return;
    uint64_t hash = hash_bytes(hash_bytes(HASH_START, &survey->first, sizeof survey->first), survey->cover,
                               (size_t)survey->columns * (size_t)survey->rows);
    if (hash != meadow->shown) paint_wash(meadow, survey);
    meadow->shown = hash;
    patch_cover(renderer, camera,
                (Area){corner_of(survey, 0, 0), corner_of(survey, survey->columns, survey->rows)},
                meadow->wash);
}

static void draw_tuft(Drawing *drawing, const void *bytes) {
    static const SDL_Color stubble = {160, 134, 74, 200}, back = {62, 132, 62, 255},
                           front = {112, 180, 76, 255}, seed = {244, 226, 150, 255};
    const Tuft *tuft = bytes;
    int blades = 3 + tuft->height / 2 * 2;
    for (int i = 0; i < blades; i++) {
        float side = (float)i - (float)(blades - 1) / 2, chance = (float)((tuft->shape * 5 + i * 3) % 4) / 3;
        float length = (2.2F + 3.2F * (float)tuft->height) * (0.7F + 0.4F * chance);
        Vector root = {side * (tuft->height ? 1.5F : 3), 0};
        Vector tip = vector_towards(root, 82 + 5 * (float)tuft->shape - side * 15, length);
        drawing_add(drawing, (Stroke){root, tip, tuft->height ? 1.2F : 0.7F, 0.4F},
                    !tuft->height ? stubble
                    : i % 2       ? front
                                  : back);
        if (tuft->height == TUFT_HEIGHTS - 1 && chance == 1)
            drawing_add(drawing, stroke_dot(tip, 1.2F), seed);
    }
}

/* Each has a place and a hardiness of its own, so that they shrink one by one. */
static void draw_tufts(Stamps *stamps, const Camera *camera, Point corner, int cover) {
    for (uint64_t i = 0; i < TUFTS_PER_SQUARE; i++) {
        uint64_t dice = hash_mix(hash_bytes(HASH_START, &corner, sizeof corner) + i);
        int vigour = cover - (int)((dice >> 32) % 6);
        Tuft tuft = {(uint8_t)clamp_i32((vigour + 1) / 4, 0, TUFT_HEIGHTS - 1),
                     (uint8_t)((dice >> 40) % TUFT_SHAPES)};
        Point at = {corner.x + (int32_t)(dice % CM_PER_TILE),
                    corner.y + (int32_t)((dice >> 16) % CM_PER_TILE)};
        float zoom = (float)camera->pixels_per_metre / ANATOMY_PIXELS_PER_METRE;
        stamps_put(stamps, (Motif){draw_tuft, &tuft, sizeof tuft, zoom}, camera_to_screen(camera, at));
    }
}

void meadow_draw(Meadow *meadow, Stamps *stamps, const Camera *camera, const Session *session) {
    if (!session_has_wildlife(session)) return;
    Survey survey = take_survey(camera, session);
    bool has_plants = false;
    for (int i = 0; i < survey.columns * survey.rows; i++) has_plants |= survey.cover[i] != COVER_NONE;
    if (has_plants) draw_wash(meadow, stamps->renderer, camera, &survey);
    for (int i = 0; i < survey.columns * survey.rows; i++) {
        if (survey.cover[i] != COVER_NONE)
            draw_tufts(stamps, camera, corner_of(&survey, i % survey.columns, i / survey.columns),
                       survey.cover[i]);
    }
    free(survey.cover);
}
