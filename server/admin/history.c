#include "server/admin/history.h"

#include "common/base/text.h"

#include <inttypes.h>
#include <time.h>

const char *history_label(const Row *row) {
    return *row->name ? row->name : row->type;
}

void history_describe_spot(Call *call, const char *place, Point point) {
    const Atlas *atlas = host_atlas(call->admin->host);
    uint32_t index;
    if (atlas_find_place(atlas, place, &index) && !place_room_number(index))
        place = atlas_place(atlas, index)->title;
    buffer_format(&call->reply, "in %s at %.1f, %.1f", place, cm_to_metres(point.x), cm_to_metres(point.y));
}

static void describe_time(Call *call, int64_t at_ms) {
    char text[32] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){at_ms / 1000}, &parts)) strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &parts);
    buffer_format(&call->reply, "  %s UTC  ", text);
}

static void describe_cause(Call *call, const Row *actor, const char *verb) {
    static const char *const causes[][2] = {{VERB_GAME, "moved by a game"},
                                            {VERB_REGROW, "grew back"},
                                            {VERB_LITTER, "cleared as litter"},
                                            {VERB_GIFT, "made by an admin"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (strcmp(verb, causes[i][0]) == 0) verb = causes[i][1];
    }
    buffer_format(&call->reply, "%s%s%s", actor ? actor->name : "", actor ? ": " : "", verb);
}

static void describe_outcome(Call *call, const Row *holder, const Happening *move) {
    if (holder && holder->object_class == OBJECT_CLASS_AVATAR) {
        buffer_format(&call->reply, ", into %s's %s", holder->name, move->in_hand ? "hand" : "inventory");
    } else if (move->holder.value) {
        buffer_format(&call->reply, ", into %s (%" PRIu64 ")",
                      holder ? history_label(holder) : "something now gone", move->holder.value);
    } else if (strcmp(move->place, BACKSTAGE) == 0) {
        buffer_format(&call->reply, ", out of the world");
    } else {
        buffer_format(&call->reply, ", onto the ground ");
        history_describe_spot(call, move->place, move->point);
    }
}

static void describe(Call *call, const ItemHistory *item, const Rows *named) {
    call_succeed(call, "%s (%s %" PRIu64 ")%s", *item->name ? item->name : item->type, item->type,
                 item->id.value, item->has_departed ? ", which is gone" : "");
    if (!item->moves.size) call_succeed(call, "  No move is on record.");
    ObjectId actor;
    Happening move;
    for (Bytes rest = item->moves; history_next(&rest, &actor, &move);) {
        describe_time(call, move.at_ms);
        describe_cause(call, rows_find(named, actor), move.verb);
        bool is_its_end = item->has_departed && !rest.size;
        if (!is_its_end) describe_outcome(call, rows_find(named, move.holder), &move);
        buffer_format(&call->reply, "\n");
    }
}

static CallOutcome show(Call *call, const StoreRequest *found) {
    if (!found->histories.count)
        return call_fail(call, "No item has the id, name or type '%s'.", found->sought.name);
    ARRAY_EACH (item, &found->histories) describe(call, item, &found->rows);
    return CALL_DONE;
}

CallOutcome history_command(Call *call) {
    const char *sought = call_rest_of_line(call);
    if (!*sought) return CALL_MISUSED;
    StoreRequest *request = store_request_create(STORE_FIND_HISTORIES, 0);
    int64_t id;
    if (text_to_integer(sought, 1, INT64_MAX, &id)) request->sought.id.value = (uint64_t)id;
    text_copy_clean(request->sought.name, sizeof request->sought.name, sought);
    return call_store(call, request, show);
}
