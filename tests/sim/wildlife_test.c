/* Wildlife in the world: seen, hunted, saved, ruled over, and shared between nodes. */
#include "client/session/wildlife.h"
#include "server/ecosystem/sharing.h"
#include "tests/sim/lab.h"

#include <stdio.h>

enum { ECO_TICK_MS = 500, MIDDLE_X = 3200, FAILOVER_MS = 7000 };
#define SPAWN ((Point){MIDDLE_X - 100, 1600})

/* 64 x 32 m, with a pond in each half. */
static const char *meadow_with_cells_of(const char *metres) {
    char xml[1024];
    snprintf(
        xml, sizeof xml,
        "<map orientation='orthogonal' width='64' height='32' tilewidth='100' tileheight='100'>"
        "<properties><property name='wildlife' type='bool' value='true'/>"
        "<property name='wildlife_tick' value='0.5'/><property name='wildlife_cell' value='%s'/></properties>"
        "<objectgroup><object id='1' type='spawn' name='Spawn' x='3100' y='1600'><point/></object>"
        "<object id='2' type='water' x='1400' y='1400' width='400' height='400'/>"
        "<object id='3' type='water' x='4600' y='1400' width='400' height='400'/>"
        "<object id='4' type='wall' x='2400' y='600' width='50' height='2000'/></objectgroup></map>",
        metres);
    return scratch_write(scratch_folder(), "meadow.tmx", xml);
}

static const char *meadow(void) {
    return meadow_with_cells_of("2");
}

typedef struct {
    Rig *rig;
    Server *nodes[2], *edge; /* All one, if it is alone. */
    Player *ada;
} Meadow;

static void advance_ticks(Meadow m, int ticks) {
    rig_advance(m.rig, (int64_t)ticks * ECO_TICK_MS);
}

static Meadow open_meadow(bool is_cluster) {
    Meadow m = {.rig = rig_create(meadow())};
    m.nodes[0] = rig_start(m.rig, "1 west", is_cluster ? AS_NODE : AS_ONLY_SERVER);
    m.nodes[1] = is_cluster ? rig_start(m.rig, "2 east", AS_NODE) : m.nodes[0];
    m.edge = is_cluster ? rig_start(m.rig, "edge", AS_EDGE) : m.nodes[0];
    rig_await_order(m.rig);
    m.ada = join_at(m.edge, "Ada");
    advance_ticks(m, 8);
    return m;
}

static void close_meadow(Meadow m) {
    rig_audit(m.rig);
    rig_destroy(m.rig);
}

static Wildlife *wildlife_of(const Server *server) {
    return core_wildlife(server_core(server));
}

static const char *lowest_species(Meadow m) {
    return wildlife_rules(wildlife_of(m.edge))->species[0].name;
}

static EcoAnimals animals_of(const Server *server) {
    EcoAnimals animals = {0};
    eco_list(wildlife_ecosystem(wildlife_of(server)), ECO_EVERYWHERE, &animals);
    return animals;
}

static size_t head_count(const Server *server) {
    EcoAnimals animals = animals_of(server);
    size_t count = animals.count;
    array_free(&animals);
    return count;
}

static const Beast *nearest_beast(const Player *player, int32_t least_x) {
    const Session *session = rig_session(player);
    const Beast *nearest = NULL;
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(session, &cursor));) {
        Point here = shown_position(player);
        if (beast->at.x >= least_x &&
            (!nearest || point_distance_squared(beast->at, here) < point_distance_squared(nearest->at, here)))
            nearest = beast;
    }
    assert_non_null(nearest);
    return nearest;
}

static Result strike(Player *player, ObjectId animal) {
    Session *session = rig_session(player);
    return session_act(session, (Action){session_action_type(session, "hunt"), .target = animal});
}

static Result act_at(Player *player, const char *type, Point point) {
    Session *session = rig_session(player);
    Result result = session_act(session, (Action){session_action_type(session, type), .point = point});
    if (result == RESULT_OK) result = await(player, EVENT_ACTION_ENDED);
    settle(rig_of(player));
    return result;
}

static size_t stored_of_type(Rig *rig, const char *type) {
    const Rows *rows = rig_rows(rig);
    size_t count = 0;
    ARRAY_EACH (row, rows) count += strcmp(row->type, type) == 0;
    return count;
}

typedef struct {
    IdMap x, y;
    int32_t longest_step_cm;
    size_t steps, crossings, blocked;
} Tracks;

