/* What one end of a link tells the other about its sending, now and then, for people to look at. */
#pragma once

#include "common/schema/wire.h"

typedef struct {
    uint32_t waiting[URGENCY_COUNT]; /* Events. */
    uint32_t loss_per_mille, kilobytes_per_s;
} SenderReport;

void report_write(Buffer *out, const SenderReport *report);
SenderReport report_read(WireReader *in);
