/* What a player can reach and see, whatever its client claims. */
#include "common/map/reach.h"
#include "tests/unit/sketch.h"
#include "tests/village/hamlet.h"

#define WEST_OF_WALL ((Point){4970, 1800})
#define EAST_OF_WALL ((Point){5150, 1780})

static void nothing_is_done_through_a_wall(void **state) {
    Hamlet *h = *state;
    assert_ok(walk(h->ada, EAST_OF_WALL));
    assert_ok(act(h->ada, "open", "Safe"));
    assert_ok(walk(h->ben, WEST_OF_WALL));
    const char *const tries[][2] = {
        {"take", "Gem"}, {"open", "Safe"}, {"claim", "Safe"}, {"enter", "Trapdoor"}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        assert_result(lie(h->ben, tries[i][0], tries[i][1]), RESULT_OUT_OF_REACH);
        assert_result(begin(h->ben, tries[i][0], tries[i][1]), RESULT_OUT_OF_REACH);
    }
    assert_null(replica(h->ben, "Key"));
    assert_ok(act(h->ada, "get", "Key"));
    assert_ok(walk(h->ada, WEST_OF_WALL));
    assert_result(lie(h->ada, "put", "Safe"), RESULT_OUT_OF_REACH);
    Act drop = request_for(h->ada, 1, "drop", NULL);
    drop.point = EAST_OF_WALL;
    assert_result(lie_with(h->ada, drop), RESULT_OUT_OF_REACH);
}

static Act half_of_trade(Hamlet *h, Player *player, const char *partner, bool gives) {
    Act act = request_for(player, 1, "trade", partner);
    ObjectState axe = master(h->rig, "Axe");
    *(gives ? act.terms.gives : act.terms.gets) = (TradeItem){axe.id, axe.version, axe.weight_g};
    *(gives ? &act.terms.gives_count : &act.terms.gets_count) = 1;
    return act;
}

static Result trade_the_axe(Hamlet *h) {
    Act gives = half_of_trade(h, h->ada, "Ben", true), gets = half_of_trade(h, h->ben, "Ada", false);
    gives.request = (uint64_t)rig_now_ms(h->rig) << 16;
    rig_send(h->ada, &(Message){MESSAGE_REQUEST, .request.act = gives});
    return lie_with(h->ben, gets);
}

static void two_who_agree_still_cannot_trade_through_a_wall(void **state) {
    Hamlet *h = *state;
    stow(h->ada, "Axe");
    assert_ok(walk(h->ada, EAST_OF_WALL));
    assert_ok(walk(h->ben, WEST_OF_WALL));
    assert_result(session_trade_check_partner(rig_session(h->ada), id_of(h->rig, "Ben")),
                  RESULT_OUT_OF_REACH);
    assert_result(trade_the_axe(h), RESULT_OUT_OF_REACH);
    assert_ok(walk(h->ben, (Point){5300, 1800}));
    assert_ok(trade_the_axe(h));
}

static void a_games_touch_stops_at_a_wall_but_its_throw_does_not(void **state) {
    Hamlet *h = *state;
    lab_start(
        h->ada,
        (Lab){.xml = "<action name='poke' target='thing'/><action name='hail' target='thing' reach='9'/>",
              .lua = "function rules.actions.poke() end function rules.actions.hail() end"});
    assert_ok(walk(h->ada, WEST_OF_WALL));
    assert_result(lab_act(h->ada, "poke", "Gem").result, RESULT_OUT_OF_REACH);
    assert_ok(lab_act(h->ada, "hail", "Gem").result);
    assert_ok(walk(h->ada, EAST_OF_WALL));
    assert_ok(lab_act(h->ada, "poke", "Gem").result);
}

static void fetch(Hamlet *h, Player *player, const char *item) {
    assert_ok(session_walk_into_reach(rig_session(player), master_position(h->rig, item), 150));
    assert_ok(await(player, EVENT_WALK_ENDED));
    stow(player, item);
}

static void an_arm_goes_round_a_post_and_over_a_table_and_a_walk_round_a_wall(void **state) {
    Hamlet *h = *state;
    assert_ok(walk(h->ada, (Point){4580, 1000}));
    stow(h->ada, "Rose");
    assert_ok(walk(h->ada, (Point){4970, 2150}));
    assert_result(lie(h->ben, "take", "Loaf"), RESULT_OUT_OF_REACH);
    assert_result(begin(h->ada, "take", "Loaf"), RESULT_OUT_OF_REACH);
    fetch(h, h->ada, "Loaf");
    assert_ok(walk(h->ada, WEST_OF_WALL));
    fetch(h, h->ada, "Gem");
}

