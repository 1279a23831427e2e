/* `figures`: the subgames' puppets. */
#include "server/admin/figures.h"

#include "server/subgame/route.h"

#include <inttypes.h>

enum { FIGURES_LISTED = 50 };

typedef struct {
    ObjectId id;
    Figure figure;
} Listed;

static void describe_whereabouts(Call *call, const Figure *figure) {
    const Host *host = call->admin->host;
    const char *place = *figure->spot.place ? figure->spot.place : atlas_place(host_atlas(host), 0)->title;
    Point at = route_position(figure, host_now_ms(host));
    buffer_format(&call->reply, " in %s at %.1f, %.1f: %s", place, cm_to_metres(at.x), cm_to_metres(at.y),
                  route_end_ms(figure) > host_now_ms(host) ? "walk" : pose_name(figure->mien.pose));
}

static void describe(Call *call, const Listed *listed) {
    const Figure *figure = &listed->figure;
    buffer_format(&call->reply, "  %" PRIu64 ": %s%s(%s of %s)", listed->id.value, figure->name,
                  *figure->name ? " " : "", figure->type, figure->game);
    describe_whereabouts(call, figure);
    if (figure->engaged_by) buffer_format(&call->reply, ", engaged by game:%" PRIu64, figure->engaged_by);
    buffer_format(&call->reply, "\n");
}

static int by_id(const void *left, const void *right) {
    uint64_t a = ((const Listed *)left)->id.value, b = ((const Listed *)right)->id.value;
    return (a > b) - (a < b);
}

/* Everyone's if `owner` is nobody. */
static void list(Call *call, ObjectId owner) {
    ARRAY(Listed) oldest = {0};
    size_t cursor = 0, count = 0;
    for (Listed next; games_next_figure(call_games(call), &cursor, &next.id, &next.figure);) {
        if (owner.value && !id_equal(next.figure.mien.owner, owner)) continue;
        count++;
        if (oldest.count == FIGURES_LISTED && by_id(&next, &oldest.items[oldest.count - 1]) > 0) continue;
        if (oldest.count == FIGURES_LISTED) oldest.count--;
        array_push(&oldest, next);
        array_sort(&oldest, by_id);
    }
    buffer_format(&call->reply, "%zu figure%s\n", count, count == 1 ? "" : "s");
    ARRAY_EACH (listed, &oldest) describe(call, listed);
    if (count > oldest.count) buffer_format(&call->reply, "  and %zu more\n", count - oldest.count);
    array_free(&oldest);
}

static CallOutcome list_subjects(Call *call) {
    list(call, call->subject.avatar);
    return CALL_DONE;
}

CallOutcome figures_command(Call *call) {
    const char *name = call_rest_of_line(call);
    return *name ? call_find_account(call, name, list_subjects) : list_subjects(call);
}
