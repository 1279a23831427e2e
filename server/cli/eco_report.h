/* What `tusk-server eco` tells its user: progress on the way, and the figures at the end. */
#pragma once

#include "server/ecosystem/census.h"

/* A bar on standard error, if that is a terminal. */
typedef struct {
    uint64_t total;
    int64_t started_ms, drawn_ms;
    bool wanted, visible;
} EcoProgress;

EcoProgress eco_progress_start(uint64_t total_ticks);
void eco_progress_show(EcoProgress *progress, const Eco *eco, uint64_t done_ticks);
void eco_progress_erase(EcoProgress *progress);
/* Lines on standard error that do not run into the bar. */
Log eco_progress_log(EcoProgress *progress);

void eco_print_text(const Eco *eco, double seconds);
void eco_print_json(const Eco *eco, double seconds, double cpu_seconds);
