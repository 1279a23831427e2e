/* What the middleware does for wildlife, on a link that delays or drops it. Ada has every feature, and her
 * twin, who is sent the same, lacks one. */
#include "client/session/wildlife.h"
#include "common/net/link.h"
#include "tests/sim/meadow.h"

enum { SMOOTH_CM = 20 };

typedef struct {
    int64_t sent_ms;
    Buffer bytes;
} Parcel;

/* Carries one player's Herds in the rig's place. */
typedef struct {
    Player *player;
    int64_t delay_ms;
    bool is_down;
    ARRAY(Parcel) under_way;
} Line;

typedef struct {
    Rig *rig;
    Line ada, twin;
} Meadow;

static void post_herds(Line *line) {
    for (WireReader in = {.rest = rig_received(line->player)}; in.rest.size;) {
        Message message;
        assert_true(message_decode(&in, HOP_EDGE_CLIENT, &message));
        if (message.type != MESSAGE_HERD || line->is_down) continue;
        Parcel parcel = {.sent_ms = rig_now_ms(rig_of(line->player))};
        message_encode(&parcel.bytes, &message);
        array_push(&line->under_way, parcel);
    }
    rig_forget_traffic(line->player);
}

static void carry(void *context, const Session *session) {
    Line *line = context;
    post_herds(line);
    while (line->under_way.count &&
           line->under_way.items[0].sent_ms + line->delay_ms <= rig_now_ms(rig_of(line->player))) {
        Buffer *bytes = &line->under_way.items[0].bytes;
        session_receive(rig_session(line->player), buffer_bytes(bytes),
                        session_replication(session)->local_ms);
        buffer_free(bytes);
        array_remove(&line->under_way, 0, 1);
    }
}

static void lay(Line *line, Player *player) {
    *line = (Line){.player = player};
    rig_on_frame(player, carry, line);
}

/* Nothing of the wildlife has reached either player yet. */
static void open_meadow(Meadow *m, Feature off) {
    m->rig = meadow_create();
    rig_hold_back(m->rig, (Traffic){HOP_EDGE_CLIENT, MESSAGE_HERD});
    Player *ada = rig_join(m->rig, (SessionConfig){.name = "Ada"});
    lay(&m->twin, rig_join(m->rig, (SessionConfig){.name = "Twin", .features_off = off}));
    lay(&m->ada, ada);
}

static void advance_herds(Meadow *m, int count) {
    rig_advance(m->rig, (int64_t)count * MEADOW_HERD_MS);
}

static void close_meadow(Meadow *m) {
    for (Line *line = &m->ada; line; line = line == &m->ada ? &m->twin : NULL) {
        ARRAY_EACH (parcel, &line->under_way) buffer_free(&parcel->bytes);
        array_free(&line->under_way);
    }
    rig_destroy(m->rig);
}

typedef struct {
    size_t all, moving;
} Count;

static Count count_beasts(const Line *line) {
    const Session *session = rig_session(line->player);
    Count count = {0};
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(session, &cursor)); count.all++)
        count.moving += session_beast_pose(session, beast).is_moving;
    return count;
}

/* Over two Herds, many beasts move, and none jumps from one frame to the next. */
static bool beasts_glide(const Line *line) {
    const Session *session = rig_session(line->player);
    size_t steps = 0, jumps = 0;
    for (int frame = 0; frame < 2 * MEADOW_HERD_MS / RIG_FRAME_MS; frame++) {
        ARRAY(Beast) before = {0};
        size_t cursor = 0;
        for (const Beast *beast; (beast = session_next_beast(session, &cursor));)
            array_push(&before, (Beast){beast->id, session_beast_position(session, beast)});
        rig_advance(rig_of(line->player), RIG_FRAME_MS);
        ARRAY_EACH (was, &before) {
            const Beast *beast = session_beast(session, was->id);
            double step_cm = beast ? point_distance(was->at, session_beast_position(session, beast)) : 0;
            steps += step_cm > 0;
            jumps += step_cm > SMOOTH_CM;
        }
        array_free(&before);
    }
    return steps > 100 && !jumps;
}

