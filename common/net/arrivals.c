#include "common/net/arrivals.h"

#include <string.h>

enum { DELAY_MAX_UNITS = 100 * 1000 };

bool arrivals_have_seen(const Arrivals *arrivals, uint64_t number) {
    for (const NumberRun *run = arrivals->runs; run < arrivals->runs + arrivals->run_count; run++) {
        if (number >= run->first) return number <= run->last;
    }
    return number <= arrivals->forgotten;
}

static void insert_run(Arrivals *arrivals, size_t index, uint64_t number) {
    NumberRun *runs = arrivals->runs;
    if (index == ARRIVAL_RUNS_MAX) {
        arrivals->forgotten = number;
        return;
    }
    if (arrivals->run_count == ARRIVAL_RUNS_MAX) arrivals->forgotten = runs[--arrivals->run_count].last;
    memmove(runs + index + 1, runs + index, (arrivals->run_count++ - index) * sizeof *runs);
    runs[index] = (NumberRun){number, number};
}

void arrivals_add(Arrivals *arrivals, uint64_t number, int64_t now_us) {
    NumberRun *runs = arrivals->runs;
    size_t older = 0;
    arrivals->times_told = 0;
    while (older < arrivals->run_count && runs[older].first > number) older++;
    if (!older) arrivals->newest_us = now_us;
    bool joins_newer = older && runs[older - 1].first == number + 1;
    bool joins_older = older < arrivals->run_count && runs[older].last + 1 == number;
    if (joins_newer && joins_older) {
        runs[older - 1].first = runs[older].first;
        memmove(runs + older, runs + older + 1, (--arrivals->run_count - older) * sizeof *runs);
    } else if (joins_newer) {
        runs[older - 1].first = number;
    } else if (joins_older) {
        runs[older].last = number;
    } else {
        insert_run(arrivals, older, number);
    }
}

bool arrivals_would_leave_gap(const Arrivals *arrivals, uint64_t number) {
    return number > arrivals->runs[0].last + 1;
}

void arrivals_note_reported(Arrivals *arrivals) {
    if (arrivals->times_told == ARRIVAL_REPORTS) return;
    arrivals->times_told++;
    arrivals->newest_when_reported[arrivals->reports++ % ARRIVAL_REPORTS] = arrivals->runs[0].last;
}

void arrivals_write(const Arrivals *arrivals, unsigned times_max, int64_t now_us, Buffer *out) {
    const NumberRun *runs = arrivals->runs;
    uint64_t reported = arrivals->newest_when_reported[arrivals->reports % ARRIVAL_REPORTS];
    size_t count = 0;
    while (arrivals->times_told < times_max && count < arrivals->run_count && runs[count].last >= reported)
        count++;
    wire_write_unsigned(out, count);
    if (!count) return;
    int64_t delay = (now_us - arrivals->newest_us) / ARRIVAL_UNIT_US;
    wire_write_unsigned(out, (uint64_t)(delay < 0 ? 0 : delay > DELAY_MAX_UNITS ? DELAY_MAX_UNITS : delay));
    wire_write_unsigned(out, (uint64_t)arrivals->newest_us % ARRIVAL_CLOCK_US / ARRIVAL_UNIT_US);
    for (size_t i = 0; i < count; i++) {
        wire_write_unsigned(out, i ? runs[i - 1].first - runs[i].last : runs[i].last);
        wire_write_unsigned(out, runs[i].last - runs[i].first);
    }
}

void acknowledgement_read(WireReader *in, uint64_t last_sent, Acknowledgement *acknowledgement) {
    NumberRun *runs = acknowledgement->runs;
    acknowledgement->run_count = wire_read_unsigned(in, 0, ARRIVAL_RUNS_MAX);
    if (!acknowledgement->run_count) return;
    acknowledgement->delay_us = (int64_t)wire_read_unsigned(in, 0, DELAY_MAX_UNITS) * ARRIVAL_UNIT_US;
    acknowledgement->arrived_us =
        (int64_t)wire_read_unsigned(in, 0, ARRIVAL_CLOCK_US / ARRIVAL_UNIT_US - 1) * ARRIVAL_UNIT_US;
    for (size_t i = 0; i < acknowledgement->run_count && !in->failed; i++) {
        runs[i].last = i ? runs[i - 1].first - wire_read_unsigned(in, 1, runs[i - 1].first - 1)
                         : wire_read_unsigned(in, 1, last_sent);
        runs[i].first = runs[i].last - wire_read_unsigned(in, 0, runs[i].last - 1);
    }
}
