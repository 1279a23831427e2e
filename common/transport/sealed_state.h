/* What the files of the transport over ENet share. */
#pragma once

#include "common/base/id_map.h"
#include "common/base/ring.h"
#include "common/transport/endpoint.h"
#include "common/transport/timetable.h"
#include "common/transport/transport.h"

enum { SEALED_FORESIGHT = 4 };

typedef struct {
    PeerId id;
    Address address;
    enum { PEER_DIALLING, PEER_GREETING, PEER_OPEN, PEER_PARTING } stage;
    int64_t patience_us; /* When it is given up, unless it is open. */
    Link *link;
    int64_t flooded_until_us;
    Buffer greeting; /* An edge keeps the hello until its turn, and then the answer, in case it is lost. */
    Greeter greeter;
} Peer;

typedef struct {
    Transport transport;
    Endpoint *endpoint;
    bool is_edge, has_identity;
    Identity identity;
    ARRAY(Peer *) peers; /* By endpoint_index_of, with NULL for none. */
    Timetable timetable; /* By the same. */
    size_t peer_count, link_count, links_max;
    IdMap open_by_address;
    RING(PeerId) hellos;
    int hellos_left; /* Until the next batch may begin. */
    int64_t hellos_resume_us;
    RING(PeerId) lost; /* To be reported. */
    PeerId being_read, being_written;
    bool has_written_turn; /* `being_written` has been given an event that has waited. */
    uint32_t announced[SEALED_FORESIGHT], announcements;
    Buffer scratch;
    char refusal[sizeof((FarewellMessage *)0)->reason];
} Sealed;

static inline void sealed_look_again(Sealed *self, const Peer *peer) {
    timetable_stir(&self->timetable, endpoint_index_of(peer->id));
}

static inline Peer *sealed_find(const Sealed *self, PeerId id) {
    Peer *peer = endpoint_index_of(id) < self->peers.count ? self->peers.items[endpoint_index_of(id)] : NULL;
    return peer && peer->id == id ? peer : NULL;
}

static inline uint64_t sealed_address_key(const Peer *peer) {
    return (uint64_t)peer->address.host + 1;
}

/* sealed.c */
void sealed_forget(Sealed *self, Peer *peer);

/* sealed_foresight.c. The peer with that index, if any, is SEALED_FORESIGHT places from being used. */
void sealed_foresee(Sealed *self, size_t index);

/* sealed_greeting.c. These two are true if they have filled the event. */
bool sealed_hear_greeting(Sealed *self, Peer *peer, const EndpointEvent *heard, TransportEvent *event);
bool sealed_answer_next_hello(Sealed *self, TransportEvent *event);
/* It returns when to do so again. */
int64_t sealed_say_hello(Sealed *self, const Peer *peer, int64_t now_us);
