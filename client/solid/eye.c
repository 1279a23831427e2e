#include "client/solid/eye.h"

#include <limits.h>

enum { DIRECTION_COUNT = 72, DIRECTION_LENGTH = 100, FAR_PIXELS = 100 * 1000 };

static const double eye_height_m = 1.3, chest_height_m = 0.8;
static const double nearest_orbit_m = 5, furthest_orbit_m = 26, zoom_step = 1.12;
/* Of the screen's height, in degrees. */
static const double orbit_field = 38, own_field = 62;

Rig rig_start(double heading) {
    return (Rig){
        .heading = heading, .orbit_pitch = radians(33), .orbit_distance = 17, .own_pitch = radians(6)};
}

void rig_turn(Rig *rig, double rightwards, double downwards) {
    rig->heading = remainder(rig->heading + rightwards, 2 * M_PI);
    if (rig->is_first_person) {
        rig->own_pitch = clamp_double(rig->own_pitch + downwards, radians(-60), radians(80));
    } else {
        rig->orbit_pitch = clamp_double(rig->orbit_pitch + downwards, radians(8), radians(75));
    }
}

void rig_zoom(Rig *rig, double steps) {
    rig->orbit_distance =
        clamp_double(rig->orbit_distance / pow(zoom_step, steps), nearest_orbit_m, furthest_orbit_m);
}

Eye rig_eye(const Rig *rig, Vec3 feet, int width, int height) {
    bool is_own = rig->is_first_person;
    Eye eye = {.right = vec_of_heading(rig->heading + M_PI / 2),
               .heading = rig->heading,
               .pitch = is_own ? rig->own_pitch : rig->orbit_pitch,
               .focal = height / (2 * tan(radians(is_own ? own_field : orbit_field) / 2)),
               .width = width,
               .height = height,
               .is_players = is_own};
    eye.forward = vec_step(vec_times(vec_of_heading(eye.heading), cos(eye.pitch)), VEC_UP, -sin(eye.pitch));
    eye.up = vec_cross(eye.right, eye.forward);
    eye.position = is_own
                       ? vec_step(feet, VEC_UP, eye_height_m)
                       : vec_step(vec_step(feet, VEC_UP, chest_height_m), eye.forward, -rig->orbit_distance);
    return eye;
}

SDL_Point rig_direction(const Rig *rig, SDL_Point on_screen) {
    if (!on_screen.x && !on_screen.y) return on_screen;
    const double step = 2 * M_PI / DIRECTION_COUNT;
    double heading = rig->heading + vec_heading((Vec3){on_screen.x, 0, on_screen.y});
    Vec3 way = vec_times(vec_of_heading(round(heading / step) * step), DIRECTION_LENGTH);
    return (SDL_Point){(int)lround(way.x), (int)lround(way.z)};
}

static Vec3 as_seen(const Eye *eye, Vec3 point) {
    Vec3 offset = vec_sub(point, eye->position);
    return (Vec3){vec_dot(offset, eye->right), vec_dot(offset, eye->up), vec_dot(offset, eye->forward)};
}

static SDL_Point pixel_off_centre(const Eye *eye, double right, double up) {
    return (SDL_Point){(int)lround(eye->width / 2.0 + clamp_double(right, -FAR_PIXELS, FAR_PIXELS)),
                       (int)lround(eye->height / 2.0 - clamp_double(up, -FAR_PIXELS, FAR_PIXELS))};
}

static SDL_Point pixel_of(const Eye *eye, Vec3 seen) {
    double scale = eye->focal / fmax(seen.z, EYE_NEAREST_M);
    return pixel_off_centre(eye, seen.x * scale, seen.y * scale);
}

bool eye_project(const Eye *eye, Vec3 point, SDL_Point *pixel) {
    Vec3 seen = as_seen(eye, point);
    if (seen.z >= EYE_NEAREST_M) {
        *pixel = pixel_of(eye, seen);
        return true;
    }
    double turn = atan2(seen.x, seen.z - EYE_NEAREST_M);
    *pixel = pixel_off_centre(eye, FAR_PIXELS * sin(turn), FAR_PIXELS * cos(turn));
    return false;
}

Ray eye_ray(const Eye *eye, SDL_Point pixel) {
    Vec3 way = vec_times(eye->forward, eye->focal);
    way = vec_step(way, eye->right, pixel.x - eye->width / 2.0);
    way = vec_step(way, eye->up, eye->height / 2.0 - pixel.y);
    return (Ray){eye->position, vec_unit(way)};
}

double eye_depth(const Eye *eye, Vec3 point) {
    if (eye->is_players) return vec_ground_distance(point, eye->position);
    return vec_dot(vec_sub(point, eye->position), vec_of_heading(eye->heading));
}

static bool is_within(double aside, double ahead, double slope, double radius) {
    return fabs(aside) - ahead * slope <= radius * sqrt(1 + slope * slope);
}

bool eye_may_see(const Eye *eye, Vec3 centre, double radius) {
    Vec3 seen = as_seen(eye, centre);
    return seen.z > -radius && is_within(seen.x, seen.z, eye->width / (2 * eye->focal), radius) &&
           is_within(seen.y, seen.z, eye->height / (2 * eye->focal), radius);
}

SDL_Rect eye_frame(const Eye *eye, const Vec3 *corners, int count) {
    SDL_Point min = {INT_MAX, INT_MAX}, max = {INT_MIN, INT_MIN};
    bool is_ahead = false;
    for (int i = 0; i < count; i++) {
        Vec3 seen = as_seen(eye, corners[i]);
        is_ahead |= seen.z >= EYE_NEAREST_M;
        SDL_Point pixel = pixel_of(eye, seen);
        min = (SDL_Point){SDL_min(min.x, pixel.x), SDL_min(min.y, pixel.y)};
        max = (SDL_Point){SDL_max(max.x, pixel.x), SDL_max(max.y, pixel.y)};
    }
    return is_ahead ? (SDL_Rect){min.x, min.y, max.x - min.x, max.y - min.y} : (SDL_Rect){0};
}

/* 0 for someone who faces away, and positive for one who faces right. From an orbit everybody is seen from
 * the same side, so that a row of walkers does not fan out. */
static double bearing_as_seen(const Eye *eye, Vec3 position, double bearing) {
    double gaze = eye->is_players ? vec_heading(vec_sub(position, eye->position)) : eye->heading;
    return remainder(bearing - gaze, 2 * M_PI);
}

/* A diagonal shows the side, as in the 2D view. */
Facing eye_facing(const Eye *eye, Vec3 position, double bearing) {
    double seen = bearing_as_seen(eye, position, bearing);
    if (fabs(seen) < radians(38)) return FACING_UP;
    if (fabs(seen) > radians(142)) return FACING_DOWN;
    return seen < 0 ? FACING_LEFT : FACING_RIGHT;
}

bool eye_sees_going_left(const Eye *eye, Vec3 position, double bearing) {
    return bearing_as_seen(eye, position, bearing) < 0;
}