static void track(void *context, const Session *session) {
    Tracks *tracks = context;
    IdMap x = {0}, y = {0};
    size_t cursor = 0;
    for (const Beast *beast; (beast = session_next_beast(session, &cursor));) {
        Point now = session_beast_position(session, beast);
        Point before = {(int32_t)id_map_get_number(&tracks->x, beast->id.value) - 1,
                        (int32_t)id_map_get_number(&tracks->y, beast->id.value) - 1};
        id_map_put_number(&x, beast->id.value, (uint64_t)now.x + 1);
        id_map_put_number(&y, beast->id.value, (uint64_t)now.y + 1);
        if (before.x < 0 || !point_within(now, SPAWN, 1200)) continue;
        int32_t step_cm = (int32_t)point_distance(before, now);
        if (step_cm > tracks->longest_step_cm) tracks->longest_step_cm = step_cm;
        tracks->steps += step_cm != 0;
        tracks->crossings += (before.x < MIDDLE_X) != (now.x < MIDDLE_X);
        tracks->blocked += !collision_is_free(atlas_place(session_atlas(session), 0)->collision, now);
    }
    id_map_free(&tracks->x);
    id_map_free(&tracks->y);
    tracks->x = x;
    tracks->y = y;
}

static void animals_glide_round_walls_and_across_the_border(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Tracks tracks = {0};
    rig_on_frame(m.ada, track, &tracks);
    advance_ticks(m, 60);
    rig_on_frame(m.ada, NULL, NULL);
    assert_true(tracks.steps > 1000 && tracks.crossings > 5);
    assert_in_range(tracks.longest_step_cm, 1, 10);
    assert_int_equal(tracks.blocked, 0);
    id_map_free(&tracks.x);
    id_map_free(&tracks.y);
    close_meadow(m);
}

static uint64_t balance_of(const Server *server) {
    EcoCensus census;
    eco_census(wildlife_ecosystem(wildlife_of(server)), &census);
    uint64_t balance = head_count(server);
    for (int i = 0; i < ECO_MAX_SPECIES; i++) {
        const EcoLedger *ledger = &census.species[i].ledger;
        balance -= ledger->births + ledger->deaths[ECO_STILLBORN];
        for (int cause = 0; cause < ECO_CAUSE_COUNT; cause++) balance += ledger->deaths[cause];
    }
    return balance;
}

static void no_animal_is_lost_or_doubled_by_crossing_or_by_a_handover(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    uint64_t founders = balance_of(m.nodes[0]) + balance_of(m.nodes[1]);
    advance_ticks(m, 100);
    assert_int_equal(balance_of(m.nodes[0]) + balance_of(m.nodes[1]), founders);
    assert_true(head_count(m.nodes[0]) > 50 && head_count(m.nodes[1]) > 50);
    server_drain(m.nodes[0]);
    advance_ticks(m, 10);
    assert_int_equal(head_count(m.nodes[0]), 0);
    assert_int_equal(balance_of(m.nodes[0]) + balance_of(m.nodes[1]), founders);
    const EcoCensus *census = wildlife_census(wildlife_of(m.edge));
    size_t counted = census->species[0].count + census->species[1].count + census->species[2].count;
    assert_in_range(counted, head_count(m.nodes[1]) * 9 / 10, head_count(m.nodes[1]) * 11 / 10);
    close_meadow(m);
}

static size_t count_survivors(const EcoAnimals *before, const Server *server) {
    size_t count = 0;
    ARRAY_EACH (animal, before)
        count += eco_find(wildlife_ecosystem(wildlife_of(server)), animal->id, &(EcoAnimal){0});
    return count;
}

static void a_dead_nodes_animals_return_from_its_last_save(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    rig_advance(m.rig, WILDLIFE_SAVE_MS);
    EcoAnimals before = animals_of(m.nodes[1]);
    server_kill(m.nodes[1]);
    rig_advance(m.rig, FAILOVER_MS);
    assert_true(count_survivors(&before, m.nodes[0]) > before.count * 3 / 4);
    assert_non_null(nearest_beast(m.ada, MIDDLE_X + 800));
    array_free(&before);
    close_meadow(m);
}

static void a_restart_keeps_the_animals_and_the_game_masters_changes(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    Error error;
    assert_true(wildlife_set_parameter(wildlife_of(m.edge), "plants.growth", "0.075", &error));
    advance_ticks(m, 2);
    EcoAnimals before = animals_of(m.edge);
    wildlife_save(wildlife_of(m.edge));
    settle(m.rig);
    rig_restart(m.rig);
    advance_ticks(m, 2);
    assert_true(count_survivors(&before, m.edge) > before.count * 9 / 10);
    assert_true(head_count(m.edge) < before.count * 12 / 10);
    assert_true(eco_rules(wildlife_ecosystem(wildlife_of(m.edge)))->plants.growth == 0.075F);
    array_free(&before);
    close_meadow(m);
}

