/* Line and bar charts as SVG, laid out in a grid of panels. It knows nothing of ecosystems. */
#pragma once

#include "common/base/buffer.h"

/* Names and titles are written as they are, so they must hold no markup. */
typedef struct {
    const char *name;
    double *values; /* One for each point of the chart. NaN leaves a gap. */
} ChartSeries;

typedef struct {
    Buffer *out;
    int column, row;
    const char *subject, *title;
} ChartPanel;

void chart_begin(Buffer *out, int columns, int rows);
void chart_end(Buffer *out);
/* `span` panels wide. */
void chart_lines(ChartPanel panel, int span, const char *x_unit, const double *xs, size_t point_count,
                 const ChartSeries *series, size_t series_count);
/* A bar for each series' first value, as a share of their sum. Those of 0 are left out. */
void chart_shares(ChartPanel panel, const ChartSeries *series, size_t series_count);
