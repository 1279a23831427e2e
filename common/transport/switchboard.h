/* An endpoint's connections: which bank holds each, and which of them a datagram is for. ENet's 12 bits need
 * only tell apart the connections with one address and port, so there may be any number in all. */
#pragma once

#include "common/net/link.h"
#include "common/transport/bank.h"
#include "common/transport/doorkeeper.h"
#include "common/transport/envelope.h"

/* What a link's datagrams need of a connection, which ENet never sees. */
typedef struct {
    PeerId peer; /* 0 unless the owner knows of it, and has not closed it. */
    Address address;
    uint32_t request_id;
    enum { LINE_FREE, LINE_DIALLED, LINE_CALLED } origin;
    bool is_connected;
    bool has_bypassed; /* A datagram has come since ENet last saw one. */
    uint8_t session_in, session_out;
    uint16_t number, their_number, group_in, group_out;
} Line;

typedef struct {
    ENetHost *host;
    size_t lines_taken;
    bool is_restless, has_unsent;
} Bank;

typedef struct {
    Udp *udp;
    Doorkeeper doorkeeper;
    size_t lines_max, waiting_max_bytes;
    ARRAY(Bank) banks;
    ARRAY(Line) lines;           /* BANK_SLOTS for each bank. */
    IdMap by_number, by_request; /* Each gives a line's index plus one. */
} Switchboard;

void switchboard_free(Switchboard *board);

static inline size_t switchboard_index(const Switchboard *board, const Line *line) {
    return (size_t)(line - board->lines.items);
}

static inline Bank *switchboard_bank(const Switchboard *board, const Line *line) {
    return &board->banks.items[switchboard_index(board, line) / BANK_SLOTS];
}

static inline ENetPeer *switchboard_slot(const Switchboard *board, const Line *line) {
    return &switchboard_bank(board, line)->host->peers[switchboard_index(board, line) % BANK_SLOTS];
}

static inline Line *switchboard_line(const Switchboard *board, const Bank *bank, const ENetPeer *slot) {
    return &board->lines.items[(bank - board->banks.items) * BANK_SLOTS + (slot - bank->host->peers)];
}

Line *switchboard_find(const Switchboard *board, Address from, uint16_t number);

/* These two give NULL if there is no room, and may move all lines and banks. */

Line *switchboard_dial(Switchboard *board, Address server);
/* The line's bank must read the request next. NULL also for one that is repeated, or not admitted. */
Line *switchboard_answer(Switchboard *board, Address from, uint32_t request_id);

void switchboard_note_connected(Switchboard *board, Line *line);
/* After ENet has had its turn with the bank: frees the lines that it has let go. */
void switchboard_review(Switchboard *board, Bank *bank);