static void many_who_strike_one_animal_at_once_get_one_carcass(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Player *hunters[] = {m.ada, join_at(m.edge, "Ben"), join_at(m.edge, "Cat"), join_at(m.edge, "Dan")};
    size_t kills = 0;
    for (int round = 0; round < 200 && kills < 3; round++) {
        ObjectId prey = nearest_beast(m.ada, 0)->id;
        Point at = nearest_beast(m.ada, 0)->at;
        for (size_t i = 0; i < COUNT_OF(hunters); i++) session_walk_towards(rig_session(hunters[i]), at);
        rig_advance(m.rig, STRIKE_PAUSE_MS);
        size_t carcasses = 0;
        for (size_t i = 0; i < COUNT_OF(hunters); i++) assert_ok(strike(hunters[i], prey));
        for (size_t i = 0; i < COUNT_OF(hunters); i++) {
            if (await(hunters[i], EVENT_ACTION_ENDED) != RESULT_OK) continue;
            carcasses++;
            assert_ok(act(hunters[i], "drop", NULL));
            assert_null(session_beast(rig_session(m.ada), prey));
        }
        assert_in_range(carcasses, 0, 1);
        kills += carcasses;
    }
    assert_int_equal(kills, 3);
    assert_int_equal(stored_of_type(m.rig, "carcass"), 3);
    close_meadow(m);
}

static void a_hunt_needs_an_animal_in_reach_and_a_pause_between_strikes(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    assert_ok(strike(m.ada, nearest_beast(m.ada, MIDDLE_X + 1000)->id));
    assert_result(await(m.ada, EVENT_ACTION_ENDED), RESULT_OUT_OF_REACH);
    assert_ok(strike(m.ada, (ObjectId){WILD_ID_BIT | 12345}));
    assert_result(await(m.ada, EVENT_ACTION_ENDED), RESULT_GONE);
    assert_result(strike(m.ada, id_of(m.rig, "Ada")), RESULT_NOT_AN_ANIMAL);
    Result result = RESULT_OK;
    ObjectId prey = NO_OBJECT;
    for (int round = 0; round < 100 && result != RESULT_MISSED; round++) {
        act(m.ada, "drop", NULL);
        session_walk_towards(rig_session(m.ada), nearest_beast(m.ada, 0)->at);
        rig_advance(m.rig, STRIKE_PAUSE_MS);
        assert_ok(strike(m.ada, prey = nearest_beast(m.ada, 0)->id));
        result = await(m.ada, EVENT_ACTION_ENDED);
    }
    assert_ok(strike(m.ada, prey));
    assert_result(await(m.ada, EVENT_ACTION_ENDED), RESULT_WINDED);
    close_meadow(m);
}

static void no_animal_is_hunted_through_a_wall(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    Session *session = rig_session(m.ada);
    session_set_first_person(session, true); /* Animals keep 2 m from the wall's far side. */
    const Beast *prey = nearest_beast(m.ada, 2450);
    for (int round = 0; shown_position(m.ada).x > 2400 || !point_within(prey->at, shown_position(m.ada), 280);
         round++) {
        assert_true(round < 500);
        assert_ok(walk(m.ada, (Point){2390, clamp_i32(prey->at.y, 900, 2300)}));
        prey = nearest_beast(m.ada, 2450);
    }
    assert_ok(strike(m.ada, prey->id));
    assert_result(await(m.ada, EVENT_ACTION_ENDED), RESULT_OUT_OF_REACH);
    close_meadow(m);
}

static void gathering_and_planting_change_the_ground_on_either_node(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    const Session *session = rig_session(m.ada);
    const Point spots[] = {{MIDDLE_X - 150, 1650}, {MIDDLE_X + 50, 1650}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        int before = session_plant_cover(session, spots[i]);
        assert_ok(act_at(m.ada, "gather", spots[i]));
        int gathered = session_plant_cover(session, spots[i]);
        assert_true(gathered < before);
        assert_int_equal(stored_of_type(m.rig, "seeds"), 1);
        assert_result(act_at(m.ada, "gather", spots[i]), RESULT_HAND_FULL);
        int64_t start_ms = rig_now_ms(m.rig);
        assert_ok(act_at(m.ada, "plant", spots[i]));
        assert_true(rig_now_ms(m.rig) - start_ms < 1000);
        assert_true(session_plant_cover(session, spots[i]) > gathered);
        assert_int_equal(stored_of_type(m.rig, "seeds") + session_self(session)->state.hand.value, 0);
        assert_masters_match_store(m.rig);
    }
    assert_mastered_by(m.rig, m.nodes[0], NAMES("Ada"));
    close_meadow(m);
}

static size_t count_fleeing_east(const Player *player, int32_t least_x, int32_t most_x) {
    size_t cursor = 0, count = 0;
    for (const Beast *beast; (beast = session_next_beast(rig_session(player), &cursor));)
        count += beast->state == BEAST_STATE_ESCAPING && beast->at.x > least_x && beast->at.x < most_x;
    return count;
}

