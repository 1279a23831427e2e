/* Who and what is marked on the minimap and the world map. */
#pragma once

#include "client/render/view.h"
#include "client/ui/widgets.h"

typedef struct {
    Ui *ui;
    const View *view;
    Camera camera; /* From the world to the screen. */
    SDL_Rect rect; /* Of the map. A game's marker that lies outside it waits at the edge. */
    bool has_names;
} MapSheet;

/* Named houses and doors, other players, the player's figures, the games' markers, and the player. */
void map_signs_draw(const MapSheet *sheet);
