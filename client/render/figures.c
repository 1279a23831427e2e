#include "client/render/figures.h"

#include "client/render/beasts.h"
#include "client/render/flourish.h"

enum { HOP_CM = 60, HOP_HEIGHT = 4 };

/* A sprite cannot bend, so it sinks by this share of its height where an animal would lie down. */
static const float deepest_squash = 0.3F;

static bool faces_left(const Object *figure, const Stride *stride) {
    int32_t dx =
        slant_point(stride->slant, stride->motion.to).x - slant_point(stride->slant, stride->motion.from).x;
    return stride->is_walking && dx ? dx < 0 : figure->state.mien.faces_left;
}

static void dress_as_animal(Puppet *puppet, const Looks *looks, const Stride *stride) {
    Beast beast = {.looks = *looks};
    puppet->anatomy = anatomy_of(&beast);
    puppet->picture.extent = beast_extent(&beast);
    puppet->picture.extent.min.y = -anatomy_height_cm(&puppet->anatomy);
    puppet->anatomy.posture = posture_at(puppet->moment);
    if (stride->is_walking) puppet->anatomy.step = anatomy_step(&puppet->anatomy, stride->walked_cm);
}

/* One with no frames to walk in hops if it is somebody, and glides if it is a mere thing. */
static void dress_in_sprite(Puppet *puppet, const Session *session, const Object *figure, Stride stride) {
    if (!stride.is_walking) stride.facing = puppet->is_mirrored ? FACING_LEFT : FACING_RIGHT;
    puppet->picture = picture_of_figure(session, figure, &stride);
    puppet->anatomy.posture = posture_at(puppet->moment);
    const Sprite *sprite = puppet->picture.sprite;
    if (!sprite) return;
    if (sprite->directions > 1 || sprite->is_flat) puppet->is_mirrored = false;
    if (stride.is_walking && sprite->frames < 2 && figure->state.name[0])
        puppet->anatomy.posture.lift = (int16_t)(HOP_HEIGHT * fabs(sin(stride.walked_cm * M_PI / HOP_CM)));
}

Puppet puppet_of(const Session *session, const Object *figure, const Stride *stride) {
    const Mien *mien = &figure->state.mien;
    Puppet puppet = {.is_animal = mien->looks.size > 0,
                     .moment = posture_moment(stride->is_walking ? POSE_STAND : mien->pose,
                                              stride->at_ms - mien->posed_ms),
                     .is_mirrored = faces_left(figure, stride)};
    if (puppet.is_animal) {
        dress_as_animal(&puppet, &mien->looks, stride);
    } else {
        dress_in_sprite(&puppet, session, figure, *stride);
    }
    return puppet;
}

/* From a posture's lengths to the screen's. */
static float size_of(const Puppet *puppet, const Camera *camera) {
    float zoom = (float)camera->pixels_per_metre / ANATOMY_PIXELS_PER_METRE;
    return puppet->is_animal ? zoom * anatomy_stature(&puppet->anatomy) : zoom;
}

int puppet_rise(const Puppet *puppet, const Camera *camera) {
    return (int)((float)puppet->anatomy.posture.lift * size_of(puppet, camera));
}

static void draw_sprite(const Puppet *puppet, Textures *textures, SDL_Rect rect, float scale) {
    const Posture *posture = &puppet->anatomy.posture;
    float width = posture_width(posture) * (scale < 0 ? -1.0F : 1.0F);
    int sunk = (int)((float)(rect.h * (posture->hip_drop + posture->shoulder_drop)) * deepest_squash / 200);
    int lean = posture->tumble + (posture->rear + posture->nod) / 2;
    SDL_Rect to = rect_around(rect_centre(rect), (int)((float)rect.w * fabsf(width)), rect.h - sunk);
    to.x += (int)((float)posture->shift * scale);
    to.y = rect.y + sunk - (int)((float)posture->lift * fabsf(scale));
    picture_draw_turned(textures, &puppet->picture, to, scale < 0 ? lean : -lean, width < 0);
}

static void draw_flourish(const Puppet *puppet, Stamps *stamps, SDL_Point feet, float scale) {
    const Moment *moment = &puppet->moment;
    if (moment->grown < 100) return;
    if (flourish_goes_with(moment->pose))
        stamps_put(stamps, (Motif){flourish_draw, moment, sizeof *moment, scale}, feet);
    if (moment->pose == POSE_SLEEP)
        stamps_put(stamps, (Motif){flourish_draw_snores, moment, sizeof *moment, fabsf(scale)},
                   (SDL_Point){feet.x + (int)(18 * scale), feet.y - (int)(18 * fabsf(scale))});
}

void puppet_draw(const Puppet *puppet, Stamps *stamps, Shapes *shapes, Textures *textures,
                 const Camera *camera, Point position, SDL_Rect rect) {
    float scale = size_of(puppet, camera) * (puppet->is_mirrored ? -1.0F : 1.0F);
    SDL_Point feet = camera_to_screen(camera, position);
    if (puppet->is_animal) {
        beast_put_body(stamps, shapes, &puppet->anatomy, scale, feet);
    } else {
        draw_sprite(puppet, textures, rect, scale);
    }
    draw_flourish(puppet, stamps, feet, scale);
}