/* The player stays on the west node, so the east knows of it only from border reports. */
static size_t count_startled(bool reports_arrive) {
    Meadow m = open_meadow(true);
    Error error;
    const EcoRules *rules = wildlife_rules(wildlife_of(m.edge));
    for (int i = 1; i < rules->species_count; i++)
        assert_true(wildlife_cull(wildlife_of(m.edge), rules->species[i].name, 1, &error));
    if (!reports_arrive) rig_hold_back(m.rig, (Traffic){.hop = HOP_WILD, .type = MESSAGE_BORDER_REPORT});
    advance_ticks(m, 30);
    size_t startled = 0;
    for (int i = 0; i < 40; i++) {
        session_walk_towards(rig_session(m.ada), (Point){MIDDLE_X - 5, i / 10 % 2 ? 400 : 2800});
        advance_ticks(m, 1);
        startled += count_fleeing_east(m.ada, MIDDLE_X + 100, MIDDLE_X + 800);
        assert_int_equal(count_fleeing_east(m.ada, MIDDLE_X + 1400, INT32_MAX), 0);
    }
    assert_mastered_by(m.rig, m.nodes[0], NAMES("Ada"));
    close_meadow(m);
    return startled;
}

static void animals_run_from_a_player_even_across_a_border(void **state) {
    (void)state;
    size_t startled = count_startled(true);
    assert_true(startled > 10 && count_startled(false) < startled / 3);
}

static void a_player_examines_an_animal_of_another_node_and_gets_the_charts(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Session *session = rig_session(m.ada);
    ObjectId id = nearest_beast(m.ada, MIDDLE_X + 400)->id;
    session_examine(session, id);
    session_ask_charts(session);
    settle(m.rig);
    const Examination *found = session_examined(session);
    assert_true(id_equal(found->shown.beast.id, id) && !found->shown.beast.dead);
    assert_int_equal(found->genes_count, GENE_COUNT);
    assert_in_range(found->shown.perception + found->shown.agility + found->shown.power,
                    2 * found->genes[GENE_SIZE].expressed - 5, 2 * found->genes[GENE_SIZE].expressed + 5);
    const Series *populations = session_charts(session)->series.items;
    assert_string_equal(populations->name, lowest_species(m));
    assert_int_equal(series_latest(populations),
                     (uint64_t)100 * wildlife_census(wildlife_of(m.edge))->species[0].count);
    assert_true(series_latest(populations) > 0);
    close_meadow(m);
}

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static void add_vole(Meadow m) {
    Error error;
    const char *vole =
        "<species name='vole' eats='plants'><body size='8' speed='0.2' sight='1'/><upkeep base='0.05'/>"
        "<life founders='0.2' span='900' maturity='60' childhood='12'/>"
        "<breeding litter='3' maternity='60' patience='90'/><lair spacing='8'/></species>";
    if (!wildlife_load_species(wildlife_of(m.edge), "vole.xml", bytes_of(vole), &error))
        fail_msg("%s", error.text);
}

static void assert_voles_on_both_nodes(Meadow m) {
    int number = eco_rules_find_species(wildlife_rules(wildlife_of(m.edge)), "vole");
    for (int i = 0; i < 2; i++)
        assert_true(eco_head_count(wildlife_ecosystem(wildlife_of(m.nodes[i])), number) > 10);
}

static void a_species_added_at_an_edge_lives_on_both_nodes_and_a_faulty_one_is_refused(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Error error;
    assert_false(wildlife_load_species(
        wildlife_of(m.edge), "vole.xml",
        bytes_of("<species name='vole' eats='plants'>\n<body size='big'/></species>"), &error));
    assert_contains(error.text, "vole.xml:2:");
    add_vole(m);
    advance_ticks(m, 8);
    assert_voles_on_both_nodes(m);
    close_meadow(m);
}

static void a_species_that_is_lost_on_every_node_is_warned_of_and_brought_back(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Error error;
    Wildlife *keeper = wildlife_of(m.edge);
    const char *predator = wildlife_rules(keeper)->species[1].name;
    assert_true(wildlife_set_parameter(keeper, "watch.delay", "30", &error));
    assert_true(wildlife_cull(keeper, predator, 1, &error));
    advance_ticks(m, 12);
    session_ask_charts(rig_session(m.ada));
    settle(m.rig);
    assert_contains(session_charts(rig_session(m.ada))->shown.warning, predator);
    assert_int_equal(wildlife_census(keeper)->species[1].count, 0);
    advance_ticks(m, 40);
    assert_true(wildlife_census(keeper)->species[1].count > 0);
    assert_int_equal(wildlife_census(keeper)->species[1].ledger.reintroductions, 1);
    assert_int_equal(wildlife_census(keeper)->species[0].ledger.reintroductions, 0);
    close_meadow(m);
}

static void a_drought_thins_the_plants_of_every_node(void **state) {
    (void)state;
    Meadow watered = open_meadow(true), dry = open_meadow(true);
    Error error;
    assert_true(wildlife_drought(wildlife_of(dry.edge), 1, 100, &error));
    advance_ticks(watered, 30);
    advance_ticks(dry, 30);
    assert_true(wildlife_census(wildlife_of(dry.edge))->plants <
                0.75 * wildlife_census(wildlife_of(watered.edge))->plants);
    close_meadow(watered);
    close_meadow(dry);
}

