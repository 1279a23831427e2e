/* tusk.Game. */
#include "common/base/text.h"
#include "common/map/customs.h"
#include "server/subgame/bindings.h"
#include "server/subgame/library.h"
#include "server/subgame/machinery.h"
#include "server/subgame/rules.h"
#include "server/subgame/seating.h"
#include "server/subgame/spots.h"
#include "server/subgame/timers.h"

enum {
    STEPS_PER_LISTENER = 10,
    STEPS_PER_RANDOM_SPOT = 400,
    TIMER_MAX_S = 40 * 24 * 3600,
    RANDOM_SPOT_MAX_M = 100 * 1000
};

#define PERIOD_MIN_S 0.1

static const Instance *self(lua_State *lua) {
    return call_instance(check_game(lua))->instance;
}

static int put_instance(Call *call, const Instance *instance) {
    records_put(&call->steward->draft, RECORD_KIND_INSTANCE, call->subgame->key, call->instance, instance);
    return 0;
}

/* Each edit copies the record, state and all. */
static Call *check_may_edit(lua_State *lua) {
    script_charge(lua, (int64_t)self(lua)->state.size / BYTES_PER_STEP);
    return check_game_to_write(lua);
}

static int get_id(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)check_game(lua)->instance);
    return 1;
}

static int get_name(lua_State *lua) {
    lua_pushstring(lua, self(lua)->game);
    return 1;
}

static int get_state(lua_State *lua) {
    call_push_data(lua, DATA_GAME, NO_OBJECT);
    return 1;
}

static int set_state(lua_State *lua) {
    call_set_data(lua, DATA_GAME, NO_OBJECT, 3);
    return 0;
}

static int get_status(lua_State *lua) {
    lua_pushstring(lua, self(lua)->status);
    return 1;
}

static int set_status(lua_State *lua) {
    Instance instance = *self(lua);
    check_text(lua, 3, true, instance.status, sizeof instance.status);
    return put_instance(check_may_edit(lua), &instance);
}

static int get_origin(lua_State *lua) {
    push_spot(lua, spot_whereabouts(check_game(lua)->games, &self(lua)->origin));
    return 1;
}

static int get_now(lua_State *lua) {
    lua_pushnumber(lua, (double)check_game(lua)->games->now_ms / MS_PER_S);
    return 1;
}

static int get_parent_state(lua_State *lua) {
    const Record *parent = records_get(check_game(lua)->records, RECORD_KIND_INSTANCE, self(lua)->parent);
    if (parent) script_decode(lua, parent->instance->state);
    return parent != NULL;
}

static const Keys *players_of(lua_State *lua, const Team *team) {
    const Call *call = check_game(lua);
    Keys *players = keep_keys(lua, things_players(call));
    size_t kept = 0;
    ARRAY_EACH (id, players) {
        if (!team || strcmp(call_seat(call, (ObjectId){*id})->seat->team, team->name) == 0)
            players->items[kept++] = *id;
    }
    players->count = kept;
    return players;
}

static int players(lua_State *lua) {
    check_game(lua);
    push_things(lua, players_of(lua, check_optional_team(lua, 2)));
    return 1;
}

static ObjectId check_optional_id(lua_State *lua) {
    return (ObjectId){lua_toboolean(lua, 2) ? (uint64_t)luaL_checkinteger(lua, 2) : 0};
}

static int player(lua_State *lua) {
    const Call *call = check_game(lua);
    ObjectId id = check_optional_id(lua);
    push_thing(lua, call_has_player(call, id) ? id : NO_OBJECT);
    return 1;
}

static int thing(lua_State *lua) {
    const Call *call = check_game(lua);
    ObjectState state;
    bool is_known = things_describe(call, check_optional_id(lua), &state);
    push_thing(lua, is_known && !things_is_gone(call->games, call->records, &state) ? state.id : NO_OBJECT);
    return 1;
}

static int things(lua_State *lua) {
    const Call *call = check_game(lua);
    const ObjectType *wanted = lua_isnoneornil(lua, 2) ? NULL : check_type(lua, 2);
    const Keys *lent = keep_keys(lua, things_lent(call));
    lua_newtable(lua);
    ARRAY_EACH (id, lent) {
        const char *type = call_own_loan(call, (ObjectId){*id})->loan->type;
        if (!wanted || type_is_a(types_find(call->subgame->package->types, type), wanted->name))
            append_thing(lua, (ObjectId){*id});
    }
    return 1;
}

static int spawn(lua_State *lua) {
    check_game(lua);
    push_thing(lua, lend_thing(lua, 4, check_destination(lua, 3), NO_OBJECT));
    return 1;
}

