/* The pieces of a saved machine, and what can be told from its bytes alone. */
#include "server/statechart/saved.h"

#include "server/statechart/digest.h"

enum { CHECKSUM_BYTES = 4 };

void saved_write_text(Buffer *out, const char *text) {
    wire_write_bytes(out, (Bytes){(const uint8_t *)text, text ? strlen(text) + 1 : 0});
}

const char *saved_read_text(WireReader *in) {
    Bytes text = wire_read_bytes(in, MACHINE_SAVE_MAX_BYTES);
    if (!text.size) return NULL;
    if (!text.data[text.size - 1]) return (const char *)text.data;
    *in = (WireReader){.failed = true};
    return NULL;
}

const char *saved_read_required_text(WireReader *in) {
    const char *text = saved_read_text(in);
    if (!text) *in = (WireReader){.failed = true};
    return text ? text : "";
}

void saved_write_event(Buffer *out, const Event *event) {
    ChartEvent fields = event->fields;
    if (strcmp(fields.type, "external") == 0) fields.type = NULL;
    for (int i = 0; i < EVENT_TEXT_FIELDS; i++) saved_write_text(out, *event_field(&fields, i));
    wire_write_bytes(out, fields.data);
    wire_write_unsigned(out, fields.sender);
}

ChartEvent saved_read_event(WireReader *in) {
    ChartEvent event = {.name = saved_read_required_text(in)};
    for (int i = 1; i < EVENT_TEXT_FIELDS; i++) *event_field(&event, i) = saved_read_text(in);
    event.data = wire_read_bytes(in, MACHINE_SAVE_MAX_BYTES);
    event.sender = wire_read_unsigned(in, 0, UINT64_MAX);
    return event;
}

static void sum_up(Bytes bytes, uint8_t sum[CHECKSUM_BYTES]) {
    uint64_t hash = digest(bytes.data, bytes.size);
    for (int i = 0; i < CHECKSUM_BYTES; i++) sum[i] = (uint8_t)(hash >> 8 * i);
}

void saved_write_checksum(Buffer *out, size_t start) {
    uint8_t sum[CHECKSUM_BYTES];
    sum_up((Bytes){out->data + start, out->size - start}, sum);
    buffer_append(out, sum, sizeof sum);
}

static WireReader read_checked(Bytes saved) {
    if (saved.size <= CHECKSUM_BYTES) return (WireReader){.failed = true};
    Bytes body = {saved.data, saved.size - CHECKSUM_BYTES};
    uint8_t sum[CHECKSUM_BYTES];
    sum_up(body, sum);
    bool is_sound = memcmp(sum, body.data + body.size, sizeof sum) == 0;
    return is_sound ? (WireReader){.rest = body} : (WireReader){.failed = true};
}

const char *saved_read_state(WireReader *states, int *depth) {
    const char *id = saved_read_text(states);
    if (id) *depth = (int)wire_read_unsigned(states, 0, XML_MAX_DEPTH);
    return id;
}

bool saved_begin_reading(Bytes saved, WireReader *in, Outlines *outlines, Error *error) {
    *in = read_checked(saved);
    if (wire_read_unsigned(in, 1, UINT64_MAX) > SAVED_VERSION)
        return error_set(error, "the machine was saved by a newer version");
    outlines->count = wire_read_unsigned(in, 1, MACHINE_MAX_SESSIONS);
    for (size_t i = 0; i < outlines->count; i++) {
        Outline *outline = &outlines->sessions[i];
        outline->parent = wire_read_unsigned(in, 0, i ? i - 1 : 0);
        outline->invoked_in = saved_read_required_text(in);
        outline->states = *in;
        while (saved_read_state(in, &(int){0})) continue;
    }
    return !in->failed || error_set(error, "the saved machine is damaged");
}

bool machine_saved_is_in(Bytes saved, const char *state_id) {
    Outlines outlines;
    Error ignored;
    if (!saved_begin_reading(saved, &(WireReader){0}, &outlines, &ignored)) return false;
    for (size_t i = 0; i < outlines.count; i++) {
        for (const char *id; (id = saved_read_state(&outlines.sessions[i].states, &(int){0}));) {
            if (strcmp(id, state_id) == 0) return true;
        }
    }
    return false;
}

/* It uses up each outline's states, so none is visited twice. */
static void visit_session(Outlines *outlines, size_t session, int base, SavedStateVisitor *visit,
                          void *context) {
    int depth = 0;
    for (const char *id; (id = saved_read_state(&outlines->sessions[session].states, &depth));) {
        visit(context, id, base + depth);
        for (size_t child = session + 1; child < outlines->count; child++) {
            Outline *outline = &outlines->sessions[child];
            if (outline->parent == session && strcmp(outline->invoked_in, id) == 0)
                visit_session(outlines, child, base + depth + 1, visit, context);
        }
    }
    outlines->sessions[session].states = (WireReader){0};
}

void machine_saved_states(Bytes saved, SavedStateVisitor *visit, void *context) {
    Outlines outlines;
    Error ignored;
    if (saved_begin_reading(saved, &(WireReader){0}, &outlines, &ignored))
        visit_session(&outlines, 0, 0, visit, context);
}
