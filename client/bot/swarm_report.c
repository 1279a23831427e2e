#include "client/bot/swarm.h"
#include "common/base/json.h"

#include <inttypes.h>

static void add_percentiles(cJSON *json, const char *key, const Histogram *histogram) {
    cJSON *times = cJSON_AddObjectToObject(json, key);
    cJSON_AddNumberToObject(times, "p50", histogram_percentile_ms(histogram, 0.5));
    cJSON_AddNumberToObject(times, "p90", histogram_percentile_ms(histogram, 0.9));
    cJSON_AddNumberToObject(times, "p99", histogram_percentile_ms(histogram, 0.99));
    cJSON_AddNumberToObject(times, "max", histogram_percentile_ms(histogram, 1));
    cJSON_AddNumberToObject(times, "samples", (double)histogram->total);
}

/* To two places, and 0 if there is nothing to divide by. */
static double mean(uint64_t sum, double count) {
    return count > 0 ? round(100 * (double)sum / count) / 100 : 0;
}

static double speed_m_s(const Observations *seen) {
    return mean(seen->walked_cm, (double)seen->walked_us / 1e6 * CM_PER_TILE);
}

static void add_view(cJSON *json, const SwarmReport *report) {
    const Observations *seen = &report->seen;
    double looks = (double)seen->looks, watched_seconds = report->watchers * report->seconds;
    cJSON *view = cJSON_AddObjectToObject(json, "view");
    cJSON_AddNumberToObject(view, "watchers", report->watchers);
    cJSON_AddNumberToObject(view, "known", mean(seen->known, looks));
    cJSON_AddNumberToObject(view, "near", mean(seen->near, looks));
    cJSON_AddNumberToObject(view, "truly_near", mean(seen->truly_near, looks));
    cJSON_AddNumberToObject(view, "items", mean(seen->items, looks));
    cJSON_AddNumberToObject(view, "enters_per_s", mean(seen->enters, watched_seconds));
    cJSON_AddNumberToObject(view, "leaves_per_s", mean(seen->leaves, watched_seconds));
    cJSON_AddNumberToObject(view, "item_changes_per_s", mean(seen->item_changes, watched_seconds));
    cJSON_AddNumberToObject(view, "speed_m_s", speed_m_s(seen));
}

void swarm_print_json(const SwarmReport *report) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "connected", report->connected);
    cJSON_AddNumberToObject(json, "dropped", report->dropped);
    cJSON_AddNumberToObject(json, "visits", report->visits);
    cJSON_AddNumberToObject(json, "joining_seconds", report->joining_seconds);
    cJSON_AddNumberToObject(json, "seconds", report->seconds);
    cJSON_AddNumberToObject(json, "cpu_seconds", round(1000 * report->cpu_seconds) / 1000);
    cJSON_AddNumberToObject(json, "actions_ok", (double)report->actions_ok);
    cJSON_AddNumberToObject(json, "actions_failed", (double)report->actions_failed);
    cJSON_AddNumberToObject(json, "legs", (double)report->legs);
    cJSON_AddNumberToObject(json, "bytes_down", (double)report->bytes_down);
    cJSON_AddNumberToObject(json, "wire_bytes_down", (double)report->traffic.bytes_down);
    cJSON_AddNumberToObject(json, "datagrams_down", (double)report->traffic.datagrams_down);
    cJSON_AddNumberToObject(json, "datagrams_up", (double)report->traffic.datagrams_up);
    add_percentiles(json, "action_ms", &report->action_times);
    add_percentiles(json, "move_ms", &report->seen.move_times);
    add_view(json, report);
    json_print_line(json);
}

static void print_times(const char *what, const Histogram *times) {
    if (times->total)
        printf("%s: median %.1f ms, 99th percentile %.1f ms\n", what, histogram_percentile_ms(times, 0.5),
               histogram_percentile_ms(times, 0.99));
}

void swarm_print_text(const SwarmReport *report) {
    const Observations *seen = &report->seen;
    printf("%d players for %.1f s, %d dropped\n%" PRIu64 " actions done, %" PRIu64 " refused\n%" PRIu64
           " bytes received\n",
           report->connected, report->seconds, report->dropped, report->actions_ok, report->actions_failed,
           report->bytes_down);
    print_times("an action's outcome", &report->action_times);
    print_times("a step, until others see it", &seen->move_times);
    if (seen->looks)
        printf("a player sees %.1f others within %d m\n", mean(seen->near, (double)seen->looks),
               WATCHED_RADIUS_CM / CM_PER_TILE);
}
