#include "common/transport/switchboard.h"

#include "common/base/hash.h"

/* Salted, since strangers choose most of it. It is never 0, and no two triples share one. */
static uint64_t key_of(const Switchboard *board, Address address, uint16_t number) {
    uint64_t triple = (uint64_t)address.host << 28 | (uint64_t)address.port << 12 | number;
    return (triple ^ board->doorkeeper.salt) << 1 | 1;
}

static uint64_t request_key(const Switchboard *board, Address address, uint32_t request_id) {
    return hash_mix(hash_mix(key_of(board, address, 0)) + request_id) | 1;
}

static Visitor visitor_on(const Switchboard *board, const Line *line) {
    return (Visitor){line->address, (uint32_t)switchboard_index(board, line)};
}

Line *switchboard_find(const Switchboard *board, Address from, uint16_t number) {
    uint64_t found = id_map_get_number(&board->by_number, key_of(board, from, number));
    return found ? &board->lines.items[found - 1] : NULL;
}

static void release(Switchboard *board, Line *line) {
    if (line->origin == LINE_FREE) return;
    if (line->origin == LINE_CALLED) {
        doorkeeper_note_leaving(&board->doorkeeper, visitor_on(board, line));
        id_map_remove(&board->by_request, request_key(board, line->address, line->request_id));
    }
    id_map_remove(&board->by_number, key_of(board, line->address, line->number));
    switchboard_bank(board, line)->lines_taken--;
    *line = (Line){0};
}

void switchboard_review(Switchboard *board, Bank *bank) {
    for (const ENetPeer *slot = bank->host->peers; slot < bank->host->peers + bank->host->peerCount; slot++) {
        if (slot->state == ENET_PEER_STATE_DISCONNECTED) release(board, switchboard_line(board, bank, slot));
    }
    bank->is_restless = !bank_is_at_rest(bank->host);
}

static bool add_bank(Switchboard *board) {
    size_t first = board->lines.count, left = first < board->lines_max ? board->lines_max - first : 0;
    ENetHost *host =
        left ? bank_create(board->udp, left < BANK_SLOTS ? left : BANK_SLOTS, board->waiting_max_bytes)
             : NULL;
    if (!host) return false;
    array_push(&board->banks, (Bank){.host = host});
    for (size_t i = 0; i < BANK_SLOTS; i++) array_push(&board->lines, (Line){0});
    return true;
}

static Line *free_line(Switchboard *board) {
    for (size_t i = 0; i < board->banks.count || add_bank(board); i++) {
        const Bank *bank = &board->banks.items[i];
        if (bank->lines_taken == bank->host->peerCount) continue;
        Line *line = switchboard_line(board, bank, bank_next_free(bank->host));
        release(board, line); /* If ENet has let it go since the last review. */
        return line;
    }
    return NULL;
}

static Line *take_line(Switchboard *board, Address address) {
    Line *line = free_line(board);
    for (size_t tries = 0; line && tries < ENVELOPE_NUMBERS; tries++) {
        uint16_t number = (uint16_t)((switchboard_index(board, line) + tries) % ENVELOPE_NUMBERS);
        if (switchboard_find(board, address, number)) continue;
        id_map_put_number(&board->by_number, key_of(board, address, number),
                          switchboard_index(board, line) + 1);
        line->address = address;
        line->number = switchboard_slot(board, line)->incomingPeerID = number;
        switchboard_bank(board, line)->lines_taken++;
        return line;
    }
    return NULL;
}

Line *switchboard_dial(Switchboard *board, Address server) {
    Line *line = take_line(board, server);
    if (!line) return NULL;
    line->origin = LINE_DIALLED;
    if (enet_host_connect(switchboard_bank(board, line)->host, &(ENetAddress){server.host, server.port}, 1,
                          0))
        return line;
    release(board, line);
    return NULL;
}

static void evict(Switchboard *board, Line *line) {
    enet_peer_reset(switchboard_slot(board, line));
    release(board, line);
}

Line *switchboard_answer(Switchboard *board, Address from, uint32_t request_id) {
    uint64_t key = request_key(board, from, request_id);
    if (id_map_get(&board->by_request, key) || !doorkeeper_admits(&board->doorkeeper, from)) return NULL;
    const Visitor *displaced = doorkeeper_displaced_by(&board->doorkeeper, from);
    if (displaced) evict(board, &board->lines.items[displaced->line]);
    Line *line = take_line(board, from);
    if (!line) return NULL;
    line->origin = LINE_CALLED;
    line->request_id = request_id;
    id_map_put_number(&board->by_request, key, switchboard_index(board, line) + 1);
    doorkeeper_note_request(&board->doorkeeper, visitor_on(board, line));
    return line;
}

void switchboard_note_connected(Switchboard *board, Line *line) {
    const ENetPeer *slot = switchboard_slot(board, line);
    line->is_connected = true;
    line->their_number = slot->outgoingPeerID & ENVELOPE_NUMBERS;
    line->session_in = slot->incomingSessionID;
    line->session_out = slot->outgoingSessionID;
    if (line->origin == LINE_CALLED) doorkeeper_note_proof(&board->doorkeeper, visitor_on(board, line));
}

void switchboard_free(Switchboard *board) {
    ARRAY_EACH (bank, &board->banks) bank_destroy(bank->host);
    array_free(&board->banks);
    array_free(&board->lines);
    id_map_free(&board->by_number);
    id_map_free(&board->by_request);
    doorkeeper_free(&board->doorkeeper);
}
