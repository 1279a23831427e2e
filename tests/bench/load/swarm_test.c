/* What makes the swarm cheap must leave it playing, and the checks that keep it honest must be able to fail.
 */
#include "client/bot/sieve.h"
#include "client/bot/watcher.h"
#include "tests/bench/load/checks.h"
#include "tests/e2e/stage.h"

enum { SELF = 1, OTHER = 2, CROWD = 12 };

#define SECOND_US INT64_C(1000000)

static ObjectState avatar(uint64_t id, int32_t from_x, int64_t start_ms) {
    Motion leg = {.from = {from_x, 0}, .to = {from_x + 800, 0}, .start_ms = start_ms, .speed_cm_s = 400};
    return (ObjectState){.id = {id}, .object_class = OBJECT_CLASS_AVATAR, .motion = leg};
}

static void show(Watcher *watcher, OccurrenceKind kind, ObjectState state, int64_t now_us) {
    watcher_see(watcher, &(Occurrence){kind, .id = state.id, .state = state, .motion = state.motion}, now_us);
}

static void each_new_leg_of_a_known_player_is_timed_once_however_it_comes(void **state) {
    (void)state;
    Watch watch = {0};
    Watcher *watcher = watch_add_watcher(&watch);
    Trail trail = {.avatar = {OTHER}};
    id_map_put(&watch.trails, OTHER, &trail);
    ObjectState legs[] = {avatar(OTHER, 0, 1000), avatar(OTHER, 800, 3000), avatar(OTHER, 1600, 5000)};
    for (size_t i = 0; i < COUNT_OF(legs); i++)
        assert_true(trail_follow(&trail, &legs[i], 1000 * legs[i].motion.start_ms));
    show(watcher, OCCURRENCE_KIND_SCENE, avatar(SELF, 0, 1), 0);
    show(watcher, OCCURRENCE_KIND_OBJECT, avatar(SELF, 0, 1), 0);
    show(watcher, OCCURRENCE_KIND_OBJECT, legs[0], 2 * SECOND_US);
    show(watcher, OCCURRENCE_KIND_WALK, legs[1], 3 * SECOND_US + SECOND_US / 10);
    show(watcher, OCCURRENCE_KIND_OBJECT, legs[1], 4 * SECOND_US);
    show(watcher, OCCURRENCE_KIND_OBJECT, legs[2], 7 * SECOND_US + SECOND_US / 10);
    show(watcher, OCCURRENCE_KIND_GONE, legs[2], 8 * SECOND_US);

    const Observations *seen = &watch.seen;
    assert_true(seen->enters == 1 && seen->leaves == 1 && seen->move_times.total == 2);
    assert_float_equal(histogram_percentile_ms(&seen->move_times, 0.5), 100, 2);
    assert_float_equal(histogram_percentile_ms(&seen->move_times, 1), 2100, 42);
    /* The last leg came 2 s late, which halves the speed whatever the leg itself claims. */
    assert_true(seen->walked_cm == 800 && seen->walked_us == 4 * SECOND_US);
    watch_free(&watch);
}

static void a_run_counts_only_if_every_figure_is_that_of_the_workload(void **state) {
    (void)state;
    static const char good[] =
        "{\"connected\":500,\"dropped\":0,\"seconds\":10,\"legs\":2000,\"view\":{\"near\":49,"
        "\"truly_near\":50,\"known\":54,\"enters_per_s\":7,\"leaves_per_s\":7,\"speed_m_s\":4}}";
    static const struct {
        const char *key, *complaint;
        double value;
    } faults[] = {{"connected", "joined", 499},  {"dropped", "dropped", 1},
                  {"legs", "legs", 1000},        {"near", "seen within", 40},
                  {"speed_m_s", "speed", 3},     {"enters_per_s", "coming into view", 0},
                  {"leaves_per_s", "leaving", 0}};
    Error why;
    assert_true(checks_pass(json_of(good), "town", 500, &why));
    assert_false(checks_pass(json_of(good), "crowd", 500, &why));
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const cJSON *report = json_of(good);
        cJSON *figure = cJSON_GetObjectItem(report, faults[i].key);
        if (!figure) figure = cJSON_GetObjectItem(json_at(report, "view"), faults[i].key);
        cJSON_SetNumberHelper(figure, faults[i].value);
        assert_false(checks_pass(report, "town", 500, &why));
        assert_contains(why.text, faults[i].complaint);
    }
}

static const cJSON *watch_a_crowd(const char *view_radius) {
    static const Thing square[] = {{"Square", "spawn", 0, 0, 14, 14}};
    const char *folder = scratch_folder();
    char *settings = memory_format("[world]\nview_radius = %s\n", view_radius);
    Server server =
        server_start_with(ARGS("--fast-passwords", "--data", scratch_folder(), "--subgames", scratch_folder(),
                               "--map", plan_write(PLAN(14, square), folder, "crowd.tmx"), "--config",
                               scratch_write(folder, "tusk.conf", settings)));
    free(settings);
    Finished finished =
        process_run(ARGS(TUSK_BOT, "swarm", "--connect", server.address, "--scenario=crowd", "--players=12",
                         "--watchers=4", "--warm-up=0.3", "--seconds=0.3", "--json"),
                    NULL);
    server_stop(&server);
    return json_of(finished.output);
}