static void a_subgame_counts_and_releases_animals_on_another_node(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Error error;
    Lab lab = {.lua = "local far = {x = 58, y = 26}\n"
                      "local function count(game)\n"
                      "  local n = 0\n"
                      "  for _, animal in ipairs(game:animals(far, 8)) do n = n + (animal.species == "
                      "game:species()[3].name and 1 or 0) end\n"
                      "  return n\n"
                      "end"};
    lab_start(m.ada, lab);
    assert_true(
        wildlife_cull(wildlife_of(m.edge), wildlife_rules(wildlife_of(m.edge))->species[2].name, 1, &error));
    assert_ok(lab_run(m.ada, lab,
                      "count(game) assert(not game:release('dragon', far)) "
                      "assert(game:release(game:species()[3].name, far))"));
    advance_ticks(m, 3);
    assert_ok(lab_run(m.ada, lab, "player.score = count(game)"));
    assert_int_equal(session_joined_game_at(rig_session(m.ada), 0)->shown.score, 1);
    assert_int_equal(eco_head_count(wildlife_ecosystem(wildlife_of(m.nodes[1])), 2), 1);
    close_meadow(m);
}

static size_t population(Meadow m) {
    return head_count(m.nodes[0]) + head_count(m.nodes[1]);
}

static size_t counted_by(const Server *server) {
    size_t count = 0;
    for (int i = 0; i < ECO_MAX_SPECIES; i++) count += wildlife_census(wildlife_of(server))->species[i].count;
    return count;
}

#define assert_about(count, expected) assert_in_range(count, (expected)*85 / 100, (expected)*115 / 100)

static void the_land_is_founded_once_whenever_its_first_servers_die(void **state) {
    (void)state;
    Meadow undisturbed = open_meadow(true);
    size_t founders = population(undisturbed);
    close_meadow(undisturbed);
    for (int64_t life_ms = 50; life_ms < 4000; life_ms *= 4) {
        Meadow m = {.rig = rig_create(meadow())};
        m.edge = rig_start(m.rig, "edge", AS_EDGE);
        rig_advance(m.rig, 1000);
        m.nodes[0] = rig_start(m.rig, "1 west", AS_NODE);
        m.nodes[1] = rig_start(m.rig, "2 east", AS_NODE);
        rig_advance(m.rig, life_ms);
        rig_restart(m.rig);
        advance_ticks(m, 8);
        assert_about(population(m), founders);
        close_meadow(m);
    }
}

static void a_species_outlives_the_servers_that_had_just_been_given_it(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    add_vole(m);
    advance_ticks(m, 2);
    rig_restart(m.rig);
    advance_ticks(m, 2);
    assert_voles_on_both_nodes(m);
    close_meadow(m);
}

static void a_handover_that_fails_leaves_the_animals_as_they_were(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    Wildlife *wildlife = wildlife_of(m.edge);
    EcoAnimals before = animals_of(m.edge);
    StoreRequest *release = store_request_create(STORE_RELEASE_CELLS, 0);
    CellRange range = cells_around(0, SPAWN, 1500);
    for (int32_t i = 0; i < cell_range_count(range); i++)
        array_push(&release->cells, (CellRow){.key = cell_range_at(range, i)});
    rig_set_store(m.rig, RIG_STORE_FAILING);
    wildlife_give_up(wildlife, release);
    assert_true(head_count(m.edge) < before.count);
    release->status = STORE_FAILED;
    wildlife_complete(wildlife, release, rig_now_ms(m.rig));
    assert_int_equal(head_count(m.edge), before.count);
    assert_int_equal(count_survivors(&before, m.edge), before.count);
    rig_set_store(m.rig, RIG_STORE_WORKING);
    store_request_destroy(release);
    array_free(&before);
    close_meadow(m);
}

static uint64_t culled(const Server *server) {
    return wildlife_census(wildlife_of(server))->species[0].ledger.deaths[ECO_CULLED];
}

static void the_census_holds_steady_while_a_node_is_fenced_and_rejoins(void **state) {
    (void)state;
    for (int lost = 0; lost < 2; lost++) {
        Meadow m = open_meadow(true);
        Error error;
        assert_true(wildlife_set_parameter(wildlife_of(m.edge), "watch.delay", "1", &error));
        assert_true(wildlife_cull(wildlife_of(m.edge), lowest_species(m), 0.05F, &error));
        advance_ticks(m, 10);
        uint64_t culls = culled(m.edge);
        for (int i = 0; i < 2; i++) wildlife_save(wildlife_of(m.nodes[i]));
        settle(m.rig);
        size_t before = population(m);
        server_pause(m.nodes[lost]);
        for (int tick = 0; tick < 50; tick++) {
            if (tick == 22) server_wake(m.nodes[lost]);
            advance_ticks(m, 1);
            assert_in_range(counted_by(m.edge), before * 3 / 4, before * 5 / 4);
        }
        assert_about(counted_by(m.edge), population(m));
        assert_int_equal(culled(m.edge), culls);
        assert_int_equal(culled(m.nodes[lost]), culls);
        for (int i = 0; i < ECO_MAX_SPECIES; i++)
            assert_int_equal(wildlife_census(wildlife_of(m.edge))->species[i].ledger.reintroductions, 0);
        close_meadow(m);
    }
}

