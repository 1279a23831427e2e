#include "server/admin/spot.h"

#include "common/base/text.h"

#include <strings.h>

enum { SEARCH_CM = 10 * CM_PER_TILE };

bool spot_read_point(const char *x, const char *y, Point *point) {
    double across, down;
    if (!x || !y || !text_to_double(x, &across) || !text_to_double(y, &down)) return false;
    *point = (Point){metres_to_cm(across), metres_to_cm(down)};
    return true;
}

static bool find_map(const Atlas *atlas, const char *title, uint32_t *index) {
    for (*index = 0; *index < atlas_place_count(atlas); ++*index) {
        if (!atlas_is_template(atlas, *index) && strcasecmp(atlas_place(atlas, *index)->title, title) == 0)
            return true;
    }
    return false;
}

bool spot_aim(Call *call, Point point, const char *map) {
    const Atlas *atlas = host_atlas(call->admin->host);
    if (map && !find_map(atlas, map, &call->favour.place)) {
        call_fail(call, "There is no map called %s.", map);
        return false;
    }
    const Place *place = atlas_place(atlas, call->favour.place);
    if (collision_nearest_free(place->collision, point, SEARCH_CM, &call->favour.point)) return true;
    call_fail(call, "There is no free ground in %s near there.", place->title);
    return false;
}

CallOutcome spot_report(Call *call, const char *what, uint32_t place, Point point) {
    return call_succeed(call, "%s is now in %s at %.1f, %.1f.", what,
                        atlas_place(host_atlas(call->admin->host), place)->title, cm_to_metres(point.x),
                        cm_to_metres(point.y));
}
