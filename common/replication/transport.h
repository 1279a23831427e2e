/* The transport context: updates arrive, are resolved against the copies, and are collected. It never calls
 * the application, which finds out by reading and from notices. */
#pragma once

#include "common/replication/replication.h"

/* Beyond its urgency's delay: how much slower than the quickest an update may be, and still be on time. */
enum { DEADLINE_SLACK_MS = 500 };

typedef enum { DEADLINE_MET, DEADLINE_MISSED } Timing;

/* Moves the clocks on, and now and then frees the copies that nothing refers to. */
void replication_advance(Replication *replication, int64_t local_ms);

/* The sender's time, for the clock that the class sets. */
void replication_hear(Replication *replication, ClassId class, int64_t stamp_ms);

Timing replication_timing(const Replication *replication, ClassId class, int64_t stamp_ms);
Resolution replication_resolution(const Replication *replication, ClassId class, Timing timing);

/* Even if it is waiting to be collected. */
Copy *copy_kept(const Replication *replication, ClassId class, uint64_t key);
/* Zeroed. NULL if the class has its most. */
Copy *copy_add(Replication *replication, ClassId class, uint64_t key);
void copy_remove(Replication *replication, ClassId class, uint64_t key);
