#include "common/net/pace.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_TRIP_US = 300 * 1000,
    BURST_US = 10 * 1000,
    ROOMY_BURST_BYTES = 6 * DATAGRAM_MAX_BYTES,
    OVERDRAFT_US = 30 * 1000,
    DATAGRAM_US = 12 * 1000,
    DATAGRAM_LEAST_BYTES = 500,
    WINDOW_SLACK_US = 100 * 1000, /* For a receiver that reads once a frame. */
    WINDOW_LEAST_BYTES = 8 * 1024,
    ROUND_LEAST_US = 10 * 1000,
    ROUND_NEAR_CAPACITY_US = 100 * 1000, /* Long enough to measure the capacity by. */
    QUEUE_TOLERATED_US = 6 * 1000,
    DRAIN_US = 250 * 1000,
    SLOWINGS_MAX = 8, /* A delay that outlasts so many is the path's own, or someone else's queue. */
    GROSS_LOSS_LEAST = 16,
    UNTRIED_FACTOR_MAX = 8,
    CLOCKS_PART_BY_ONE_IN = 5000, /* At worst. */
    NEARBY_US = 2 * 1000,
    SLOW_PATH_RATE = 128 * 1000, /* Below it, a few datagrams too many are a queue that a player feels. */
};

static const double cruising_share = 0.94, probing_per_s = 0.12, capacity_outgrown = 1.25,
                    slow_path_growth = 1.3;
static const double loss_weight = 1.0 / 64, loss_negligible = 0.002;
static const double lossy_from = 0.02, lossy_until = 0.005; /* One loss alone does not make a link lossy. */

static double bytes_in(double rate, int64_t duration_us) {
    return rate * (double)duration_us / 1e6;
}

static int64_t time_for_us(double rate, double bytes) {
    return (int64_t)ceil(bytes / rate * 1e6);
}

static const PaceSample *sample_before(const Pace *pace, uint64_t back) {
    return &pace->recent[(pace->trips - 1 - back) % PACE_RECENT_TRIPS];
}

Pace pace_create(PaceRates rates, int64_t now_us) {
    return (Pace){.rates = rates,
                  .rate = rates.first,
                  .credit = DATAGRAM_MAX_BYTES,
                  .credited_us = now_us,
                  .round.began_us = now_us,
                  .last_round.began_us = now_us,
                  .trip_us = FIRST_TRIP_US};
}

int64_t pace_allows_at_us(const Pace *pace, bool is_urgent) {
    int64_t in_turn_us = pace->credited_us + time_for_us(pace->rate, -pace->credit),
            early_us = in_turn_us - OVERDRAFT_US;
    /* Each early datagram costs a set of headers, which a full link can afford only now and then. */
    if (pace->capacity > 0 && early_us < pace->overdrawn_us + OVERDRAFT_US)
        early_us = pace->overdrawn_us + OVERDRAFT_US;
    return is_urgent && early_us < in_turn_us ? early_us : in_turn_us;
}

/* On a fast path that has shown no limit, an event of a few datagrams goes in one piece. */
static double burst_bytes(const Pace *pace) {
    bool is_roomy = pace->capacity == 0 && pace->rate >= SLOW_PATH_RATE;
    return fmax(bytes_in(pace->rate, BURST_US), is_roomy ? ROOMY_BURST_BYTES : 0);
}

static double credit_at(const Pace *pace, int64_t now_us) {
    return fmin(pace->credit + bytes_in(pace->rate, now_us - pace->credited_us), burst_bytes(pace));
}

bool pace_allows_burst(const Pace *pace, size_t bytes, int64_t now_us) {
    return credit_at(pace, now_us) >= (double)bytes;
}

void pace_spend(Pace *pace, size_t bytes, int64_t now_us) {
    double credit = credit_at(pace, now_us);
    if (credit < 0) pace->overdrawn_us = now_us;
    pace->credit = credit - (double)bytes;
    pace->credited_us = now_us;
}

size_t pace_datagram_bytes(const Pace *pace) {
    return (size_t)fmin(fmax(bytes_in(pace->rate, DATAGRAM_US), DATAGRAM_LEAST_BYTES), DATAGRAM_MAX_BYTES);
}

