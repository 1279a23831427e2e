/* The choice of looks: the variants of the shipped avatar's sprite. */
#pragma once

#include "client/ui/widgets.h"

enum { WARDROBE_HEIGHT = 156 };

typedef struct {
    SDL_Texture *sheet; /* NULL if it is missing. */
    SDL_Rect first_frame;
    int frames, directions, variants;
} Wardrobe;

Wardrobe wardrobe_load(SDL_Renderer *renderer);
void wardrobe_free(Wardrobe *wardrobe);

/* From 1. Until the player has chosen, 0, which leaves each account the look it has. */
uint8_t wardrobe_choice(Settings *settings);
/* Chooses the next one, or with -1 the one before. */
void wardrobe_step(const Wardrobe *wardrobe, Settings *settings, int step);
void wardrobe_show(const Wardrobe *wardrobe, Ui *ui, SDL_Rect room, bool has_focus);
