#include "server/wildlife/harvest.h"

#include "common/base/text.h"
#include "common/map/reach.h"
#include "server/wildlife/herds.h"
#include "server/wildlife/plots.h"

#include <ctype.h>
#include <stdio.h>

enum { CARCASS_G_PER_SIZE = 100 };

/* A player strikes like a hunter of this `hit`: against founders, about 2 times in 3 at size 30, and 1 in 3
 * at 120. */
#define PLAYER_HIT 40.0F
/* Shares of a cell's capacity. Seeds give back a little more than their gathering took. */
#define GATHERED 0.2F
#define PLANTED 0.3F

/* A receipt is one of these, and then the animal's remains or a Tending. */
enum { RECEIPT_OF_KILL, RECEIPT_OF_TENDING };

typedef struct {
    CellKey cell;
    int x, y;
    float added; /* Negative if it was taken. */
} Tending;

static void describe(const Wildlife *wildlife, const char *type_name, Row *made) {
    const ObjectType *type = types_find(atlas_types(wildlife->config.atlas), type_name);
    text_copy_clean(made->type, sizeof made->type, type_name);
    made->weight_g = type ? type->weight_g : 0;
}

static bool is_within_reach(const Wildlife *wildlife, const ObjectState *actor, const Act *act,
                            const EcoAnimal *animal) {
    /* A client shows it up to one step behind. */
    int32_t step_cm = (int32_t)(animal->body.speed * (float)wildlife->habitat->cell_cm);
    Point at = habitat_ground_at(wildlife->habitat, wildlife->config.atlas, animal->x, animal->y);
    int32_t reach_cm = rules_for_outlook(wildlife->config.rules, act->in_first_person).reach_cm;
    return reach_covers(atlas_place(wildlife->config.atlas, 0)->collision, actor->motion.to, at,
                        reach_cm + 2 * step_cm);
}

/* Each try, to hunt or to tame, costs a pause. */
static Result reach_for(Wildlife *wildlife, const ObjectState *actor, const Act *act, EcoAnimal *animal) {
    if (!eco_find(wildlife->eco, eco_id(act->target), animal)) return RESULT_GONE;
    if (!is_within_reach(wildlife, actor, act, animal)) return RESULT_OUT_OF_REACH;
    if (wildlife->now_ms <
        (int64_t)id_map_get_number(&wildlife->struck_ms, actor->id.value) + STRIKE_PAUSE_MS)
        return RESULT_WINDED;
    id_map_put_number(&wildlife->struck_ms, actor->id.value, (uint64_t)wildlife->now_ms);
    wildlife->latest_strike_ms = wildlife->now_ms;
    return RESULT_OK;
}

static void take_out(Wildlife *wildlife, const EcoAnimal *animal, Buffer *receipt) {
    wire_write_unsigned(receipt, RECEIPT_OF_KILL);
    eco_kill_for_now(wildlife->eco, animal->id, receipt);
    herds_publish_death(wildlife, beast_id(animal->id));
}

static Result tame(Wildlife *wildlife, const ObjectState *actor, const Act *act, Tamed *tamed,
                   Buffer *receipt) {
    EcoAnimal animal;
    Result result = reach_for(wildlife, actor, act, &animal);
    if (result != RESULT_OK) return result;
    /* It shies as often as agility is a share of its attributes: about 1 time in 3. */
    EcoPrimary has = animal.primary;
    if (random_unit(&wildlife->random) * (has.perception + has.agility + has.power) < has.agility)
        return RESULT_SHIED_AWAY;
    *tamed = tamed_of(wildlife, &animal);
    take_out(wildlife, &animal, receipt);
    return RESULT_OK;
}

static Result hunt(Wildlife *wildlife, const ObjectState *actor, const Act *act, Row *made, Buffer *receipt) {
    EcoAnimal animal;
    Result result = reach_for(wildlife, actor, act, &animal);
    if (result != RESULT_OK) return result;
    if (random_unit(&wildlife->random) * (PLAYER_HIT + animal.body.escape) >= PLAYER_HIT)
        return RESULT_MISSED;
    take_out(wildlife, &animal, receipt);
    describe(wildlife, "carcass", made);
    snprintf(made->name, sizeof made->name, "%s carcass",
             eco_rules(wildlife->eco)->species[animal.species].name);
    made->name[0] = (char)toupper((unsigned char)made->name[0]);
    made->weight_g = (uint32_t)(animal.body.size * CARCASS_G_PER_SIZE);
    made->own_weight = true;
    return RESULT_OK;
}

static Result tend(Wildlife *wildlife, Point point, bool plants, Row *made, Buffer *receipt) {
    Tending done = {.cell = cell_at(0, point)};
    if (!plots_find(wildlife, done.cell)) return RESULT_UNAVAILABLE;
    int fertility = plots_fertility_at(wildlife, point, &done.x, &done.y);
    if (!fertility) return RESULT_BARREN;
    float capacity = eco_rules(wildlife->eco)->plants.capacity * (float)fertility / ECO_NORMAL_FERTILITY;
    if (plants) {
        done.added = eco_plant(wildlife->eco, done.x, done.y, PLANTED * capacity);
    } else if (eco_plant_cover(wildlife->eco, done.x, done.y) < GATHERED) {
        return RESULT_GRAZED_BARE;
    } else {
        done.added = -eco_graze(wildlife->eco, done.x, done.y, GATHERED * capacity);
        describe(wildlife, "seeds", made);
    }
    wire_write_unsigned(receipt, RECEIPT_OF_TENDING);
    buffer_append(receipt, &done, sizeof done);
    herds_publish_cell(wildlife, done.cell);
    return RESULT_OK;
}

static Result yield(void *context, const ObjectState *actor, const Act *act, Row *made, Tamed *tamed,
                    Buffer *receipt) {
    Wildlife *wildlife = context;
    bool hunts = strcmp(act->type, "hunt") == 0, tames = strcmp(act->type, "tame") == 0;
    if (actor->place != 0) return hunts || tames ? RESULT_OUT_OF_REACH : RESULT_BARREN;
    if (tames) return tame(wildlife, actor, act, tamed, receipt);
    if (hunts) return hunt(wildlife, actor, act, made, receipt);
    return tend(wildlife, act->point, strcmp(act->type, "plant") == 0, made, receipt);
}

static void undo_tending(Wildlife *wildlife, Bytes receipt) {
    Tending done;
    memcpy(&done, receipt.data, sizeof done);
    if (done.added > 0) eco_graze(wildlife->eco, done.x, done.y, done.added);
    if (done.added < 0) eco_plant(wildlife->eco, done.x, done.y, -done.added);
    herds_publish_cell(wildlife, done.cell);
}

static void undo(void *context, Bytes receipt) {
    Wildlife *wildlife = context;
    WireReader in = {.rest = receipt};
    if (wire_read_unsigned(&in, RECEIPT_OF_KILL, RECEIPT_OF_TENDING) == RECEIPT_OF_KILL) {
        eco_undo_kill(wildlife->eco, in.rest);
    } else {
        undo_tending(wildlife, in.rest);
    }
}

NodeNature harvest_nature(Wildlife *wildlife) {
    return (NodeNature){yield, undo, wildlife};
}

void harvest_forget_old_strikes(Wildlife *wildlife) {
    if (wildlife->now_ms - wildlife->latest_strike_ms > STRIKE_PAUSE_MS) id_map_free(&wildlife->struck_ms);
}
