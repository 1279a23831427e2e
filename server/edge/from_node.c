#include "server/edge/orphans.h"
#include "server/edge/outbox.h"
#include "server/edge/replicas.h"
#include "server/edge/route.h"
#include "server/edge/talk.h"

static void on_gone(Edge *edge, Slot from, const GoneMessage *gone) {
    Change change = {.gone = true,
                     .state.id = gone->id,
                     .source = slot_bit(from),
                     .expected_back = orphans_expect_back(edge, gone)};
    /* If another node will tell of it, its transaction waits for that and not for this. */
    if (change.expected_back) {
        orphans_note_transit(edge, gone);
    } else {
        change.state.version = gone->version;
        change.nonce = gone->nonce;
    }
    gate_offer_change(edge->gate, &change, edge->now_ms);
}

static void on_offer(Edge *edge, const Message *message) {
    Client *partner = client_playing(edge, replica_find(edge, message->offer.partner));
    if (partner && client_knows(edge, partner, message->offer.actor) &&
        !talk_ignores(partner, message->offer.actor))
        outbox_send(edge, partner, message);
}

void edge_receive_from_node(Edge *edge, Slot from, const Message *message, int64_t now_ms) {
    edge->now_ms = now_ms;
    switch (message->type) {
    case MESSAGE_UPDATE:
        gate_offer_change(edge->gate,
                          &(Change){.state = message->update.state,
                                    .nonce = message->update.nonce,
                                    .source = slot_bit(from)},
                          now_ms);
        break;
    case MESSAGE_GONE: on_gone(edge, from, &message->gone); break;
    case MESSAGE_MOVED: replicas_moved(edge, &message->moved); break;
    case MESSAGE_JOINED: route_joined(edge, from, &message->joined); break;
    case MESSAGE_OUTCOME: route_outcome(edge, from, &message->outcome); break;
    case MESSAGE_SYNC: route_synced(edge, from, &message->sync); break;
    case MESSAGE_CHAT: talk_pass_on(edge, message); break;
    case MESSAGE_OFFER: on_offer(edge, message); break;
    default: break;
    }
}
