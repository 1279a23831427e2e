/* One end of a connection: events go in and come out at the other, by way of sealed datagrams that may be
 * lost, repeated or overtaken. It reads no clock or socket. docs/protocol.md describes what it does. */
#pragma once

#include "common/net/classes.h"
#include "common/net/pace.h"
#include "common/net/report.h"
#include "common/net/seal.h"

/* Names a connection within one transport. Never 0 and never reused. */
typedef uint64_t PeerId;

enum { PACKET_MAX_FROM_CLIENT = 32 * 1024, PACKET_MAX_FROM_SERVER = 128 * 1024 };
enum { MESH_PACKET_MAX_BYTES = 16 << 20, MESH_BACKLOG_MAX_BYTES = 64 << 20, MESH_SILENCE_MS = 2500 };

/* What both ends must agree on, for one direction. */
typedef struct {
    size_t event_max_bytes;
    size_t open_max_bytes; /* Sent since the first piece that has not arrived. */
} LinkDirection;

typedef struct {
    LinkDirection out, in;
    size_t backlog_max_bytes;
    PaceRates rates;
    int delay_percent; /* Of each urgency's delay. */
    int keep_alive_ms, silence_ms;
    bool corrects_errors;
} LinkConfig;

extern const LinkConfig link_from_client, link_from_edge, link_between_servers;

typedef struct Link Link;

/* Without keys nothing is encrypted, which is for simulations. */
Link *link_create(const LinkConfig *config, const LinkKeys *keys, int64_t now_us);
void link_destroy(Link *link);
/* For a link that will soon be used. The second reads what the first has fetched. */
void link_prefetch(const Link *link);
void link_prefetch_queues(const Link *link);

/* False if it is too large, or more must arrive than the backlog holds. The link is then of no more use. */
bool link_send(Link *link, Postage postage, Bytes event, int64_t now_us);
/* Replaces `out` with the next datagram, if one is due. */
bool link_next_datagram(Link *link, int64_t now_us, Buffer *out);
/* When to ask that again, unless something is sent or received first. */
int64_t link_due_us(const Link *link);

typedef enum {
    LINK_ACCEPTED,
    LINK_IGNORED, /* Forged, altered, or seen before. It has changed nothing. */
    LINK_BROKEN,  /* The other end itself has broken the rules. The link is of no more use. */
} LinkVerdict;

/* `arrived_us` is when it reached this machine, which may be well before it was read. */
LinkVerdict link_receive(Link *link, Bytes datagram, int64_t arrived_us);
/* The event is borrowed until the next call of either. */
bool link_next_event(Link *link, Bytes *event);

/* Nothing genuine has come for the configured time. */
bool link_is_silent(const Link *link, int64_t now_us);
/* All but bulk has arrived. */
bool link_is_flushed(const Link *link);

typedef enum {
    LINK_CLEAR,
    LINK_LOSSY,     /* It has lately lost more than the odd datagram. */
    LINK_CONGESTED, /* What is waiting, bulk aside, will take long enough that a player notices. */
} LinkCondition;

LinkCondition link_condition(const Link *link);
/* Has the next datagram go at once, and ask for a prompt answer. For a link that is about to close. */
void link_hurry(Link *link);

typedef struct {
    SenderReport own, theirs; /* The other end's is about a second old. */
    size_t waiting_bytes;
    uint64_t trips; /* How often the round trip has been measured. */
    int64_t trip_us, least_trip_us;
    double loss, rate; /* A share of the datagrams sent; bytes a second that it may send. */
    uint64_t datagrams_sent, datagrams_received;
    uint64_t bytes_sent, bytes_received; /* With DATAGRAM_WRAPPING_BYTES for each datagram. */
    uint64_t ignored, resent, spares, superseded, dropped;
} LinkStatus;

LinkStatus link_status(const Link *link);
