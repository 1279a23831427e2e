#include "server/subgame/petitions.h"

#include "common/base/text.h"
#include "server/subgame/fitting.h"
#include "server/subgame/instances.h"
#include "server/subgame/library.h"
#include "server/subgame/loans.h"
#include "server/subgame/membership.h"
#include "server/subgame/people.h"
#include "server/subgame/receipts.h"
#include "server/subgame/reloads.h"
#include "server/subgame/seating.h"
#include "server/subgame/sequels.h"
#include "server/subgame/things.h"

static Subgame *subgame_called(const Games *games, const GameCall *call) {
    if (call->verb == GAME_VERB_CREATE) return library_find(&games->library, call->name);
    return instances_subgame(games, call->instance);
}

static Argument target_of(const GameAction *action, const PetitionMessage *petition) {
    const GameCall *call = &petition->call;
    if (action->target == TARGET_POINT)
        return (Argument){ARGUMENT_SPOT, .spot = {.place = petition->actor.place, .point = call->point}};
    if (action->target != TARGET_NONE) return THING_ARGUMENT(call->target);
    return (Argument){call->argument[0] ? ARGUMENT_TEXT : ARGUMENT_NONE, .text = call->argument};
}

/* Whoever named it may have been behind the steward. Else two players could each use up the same thing. */
static Result check_current(const Games *games, const ObjectState *thing) {
    const Records *draft = steward_draft(games);
    if (things_is_gone(games, draft, thing)) return RESULT_GONE;
    const Record *loan = records_get(draft, RECORD_KIND_LOAN, thing->id.value);
    bool is_on_its_way = loan ? thing->lent < loan->loan->order
                              : records_get(draft, RECORD_KIND_ORDER, thing->id.value) != NULL;
    return is_on_its_way || thing->version < people_moved_version(games, thing->id) ? RESULT_BUSY : RESULT_OK;
}

static Reply check_target(const Games *games, const GameAction *action, const PetitionMessage *petition) {
    if (action->target != TARGET_THING) return (Reply){0};
    Reply reply = {.result = check_current(games, &petition->target)};
    const Record *loan = records_get(steward_draft(games), RECORD_KIND_LOAN, petition->target.id.value);
    if (loan && !loan_allows(games, steward_draft(games), loan, petition->actor.id, ACCESS_HOLD, &reply.why))
        reply.result = RESULT_REFUSED;
    return reply;
}

static Reply run_action(Games *games, const GameAction *action, const PetitionMessage *petition) {
    Call asking = {petition->call.instance,
                   "available",
                   action->name,
                   {THING_ARGUMENT(petition->actor.id)},
                   .at_hand = {&petition->actor, &petition->target},
                   .forgives_errors = true};
    Call doing = asking;
    doing.group = "actions";
    doing.arguments[1] = target_of(action, petition);
    doing.may_refuse = true;
    asking.only_reads = true;
    Reply reply = {RESULT_GAME_FAULT, .instance = petition->call.instance};
    if (!instances_call(games, &asking)) return reply;
    bool is_available = !asking.was_there || asking.is_true;
    if (is_available && !instances_call(games, &doing)) return reply;
    error_format(&reply.why, "%s", is_available ? doing.texts[0] : "You cannot do that now.");
    reply.result = reply.why.text[0] ? RESULT_REFUSED : RESULT_OK;
    return reply;
}

static Reply act(Games *games, const Subgame *subgame, const PetitionMessage *petition) {
    const GameAction *action = package_action(subgame->package, petition->call.name);
    if (!action) return (Reply){.result = RESULT_UNKNOWN_ACTION};
    Reply reply = check_target(games, action, petition);
    return reply.result == RESULT_OK ? run_action(games, action, petition) : reply;
}

static Reply leave(Games *games, const Subgame *subgame, const PetitionMessage *petition) {
    if (subgame_is_always_on(subgame))
        return reply_refusal(RESULT_REFUSED, "%s is always on, so nobody can leave it.",
                             subgame->package->title);
    uint64_t id = petition->call.instance;
    membership_leave(games, id, petition->actor.id);
    if (steward_instance(games, id))
        instances_vitals(games, id)->ends_if_empty_ms = games->now_ms + DESERTED_INSTANCE_LIFE_MS;
    return (Reply){.instance = id};
}

static Reply enter(Games *games, Subgame *subgame, const PetitionMessage *petition) {
    Reply reply = membership_join_ancestors(games, subgame, &petition->actor);
    if (reply.result != RESULT_OK) return reply;
    return petition->call.verb == GAME_VERB_CREATE
               ? instances_create(games, subgame, &petition->actor)
               : membership_join(games, petition->call.instance, &petition->actor);
}

