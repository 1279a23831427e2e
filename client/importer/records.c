#include "client/importer/records.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    uint32_t kind, name_size, contents_size;
} Header;

void record_write(Buffer *out, Record record) {
    const char *name = record.name ? record.name : "";
    Header header = {record.kind, (uint32_t)strlen(name) + 1, (uint32_t)record.contents.size};
    buffer_append(out, &header, sizeof header);
    buffer_append(out, name, header.name_size);
    buffer_append(out, record.contents.data, record.contents.size);
}

bool record_read(Bytes *in, Record *record) {
    Header header;
    if (in->size < sizeof header) return false;
    memcpy(&header, in->data, sizeof header);
    uint64_t size = sizeof header + (uint64_t)header.name_size + header.contents_size;
    const uint8_t *name = in->data + sizeof header;
    if (size > in->size || header.kind > IMPORT_REFUSAL || !header.name_size || name[header.name_size - 1])
        return false;
    *record = (Record){header.kind, (const char *)name, {name + header.name_size, header.contents_size}};
    *in = (Bytes){in->data + size, in->size - (size_t)size};
    return true;
}

bool records_load(int file, Buffer *contents) {
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_size > IMPORT_MAX_REPLY) return false;
    size_t size = (size_t)status.st_size;
    return !size || pread(file, buffer_extend(contents, size), size, 0) == (ssize_t)size;
}

bool records_store(int file, Bytes contents) {
    return write(file, contents.data, contents.size) == (ssize_t)contents.size;
}
