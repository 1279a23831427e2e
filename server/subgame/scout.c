#include "server/subgame/scout.h"

#include "server/subgame/library.h"
#include "server/subgame/people.h"
#include "server/subgame/seating.h"

enum { ROLL_CALL_MS = VISIT_INTERVAL_MS, SIGHTINGS_AGAIN_MS = 5000, PRUNE_MS = 30 * 1000 };

/* What the steward was last told of one avatar. */
typedef struct {
    uint64_t version; /* 0 if only that it is there. */
    Motion motion;
    int64_t roll_call_due_ms, again_due_ms;
} Report;

static uint32_t team_colour(const Games *games, const Record *seat) {
    const Subgame *subgame = library_of_instance(
        &games->library, records_get(&games->follower.records, RECORD_KIND_INSTANCE, seat->owner));
    const Team *team = subgame ? package_team(subgame->package, seat->seat->team) : NULL;
    return team ? team->colour : 0;
}

static void put_on(const Games *games, const Record *record, Guise *guise, uint32_t *capacity_g) {
    const Seat *seat = record->seat;
    if (seat->guise.speed_cm_s) guise->speed_cm_s = seat->guise.speed_cm_s;
    if (seat->guise.look[0]) memcpy(guise->look, seat->guise.look, sizeof guise->look);
    if (seat->guise.badge[0]) memcpy(guise->badge, seat->guise.badge, sizeof guise->badge);
    if (team_colour(games, record)) guise->colour = team_colour(games, record);
    guise->frozen |= seat->guise.frozen;
    guise->veiled |= seat->veil.from_players || seat->veil.from_outsiders;
    /* With no capacity at all, it would not count as a holder. */
    if (seat->limits_carrying) *capacity_g = seat->carrying_g ? seat->carrying_g : 1;
}

static void dress(void *context, ObjectId avatar, Guise *guise, uint32_t *capacity_g) {
    const Games *games = context;
    Seats seats = seats_by_rank(games, &games->follower.records, avatar);
    while (seats.count) put_on(games, seats.items[--seats.count], guise, capacity_g);
}

static bool has_record(const Games *games, RecordKind kind, ObjectId id) {
    return records_get(&games->follower.records, kind, id.value) != NULL;
}

static void send_sighting(Games *games, const Object *avatar, bool lists_items, bool logged_out) {
    Buffer items = {0};
    if (lists_items) people_list_items(node_masters(games->node), avatar->state.id, &items);
    games_tell_steward(games, &(Message){MESSAGE_SIGHTING, .sighting = {.avatar = avatar->state,
                                                                        .logged_out = logged_out,
                                                                        .lists_items = lists_items,
                                                                        .items = buffer_bytes(&items)}});
    buffer_free(&items);
}

/* To every node, since the duty may just have passed to another than the directory says. */
static void done(void *context, const DeedMessage *deed) {
    Games *games = context;
    if (!deed->item.lent && !deed->accepted_by && !has_record(games, RECORD_KIND_SEAT, deed->actor.id) &&
        !has_record(games, RECORD_KIND_MACHINERY, deed->item.id) &&
        !has_record(games, RECORD_KIND_MACHINERY, deed->target.id))
        return;
    const Object *actor = world_find(node_masters(games->node), deed->actor.id);
    if (actor) send_sighting(games, actor, true, false);
    post_send(&games->post, games->config.directory->linked_nodes, &(Message){MESSAGE_DEED, .deed = *deed});
}

static void errand_done(void *context, const ErrandDoneMessage *report) {
    games_tell_steward(context, &(Message){MESSAGE_ERRAND_DONE, .errand_done = *report});
}

/* Those whom a stopping server sends away have not chosen to leave their games. */
static void logged_out(void *context, const Object *avatar) {
    Games *games = context;
    free(id_map_remove(&games->reported, avatar->state.id.value));
    if (!games->config.directory->members[THIS_MEMBER].status.draining)
        send_sighting(games, avatar, false, true);
}

static bool is_of_interest(const Games *games, const Object *avatar) {
    const Object *held = world_find(node_masters(games->node), avatar->state.hand);
    return games->library.has_one_always_on || has_record(games, RECORD_KIND_SEAT, avatar->state.id) ||
           has_record(games, RECORD_KIND_PASSAGE, avatar->state.id) ||
           place_room_number(avatar->state.place) || (held && held->state.lent);
}

static bool same_leg(const Motion *a, const Motion *b) {
    return a->start_ms == b->start_ms && point_equal(a->to, b->to) && a->speed_cm_s == b->speed_cm_s;
}

static Report *answer_roll_call(Games *games, ObjectId id) {
    Report *report = id_map_get(&games->reported, id.value);
    if (!report) id_map_put(&games->reported, id.value, report = memory_alloc(1, sizeof *report));
    if (games->now_ms < report->roll_call_due_ms) return report;
    /* Early, or a visit that comes a little sooner than the last would be passed over. */
    report->roll_call_due_ms = games->now_ms + ROLL_CALL_MS - TICK_MS;
    encode_participant(&games->present, &(Participant){.id = id});
    return report;
}

static void watch(Games *games, const Object *avatar) {
    const ObjectState *state = &avatar->state;
    Report *report = answer_roll_call(games, state->id);
    bool lists_items = report->version != state->version || games->now_ms >= report->again_due_ms;
    if ((!lists_items && same_leg(&report->motion, &state->motion)) || !is_of_interest(games, avatar)) return;
    report->version = state->version;
    report->motion = state->motion;
    if (lists_items) report->again_due_ms = games->now_ms + SIGHTINGS_AGAIN_MS;
    send_sighting(games, avatar, lists_items, false);
}

/* A passage can outlast the last game. */
static bool has_anything_to_watch(const Games *games) {
    return games->library.subgames.count || records_key_count(&games->follower.records, RECORD_KIND_PASSAGE);
}

/* 0 if there is nobody or nothing to report to. */
static Epoch listening_steward(const Games *games) {
    Slot steward = games_steward(games);
    return steward != NO_MEMBER && has_anything_to_watch(games)
               ? games->config.directory->members[steward].epoch
               : 0;
}

static void visited(void *context, const Object *avatar) {
    Games *games = context;
    if (games->reported_to) watch(games, avatar);
}

NodeHooks scout_hooks(Games *games) {
    return (NodeHooks){dress, done, errand_done, logged_out, visited, games};
}

static void report_all_afresh(Games *games) {
    id_map_free_with_values(&games->reported);
    size_t cursor = 0;
    for (const Object *avatar; (avatar = node_next_avatar(games->node, &cursor));) visited(games, avatar);
}

/* Of those who have migrated or been left unattended, which no hook tells. */
static void prune_reports(Games *games) {
    games->prune_due_ms = games->now_ms + PRUNE_MS;
    Keys gone = {0};
    size_t cursor = 0;
    for (uint64_t id; (id = id_map_next_key(&games->reported, &cursor));) {
        if (!world_find(node_masters(games->node), (ObjectId){id})) array_push(&gone, id);
    }
    ARRAY_EACH (id, &gone) free(id_map_remove(&games->reported, *id));
    array_free(&gone);
}

void scout_tick(Games *games) {
    if (!games->node) return;
    Epoch before = games->reported_to;
    games->reported_to = listening_steward(games);
    if (games->reported_to != before) report_all_afresh(games);
    if (games->now_ms >= games->prune_due_ms) prune_reports(games);
    if (games->present.size)
        games_tell_steward(games,
                           &(Message){MESSAGE_ROLL_CALL, .roll_call = {buffer_bytes(&games->present)}});
    games->present.size = 0;
}
