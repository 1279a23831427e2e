#include "tests/unit/client/playground.h"

#include "common/base/clock.h"

enum { PATIENCE_MS = 30000 };

/* Ten pixels to the metre. */
static const char map[] =
    "<map orientation='orthogonal' width='20' height='12' tilewidth='10' tileheight='10'><objectgroup>"
    "<object id='1' type='spawn' x='50' y='50'><point/></object>"
    "<object id='2' type='tomato' name='Near tomato' x='60' y='50'><point/></object>"
    "<object id='3' type='flower' name='Far flower' x='90' y='50'><point/></object>"
    "<object id='4' type='chest' name='Chest' x='90' y='70'><point/></object>"
    "<object id='5' type='bag' name='Bag' x='40' y='40'><point/></object>"
    "<object id='6' type='roof' name='Porch' x='30' y='60' width='40' height='40'/>"
    "<object id='7' type='rose' name='Sheltered rose' x='50' y='90'><point/></object>"
    "<object id='8' type='wall' name='Wall' x='120' y='10' width='20' height='60'/>"
    "<object id='9' type='door' name='Gate' x='10' y='10' width='10' height='10'>"
    "<properties><property name='to' type='object' value='1'/></properties></object>"
    "</objectgroup></map>";

static void pump(Connection *connection, int64_t deadline_ms) {
    connection_pump(connection, 5);
    assert_int_not_equal(session_phase(connection_session(connection)), SESSION_ENDED);
    assert_true(clock_now_ms() < deadline_ms);
}

SessionEvent playground_await(Connection *connection, unsigned kind) {
    for (int64_t deadline_ms = clock_now_ms() + PATIENCE_MS;; pump(connection, deadline_ms))
        for (SessionEvent event; session_next_event(connection_session(connection), &event);)
            if (event.kind == kind) return event;
}

StandaloneConfig playground_world(void) {
    const char *folder = scratch_folder();
    return (StandaloneConfig){scratch_write(folder, "playground.tmx", map),
                              .data = scratch_path(folder, "data")};
}

int playground_open(void **state) {
    Error error;
    StandaloneConfig world = playground_world();
    Connection *connection =
        connection_open_standalone(&world, &(SessionConfig){.name = "Ada", .password = ""}, &error);
    if (!connection) fail_msg("%s", error.text);
    *state = connection;
    int64_t deadline_ms = clock_now_ms() + PATIENCE_MS;
    while (session_phase(connection_session(connection)) != SESSION_PLAYING) pump(connection, deadline_ms);
    session_sync(connection_session(connection));
    playground_await(connection, EVENT_SYNCED);
    return 0;
}

int playground_close(void **state) {
    connection_close(*state);
    return 0;
}

const Object *playground_object(Connection *connection, const char *name) {
    size_t cursor = 0;
    const Object *object;
    do {
        object = world_next(session_world(connection_session(connection)), &cursor);
        assert_non_null(object);
    } while (strcmp(object->state.name, name) != 0);
    return object;
}

const MapObject *playground_fixture(Connection *connection, const char *name) {
    const Place *place = atlas_place(session_atlas(connection_session(connection)), 0);
    size_t index = 0;
    while (strcmp(place->objects[index].name, name) != 0) assert_true(++index < place->object_count);
    return &place->objects[index];
}

void playground_walk(Connection *connection, Point to) {
    assert_int_equal(session_walk_to(connection_session(connection), to, 0), RESULT_OK);
    assert_int_equal(playground_await(connection, EVENT_WALK_ENDED).result, RESULT_OK);
}

void playground_take(Connection *connection, const char *name) {
    Session *session = connection_session(connection);
    Action take = {session_action_type(session, "take"),
                   .item = playground_object(connection, name)->state.id};
    assert_int_equal(session_act(session, take), RESULT_OK);
    assert_int_equal(playground_await(connection, EVENT_ACTION_ENDED).result, RESULT_OK);
}