size_t pace_window_bytes(const Pace *pace) {
    /* Without the queue that it has itself caused, or the window would grow with that. */
    int64_t queue_us = pace->last_way_us - pace->least_way_us;
    int64_t path_us =
        (pace->trip_us - queue_us > pace->least_trip_us ? pace->trip_us - queue_us : pace->least_trip_us) +
        4 * pace->jitter_us;
    return (size_t)fmax(bytes_in(pace->rate, path_us + pace->tardiness_us + WINDOW_SLACK_US),
                        WINDOW_LEAST_BYTES);
}

void pace_note_fate(Pace *pace, size_t bytes, bool arrived) {
    pace->loss += (!arrived - pace->loss) * loss_weight;
    pace->is_lossy = pace->loss > (pace->is_lossy ? lossy_until : lossy_from);
    pace->round.arrived_bytes += arrived ? bytes : 0;
    pace->arrived_bytes += arrived ? bytes : 0;
    ++*(arrived ? &pace->round.arrived : &pace->round.lost);
}

void pace_note_trip(Pace *pace, int64_t trip_us) {
    if (!pace->trips) pace->trip_us = pace->least_trip_us = trip_us;
    pace->trip_jitter_us += (llabs(trip_us - pace->trip_us) - pace->trip_jitter_us) / 8;
    pace->trip_us += (trip_us - pace->trip_us) / 8;
    if (trip_us < pace->least_trip_us) pace->least_trip_us = trip_us;
}

static void record_way(Pace *pace, int64_t sent_us, int64_t way_us, int64_t now_us) {
    if (pace->trips) {
        /* By the falls alone, since a queue that is building makes the way longer. */
        int64_t fall_us = pace->last_way_us - way_us;
        pace->jitter_us += ((fall_us > 0 ? 2 * fall_us : 0) - pace->jitter_us) / 16;
        pace->least_way_us += now_us / CLOCKS_PART_BY_ONE_IN - pace->measured_us / CLOCKS_PART_BY_ONE_IN;
    }
    if (!pace->trips || way_us < pace->least_way_us) pace->least_way_us = way_us;
    pace->recent[pace->trips++ % PACE_RECENT_TRIPS] = (PaceSample){sent_us, way_us, pace->arrived_bytes};
    pace->last_way_us = way_us;
    pace->measured_us = now_us;
    pace->round.trips++;
}

/* The least, since jitter delays some datagrams and a queue delays all. */
static int64_t least_of_latest_us(const Pace *pace, uint64_t count) {
    int64_t least_us = INT64_MAX;
    for (uint64_t back = 0; back < count; back++) {
        if (sample_before(pace, back)->way_us < least_us) least_us = sample_before(pace, back)->way_us;
    }
    return least_us;
}

/* Negative while the delay can be put down to jitter and to the time that one datagram takes. */
static int64_t queue_in_us(const Pace *pace, int64_t way_us) {
    int64_t datagram_us = time_for_us(pace->rate, (double)pace_datagram_bytes(pace));
    return way_us - pace->least_way_us - QUEUE_TOLERATED_US - pace->jitter_us - datagram_us;
}

/* On a steady path two trips are evidence enough, and the more it jitters the more it takes. */
static uint64_t trips_as_evidence(const Pace *pace) {
    int64_t jitter_ms = pace->jitter_us / 1000, count = 2 + jitter_ms * jitter_ms / 12;
    return count < PACE_RECENT_TRIPS ? (uint64_t)count : PACE_RECENT_TRIPS;
}

static bool loses_grossly(const PaceRound *round) {
    return round->lost >= GROSS_LOSS_LEAST && round->lost > round->arrived;
}

static void set_rate(Pace *pace, double rate) {
    pace->rate = fmin(fmax(rate, pace->rates.least), pace->rates.most);
}

static void begin_round(Pace *pace, int64_t now_us) {
    pace->last_round = pace->round;
    pace->round = (PaceRound){.began_us = now_us};
}

/* A queue means that the narrowest hop is busy, so what gets through is its capacity. The last two rounds
 * give the steadier figure, but too low a one if there were pauses in them. */
