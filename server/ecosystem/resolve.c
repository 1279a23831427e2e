/* The second phase of a step: deeds take effect as if in order of id, so the lower id wins any conflict. No
 * meeting's outcome depends on a bite, so the few meetings are held first, and then all threads graze. */
#include "server/ecosystem/state.h"

static uint32_t index_of(const Eco *eco, const Creature *creature) {
    return (uint32_t)(creature - eco->herd.all.items);
}

static void run_from(const Eco *eco, Creature *prey, const Creature *hunter) {
    eco_take_flight(eco, prey);
    prey->other = (Link){hunter->id, index_of(eco, hunter)};
}

static void stalk(const Eco *eco, const Creature *hunter, Creature *prey, Random *dice) {
    if (prey->state != ECO_ESCAPING &&
        dice_prey_wins(dice, life_shares(eco, prey).perception, life_shares(eco, hunter).agility))
        run_from(eco, prey, hunter);
}

static void strike(Eco *eco, Creature *hunter, Creature *prey, Random *dice) {
    const EcoSpecies *species = eco_species_of(eco, hunter);
    Body body = life_body(eco, hunter);
    float hit = body.hit * body_prey_fit(species, &body, prey->body.size);
    bool caught = !dice_prey_wins(dice, life_body(eco, prey).escape, hit);
    eco_end_chase(eco, hunter, caught);
    hunter->busy = (uint16_t)(caught ? species->feeding.meal : species->hunting.stun);
    if (caught) {
        array_push(&eco->kills, (Kill){index_of(eco, hunter), index_of(eco, prey)});
        if (prey->id > hunter->id) prey->deed.kind = DEED_NONE; /* Its turn never comes. */
        life_end(eco, prey, ECO_EATEN);
    } else {
        run_from(eco, prey, hunter);
    }
}

static void mate(Eco *eco, uint32_t mother_index, uint32_t father_index, Random *dice) {
    Creature *mother = &eco->herd.all.items[mother_index], *father = &eco->herd.all.items[father_index];
    if (mother->state != ECO_SEEKING_MATE || father->state != ECO_SEEKING_MATE) return;
    creature_enter(mother, ECO_HUNTING, 0);
    creature_enter(father, ECO_HUNTING, 0);
    mother->rest = (uint16_t)eco_species_of(eco, mother)->breeding.maternity;
    father->rest = (uint16_t)eco_species_of(eco, father)->breeding.rest;
    life_bear_litter(eco, mother_index, father_index, dice);
}

static void take_lesson(Eco *eco, Creature *pupil) {
    const Creature *mother = &eco->herd.all.items[pupil->mother.hint];
    if (mother->dead) return;
    mind_imitate(&pupil->mind, &mother->mind,
                 eco_species_of(eco, pupil)->learning.imitation * creature_brain(pupil));
}

static void meet(Eco *eco, uint32_t index, Deed deed) {
    Creature *self = &eco->herd.all.items[index], *other = &eco->herd.all.items[self->other.hint];
    if (other->dead) return;
    Random dice = eco_dice(eco_dice_key(eco, DICE_RESOLVE), self->id);
    if (deed.kind == DEED_MATE) {
        mate(eco, index, self->other.hint, &dice);
    } else if (self->state == ECO_CHASING) { /* Unless it has just been put to flight itself. */
        if (deed.kind == DEED_STALK) stalk(eco, self, other, &dice);
        if (deed.kind == DEED_STRIKE) strike(eco, self, other, &dice);
    }
}

static void carry_out(Eco *eco, uint32_t index) {
    Creature *self = &eco->herd.all.items[index];
    if (self->dead) return;
    if (self->deed.takes_lesson) take_lesson(eco, self);
    if (self->deed.kind == DEED_DIE) {
        life_end(eco, self, (EcoCause)self->deed.cause);
    } else if (deed_has_partner(self->deed)) {
        meet(eco, index, self->deed);
    }
}

static void list_meetings(Eco *eco) {
    size_t count = 0;
    uint32_t *meetings = array_resize(&eco->meetings, eco->herd.roll.count);
    const bool *meets = eco->meets.items;
    ARRAY_EACH (index, &eco->herd.roll) {
        meetings[count] = *index;
        count += meets[*index];
    }
    eco->meetings.count = count;
}

/* First the creature, and later whom it meets. */
static void fetch_ahead(const Creature *all, const uint32_t *coming) {
    creature_prefetch_turn(&all[coming[PREFETCH_AHEAD]]);
    const Creature *self = &all[coming[PREFETCH_AHEAD / 2]];
    if (self->deed.takes_lesson) creature_prefetch_turn(&all[self->mother.hint]);
    if (deed_has_partner(self->deed)) creature_prefetch_turn(&all[self->other.hint]);
}

static void hold_meetings(Eco *eco) {
    for (size_t i = 0; i < eco->meetings.count; i++) {
        if (i + PREFETCH_AHEAD < eco->meetings.count)
            fetch_ahead(eco->herd.all.items, &eco->meetings.items[i]);
        carry_out(eco, eco->meetings.items[i]);
    }
}

/* After the grazing, since the prey's last bite is part of the meal. */
static void eat_kills(Eco *eco) {
    ARRAY_EACH (kill, &eco->kills) {
        Creature *hunter = &eco->herd.all.items[kill->hunter], *prey = &eco->herd.all.items[kill->prey];
        eco->ledgers[hunter->species].diet[prey->species] +=
            creature_feed(hunter, eco_species_of(eco, hunter), prey->body.size + prey->stomach);
    }
    eco->kills.count = 0;
}

void eco_resolve_all(Eco *eco) {
    bands_sort(&eco->bands, eco->herd.roll, eco->settings.threads);
    list_meetings(eco);
    hold_meetings(eco);
    eco_graze_all(eco);
    eat_kills(eco);
}