static void assert_only_adas_glide(Feature off, int64_t delay_ms) {
    Meadow m;
    open_meadow(&m, off);
    advance_herds(&m, 3);
    m.ada.delay_ms = m.twin.delay_ms = delay_ms;
    if (delay_ms) advance_herds(&m, 10);
    assert_true(beasts_glide(&m.ada));
    assert_true(count_beasts(&m.twin).all);
    assert_false(beasts_glide(&m.twin));
    close_meadow(&m);
}

static void a_report_that_is_on_time_is_merged_with_where_a_beast_is_shown(void **state) {
    (void)state;
    assert_only_adas_glide(FEATURE_MERGE, 0);
}

static void a_beast_is_predicted_between_reports(void **state) {
    (void)state;
    assert_only_adas_glide(FEATURE_PREDICTION, 0);
}

static void a_beast_moves_by_the_clock_of_the_pasture_that_it_is_related_to(void **state) {
    (void)state;
    assert_only_adas_glide(FEATURE_SHARED_CLOCKS, 0);
}

static void wildlife_that_is_steadily_late_gets_a_clock_to_suit(void **state) {
    (void)state;
    assert_only_adas_glide(FEATURE_SEPARATE_CLOCKS, 1000);
}

static void a_late_report_puts_a_beast_where_it_is_by_now(void **state) {
    (void)state;
    Meadow m;
    open_meadow(&m, FEATURE_REWIND);
    advance_herds(&m, 3);
    m.ada.delay_ms = m.twin.delay_ms = 1000;
    advance_herds(&m, 4);
    assert_true(count_beasts(&m.ada).all);
    assert_int_equal(count_beasts(&m.ada).moving, 0);
    assert_true(count_beasts(&m.twin).moving);
    close_meadow(&m);
}

static void wildlife_that_nothing_refers_to_is_collected(void **state) {
    (void)state;
    Meadow m;
    open_meadow(&m, FEATURE_COLLECTION);
    advance_herds(&m, 3);
    m.ada.is_down = m.twin.is_down = true;
    advance_herds(&m, 10);
    const Replication *adas = session_replication(rig_session(m.ada.player));
    assert_int_equal(adas->copies[REPLICA_BEAST].count + adas->copies[REPLICA_PASTURE].count, 0);
    assert_true(count_beasts(&m.twin).all);
    close_meadow(&m);
}

static void what_a_dropped_herd_held_is_asked_for_again(void **state) {
    (void)state;
    Meadow m;
    open_meadow(&m, 0);
    m.ada.is_down = true;
    advance_herds(&m, 3);
    m.ada.is_down = false;
    advance_herds(&m, 3);
    assert_true(count_beasts(&m.twin).all);
    assert_int_equal(count_beasts(&m.ada).all, count_beasts(&m.twin).all);
    assert_int_not_equal(session_plant_cover(rig_session(m.twin.player), MEADOW_SPAWN), COVER_NONE);
    assert_int_equal(session_plant_cover(rig_session(m.ada.player), MEADOW_SPAWN),
                     session_plant_cover(rig_session(m.twin.player), MEADOW_SPAWN));
    close_meadow(&m);
}

/* Carries all that one player is sent, over the real queues. */
typedef struct {
    Player *player;
    const MessageType *levels_of; /* For every message alike; NULL for each its own. */
    Link *edge, *client;
    bool is_down;
    size_t stale_herds;
} Wire;

static void send_over(Wire *wire, int64_t now_us) {
    for (WireReader in = {.rest = rig_received(wire->player)}; in.rest.size;) {
        const uint8_t *start = in.rest.data;
        Message message;
        assert_true(message_decode(&in, HOP_EDGE_CLIENT, &message));
        Postage postage = postage_of(&message);
        if (wire->levels_of) {
            const MessageInfo *levels = &message_infos[*wire->levels_of];
            postage = (Postage){levels->urgency, levels->relevance, .lane = LANE_NONE};
        }
        assert_true(link_send(wire->edge, postage, (Bytes){start, (size_t)(in.rest.data - start)}, now_us));
    }
    rig_forget_traffic(wire->player);
}