static double getting_through(const Pace *pace, int64_t now_us) {
    double arrived = (double)(pace->round.arrived_bytes + pace->last_round.arrived_bytes);
    double in_rounds = arrived * 1e6 / (double)(now_us - pace->last_round.began_us + 1);
    const PaceSample *last = sample_before(pace, 0),
                     *first = sample_before(pace, trips_as_evidence(pace) - 1);
    int64_t queued_us = last->sent_us + last->way_us - first->sent_us - first->way_us;
    double while_queued =
        queued_us > 0 ? (double)(last->arrived_bytes - first->arrived_bytes) * 1e6 / (double)queued_us : 0;
    return fmax(in_rounds, fmin(while_queued, pace->rate));
}

static void slow_down(Pace *pace, int64_t queue_us, int64_t now_us) {
    double through = getting_through(pace, now_us);
    if (!loses_grossly(&pace->round)) through /= 1 - fmin(pace->loss, 0.5);
    /* With little to send, little gets through whatever the capacity. */
    bool was_busy = pace->round.was_held_back || pace->last_round.was_held_back;
    pace->capacity = was_busy ? through : 0;
    double draining = fmin(1 - cruising_share + fmax((double)queue_us / DRAIN_US, 0), 0.5);
    set_rate(pace, fmin(pace->rate, was_busy ? through * (1 - draining) : fmax(through, pace->rate / 2)));
    pace->slowed_us = now_us;
    pace->trips_since_slowing = 0;
    if (loses_grossly(&pace->round)) begin_round(pace, now_us);
    if (++pace->slowings < SLOWINGS_MAX) return;
    pace->least_way_us = least_of_latest_us(pace, trips_as_evidence(pace));
    pace->capacity = 0;
}

static void speed_up(Pace *pace, int64_t round_us) {
    /* Short bursts may be held back at any rate, and would drive it up without ever trying the path. */
    if (bytes_in(pace->rate, round_us) > (double)pace->round.arrived_bytes * UNTRIED_FACTOR_MAX) return;
    if (pace->rate > pace->capacity * capacity_outgrown) pace->capacity = 0;
    double probing = pace->rate * (1 + probing_per_s * fmin((double)round_us / 1e6, 0.5));
    bool may_be_slow = pace->rate < SLOW_PATH_RATE && pace->trip_us > NEARBY_US;
    double searching = pace->rate * (may_be_slow ? slow_path_growth : 2);
    set_rate(pace, pace->capacity > 0 ? fmax(probing, pace->capacity * cruising_share) : searching);
}

static bool round_is_over(const Pace *pace, int64_t round_us) {
    int64_t least_us = pace->capacity > 0 ? ROUND_NEAR_CAPACITY_US : ROUND_LEAST_US;
    return round_us >= least_us && round_us >= pace->trip_us && pace->round.trips >= PACE_ENOUGH_TRIPS;
}

void pace_note_way_out(Pace *pace, int64_t sent_us, int64_t way_us, int64_t now_us) {
    record_way(pace, sent_us, way_us, now_us);
    int64_t queue_us = queue_in_us(pace, least_of_latest_us(pace, trips_as_evidence(pace))),
            round_us = now_us - pace->round.began_us;
    bool is_overloaded = queue_us > 0 || loses_grossly(&pace->round);
    /* What was sent before the last slowing cannot tell whether that was enough. */
    pace->trips_since_slowing += sent_us > pace->slowed_us;
    if (is_overloaded && pace->trips_since_slowing >= PACE_ENOUGH_TRIPS + trips_as_evidence(pace))
        slow_down(pace, queue_us, now_us);
    if (!is_overloaded) pace->slowings = 0;
    pace->has_queue = queue_in_us(pace, way_us) > 0;
    if (!round_is_over(pace, now_us - pace->round.began_us)) return;
    if (pace->round.was_held_back && !pace->has_queue) speed_up(pace, round_us);
    begin_round(pace, now_us);
}

bool pace_is_wary(const Pace *pace) {
    return pace->trips < PACE_ENOUGH_TRIPS || pace->loss > loss_negligible || pace->has_queue;
}
