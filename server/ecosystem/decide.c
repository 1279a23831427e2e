/* The first phase of a step: every creature senses, changes state and moves, on any thread. Where a test goes
 * either way at random, arithmetic stands in for the branch. */
#include "server/ecosystem/lookahead.h"
#include "server/ecosystem/turn.h"

#include <stdatomic.h>

/* Energy is summed in whole numbers, which add up the same however the work is divided. */
#define TALLY_UNITS 65536.0F
enum { ROWS_PER_TASK = 4 };

typedef struct {
    int64_t burnt;
    uint64_t matured;
} Tally;

static void intend(Turn *turn, DeedKind kind) {
    turn->self->deed.kind = (uint8_t)kind;
}

static bool is_thirsty(const Turn *turn) {
    return (float)turn->self->thirst >= turn->species->life.thirst;
}

static bool is_ready_to_breed(const Turn *turn) {
    const Creature *self = turn->self;
    return !self->rest && (float)self->age >= turn->species->life.maturity &&
           self->stomach >= creature_breeding_stomach(self, turn->species);
}

static bool has_way(const Turn *turn, const uint8_t *way) {
    return (way[land_cell_at(&turn->eco->land, turn->self->x, turn->self->y)] & WAY_STEP_MASK) != WAY_NONE;
}

static void leave_for(Turn *turn, EcoState errand) {
    creature_enter(turn->self, errand, 0);
    turn->self->mind.on_trial = false;
}

static void forage(Turn *turn) {
    if (!turn->self->timer) forage_set_out(turn);
    if (turn->looks) forage_look_around(turn);
    motion_advance(turn, turn->self->body.speed);
}

static void hunt(Turn *turn) {
    const Land *land = &turn->eco->land;
    if (turn->looks && is_thirsty(turn) && has_way(turn, land->to_water)) {
        leave_for(turn, ECO_SEEKING_WATER);
    } else if (turn->looks && is_ready_to_breed(turn) && has_way(turn, land->to_lair[turn->self->species])) {
        leave_for(turn, ECO_HEADING_HOME);
    } else {
        forage(turn);
    }
}

static void escape(Turn *turn) {
    const Glimpse *hunter = senses_follow(turn, &turn->self->other);
    if (hunter) motion_face_away(turn, hunter);
    if (hunter && hunter->chasing && !turn->self->timer) turn->self->timer = 1;
    motion_advance(turn, turn->self->body.speed);
    if (!turn->self->timer) creature_enter(turn->self, ECO_HUNTING, 0);
}

static void chase(Turn *turn) {
    Creature *self = turn->self;
    const Glimpse *prey = senses_follow(turn, &turn->self->other);
    if (!prey || eco_is_safe(turn->eco, prey) || !self->timer) {
        eco_end_chase(turn->eco, self, false);
        return;
    }
    float distance = sqrtf(glimpse_distance_squared(prey, self->x, self->y));
    motion_face_towards(turn, prey);
    motion_advance(turn, distance < self->body.speed ? distance : self->body.speed);
    float reach = turn->species->hunting.reach;
    if (glimpse_distance_squared(prey, self->x, self->y) <= reach * reach) {
        intend(turn, DEED_STRIKE);
    } else if (turn->looks) {
        intend(turn, DEED_STALK);
    }
}

static void head_home(Turn *turn) {
    int step = motion_follow_way(turn, turn->eco->land.to_lair[turn->self->species]);
    if (step == WAY_ARRIVED) creature_enter(turn->self, ECO_SEEKING_MATE, turn->species->breeding.patience);
    if (step == WAY_NONE) creature_enter(turn->self, ECO_HUNTING, 0);
}

static void seek_mate(Turn *turn) {
    Creature *self = turn->self;
    if (!self->timer || is_thirsty(turn)) {
        creature_enter(self, ECO_HUNTING, 0);
        self->rest = (uint16_t)turn->species->breeding.rest;
    } else if (turn->looks && !self->male) {
        const Glimpse *suitor = senses_suitor(turn);
        if (!suitor) return;
        self->other.hint = survey_index(&turn->eco->survey, suitor);
        intend(turn, DEED_MATE);
    }
}

static void seek_water(Turn *turn) {
    int step = motion_follow_way(turn, turn->eco->land.to_water);
    if (step == WAY_ARRIVED) turn->self->thirst = 0;
    if (step >= WAY_DIRECTIONS) creature_enter(turn->self, ECO_HUNTING, 0);
}

static void act(Turn *turn) {
    switch (turn->self->state) {
    case ECO_HUNTING: hunt(turn); break;
    case ECO_ESCAPING: escape(turn); break;
    case ECO_CHASING: chase(turn); break;
    case ECO_HEADING_HOME: head_home(turn); break;
    case ECO_SEEKING_MATE: seek_mate(turn); break;
    default: seek_water(turn); break;
    }
}

static void beware_of_strangers(Turn *turn) {
    const Glimpse *stranger = senses_stranger(turn);
    if (!stranger) return;
    eco_take_flight(turn->eco, turn->self);
    motion_face_away(turn, stranger);
}

static void grow_older(Creature *self) {
    self->age += self->age < CREATURE_MAX_AGE;
    self->thirst = (uint16_t)(self->thirst + (self->thirst < UINT16_MAX));
    self->rest = (uint16_t)(self->rest - (self->rest > 0));
    self->timer = (uint16_t)(self->timer - (self->timer > 0));
}

