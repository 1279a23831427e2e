#include "server/subgame/follower.h"
#include "server/subgame/library.h"
#include "server/subgame/people.h"
#include "server/subgame/puppetry.h"
#include "server/subgame/referee.h"
#include "server/subgame/rules.h"
#include "server/subgame/scout.h"
#include "server/subgame/shelf.h"
#include "server/subgame/spots.h"
#include "server/subgame/steward.h"
#include "server/subgame/usher.h"

Games *games_create(const GamesConfig *config) {
    Games *games = memory_alloc(1, sizeof *games);
    games->config = *config;
    games->random = (Random){config->seed};
    games->post.hop = HOP_GAMES;
    games->people.world = world_create(sizeof(Object));
    if (config->edge) edge_set_hooks(config->edge, usher_hooks(games));
    return games;
}

void games_destroy(Games *games) {
    if (!games) return;
    games_stop(games);
    if (games->config.edge) edge_set_hooks(games->config.edge, (EdgeHooks){0});
    usher_free(games);
    puppetry_free(games);
    spots_free(games);
    library_unload_all(&games->library);
    records_free(&games->follower.records);
    records_free(&games->follower.arriving);
    people_free(&games->people);
    id_map_free(&games->steps_by_actor);
    post_free(&games->post);
    free(games);
}

void games_start(Games *games, Node *node, int64_t now_ms) {
    games->now_ms = now_ms;
    games->node = node;
    games->has_lease = true;
    games->library.is_stale = true;
    games->library.is_loading = false;
    if (!node) return;
    node_set_hooks(node, scout_hooks(games));
    controller_add_behaviour(node_controller(node), referee_behaviour(games));
}

void games_stop(Games *games) {
    steward_destroy(games);
    id_map_free_with_values(&games->reported);
    buffer_free(&games->present);
    games->reported_to = 0;
    for (Slot slot = 0; slot < MEMBERS_MAX; slot++) post_cancel(&games->post, slot);
    games->node = NULL;
    games->has_lease = false;
}

Slot games_steward(const Games *games) {
    return directory_cell_master(games->config.directory, games->config.directory->steward_cell);
}

void games_receive(Games *games, Slot from, const Message *message, int64_t now_ms) {
    games->now_ms = now_ms;
    const PetitionMessage *petition = &message->petition;
    switch (message->type) {
    case MESSAGE_RECORD_CHANGES: follower_receive(games, from, &message->record_changes); return;
    case MESSAGE_GAME_ANSWER: usher_pass_answer(games, &message->game_answer); return;
    case MESSAGE_GAME_NOTICE: usher_pass_notice(games, &message->game_notice); return;
    case MESSAGE_DECREE: wildlife_receive(games->config.wildlife, from, message, now_ms); return;
    case MESSAGE_FOLLOW:
        if (games->follower.revision > message->follow.revision) follower_send_all(games, from);
        return;
    case MESSAGE_ERRAND:
        if (games->node) node_run_errand(games->node, &message->errand, now_ms);
        return;
    case MESSAGE_SUMMONS:
        if (games->node) node_summon(games->node, &message->summons, now_ms);
        return;
    case MESSAGE_SIGHTING: people_sight(games, &message->sighting); break;
    case MESSAGE_ROLL_CALL: people_hear_roll_call(games, message->roll_call.present); break;
    case MESSAGE_PETITION:
        people_sight(games,
                     &(SightingMessage){petition->actor, .lists_items = true, .items = petition->items});
        break;
    default: break;
    }
    steward_receive(games, from, message);
}

void games_complete(Games *games, const StoreRequest *request, int64_t now_ms) {
    games->now_ms = now_ms;
    if (library_complete(games, request)) {
        Packages packages = library_packages(&games->library);
        if (games->config.edge) edge_offer_subgames(games->config.edge, packages.items, packages.count);
        follower_refresh_all(games);
        if (games->steward) games->steward->sweep_due_ms = 0;
    }
    steward_complete(games, request);
}

