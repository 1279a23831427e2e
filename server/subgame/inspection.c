#include "server/subgame/inspection.h"

#include "common/base/text.h"
#include "server/subgame/figures.h"
#include "server/subgame/machinery.h"
#include "server/subgame/seating.h"
#include "server/subgame/veils.h"

#include <inttypes.h>
#include <stdio.h>

enum { LINES_MAX_BYTES = 30 * 1024 };

static void add_line(Buffer *lines, ChartLine line, const char *text, const char *detail) {
    text_copy_clean(line.text, sizeof line.text, text);
    text_copy_clean(line.detail, sizeof line.detail, detail);
    if (lines->size < LINES_MAX_BYTES) encode_chart_line(lines, &line);
}

static void add_state(void *lines, const char *id, int depth) {
    add_line(lines, (ChartLine){CHART_LINE_KIND_STATE, .depth = (uint32_t)depth}, id, "");
}

static void add_machines(const Machinery *machinery, Buffer *lines) {
    MachineRecord machine;
    for (Bytes run = machinery->machines; machinery_next_machine(&run, &machine);) {
        char title[sizeof machinery->game + sizeof machine.name + 2];
        snprintf(title, sizeof title, "%s: %s", machinery->game, machine.name);
        add_line(lines, (ChartLine){.kind = CHART_LINE_KIND_MACHINE}, title, machine.chart);
        machine_saved_states(machine.saved, add_state, lines);
    }
}

/* NULL if it is not known. */
static const char *name_of(const Records *records, ObjectId id) {
    const Record *record = figure_find(records, id);
    if (record) return record->figure->name[0] ? record->figure->name : record->figure->type;
    if ((record = records_get(records, RECORD_KIND_SEAT, id.value))) return record->seat->name;
    if ((record = records_get(records, RECORD_KIND_INSTANCE, address_instance(id))))
        return record->instance->game;
    if ((record = records_get(records, RECORD_KIND_MACHINERY, id.value))) return record->machinery->type;
    return id.value ? NULL : "";
}

/* At any distance, since the viewer may have been far off when it sent the event. */
static bool is_hidden_from(const Games *games, ObjectId viewer, ObjectId sender) {
    const Records *records = &games->follower.records;
    const Record *loan = records_get(records, RECORD_KIND_LOAN, sender.value);
    if (!viewer.value || id_equal(viewer, sender) ||
        !(loan || records_get(records, RECORD_KIND_SEAT, sender.value)))
        return false;
    return veils_hide((void *)games, viewer,
                      &(ObjectState){.id = sender, .lent = loan ? loan->loan->order : 0}, INT32_MAX);
}

static void add_events(const Games *games, ObjectId viewer, Bytes past, Buffer *lines) {
    for (WireReader in = {.rest = past}; in.rest.size && !in.failed;) {
        PastEvent event;
        decode_past_event(&in, &event);
        char number[24];
        snprintf(number, sizeof number, "%" PRIu64, event.sender.value);
        const char *sender = is_hidden_from(games, viewer, event.sender)
                                 ? "someone hidden"
                                 : name_of(&games->follower.records, event.sender);
        add_line(lines, (ChartLine){CHART_LINE_KIND_EVENT, .at_ms = event.at_ms}, event.name,
                 sender ? sender : number);
    }
}

static bool may_see(const Records *records, const Record *record, ObjectId viewer) {
    if (!viewer.value) return true;
    if (record->key != viewer.value && records_get(records, RECORD_KIND_SEAT, record->key)) return false;
    return owner_is_game(record->owner)
               ? seat_in_game(records, record->owner, viewer)
               : records_find(records, RECORD_KIND_SEAT, record->owner, viewer.value);
}

/* With nobody for `viewer`, all is shown. */
static bool describe(const Games *games, ObjectId object, ObjectId viewer, Buffer *lines, bool *is_paused) {
    const Records *records = &games->follower.records;
    RecordList all = records_for(records, RECORD_KIND_MACHINERY, object.value);
    bool has_any = false;
    *is_paused = false;
    ARRAY_EACH (record, &all) {
        if (!may_see(records, *record, viewer)) continue;
        add_machines((*record)->machinery, lines);
        add_events(games, viewer, (*record)->machinery->past, lines);
        *is_paused |= (*record)->machinery->is_paused;
        has_any = true;
    }
    return has_any;
}

bool games_describe_charts(const Games *games, ObjectId object, Buffer *lines, bool *is_paused) {
    return describe(games, object, NO_OBJECT, lines, is_paused);
}

void inspection_answer(void *games, ObjectId avatar, Role role, ObjectId object) {
    Buffer lines = {0};
    Message message = {MESSAGE_INSPECTED, .inspected.object = object};
    describe(games, object, role == ROLE_PLAYER ? avatar : NO_OBJECT, &lines, &message.inspected.is_paused);
    message.inspected.lines = buffer_bytes(&lines);
    edge_tell(((Games *)games)->config.edge, avatar, &message);
    buffer_free(&lines);
}
