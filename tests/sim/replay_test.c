/* Sessions are recorded on the rig, and each replay is held against what was shown at the time. */
#include "client/replay/recorder.h"
#include "client/replay/reels.h"
#include "client/replay/replay.h"
#include "client/session/wildlife.h"
#include "common/base/disk.h"
#include "common/base/hash.h"
#include "common/base/random.h"
#include "tests/sim/border.h"
#include "tests/sim/lab.h"
#include "tests/sim/meadow.h"
#include "tests/sim/yard.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

typedef struct {
    int64_t position_ms;
    uint64_t digest;
} Moment;

typedef struct {
    Player *player;
    const char *path;
    Recorder *recorder;
    Moment moments[32];
    size_t count;
} Take;

static uint64_t digest_of_object(const Session *session, const Object *object) {
    ObjectState state = object->state;
    state.motion = motion_standing(motion_position(&state.motion, session_time_ms(session)));
    Buffer bytes = {0};
    encode_object_state(&bytes, &state);
    uint64_t digest = hash_bytes(HASH_START + session_is_open(session, state.id), bytes.data, bytes.size);
    buffer_free(&bytes);
    return digest;
}

/* Of all that a view would draw. */
static uint64_t digest_of(const Session *session) {
    uint64_t digest = session_self(session)->state.id.value;
    size_t cursor = 0;
    for (const Object *object; (object = world_next(session_world(session), &cursor));)
        digest += digest_of_object(session, object);
    const JoinedGame *game;
    for (size_t i = 0; (game = session_joined_game_at(session, i)); i++) {
        ARRAY_EACH (widget, &game->widgets)
            digest += hash_bytes(HASH_START, widget->text, strlen(widget->text));
    }
    const Package *package;
    for (size_t i = 0; (package = session_subgame_at(session, i)); i++) digest += package->actions.count + 1;
    return digest;
}

static Take start_take(Player *player) {
    Take take = {player, scratch_path(scratch_folder(), "take" REPLAY_SUFFIX), .count = 0};
    Error error;
    take.recorder = recorder_start(rig_session(player), take.path, &error);
    assert_non_null(take.recorder);
    rig_advance(rig_of(player), RIG_FRAME_MS);
    return take;
}

static void mark(Take *take) {
    assert_true(take->count < COUNT_OF(take->moments));
    take->moments[take->count++] =
        (Moment){recorder_length_ms(take->recorder), digest_of(rig_session(take->player))};
    rig_advance(rig_of(take->player), RIG_FRAME_MS);
}

static Replay *open_replay(const char *path) {
    Error error;
    Replay *replay = replay_open(path, &error);
    if (!replay) fail_msg("%s", error.text);
    return replay;
}

static Replay *finish_take(const Take *take) {
    Error error;
    assert_true(recorder_finish(take->recorder, &error));
    return open_replay(take->path);
}

static void assert_shows(const Replay *replay, const Take *take, size_t moment) {
    assert_int_equal(replay_position_ms(replay), take->moments[moment].position_ms);
    if (digest_of(replay_session(replay)) != take->moments[moment].digest)
        fail_msg("moment %zu is not as it was", moment);
}

/* Played through, and then sought in any order. */
static void assert_faithful(const Take *take) {
    Replay *replay = finish_take(take);
    assert_null(replay_flaw(replay));
    for (size_t i = 0; i < take->count; i++) {
        replay_play(replay, take->moments[i].position_ms - replay_position_ms(replay));
        assert_shows(replay, take, i);
    }
    Random random = {1};
    for (size_t i = 0; i < 4 * take->count; i++) {
        size_t moment = random_next(&random) % take->count;
        replay_seek(replay, take->moments[moment].position_ms);
        assert_shows(replay, take, moment);
    }
    replay_close(replay);
}

