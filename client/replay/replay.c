#include "client/replay/replay.h"

#include "client/replay/reels.h"
#include "common/base/disk.h"
#include "common/world/pack.h"

enum {
    RUN_UP_MS = 3000, /* A seek starts this far back, so that animals are in mid-stride. */
    REELS_MAX = 4 * REPLAY_MAX_MS / 1000,
    EDITIONS_MAX = 4096,
};

#define DAMAGED "The recording was cut short or damaged here."
#define TOO_NEW "The rest of this replay needs a newer Tusk."

typedef struct {
    Reel reel;
    int64_t replaced_ms; /* By the next edition of the same subgame. */
    bool is_shown;
} Edition;

struct Replay {
    Buffer file;
    Reel world;
    ARRAY(Reel) reels; /* Of occurrences. The first is a landmark. */
    ARRAY(Edition) editions;
    const char *flaw;
    Session *session;
    int64_t start_ms, now_ms, end_ms; /* By the server's clock. */

    size_t next_reel;
    Buffer contents;
    WireReader unplayed;
    bool has_next;
    Occurrence next;
};

static void add_edition(Replay *replay, Reel reel) {
    ARRAY_EACH (earlier, &replay->editions) {
        if (earlier->replaced_ms > reel.until_ms && strcmp(earlier->reel.name, reel.name) == 0)
            earlier->replaced_ms = reel.until_ms;
    }
    array_push(&replay->editions, (Edition){reel, INT64_MAX, false});
}

static bool may_follow(const Replay *replay, const Reel *reel) {
    if (reel->kind == REEL_KIND_WORLD) return !replay->world.compressed.size;
    return replay->world.compressed.size && (replay->reels.count || reel->kind != REEL_KIND_PLAY) &&
           reel->until_ms >= replay->end_ms && reel->until_ms - replay->start_ms <= REPLAY_MAX_MS &&
           replay->reels.count < REELS_MAX && replay->editions.count < EDITIONS_MAX;
}

/* Returns the flaw, if there is one. */
static const char *list_reels(Replay *replay, WireReader *in) {
    for (Reel reel;;) {
        ReelReading reading = reels_read(in, &reel);
        if (reading == REEL_TOO_NEW) return TOO_NEW;
        if (reading == REEL_BROKEN || !may_follow(replay, &reel)) return DAMAGED;
        if (reel.kind == REEL_KIND_END) return NULL;
        if (reel.kind == REEL_KIND_WORLD) {
            replay->world = reel;
            replay->start_ms = replay->end_ms = reel.until_ms;
        } else if (reel.kind == REEL_KIND_SUBGAME) {
            add_edition(replay, reel);
        } else {
            array_push(&replay->reels, reel);
            replay->end_ms = reel.until_ms;
        }
    }
}

static Files *files_in(const Reel *reel, Error *error) {
    Buffer pack = {0};
    Files *files = reel_expand(reel, &pack) && pack.size ? unpack_files(buffer_bytes(&pack), error) : NULL;
    buffer_free(&pack);
    return files;
}

static void show_editions(Replay *replay) {
    Error unreported; /* Its things are then drawn as those of an unknown type are. */
    for (int adding = 0; adding <= 1; adding++) {
        ARRAY_EACH (edition, &replay->editions) {
            bool is_due = edition->reel.until_ms <= replay->now_ms && replay->now_ms < edition->replaced_ms;
            if (is_due != adding || is_due == edition->is_shown) continue;
            edition->is_shown = is_due;
            session_show_subgame(replay->session, edition->reel.name,
                                 is_due ? files_in(&edition->reel, &unreported) : NULL);
        }
    }
}

static bool end_early(Replay *replay, const char *flaw) {
    int64_t shown_ms = session_time_ms(replay->session);
    replay->flaw = flaw;
    replay->end_ms = shown_ms < replay->start_ms ? replay->start_ms : shown_ms;
    replay->reels.count = replay->next_reel;
    replay->unplayed = (WireReader){0};
    return false;
}

static bool load_reel(Replay *replay) {
    if (!reel_expand(&replay->reels.items[replay->next_reel++], &replay->contents))
        return end_early(replay, DAMAGED);
    replay->unplayed = (WireReader){.rest = buffer_bytes(&replay->contents)};
    return true;
}

