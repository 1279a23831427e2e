/* What running processes have used so far, by the kernel's account. */
#pragma once

#include <sys/types.h>

/* User and system time: of all its threads, and of its children, living or ended. */
double usage_cpu_seconds(pid_t pid);
/* The most that it has had resident, in millions of bytes. */
double usage_peak_mb(pid_t pid);
