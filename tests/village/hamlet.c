#include "tests/village/hamlet.h"

#define SET(name, value) "<property name='" name "' value='" #value "'/>"
#define SHAPE(type, name, x, y, width, height, settings)                                                     \
    "<object type='" type "' name='" name "' x='" #x "' y='" #y "' width='" #width "' height='" #height      \
    "'><properties>" settings "</properties></object>"
#define THING(type, name, x, y, settings) SHAPE(type, name, x, y, 0, 0, settings)

/* clang-format off */
static const char *const map_parts[] = {
    "<map orientation='orthogonal' width='100' height='40' tilewidth='100' tileheight='100'>"
    "<properties>" SET("clear_litter_after", 5) SET("rooms", home.tmx) "</properties><objectgroup>",
    THING("spawn", "Spawn", 5500, 1000, ""),

    THING("chest", "West locker", 5450, 900, SET("claimable", true)),
    THING("chest", "East locker", 5650, 1000, SET("claimable", true)),
    THING("chest", "Third locker", 5400, 1000, SET("claimable", true)),
    THING("bag", "Purse", 0, 0, SET("inside", East locker)),
    THING("coin", "Ducat", 0, 0, SET("inside", Purse)),
    THING("barrel", "Barrel", 5450, 1100, ""),
    THING("fish", "Trout", 0, 0, SET("inside", Barrel) SET("regrow_after", 3)),
    THING("apple", "Apple", 5650, 950, SET("regrow_after", 3)),
    THING("axe", "Axe", 5500, 950, ""),
    THING("bag", "Sack", 5550, 1050, ""),

    /* A thin wall, with a table against its east face. */
    SHAPE("wall", "Wall", 5000, 1500, 50, 1000, ""),
    THING("gem", "Gem", 5100, 1800, ""),
    THING("chest", "Safe", 5100, 1850, SET("claimable", true)),
    THING("key", "Key", 0, 0, SET("inside", Safe)),
    SHAPE("door", "Trapdoor", 5060, 1650, 100, 100, SET("to", Spawn)),
    SHAPE("scenery", "Table", 5050, 2100, 100, 100, SET("collides", true)),
    THING("bread", "Loaf", 5120, 2150, ""),
    SHAPE("wall", "Post", 4475, 975, 50, 50, ""),
    THING("rose", "Rose", 4420, 1000, ""),
    THING("stone", "Milestone", 5500, 3800, ""),
    "</objectgroup></map>",
};
/* clang-format on */

static const char *write_map(void) {
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(map_parts); i++) buffer_format(&text, "%s\n", map_parts[i]);
    const char *path = scratch_write(scratch_folder(), "hamlet.tmx", buffer_text(&text));
    buffer_free(&text);
    return path;
}

static void log_in(Hamlet *hamlet) {
    hamlet->ada = join_at(hamlet->west, "Ada");
    hamlet->ben = join_at(hamlet->west, "Ben");
}

int hamlet_open(void **state) {
    Hamlet *hamlet = *state = memory_alloc(1, sizeof *hamlet);
    hamlet->rig = rig_create(write_map());
    hamlet->west = rig_start(hamlet->rig, "1 west", AS_BOTH);
    hamlet->east = rig_start(hamlet->rig, "2 east", AS_BOTH);
    rig_await_order(hamlet->rig);
    log_in(hamlet);
    assert_mastered_by(hamlet->rig, hamlet->west, NAMES("Ada", "Ben", "West locker", "Axe"));
    assert_mastered_by(hamlet->rig, hamlet->east, NAMES("East locker", "Apple"));
    return 0;
}

int hamlet_close(void **state) {
    Hamlet *hamlet = *state;
    settle(hamlet->rig);
    rig_audit(hamlet->rig);
    assert_masters_match_store(hamlet->rig);
    if (rig_is_connected(hamlet->ada)) assert_replicas_match_masters(hamlet->ada);
    rig_destroy(hamlet->rig);
    free(hamlet);
    return 0;
}

void hamlet_restart(Hamlet *hamlet) {
    rig_leave(hamlet->ada);
    rig_leave(hamlet->ben);
    rig_restart(hamlet->rig);
    log_in(hamlet);
}

Result lie_with(Player *player, Act act) {
    act.request = (uint64_t)rig_now_ms(rig_of(player)) << 16;
    return send_request(player, act);
}

Result lie(Player *player, const char *type, const char *operand) {
    return lie_with(player, request_for(player, 1, type, operand));
}

Result drop_at(Player *player, Point point) {
    Session *session = rig_session(player);
    Result result = session_act(session, (Action){session_action_type(session, "drop"), .point = point});
    if (result == RESULT_OK) result = await(player, EVENT_ACTION_ENDED);
    settle(rig_of(player));
    return result;
}
