#include "server/monitor/exposition.h"
#include "server/monitor/metrics.h"

#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

static double resident_bytes(void) {
    char line[128] = "", *after_size;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && !fgets(line, sizeof line, file)) line[0] = '\0';
    if (file) fclose(file);
    (void)strtod(line, &after_size);
    return strtod(after_size, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static int open_descriptors(void) {
    int count = 0;
    DIR *listing = opendir("/proc/self/fd");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) count += entry->d_name[0] != '.';
    if (listing) closedir(listing);
    return count;
}

void metrics_of_process(time_t started, Buffer *out) {
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    struct mallinfo2 heap = mallinfo2();
    expose_heading(out, "tusk_build_info", "gauge", "The release that is running.");
    expose_labelled(out, "tusk_build_info", "version", TUSK_VERSION, 1);
    expose_gauge(out, "tusk_heap_bytes", "Memory that is allocated and in use.",
                 (double)(heap.uordblks + heap.hblkhd));
    expose_gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes());
    expose_counter(out, "process_cpu_seconds_total", "CPU time of all threads.",
                   (double)used.tv_sec + (double)used.tv_nsec / 1e9);
    expose_gauge(out, "process_open_fds", "Open file descriptors.", open_descriptors());
    expose_gauge(out, "process_start_time_seconds", "When the server started.", (double)started);
}

void metrics_of_disk(const char *data, Buffer *out) {
    struct statvfs disk;
    if (statvfs(data, &disk) != 0) return;
    expose_gauge(out, "tusk_disk_free_bytes", "Room left on the data folder's disk.",
                 (double)disk.f_bavail * (double)disk.f_frsize);
}
