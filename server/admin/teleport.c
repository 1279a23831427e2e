/* `teleport`: moves a player to a point, or to another player. */
#include "server/admin/teleport.h"

#include "common/base/text.h"
#include "server/admin/spot.h"

enum { WORDS_MAX = 4 };

static CallOutcome has_moved(Call *call, const FavourDoneMessage *done) {
    return spot_report(call, call->subject.name, done->place, done->point);
}

static CallOutcome move_subject(Call *call) {
    call->favour.kind = FAVOUR_KIND_TELEPORT;
    return call_ask_favour(call, has_moved);
}

/* Who may be in a room is for its subgame to say. */
static CallOutcome destination_was_located(Call *call, const FavourDoneMessage *done) {
    if (place_room_number(done->place))
        return call_fail(call, "%s is in a private room.", call->subject.name);
    call->favour.place = done->place;
    call->favour.point = done->point;
    return call_find_player(call, call->text, move_subject);
}

static CallOutcome locate_subject(Call *call) {
    call->favour.kind = FAVOUR_KIND_LOCATE;
    return call_ask_favour(call, destination_was_located);
}

static CallOutcome to_player(Call *call, const char *traveller, const char *destination) {
    call->text = traveller;
    return call_find_player(call, destination, locate_subject);
}

static CallOutcome to_point(Call *call, const char *traveller, Point point, const char *map) {
    return spot_aim(call, point, map) ? call_find_player(call, traveller, move_subject) : CALL_FAILED;
}

CallOutcome teleport_command(Call *call) {
    const char *words[WORDS_MAX + 1] = {0}, *self = call->caller.peer ? call->caller.name : NULL;
    size_t count = 0;
    while (count <= WORDS_MAX && (words[count] = text_next_word(&call->arguments))) count++;
    Point point;
    if (count > WORDS_MAX) return CALL_MISUSED;
    if (spot_read_point(words[1], words[2], &point)) return to_point(call, words[0], point, words[3]);
    if (spot_read_point(words[0], words[1], &point))
        return self && !words[3] ? to_point(call, self, point, words[2]) : CALL_MISUSED;
    if (count == 2) return to_player(call, words[0], words[1]);
    return self && count == 1 ? to_player(call, self, words[0]) : CALL_MISUSED;
}