static void a_kill_that_cannot_be_written_leaves_the_animal_alive(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    uint64_t founders = balance_of(m.edge), writes = server_counts(m.edge)->local_actions;
    ObjectId prey = NO_OBJECT;
    Result result = RESULT_OK;
    for (int round = 0; round < 100 && server_counts(m.edge)->local_actions == writes; round++) {
        session_walk_towards(rig_session(m.ada), nearest_beast(m.ada, 0)->at);
        rig_advance(m.rig, STRIKE_PAUSE_MS + TICK_MS);
        rig_set_store(m.rig, RIG_STORE_FAILING);
        assert_ok(strike(m.ada, prey = nearest_beast(m.ada, 0)->id));
        result = await(m.ada, EVENT_ACTION_ENDED);
        rig_set_store(m.rig, RIG_STORE_WORKING);
    }
    assert_result(result, RESULT_STORE_UNAVAILABLE);
    assert_true(
        eco_find(wildlife_ecosystem(wildlife_of(m.edge)), prey.value & ~WILD_ID_BIT, &(EcoAnimal){0}));
    advance_ticks(m, 2);
    assert_non_null(session_beast(rig_session(m.ada), prey));
    assert_int_equal(balance_of(m.edge), founders);
    assert_int_equal(stored_of_type(m.rig, "carcass"), 0);
    close_meadow(m);
}

static const Lab menagerie = {
    .xml = "<override action='tame'/>",
    .lua = "function rules.overrides.tame() end "
           "function rules.done(game, action) game.state.animal = action.animal or game.state.animal end "
           "function rules.view(game, _, ui) local a = game.state.animal "
           "if a then ui:banner(('%s %d %d %.2f'):format(a.species, a.size, #a.parts, a.genes.tail.mother)) "
           "end end"};

static void hand_over(Meadow m, const char *how, const char *type) {
    char body[64];
    snprintf(body, sizeof body, "player:%s('%s', 'Bait')", how, type);
    assert_ok(lab_run(m.ada, menagerie, body));
    rig_advance(m.rig, 1000);
    if (!session_self(rig_session(m.ada))->state.hand.value) assert_ok(act(m.ada, "get", "Bait"));
}

static Result offer_food(Player *player, ObjectId animal) {
    Session *session = rig_session(player);
    assert_ok(session_act(session, (Action){session_action_type(session, "tame"), .target = animal}));
    return await(player, EVENT_ACTION_ENDED);
}

/* In a cluster she keeps to the west node, and goes for the animals of the east one. */
static bool approach_animal(Meadow m, EcoAnimal *animal) {
    bool is_cluster = m.nodes[0] != m.nodes[1];
    int32_t least_x = is_cluster ? MIDDLE_X : 0;
    Point goal = nearest_beast(m.ada, least_x)->at;
    if (is_cluster) goal.x = MIDDLE_X - 10;
    session_walk_towards(rig_session(m.ada), goal);
    rig_advance(m.rig, STRIKE_PAUSE_MS + TICK_MS);
    assert_mastered_by(m.rig, m.nodes[0], NAMES("Ada"));
    return eco_find(wildlife_ecosystem(wildlife_of(m.nodes[1])),
                    nearest_beast(m.ada, least_x)->id.value & ~WILD_ID_BIT, animal);
}

/* Offers food until it ends so. *animal is how that one was just before. */
static void tame_until(Meadow m, RigStore store, Result wanted, EcoAnimal *animal) {
    for (int round = 0; round < 200; round++) {
        if (!session_self(rig_session(m.ada))->state.hand.value) hand_over(m, "give", "bread");
        if (!approach_animal(m, animal)) continue;
        rig_set_store(m.rig, store);
        Result result = offer_food(m.ada, (ObjectId){WILD_ID_BIT | animal->id});
        rig_set_store(m.rig, RIG_STORE_WORKING);
        if (result == wanted) return;
    }
    fail_msg("it never ended as %s", result_name(wanted));
}

static bool is_wild(Meadow m, const EcoAnimal *animal) {
    return eco_find(wildlife_ecosystem(wildlife_of(m.nodes[0])), animal->id, &(EcoAnimal){0}) ||
           eco_find(wildlife_ecosystem(wildlife_of(m.nodes[1])), animal->id, &(EcoAnimal){0});
}

