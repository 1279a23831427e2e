/* Reads a machine. All goes by name, so a changed chart gets whatever still fits it. */
#include "server/statechart/saved.h"

static const int64_t SERIAL_MAX = INT64_MAX / 2;

typedef struct {
    ChartSession *session; /* NULL if it is dropped. */
    bool has_changed;
    SavedVariables variables;
} Revived;

typedef struct {
    Machine *machine;
    WireReader in;
    Outlines outlines;
    Revived sessions[MACHINE_MAX_SESSIONS];
} Restorer;

static int find_state(const ChartSession *session, const char *id) {
    return session ? chart_find_state(session->chart, id, strlen(id)) : NO_STATE;
}

static bool is_history(const ChartSession *session, int state) {
    return state_at(session->chart, state)->kind == STATE_HISTORY;
}

static void ask_for_mending(ChartSession *session) {
    if (session->machine->has_started) session->needs_mending = session->machine->needs_mending = true;
}

static bool could_have_source(const Invoke *invoke, const char *source) {
    const char *src = element_attribute(invoke->element, "src");
    if (invoke->child || !source) return invoke->child && !source;
    return !src || strcmp(src, source) == 0;
}

static const Invoke *find_invoke(const ChartSession *parent, const char *key, const char *source) {
    ARRAY_EACH (invoke, &parent->chart->invokes) {
        if (set_has(&parent->active, invoke->state) && strcmp(invoke->key, key) == 0 &&
            could_have_source(invoke, source) && !invoke_session(parent, invoke))
            return invoke;
    }
    return NULL;
}

/* A chart that no longer loads is invoked again, which reports why. */
static ChartSession *read_identity(Restorer *restorer, const Chart *chart, size_t place) {
    const char *id = saved_read_required_text(&restorer->in), *key = saved_read_required_text(&restorer->in);
    const char *invokeid = saved_read_required_text(&restorer->in), *source = saved_read_text(&restorer->in);
    if (place == 0) return machine_create_session(restorer->machine, chart, id);
    ChartSession *parent = restorer->sessions[restorer->outlines.sessions[place].parent].session;
    const Invoke *invoke = parent ? find_invoke(parent, key, source) : NULL;
    Error ignored;
    ChartSession *child = invoke ? invoke_create_session(parent, invoke, id, source, &ignored) : NULL;
    if (child) child->invokeid = memory_copy_text(invokeid);
    if (!child && parent) ask_for_mending(parent);
    return child;
}

static void read_active(const Revived *revived, WireReader states) {
    ChartSession *session = revived->session;
    for (const char *id; (id = saved_read_state(&states, &(int){0}));) {
        int state = find_state(session, id);
        if (state == NO_STATE || is_history(session, state)) continue;
        if (revived->has_changed && !reload_fits(session->chart, &session->active, state)) continue;
        set_add(&session->active, state);
        set_add(&session->bound, state);
    }
}

static void read_goal(WireReader *in, ChartSession *session) {
    const char *name = saved_read_text(in);
    if (!session || !name) return;
    ARRAY_EACH (goal, &session->chart->goals) {
        if (element_says(*goal, "name", name)) session->goal = element_attribute(*goal, "name");
    }
}

static void read_bound(WireReader *in, ChartSession *session) {
    for (const char *id; (id = saved_read_text(in));) {
        int state = find_state(session, id);
        if (state != NO_STATE) set_add(&session->bound, state);
    }
    if (!session || !session->machine->has_started) return;
    set_add(&session->bound, ROOT_STATE);
    if (!session->chart->binds_late) memset(&session->bound, 0xFF, sizeof session->bound);
}

static void read_done(WireReader *in, ChartSession *session) {
    StateSet done = {0};
    for (const char *id; (id = saved_read_text(in));) {
        int state = find_state(session, id);
        if (state != NO_STATE) set_add(&done, state);
    }
    if (!session || !session->needs_mending) return;
    EACH_MEMBER (index, &session->active) {
        const State *state = state_at(session->chart, index);
        if (state->kind == STATE_FINAL && !set_has(&done, state->parent))
            set_add(&session->new_finals, index);
    }
}

static void remember(const Revived *revived, const State *history, int state) {
    const ChartSession *session = revived->session;
    StateSet *past = &session->histories[history->history_slot];
    if (!state_is_inside(session->chart, state, history->parent) || is_history(session, state)) return;
    EACH_MEMBER (other, past) {
        if (!revived->has_changed) break;
        if (!chart_keeps_apart(session->chart, state, other)) return;
    }
    set_add(past, state);
}

