/* Drawings as textures, each painted once and kept for as long as it is used. */
#pragma once

#include "client/render/drawing.h"
#include "common/base/id_map.h"

/* Set `renderer` and leave the rest zero. */
typedef struct {
    SDL_Renderer *renderer;
    /* While the view zooms, motifs are painted at the size that it is heading for, and stretched by this. 0
     * counts as 1. */
    float stretch;
    IdMap kept;
    int64_t now_ms, sweep_due_ms;
    int64_t pixel_count;
} Stamps;

/* What to draw. `bytes` are all that the drawing depends on, with any padding zeroed. */
typedef struct {
    void (*draw)(Drawing *drawing, const void *bytes);
    const void *bytes;
    size_t size;
    float scale; /* As for drawing_paint. */
} Motif;

void stamps_free(Stamps *stamps);
/* Once a frame. Drops those that have not been used for a while. */
void stamps_advance(Stamps *stamps, int64_t now_ms);

/* Puts the motif's origin at that pixel. Returns the pixels that it covers. */
SDL_Rect stamps_put(Stamps *stamps, Motif motif, SDL_Point origin);