static Reply decide(Games *games, Subgame *subgame, const PetitionMessage *petition) {
    const GameCall *call = &petition->call;
    if (petition->objection != RESULT_OK) return (Reply){.result = petition->objection};
    if (!subgame) return (Reply){.result = RESULT_NO_SUCH_GAME};
    if (call->verb == GAME_VERB_CREATE || call->verb == GAME_VERB_JOIN)
        return enter(games, subgame, petition);
    if (!steward_seat(games, call->instance, petition->actor.id))
        return (Reply){.result = RESULT_NOT_IN_GAME};
    return (call->verb == GAME_VERB_LEAVE ? leave : act)(games, subgame, petition);
}

static Receipt receipt_of(const Games *games, ObjectId player) {
    const Record *record = records_get(steward_draft(games), RECORD_KIND_RECEIPT, player.value);
    return record ? *record->receipt : (Receipt){0};
}

/* A refusal gets a receipt too, or the call could be reported as failed and then succeed when it comes again.
 */
static Receipt carry_out(Games *games, Subgame *subgame, const PetitionMessage *petition) {
    reloads_catch_up(games, petition->call.instance);
    sequels_follow(games);
    Reply reply = decide(games, subgame, petition);
    sequels_follow(games);
    Receipt receipt = receipt_of(games, petition->actor.id);
    receipt.request = petition->call.request;
    receipt.result = reply.result;
    receipt.instance = reply.instance;
    text_copy_clean(receipt.message, sizeof receipt.message, reply.result == RESULT_OK ? "" : reply.why.text);
    records_put(steward_draft(games), RECORD_KIND_RECEIPT, EVERYONE, petition->actor.id.value, &receipt);
    return receipt;
}

void petitions_hear(Games *games, Slot from, const PetitionMessage *petition) {
    const Records *draft = steward_draft(games);
    size_t edits_before = draft->edits.count;
    Receipt receipt = receipt_of(games, petition->actor.id);
    receipts_renew(games, petition->actor.id);
    if (petition->call.request > receipt.request) {
        Subgame *subgame = subgame_called(games, &petition->call);
        if (subgame && petition->call.verb != GAME_VERB_LEAVE && !subgame_has_time_for_players(subgame))
            return; /* It will come again. */
        receipt = carry_out(games, subgame, petition);
    } else if (petition->call.request < receipt.request) {
        receipt = (Receipt){.result = RESULT_STALE};
    }
    GameAnswerMessage answer = {petition->actor.id, petition->call.request, receipt.result,
                                .instance = receipt.instance};
    memcpy(answer.message, receipt.message, sizeof answer.message);
    Letter *letter =
        steward_write(games, slot_bit(from), &(Message){MESSAGE_GAME_ANSWER, .game_answer = answer});
    for (size_t i = edits_before; i < draft->edits.count; i++) {
        if (draft->edits.items[i].kind == RECORD_KIND_ORDER)
            array_push(&letter->items, draft->edits.items[i].key);
    }
}

static Call call_about(uint64_t instance, const char *group, const char *name, const DeedMessage *deed) {
    return (Call){instance,
                  group,
                  name,
                  {{ARGUMENT_ACTION, .action = deed}},
                  .at_hand = {&deed->actor, &deed->item, &deed->target}};
}

/* Since the override was asked, the player may have left, or another may have used up the thing. */
static void hear_accepted(Games *games, DeedMessage deed) {
    const Subgame *subgame = instances_subgame(games, deed.accepted_by);
    const Override *override = subgame ? package_override(subgame->package, deed.action) : NULL;
    bool is_playing = steward_seat(games, deed.accepted_by, deed.actor.id) != NULL;
    if (!override || !(is_playing ? override->for_players : override->for_outsiders) ||
        check_current(games, &deed.item) != RESULT_OK || check_current(games, &deed.target) != RESULT_OK)
        return;
    things_fill_in_partner(steward_draft(games), &deed);
    Call call = call_about(deed.accepted_by, "accepted", deed.action, &deed);
    call.forgives_errors = !is_playing;
    instances_call(games, &call);
}

void petitions_hear_deed(Games *games, const DeedMessage *deed) {
    if (deed->accepted_by) {
        hear_accepted(games, *deed);
        return;
    }
    const ObjectState *holder = id_equal(deed->item.holder, deed->actor.id) ? &deed->actor : &deed->target;
    if (deed->item.lent) loans_observe(games, &deed->item, holder, &deed->actor);
    fitting_hear_deed(games, deed);
    sequels_follow(games);
    Keys joined = record_owners(records_for(steward_draft(games), RECORD_KIND_SEAT, deed->actor.id.value));
    ARRAY_EACH (instance, &joined) {
        Call call = call_about(*instance, NULL, "done", deed);
        if (steward_seat(games, *instance, deed->actor.id)) instances_call(games, &call);
        sequels_follow(games);
    }
    array_free(&joined);
}
