#include "tests/bench/load/checks.h"

#include "tests/support/process.h"

#include <string.h>

enum { FULL_TOWN_PLAYERS = 300 }; /* A smaller town is mostly edge, where views are cut off. */

static bool is_between(const char *what, double value, double least, double most, Error *why) {
    return (value >= least && value <= most) ||
           error_set(why, "%s: %.4g, and should be from %.4g to %.4g", what, value, least, most);
}

static bool is_some(const char *what, double value, Error *why) {
    return value > 0 || error_set(why, "there were no %s", what);
}

/* Those who have only just come near are not known yet. */
static bool views_are_whole(const cJSON *view, Error *why) {
    double truly_near = json_number(view, "truly_near");
    return is_between("others seen within 20 m", json_number(view, "near"), 0.93 * truly_near,
                      1.07 * truly_near, why);
}

static bool all_walk(const cJSON *report, double least_legs_per_s, Error *why) {
    double player_seconds = json_number(report, "connected") * json_number(report, "seconds");
    return is_between("the speed seen, in m/s", json_number(json_at(report, "view"), "speed_m_s"), 3.7, 4.3,
                      why) &&
           is_between("legs a player-second", json_number(report, "legs") / player_seconds, least_legs_per_s,
                      1.4 * least_legs_per_s, why);
}

static bool is_a_town(const cJSON *view, Error *why) {
    return is_between("others within 20 m", json_number(view, "truly_near"), 40, 60, why) &&
           is_some("players coming into view", json_number(view, "enters_per_s"), why) &&
           is_some("players leaving the view", json_number(view, "leaves_per_s"), why);
}

static bool is_looting(const cJSON *report, Error *why) {
    const cJSON *view = json_at(report, "view");
    return is_some("actions done", json_number(report, "actions_ok"), why) &&
           is_some("changes to items seen", json_number(view, "item_changes_per_s"), why) &&
           is_between("items known", json_number(view, "items"), json_number(view, "truly_near"), 1000, why);
}

bool checks_pass(const cJSON *report, const char *scenario, int players, Error *why) {
    const cJSON *view = json_at(report, "view");
    if (!is_between("players who joined", json_number(report, "connected"), players, players, why) ||
        !is_between("players dropped", json_number(report, "dropped"), 0, 0, why) ||
        !views_are_whole(view, why))
        return false;
    if (strcmp(scenario, "loot") == 0) return is_looting(report, why);
    if (strcmp(scenario, "crowd") == 0) {
        return is_between("others known", json_number(view, "known"), players - 1, players - 1, why) &&
               all_walk(report, 0.48, why);
    }
    return players < FULL_TOWN_PLAYERS || (is_a_town(view, why) && all_walk(report, 0.35, why));
}
