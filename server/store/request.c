#include "server/store/request.h"

StoreRequest *store_request_create(StoreKind kind, uint64_t ticket) {
    StoreRequest *request = memory_alloc(1, sizeof *request);
    request->kind = kind;
    request->ticket = ticket;
    return request;
}

void store_request_destroy(StoreRequest *request) {
    if (!request) return;
    array_free(&request->rows);
    array_free(&request->removed);
    array_free(&request->cells);
    array_free(&request->leases);
    array_free(&request->subgames);
    array_free(&request->histories);
    array_free(&request->sanctions);
    array_free(&request->invites);
    array_free(&request->ignorings);
    buffer_free(&request->blob);
    arena_free(&request->arena);
    free(request);
}