static void read_histories(WireReader *in, const Revived *revived) {
    const ChartSession *session = revived->session;
    for (const char *history_id; (history_id = saved_read_text(in));) {
        int history = find_state(session, history_id);
        for (const char *id; (id = saved_read_text(in));) {
            if (history != NO_STATE && is_history(session, history))
                remember(revived, state_at(session->chart, history), find_state(session, id));
        }
    }
}

static void read_queue(WireReader *in, Machine *machine, Events *queue) {
    for (uint64_t count = wire_read_unsigned(in, 0, MACHINE_MAX_EVENTS); count > 0 && !in->failed; count--) {
        ChartEvent event = saved_read_event(in);
        if (queue) array_push(queue, event_keep(machine, &event));
    }
}

static void read_events(WireReader *in, Machine *machine, ChartSession *session) {
    if (wire_read_unsigned(in, 0, 1)) {
        ChartEvent event = saved_read_event(in);
        if (session) session->event = event_keep(machine, &event);
    }
    read_queue(in, machine, session ? &session->internal : NULL);
    read_queue(in, machine, session ? &session->kept : NULL);
    if (session) session->next_offer = session->kept.count;
}

static void read_session(Restorer *restorer, const Chart *chart, size_t place) {
    WireReader *in = &restorer->in;
    Revived *revived = &restorer->sessions[place];
    ChartSession *session = revived->session = read_identity(restorer, chart, place);
    bool is_running = wire_read_unsigned(in, place == 0, 1);
    uint64_t fingerprint = wire_read_unsigned(in, 0, UINT64_MAX);
    revived->has_changed = session && fingerprint != session->chart->fingerprint;
    if (session) session->is_running = is_running;
    if (revived->has_changed) ask_for_mending(session);
    read_active(revived, restorer->outlines.sessions[place].states);
    read_goal(in, session);
    read_bound(in, session);
    read_done(in, session);
    read_histories(in, revived);
    read_events(in, restorer->machine, session);
    revived->variables = saved_read_variables(in);
}

/* NULL if it is dropped or has ended. */
static ChartSession *read_place(Restorer *restorer) {
    size_t place = wire_read_unsigned(&restorer->in, 0, restorer->outlines.count - 1);
    ChartSession *session = restorer->sessions[place].session;
    return session && session->is_running ? session : NULL;
}

static void read_queues(Restorer *restorer) {
    WireReader *in = &restorer->in;
    for (uint64_t count = wire_read_unsigned(in, 0, MACHINE_SAVE_MAX_BYTES); count > 0 && !in->failed;
         count--) {
        ChartSession *to = read_place(restorer);
        ChartEvent event = saved_read_event(in);
        if (to) event_post(to, &event);
    }
    for (uint64_t count = wire_read_unsigned(in, 0, MACHINE_SAVE_MAX_BYTES); count > 0 && !in->failed;
         count--) {
        ChartSession *from = read_place(restorer);
        const char *target = saved_read_required_text(in);
        int64_t due_ms = wire_read_signed(in, INT64_MIN, INT64_MAX);
        int line = (int)wire_read_unsigned(in, 0, CHART_MAX_LINES);
        ChartEvent event = saved_read_event(in);
        if (from) delayed_add(from, target, &event, due_ms, line);
    }
}

static bool read_machine(Restorer *restorer, const Chart *chart, Error *error) {
    Machine *machine = restorer->machine;
    WireReader *in = &restorer->in;
    machine->has_started = wire_read_unsigned(in, 0, 1);
    machine->now_ms = wire_read_signed(in, INT64_MIN, INT64_MAX);
    machine->serial = wire_read_signed(in, 0, SERIAL_MAX);
    machine_set_parameters(machine, wire_read_bytes(in, MACHINE_SAVE_MAX_BYTES));
    for (size_t place = 0; place < restorer->outlines.count; place++) read_session(restorer, chart, place);
    read_queues(restorer);
    if (in->failed || in->rest.size) return error_set(error, "the saved machine is damaged");
    for (size_t place = 0; machine->has_started && place < restorer->outlines.count; place++) {
        const Revived *revived = &restorer->sessions[place];
        if (revived->session && revived->session->is_running &&
            !saved_restore_variables(revived->session, revived->variables, revived->has_changed, error))
            return false;
    }
    return true;
}

Machine *machine_restore(ChartEngine *engine, const Chart *chart, Bytes saved, Error *error) {
    Restorer restorer; /* It is large, and is filled only as far as it is used. */
    if (!saved_begin_reading(saved, &restorer.in, &restorer.outlines, error)) return NULL;
    Machine *machine = restorer.machine = memory_alloc(1, sizeof *machine);
    machine->engine = engine;
    if (read_machine(&restorer, chart, error)) return machine;
    machine_destroy(machine);
    return NULL;
}
