/* A camera with perspective, and the rig that keeps it on the player. Numbers only: it draws nothing. */
#pragma once

#include "client/render/stride.h"
#include "client/solid/space.h"

#include <SDL.h>

#define EYE_NEAREST_M 0.05

typedef struct {
    Vec3 position;
    Vec3 right, up, forward;
    double heading, pitch; /* A positive pitch looks down. */
    double focal;          /* Screen points to a metre, at a metre's distance. */
    int width, height;
    bool is_players; /* In first person. */
} Eye;

/* It never tips over, so the world is always the right way up. */
typedef struct {
    bool is_first_person;
    double heading;
    double orbit_pitch, orbit_distance;
    double own_pitch;
} Rig;

Rig rig_start(double heading);
void rig_turn(Rig *rig, double rightwards, double downwards);
/* Nearer, for positive steps. */
void rig_zoom(Rig *rig, double steps);
Eye rig_eye(const Rig *rig, Vec3 feet, int width, int height);
/* The direction on the map that keys or a stick mean, in one of a fixed set, for session_steer. */
SDL_Point rig_direction(const Rig *rig, SDL_Point on_screen);

/* False if the point is behind the eye. The pixel is then far to its side. */
bool eye_project(const Eye *eye, Vec3 point, SDL_Point *pixel);
/* Of unit length. */
Ray eye_ray(const Eye *eye, SDL_Point pixel);
/* For putting what stands on the ground in order. */
double eye_depth(const Eye *eye, Vec3 point);
/* Whether any of the ball may be on the screen. */
bool eye_may_see(const Eye *eye, Vec3 centre, double radius);
/* The part of the screen that the corners span. Empty if they are all behind the eye. */
SDL_Rect eye_frame(const Eye *eye, const Vec3 *corners, int count);

/* The side that someone at `position` shows, who faces along `bearing`. */
Facing eye_facing(const Eye *eye, Vec3 position, double bearing);
bool eye_sees_going_left(const Eye *eye, Vec3 position, double bearing);
