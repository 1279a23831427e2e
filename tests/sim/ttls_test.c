/* The scenarios of Hawker 4.5.2, and what reserving a container adds to them. */
#include "tests/sim/yard.h"

#include <stdio.h>

/* Its locks stay until the store works again. */
static void begin_with_store_held(Player *player, const char *type, const char *operand) {
    rig_set_store(rig_of(player), RIG_STORE_HELD);
    assert_ok(begin(player, type, operand));
    settle(rig_of(player));
    assert_true(session_is_acting(rig_session(player)));
}

static void finish_held(Player *player) {
    rig_set_store(rig_of(player), RIG_STORE_WORKING);
    assert_ok(await(player, EVENT_ACTION_ENDED));
    settle(rig_of(player));
    assert_masters_match_store(rig_of(player));
}

static void assert_version(Rig *rig, const char *name, uint64_t version) {
    assert_int_equal(master(rig, name).version, version);
    assert_int_equal(stored(rig, name).version, version);
}

static void going_through_a_door_changes_the_player_alone(void **state) {
    Yard y = yard_of(state);
    uint64_t before = master(y.rig, "Ada").version;
    rig_forget_traffic(y.ada);
    assert_ok(act(y.ada, "enter", "Gate"));
    assert_version(y.rig, "Ada", before + 1);
    assert_version(y.rig, "Ben", before);
    assert_near(stored(y.rig, "Ada").location.point, YARD_FAR_SIDE, 0);
    assert_near(shown_position(y.ada), YARD_FAR_SIDE, 0);
    assert_non_null(replica(y.ada, "Rose"));
    assert_null(replica(y.ben, "Ada"));
}

static void taking_changes_player_and_item_under_one_nonce(void **state) {
    Yard y = yard_of(state);
    ObjectState ada = master(y.rig, "Ada"), apple = master(y.rig, "Apple");
    rig_set_link(y.ben, LINK_LOSSY);
    rig_forget_traffic(y.ben);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_version(y.rig, "Ada", ada.version + 1);
    assert_version(y.rig, "Apple", apple.version + 1);
    assert_held_by(y.rig, "Apple", "Ada");
    assert_int_equal(master(y.rig, "Ada").hand.value, apple.id.value);

    Message last;
    assert_int_equal(count_received(y.ben, MESSAGE_UPDATE, &last), 2);
    assert_int_equal(last.update.nonce.participants_count, 2);
    assert_replicas_match_masters(y.ada);
    assert_replicas_match_masters(y.ben);
}

static void a_stale_player_fails_without_asking_the_store(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Apple"));
    rig_set_store(y.rig, RIG_STORE_HELD);
    Act drop = request_for(y.ada, 10, "drop", NULL);
    drop.actor_version--;
    assert_result(send_request(y.ada, drop), RESULT_STALE);
    assert_held_by(y.rig, "Apple", "Ada");
}

static void a_locked_player_fails_at_once_and_leaves_the_item_free(void **state) {
    Yard y = yard_of(state);
    begin_with_store_held(y.ada, "take", "Apple");
    assert_result(send_request(y.ada, request_for(y.ada, 10, "take", "Pear")), RESULT_ACTION_PENDING);
    begin_with_store_held(y.ben, "take", "Pear");
    finish_held(y.ada);
    assert_held_by(y.rig, "Apple", "Ada");
    assert_held_by(y.rig, "Pear", "Ben");
}

static void a_stale_item_leaves_the_player_unchanged_and_unlocked(void **state) {
    Yard y = yard_of(state);
    Act take = request_for(y.ada, 10, "take", "Apple");
    assert_ok(act(y.ben, "take", "Apple"));
    assert_ok(act(y.ben, "drop", NULL));
    assert_result(send_request(y.ada, take), RESULT_STALE);
    assert_version(y.rig, "Ada", take.actor_version);
    assert_held_by(y.rig, "Apple", NULL);
    assert_ok(send_request(y.ada, request_for(y.ada, 11, "take", "Apple")));
}

static void a_locked_item_leaves_the_player_unchanged_and_unlocked(void **state) {
    Yard y = yard_of(state);
    uint64_t before = master(y.rig, "Ada").version;
    begin_with_store_held(y.ben, "take", "Apple");
    assert_result(act(y.ada, "take", "Apple"), RESULT_BUSY);
    finish_held(y.ben);
    assert_version(y.rig, "Ada", before);
    assert_held_by(y.rig, "Apple", "Ben");
    assert_ok(act(y.ada, "take", "Pear"));
}

static void putting_and_getting_each_change_three_objects(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(act(y.ada, "open", "Chest"));
    uint64_t ada = master(y.rig, "Ada").version, apple = master(y.rig, "Apple").version,
             chest = master(y.rig, "Chest").version;
    for (unsigned step = 1; step <= 2; step++) {
        assert_ok(step == 1 ? act(y.ada, "put", "Chest") : act(y.ada, "get", "Apple"));
        assert_held_by(y.rig, "Apple", step == 1 ? "Chest" : "Ada");
        assert_version(y.rig, "Ada", ada + step);
        assert_version(y.rig, "Apple", apple + step);
        assert_version(y.rig, "Chest", chest + step);
        assert_replicas_match_masters(y.ada);
    }
}

static void two_players_using_one_chest_do_not_fail_each_other(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Apple"));
    assert_ok(act(y.ben, "open", "Chest"));
    begin_with_store_held(y.ada, "put", "Chest");
    begin_with_store_held(y.ben, "get", "Amethyst");
    finish_held(y.ada);
    finish_held(y.ben);
    assert_held_by(y.rig, "Apple", "Chest");
    assert_held_by(y.rig, "Amethyst", "Ben");
}