static void walking_items_containers_and_doors_play_back_as_they_were(void **state) {
    Yard y = yard_of(state);
    stow(y.ada, "Sack");
    assert_ok(act(y.ada, "open", "Chest"));
    Take take = start_take(y.ada);
    mark(&take);
    assert_ok(act(y.ben, "take", "Apple"));
    mark(&take);
    assert_ok(session_walk_to(rig_session(y.ada), (Point){1800, 1000}, 0));
    assert_ok(session_walk_to(rig_session(y.ben), (Point){1000, 3600}, 0));
    for (int i = 0; i < 9; i++) {
        rig_advance(y.rig, 730);
        mark(&take);
    }
    rig_advance(y.rig, 30000);
    assert_ok(act(y.ada, "get", "Diary"));
    mark(&take);
    assert_ok(walk(y.ada, (Point){1000, 800}));
    assert_non_null(replica(y.ada, "Cheese"));
    mark(&take);
    assert_faithful(&take);
}

static void a_game_that_is_added_reloaded_and_withdrawn_plays_back_with_its_files(void **state) {
    Yard y = yard_of(state);
    Take take = start_take(y.ada);
    mark(&take);
    Lab lab = {.lua = "function rules.view(game, _, ui) ui:text('count ' .. (game.state.n or 0)) end"};
    lab_start(y.ada, lab);
    mark(&take);
    lab.xml = "<action name='bow'/>";
    lab.lua =
        "function rules.actions.bow() end function rules.view(game, _, ui) ui:text(game.state.n or 0) end";
    assert_ok(lab_run(y.ada, lab, "game.state.n = 7"));
    mark(&take);
    rig_remove_subgame(y.rig, "lab");
    settle(y.rig);
    mark(&take);
    assert_faithful(&take);
}

static void a_recording_goes_on_when_its_session_resumes_at_another_edge(void **state) {
    Border b = border_of(state);
    Take take = start_take(b.ada);
    server_pause(b.edges[0]);
    assert_ok(act(b.ben, "take", "Apple"));
    mark(&take);
    rig_advance(b.rig, FAILOVER_MS);
    assert_ptr_equal(rig_edge_of(b.ada), b.edges[1]);
    mark(&take);
    assert_ok(act(b.ada, "take", "Pear"));
    mark(&take);
    assert_faithful(&take);
}

static void wildlife_is_where_it_was_after_a_seek(void **state) {
    (void)state;
    Rig *rig = meadow_create();
    Player *ada = join(rig, "Ada");
    rig_advance(rig, 2000);
    Take take = start_take(ada);
    rig_advance(rig, 34 * 1000 + MEADOW_HERD_MS / 2);
    Replay *replay = finish_take(&take);
    replay_seek(replay, INT64_MAX);
    const Session *live = rig_session(ada), *shown = replay_session(replay);
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(live, &cursor));) {
        const Beast *twin = session_beast(shown, beast->id);
        assert_non_null(twin);
        assert_near(session_beast_position(shown, twin), session_beast_position(live, beast), 5);
    }
    assert_true(session_replication(live)->copies[REPLICA_BEAST].count);
    assert_int_equal(session_plant_cover(shown, MEADOW_SPAWN), session_plant_cover(live, MEADOW_SPAWN));
    replay_close(replay);
    rig_destroy(rig);
}

static Buffer contents_of(const char *path) {
    Buffer contents = {0};
    Error error;
    assert_true(disk_read(path, REPLAY_MAX_BYTES, &contents, &error));
    return contents;
}

static bool holds(const char *path, Bytes wanted) {
    Buffer file = contents_of(path), contents = {0};
    WireReader in = {.rest = buffer_bytes(&file)};
    Error error;
    assert_true(reels_read_heading(&in, &error));
    bool found = false;
    for (Reel reel; reels_read(&in, &reel) == REEL_READ;) {
        assert_true(reel_expand(&reel, &contents));
        found |= contents.size && memmem(contents.data, contents.size, wanted.data, wanted.size);
    }
    buffer_free(&file);
    buffer_free(&contents);
    return found;
}

static bool holds_text(const char *path, const char *text) {
    return holds(path, (Bytes){(const uint8_t *)text, strlen(text)});
}

static void receive_chat(Player *player, ChatMessage chat) {
    edge_tell(core_edge(server_core(rig_edge_of(player))), session_self(rig_session(player))->state.id,
              &(Message){MESSAGE_CHAT, .chat = chat});
}

