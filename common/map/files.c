#include "common/map/files.h"

#include "common/base/array.h"
#include "common/base/disk.h"
#include "common/base/text.h"
#include "common/map/file_paths.h"

#include <stdio.h>
#include <sys/stat.h>

static const char assets_prefix[] = "@/", shipped_prefix[] = "@@/", spelling_prefix[] = "@=";

typedef struct {
    File file;       /* First, so that a File leads back to its entry. */
    Buffer contents; /* With a NUL after them. */
    char *name, *path;
    ImageSize size; /* Zero until it is measured. */
} Entry;

struct Files {
    char *main_name;
    char *folder_as_given; /* Empty, or ending in a slash. */
    char *folder;          /* Absolute. NULL for files in memory. */
    ARRAY(Entry *) entries;
    NameTable by_name, by_inode;
    FolderCache folders;
    size_t total_bytes;
};

Files *files_in_memory(const char *main_name) {
    Files *files = memory_alloc(1, sizeof *files);
    files->main_name = memory_copy_text(main_name);
    return files;
}

static char *absolute_folder(const char *folder) {
    char *real = realpath(*folder ? folder : ".", NULL);
    if (real) return real;
    /* It does not exist as spelled, which the first read will forgive or report. */
    char *current = *folder == '/' ? NULL : realpath(".", NULL);
    char *joined = memory_format("%s/%s", current ? current : "", folder), *tidy = file_path_tidy(joined);
    free(current);
    free(joined);
    return tidy;
}

Files *files_on_disk(const char *main_path) {
    const char *slash = strrchr(main_path, '/'), *name = slash ? slash + 1 : main_path;
    Files *files = files_in_memory(name);
    files->folder_as_given = memory_format("%.*s", (int)(name - main_path), main_path);
    files->folder = absolute_folder(files->folder_as_given);
    return files;
}

void files_destroy(Files *files) {
    if (!files) return;
    ARRAY_EACH (entry, &files->entries) {
        buffer_free(&(*entry)->contents);
        free((*entry)->name);
        free((*entry)->path);
        free(*entry);
    }
    array_free(&files->entries);
    name_table_free(&files->by_name);
    name_table_free(&files->by_inode);
    folder_cache_free(&files->folders);
    free(files->main_name);
    free(files->folder_as_given);
    free(files->folder);
    free(files);
}

const char *files_main_name(const Files *files) {
    return files->main_name;
}

bool files_are_on_disk(const Files *files) {
    return files->folder != NULL;
}

size_t files_count(const Files *files) {
    return files->entries.count;
}

const File *files_at(const Files *files, size_t index) {
    return &files->entries.items[index]->file;
}

