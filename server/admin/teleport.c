/* `teleport`: moves a player to a point, or to another player. */
#include "server/admin/teleport.h"

#include "common/base/text.h"

#include <strings.h>

enum { WORDS_MAX = 4, LANDING_SEARCH_CM = 10 * CM_PER_TILE };

static const Atlas *atlas_of(const Call *call) {
    return host_atlas(call->admin->host);
}

static CallOutcome has_moved(Call *call, const FavourDoneMessage *done) {
    return call_succeed(call, "%s is now in %s at %.1f, %.1f.", call->subject.name,
                        atlas_place(atlas_of(call), done->place)->title, cm_to_metres(done->point.x),
                        cm_to_metres(done->point.y));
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

static bool find_map(const Atlas *atlas, const char *title, uint32_t *index) {
    for (*index = 0; *index < atlas_place_count(atlas); ++*index) {
        if (!atlas_is_template(atlas, *index) && strcasecmp(atlas_place(atlas, *index)->title, title) == 0)
            return true;
    }
    return false;
}

static CallOutcome to_point(Call *call, const char *traveller, Point point, const char *map) {
    FavourMessage *favour = &call->favour;
    if (map && !find_map(atlas_of(call), map, &favour->place))
        return call_fail(call, "There is no map called %s.", map);
    const Place *place = atlas_place(atlas_of(call), favour->place);
    if (!collision_nearest_free(place->collision, point, LANDING_SEARCH_CM, &favour->point))
        return call_fail(call, "There is no free ground in %s near there.", place->title);
    return call_find_player(call, traveller, move_subject);
}

static bool read_point(const char *x, const char *y, Point *point) {
    double across, down;
    if (!x || !y || !text_to_double(x, &across) || !text_to_double(y, &down)) return false;
    *point = (Point){metres_to_cm(across), metres_to_cm(down)};
    return true;
}

CallOutcome teleport_command(Call *call) {
    const char *words[WORDS_MAX + 1] = {0}, *self = call->caller.peer ? call->caller.name : NULL;
    size_t count = 0;
    while (count <= WORDS_MAX && (words[count] = text_next_word(&call->arguments))) count++;
    Point point;
    if (count > WORDS_MAX) return CALL_MISUSED;
    if (read_point(words[1], words[2], &point)) return to_point(call, words[0], point, words[3]);
    if (read_point(words[0], words[1], &point))
        return self && !words[3] ? to_point(call, self, point, words[2]) : CALL_MISUSED;
    if (count == 2) return to_player(call, words[0], words[1]);
    return self && count == 1 ? to_player(call, self, words[0]) : CALL_MISUSED;
}
