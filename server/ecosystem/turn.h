/* One creature's part in the first phase. It may change itself and nothing else. */
#pragma once

#include "server/ecosystem/state.h"

#include <math.h>

typedef struct {
    const Eco *eco;
    const EcoSpecies *species;
    Creature *self;
    Random dice;
    bool looks; /* It looks around only every few ticks. */
    bool moved;
} Turn;

/* motion.c */
void motion_face_anywhere(Turn *turn);
void motion_go_round(Turn *turn, float distance);
/* Takes a step along a way, unless it is at the end of it or cut off. Returns the way's step for its cell. */
int motion_follow_way(Turn *turn, const uint8_t *way);

/* senses.c. Each gives NULL for nobody. */
const Glimpse *senses_elder_rival(const Turn *turn);
const Glimpse *senses_best_prey(const Turn *turn, Cues *cues);
const Glimpse *senses_suitor(Turn *turn);
const Glimpse *senses_stranger(Turn *turn);
const Glimpse *senses_threat(const Turn *turn);
/* From 0 to 1: how much of its kind of food is at that point. */
float senses_food_at(const Turn *turn, float x, float y);

/* forage.c: the hunting state. */
void forage_set_out(Turn *turn);
void forage_look_around(Turn *turn);

/* NULL if it is dead or gone. */
static inline const Glimpse *senses_follow(const Turn *turn, Link *link) {
    const Survey *survey = &turn->eco->survey;
    if (link->hint >= survey->local_count || survey->glimpses.items[link->hint].id != link->id)
        link->hint = link->id ? herd_find(&turn->eco->herd, link->id) : NO_INDEX;
    if (link->hint == NO_INDEX) return NULL;
    const Glimpse *glimpse = &survey->glimpses.items[link->hint];
    return glimpse->dead ? NULL : glimpse;
}

/* Along that vector, which need not have length 1. */
static inline void motion_face(Turn *turn, float dx, float dy) {
    float length = sqrtf(dx * dx + dy * dy);
    if (length < 1e-4F) {
        motion_face_anywhere(turn);
        return;
    }
    turn->self->heading_x = dx / length;
    turn->self->heading_y = dy / length;
}

static inline void motion_face_towards(Turn *turn, const Glimpse *other) {
    motion_face(turn, other->x - turn->self->x, other->y - turn->self->y);
}

static inline void motion_face_away(Turn *turn, const Glimpse *other) {
    motion_face(turn, turn->self->x - other->x, turn->self->y - other->y);
}

__attribute__((always_inline)) static inline bool motion_try_step(Turn *turn, float dx, float dy) {
    const Land *land = &turn->eco->land;
    Creature *self = turn->self;
    float x = self->x + dx, y = self->y + dy;
    if (!land_has_point(land, x, y) || !land_can_step(land, (int)self->x, (int)self->y, (int)x, (int)y))
        return false;
    self->x = x;
    self->y = y;
    return turn->moved = true;
}

static inline void motion_advance(Turn *turn, float distance) {
    if (!motion_try_step(turn, turn->self->heading_x * distance, turn->self->heading_y * distance))
        motion_go_round(turn, distance);
}
