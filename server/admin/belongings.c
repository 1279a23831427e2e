#include "server/admin/belongings.h"

#include "common/base/text.h"
#include "server/admin/history.h"

#include <inttypes.h>

enum { OWNED_LISTED = 100 };

static void describe(Call *call, const Row *container) {
    const Ownership *ownership = &container->ownership;
    buffer_format(&call->reply, "  %" PRIu64 ": %s ", container->id.value, history_label(container));
    history_describe_spot(call, container->location.place, container->location.point);
    buffer_format(&call->reply, ": %s's, %s", ownership->owner_name,
                  ownership->locked ? "locked" : "unlocked");
    if (ownership->guests_count)
        buffer_format(&call->reply, ", with %zu let in", (size_t)ownership->guests_count);
    buffer_format(&call->reply, "\n");
}

static bool is_wanted(const Call *call, const Row *container) {
    return !call->subject.avatar.value || id_equal(container->ownership.owner, call->subject.avatar);
}

static CallOutcome list(Call *call, const StoreRequest *owned) {
    size_t count = 0, listed = 0;
    ARRAY_EACH (container, &owned->rows) count += is_wanted(call, container);
    call_succeed(call, "%zu owned", count);
    ARRAY_EACH (container, &owned->rows) {
        if (is_wanted(call, container) && listed++ < OWNED_LISTED) describe(call, container);
    }
    return count > OWNED_LISTED ? call_succeed(call, "  and %zu more", count - OWNED_LISTED) : CALL_DONE;
}

static CallOutcome ask_for_owned(Call *call) {
    return call_store(call, store_request_create(STORE_LIST_OWNED, 0), list);
}

CallOutcome owned_command(Call *call) {
    const char *name = call_rest_of_line(call);
    return *name ? call_find_account(call, name, ask_for_owned) : ask_for_owned(call);
}

static CallOutcome was_freed(Call *call, const FavourDoneMessage *done) {
    (void)done;
    return call_succeed(call, "%s has no owner now. Anyone can take what is in it.", call->subject.name);
}

static CallOutcome free_if_owned(Call *call, const StoreRequest *owned) {
    const Row *container = rows_find(&owned->rows, call->subject.avatar);
    if (!container)
        return call_fail(call, "Nobody owns %" PRIu64 "; 'owned' lists what can be freed.",
                         call->subject.avatar.value);
    text_copy_clean(call->subject.name, sizeof call->subject.name, history_label(container));
    call->favour = (FavourMessage){.kind = FAVOUR_KIND_FREE};
    return call_ask_favour(call, was_freed);
}

CallOutcome free_command(Call *call) {
    int64_t id;
    if (!text_to_integer(call_rest_of_line(call), 1, INT64_MAX, &id)) return CALL_MISUSED;
    call->subject.avatar.value = (uint64_t)id; /* A favour's subject is the container here. */
    return call_store(call, store_request_create(STORE_LIST_OWNED, 0), free_if_owned);
}
