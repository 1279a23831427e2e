/* The hunting state: an animal roams in short straight legs, grazing or watching for prey. */
#include "server/ecosystem/turn.h"

enum { PLACES_WEIGHED = 4 };
#define HEEL_CELLS 1.0F /* A child further than this from its mother walks towards her. */
#define GOOD_MEAL 0.1F  /* Of its size: what a leg must give to count as half a success. */

static void start_leg(Creature *self, float cells) {
    float ticks = cells / self->body.speed + 1;
    self->timer = ticks < UINT16_MAX ? (uint16_t)ticks : UINT16_MAX;
}

static void learn_from_last_leg(const Turn *turn) {
    Mind *mind = &turn->self->mind;
    if (!mind->on_trial) return;
    float rate = turn->species->learning.rate * creature_brain(turn->self);
    float success = mind->fed / (mind->fed + GOOD_MEAL * turn->self->body.size);
    mind_train(mind, NEURON_FOOD, mind->place, success, rate);
    mind_train(mind, NEURON_DANGER, mind->place, mind->alarmed, rate);
    mind->on_trial = false;
}

static Cues place_cues(const Turn *turn, float x, float y, const Glimpse *threat) {
    const Survey *survey = &turn->eco->survey;
    float crowd = (float)survey_crowd(survey, turn->self->species, x, y);
    float closeness = threat ? 1 / (1 + glimpse_distance_squared(threat, x, y)) : 0;
    return (Cues){{[CUE_FOOD] = mind_cue(senses_food_at(turn, x, y)),
                   [CUE_THREAT] = mind_cue(closeness),
                   [CUE_CROWD] = mind_cue(crowd / (crowd + 4 * BUCKET_CELLS * BUCKET_CELLS))}};
}

static float place_appeal(const Turn *turn, Cues cues) {
    const Mind *mind = &turn->self->mind;
    return mind_predict(mind, NEURON_FOOD, cues) -
           turn->species->learning.caution * mind_predict(mind, NEURON_DANGER, cues);
}

/* Weighs the places ahead, behind and to each side. A blank mind keeps its random heading. */
static void choose_place(Turn *turn) {
    Creature *self = turn->self;
    const Glimpse *threat = senses_threat(turn);
    float reach =
        self->body.sight < turn->species->roaming.leg ? self->body.sight : turn->species->roaming.leg;
    float dx = self->heading_x, dy = self->heading_y, best = -INFINITY;
    for (int i = 0; i < PLACES_WEIGHED; i++) {
        float x = self->x + dx * reach, y = self->y + dy * reach, turned = -dy;
        if (land_has_point(&turn->eco->land, x, y)) {
            Cues cues = place_cues(turn, x, y, threat);
            float appeal = place_appeal(turn, cues);
            if (appeal > best)
                best = appeal, self->mind.place = cues, self->heading_x = dx, self->heading_y = dy;
        }
        dy = dx, dx = turned;
    }
    self->mind.on_trial = best > -INFINITY;
    self->mind.alarmed = false;
    self->mind.fed = 0;
}

void forage_set_out(Turn *turn) {
    turn->self->yielding = false;
    motion_face_anywhere(turn);
    start_leg(turn->self, turn->species->roaming.leg);
    if (!species_learns(turn->species)) return;
    learn_from_last_leg(turn);
    if (creature_is_hungry(turn->self, turn->species)) choose_place(turn);
}

static void follow_mother(Turn *turn) {
    Creature *self = turn->self;
    const Glimpse *mother = senses_follow(turn, &self->mother);
    if (!mother) return;
    float distance = sqrtf(glimpse_distance_squared(mother, self->x, self->y));
    self->deed.takes_lesson = distance <= HEEL_CELLS + self->body.sight;
    if (distance <= HEEL_CELLS) return;
    motion_face_towards(turn, mother);
    start_leg(self, distance - HEEL_CELLS);
    self->mind.on_trial = false;
}

static bool give_way(Turn *turn) {
    const Glimpse *rival = senses_elder_rival(turn);
    if (!rival) return false;
    motion_face_away(turn, rival);
    start_leg(turn->self, turn->species->hunting.retreat);
    turn->self->yielding = true;
    turn->self->mind.on_trial = false;
    return true;
}

static void look_for_prey(Turn *turn) {
    Creature *self = turn->self;
    const Glimpse *prey = senses_best_prey(turn, &self->mind.prey);
    if (!prey) return;
    motion_face_towards(turn, prey);
    if (prey->id == PRESENCE_ID) return; /* Across a border: it has to get there first. */
    creature_enter(self, ECO_CHASING, turn->species->hunting.chase);
    self->other = (Link){prey->id, survey_index(&turn->eco->survey, prey)};
}

void forage_look_around(Turn *turn) {
    Creature *self = turn->self;
    bool may_hunt = !self->yielding && creature_is_hungry(self, turn->species) && !give_way(turn);
    if (species_learns(turn->species) && (float)self->age < turn->species->life.childhood)
        follow_mother(turn);
    if (may_hunt && turn->species->eats_meat) look_for_prey(turn);
}