static void taming_across_a_border_trades_food_for_the_animal_and_tells_the_game_its_genes(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    lab_start(m.ada, menagerie);
    EcoAnimal animal = {0};
    tame_until(m, RIG_STORE_WORKING, RESULT_SHIED_AWAY, &animal);
    assert_true(is_wild(m, &animal) && stored_of_type(m.rig, "bread") == 1);
    tame_until(m, RIG_STORE_WORKING, RESULT_OK, &animal);
    settle(m.rig);
    assert_true(!is_wild(m, &animal) && stored_of_type(m.rig, "bread") == 0);
    char expected[128];
    snprintf(expected, sizeof expected, "%s %ld 9 %.2f",
             wildlife_rules(wildlife_of(m.edge))->species[animal.species].name,
             lroundf(gene_value(&animal.expressed, GENE_SIZE)),
             (double)lroundf(gene_value(&animal.genotype.pair[0], GENE_TAIL) * 100) / 100);
    assert_contains(lab_shown(m.ada), expected);
    close_meadow(m);
}

static void taming_needs_food_of_ones_own_and_is_undone_if_it_cannot_be_written(void **state) {
    (void)state;
    Meadow m = open_meadow(false);
    lab_start(m.ada, menagerie);
    EcoAnimal animal = {0};
    tame_until(m, RIG_STORE_FAILING, RESULT_STORE_UNAVAILABLE, &animal);
    assert_true(is_wild(m, &animal) && stored_of_type(m.rig, "bread") == 1);
    const char *const useless[][2] = {{"lend", "bread"}, {"give", "rose"}};
    for (size_t i = 0; i < COUNT_OF(useless); i++) {
        assert_ok(lab_run(m.ada, menagerie, "player.hand:remove()"));
        rig_advance(m.rig, 1000);
        hand_over(m, useless[i][0], useless[i][1]);
        assert_result(offer_food(m.ada, nearest_beast(m.ada, 0)->id), RESULT_NOT_FOOD);
    }
    close_meadow(m);
}

static void seeds_that_could_not_be_planted_grow_nothing(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    const Point spot = {MIDDLE_X + 50, 1650};
    assert_ok(act_at(m.ada, "gather", spot));
    int before = session_plant_cover(rig_session(m.ada), spot);
    server_set_store(m.nodes[1], RIG_STORE_FAILING);
    assert_result(act_at(m.ada, "plant", spot), RESULT_STORE_UNAVAILABLE);
    server_set_store(m.nodes[1], RIG_STORE_WORKING);
    assert_true(session_plant_cover(rig_session(m.ada), spot) <= before + 1);
    assert_int_equal(stored_of_type(m.rig, "seeds"), 1);
    close_meadow(m);
}

static void a_death_is_shown_though_its_cell_is_sent_again_at_once(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Beast prey = *nearest_beast(m.ada, 0);
    Buffer death = {0};
    encode_beast(&death, &(Beast){.id = prey.id, .dead = true});
    rig_hold_back(m.rig, (Traffic){.hop = HOP_WILD, .type = MESSAGE_HERD});
    Message message = {MESSAGE_HERD, .herd = {{cell_at(0, prey.at), ECO_TICK_MS}, buffer_bytes(&death)}};
    wildlife_receive(wildlife_of(m.edge), THIS_MEMBER, &message, rig_now_ms(m.rig));
    message.herd.beasts = (Bytes){0};
    wildlife_receive(wildlife_of(m.edge), THIS_MEMBER, &message, rig_now_ms(m.rig));
    advance_ticks(m, 1);
    assert_null(session_beast(rig_session(m.ada), prey.id));
    buffer_free(&death);
    close_meadow(m);
}

enum { MEADOW_ROOM = 32 * 16 * ANIMALS_MAX_PER_CELL };

static void a_game_master_cannot_fill_the_land_past_its_room(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Wildlife *keeper = wildlife_of(m.edge);
    Error error;
    assert_false(wildlife_introduce(keeper, lowest_species(m), NULL, INTRODUCE_MAX, &error));
    assert_contains(error.text, "room");
    assert_false(wildlife_set_parameter(keeper, "life.founders", "16", &error));
    assert_contains(error.text, "founders");
    for (int i = 0; i < 10; i++) wildlife_introduce(keeper, lowest_species(m), NULL, 500, &error);
    advance_ticks(m, 1);
    assert_in_range(population(m), 1000, MEADOW_ROOM);
    close_meadow(m);
}

static void a_subgame_cannot_fill_another_node_with_animals(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Lab lab = {.lua = ""};
    lab_start(m.ada, lab);
    for (int i = 0; i < 30; i++) {
        assert_ok(lab_run(m.ada, lab,
                          "local name = game:species()[1].name "
                          "for i = 1, 100 do game:release(name, {x = 40 + i / 5, y = 2 + i % 28}) end"));
        advance_ticks(m, 1);
    }
    assert_in_range(population(m), MEADOW_ROOM / 2, MEADOW_ROOM * 11 / 10);
    close_meadow(m);
}