static void graze_in_passing(Turn *turn) {
    Creature *self = turn->self;
    if (turn->species->eats_meat) return;
    bool grazes = (self->deed.kind == DEED_NONE) & (self->state != ECO_ESCAPING) &
                  creature_is_hungry(self, turn->species);
    self->deed.kind |= (uint8_t)(grazes * DEED_GRAZE);
}

static float burn_energy(Turn *turn) {
    Creature *self = turn->self;
    float pace = self->body.speed / turn->species->body.speed * (float)turn->moved;
    float due = self->body.upkeep * (1 + turn->species->upkeep.moving * pace * pace);
    float burnt = due < self->stomach ? due : self->stomach;
    self->stomach -= burnt;
    return burnt;
}

static void test_survival(Turn *turn) {
    Creature *self = turn->self;
    EcoCause cause = self->stomach <= 0                                         ? ECO_STARVED
                     : (float)self->thirst >= turn->species->life.deadly_thirst ? ECO_PARCHED
                     : self->age >= self->lifespan                              ? ECO_AGED
                                                                                : ECO_CAUSE_COUNT;
    if (cause != ECO_CAUSE_COUNT && dice_chance(&turn->dice, turn->species->life.frailty))
        self->deed.kind = DEED_DIE, self->deed.cause = (uint8_t)cause;
}

static void take_turn(Turn *turn, Tally *tally) {
    Creature *self = turn->self;
    self->deed = (Deed){0};
    grow_older(self);
    if ((float)self->age == turn->species->life.maturity) tally->matured++;
    turn->looks = self->age % (uint32_t)turn->species->roaming.look == 0;
    if (turn->eco->survey.has_strangers && turn->looks) beware_of_strangers(turn);
    if (self->busy) {
        self->busy--;
    } else {
        act(turn);
        graze_in_passing(turn);
    }
    tally->burnt += (int64_t)(burn_energy(turn) * TALLY_UNITS);
    test_survival(turn);
}

static void announce_deed(const Eco *eco, uint32_t index, const Creature *self) {
    const Bands *grazers = &eco->bands;
    const BandKey keys[] = {bands_none(grazers), bands_key_at(grazers, self->y)};
    grazers->keys.items[index] = keys[self->deed.kind == DEED_GRAZE];
    eco->meets.items[index] = (self->deed.kind > DEED_GRAZE) | self->deed.takes_lesson;
}

static void decide_run(const Eco *eco, const EcoSpecies *species, uint32_t from, uint32_t to, Tally *tally) {
    uint64_t key = eco_dice_key(eco, DICE_DECIDE);
    const Lookahead ahead = lookahead_of(eco);
    Turn turn = {.eco = eco, .species = species};
    for (uint32_t at = from; at < to; at++) {
        lookahead_turn(&ahead, at);
        uint32_t index = ahead.order[at];
        if (index >= ahead.local_count) continue;
        turn.self = &eco->herd.all.items[index];
        turn.dice = eco_dice(key, turn.self->id);
        turn.moved = false;
        take_turn(&turn, tally);
        announce_deed(eco, index, turn.self);
    }
}

static void decide_row(const Eco *eco, Share share, int row, Tally *tallies) {
    lookahead_row(eco, row, share.buckets);
    for (int species = 0; species < eco->rules.species_count; species++) {
        if (!(share.species >> species & 1)) continue;
        const uint32_t *starts = survey_row(&eco->survey, species, row);
        decide_run(eco, &eco->rules.species[species], starts[share.buckets.min_x],
                   starts[share.buckets.max_x], &tallies[species]);
    }
}

/* Takes its rows a few at a time, as other threads may be doing. */
static void decide_share(const Eco *eco, Share share, atomic_int *rows_taken, Tally *tallies) {
    for (int first;
         (first = share.buckets.min_y + atomic_fetch_add(rows_taken, ROWS_PER_TASK)) < share.buckets.max_y;) {
        for (int row = first; row < first + ROWS_PER_TASK && row < share.buckets.max_y; row++)
            decide_row(eco, share, row, tallies);
    }
}

static void book(Eco *eco, Tally tallies[][ECO_MAX_SPECIES], int threads) {
    for (int species = 0; species < eco->rules.species_count; species++) {
        int64_t burnt = 0;
        for (int i = 0; i < threads; i++) {
            burnt += tallies[i][species].burnt;
            eco->ledgers[species].matured += tallies[i][species].matured;
        }
        eco->ledgers[species].burnt += (double)burnt / TALLY_UNITS;
    }
}

static void clear_deeds(Eco *eco) {
    size_t count = eco->herd.all.count;
    memset(array_resize(&eco->meets, count), false, count);
    bands_lay_out(&eco->bands, &eco->land, count);
    BandKey *keys = eco->bands.keys.items, none = bands_none(&eco->bands);
#pragma omp simd
    for (size_t i = 0; i < count; i++) keys[i] = none;
}

/* A thread that has finished its own share helps with the others, since cores are seldom equally fast. */
void eco_decide_all(Eco *eco) {
    int threads = eco->settings.threads;
    alignas(MEMORY_LINE_BYTES) Tally tallies[ECO_MAX_THREADS][ECO_MAX_SPECIES];
    atomic_int rows_taken[ECO_MAX_THREADS] = {0};
    clear_deeds(eco);
    partition_divide(&eco->survey, eco->settings.partition, eco->shares, threads);
#pragma omp parallel for num_threads(threads)
    for (int own = 0; own < threads; own++) {
        memset(tallies[own], 0, sizeof tallies[own]);
        for (int i = own; i < own + threads; i++)
            decide_share(eco, eco->shares[i % threads], &rows_taken[i % threads], tallies[own]);
    }
    book(eco, tallies, threads);
}
