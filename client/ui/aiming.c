#include "client/ui/aiming.h"

#include "client/render/sight.h"
#include "client/ui/game_actions.h"

/* A flat one that nothing can be done to is mere ground. */
static const Cutout *pick_figure(const Session *session, const Scene *scene, SDL_Point pixel,
                                 bool needs_action) {
    const Cutout *figure = NULL;
    while ((figure = scene_pick_figure(scene, pixel, figure)))
        if (!(needs_action || figure->is_flat) ||
            game_action_on_figure(session, figure->id).kind != INTENT_NONE)
            break;
    return figure;
}

/* What stands comes before what lies flat, and within each, the small and useful first. */
static const Cutout *pick(const Session *session, const Scene *scene, SDL_Point pixel) {
    const Cutout *candidates[] = {
        scene_pick(scene, pixel),
        pick_figure(session, scene, pixel, true),
        scene_pick_avatar(scene, pixel, session_self(session)->state.id),
        scene_pick_beast(scene, pixel),
        pick_figure(session, scene, pixel, false),
    };
    const Cutout *best = NULL;
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i] && (!best || (best->is_flat && !candidates[i]->is_flat))) best = candidates[i];
    return best;
}

Aim aim_at_pixel(const Session *session, const Scene *scene, SDL_Point pixel) {
    Aim aim = {AIM_WORLD, .point = sight_ground_at(scene, pixel)};
    const Cutout *cutout = pick(session, scene, pixel);
    if (!cutout) return aim;
    if (cutout->kind == CUTOUT_THING) aim.object = cutout->id;
    if (cutout->kind == CUTOUT_AVATAR) aim.player = cutout->id;
    if (cutout->kind == CUTOUT_BEAST) aim.beast = cutout->id;
    if (cutout->kind == CUTOUT_FIGURE) aim.figure = cutout->id;
    return aim;
}
