#include "client/replay/reels.h"

#include "common/map/files.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* Its end shows whether the file has been through something that changes line breaks. */
static const char signature[] = "Tusk replay\r\n\x1A\n";
enum { SIGNATURE_BYTES = sizeof signature - 1, NAME_BYTES = sizeof "Tusk replay" - 1, COMPRESSION_LEVEL = 3 };
enum { PACK_MAX_BYTES = FILES_MAX_BYTES + FILES_MAX_COUNT * (FILE_NAME_MAX + 16) };

void reels_write_heading(Buffer *out) {
    buffer_append(out, signature, SIGNATURE_BYTES);
    wire_write_unsigned(out, REPLAY_FORMAT);
}

static uint64_t checksum(Bytes bytes) {
    return crc32_z(0, bytes.data, bytes.size);
}

void reels_write(Buffer *out, Reel reel, Bytes contents) {
    Buffer compressed = {0}, body = {0};
    if (contents.size) {
        size_t room = ZSTD_compressBound(contents.size);
        uint8_t *frame = buffer_extend(&compressed, room);
        size_t size = ZSTD_compress(frame, room, contents.data, contents.size, COMPRESSION_LEVEL);
        if (ZSTD_isError(size)) abort(); /* With that much room, only memory can run out. */
        reel.compressed = (Bytes){frame, size};
    }
    encode_reel(&body, &reel);
    wire_write_bytes(out, buffer_bytes(&body));
    wire_write_unsigned(out, checksum(buffer_bytes(&body)));
    buffer_free(&compressed);
    buffer_free(&body);
}

static bool starts_with(Bytes bytes, size_t size) {
    return bytes.size >= size && memcmp(bytes.data, signature, size) == 0;
}

bool reels_read_heading(WireReader *in, Error *error) {
    if (!in->rest.size) return error_set(error, "it is empty");
    if (!starts_with(in->rest, NAME_BYTES)) return error_set(error, "it is not a Tusk replay");
    if (in->rest.size <= SIGNATURE_BYTES) return error_set(error, "it is cut short before anything happens");
    if (!starts_with(in->rest, SIGNATURE_BYTES))
        return error_set(error, "its line breaks were changed, as if it were text; get a binary copy");
    in->rest = (Bytes){in->rest.data + SIGNATURE_BYTES, in->rest.size - SIGNATURE_BYTES};
    uint64_t format = wire_read_unsigned(in, 1, UINT32_MAX);
    if (in->failed) return error_set(error, "it is damaged");
    return format <= REPLAY_FORMAT ||
           error_set(error,
                     "it is in format %" PRIu64 ", and this Tusk reads up to %d; update Tusk to watch it",
                     format, REPLAY_FORMAT);
}

ReelReading reels_read(WireReader *in, Reel *reel) {
    WireReader body = {.rest = wire_read_bytes(in, REPLAY_MAX_BYTES)};
    uint64_t expected = wire_read_unsigned(in, 0, UINT32_MAX);
    if (in->failed || !body.rest.size || expected != checksum(body.rest)) return REEL_BROKEN;
    decode_reel(&body, reel);
    return body.failed ? REEL_TOO_NEW : REEL_READ;
}

bool reel_expand(const Reel *reel, Buffer *contents) {
    Bytes frame = reel->compressed;
    contents->size = 0;
    if (!frame.size) return true;
    bool holds_files = reel->kind == REEL_KIND_WORLD || reel->kind == REEL_KIND_SUBGAME;
    unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (size > (holds_files ? PACK_MAX_BYTES : REEL_MAX_BYTES)) return false;
    bool ok = ZSTD_decompress(buffer_extend(contents, size), size, frame.data, frame.size) == size;
    if (!ok) contents->size = 0;
    return ok;
}