static void room_is_reserved_so_that_two_puts_cannot_overfill(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Log"));
    assert_ok(act(y.ben, "take", "Beam"));
    begin_with_store_held(y.ada, "put", "Chest");
    assert_result(act(y.ben, "put", "Chest"), RESULT_TOO_HEAVY);
    finish_held(y.ada);
    assert_held_by(y.rig, "Beam", "Ben");
}

static void room_is_reserved_in_every_holder_around_a_bag(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Log"));
    assert_ok(act(y.ada, "open", "Chest"));
    assert_ok(act(y.ben, "take", "Beam"));
    begin_with_store_held(y.ada, "put", "Purse");
    assert_result(act(y.ben, "put", "Chest"), RESULT_TOO_HEAVY);
    finish_held(y.ada);
    assert_int_equal(master(y.rig, "Purse").load_g, 12100);
}

static void a_failed_put_gives_its_room_back(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Log"));
    rig_set_store(y.rig, RIG_STORE_FAILING);
    assert_result(act(y.ada, "put", "Chest"), RESULT_STORE_UNAVAILABLE);
    rig_set_store(y.rig, RIG_STORE_WORKING);
    assert_ok(act(y.ada, "put", "Chest"));
}

static void a_reserved_bag_cannot_be_moved(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Apple"));
    begin_with_store_held(y.ada, "put", "Sack");
    assert_result(act(y.ben, "take", "Sack"), RESULT_BUSY);
    finish_held(y.ada);
    assert_ok(act(y.ben, "take", "Sack"));
    assert_held_by(y.rig, "Apple", "Sack");
}

static void a_bag_that_is_being_moved_cannot_be_reached_into(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "open", "Sack"));
    begin_with_store_held(y.ben, "take", "Sack");
    assert_result(act(y.ada, "get", "Diary"), RESULT_BUSY);
    finish_held(y.ben);
    assert_held_by(y.rig, "Diary", "Sack");
}

static void the_hand_holds_what_the_inventory_cannot(void **state) {
    Yard y = yard_of(state);
    assert_ok(act(y.ada, "take", "Boulder"));
    assert_result(send_request(y.ada, request_for(y.ada, 10, "put", "Ada")), RESULT_TOO_HEAVY);
    assert_result(send_request(y.ada, request_for(y.ada, 11, "take", "Apple")), RESULT_HAND_FULL);
}

static void masters_change_only_after_the_commit(void **state) {
    Yard y = yard_of(state);
    ObjectState apple = master(y.rig, "Apple");
    rig_forget_traffic(y.ben);
    begin_with_store_held(y.ada, "take", "Apple");
    assert_held_by(y.rig, "Apple", NULL);

    rig_set_store(y.rig, RIG_STORE_UNHEARD);
    settle(y.rig);
    assert_int_equal(stored(y.rig, "Apple").version, apple.version + 1);
    assert_int_equal(master(y.rig, "Apple").version, apple.version);
    assert_int_equal(count_received(y.ben, MESSAGE_UPDATE, NULL), 0);

    finish_held(y.ada);
    assert_held_by(y.rig, "Apple", "Ada");
}

static void of_eight_who_grab_one_item_one_gets_it_and_the_rest_hear_why(void **state) {
    Yard y = yard_of(state);
    Player *players[8] = {y.ada, y.ben};
    for (size_t i = 2; i < COUNT_OF(players); i++) {
        char name[16];
        snprintf(name, sizeof name, "Grabber %zu", i);
        players[i] = join(y.rig, name);
    }
    for (size_t i = 0; i < COUNT_OF(players); i++) assert_ok(begin(players[i], "take", "Apple"));
    settle(y.rig);
    size_t winners = 0;
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        Result result = await(players[i], EVENT_ACTION_ENDED);
        const ObjectState *self = &session_self(rig_session(players[i]))->state;
        assert_true(result == RESULT_OK || result == RESULT_BUSY || result == RESULT_TAKEN);
        assert_int_equal(self->hand.value != 0, result == RESULT_OK);
        assert_replicas_match_masters(players[i]);
        winners += result == RESULT_OK;
    }
    assert_int_equal(winners, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(going_through_a_door_changes_the_player_alone),
        YARD_TEST(taking_changes_player_and_item_under_one_nonce),
        YARD_TEST(a_stale_player_fails_without_asking_the_store),
        YARD_TEST(a_locked_player_fails_at_once_and_leaves_the_item_free),
        YARD_TEST(a_stale_item_leaves_the_player_unchanged_and_unlocked),
        YARD_TEST(a_locked_item_leaves_the_player_unchanged_and_unlocked),
        YARD_TEST(putting_and_getting_each_change_three_objects),
        YARD_TEST(two_players_using_one_chest_do_not_fail_each_other),
        YARD_TEST(room_is_reserved_so_that_two_puts_cannot_overfill),
        YARD_TEST(room_is_reserved_in_every_holder_around_a_bag),
        YARD_TEST(a_failed_put_gives_its_room_back),
        YARD_TEST(a_reserved_bag_cannot_be_moved),
        YARD_TEST(a_bag_that_is_being_moved_cannot_be_reached_into),
        YARD_TEST(the_hand_holds_what_the_inventory_cannot),
        YARD_TEST(masters_change_only_after_the_commit),
        YARD_TEST(of_eight_who_grab_one_item_one_gets_it_and_the_rest_hear_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
