#include "server/ecosystem/chart.h"

#include <math.h>
#include <stdbool.h>

enum {
    PANEL_WIDTH = 330,
    PANEL_HEIGHT = 200,
    AXIS_MARGIN = 50,
    LEGEND_MARGIN = 88,
    TITLE_MARGIN = 34,
    FOOT_MARGIN = 26,
    PLOT_HEIGHT = PANEL_HEIGHT - TITLE_MARGIN - FOOT_MARGIN,
    LINE_HEIGHT = 15,
    LABEL_WIDTH = 80,
    BAR_WIDTH = 190,
};

/* The plotted ranges, and the width that they are drawn at. */
typedef struct {
    double first_x, last_x, top;
    int width;
} Frame;

static const char *colour(size_t index) {
    static const char *const colours[] = {"#2b8a3e", "#e8590c", "#1864ab", "#c2255c", "#7048e8",
                                          "#0c8599", "#8d6e00", "#495057", "#74b816"};
    return colours[index % COUNT_OF(colours)];
}

void chart_begin(Buffer *out, int columns, int rows) {
    int width = columns * PANEL_WIDTH, height = rows * PANEL_HEIGHT;
    buffer_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "font-family=\"sans-serif\" font-size=\"11\">\n<rect width=\"%d\" height=\"%d\" fill=\"white\"/>\n",
        width, height, width, height, width, height);
}

void chart_end(Buffer *out) {
    buffer_format(out, "</svg>\n");
}

static void open_panel(ChartPanel panel) {
    buffer_format(panel.out, "<g transform=\"translate(%d %d)\">\n", panel.column * PANEL_WIDTH + AXIS_MARGIN,
                  panel.row * PANEL_HEIGHT + TITLE_MARGIN);
    buffer_format(panel.out,
                  "<text y=\"-12\" font-size=\"12\"><tspan font-weight=\"bold\">%s</tspan> %s</text>\n",
                  panel.subject, panel.title);
}

/* 1, 2 or 5 times a power of ten, so that the range holds about `count` steps. */
static double round_step(double range, int count) {
    double rough = range / count, power = pow(10, floor(log10(rough)));
    return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

static double across(Frame frame, double x) {
    return (x - frame.first_x) / (frame.last_x - frame.first_x) * frame.width;
}

static double down(Frame frame, double value) {
    return PLOT_HEIGHT * (1 - value / frame.top);
}

static void write_label(Buffer *out, double x, double y, const char *anchor, double value) {
    double unit = value >= 1e6 ? 1e6 : value >= 1e4 ? 1e3 : 1;
    buffer_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"#555\">%g%s</text>\n", x, y,
                  anchor, value / unit,
                  value >= 1e6   ? "M"
                  : value >= 1e4 ? "k"
                                 : "");
}

static void write_axes(Buffer *out, Frame frame, int span, const char *x_unit) {
    double step = round_step(frame.top, 4);
    for (int i = 0; i * step <= frame.top; i++) {
        buffer_format(out, "<path d=\"M0 %.1fh%d\" stroke=\"#ddd\"/>\n", down(frame, i * step), frame.width);
        write_label(out, -5, down(frame, i * step) + 4, "end", i * step);
    }
    step = fmax(1, round_step(frame.last_x - frame.first_x, 4 * span));
    double first = ceil(frame.first_x / step) * step;
    for (int i = 0; i <= 4 * span && first + i * step <= frame.last_x; i++)
        write_label(out, across(frame, first + i * step), PLOT_HEIGHT + LINE_HEIGHT, "middle",
                    first + i * step);
    buffer_format(out, "<text x=\"%d\" y=\"%d\" fill=\"#555\">%s</text>\n", frame.width + 22,
                  PLOT_HEIGHT + LINE_HEIGHT, x_unit);
}

static void write_line(Buffer *out, Frame frame, const double *xs, size_t count, ChartSeries series,
                       size_t index) {
    buffer_format(out, "<path fill=\"none\" stroke-width=\"1.2\" stroke=\"%s\" d=\"", colour(index));
    for (size_t i = 0; i < count; i++) {
        if (isnan(series.values[i])) continue;
        bool starts = i == 0 || isnan(series.values[i - 1]);
        buffer_format(out, "%s%.1f %.1f", starts ? "M" : " ", across(frame, xs[i]),
                      down(frame, series.values[i]));
    }
    buffer_format(out, "\"/>\n<text x=\"%d\" y=\"%zu\" fill=\"%s\">%s</text>\n", frame.width + 8,
                  8 + index * LINE_HEIGHT, colour(index), series.name);
}

static double highest_of(const ChartSeries *series, size_t series_count, size_t point_count) {
    double highest = 0;
    for (size_t i = 0; i < series_count * point_count; i++)
        highest = fmax(highest, series[i / point_count].values[i % point_count]);
    return highest > 0 ? highest : 1;
}

void chart_lines(ChartPanel panel, int span, const char *x_unit, const double *xs, size_t point_count,
                 const ChartSeries *series, size_t series_count) {
    if (!point_count) return;
    Frame frame = {.first_x = xs[0],
                   .last_x = fmax(xs[point_count - 1], xs[0] * (1 + 1e-9) + 1),
                   .top = 1.05 * highest_of(series, series_count, point_count),
                   .width = span * PANEL_WIDTH - AXIS_MARGIN - LEGEND_MARGIN};
    open_panel(panel);
    write_axes(panel.out, frame, span, x_unit);
    for (size_t i = 0; i < series_count; i++) write_line(panel.out, frame, xs, point_count, series[i], i);
    buffer_format(panel.out, "</g>\n");
}

static void write_bar(Buffer *out, const char *name, double share, size_t index, int y) {
    int x = LABEL_WIDTH - AXIS_MARGIN;
    buffer_format(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", x - 5, y + 10, name);
    buffer_format(out, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"12\" fill=\"%s\"/>\n", x, y,
                  share * BAR_WIDTH, colour(index));
    buffer_format(out, "<text x=\"%.1f\" y=\"%d\">%.1f%%</text>\n", x + share * BAR_WIDTH + 5, y + 10,
                  100 * share);
}

void chart_shares(ChartPanel panel, const ChartSeries *series, size_t series_count) {
    double sum = 0;
    for (size_t i = 0; i < series_count; i++) sum += series[i].values[0];
    open_panel(panel);
    int bars = 0;
    for (size_t i = 0; i < series_count; i++) {
        if (series[i].values[0] > 0)
            write_bar(panel.out, series[i].name, series[i].values[0] / sum, i, LINE_HEIGHT * bars++);
    }
    buffer_format(panel.out, "</g>\n");
}
