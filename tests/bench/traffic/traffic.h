/* `./run bench traffic`: real links, ENet and relays in one thread, on loopback and in real time. */
#pragma once

#include "common/base/array.h"
#include "common/transport/relay.h"
#include "common/transport/transport.h"

enum { ACCESS_DELAY_MS = 3, ACCESS_BYTES_PER_S = 56 * 1000, WARM_UP_S = 3 };

static const Impairment access_link = {.delay_ms = ACCESS_DELAY_MS, .bytes_per_s = ACCESS_BYTES_PER_S};

/* The start of every event. */
typedef struct {
    int64_t made_us;
    uint8_t is_urgent, is_measured;
} Stamp;

typedef ARRAY(double) Delays; /* In ms. */

/* parts.c. Whatever fails ends the program. */
Address any_port(void);
_Noreturn void give_up(const Error *error);
#define must(worked, ...) ((worked) ? (void)0 : give_up(__VA_ARGS__))
Transport *open_edge(Address *address);
Relay *open_relay(Address *address, Address server, Impairment impairment);
/* Borrowed until the next. */
Bytes stamped(Stamp stamp, size_t size);
Stamp stamp_of(Bytes event);
void note_delay(Delays *delays, Stamp stamp);
double mean_of(const Delays *delays);
double percentile_of(Delays *delays, int percent);
/* Exponentially distributed, as between events that come at random. */
int64_t random_gap_us(Random *random, double per_s);
/* Between two passes of a loop. */
void nap(void);

void run_download(int seconds);
void run_paper(int seconds, const char *plot);