static int random_spot(lua_State *lua) {
    Call *call = check_game(lua);
    Whereabouts around = check_where(lua, 2);
    double nearest = check_between(lua, 3, 0, RANDOM_SPOT_MAX_M),
           furthest = check_between(lua, 4, nearest, RANDOM_SPOT_MAX_M);
    script_charge(lua, STEPS_PER_RANDOM_SPOT);
    push_spot(lua, spots_random(call->games, around, metres_to_cm(nearest), metres_to_cm(furthest)));
    return 1;
}

static void append_landmarks(lua_State *lua, uint32_t index, const char *wanted) {
    const Place *place = atlas_place(call_of(lua)->games->config.atlas, index);
    script_charge(lua, (int64_t)place->object_count);
    for (const MapObject *object = place->objects; object < place->objects + place->object_count; object++) {
        if (!type_is_a(object->type, wanted) && strcmp(object->type_name, wanted) != 0) continue;
        if (customs_allow_claim(object)) continue; /* A game cannot count on what a player may lock. */
        push_spot(lua, (Whereabouts){.place = index, .point = object->position});
        set_text_field(lua, "name", object->name[0] ? object->name : object->type->label);
        set_text_field(lua, "type", object->type_name);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
}

static int landmarks(lua_State *lua) {
    const Atlas *atlas = check_game(lua)->games->config.atlas;
    const char *wanted = luaL_checkstring(lua, 2), *only = luaL_optstring(lua, 3, NULL);
    uint32_t place = 0;
    luaL_argcheck(lua, !only || atlas_find_place(atlas, only, &place), 3, "the world has no such place");
    lua_newtable(lua);
    if (only) append_landmarks(lua, place, wanted);
    for (; !only && place < atlas_place_count(atlas); place++) {
        if (!atlas_is_template(atlas, place)) append_landmarks(lua, place, wanted);
    }
    return 1;
}

static int saved_of(lua_State *lua) {
    check_game(lua);
    ObjectId player = check_address(lua, 2);
    luaL_argcheck(lua, player.value < GAME_ID_BIT, 2, "that is no player's id");
    call_push_data(lua, DATA_SAVED, player);
    return 1;
}

static int start_timer(lua_State *lua, bool repeats) {
    Call *call = check_may_edit(lua);
    int64_t delay_ms = llround(check_between(lua, 2, repeats ? PERIOD_MIN_S : 0, TIMER_MAX_S) * MS_PER_S);
    GameTimer timer = {.due_ms = call->games->now_ms + delay_ms,
                       .period_ms = repeats ? (uint32_t)delay_ms : 0};
    check_text(lua, 3, false, timer.name, sizeof timer.name);
    if (!rules_push_handler(lua, "timers", timer.name))
        luaL_error(lua, "there is no function rules.timers.%s", timer.name);
    if (!timer_set(&call->steward->draft, call->instance, &timer))
        luaL_error(lua, "a game may have at most %d timers running", (int)COUNT_OF(self(lua)->timers));
    return 0;
}

static int after(lua_State *lua) {
    return start_timer(lua, false);
}

static int every(lua_State *lua) {
    return start_timer(lua, true);
}

static int cancel(lua_State *lua) {
    Call *call = check_may_edit(lua);
    timer_cancel(&call->steward->draft, call->instance, luaL_checkstring(lua, 2));
    return 0;
}

static int remaining(lua_State *lua) {
    int64_t now_ms = check_game(lua)->games->now_ms;
    const GameTimer *timer = timer_find(self(lua), luaL_checkstring(lua, 2));
    if (timer) {
        lua_pushnumber(lua, fmax(0, (double)(timer_next_ms(timer, now_ms) - now_ms) / MS_PER_S));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int teams(lua_State *lua) {
    const Package *package = check_game(lua)->subgame->package;
    lua_newtable(lua);
    ARRAY_EACH (team, &package->teams) {
        lua_newtable(lua);
        set_text_field(lua, "name", team->name);
        set_text_field(lua, "label", team->label);
        lua_rawseti(lua, -2, team - package->teams.items + 1);
    }
    return 1;
}

static int score(lua_State *lua) {
    const Instance *instance = self(lua);
    lua_pushinteger(lua, team_score(instance, check_team(lua, 2)->name));
    return 1;
}

/* Made afresh from the teams that are declared now, as a reload may have changed them. */
static int add_score(lua_State *lua) {
    Call *call = check_may_edit(lua);
    const Team *scorer = check_team(lua, 2);
    int64_t points = check_count(lua, 3);
    Instance instance = *self(lua);
    instance.scores_count = 0;
    ARRAY_EACH (team, &call->subgame->package->teams) {
        TeamScore *entry = &instance.scores[instance.scores_count++];
        text_copy_clean(entry->team, sizeof entry->team, team->name);
        double total = (double)(team_score(self(lua), team->name) + (team == scorer ? points : 0));
        entry->score = (int32_t)fmin(fmax(total, -INT32_MAX), INT32_MAX);
    }
    return put_instance(call, &instance);
}

static int announce(lua_State *lua) {
    Call *call = check_game_to_write(lua);
    script_charge(lua, STEPS_PER_NOTICE +
                           STEPS_PER_LISTENER * (int64_t)steward_seats(call->games, call->instance).count);
    steward_notify(call->games, call->instance, NO_OBJECT, luaL_checkstring(lua, 2));
    return 0;
}

static const Keys *check_winners(lua_State *lua) {
    if (lua_type(lua, 3) == LUA_TSTRING) return players_of(lua, check_team(lua, 3));
    Keys *winners = keep_keys(lua, (Keys){0});
    if (is_thing(lua, 3)) array_push(winners, check_thing(lua, 3).value);
    if (is_thing(lua, 3) || lua_isnoneornil(lua, 3)) return winners;
    luaL_argexpected(lua, lua_istable(lua, 3), 3, "player, list of players or team");
    for (lua_Integer i = 1; lua_rawgeti(lua, 3, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        luaL_argcheck(lua, is_thing(lua, -1), 3, "each winner must be a player");
        script_charge(lua, STEPS_PER_WRITE);
        array_push(winners, check_thing(lua, lua_gettop(lua)).value);
    }
    return winners;
}

static int finish(lua_State *lua) {
    Call *call = check_game_to_write(lua);
    Sequel ending = {SEQUEL_FINISH, .instance = call->instance};
    check_text(lua, 2, false, ending.text, sizeof ending.text);
    const Keys *winners = check_winners(lua);
    ARRAY_EACH (id, winners) array_push(&call->steward->sequels, (Sequel){SEQUEL_WINNER, .player = {*id}});
    array_push(&call->steward->sequels, ending);
    return 0;
}

static bool is_child(const Call *call, const Subgame *subgame) {
    return subgame && library_find(&call->games->library, subgame->package->parent) == call->subgame;
}

static int children(lua_State *lua) {
    const Call *call = check_game(lua);
    script_charge(lua, (int64_t)call->games->library.subgames.count * 10);
    lua_newtable(lua);
    ARRAY_EACH (subgame, &call->games->library.subgames) {
        if (!is_child(call, *subgame)) continue;
        push_package(lua, (*subgame)->package);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 1;
}

static int in_child(lua_State *lua) {
    const Call *call = check_game(lua);
    uint64_t key = subgame_key(luaL_checkstring(lua, 2));
    lua_pushboolean(lua, seat_in_game(call->records, key, check_thing(lua, 3)) != NULL);
    return 1;
}

/* The name may come from a client, so a wrong one is the player's mistake and not the script's. */
static int start_child(lua_State *lua) {
    Call *call = check_game_to_write(lua);
    Sequel start = {SEQUEL_START_CHILD, call->instance, .player = check_thing(lua, 3)};
    check_text(lua, 2, true, start.text, sizeof start.text);
    const Subgame *child = library_find(&call->games->library, start.text);
    bool joins = !lua_isnoneornil(lua, 4);
    if (joins) start.child = address_instance(check_address(lua, 4));
    if (is_child(call, child) &&
        (!joins || records_find(call->records, RECORD_KIND_INSTANCE, child->key, start.child))) {
        array_push(&call->steward->sequels, start);
    } else {
        script_charge(lua, STEPS_PER_NOTICE);
        steward_notify(call->games, 0, start.player, result_text(RESULT_NO_SUCH_GAME));
    }
    return 0;
}

const Binding *game_bindings(void) {
    static const Binding bindings[] = {
        {"id", .get = get_id},
        {"name", .get = get_name},
        {"state", get_state, .set = set_state},
        {"status", get_status, .set = set_status},
        {"origin", .get = get_origin},
        {"now", .get = get_now},
        {"parent_state", .get = get_parent_state},
        {"players", .call = players},
        {"player", .call = player},
        {"thing", .call = thing},
        {"things", .call = things},
        {"spawn", .call = spawn},
        {"random_spot", .call = random_spot},
        {"landmarks", .call = landmarks},
        {"saved_of", .call = saved_of},
        {"after", .call = after},
        {"every", .call = every},
        {"cancel", .call = cancel},
        {"remaining", .call = remaining},
        {"teams", .call = teams},
        {"score", .call = score},
        {"add_score", .call = add_score},
        {"announce", .call = announce},
        {"finish", .call = finish},
        {"children", .call = children},
        {"in_child", .call = in_child},
        {"start_child", .call = start_child},
        {0},
    };
    return bindings;
}
