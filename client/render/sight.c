#include "client/render/sight.h"

bool sight_project(const Scene *scene, Point point, int32_t height_cm, SDL_Point *pixel) {
    if (scene->lens) return scene->lens->project(scene->lens, point, height_cm, pixel);
    *pixel = camera_to_screen(&scene->camera, point);
    pixel->y -= camera_pixels(&scene->camera, height_cm);
    return true;
}

SDL_Point sight_pixel(const Scene *scene, Point point) {
    SDL_Point pixel;
    sight_project(scene, point, 0, &pixel);
    return pixel;
}

Point sight_ground_at(const Scene *scene, SDL_Point pixel) {
    return scene->lens ? scene->lens->ground_at(scene->lens, pixel) : camera_to_world(&scene->camera, pixel);
}

bool sight_hides(const Scene *scene, const Cutout *cutout) {
    if (scene->lens) return scene->lens->hides(scene->lens, cutout);
    return scene_is_roofed(scene, camera_to_screen(&scene->camera, cutout->position));
}

double sight_heading(const Scene *scene) {
    return scene->lens ? scene->lens->heading : 0;
}