static bool read_next(Replay *replay) {
    while (!replay->unplayed.rest.size) {
        if (replay->next_reel == replay->reels.count) return false;
        if (replay->reels.items[replay->next_reel].kind == REEL_KIND_LANDMARK) {
            replay->next_reel++;
        } else if (!load_reel(replay)) {
            return false;
        }
    }
    decode_occurrence(&replay->unplayed, &replay->next);
    /* Its reel has passed its check, so this is how it was written. */
    if (replay->unplayed.failed) return end_early(replay, TOO_NEW);
    return replay->next.at_ms <= replay->reels.items[replay->next_reel - 1].until_ms ||
           end_early(replay, DAMAGED);
}

static void play_until(Replay *replay, int64_t until_ms) {
    while (replay->has_next && replay->next.at_ms <= until_ms) {
        replay->has_next =
            session_show(replay->session, &replay->next) ? read_next(replay) : end_early(replay, DAMAGED);
    }
    replay->now_ms = until_ms < replay->end_ms ? until_ms : replay->end_ms;
    session_step(replay->session, replay->now_ms);
    show_editions(replay);
}

void replay_play(Replay *replay, int64_t duration_ms) {
    play_until(replay, replay->now_ms + duration_ms);
}

static size_t landmark_before(const Replay *replay, int64_t at_ms) {
    size_t index = replay->reels.count - 1;
    for (const Reel *reels = replay->reels.items; index > 0; index--) {
        if (reels[index].kind == REEL_KIND_LANDMARK && reels[index].until_ms <= at_ms) break;
    }
    return index;
}

void replay_seek(Replay *replay, int64_t position_ms) {
    int64_t length_ms = replay_length_ms(replay);
    int64_t at_ms = replay->start_ms + (position_ms < 0           ? 0
                                        : position_ms > length_ms ? length_ms
                                                                  : position_ms);
    size_t landmark = landmark_before(replay, at_ms - RUN_UP_MS);
    if (at_ms < replay->now_ms || landmark >= replay->next_reel) {
        replay->next_reel = landmark;
        replay->has_next = load_reel(replay) && read_next(replay);
    }
    play_until(replay, at_ms);
    for (SessionEvent passed; session_next_event(replay->session, &passed);) continue;
}

static bool load(Replay *replay, const char *path, Error *error) {
    if (!disk_read(path, REPLAY_MAX_BYTES, &replay->file, error)) return false;
    WireReader in = {.rest = buffer_bytes(&replay->file)};
    if (!reels_read_heading(&in, error)) return false;
    replay->flaw = list_reels(replay, &in);
    if (!replay->reels.count) return error_set(error, "it is cut short or damaged before anything happens");
    error_format(error, "it is damaged");
    Files *files = files_in(&replay->world, error);
    Atlas *atlas = files ? atlas_load(files, error) : NULL;
    if (!atlas) return error_set(error, "its world does not load: %s", error->text);
    replay->session = session_create_replay(atlas);
    replay_seek(replay, 0);
    return session_self(replay->session) ||
           error_set(error, "its first scene is damaged, or needs a newer Tusk");
}

Replay *replay_open(const char *path, Error *error) {
    Replay *replay = memory_alloc(1, sizeof *replay);
    Error cause;
    if (load(replay, path, &cause)) return replay;
    error_format(error, "%s: %s", path, cause.text);
    replay_close(replay);
    return NULL;
}

void replay_close(Replay *replay) {
    if (!replay) return;
    session_destroy(replay->session);
    buffer_free(&replay->file);
    buffer_free(&replay->contents);
    array_free(&replay->reels);
    array_free(&replay->editions);
    free(replay);
}

Session *replay_session(const Replay *replay) {
    return replay->session;
}

int64_t replay_length_ms(const Replay *replay) {
    return replay->end_ms - replay->start_ms;
}

int64_t replay_position_ms(const Replay *replay) {
    return replay->now_ms - replay->start_ms;
}

const char *replay_flaw(const Replay *replay) {
    return replay->flaw;
}