static void a_drought_and_the_charts_outlast_a_restart(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Error error;
    assert_true(wildlife_cull(wildlife_of(m.edge), lowest_species(m), 0.1F, &error));
    assert_true(wildlife_drought(wildlife_of(m.edge), 1, 1000, &error));
    advance_ticks(m, 20);
    uint64_t culls = culled(m.edge), ticks = wildlife_census(wildlife_of(m.edge))->tick;
    size_t samples = wildlife_history(wildlife_of(m.edge))->samples.count;
    for (int i = 0; i < 2; i++) wildlife_save(wildlife_of(m.nodes[i]));
    settle(m.rig);
    rig_restart(m.rig);
    advance_ticks(m, 12);
    const Wildlife *keeper = wildlife_of(m.edge);
    for (int i = 0; i < 2; i++) {
        float severity;
        assert_in_range(eco_drought_left(wildlife_ecosystem(wildlife_of(m.nodes[i])), &severity), 950, 975);
        assert_true(severity == 1);
    }
    assert_true(wildlife_history(keeper)->samples.count > samples && wildlife_census(keeper)->tick > ticks);
    assert_true(culls > 0);
    assert_int_equal(culled(m.edge), culls);
    close_meadow(m);
}

static void changes_made_in_one_breath_all_take_effect(void **state) {
    (void)state;
    Meadow m = open_meadow(true);
    Error error;
    assert_true(wildlife_set_parameter(wildlife_of(m.edge), "plants.growth", "0.075", &error));
    add_vole(m);
    assert_true(wildlife_set_parameter(wildlife_of(m.edge), "watch.delay", "77", &error));
    advance_ticks(m, 1);
    const EcoRules *rules = wildlife_rules(wildlife_of(m.nodes[1]));
    assert_true(rules->plants.growth == 0.075F && rules->watch.delay == 77);
    assert_voles_on_both_nodes(m);
    close_meadow(m);
}

static void a_changed_cell_size_founds_the_land_afresh(void **state) {
    (void)state;
    Meadow m = {.rig = rig_create(meadow())};
    Server *server = rig_start(m.rig, "alone", AS_ONLY_SERVER);
    advance_ticks(m, 4);
    EcoAnimals before = animals_of(server);
    server_kill(server);
    rig_replace_map(m.rig, meadow_with_cells_of("4"));
    server_revive(server);
    advance_ticks(m, 4);
    assert_int_equal(count_survivors(&before, server), 0);
    assert_about(head_count(server), before.count / 4);
    array_free(&before);
    close_meadow(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(animals_glide_round_walls_and_across_the_border),
        cmocka_unit_test(no_animal_is_lost_or_doubled_by_crossing_or_by_a_handover),
        cmocka_unit_test(a_dead_nodes_animals_return_from_its_last_save),
        cmocka_unit_test(a_restart_keeps_the_animals_and_the_game_masters_changes),
        cmocka_unit_test(many_who_strike_one_animal_at_once_get_one_carcass),
        cmocka_unit_test(a_hunt_needs_an_animal_in_reach_and_a_pause_between_strikes),
        cmocka_unit_test(no_animal_is_hunted_through_a_wall),
        cmocka_unit_test(gathering_and_planting_change_the_ground_on_either_node),
        cmocka_unit_test(animals_run_from_a_player_even_across_a_border),
        cmocka_unit_test(a_player_examines_an_animal_of_another_node_and_gets_the_charts),
        cmocka_unit_test(a_species_added_at_an_edge_lives_on_both_nodes_and_a_faulty_one_is_refused),
        cmocka_unit_test(a_species_that_is_lost_on_every_node_is_warned_of_and_brought_back),
        cmocka_unit_test(a_drought_thins_the_plants_of_every_node),
        cmocka_unit_test(a_subgame_counts_and_releases_animals_on_another_node),
        cmocka_unit_test(the_land_is_founded_once_whenever_its_first_servers_die),
        cmocka_unit_test(a_species_outlives_the_servers_that_had_just_been_given_it),
        cmocka_unit_test(a_handover_that_fails_leaves_the_animals_as_they_were),
        cmocka_unit_test(the_census_holds_steady_while_a_node_is_fenced_and_rejoins),
        cmocka_unit_test(a_kill_that_cannot_be_written_leaves_the_animal_alive),
        cmocka_unit_test(taming_across_a_border_trades_food_for_the_animal_and_tells_the_game_its_genes),
        cmocka_unit_test(taming_needs_food_of_ones_own_and_is_undone_if_it_cannot_be_written),
        cmocka_unit_test(seeds_that_could_not_be_planted_grow_nothing),
        cmocka_unit_test(a_death_is_shown_though_its_cell_is_sent_again_at_once),
        cmocka_unit_test(a_game_master_cannot_fill_the_land_past_its_room),
        cmocka_unit_test(a_subgame_cannot_fill_another_node_with_animals),
        cmocka_unit_test(a_drought_and_the_charts_outlast_a_restart),
        cmocka_unit_test(changes_made_in_one_breath_all_take_effect),
        cmocka_unit_test(a_changed_cell_size_founds_the_land_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
