/* The one look of every window: parchment in a wooden frame. */
#pragma once

#define COLOR_OUTLINE ((SDL_Color){66, 40, 28, 255})
#define COLOR_WOOD ((SDL_Color){139, 88, 52, 255})
#define COLOR_WOOD_LIGHT ((SDL_Color){176, 120, 72, 255})
#define COLOR_PARCHMENT ((SDL_Color){246, 231, 198, 255})
#define COLOR_PARCHMENT_DARK ((SDL_Color){229, 208, 165, 255})
#define COLOR_PARCHMENT_EDGE ((SDL_Color){199, 170, 122, 255})
#define COLOR_PAPER ((SDL_Color){255, 250, 236, 255})
#define COLOR_INK ((SDL_Color){62, 39, 28, 255})
#define COLOR_INK_SOFT ((SDL_Color){124, 96, 70, 255})
#define COLOR_GOLD ((SDL_Color){255, 212, 108, 255})
#define COLOR_LEAF ((SDL_Color){78, 134, 58, 255})
#define COLOR_LEAF_LIGHT ((SDL_Color){104, 164, 74, 255})
#define COLOR_ALARM ((SDL_Color){176, 52, 40, 255})
#define COLOR_FOCUS ((SDL_Color){36, 110, 196, 255})
#define COLOR_SHADOW ((SDL_Color){30, 18, 12, 80})

/* For text that lies straight over the world. */
#define COLOR_SMOKE ((SDL_Color){40, 26, 20, 210})
#define COLOR_SKY ((SDL_Color){166, 220, 245, 255})
#define COLOR_LILAC ((SDL_Color){226, 190, 255, 255})
#define COLOR_ROSE ((SDL_Color){255, 168, 150, 255})

enum {
    THEME_MARGIN = 12, /* From the edge of the screen. */
    THEME_GAP = 8,
    THEME_FRAME = 6,
    THEME_RADIUS = 6,
    THEME_TITLE_HEIGHT = 32,
    THEME_BUTTON_HEIGHT = 40,
    THEME_FIELD_HEIGHT = 32,
    THEME_ROW_HEIGHT = 28,
};
