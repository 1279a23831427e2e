/* Walking by keys: as far as the way is clear, then along the wall or round its corner. */
#include "client/session/state.h"

enum {
    PROBE_CM = 5,
    CLEARANCE_CM = 10,
    RUN_CM = 800,
    SLIDE_CM = 30, /* Short, so that the wanted direction is soon tried again. */
    SIDESTEP_CM = 45,
};

/* The distance is that along the axis that the direction is nearer to. */
static Point along(Point from, Point direction, int32_t distance_cm) {
    int64_t longer = llabs(abs(direction.x) > abs(direction.y) ? direction.x : direction.y);
    if (!longer) return from;
    return (Point){from.x + (int32_t)((int64_t)direction.x * distance_cm / longer),
                   from.y + (int32_t)((int64_t)direction.y * distance_cm / longer)};
}

static int32_t free_run_cm(const Collision *collision, Point from, Point direction, int32_t most_cm) {
    int32_t run_cm = 0;
    while (run_cm < most_cm &&
           collision_line_is_free(collision, along(from, direction, run_cm),
                                  along(from, direction, run_cm + PROBE_CM + CLEARANCE_CM))) {
        run_cm += PROBE_CM;
    }
    /* At an odd angle the probes stray from the straight line, which is what the server checks. */
    while (run_cm && !collision_line_is_free(collision, from, along(from, direction, run_cm)))
        run_cm -= PROBE_CM;
    return run_cm;
}

static Point slide(const Collision *collision, Point from, Point diagonal) {
    Point across = {diagonal.x, 0}, down = {0, diagonal.y};
    int32_t across_cm = free_run_cm(collision, from, across, SLIDE_CM),
            down_cm = free_run_cm(collision, from, down, SLIDE_CM);
    return across_cm >= down_cm ? along(from, across, across_cm) : along(from, down, down_cm);
}

/* So that a doorway missed by a little still lets the player in. */
static Point sidestep(const Collision *collision, Point from, Point direction) {
    for (int32_t aside_cm = PROBE_CM; aside_cm <= SIDESTEP_CM; aside_cm += PROBE_CM) {
        for (int side = -1; side <= 1; side += 2) {
            Point aside = along(from, (Point){direction.y * side, direction.x * side}, aside_cm);
            if (collision_line_is_free(collision, from, aside) &&
                free_run_cm(collision, aside, direction, SLIDE_CM) == SLIDE_CM)
                return aside;
        }
    }
    return from;
}

Point steering_next_point(const Collision *collision, Point from, Point direction) {
    int32_t run_cm = free_run_cm(collision, from, direction, RUN_CM);
    if (run_cm) return along(from, direction, run_cm);
    Point axis = abs(direction.x) > abs(direction.y) ? (Point){direction.x, 0} : (Point){0, direction.y};
    bool is_diagonal = 2 * (int64_t)abs(direction.x + direction.y - axis.x - axis.y) > abs(axis.x + axis.y);
    if (is_diagonal) return slide(collision, from, direction);
    run_cm = free_run_cm(collision, from, axis, SLIDE_CM);
    return run_cm ? along(from, axis, run_cm) : sidestep(collision, from, axis);
}
