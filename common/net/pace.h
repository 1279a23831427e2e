/* What a link can carry. It sends just fast enough that no queue stands in the network, where nothing could
 * be reordered. Rising delay is the sign of one. Loss is not, unless it is gross: radio links lose at any
 * speed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    DATAGRAM_MAX_BYTES = 1200,    /* As it is handed to ENet. */
    DATAGRAM_WRAPPING_BYTES = 38, /* What ENet, UDP and IP add. */
    PACE_ENOUGH_TRIPS = 4,        /* To go by. */
    PACE_RECENT_TRIPS = 16,
};

/* In bytes a second. */
typedef struct {
    double least, first, most;
} PaceRates;

/* About one round trip, from one acknowledgement to another. */
typedef struct {
    int64_t began_us;
    size_t arrived_bytes, trips, arrived, lost;
    bool was_held_back; /* There was more to send than the rate allowed. */
} PaceRound;

typedef struct {
    int64_t sent_us, way_us;
    uint64_t arrived_bytes; /* So far. */
} PaceSample;

typedef struct {
    PaceRates rates;
    double rate, capacity; /* The capacity is 0 until a queue has shown it. */
    double credit;         /* In bytes; it may be overdrawn. */
    int64_t credited_us, overdrawn_us, slowed_us;
    unsigned slowings; /* In a row. */
    PaceRound round, last_round;

    uint64_t trips, trips_since_slowing;
    int64_t trip_us, least_trip_us, trip_jitter_us;
    int64_t tardiness_us; /* How long the other end takes to answer at once, as one with slow frames does. */
    /* One way, so that a queue on the way back slows nothing here. */
    uint64_t arrived_bytes;
    int64_t last_way_us, least_way_us, jitter_us, measured_us;
    double loss;
    bool is_lossy, has_queue; /* The latter by the latest trip alone. */
    PaceSample recent[PACE_RECENT_TRIPS];
} Pace;

Pace pace_create(PaceRates rates, int64_t now_us);

/* When the next datagram may go. An urgent one may go somewhat sooner, and the others make up for it. */
int64_t pace_allows_at_us(const Pace *pace, bool is_urgent);
/* So many bytes may go one after the other. */
bool pace_allows_burst(const Pace *pace, size_t bytes, int64_t now_us);
void pace_spend(Pace *pace, size_t bytes, int64_t now_us);
/* Smaller on a slow link, where an urgent event would wait behind it. */
size_t pace_datagram_bytes(const Pace *pace);
/* The most that may be unacknowledged. */
size_t pace_window_bytes(const Pace *pace);

void pace_note_fate(Pace *pace, size_t bytes, bool arrived);
/* Both, in this order, after the fates that the same acknowledgement told. `way_us` may be off by any
 * constant. */
void pace_note_trip(Pace *pace, int64_t trip_us);
void pace_note_way_out(Pace *pace, int64_t sent_us, int64_t way_us, int64_t now_us);
/* There are signs of loss or of a queue, so acknowledgements should come at once. */
bool pace_is_wary(const Pace *pace);
