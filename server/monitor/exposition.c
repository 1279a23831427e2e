#include "server/monitor/exposition.h"

#include <inttypes.h>

void expose_heading(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void expose_labelled(Buffer *out, const char *name, const char *label, const char *label_value,
                     double value) {
    buffer_format(out, "%s{%s=\"%s\"} %.15g\n", name, label, label_value, value);
}

void expose_gauge(Buffer *out, const char *name, const char *help, double value) {
    expose_heading(out, name, "gauge", help);
    buffer_format(out, "%s %.15g\n", name, value);
}

void expose_counter(Buffer *out, const char *name, const char *help, double value) {
    expose_heading(out, name, "counter", help);
    buffer_format(out, "%s %.15g\n", name, value);
}

void expose_histogram(Buffer *out, const char *name, const char *help, const Timings *timings) {
    expose_heading(out, name, "histogram", help);
    for (int i = 0; i < TIMING_BUCKETS; i++)
        buffer_format(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, (double)timing_bounds_us[i] / 1e6,
                      timings->within[i]);
    buffer_format(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, timings->count);
    buffer_format(out, "%s_sum %.6f\n", name, (double)timings->total_us / 1e6);
    buffer_format(out, "%s_count %" PRIu64 "\n", name, timings->count);
}
