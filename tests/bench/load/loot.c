/* Players who move items as fast as they can, beside bare SQLite on the same disk. */
#include "tests/bench/load/bench.h"

#define PACE "5.25"

enum { PLAYERS = 2000, ITEMS_PER_PLAYER = 2, SECONDS = 15, ENOUGH_ACTIONS_PER_S = 10000 };

static void audit(const char *data, int items) {
    Finished finished = process_run(ARGS(TUSK_SERVER, "audit", "--data", data, "--json"), NULL);
    if (finished.status != 0 || json_number(json_of(finished.output), "items") != items) {
        sheet_disqualify("the audit should find %d items and no problem: %s", items, finished.output);
    } else {
        sheet_note("the audit finds all %d items, and no problem", items);
    }
}

static void describe_looting(const Measured *measured) {
    measured_describe(measured);
    sheet_figure("peak_mb", "peak memory, MB", measured->peak_mb);
    sheet_figure("flush_ms", "longest that events may wait, ms", measured->flush_ms);
    sheet_figure("bytes_per_player_s", "bytes on the wire a player-second",
                 measured_per_player_s(measured, "wire_bytes_down"));
    sheet_figure("items_known", "items that a watcher knows", measured_part(measured, "view", "items"));
    sheet_figure("item_changes_per_s", "  changes to them that it sees, a second",
                 measured_part(measured, "view", "item_changes_per_s"));
    sheet_figure("actions_failed", "actions refused, in all",
                 json_number(measured->report, "actions_failed"));
    sheet_figure("action_ms_p50", "action_ms p50", measured_part(measured, "action_ms", "p50"));
    sheet_figure("action_ms_p90", "action_ms p90", measured_part(measured, "action_ms", "p90"));
    sheet_figure("action_ms_max", "action_ms max", measured_part(measured, "action_ms", "max"));
}

static double actions_per_s(const Measured *measured) {
    return json_number(measured->report, "actions_ok") / json_number(measured->report, "seconds");
}

static Measured run_and_audit(Trial trial, const char *data) {
    int items = ITEMS_PER_PLAYER * trial.players;
    Measured measured = trial_run_alone(trial, town_write(trial.players, items), data);
    audit(data, items);
    describe_looting(&measured);
    sheet_figure("cpu_us_per_action", "CPU-us an action", 1e6 * measured.cores / actions_per_s(&measured));
    return measured;
}

static void flat_out(const Wishes *wishes, Trial trial) {
    sheet_section("loot", "loot: %d players, with two items each, as fast as they can for %d s",
                  trial.players, trial.seconds);
    const char *data = scratch_folder();
    Measured measured = run_and_audit(trial, data);
    bool has_targets = trial.players == PLAYERS;
    sheet_target_if(has_targets, "action_ms_p99", "action_ms p99",
                    measured_part(&measured, "action_ms", "p99"), UNDER, 100);
    double rate = actions_per_s(&measured);
    double bare = wishes->without_peers ? NAN : bare_sqlite_rate(data);
    sheet_figure("peer_per_s", "bare SQLite: transfers a second", bare);
    sheet_figure("rate_to_peer", "actions, as a share of those", rate / bare);
    sheet_target_if(has_targets, "actions_per_s", "durable actions a second", rate, AT_LEAST,
                    fmin(ENOUGH_ACTIONS_PER_S, round(bare / 4)));
}

/* Flat out, each player always has an action waiting, so its time is only the players over the rate. This
 * shows how prompt the answers are at a little over the target's rate. */
static void paced(Trial trial) {
    sheet_section("loot_paced",
                  "loot, paced: the same, at " PACE " actions a player-second; it has no target");
    trial.flag = "--pace=" PACE;
    Measured measured = run_and_audit(trial, scratch_folder());
    sheet_figure("action_ms_p99", "action_ms p99", measured_part(&measured, "action_ms", "p99"));
    sheet_figure("offered_per_s", "actions offered, a second", strtod(PACE, NULL) * trial.players);
    sheet_figure("actions_per_s", "durable actions a second", actions_per_s(&measured));
}

void bench_loot(const Wishes *wishes) {
    Trial trial = {"loot", wish_or(wishes->players, PLAYERS), wish_or(wishes->seconds, SECONDS)};
    flat_out(wishes, trial);
    paced(trial);
}
