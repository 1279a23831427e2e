#include "server/edge/survey.h"

#include "server/edge/outbox.h"

enum { OWNERS_REACH_CM = 4 * CELL_CM };

SlotSet survey_other_edges(const Edge *edge) {
    SlotSet others = 0;
    for (Slot slot = THIS_MEMBER + 1; slot < MEMBERS_MAX; slot++) {
        const MemberStatus *status = &edge->config.directory->members[slot].status;
        if (status->is_edge && status->client_address[0]) others |= slot_bit(slot);
    }
    return others;
}

void survey_tick(Edge *edge) {
    edge->edges_digest = 0;
    for (SlotSet left = survey_other_edges(edge); left;)
        edge->edges_digest += hash_mix(edge->config.directory->members[slot_take(&left)].epoch);
}

/* Each client gets the others in an order of its own, so that a dead edge's clients spread. This one comes
 * last. */
void survey_send_edges(Edge *edge, Client *client) {
    client->edges_digest = edge->edges_digest;
    if (!edge->config.in_cluster) return;
    Slot slots[MEMBERS_MAX];
    size_t count = 0;
    for (SlotSet left = survey_other_edges(edge); left;) slots[count++] = slot_take(&left);
    Message message = {.type = MESSAGE_EDGES};
    EdgesMessage *edges = &message.edges;
    size_t listed = count < COUNT_OF(edges->addresses) ? count : COUNT_OF(edges->addresses) - 1;
    for (size_t i = 0; i <= listed; i++) {
        Slot slot = i < listed ? slots[(client->account.avatar.value + i) % count] : THIS_MEMBER;
        memcpy(edges->addresses[edges->addresses_count++],
               edge->config.directory->members[slot].status.client_address, sizeof edges->addresses[0]);
    }
    outbox_send(edge, client, &message);
}

static uint32_t number_of_node(OwnersMessage *owners, const char *name) {
    size_t index = 0;
    while (index < owners->nodes_count && strcmp(owners->nodes[index], name) != 0) index++;
    if (index == COUNT_OF(owners->nodes)) return 0;
    if (index == owners->nodes_count)
        memcpy(owners->nodes[owners->nodes_count++], name, sizeof owners->nodes[0]);
    return (uint32_t)index + 1;
}

void survey_send_owners(Edge *edge, Client *client) {
    const Directory *directory = edge->config.directory;
    Message message = {MESSAGE_OWNERS, .owners.place = client->self->object.state.place};
    OwnersMessage *owners = &message.owners;
    CellRange range = cells_around(owners->place, replica_position(edge, client->self), OWNERS_REACH_CM);
    for (int32_t i = 0; i < cell_range_count(range) && owners->cells_count < COUNT_OF(owners->cells); i++) {
        CellKey cell = cell_range_at(range, i);
        Slot master = directory_cell_master(directory, cell);
        owners->cells[owners->cells_count++] =
            (CellOwner){cell_column_and_row(cell),
                        master == NO_MEMBER ? 0 : number_of_node(owners, directory->members[master].name)};
    }
    outbox_send(edge, client, &message);
}