const char *files_path(const File *file) {
    return ((const Entry *)file)->path;
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool is_shipped(const char *name) {
    return starts_with(name, assets_prefix) || starts_with(name, shipped_prefix);
}

static char *shipped_path(const char *name) {
    if (starts_with(name, shipped_prefix)) return disk_shipped_path(name + strlen(shipped_prefix));
    char *within = memory_format("assets/%s", name + strlen(assets_prefix));
    char *path = disk_shipped_path(within);
    free(within);
    return path;
}

static char *path_for_messages(const Files *files, const char *name) {
    if (!files->folder || *name == '/') return memory_copy_text(name);
    return is_shipped(name) ? shipped_path(name) : memory_format("%s%s", files->folder_as_given, name);
}

void files_name_folder(Files *files, const char *folder) {
    ARRAY_EACH (entry, &files->entries) {
        if (is_shipped((*entry)->name)) continue;
        free((*entry)->path);
        (*entry)->path = memory_format("%s/%s", folder, (*entry)->name);
    }
}

static bool check_name(const char *name, Error *error) {
    size_t length = strnlen(name, FILE_NAME_MAX + 1);
    if (length > FILE_NAME_MAX)
        return error_set(error, "the file name \"%.60s...\" is longer than %d bytes", name, FILE_NAME_MAX);
    return text_is_clean(name, length) ||
           error_set(error, "the file name \"%s\" is not plain UTF-8 text", name);
}

bool files_resolve(const char *owner, const char *reference, FileName *name, Error *error) {
    if (!check_name(reference, error)) return false;
    const char *slash = strrchr(owner, '/');
    bool stands_alone = !slash || *reference == '/' || is_shipped(reference);
    char *joined = memory_format("%.*s%s", stands_alone ? 0 : (int)(slash + 1 - owner), owner, reference);
    char *tidy = file_path_tidy(joined);
    bool ok = check_name(tidy, error);
    snprintf(name->text, sizeof name->text, "%s", tidy);
    free(joined);
    free(tidy);
    return ok;
}

static bool check_room(const Files *files, const char *name, size_t size, Error *error) {
    if (!check_name(name, error)) return false;
    if (name_table_get(&files->by_name, name)) return error_set(error, "there are two files named %s", name);
    if (size > FILE_MAX_BYTES) return error_set(error, "a file is larger than %d MiB", FILE_MAX_BYTES >> 20);
    if (files->entries.count == FILES_MAX_COUNT)
        return error_set(error, "the world has more than %d files", FILES_MAX_COUNT);
    if (files->total_bytes + size > FILES_MAX_BYTES)
        return error_set(error, "the world's files are larger than %d MiB in all", FILES_MAX_BYTES >> 20);
    return true;
}

/* Takes over `contents`. */
static Entry *add_entry(Files *files, const char *name, Buffer *contents) {
    Entry *entry = memory_alloc(1, sizeof *entry);
    entry->name = memory_copy_text(name);
    entry->path = path_for_messages(files, name);
    entry->contents = *contents;
    *contents = (Buffer){0};
    buffer_text(&entry->contents);
    entry->file = (File){.name = entry->name, .contents = buffer_bytes(&entry->contents)};
    files->total_bytes += entry->contents.size;
    array_push(&files->entries, entry);
    name_table_put(&files->by_name, entry->name, entry);
    return entry;
}

bool files_add(Files *files, const File *file, Error *error) {
    if (!check_room(files, file->name, file->contents.size, error)) return false;
    Buffer copy = {0};
    buffer_append(&copy, file->contents.data, file->contents.size);
    add_entry(files, file->name, &copy)->file.is_image = file->is_image;
    return true;
}

static bool add_spelling(Files *files, const char *spelling, const Entry *entry, Error *error) {
    char *name = memory_format("%s%s", spelling_prefix, spelling);
    File note = {.name = name, .contents = {(const uint8_t *)entry->name, strlen(entry->name)}};
    bool ok = files_add(files, &note, error);
    free(name);
    return ok;
}

static Entry *find_entry(const Files *files, const char *name) {
    Entry *entry = name_table_get(&files->by_name, name);
    if (entry) return entry;
    char *note_name = memory_format("%s%s", spelling_prefix, name);
    const Entry *note = name_table_get(&files->by_name, note_name);
    free(note_name);
    return note ? name_table_get(&files->by_name, (const char *)note->contents.data) : NULL;
}

static char *locate(Files *files, const char *name) {
    if (is_shipped(name)) return shipped_path(name);
    char *joined = memory_format("%s/%s", *name == '/' ? "" : files->folder, name),
         *tidy = file_path_tidy(joined);
    char *path = file_path_on_disk(&files->folders, tidy);
    free(joined);
    free(tidy);
    return path;
}

const File *files_find(const Files *files, const char *name) {
    const Entry *entry = find_entry(files, name);
    return entry ? &entry->file : NULL;
}

bool files_have(Files *files, const char *name) {
    if (find_entry(files, name)) return true;
    if (!files->folder) return false;
    char *path = locate(files, name);
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    free(path);
    return exists;
}

static Entry *read_new_file(Files *files, const char *name, const char *path, Error *error) {
    Buffer contents = {0};
    char *true_name = is_shipped(name) ? memory_copy_text(name) : file_path_relative(files->folder, path);
    Entry *entry = NULL;
    if (disk_read(path, FILE_MAX_BYTES, &contents, error) &&
        check_room(files, true_name, contents.size, error))
        entry = add_entry(files, true_name, &contents);
    if (entry) entry->file.is_image = image_measure(entry->file.contents, &entry->size, &(Error){0});
    free(true_name);
    buffer_free(&contents);
    return entry;
}

static Entry *read_from_disk(Files *files, const char *name, Error *error) {
    char *path = locate(files, name), inode[48] = "";
    struct stat status;
    if (stat(path, &status) == 0)
        snprintf(inode, sizeof inode, "%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    Entry *entry = name_table_get(&files->by_inode, inode);
    if (!entry) entry = read_new_file(files, name, path, error);
    free(path);
    if (!entry) return NULL;
    if (*inode) name_table_put(&files->by_inode, inode, entry);
    return strcmp(entry->name, name) == 0 || add_spelling(files, name, entry, error) ? entry : NULL;
}

static Entry *read_entry(Files *files, const char *spelling, Error *error) {
    FileName name;
    if (!files_resolve("", spelling, &name, error)) return NULL;
    Entry *entry = find_entry(files, name.text);
    if (!entry && files->folder) entry = read_from_disk(files, name.text, error);
    if (entry) return entry;
    char *path = path_for_messages(files, name.text);
    error_format(error, "cannot read %s: %s", *path ? path : ".",
                 files->folder ? error->text : "it is not among the world's files");
    free(path);
    return NULL;
}

const File *files_read(Files *files, const char *name, Error *error) {
    const Entry *entry = read_entry(files, name, error);
    return entry ? &entry->file : NULL;
}

const File *files_read_as_image(Files *files, const char *name, Error *error) {
    Entry *entry = read_entry(files, name, error);
    if (entry) entry->file.is_image = true;
    return entry ? &entry->file : NULL;
}

/* *image is NULL if files in memory lack it. */
static bool read_image(Files *files, const char *name, Entry **image, Error *error) {
    Entry *entry = *image = read_entry(files, name, error);
    if (!entry) return !files->folder;
    return entry->size.width || image_measure(entry->file.contents, &entry->size, error) ||
           error_set(error, "cannot use %s: %s", entry->path, error->text);
}

bool files_check_image(Files *files, const char *name, Error *error) {
    Entry *image;
    return read_image(files, name, &image, error);
}

ImageSize files_image_size(Files *files, const char *name) {
    const Entry *image = read_entry(files, name, &(Error){0});
    return image ? image->size : (ImageSize){0};
}

bool files_measure_image(Files *files, const char *name, ImageSize *size, Error *error) {
    Entry *image;
    if (!read_image(files, name, &image, error)) return false;
    if (!image)
        return (size->width && size->height) || error_set(error, "the size of the image %s is unknown", name);
    if (size->width != image->size.width || size->height != image->size.height) image->file.is_image = false;
    *size = image->size;
    return true;
}
