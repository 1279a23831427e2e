#include "server/subgame/steward.h"

#include "common/base/text.h"
#include "server/subgame/follower.h"
#include "server/subgame/instances.h"
#include "server/subgame/loans.h"
#include "server/subgame/machinery.h"
#include "server/subgame/orders.h"
#include "server/subgame/passages.h"
#include "server/subgame/petitions.h"
#include "server/subgame/schedule.h"
#include "server/subgame/sequels.h"
#include "server/subgame/upkeep.h"

enum { RETAKE_PAUSE_MS = 250, ORDER_PATIENCE_MS = 1000, LAST_NOTICES_MAX = 16 };

static void free_letter(Letter *letter) {
    buffer_free(&letter->message);
    array_free(&letter->items);
}

Savepoint steward_savepoint(const Steward *steward) {
    return (Savepoint){steward->draft.edits.count, steward->made.count, steward->sequels.count,
                       steward->letters.count};
}

void steward_roll_back(Steward *steward, Savepoint savepoint) {
    records_undo(&steward->draft, savepoint.edits);
    steward->made.count = savepoint.made;
    steward->sequels.count = savepoint.sequels;
    while (steward->letters.count > savepoint.letters)
        free_letter(&steward->letters.items[--steward->letters.count]);
}

Letter *steward_write(Games *games, SlotSet to, const Message *message) {
    Steward *steward = games->steward;
    Letter letter = {.to = to, .patience_ends_ms = games->now_ms + ORDER_PATIENCE_MS};
    message_encode(&letter.message, message);
    array_push(&steward->letters, letter);
    return &steward->letters.items[steward->letters.count - 1];
}

void steward_notify(Games *games, uint64_t instance, ObjectId player, const char *text) {
    Message message = {MESSAGE_GAME_NOTICE, .game_notice = {.instance = instance, .player = player}};
    text_copy_clean(message.game_notice.text, sizeof message.game_notice.text, text);
    steward_write(games, games->config.directory->linked_edges, &message)->audience = instance;
}

static void address_to_each(Letter *letter, RecordList seats) {
    Message message;
    if (!message_decode(&(WireReader){.rest = buffer_bytes(&letter->message)}, HOP_GAMES, &message)) return;
    letter->message.size = 0;
    ARRAY_EACH (seat, &seats) {
        message.game_notice.player = (ObjectId){(*seat)->key};
        message_encode(&letter->message, &message);
    }
}

void steward_address_notices(Games *games, uint64_t instance) {
    RecordList seats = steward_seats(games, instance);
    size_t left = seats.count ? LAST_NOTICES_MAX : 0;
    for (size_t i = games->steward->letters.count; left && i-- > 0;) {
        Letter *letter = &games->steward->letters.items[i];
        if (letter->audience != instance) continue;
        address_to_each(letter, seats);
        left--;
    }
}

void steward_destroy(Games *games) {
    Steward *steward = games->steward;
    if (!steward) return;
    records_free(&steward->draft);
    array_free(&steward->made);
    array_free(&steward->removed);
    array_free(&steward->sequels);
    ARRAY_EACH (letter, &steward->letters) free_letter(letter);
    array_free(&steward->letters);
    id_map_free_with_values(&steward->vitals);
    id_map_free(&steward->absences);
    id_map_free_with_values(&steward->progress);
    id_map_free_with_values(&steward->travellers);
    schedule_free(steward);
    free(steward);
    games->steward = NULL;
}

/* The library is read afresh first: an instance whose game seems to be missing would be ended. */
static void begin(Games *games, int64_t pause_ms) {
    steward_destroy(games);
    games->steward = memory_alloc(1, sizeof *games->steward);
    *games->steward = (Steward){.life = ++games->steward_lives, .since_ms = games->now_ms + pause_ms};
    games->library.is_stale = true;
}

void steward_review(Games *games) {
    if (!games->node || games_steward(games) != THIS_MEMBER) {
        steward_destroy(games);
        return;
    }
    if (!games->steward) begin(games, 0);
    Steward *steward = games->steward;
    if (steward->phase != STEWARD_WAITING || games->now_ms < steward->since_ms || games->library.is_stale ||
        games->library.is_loading)
        return;
    steward->phase = STEWARD_TAKING;
    games_submit(games, store_request_create(STORE_TAKE_GAMES, steward->life));
}

static void take_over(Games *games, const StoreRequest *request) {
    Steward *steward = games->steward;
    steward->phase = STEWARD_RUNNING;
    steward->since_ms = games->now_ms;
    steward->counters = request->counters;
    steward->orders_are_due = true;
    follower_read(games, &steward->draft, buffer_bytes(&request->blob));
    follower_lead(games, request->counters.revision, buffer_bytes(&request->blob));
    games->counts.takeovers++;
    upkeep_begin(games);
}

