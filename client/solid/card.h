/* A flat picture in space: a sprite that faces the eye, or something that lies on the ground. */
#pragma once

#include "client/solid/eye.h"
#include "client/solid/skins.h"

typedef struct {
    Vec3 foot, across, up;
    double left, right, bottom, top; /* From the foot. */
    Skin *skin;                      /* Borrowed. With none, it is not drawn. */
    SDL_FRect uv;
    bool leans; /* It hides and is hidden as if it stood upright. */
} Card;

/* A picture of that size without its faint margins, standing on its lowest pixel and facing south. */
Card card_standing(Skin *skin, Vec3 foot, double width, double height);
/* The whole picture, with its top to the north. */
Card card_lying(Skin *skin, Vec3 centre, double width, double length);
void card_face(Card *card, const Eye *eye);

/* Clockwise from the picture's top left. */
void card_corners(const Card *card, Vec3 corners[4]);
Vec3 card_centre(const Card *card);
double card_radius(const Card *card);
/* How far the ray goes before it comes within `margin` of the card, or INFINITY. */
double card_hit(const Card *card, Ray ray, double margin);