static void first_person_grants_so_much_more_and_only_while_it_is_asked_for(void **state) {
    Hamlet *h = *state;
    Session *session = rig_session(h->ada);
    assert_ok(walk(h->ada, (Point){5500, 1240}));
    assert_ok(walk(h->ben, (Point){5500, 1240}));
    Act boast = request_for(h->ben, 1, "take", "Axe");
    boast.in_first_person = true;
    assert_result(lie_with(h->ben, boast), RESULT_OUT_OF_REACH);
    assert_null(replica(h->ada, "Milestone"));

    session_set_first_person(session, true);
    stow(h->ada, "Axe");
    assert_non_null(replica(h->ada, "Milestone"));
    assert_null(replica(h->ben, "Milestone"));
    rig_cut_off(h->ada);
    rig_advance(h->rig, 3000);
    assert_non_null(replica(h->ada, "Milestone"));
    assert_result(lie(h->ada, "take", "Apple"), RESULT_OUT_OF_REACH);

    session_set_first_person(session, false);
    settle(h->rig);
    assert_null(replica(h->ada, "Milestone"));
}

static bool last_inspection_names(Player *player, ObjectId object, const char *name) {
    rig_forget_traffic(player);
    rig_send(player, &(Message){MESSAGE_INSPECT, .inspect = {object}});
    settle(rig_of(player));
    Bytes all = rig_received(player);
    assert_non_null(memmem(all.data, all.size, "knock", 5));
    return memmem(all.data, all.size, name, strlen(name)) != NULL;
}

static void inspection_does_not_name_a_hidden_sender(void **state) {
    Hamlet *h = *state;
    uint64_t instance = lab_start(
        h->ada,
        (Lab){.xml = "<changes what='visibility'/><chart src='door.scxml'/><action name='knock'/><action "
                     "name='hide'/>",
              .lua = "function rules.actions.knock(game, player) game:send('knock', nil, player) end\n"
                     "function rules.actions.hide(game, player) player:hide() end",
              .charts = {{"door", "<state id='shut'/>"}}});
    assert_ok(lab_join(h->ben, instance));
    assert_ok(lab_act(h->ben, "knock", NULL).result);
    ObjectId game = {INSTANCE_ID_BIT | instance};
    assert_true(last_inspection_names(h->ada, game, "Ben"));
    assert_ok(lab_act(h->ben, "hide", NULL).result);
    assert_false(last_inspection_names(h->ada, game, "Ben"));
    assert_true(last_inspection_names(h->ben, game, "Ben"));
}

/* A spot that reaches it must not be a long walk from the nearest spot that does. */
static void assert_reached_only_from_its_side(const Place *place, const Collision *open,
                                              const MapObject *thing) {
    enum { REACH_CM = 200, STEP_CM = 50, DETOUR_MAX_CM = 900 };
    Point beside, at = thing->position;
    Path path = {0};
    assert_true(collision_nearest_free(open, at, REACH_CM, &beside));
    if (!reach_covers(place->collision, beside, at, REACH_CM)) fail_msg("%s is out of reach", thing->name);
    for (Point spot = {at.x - REACH_CM, 0}; spot.x <= at.x + REACH_CM; spot.x += STEP_CM) {
        for (spot.y = at.y - REACH_CM; spot.y <= at.y + REACH_CM; spot.y += STEP_CM) {
            if (!collision_is_free(open, spot) || !reach_covers(place->collision, spot, at, REACH_CM))
                continue;
            path_find(place->collision, spot, beside, 0, &path);
            double length_cm = 0;
            for (size_t i = 0; i < path.count; i++)
                length_cm += point_distance(i ? path.items[i - 1] : spot, path.items[i]);
            if (length_cm > DETOUR_MAX_CM) fail_msg("%s is reached from %d, %d", thing->name, spot.x, spot.y);
        }
    }
    array_free(&path);
}

static void all_in_the_village_can_be_reached_and_nothing_from_outside_its_house(void **state) {
    (void)state;
    Atlas *atlas = sketch_load(TUSK_SOURCE_DIR "/maps/village.tmx");
    for (uint32_t index = 0; index < atlas_place_count(atlas); index++) {
        const Place *place = atlas_place(atlas, index);
        Collision *open = atlas_reachable_ground(atlas, index);
        for (const MapObject *thing = place->objects; thing < place->objects + place->object_count; thing++) {
            if (!thing->inside && (thing->type->kind == KIND_ITEM || thing->type->kind == KIND_CONTAINER))
                assert_reached_only_from_its_side(place, open, thing);
        }
        collision_destroy(open);
    }
    atlas_destroy(atlas);
}

int run_wall_tests(void) {
    const struct CMUnitTest walls[] = {
        HAMLET_TEST(nothing_is_done_through_a_wall),
        HAMLET_TEST(two_who_agree_still_cannot_trade_through_a_wall),
        HAMLET_TEST(a_games_touch_stops_at_a_wall_but_its_throw_does_not),
        HAMLET_TEST(an_arm_goes_round_a_post_and_over_a_table_and_a_walk_round_a_wall),
        HAMLET_TEST(first_person_grants_so_much_more_and_only_while_it_is_asked_for),
        HAMLET_TEST(inspection_does_not_name_a_hidden_sender),
        cmocka_unit_test(all_in_the_village_can_be_reached_and_nothing_from_outside_its_house),
    };
    return cmocka_run_group_tests(walls, NULL, NULL);
}
