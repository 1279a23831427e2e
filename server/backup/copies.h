/* Copies of a data folder. Each is a data folder itself, which only its owner can read. */
#pragma once

#include "server/store/audit.h"

/* Copies the world, while its server runs or not, into a folder that is empty or absent. *copied is the audit
 * of the copy, which is kept even if that finds it damaged. Any other failure leaves nothing behind. */
bool backup_copy(const char *data, const char *out, Audit *copied, Error *error);

/* Puts a sound backup in place of the world in `data`, where no server may be running. If there was a world,
 * *kept is the folder that it has been moved to, and the caller's to free. */
bool backup_restore(const char *backup, const char *data, Audit *restored, char **kept, Error *error);

/* Removes the files that a backup has, and the folder if that empties it. */
bool backup_remove(const char *folder);

/* Whether a server has been run in it, so that it is a world of its own now. */
bool backup_has_been_hosted(const char *folder);
