/* What the code that is generated from replicas.xml runs on, as the application context sees it: it reads
 * replicas and takes notices, and changes nothing. transport.h has the other context. */
#pragma once

#include "common/base/array.h"
#include "common/base/id_map.h"
#include "common/replication/tween.h"
#include "common/replication/virtual_clock.h"
#include "common/schema/protocol.h"

enum { REPLICA_CLASSES_MAX = 8 };

/* Each can be turned off, so that tests can prove what it is for. */
typedef enum {
    FEATURE_MERGE = 1 << 0,
    FEATURE_REWIND = 1 << 1,
    FEATURE_SHARED_CLOCKS = 1 << 2,
    FEATURE_SEPARATE_CLOCKS = 1 << 3,
    FEATURE_PREDICTION = 1 << 4,
    FEATURE_DELAYED_EVALUATION = 1 << 5,
    FEATURE_DEPENDENT_UPDATES = 1 << 6,
    FEATURE_BRINGING_IN = 1 << 7,
    FEATURE_COLLECTION = 1 << 8,
    FEATURE_SEPARATE_CONTEXTS = 1 << 9,
} Feature;

typedef enum { RESOLUTION_MERGE, RESOLUTION_REWIND } Resolution;

/* An index into the generated table of classes. */
typedef size_t ClassId;

typedef struct {
    Urgency urgency;
    Resolution on_time, late;
    ClassId clock;       /* The class that sets it. */
    int64_t patience_ms; /* Of that clock, if it may be set back. */
    /* The rest is for a class whose copies are kept here. */
    size_t copy_size, most;
    ClassId referrer; /* Itself, if only its sender refers to it. */
    int64_t grace_ms;
} ReplicaClass;

/* How each copy starts. */
typedef struct {
    uint64_t key, referrer;
    int64_t stamp_ms, period_ms; /* Of its latest report. */
} Copy;

typedef struct {
    ObjectId holder;
    int64_t due_ms;
} LooseEnd;

/* One party's. {0} is empty. */
typedef struct {
    unsigned features_off;
    Slant slant; /* Of the ground that things move over. */
    int64_t local_ms, collect_due_ms;
    VirtualClock clocks[REPLICA_CLASSES_MAX];
    IdMap copies[REPLICA_CLASSES_MAX];
    ARRAY(LooseEnd) loose_ends; /* Holders that are referred to, and missing. */
    unsigned notices;           /* For the application, since it last took them. */
    uint64_t evaluations;       /* Of delayed runs. */
} Replication;

void replication_free(Replication *replication);

static inline bool replication_has(const Replication *replication, Feature feature) {
    return !(replication->features_off & feature);
}

const VirtualClock *replication_clock(const Replication *replication, ClassId class);

/* The time to predict for. */
int64_t replication_reading_ms(const Replication *replication, ClassId class);

/* Both leave out copies that nothing refers to any more. Start with *cursor = 0; NULL at the end. */
const Copy *copy_find(const Replication *replication, ClassId class, uint64_t key);
const Copy *copy_next(const Replication *replication, ClassId class, size_t *cursor);

/* The NOTICE_ bits that have been raised since the last call. */
unsigned replication_take_notices(Replication *replication);
