#include "server/admin/servers.h"

#include "server/admin/report.h"

static CallOutcome positions_were_saved(Call *call, const StoreRequest *request) {
    (void)request;
    return call_succeed(call, "Saved.");
}

CallOutcome save_command(Call *call) {
    Core *core = host_core(call->admin->host);
    if (core_node(core)) node_save_positions(core_node(core), call_now_ms(call));
    wildlife_save(core_wildlife(core));
    return call_store(call, store_request_create(STORE_NOTHING, 0), positions_were_saved);
}

CallOutcome status_command(Call *call) {
    report_status(call->admin->host, &call->reply);
    return CALL_DONE;
}

CallOutcome nodes_command(Call *call) {
    report_nodes(call->admin->host, &call->reply);
    return CALL_DONE;
}

/* This server if there is no name. */
static Slot find_node(Call *call, const Directory *directory) {
    const char *name = call_rest_of_line(call);
    for (Slot slot = 0; slot < MEMBERS_MAX; slot++) {
        const Member *member = &directory->members[slot];
        if (*name && (!member->epoch || strcmp(member->name, name) != 0)) continue;
        if (directory->linked_nodes & slot_bit(slot)) return slot;
        call_fail(call, member->status.is_world ? "%s cannot be reached just now." : "%s has no cells.",
                  *name ? name : "This server");
        return NO_MEMBER;
    }
    call_fail(call, "There is no server called %s; 'nodes' lists them.", name);
    return NO_MEMBER;
}

static bool has_heir(const Directory *directory, Slot node) {
    for (SlotSet others = directory->linked_nodes & ~slot_bit(node); others;) {
        if (!directory->members[slot_take(&others)].status.draining) return true;
    }
    return false;
}

static CallOutcome set_draining(Call *call, bool draining) {
    Core *core = host_core(call->admin->host);
    Slot node = find_node(call, core_directory(core));
    if (node == NO_MEMBER) return CALL_FAILED;
    if (draining && !has_heir(core_directory(core), node))
        return call_fail(call, "There is no other world node to hand over to.");
    liaison_set_draining(core_liaison(core), node, draining);
    return call_succeed(call, draining ? "Draining; 'nodes' shows when it is done." : "Taking cells again.");
}

CallOutcome drain_command(Call *call) {
    return set_draining(call, true);
}

CallOutcome undrain_command(Call *call) {
    return set_draining(call, false);
}

CallOutcome stop_command(Call *call) {
    call->admin->wants_stop = true;
    return call_succeed(call, "Stopping.");
}
