#include "server/subgame/upkeep.h"

#include "server/subgame/follower.h"
#include "server/subgame/instances.h"
#include "server/subgame/library.h"
#include "server/subgame/loans.h"
#include "server/subgame/membership.h"
#include "server/subgame/people.h"
#include "server/subgame/receipts.h"
#include "server/subgame/reloads.h"
#include "server/subgame/schedule.h"
#include "server/subgame/seating.h"
#include "server/subgame/sequels.h"
#include "server/subgame/timers.h"

enum {
    SWEEP_MS = 1000,
    FIRST_SIGHTINGS_MS = 400, /* For the other nodes to learn who the steward is, and report to it. */
};

static void look_after(Games *games, uint64_t id) {
    const Record *record = steward_instance(games, id);
    if (!record) return;
    const Subgame *subgame = library_of_instance(&games->library, record);
    uint64_t parent = record->instance->parent;
    bool is_idle =
        !steward_seats(games, id).count && games->now_ms > instances_vitals(games, id)->ends_if_empty_ms;
    if (!subgame || (parent && !steward_instance(games, parent))) {
        instances_end(games, id, "The game has been taken off this server.");
    } else if (is_idle && !subgame_is_always_on(subgame)) {
        instances_end(games, id, "");
    } else if (games_can_afford(games, subgame, WORK_RULES)) {
        reloads_catch_up(games, id);
    }
    sequels_follow(games);
}

static void start_those_always_on(Games *games) {
    ARRAY_EACH (subgame, &games->library.subgames) {
        if (subgame_is_always_on(*subgame) && !(*subgame)->package->parent &&
            games->now_ms >= (*subgame)->restart_due_ms)
            instances_create(games, *subgame, NULL);
    }
    sequels_follow(games);
}

static void seat_in_those_always_on(Games *games, const ObjectState *player) {
    ARRAY_EACH (each, &games->library.subgames) {
        Subgame *subgame = *each;
        if (!subgame_is_always_on(subgame) || games->now_ms < subgame->restart_due_ms ||
            !games_can_afford(games, subgame, WORK_RULES) ||
            seat_in_game(steward_draft(games), subgame->key, player->id))
            continue;
        Reply made = instances_create(games, subgame, subgame->package->parent ? player : NULL);
        if (made.result == RESULT_OK) membership_join(games, made.instance, player);
        sequels_follow(games);
    }
}

void upkeep_welcome(Games *games, Bytes present) {
    if (!games->library.has_one_always_on) return;
    for (WireReader in = {.rest = present}; in.rest.size && !in.failed;) {
        Participant player;
        decode_participant(&in, &player);
        const Object *avatar = world_find(games->people.world, player.id);
        if (avatar) seat_in_those_always_on(games, &avatar->state);
    }
}

/* A crowd that goes all at once is seen off over several ticks. */
static void leave_all(Games *games, ObjectId player) {
    Keys joined = record_owners(records_for(steward_draft(games), RECORD_KIND_SEAT, player.value));
    ARRAY_EACH (instance, &joined) {
        const Subgame *subgame = instances_subgame(games, *instance);
        if (!subgame || subgame_has_time_for_players(subgame)) {
            membership_leave(games, *instance, player);
        } else {
            games->steward->sweep_due_ms = 0;
        }
        sequels_follow(games);
    }
    array_free(&joined);
}

void upkeep_see_off(Games *games, ObjectId player) {
    leave_all(games, player);
    games->steward->sweep_due_ms = 0; /* For what it carried as an outsider. */
}

static void sweep(Games *games) {
    Steward *steward = games->steward;
    steward->sweep_due_ms = games->now_ms + SWEEP_MS;
    Keys instances = records_all_keys(&steward->draft, RECORD_KIND_INSTANCE),
         players = records_all_keys(&steward->draft, RECORD_KIND_SEAT);
    ARRAY_EACH (id, &instances) look_after(games, *id);
    ARRAY_EACH (id, &players) {
        if (people_is_absent(games, (ObjectId){*id}, steward->since_ms)) leave_all(games, (ObjectId){*id});
    }
    array_free(&instances);
    array_free(&players);
    start_those_always_on(games);
    loans_sweep(games);
    receipts_sweep(games);
    sequels_follow(games);
    follower_tell_revision(games);
}

void upkeep_begin(Games *games) {
    loans_check_against_store(games);
    Keys instances = records_all_keys(steward_draft(games), RECORD_KIND_INSTANCE);
    ARRAY_EACH (id, &instances) schedule_note_instance(games, *id, false);
    array_free(&instances);
    start_those_always_on(games);
}

static bool awaits_sightings(const Games *games) {
    return games->now_ms - games->steward->since_ms < FIRST_SIGHTINGS_MS &&
           games_all_members(games) != slot_bit(THIS_MEMBER);
}

void upkeep_flush(Games *games) {
    if (games->steward->charts_are_due && !awaits_sightings(games)) schedule_run(games);
}

void upkeep_tick(Games *games) {
    loans_check_against_store(games);
    if (awaits_sightings(games)) return;
    if (games->now_ms >= games->steward->sweep_due_ms) sweep(games);
    timers_run(games);
    schedule_run(games);
}
