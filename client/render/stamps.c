#include "client/render/stamps.h"

#include "common/base/hash.h"

enum { KEPT_MS = 20 * 1000, SWEEP_MS = 1000, SCALE_STEPS = 256, AMPLE_PIXELS = 16 * 1000 * 1000 };

typedef struct {
    uint64_t key;
    SDL_Texture *texture; /* NULL if it could not be made. */
    SDL_Rect bounds;
    int64_t used_ms;
} Stamp;

static void destroy(Stamps *stamps, Stamp *stamp) {
    stamps->pixel_count -= (int64_t)stamp->bounds.w * stamp->bounds.h;
    if (stamp->texture) SDL_DestroyTexture(stamp->texture);
    free(stamp);
}

static void drop_unused_since(Stamps *stamps, int64_t since_ms) {
    IdMap all = stamps->kept;
    stamps->kept = (IdMap){0};
    size_t cursor = 0;
    for (Stamp *stamp; (stamp = id_map_next(&all, &cursor));) {
        if (stamp->used_ms >= since_ms) {
            id_map_put(&stamps->kept, stamp->key, stamp);
        } else {
            destroy(stamps, stamp);
        }
    }
    id_map_free(&all);
}

void stamps_free(Stamps *stamps) {
    drop_unused_since(stamps, INT64_MAX);
}

void stamps_advance(Stamps *stamps, int64_t now_ms) {
    stamps->now_ms = now_ms;
    if (now_ms < stamps->sweep_due_ms) return;
    stamps->sweep_due_ms = now_ms + SWEEP_MS;
    drop_unused_since(stamps, now_ms - (stamps->pixel_count > AMPLE_PIXELS ? SWEEP_MS : KEPT_MS));
}

static Stamp *add(Stamps *stamps, Motif motif, uint64_t key) {
    Drawing drawing = {0};
    motif.draw(&drawing, motif.bytes);
    SDL_Surface *pixels = drawing_paint(&drawing, motif.scale);
    Stamp *stamp = memory_alloc(1, sizeof *stamp);
    *stamp = (Stamp){key, pixels ? SDL_CreateTextureFromSurface(stamps->renderer, pixels) : NULL,
                     .bounds = drawing_bounds(&drawing, motif.scale)};
    SDL_FreeSurface(pixels);
    array_free(&drawing);
    stamps->pixel_count += (int64_t)stamp->bounds.w * stamp->bounds.h;
    id_map_put(&stamps->kept, key, stamp);
    return stamp;
}

static uint64_t key_of(Motif motif) {
    uint64_t hash = hash_bytes(HASH_START, motif.bytes, motif.size);
    return hash_mix(hash_bytes(hash, &motif.scale, sizeof motif.scale) ^ (uintptr_t)motif.draw) | 1;
}

SDL_Rect stamps_put(Stamps *stamps, Motif motif, SDL_Point origin) {
    float density;
    SDL_RenderGetScale(stamps->renderer, &density, NULL);
    float points = (stamps->stretch > 0 ? stamps->stretch : 1) / density; /* To one of the stamp's pixels. */
    motif.scale = roundf(motif.scale / points * SCALE_STEPS) / SCALE_STEPS;
    uint64_t key = key_of(motif);
    Stamp *stamp = id_map_get(&stamps->kept, key);
    if (!stamp) stamp = add(stamps, motif, key);
    stamp->used_ms = stamps->now_ms;
    SDL_Rect bounds = stamp->bounds;
    SDL_FRect to = {(float)origin.x + (float)bounds.x * points, (float)origin.y + (float)bounds.y * points,
                    (float)bounds.w * points, (float)bounds.h * points};
    if (stamp->texture) SDL_RenderCopyF(stamps->renderer, stamp->texture, NULL, &to);
    return (SDL_Rect){(int)to.x, (int)to.y, (int)to.w, (int)to.h};
}
