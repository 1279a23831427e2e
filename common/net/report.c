#include "common/net/report.h"

void report_write(Buffer *out, const SenderReport *report) {
    for (size_t i = 0; i < URGENCY_COUNT; i++) wire_write_unsigned(out, report->waiting[i]);
    wire_write_unsigned(out, report->loss_per_mille);
    wire_write_unsigned(out, report->kilobytes_per_s);
}

SenderReport report_read(WireReader *in) {
    SenderReport report;
    for (size_t i = 0; i < URGENCY_COUNT; i++)
        report.waiting[i] = (uint32_t)wire_read_unsigned(in, 0, UINT32_MAX);
    report.loss_per_mille = (uint32_t)wire_read_unsigned(in, 0, 1000);
    report.kilobytes_per_s = (uint32_t)wire_read_unsigned(in, 0, UINT32_MAX);
    return report;
}
