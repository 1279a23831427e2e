/* Players who only walk: the town and the crowd, beside Colyseus. */
#include "tests/bench/load/bench.h"

#include <stdio.h>

enum {
    SMALL_TOWN = 500,
    LARGE_TOWN = 10000,
    CROWD = 300,
    CROWD_SIDE = 14,
    SECONDS = 15,
    ENDURANCE_SECONDS = 120
};

static void describe_walking(const Measured *measured) {
    measured_describe(measured);
    sheet_figure("cpu_ms_per_player_s", "CPU-ms a player-second", measured_cpu_ms_per_player_s(measured));
    sheet_figure("speed_m_s", "speed that the watchers see, m/s",
                 measured_part(measured, "view", "speed_m_s"));
    sheet_figure("message_bytes_per_player_s", "bytes of messages a player-second",
                 measured_per_player_s(measured, "bytes_down"));
    sheet_figure("move_samples", "legs timed", measured_part(measured, "move_ms", "samples"));
    sheet_figure("move_ms_p50", "move_ms p50", measured_part(measured, "move_ms", "p50"));
    sheet_figure("move_ms_p90", "move_ms p90", measured_part(measured, "move_ms", "p90"));
    sheet_figure("move_ms_max", "move_ms max", measured_part(measured, "move_ms", "max"));
}

/* Each size has targets of its own. */
static void judge_walking(const Measured *measured, bool is_small_town, bool is_large_town) {
    sheet_target_if(is_large_town, "move_ms_p99", "move_ms p99", measured_part(measured, "move_ms", "p99"),
                    UNDER, 250);
    sheet_target_if(is_small_town, "flush_ms", "longest that events may wait, ms", measured->flush_ms,
                    AT_MOST, 50);
    sheet_target_if(is_small_town, "bytes_per_player_s", "bytes on the wire a player-second",
                    measured_per_player_s(measured, "wire_bytes_down"), UNDER, 1500);
    sheet_target_if(is_large_town, "peak_mb", "peak memory, MB", measured->peak_mb, UNDER, 500);
}

/* It returns our CPU a player, as a share of the peer's. */
static double compare_with(const cJSON *colyseus, const Measured *measured) {
    double theirs = peer_figure(colyseus, "cpu_ms_per_player_s");
    sheet_figure("peer_players", "Colyseus: players", peer_figure(colyseus, "players"));
    sheet_figure("peer_cpu_ms_per_player_s", "Colyseus: CPU-ms a player-second", theirs);
    sheet_figure("peer_bytes_per_player_s", "Colyseus: bytes a player-second",
                 peer_figure(colyseus, "bytes_down_per_player_s"));
    sheet_figure("peer_mb", "Colyseus: memory, MB", peer_figure(colyseus, "rss_mb"));
    sheet_figure("peer_tick_hz", "Colyseus: ticks a second, of 20", peer_figure(colyseus, "tick_hz"));
    return measured_cpu_ms_per_player_s(measured) / theirs;
}

static void town_of(const Wishes *wishes, int players) {
    bool is_small = players == SMALL_TOWN, is_large = players >= LARGE_TOWN;
    Trial trial = {"town", players, wish_or(wishes->seconds, is_large ? ENDURANCE_SECONDS : SECONDS)};
    char key[32];
    snprintf(key, sizeof key, "town_%d", players);
    sheet_section(key, "town: %d players for %d s, on a square of %d m", players, trial.seconds,
                  town_side(players));
    Measured measured = trial_run_alone(trial, town_write(players, 0), scratch_folder());
    describe_walking(&measured);
    judge_walking(&measured, is_small, is_large);
    sheet_target_if(is_large && trial.seconds >= ENDURANCE_SECONDS, "dropped", "players dropped",
                    json_number(measured.report, "dropped"), AT_MOST, 0);
    double share = compare_with(peer_colyseus(wishes, "town", SMALL_TOWN), &measured);
    sheet_target_if(is_small || is_large, "cpu_to_peer", "CPU a player, as a share of Colyseus's", share,
                    AT_MOST, is_small ? 0.25 : 0.1);
}

void bench_town(const Wishes *wishes) {
    town_of(wishes, wish_or(wishes->players, SMALL_TOWN));
    if (!wishes->players) town_of(wishes, LARGE_TOWN);
}

void bench_crowd(const Wishes *wishes) {
    static const Thing square[] = {{"Square", "spawn", 0, 0, CROWD_SIDE, CROWD_SIDE}};
    Trial trial = {"crowd", wish_or(wishes->players, CROWD), wish_or(wishes->seconds, SECONDS)};
    sheet_section("crowd", "crowd: %d players for %d s, all in view", trial.players, trial.seconds);
    const char *map = plan_write(PLAN(CROWD_SIDE, square), scratch_folder(), "crowd.tmx");
    Measured measured = trial_run_alone(trial, map, scratch_folder());
    describe_walking(&measured);
    judge_walking(&measured, false, false);
    double share = compare_with(peer_colyseus(wishes, "crowd", CROWD), &measured);
    sheet_target_if(trial.players == CROWD, "cpu_to_peer", "CPU a player, as a share of Colyseus's", share,
                    AT_MOST, 0.5);
}
