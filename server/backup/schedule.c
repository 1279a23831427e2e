#include "server/backup/schedule.h"

#include "common/base/clock.h"
#include "server/backup/copies.h"
#include "server/db/backup.h"
#include "server/host/worker.h"

#include <errno.h>
#include <stdio.h>

enum { RETRY_S = 10 * 60 };

typedef struct {
    time_t time;
    bool is_made;
} Job;

struct BackupSchedule {
    BackupPlan plan;
    const char *data;
    char *folder;
    Log log;
    Worker *worker;
    bool is_busy;
    int64_t due_ms;
    BackupRecord record;
};

static void prune(const BackupSchedule *schedule, time_t now) {
    Dates dates = dated_list(schedule->folder, now);
    for (size_t i = 0; i < dates.count; i++) {
        char *path = memory_format("%s/%s", schedule->folder, dated_name(dates.items[i]).text);
        if (!dated_is_kept(&dates, i, schedule->plan.retention) && !backup_has_been_hosted(path)) {
            if (backup_remove(path)) {
                log_write(&schedule->log, LOG_DEBUG, "the old backup %s was removed", path);
            } else {
                log_write(&schedule->log, LOG_WARNING, "cannot remove %s: %s", path, strerror(errno));
            }
        }
        free(path);
    }
    array_free(&dates);
}

/* Only a whole and sound one gets a date for its name, so no other ever displaces an older one. */
static bool make_as(const BackupSchedule *schedule, const char *path, Error *error) {
    char *draft = memory_format("%s/unfinished", schedule->folder);
    backup_remove(draft);
    Audit audit = {0};
    bool ok = backup_copy(schedule->data, draft, &audit, error) &&
              ((rename(draft, path) == 0 && backup_sync(schedule->folder)) ||
               error_set(error, "cannot write %s: %s", path, strerror(errno)));
    backup_remove(draft);
    audit_free(&audit);
    free(draft);
    return ok;
}

static bool run_job(void *context, void *const *jobs, size_t count) {
    (void)count;
    const BackupSchedule *schedule = context;
    Job *job = jobs[0];
    char *path = memory_format("%s/%s", schedule->folder, dated_name(job->time).text);
    Error error;
    job->is_made = make_as(schedule, path, &error);
    if (job->is_made) {
        log_write(&schedule->log, LOG_INFO, "backed up to %s", path);
        prune(schedule, job->time);
    } else {
        log_write(&schedule->log, LOG_ERROR, "the backup failed: %s", error.text);
    }
    free(path);
    return true;
}

BackupSchedule *backup_schedule_start(const BackupPlan *plan, const char *data, Log log) {
    if (!plan->every_s) return NULL;
    BackupSchedule *schedule = memory_alloc(1, sizeof *schedule);
    char *folder = plan->folder ? memory_copy_text(plan->folder) : memory_format("%s/backups", data);
    time_t now = time(NULL);
    Dates dates = dated_list(folder, now);
    time_t newest = dates.count ? dates.items[0] : 0;
    array_free(&dates);
    *schedule = (BackupSchedule){*plan,
                                 data,
                                 folder,
                                 log,
                                 .record = {.newest = newest},
                                 .due_ms = clock_now_ms() + (newest + plan->every_s - now) * 1000};
    schedule->worker = worker_start(run_job, schedule, 1, -1);
    return schedule;
}

void backup_schedule_stop(BackupSchedule *schedule) {
    if (!schedule) return;
    worker_stop(schedule->worker, free);
    free(schedule->folder);
    free(schedule);
}

static void take_outcome(BackupSchedule *schedule, const Job *job) {
    int64_t every_s = schedule->plan.every_s;
    schedule->is_busy = false;
    schedule->due_ms = clock_now_ms() + (job->is_made || every_s < RETRY_S ? every_s : RETRY_S) * 1000;
    schedule->record.failures += !job->is_made;
    if (job->is_made) schedule->record.newest = job->time;
}

void backup_schedule_step(BackupSchedule *schedule) {
    if (schedule->is_busy) {
        Job *job = worker_take(schedule->worker);
        if (job) take_outcome(schedule, job);
        free(job);
    } else if (clock_now_ms() >= schedule->due_ms) {
        Job *job = memory_alloc(1, sizeof *job);
        job->time = time(NULL);
        schedule->is_busy = true;
        worker_give(schedule->worker, job);
    }
}

const BackupRecord *backup_schedule_record(const BackupSchedule *schedule) {
    return &schedule->record;
}