static void it_has_what_was_said_aloud_and_nothing_secret(void **state) {
    Yard y = yard_of(state);
    Player *cleo = rig_join(y.rig, (SessionConfig){.name = "Cleo", .password = "correct horse"});
    Take take = start_take(cleo);
    assert_true(session_say(rig_session(y.ben), "Good morning"));
    receive_chat(cleo, (ChatMessage){.kind = CHAT_KIND_WHISPER, .text = "between us"});
    Edge *edge = core_edge(server_core(rig_edge_of(cleo)));
    size_t cursor = 0;
    for (PlayerInfo player; edge_next_player(edge, &cursor, &player);)
        edge_notify(edge, player.peer, "your invite is 1234");
    rig_advance(y.rig, 2000);
    Replay *replay = finish_take(&take);
    Message welcome;
    assert_int_equal(count_received(cleo, MESSAGE_WELCOME, &welcome), 1);
    assert_true(holds_text(take.path, "Good morning"));
    assert_false(holds(take.path, welcome.welcome.token) || holds_text(take.path, "correct horse") ||
                 holds_text(take.path, "between us") || holds_text(take.path, "invite"));

    SessionEvent event;
    replay_play(replay, 2000);
    assert_true(session_next_event(replay_session(replay), &event));
    assert_string_equal(event.chat.text, "Good morning");
    replay_seek(replay, 0);
    replay_seek(replay, 2000);
    assert_false(session_next_event(replay_session(replay), &event));
    assert_result(session_walk_to(replay_session(replay), (Point){1000, 1200}, 0), RESULT_NOT_CONNECTED);
    replay_close(replay);
}

static Buffer record_a_stroll(Yard y) {
    Take take = start_take(y.ada);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(walk(y.ada, (Point){1000, 2000}));
    replay_close(finish_take(&take));
    return contents_of(take.path);
}

static Replay *open_bytes(Bytes bytes, Error *error) {
    static char path[4096];
    if (!*path) strcpy(path, scratch_path(scratch_folder(), "a.tuskreplay")); /* NOLINT */
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
    return replay_open(path, error);
}

/* -1 if it is refused. */
static int64_t length_of_flawed(Bytes bytes) {
    Error error;
    Replay *replay = open_bytes(bytes, &error);
    if (!replay) return -1;
    replay_play(replay, REPLAY_MAX_MS);
    assert_non_null(replay_flaw(replay));
    int64_t length_ms = replay_length_ms(replay);
    assert_int_equal(replay_position_ms(replay), length_ms);
    replay_close(replay);
    return length_ms;
}

static void a_file_that_is_cut_short_or_damaged_plays_up_to_there(void **state) {
    Buffer file = record_a_stroll(yard_of(state));
    int64_t longest_ms = -1;
    for (size_t size = 0; size < file.size; size += 1 + (file.size - size) / 12) {
        int64_t length_ms = length_of_flawed((Bytes){file.data, size});
        assert_true(length_ms >= longest_ms);
        longest_ms = length_ms;
        file.data[size] ^= 0x10;
        assert_int_equal(length_of_flawed(buffer_bytes(&file)), length_ms);
        file.data[size] ^= 0x10;
    }
    assert_true(longest_ms > 2500);
    buffer_free(&file);
}

/* With true checksums, so that the damage reaches the session. */
static Buffer with_damaged_occurrences(const Buffer *file, Random *random) {
    Buffer out = {0}, contents = {0};
    WireReader in = {.rest = buffer_bytes(file)};
    Error error;
    assert_true(reels_read_heading(&in, &error));
    reels_write_heading(&out);
    for (Reel reel; reels_read(&in, &reel) == REEL_READ;) {
        assert_true(reel_expand(&reel, &contents));
        if (reel.kind <= REEL_KIND_LANDMARK && contents.size && random_below(random, 2))
            contents.data[random_next(random) % contents.size] = (uint8_t)random_next(random);
        reels_write(&out, reel, buffer_bytes(&contents));
    }
    buffer_free(&contents);
    return out;
}