static bool sees_all(const cJSON *report) {
    const cJSON *view = json_at(report, "view");
    return json_number(view, "watchers") == 4 && json_number(view, "near") == CROWD - 1 &&
           json_number(view, "known") == CROWD - 1 && json_number(view, "truly_near") == CROWD - 1;
}

static void watchers_notice_a_server_that_tells_them_of_too_few(void **state) {
    (void)state;
    AWAIT(sees_all(watch_a_crowd("20")));
    const cJSON *report = watch_a_crowd("5");
    assert_true(json_number(json_at(report, "view"), "truly_near") == CROWD - 1);
    Error why;
    assert_false(checks_pass(report, "crowd", CROWD, &why));
    assert_contains(why.text, "seen within 20 m");
}

/* The message that comes out for it, if any. */
static Message strained(Sieve *sieve, Message message) {
    Buffer packet = {0}, kept = {0};
    message_encode(&packet, &message);
    sieve_strain(sieve, buffer_bytes(&packet), &kept);
    WireReader in = {.rest = buffer_bytes(&kept)};
    Message out = {.type = MESSAGE_TYPE_COUNT};
    assert_true(!kept.size || (message_decode(&in, HOP_EDGE_CLIENT, &out) && !in.rest.size));
    buffer_free(&packet);
    buffer_free(&kept);
    return out;
}

static Message item_moved_by(uint64_t actor, uint64_t id, int32_t x, uint64_t holder) {
    return (Message){MESSAGE_UPDATE,
                     .update = {{.id = {id}, .motion.to = {x, 0}, .holder = {holder}},
                                {1, .participants = {{{actor}}, {{id}}}, .participants_count = 2}}};
}

static void a_looter_hears_only_of_itself_and_the_loose_items_near_it(void **state) {
    (void)state;
    Sieve sieve = {.wants_loot = true, .is_placed = true, .self = {SELF}};
    assert_int_equal(strained(&sieve, (Message){MESSAGE_UPDATE, .update.state = avatar(OTHER, 0, 1)}).type,
                     MESSAGE_TYPE_COUNT);
    assert_int_equal(strained(&sieve, (Message){MESSAGE_CLOCK, .clock = {1}}).type, MESSAGE_CLOCK);
    for (uint64_t id = 10; id < 15; id++) {
        Message near = strained(&sieve, item_moved_by(OTHER, id, 100, 0));
        assert_true(near.type == MESSAGE_UPDATE && !near.update.nonce.participants_count);
    }
    assert_int_equal(strained(&sieve, item_moved_by(OTHER, 20, 1500, 0)).type, MESSAGE_TYPE_COUNT);
    assert_int_equal(strained(&sieve, item_moved_by(OTHER, 10, 0, OTHER)).type, MESSAGE_GONE);
    assert_int_equal(strained(&sieve, item_moved_by(OTHER, 10, 0, OTHER)).type, MESSAGE_TYPE_COUNT);
    Message own = {MESSAGE_UPDATE, .update = {avatar(SELF, 0, 2), {1, 2, {{{SELF}, 2}, {{OTHER}, 2}}}}};
    Message passed[] = {strained(&sieve, own), strained(&sieve, item_moved_by(SELF, 11, 0, SELF))};
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        assert_true(passed[i].type == MESSAGE_UPDATE && !passed[i].update.nonce.participants_count);
    assert_int_equal(strained(&sieve, (Message){MESSAGE_GONE, .gone.id = {11}}).type, MESSAGE_GONE);
    sieve_free(&sieve);
}

/* The one watcher could do no more than a share of what is asked here. */
static bool all_loot_and_none_outruns_its_pace(const Server *server) {
    Finished finished = process_run(ARGS(TUSK_BOT, "swarm", "--connect", server->address, "--scenario=loot",
                                         "--players=12", "--watchers=1", "--pace=8", "--seconds=1", "--json"),
                                    NULL);
    const cJSON *report = json_of(finished.output);
    double each = json_number(report, "actions_ok") / CROWD;
    double seconds = json_number(report, "joining_seconds") + json_number(report, "seconds");
    assert_true(each <= 8 * seconds + 1);
    return each >= 2 * seconds;
}

static void sieved_players_loot_at_their_pace(void **state) {
    (void)state;
    Server server = server_start_with(ARGS("--fast-passwords", "--data", scratch_folder(), "--subgames",
                                           scratch_folder(), "--map", town_write(CROWD, 4 * CROWD)));
    AWAIT(all_loot_and_none_outruns_its_pace(&server));
    server_stop(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_new_leg_of_a_known_player_is_timed_once_however_it_comes),
        cmocka_unit_test(a_run_counts_only_if_every_figure_is_that_of_the_workload),
        cmocka_unit_test(watchers_notice_a_server_that_tells_them_of_too_few),
        cmocka_unit_test(a_looter_hears_only_of_itself_and_the_loose_items_near_it),
        cmocka_unit_test(sieved_players_loot_at_their_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
