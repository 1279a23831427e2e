/* The files that a world is made of: maps, tilesets, templates, types and images.
 *
 * A server reads them from disk and keeps each one it read. A client is sent those same files, and loads
 * the world from them with the same code. So a name says nothing about the server's folders: it is relative
 * to the main map's folder ("../art/grass.png"), or starts with "@/" for the shipped assets, or with "@@/"
 * for the folder that holds those and the shipped maps.
 *
 * A file has one name however maps spell it. Only the disk can tell which spellings mean one file, so each
 * other spelling is kept as a small file of its own, named "@=" and the spelling, that holds the true name.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/map/image.h"

enum {
    FILE_MAX_BYTES = 64 << 20,
    FILES_MAX_BYTES = 256 << 20,
    FILES_MAX_COUNT = 20000,
    FILE_NAME_MAX = 511, /* In bytes of clean text. */
};

typedef struct Files Files;

typedef struct {
    const char *name;
    Bytes contents;
    bool is_image; /* Only a client that draws needs it. */
} File;

/* Reads on demand from the folder of `main_path`. Backslashes and the wrong letter case are forgiven. */
Files *files_on_disk(const char *main_path);
/* Holds only what files_add gives it. */
Files *files_in_memory(const char *main_name);
void files_destroy(Files *files);

const char *files_main_name(const Files *files);
bool files_are_on_disk(const Files *files);

/* Copies the contents. Fails past the limits, or if the name is there already. */
bool files_add(Files *files, const File *file, Error *error);

/* Whether there is anything of that name to read. */
bool files_have(Files *files, const char *name);
/* Only what has been read or added already. NULL if there is none. */
const File *files_find(const Files *files, const char *name);

/* Borrowed for as long as `files` lives. NULL on failure. */
const File *files_read(Files *files, const char *name, Error *error);
/* The same for a file that, like an image, only a client that draws needs. */
const File *files_read_as_image(Files *files, const char *name, Error *error);

typedef struct {
    char text[FILE_NAME_MAX + 1];
} FileName;

/* The name that the file `owner` means by `reference`. The file need not exist. */
bool files_resolve(const char *owner, const char *reference, FileName *name, Error *error);

/* Reads a file that must be an image. *size is what the map declares, or zero; it becomes the true size.
 * Files in memory may lack the image, and then *size stands. So that it is true there as well, an image whose
 * size is not rightly declared loses its `is_image`, and goes to every client. */
bool files_measure_image(Files *files, const char *name, ImageSize *size, Error *error);
/* The same for an image whose size makes no difference to play. */
bool files_check_image(Files *files, const char *name, Error *error);
/* Of an image that was checked or measured. Zero if files in memory lack it. */
ImageSize files_image_size(Files *files, const char *name);

/* For messages: the file's path as the user would write it. */
const char *files_path(const File *file);

/* Has messages speak of the files now in memory as lying in that folder. */
void files_name_folder(Files *files, const char *folder);

/* Everything read or added so far, in that order. */
size_t files_count(const Files *files);
const File *files_at(const Files *files, size_t index);
