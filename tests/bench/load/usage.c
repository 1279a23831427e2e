#include "tests/bench/load/usage.h"

#include "tests/support/test.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Of /proc/PID/stat, as proc(5) numbers them. */
enum { FIELD_PARENT = 4, FIELD_ENDED_CHILDREN_USER = 16, FIELD_ENDED_CHILDREN_SYSTEM = 17 };

static double own_cpu_seconds(pid_t pid) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* Empty if the process has gone. Borrowed until the next. */
static const char *read_proc(pid_t pid, const char *name) {
    static char text[8192];
    snprintf(text, sizeof text, "/proc/%d/%s", pid, name);
    FILE *file = fopen(text, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file) fclose(file);
    return text;
}

static long stat_field(pid_t pid, int number) {
    const char *at = strrchr(read_proc(pid, "stat"), ')'); /* The end of the second, which may have spaces. */
    for (int field = 2; at && field < number; field++) at = strchr(at + 1, ' ');
    return at ? strtol(at, NULL, 10) : 0;
}

double usage_cpu_seconds(pid_t pid) {
    long ticks = stat_field(pid, FIELD_ENDED_CHILDREN_USER) + stat_field(pid, FIELD_ENDED_CHILDREN_SYSTEM);
    double seconds = own_cpu_seconds(pid) + (double)ticks / (double)sysconf(_SC_CLK_TCK);
    glob_t all;
    assert_int_equal(glob("/proc/[0-9]*", GLOB_NOSORT, NULL, &all), 0);
    for (size_t i = 0; i < all.gl_pathc; i++) {
        pid_t other = (pid_t)strtol(all.gl_pathv[i] + strlen("/proc/"), NULL, 10);
        if (stat_field(other, FIELD_PARENT) == pid) seconds += own_cpu_seconds(other);
    }
    globfree(&all);
    return seconds;
}

double usage_peak_mb(pid_t pid) {
    const char *line = strstr(read_proc(pid, "status"), "VmHWM:");
    return line ? strtod(line + strlen("VmHWM:"), NULL) * 1024 / 1e6 : 0;
}
