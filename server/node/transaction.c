#include "server/node/transaction.h"

#include "common/base/text.h"
#include "common/world/containment.h"
#include "server/node/rooms.h"

bool transaction_cell_is_open(Node *node, CellKey cell) {
    return !cell || (directory_tenure(node->config.directory, cell) == TENURE_OPEN &&
                     rooms_need(node, cell_place(cell)));
}

/* Actions on its contents that are under way go on: they were decided first, and are written first. */
void transaction_set_ownership(Transaction *transaction, ActionWrite *write) {
    transaction->locks_object = true;
    transaction->containers[transaction->container_count++] = transaction->effect.object;
    write->sets_ownership = true;
    write->ownership = transaction->effect.ownership;
}

/* Room is taken on reserving, so that two puts cannot both count on it. */
static void set_locks(Node *node, const Transaction *transaction, bool held) {
    uint32_t step = held ? 1 : UINT32_MAX;
    rooms_hold(node, cell_place(transaction->from_cell), held);
    rooms_hold(node, cell_place(transaction->to_cell), held);
    if (transaction->locks_object) master_find(node, transaction->effect.object)->locked = held;
    for (size_t i = 0; i < transaction->container_count; i++)
        master_find(node, transaction->containers[i])->reservations += step;
    Object *holder = transaction->has_room ? world_find(node->masters, transaction->effect.to.holder) : NULL;
    if (holder) holder->reserved.count += step;
    for (; holder; holder = containment_bearer(node->masters, holder))
        holder->reserved.weight_g += step * transaction->weight_g;
}

void transaction_submit(Node *node, StoreRequest *request, const Transaction *transaction, const char *verb) {
    ActionWrite *write = &request->action;
    for (size_t i = 0; i < transaction->container_count; i++)
        write->containers[write->container_count++] = transaction->containers[i];
    write->at_ms = node->now_ms;
    text_copy_clean(write->verb, sizeof write->verb, verb);
    set_locks(node, transaction, true);
    Transaction *kept = memory_alloc(1, sizeof *kept);
    *kept = *transaction;
    request->ticket = write->nonce.transaction = ++node->last_transaction;
    id_map_put(&node->transactions, request->ticket, kept);
    node_submit(node, request);
}

Transaction *transaction_end(Node *node, const StoreRequest *request) {
    Transaction *transaction = id_map_remove(&node->transactions, request->ticket);
    set_locks(node, transaction, false);
    return transaction;
}

void transaction_destroy(Transaction *transaction) {
    buffer_free(&transaction->receipt);
    free(transaction);
}

void transactions_free(Node *node) {
    size_t cursor = 0;
    for (Transaction *transaction; (transaction = id_map_next(&node->transactions, &cursor));)
        transaction_destroy(transaction);
    id_map_free(&node->transactions);
}
