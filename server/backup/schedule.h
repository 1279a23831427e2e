/* Backups at an interval, on a thread of their own. The interval counts from the newest in the folder, so
 * restarts neither skip nor repeat one. */
#pragma once

#include "common/base/log.h"
#include "server/backup/dated.h"

typedef struct {
    int32_t every_s;    /* 0 for none. */
    const char *folder; /* NULL for "backups" in the data folder. */
    Retention retention;
} BackupPlan;

typedef struct {
    time_t newest; /* 0 if there is none. */
    uint64_t failures;
} BackupRecord;

typedef struct BackupSchedule BackupSchedule;

/* NULL if the plan has none. Borrows `data`. */
BackupSchedule *backup_schedule_start(const BackupPlan *plan, const char *data, Log log);
/* Waits for one that is under way. */
void backup_schedule_stop(BackupSchedule *schedule);

/* Starts one if it is due. Never waits. */
void backup_schedule_step(BackupSchedule *schedule);
const BackupRecord *backup_schedule_record(const BackupSchedule *schedule);