void games_tick(Games *games, int64_t now_ms) {
    games->now_ms = now_ms;
    memset(games->steps, 0, sizeof games->steps);
    ARRAY_EACH (subgame, &games->library.subgames) memset((*subgame)->steps, 0, sizeof(*subgame)->steps);
    id_map_clear(&games->steps_by_actor);
    puppetry_tick(games);
    usher_tick(games);
    if (!games->has_lease) return;
    steward_review(games);
    follower_tick(games);
    scout_tick(games);
    steward_tick(games);
    if (now_ms < games->forget_due_ms) return;
    games->forget_due_ms = now_ms + ABSENCE_MS;
    people_forget_the_past(games);
}

bool games_flush(Games *games, int64_t now_ms) {
    games->now_ms = now_ms;
    if (games->has_lease) {
        steward_review(games);
        library_tick(games);
        steward_flush(games);
    }
    usher_flush(games);
    return post_flush(&games->post, games->config.ports.send, games->config.ports.context);
}

bool games_check_scripts(const Package *package, Error *error) {
    Script *script = rules_load(package, &(Random){0}, (Log){0}, error);
    script_destroy(script);
    Subgame subgame = {.package = (Package *)package};
    bool is_sound = script && shelf_load(&subgame, error);
    shelf_free(&subgame);
    return is_sound;
}

bool games_are_ready(const Games *games) {
    return games->has_lease && !games->library.is_stale && !games->library.is_loading &&
           (games_steward(games) != THIS_MEMBER || steward_running(games));
}

const Package *games_package_at(const Games *games, size_t index) {
    return index < games->library.packages.count ? games->library.packages.items[index] : NULL;
}

bool games_instance_at(const Games *games, size_t index, InstanceInfo *info) {
    const Records *records = &games->follower.records;
    ARRAY_EACH (subgame, &games->library.subgames) {
        RecordList instances = records_of(records, RECORD_KIND_INSTANCE, (*subgame)->key);
        if (index >= instances.count) {
            index -= instances.count;
            continue;
        }
        const Record *record = instances.items[index];
        *info = (InstanceInfo){record->key, record->instance->game, record->instance->status,
                               records_of(records, RECORD_KIND_SEAT, record->key).count,
                               records_of(records, RECORD_KIND_LOAN, record->key).count +
                                   records_of(records, RECORD_KIND_LOAN, record->owner).count};
        return true;
    }
    return false;
}

bool games_end_instance(Games *games, uint64_t id) {
    if (!records_get(&games->follower.records, RECORD_KIND_INSTANCE, id) || games_steward(games) == NO_MEMBER)
        return false;
    games_tell_steward(games, &(Message){MESSAGE_END_INSTANCE, .end_instance = {id}});
    return true;
}

void games_pause_charts(Games *games, ObjectId object, bool paused, int64_t now_ms) {
    games->now_ms = now_ms;
    games_tell_steward(games, &(Message){MESSAGE_PAUSE_CHARTS, .pause_charts = {object, paused}});
}

bool games_next_figure(const Games *games, size_t *cursor, ObjectId *id, Figure *figure) {
    RecordList list = records_next(&games->follower.records, RECORD_KIND_FIGURE, cursor);
    if (!list.count) return false;
    *id = (ObjectId){list.items[0]->key};
    *figure = *list.items[0]->figure;
    return true;
}

static bool is_left_over(const Games *games, const Record *record) {
    const Records *records = &games->follower.records;
    if (record->kind == RECORD_KIND_PASSAGE)
        return record->passage->is_pending && records_get(records, RECORD_KIND_SEAT, record->key);
    if (record->kind == RECORD_KIND_FIGURE && record->figure->engaged_by) return true;
    const Subgame *subgame =
        library_of_instance(&games->library, records_get(records, RECORD_KIND_INSTANCE, record->owner));
    return !owner_is_game(record->owner) && !(subgame && subgame_is_always_on(subgame));
}

size_t games_count_leftovers(const Games *games) {
    size_t count = 0;
    for (RecordKind kind = RECORD_KIND_FIGURE; kind <= RECORD_KIND_PASSAGE; kind++) {
        size_t cursor = 0;
        for (RecordList list; (list = records_next(&games->follower.records, kind, &cursor)).count;) {
            ARRAY_EACH (record, &list) count += is_left_over(games, *record);
        }
    }
    return count;
}

const GamesCounts *games_counts(const Games *games) {
    return &games->counts;
}

bool games_are_settled(const Games *games) {
    return steward_is_settled(games);
}
