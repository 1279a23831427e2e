#include "client/replay/recorder.h"

#include "client/replay/reels.h"
#include "client/session/occurrences.h"
#include "common/base/text.h"
#include "common/world/pack.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { REEL_MS = 1000, LANDMARK_MS = 30 * 1000, REEL_FULL_BYTES = 1 << 20 };

typedef struct {
    SubgameName name;
    uint64_t digest; /* Of its files as they were last written; 0 if it has been withdrawn. */
} Written;

struct Recorder {
    Session *session;
    char *path;
    int file;
    size_t size;
    bool has_begun, has_stopped;
    Error why_stopped;
    Buffer occurrences;
    int64_t start_ms, written_ms, landmark_ms;
    uint64_t types_generation;
    ARRAY(Written) subgames;
};

static void stop(Recorder *recorder, const char *cause) {
    if (recorder->has_stopped) return;
    recorder->has_stopped = true;
    error_format(&recorder->why_stopped, "The recording %s was stopped: %s", recorder->path, cause);
}

static void write_out(Recorder *recorder, Bytes bytes) {
    if (recorder->size + bytes.size > REPLAY_MAX_BYTES) stop(recorder, "a replay holds at most 512 MiB");
    while (bytes.size && !recorder->has_stopped) {
        ssize_t written = write(recorder->file, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR) stop(recorder, strerror(errno));
        if (written <= 0) continue;
        recorder->size += (size_t)written;
        bytes = (Bytes){bytes.data + written, bytes.size - (size_t)written};
    }
}

static void write_reel(Recorder *recorder, Reel reel, Bytes contents) {
    reel.until_ms = session_time_ms(recorder->session);
    if (reel.until_ms - recorder->start_ms > REPLAY_MAX_MS) stop(recorder, "a replay lasts at most 24 hours");
    Buffer out = {0};
    if (!recorder->size) reels_write_heading(&out);
    reels_write(&out, reel, contents);
    write_out(recorder, buffer_bytes(&out));
    buffer_free(&out);
}

static void write_occurrences(Recorder *recorder, ReelKind kind) {
    write_reel(recorder, (Reel){.kind = kind}, buffer_bytes(&recorder->occurrences));
    recorder->occurrences.size = 0;
    if (!recorder->has_stopped) recorder->written_ms = session_time_ms(recorder->session);
}

static void see(void *context, const Occurrence *occurrence) {
    Recorder *recorder = context;
    if (!recorder->has_begun || recorder->has_stopped) return;
    encode_occurrence(&recorder->occurrences, occurrence);
    if (recorder->occurrences.size > REEL_MAX_BYTES) stop(recorder, "too much happened at once");
}

static void write_subgame(Recorder *recorder, Written *written) {
    const Package *package = session_subgame(recorder->session, written->name.text);
    Pack pack = package ? pack_files(package->files) : (Pack){0};
    Reel reel = {.kind = REEL_KIND_SUBGAME};
    text_copy_clean(reel.name, sizeof reel.name, written->name.text);
    if (pack.digest != written->digest) write_reel(recorder, reel, buffer_bytes(&pack.bytes));
    written->digest = pack.digest;
    buffer_free(&pack.bytes);
}

static void note_subgame(Recorder *recorder, const char *name) {
    ARRAY_EACH (written, &recorder->subgames) {
        if (strcmp(written->name.text, name) == 0) return;
    }
    Written added = {0};
    text_copy_clean(added.name.text, sizeof added.name.text, name);
    array_push(&recorder->subgames, added);
}

static void write_changed_subgames(Recorder *recorder) {
    const Package *package;
    for (size_t i = 0; (package = session_subgame_at(recorder->session, i)); i++)
        note_subgame(recorder, package->name);
    ARRAY_EACH (written, &recorder->subgames) write_subgame(recorder, written);
    recorder->types_generation = session_types_generation(recorder->session);
}

static void write_landmark(Recorder *recorder) {
    session_describe(recorder->session);
    write_occurrences(recorder, REEL_KIND_LANDMARK);
    recorder->landmark_ms = session_time_ms(recorder->session);
}

static void begin(Recorder *recorder) {
    recorder->has_begun = true;
    recorder->start_ms = recorder->written_ms = session_time_ms(recorder->session);
    Pack world = pack_files(atlas_files(session_atlas(recorder->session)));
    write_reel(recorder, (Reel){.kind = REEL_KIND_WORLD}, buffer_bytes(&world.bytes));
    buffer_free(&world.bytes);
    write_changed_subgames(recorder);
    write_landmark(recorder);
}

static void step(void *context) {
    Recorder *recorder = context;
    if (recorder->has_stopped) return;
    if (!recorder->has_begun) begin(recorder);
    if (recorder->types_generation != session_types_generation(recorder->session))
        write_changed_subgames(recorder);
    int64_t now_ms = session_time_ms(recorder->session);
    if (now_ms - recorder->written_ms < REEL_MS && recorder->occurrences.size < REEL_FULL_BYTES) return;
    write_occurrences(recorder, REEL_KIND_PLAY);
    if (now_ms - recorder->landmark_ms >= LANDMARK_MS) write_landmark(recorder);
}

Recorder *recorder_start(Session *session, const char *path, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        error_format(error, "Cannot record to %s: %s", path,
                     errno == EEXIST ? "it exists already. Choose another name." : strerror(errno));
        return NULL;
    }
    Recorder *recorder = memory_alloc(1, sizeof *recorder);
    *recorder = (Recorder){.session = session, .path = memory_copy_text(path), .file = file};
    session_set_witness(session, (Witness){see, step, recorder});
    return recorder;
}

bool recorder_finish(Recorder *recorder, Error *error) {
    if (!recorder) return true;
    session_set_witness(recorder->session, (Witness){0});
    if (recorder->has_begun) {
        write_occurrences(recorder, REEL_KIND_PLAY);
        write_reel(recorder, (Reel){.kind = REEL_KIND_END}, (Bytes){0});
    }
    if (close(recorder->file) != 0) stop(recorder, strerror(errno));
    if (!recorder->size) unlink(recorder->path);
    bool ok = !recorder->has_stopped || error_set(error, "%s", recorder->why_stopped.text);
    buffer_free(&recorder->occurrences);
    array_free(&recorder->subgames);
    free(recorder->path);
    free(recorder);
    return ok;
}

bool recorder_has_stopped(const Recorder *recorder) {
    return recorder->has_stopped;
}

int64_t recorder_length_ms(const Recorder *recorder) {
    return recorder->has_begun ? session_time_ms(recorder->session) - recorder->start_ms : 0;
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->path;
}
