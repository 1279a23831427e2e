#include "server/monitor/metrics.h"

#include "server/monitor/exposition.h"

static void expose_ticks(const Pulse *pulse, Buffer *out) {
    expose_histogram(
        out, "tusk_tick_seconds",
        "The main thread's work for each 50 ms tick, with the packets and completions before it.",
        &pulse->work);
    expose_gauge(out, "tusk_tick_longest_seconds", "The most work for one tick so far.",
                 (double)pulse->work.longest_us / 1e6);
    expose_histogram(out, "tusk_tick_delay_seconds", "How late each tick began.", &pulse->delays);
}

static void expose_node(const Node *node, Buffer *out) {
    const NodeCounts *counts = node_counts(node);
    expose_gauge(out, "tusk_objects", "Items, containers and avatars that this node has loaded.",
                 (double)world_count(node_masters(node)));
    expose_gauge(out, "tusk_rooms", "Homes and arenas that this node has loaded.",
                 (double)node_loaded_room_count(node));
    expose_heading(out, "tusk_actions_total", "counter",
                   "Actions of this node's players, by where they are decided.");
    expose_labelled(out, "tusk_actions_total", "decided", "here", (double)counts->local_actions);
    expose_labelled(out, "tusk_actions_total", "decided", "elsewhere", (double)counts->forwarded_actions);
    expose_counter(out, "tusk_trades_total", "Trades decided.", (double)counts->trades);
    expose_counter(out, "tusk_reply_timeouts_total", "Replies from other nodes that timed out.",
                   (double)counts->timeouts);
    expose_heading(out, "tusk_migrations_total", "counter", "Players handed between nodes.");
    expose_labelled(out, "tusk_migrations_total", "direction", "in", (double)counts->migrations_in);
    expose_labelled(out, "tusk_migrations_total", "direction", "out", (double)counts->migrations_out);
}

static void expose_games(const Games *games, Buffer *out) {
    size_t subgames = 0, instances = 0;
    while (games_package_at(games, subgames)) subgames++;
    for (InstanceInfo info; games_instance_at(games, instances, &info);) instances++;
    expose_gauge(out, "tusk_subgames", "Subgames that are loaded.", (double)subgames);
    expose_gauge(out, "tusk_subgame_instances", "Subgame instances in the world.", (double)instances);
    expose_counter(out, "tusk_subgame_faults_total", "Errors in subgames' scripts.",
                   (double)games_counts(games)->faults);
}

static void expose_wildlife(const Wildlife *wildlife, Buffer *out) {
    const EcoRules *rules = wildlife_rules(wildlife);
    expose_heading(out, "tusk_animals", "gauge", "Wild animals in the world.");
    for (int i = 0; i < rules->species_count; i++)
        expose_labelled(out, "tusk_animals", "species", rules->species[i].name,
                        wildlife_census(wildlife)->species[i].count);
}

static void expose_cluster(const Directory *directory, Buffer *out) {
    int members = 0;
    for (Slot slot = 0; slot < MEMBERS_MAX; slot++) members += directory->members[slot].epoch != 0;
    expose_gauge(out, "tusk_cluster_members", "Servers that hold a lease.", members);
    expose_gauge(out, "tusk_cluster_linked_members", "Servers that this one can reach, itself included.",
                 __builtin_popcountll(directory->linked_nodes | directory->linked_edges));
    expose_gauge(out, "tusk_cells", "Cells that this node owns.",
                 directory->members[THIS_MEMBER].status.cells);
}

void metrics_of_host(Host *host, Buffer *out) {
    const Core *core = host_core(host);
    expose_ticks(host_pulse(host), out);
    expose_gauge(out, "tusk_players", "Players connected to this server.",
                 core_edge(core) ? (double)edge_player_count(core_edge(core)) : 0);
    if (core_edge(core))
        expose_gauge(out, "tusk_flush_interval_seconds",
                     "How long news waits for a player's turn. It grows under load.",
                     edge_flush_interval_ms(core_edge(core)) / 1000.0);
    expose_gauge(out, "tusk_store_waiting_requests", "Requests that the store has not yet answered.",
                 (double)store_thread_pending(host_store(host)));
    expose_counter(out, "tusk_store_failures_total", "Batches that the store could not commit.",
                   (double)store_thread_failures(host_store(host)));
    if (core_node(core)) expose_node(core_node(core), out);
    if (core_games(core)) expose_games(core_games(core), out);
    if (core_wildlife(core)) expose_wildlife(core_wildlife(core), out);
    if (host_is_in_cluster(host)) expose_cluster(core_directory(core), out);
}

void metrics_of_backups(const BackupRecord *record, Buffer *out) {
    expose_gauge(out, "tusk_backup_timestamp_seconds",
                 "When the newest scheduled backup was made; 0 if never.", (double)record->newest);
    expose_counter(out, "tusk_backup_failures_total", "Scheduled backups that failed.",
                   (double)record->failures);
}