static void save(Games *games) {
    Steward *steward = games->steward;
    if (!steward->draft.edits.count && !steward->removed.count) return;
    StoreRequest *request = store_request_create(STORE_SAVE_GAMES, steward->life);
    steward->counters.revision++;
    request->counters = steward->counters;
    records_take_edits(&steward->draft, &request->blob);
    steward->bytes_being_saved += request->blob.size;
    request->rows = steward->made;
    steward->made = (Rows){0};
    ARRAY_EACH (id, &steward->removed) array_push(&request->removed, *id);
    steward->removed.count = 0;
    games->counts.saves++;
    games_submit(games, request);
}

static bool waits(const Games *games, const Letter *letter) {
    if (letter->revision > games->follower.revision) return true;
    ARRAY_EACH (item, &letter->items) {
        if (records_get(steward_draft(games), RECORD_KIND_ORDER, *item))
            return games->now_ms < letter->patience_ends_ms;
    }
    return false;
}

static void send_letters(Games *games) {
    Steward *steward = games->steward;
    size_t kept = 0;
    ARRAY_EACH (letter, &steward->letters) {
        if (!letter->revision) letter->revision = steward->counters.revision;
        if (waits(games, letter)) {
            steward->letters.items[kept++] = *letter;
            continue;
        }
        post_send_encoded(&games->post, letter->to, buffer_bytes(&letter->message));
        free_letter(letter);
    }
    steward->letters.count = kept;
}

void steward_flush(Games *games) {
    if (!steward_running(games)) return;
    upkeep_flush(games);
    save(games);
    send_letters(games);
    passages_pursue(games);
    if (games->steward->orders_are_due) orders_pursue(games);
}

void steward_complete(Games *games, const StoreRequest *request) {
    Steward *steward = games->steward;
    if (!steward || request->ticket != steward->life) return;
    bool decides_records = request->kind == STORE_TAKE_GAMES || request->kind == STORE_SAVE_GAMES;
    if (decides_records && request->status != STORE_OK) {
        begin(games, RETAKE_PAUSE_MS);
        return;
    }
    switch (request->kind) {
    case STORE_TAKE_GAMES: take_over(games, request); break;
    case STORE_SAVE_GAMES:
        steward->bytes_being_saved -= request->blob.size;
        follower_lead_step(games, request->counters.revision, buffer_bytes(&request->blob));
        orders_saved(games, request);
        break;
    case STORE_SEARCH: orders_found(games, request); break;
    case STORE_LIST_LENT: loans_listed(games, request); break;
    default: return;
    }
    sequels_follow(games);
}

void steward_receive(Games *games, Slot from, const Message *message) {
    if (!steward_running(games)) return;
    switch (message->type) {
    case MESSAGE_PETITION: petitions_hear(games, from, &message->petition); break;
    case MESSAGE_DEED: petitions_hear_deed(games, &message->deed); break;
    case MESSAGE_ERRAND_DONE: orders_errand_done(games, &message->errand_done); break;
    case MESSAGE_ROLL_CALL: upkeep_welcome(games, message->roll_call.present); break;
    case MESSAGE_SIGHTING:
        if (message->sighting.logged_out) upkeep_see_off(games, message->sighting.avatar.id);
        passages_review(games, message->sighting.avatar.id);
        break;
    case MESSAGE_GAME_FAULT:
        text_copy_clean(games->counts.latest_fault.text, sizeof games->counts.latest_fault.text,
                        message->game_fault.text);
        instances_count_fault(games, message->game_fault.instance, message->game_fault.is_mere_error);
        break;
    case MESSAGE_PAUSE_CHARTS:
        machinery_pause(games, message->pause_charts.object, message->pause_charts.paused);
        break;
    case MESSAGE_END_INSTANCE:
        instances_end(games, message->end_instance.instance, "An administrator has ended the game.");
        break;
    default: break;
    }
    sequels_follow(games);
}

void steward_tick(Games *games) {
    if (!steward_running(games)) return;
    upkeep_tick(games);
    games->steward->orders_are_due = true;
}

bool steward_is_settled(const Games *games) {
    const Steward *steward = games->steward;
    return !steward || (steward->phase == STEWARD_RUNNING && !steward->draft.edits.count &&
                        steward->counters.revision == games->follower.revision &&
                        !records_key_count(&steward->draft, RECORD_KIND_ORDER));
}
