/* Which datagrams have arrived: the replay window, and what acknowledgements are made from. */
#pragma once

#include "common/schema/wire.h"

enum { ARRIVAL_RUNS_MAX = 24, ARRIVAL_REPORTS = 4 /* How often each arrival is reported. */ };
enum { ARRIVAL_UNIT_US = 100, ARRIVAL_CLOCK_US = ARRIVAL_UNIT_US << 21 };

typedef struct {
    uint64_t first, last;
} NumberRun;

/* {0} is none. Datagrams are numbered from 1. */
typedef struct {
    size_t run_count;
    uint64_t forgotten; /* Up to this number, all count as seen. */
    int64_t newest_us;
    uint64_t newest_when_reported[ARRIVAL_REPORTS], reports;
    unsigned times_told;              /* Since the last arrival. */
    NumberRun runs[ARRIVAL_RUNS_MAX]; /* The newest first. */
} Arrivals;

typedef struct {
    NumberRun runs[ARRIVAL_RUNS_MAX];
    size_t run_count;
    int64_t delay_us;   /* From the arrival of the newest to the sending of this. */
    int64_t arrived_us; /* That arrival, on the other end's clock, modulo ARRIVAL_CLOCK_US. */
} Acknowledgement;

bool arrivals_have_seen(const Arrivals *arrivals, uint64_t number);
void arrivals_add(Arrivals *arrivals, uint64_t number, int64_t now_us);
/* Some that were sent before it have not come. */
bool arrivals_would_leave_gap(const Arrivals *arrivals, uint64_t number);

/* It acknowledges nothing once it has said the same `times_max` times. */
void arrivals_write(const Arrivals *arrivals, unsigned times_max, int64_t now_us, Buffer *out);
void arrivals_note_reported(Arrivals *arrivals);
/* It fails the reader if it names a datagram past `last_sent`. */
void acknowledgement_read(WireReader *in, uint64_t last_sent, Acknowledgement *acknowledgement);