static void nonsense_in_a_reel_never_breaks_the_player(void **state) {
    Buffer file = record_a_stroll(yard_of(state));
    Random random = {3};
    int opened = 0;
    for (size_t i = 0; i < soak_size(40, 5000); i++) {
        Buffer damaged = with_damaged_occurrences(&file, &random);
        Error error;
        Replay *replay = open_bytes(buffer_bytes(&damaged), &error);
        for (int seek = 0; replay && seek < 4; seek++) {
            replay_seek(replay, random_below(&random, 4000));
            assert_in_range(replay_position_ms(replay), 0, replay_length_ms(replay));
            assert_non_null(atlas_place(session_atlas(replay_session(replay)),
                                        session_self(replay_session(replay))->state.place));
        }
        opened += replay != NULL;
        replay_close(replay);
        buffer_free(&damaged);
    }
    assert_true(opened);
    buffer_free(&file);
}

/* Never record it again: it stands for the replays that people have kept. */
static void a_replay_of_the_first_format_still_plays(void **state) {
    (void)state;
    Replay *replay = open_replay(TUSK_SOURCE_DIR "/tests/sim/stored.tuskreplay");
    const Session *session = replay_session(replay);
    assert_int_equal(session_self(session)->state.hand.value, 0);
    replay_play(replay, REPLAY_MAX_MS);
    assert_null(replay_flaw(replay));
    const ObjectState *ada = &session_self(session)->state;
    assert_string_equal(ada->name, "Ada");
    assert_string_equal(world_find(session_world(session), ada->hand)->state.name, "Apple");
    assert_near(motion_position(&ada->motion, session_time_ms(session)), (Point){1000, 2000}, 0);
    replay_close(replay);
}

static void assert_refused(const char *text, const char *cause) {
    Error error;
    assert_null(open_bytes((Bytes){(const uint8_t *)text, strlen(text)}, &error));
    assert_contains(error.text, "a.tuskreplay: ");
    assert_contains(error.text, cause);
}

static void what_cannot_be_watched_is_refused_with_its_cause(void **state) {
    (void)state;
    assert_refused("", "it is empty");
    assert_refused("<map/>", "it is not a Tusk replay");
    assert_refused("Tusk replay\n\x1A\n\x01 and so on", "line breaks");
    assert_refused("Tusk replay\r\n\x1A\n\x02", "format 2, and this Tusk reads up to 1; update Tusk");
    assert_refused("Tusk replay\r\n\x1A\n\x01", "before anything happens");
}

static void a_recording_spares_what_exists_and_stops_when_the_disk_is_full(void **state) {
    Yard y = yard_of(state);
    Take take = start_take(y.ada);
    Error error;
    assert_null(recorder_start(rig_session(y.ben), take.path, &error));
    assert_contains(error.text, "exists already");
    rig_advance(y.rig, 2500);
    Buffer file = contents_of(take.path);
    struct rlimit usual, full;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    full = (struct rlimit){file.size + 3, usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    bool finished = recorder_finish(take.recorder, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(finished);
    assert_contains(error.text, "File too large");
    Replay *replay = open_replay(take.path);
    assert_int_equal(replay_length_ms(replay), 2000);
    replay_close(replay);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(walking_items_containers_and_doors_play_back_as_they_were),
        YARD_TEST(a_game_that_is_added_reloaded_and_withdrawn_plays_back_with_its_files),
        BORDER_TEST(a_recording_goes_on_when_its_session_resumes_at_another_edge),
        cmocka_unit_test(wildlife_is_where_it_was_after_a_seek),
        YARD_TEST(it_has_what_was_said_aloud_and_nothing_secret),
        YARD_TEST(a_file_that_is_cut_short_or_damaged_plays_up_to_there),
        YARD_TEST(nonsense_in_a_reel_never_breaks_the_player),
        cmocka_unit_test(a_replay_of_the_first_format_still_plays),
        cmocka_unit_test(what_cannot_be_watched_is_refused_with_its_cause),
        YARD_TEST(a_recording_spares_what_exists_and_stops_when_the_disk_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
