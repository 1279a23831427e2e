/* What is in sight in one frame, from back to front. It draws nothing. */
#pragma once

#include "client/render/camera.h"
#include "client/render/daylight.h"
#include "client/render/figures.h"
#include "client/render/glide.h"
#include "client/render/lamps.h"
#include "client/visibility/visibility.h"
#include "common/base/array.h"
#include "common/base/id_map.h"

typedef enum { CUTOUT_FIXTURE, CUTOUT_THING, CUTOUT_AVATAR, CUTOUT_BEAST, CUTOUT_FIGURE } CutoutKind;

typedef struct {
    CutoutKind kind;
    ObjectId id;
    SDL_Rect rect; /* On the screen. */
    int32_t depth; /* Its bottom edge, in centimetres. */
    bool is_flat;  /* It lies under all that stands. */

    const MapObject *fixture;
    float opacity;

    Picture picture;
    Point position;
    Facing facing;
    bool is_disguised; /* Another player, whom nothing drawn may give away. */
    Puppet puppet;
} Cutout;

typedef ARRAY(Cutout) Cutouts;
typedef struct Lens Lens;

/* How the player wants to see it. {0} is as usual. */
typedef struct {
    double zoom;
    bool pins_hour; /* Where there are days. */
    double hour;
} Outlook;

/* {0} is empty. */
typedef struct {
    const Place *place;
    Camera camera;
    const Lens *lens; /* The caller's to set. NULL in the 2D view. */
    Cutouts cutouts, roofs;
    int covered_left; /* The caller's to set. A place that fits the screen is centred in the rest. */
    Outlook outlook;  /* The caller's to set. */
    Daylight daylight;
    Lamps lamps; /* Of the whole place. */

    Glide glide;
    int64_t time_ms;
    float *opacities; /* Of each of the place's objects, which fade rather than blink. */
    IdMap strides;    /* Of the avatars and figures. */
} Scene;

void scene_update(Scene *scene, const Session *session, const Visibility *visibility, int width, int height);
/* Of all the fixtures that the camera sees, and nothing else. */
Scene scene_of_fixtures(const Place *place, Camera camera);
void scene_free(Scene *scene);

/* Of one of the place's objects: 0 for a roof that has lifted. */
static inline float scene_opacity(const Scene *scene, const MapObject *fixture) {
    return scene->opacities[fixture - scene->place->objects];
}

/* Whether it is another player, made to look like something else. */
bool scene_disguises(const Session *session, const Object *object);

/* Whether a roof that has not lifted is drawn over the pixel. */
bool scene_is_roofed(const Scene *scene, SDL_Point pixel);
/* The frontmost item or container at the pixel that no roof hides, or NULL. */
const Cutout *scene_pick(const Scene *scene, SDL_Point pixel);
/* The same for avatars, other than that one. */
const Cutout *scene_pick_avatar(const Scene *scene, SDL_Point pixel, ObjectId except);
const Cutout *scene_pick_beast(const Scene *scene, SDL_Point pixel);
/* The next figure there behind `after`, which is NULL for the frontmost. */
const Cutout *scene_pick_figure(const Scene *scene, SDL_Point pixel, const Cutout *after);
