/* What OpenGL draws on, and its way to the screen. Going through memory costs a copy, and works with any of
 * SDL's renderers. */
#pragma once

#include "client/solid/gl.h"

/* {0} to begin with. */
typedef struct {
    SDL_Point size;
    int samples;
    GLuint framebuffers[2]; /* To draw on, and to merge its samples on. */
    GLuint renderbuffers[3];
    void *pixels;
    SDL_Texture *texture;
} Film;

/* Directs drawing to it. False if the driver cannot give one of that size. */
bool film_load(Film *film, SDL_Point size, int samples);
void film_show(Film *film, SDL_Renderer *renderer, SDL_Rect screen);
/* With its context entered, which it may leave. */
void film_free(Film *film);
