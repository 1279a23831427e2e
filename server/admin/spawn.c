/* `spawn`: makes an item in a player's hand, or on the ground. */
#include "server/admin/spawn.h"

#include "common/base/text.h"
#include "server/admin/spot.h"

static CallOutcome was_given(Call *call, const FavourDoneMessage *done) {
    (void)done;
    return call_succeed(call, "%s now holds a new %s.", call->subject.name, call->favour.type);
}

static CallOutcome give_to_subject(Call *call) {
    call->favour.kind = FAVOUR_KIND_GIVE;
    return call_ask_favour(call, was_given);
}

static CallOutcome was_laid_down(Call *call, const FavourDoneMessage *done) {
    (void)done;
    Error what;
    error_format(&what, "A new %s", call->favour.type);
    return spot_report(call, what.text, call->favour.place, call->favour.point);
}

static CallOutcome lay_down(Call *call, Point point, const char *map) {
    call->favour.kind = FAVOUR_KIND_LAY_DOWN;
    return spot_aim(call, point, map) ? call_ask_favour(call, was_laid_down) : CALL_FAILED;
}

CallOutcome spawn_command(Call *call) {
    enum { TYPE, NAME_OR_X, Y, MAP, STRAY, WORDS };
    const char *words[WORDS];
    for (size_t i = 0; i < WORDS; i++) words[i] = text_next_word(&call->arguments);
    if (!words[TYPE] || words[STRAY]) return CALL_MISUSED;
    const ObjectType *type = types_find(atlas_types(host_atlas(call->admin->host)), words[TYPE]);
    if (!type || type->kind != KIND_ITEM)
        return call_fail(call, "This world has no type of item called %s.", words[TYPE]);
    text_copy_clean(call->favour.type, sizeof call->favour.type, type->name);
    Point point;
    if (spot_read_point(words[NAME_OR_X], words[Y], &point)) return lay_down(call, point, words[MAP]);
    if (words[Y] || (!words[NAME_OR_X] && !call->caller.peer)) return CALL_MISUSED;
    return call_find_player(call, words[NAME_OR_X] ? words[NAME_OR_X] : call->caller.name, give_to_subject);
}