static void pass_datagrams(const Wire *wire, Link *from, Link *to, int64_t now_us) {
    Buffer datagram = {0};
    while (link_next_datagram(from, now_us, &datagram)) {
        if (!wire->is_down) link_receive(to, buffer_bytes(&datagram), now_us);
    }
    buffer_free(&datagram);
}

static void carry_over_links(void *context, const Session *session) {
    Wire *wire = context;
    int64_t now_ms = rig_now_ms(rig_of(wire->player));
    send_over(wire, now_ms * 1000);
    pass_datagrams(wire, wire->edge, wire->client, now_ms * 1000);
    pass_datagrams(wire, wire->client, wire->edge, now_ms * 1000);
    for (Bytes event; link_next_event(wire->client, &event);) {
        Message message;
        assert_true(message_decode(&(WireReader){.rest = event}, HOP_EDGE_CLIENT, &message));
        wire->stale_herds += message.type == MESSAGE_HERD && message.herd.pasture.at_ms < now_ms - 1500;
        session_receive(rig_session(wire->player), event, session_replication(session)->local_ms);
    }
}

static void lay_wire(Wire *wire) {
    int64_t now_us = rig_now_ms(rig_of(wire->player)) * 1000;
    wire->edge = link_create(&link_from_edge, NULL, now_us);
    wire->client = link_create(&link_from_client, NULL, now_us);
    rig_forget_traffic(wire->player);
    rig_on_frame(wire->player, carry_over_links, wire);
}

static void after_an_outage_a_walk_arrives_and_old_herds_do_not(void **state) {
    (void)state;
    Rig *rig = meadow_create();
    Player *ben = join(rig, "Ben");
    Wire wires[] = {{join(rig, "Ada"), .levels_of = NULL},
                    {join(rig, "Careless"), .levels_of = &(MessageType){MESSAGE_HERD}},
                    {join(rig, "Stubborn"), .levels_of = &(MessageType){MESSAGE_MOVED}}};
    rig_hold_back(rig, (Traffic){.hop = HOP_EDGE_CLIENT});
    for (size_t i = 0; i < COUNT_OF(wires); i++) lay_wire(&wires[i]);
    rig_advance(rig, 1000);
    for (size_t i = 0; i < COUNT_OF(wires); i++) wires[i].is_down = true;
    Point goal = {MEADOW_SPAWN.x + 400, MEADOW_SPAWN.y};
    assert_ok(session_walk_to(rig_session(ben), goal, 0));
    rig_advance(rig, 2000);
    for (size_t i = 0; i < COUNT_OF(wires); i++) wires[i].is_down = false;
    rig_advance(rig, 4000);
    assert_near(replica(wires[0].player, "Ben")->motion.to, goal, 0);
    assert_near(replica(wires[1].player, "Ben")->motion.to, MEADOW_SPAWN, 0);
    assert_int_equal(wires[0].stale_herds, 0);
    assert_true(wires[2].stale_herds);
    for (size_t i = 0; i < COUNT_OF(wires); i++) link_destroy(wires[i].edge), link_destroy(wires[i].client);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_report_that_is_on_time_is_merged_with_where_a_beast_is_shown),
        cmocka_unit_test(a_beast_is_predicted_between_reports),
        cmocka_unit_test(a_beast_moves_by_the_clock_of_the_pasture_that_it_is_related_to),
        cmocka_unit_test(wildlife_that_is_steadily_late_gets_a_clock_to_suit),
        cmocka_unit_test(a_late_report_puts_a_beast_where_it_is_by_now),
        cmocka_unit_test(wildlife_that_nothing_refers_to_is_collected),
        cmocka_unit_test(what_a_dropped_herd_held_is_asked_for_again),
        cmocka_unit_test(after_an_outage_a_walk_arrives_and_old_herds_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
