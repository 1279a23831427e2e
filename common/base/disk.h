/* Files and folders on this machine. Returned paths are the caller's to free. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/* Appends a regular file's contents. The error gives only the cause; the caller names the file. */
bool disk_read(const char *path, size_t limit_bytes, Buffer *contents, Error *error);
/* Writes a regular file, which takes the place of an older one only when it is complete. The same error. */
bool disk_replace(const char *path, Bytes contents, Error *error);

/* Creates the folder and its parents, private to the user. */
bool disk_make_folder(const char *path, Error *error);

/* Makes the folder, and locks it against other Tusk programs until the returned descriptor is closed. -1 on
 * failure. */
int disk_lock_folder(const char *path, Error *error);

/* A shipped file, such as "maps/village.tmx", wherever the program was built or installed. */
char *disk_shipped_path(const char *name);

/* `name` in Tusk's folder under XDG_DATA_HOME. With a `map`, a name of its own for each map file. */
char *disk_data_path(const char *name, const char *map);
/* `name` in Tusk's folder under XDG_CONFIG_HOME. */
char *disk_config_path(const char *name);
