/* Prometheus's text format. Names, labels and help are ours: none needs escaping. */
#pragma once

#include "common/base/buffer.h"
#include "server/host/pulse.h"

void expose_gauge(Buffer *out, const char *name, const char *help, double value);
void expose_counter(Buffer *out, const char *name, const char *help, double value);
void expose_histogram(Buffer *out, const char *name, const char *help, const Timings *timings);

/* For a metric with a label: its heading once, then a sample for each of the label's values. */
void expose_heading(Buffer *out, const char *name, const char *type, const char *help);
void expose_labelled(Buffer *out, const char *name, const char *label, const char *label_value, double value);
