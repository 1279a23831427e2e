/* What the files of the transport over ENet share. */
#pragma once

#include "common/base/id_map.h"
#include "common/base/ring.h"
#include "common/transport/endpoint.h"
#include "common/transport/transport.h"

typedef struct {
    PeerId id;
    Address address;
    size_t index; /* In the timetable. */
    enum { PEER_DIALLING, PEER_GREETING, PEER_OPEN, PEER_PARTING } stage;
    int64_t patience_us; /* When it is given up, unless it is open. */
    Greeter greeter;
    Buffer greeting; /* An edge keeps the hello until its turn, and then the answer, in case it is lost. */
    Link *link;
    int64_t flooded_until_us;
} Peer;

typedef struct {
    int64_t due_us;
    Peer *peer;
} Appointment;

typedef struct {
    Transport transport;
    Endpoint *endpoint;
    bool is_edge, has_identity;
    Identity identity;
    IdMap peers, open_by_address;
    ARRAY(Appointment) timetable;
    int64_t due_us; /* No appointment is earlier. */
    RING(PeerId) hellos;
    int hellos_this_round;
    RING(PeerId) lost; /* To be reported. */
    PeerId being_read;
    Buffer scratch;
    char refusal[sizeof((FarewellMessage *)0)->reason];
} Sealed;

static inline void sealed_look_again(Sealed *self, const Peer *peer) {
    self->due_us = self->timetable.items[peer->index].due_us = 0;
}

static inline uint64_t sealed_address_key(const Peer *peer) {
    return (uint64_t)peer->address.host + 1;
}

/* sealed.c */
void sealed_forget(Sealed *self, Peer *peer);

/* sealed_greeting.c. These two are true if they have filled the event. */
bool sealed_hear_greeting(Sealed *self, Peer *peer, const EndpointEvent *heard, TransportEvent *event);
bool sealed_answer_next_hello(Sealed *self, TransportEvent *event);
/* It returns when to do so again. */
int64_t sealed_say_hello(Sealed *self, const Peer *peer, int64_t now_us);
