#include "common/net/classes.h"
#include "common/replication/replicas_transport.h"

enum { COLLECT_EVERY_MS = 1000, MISSED_REPORTS_MAX = 3 };

void replication_free(Replication *replication) {
    for (ClassId class = 0; class < REPLICA_CLASS_COUNT; class ++)
        id_map_free_with_values(&replication->copies[class]);
    array_free(&replication->loose_ends);
}

static ClassId clock_of(const Replication *replication, ClassId class) {
    if (!replication_has(replication, FEATURE_SEPARATE_CLOCKS)) return 0;
    return replication_has(replication, FEATURE_SHARED_CLOCKS) ? replica_classes[class].clock : class;
}

const VirtualClock *replication_clock(const Replication *replication, ClassId class) {
    return &replication->clocks[clock_of(replication, class)];
}

int64_t replication_reading_ms(const Replication *replication, ClassId class) {
    return replication_has(replication, FEATURE_PREDICTION) ? replication_clock(replication, class)->now_ms
                                                            : (int64_t)WIRE_TIME_MAX_MS;
}

Timing replication_timing(const Replication *replication, ClassId class, int64_t stamp_ms) {
    int64_t deadline_ms = stamp_ms + urgency_delay_ms(replica_classes[class].urgency) + DEADLINE_SLACK_MS;
    return replication_clock(replication, class)->now_ms <= deadline_ms ? DEADLINE_MET : DEADLINE_MISSED;
}

Resolution replication_resolution(const Replication *replication, ClassId class, Timing timing) {
    if (!replication_has(replication, FEATURE_MERGE)) return RESOLUTION_REWIND;
    if (!replication_has(replication, FEATURE_REWIND)) return RESOLUTION_MERGE;
    return timing == DEADLINE_MET ? replica_classes[class].on_time : replica_classes[class].late;
}

void replication_hear(Replication *replication, ClassId class, int64_t stamp_ms) {
    VirtualClock *clock = &replication->clocks[class];
    int64_t patience_ms = replica_classes[class].patience_ms;
    bool is_late = replication_timing(replication, class, stamp_ms) == DEADLINE_MISSED;
    if (patience_ms) virtual_clock_note_lateness(clock, is_late, patience_ms, replication->local_ms);
    virtual_clock_hear(clock, stamp_ms, replication->local_ms);
}

unsigned replication_take_notices(Replication *replication) {
    unsigned notices = replication->notices;
    replication->notices = 0;
    return notices;
}

/* A copy is referred to for as long as its referrer's reports go on naming it, a few misses apart. */
static bool is_referred_to(const Replication *replication, ClassId class, const Copy *copy) {
    if (!replication_has(replication, FEATURE_COLLECTION)) return true;
    const ReplicaClass *declared = &replica_classes[class];
    int64_t until_ms = copy->stamp_ms + MISSED_REPORTS_MAX * copy->period_ms + declared->grace_ms;
    if (declared->referrer == class) return replication_clock(replication, class)->now_ms <= until_ms;
    const Copy *referrer = copy_find(replication, declared->referrer, copy->referrer);
    return referrer && referrer->stamp_ms <= until_ms;
}

Copy *copy_kept(const Replication *replication, ClassId class, uint64_t key) {
    return id_map_get(&replication->copies[class], key);
}

const Copy *copy_find(const Replication *replication, ClassId class, uint64_t key) {
    const Copy *copy = copy_kept(replication, class, key);
    return copy && is_referred_to(replication, class, copy) ? copy : NULL;
}

const Copy *copy_next(const Replication *replication, ClassId class, size_t *cursor) {
    for (const Copy *copy; (copy = id_map_next(&replication->copies[class], cursor));) {
        if (is_referred_to(replication, class, copy)) return copy;
    }
    return NULL;
}

Copy *copy_add(Replication *replication, ClassId class, uint64_t key) {
    if (replication->copies[class].count == replica_classes[class].most) return NULL;
    Copy *copy = memory_alloc(1, replica_classes[class].copy_size);
    id_map_put(&replication->copies[class], key, copy);
    return copy;
}

void copy_remove(Replication *replication, ClassId class, uint64_t key) {
    free(id_map_remove(&replication->copies[class], key));
}

static void collect(Replication *replication, ClassId class) {
    ARRAY(uint64_t) garbage = {0};
    size_t cursor = 0;
    for (const Copy *copy; (copy = id_map_next(&replication->copies[class], &cursor));) {
        if (!is_referred_to(replication, class, copy)) array_push(&garbage, copy->key);
    }
    ARRAY_EACH (key, &garbage) copy_remove(replication, class, *key);
    array_free(&garbage);
}

void replication_advance(Replication *replication, int64_t local_ms) {
    replication->local_ms = local_ms;
    for (ClassId class = 0; class < REPLICA_CLASS_COUNT; class ++)
        virtual_clock_advance(&replication->clocks[class], local_ms);
    if (local_ms < replication->collect_due_ms) return;
    replication->collect_due_ms = local_ms + COLLECT_EVERY_MS;
    for (ClassId class = 0; class < REPLICA_CLASS_COUNT; class ++) collect(replication, class);
}
