#include "common/net/link.h"

#include "common/net/assembly.h"
#include "common/net/flight.h"

enum {
    OPEN_FROM_CLIENT = 64 << 10,
    OPEN_FROM_EDGE = 1 << 20,
    OPEN_BETWEEN_SERVERS = 8 << 20,
    SESSION_BACKLOG = 4 << 20,
    SESSION_SILENCE_MS = 6000,
    DEADLINE_GRAIN_US = 10 * 1000, /* Deadlines fall together, so that a server with many links wakes less. */
    ACKNOWLEDGE_EVERY = 8,
    LIFT_WITHIN_US = 15 * 1000,
    REPORT_CHANGES_EVERY_US = 500 * 1000,
    REPORT_EVERY_US = 5 * 1000 * 1000,
    STREAM_PAUSE_US = 400 * 1000, /* With longer ones, the next datagram is too slow to reveal a loss. */
    CLEAN_ARRIVAL_REPORTS = 2,
    CONGESTED_MS = 250,
    LOSSY_KEEP_ALIVE_US = 250 * 1000,
    /* A piece that is resent may meet a longer acknowledgement than when it was cut. */
    RECEIVED_MAX_BYTES = DATAGRAM_MAX_BYTES + 512,
};

/* A datagram's first byte is an Answer, perhaps with HAS_REPORT. */
enum { ANSWER_BITS = 3, HAS_REPORT = 4 };

const LinkConfig link_from_client = {
    .out = {PACKET_MAX_FROM_CLIENT, OPEN_FROM_CLIENT},
    .in = {PACKET_MAX_FROM_SERVER, OPEN_FROM_EDGE},
    .backlog_max_bytes = SESSION_BACKLOG,
    .rates = {4e3, 64e3, 1e6},
    .delay_percent = 100,
    .keep_alive_ms = 1000,
    .silence_ms = SESSION_SILENCE_MS,
    .corrects_errors = true,
};

const LinkConfig link_from_edge = {
    .out = {PACKET_MAX_FROM_SERVER, OPEN_FROM_EDGE},
    .in = {PACKET_MAX_FROM_CLIENT, OPEN_FROM_CLIENT},
    .backlog_max_bytes = SESSION_BACKLOG,
    .rates = {6e3, 48e3, 24e6},
    .delay_percent = 100,
    .keep_alive_ms = 1000,
    .silence_ms = SESSION_SILENCE_MS,
    .corrects_errors = true,
};

const LinkConfig link_between_servers = {
    .out = {MESH_PACKET_MAX_BYTES, OPEN_BETWEEN_SERVERS},
    .in = {MESH_PACKET_MAX_BYTES, OPEN_BETWEEN_SERVERS},
    .backlog_max_bytes = MESH_BACKLOG_MAX_BYTES,
    .rates = {256e3, 4e6, 128e6},
    .delay_percent = 20, /* Most of an event's delay is left for the edge, which gains more by it. */
    .keep_alive_ms = 200,
    .silence_ms = MESH_SILENCE_MS,
    .corrects_errors = true,
};

struct Link {
    LinkConfig config;
    LinkKeys keys;
    bool is_sealed, is_hurried;
    int64_t heard_us, spoke_us, asked_us, carried_us, answer_due_us, reported_us;
    SenderReport last_report, their_report;
    uint64_t trips_when_asked;
    unsigned unanswered;
    uint64_t bytes_sent, bytes_received, datagrams_received, ignored;
    /* The first two end in what is seldom used, which link_prefetch leaves out. */
    Flight flight;
    Arrivals arrivals;
    Assembly assembly;
};

Link *link_create(const LinkConfig *config, const LinkKeys *keys, int64_t now_us) {
    Link *link = memory_alloc(1, sizeof *link);
    link->config = *config;
    link->is_sealed = keys != NULL;
    if (keys) link->keys = *keys;
    link->flight = flight_create(config->rates, config->out.open_max_bytes, now_us);
    link->flight.corrects_errors = config->corrects_errors;
    link->assembly = (Assembly){config->in.event_max_bytes, config->in.open_max_bytes, .ready_taken = 0};
    link->heard_us = link->spoke_us = link->asked_us = now_us;
    link->answer_due_us = INT64_MAX;
    link->trips_when_asked = UINT64_MAX;
    return link;
}

void link_destroy(Link *link) {
    if (!link) return;
    flight_free(&link->flight);
    assembly_free(&link->assembly);
    explicit_bzero(&link->keys, sizeof link->keys);
    free(link);
}

void link_prefetch(const Link *link) {
    memory_prefetch(link, offsetof(Link, flight.pace.recent));
    memory_prefetch(&link->arrivals, offsetof(Arrivals, runs[1]));
}

void link_prefetch_queues(const Link *link) {
    const Flight *flight = &link->flight;
    if (flight->backlog.blanks) memory_prefetch(flight->backlog.blanks, 2 * sizeof(Outgoing));
    __builtin_prefetch(flight->backlog.last_in_lane[LANE_STATE]);
    if (!flight->pieces.items || !flight->datagrams.items || !flight->carried.items) return;
    memory_prefetch(ring_at(&flight->pieces, flight->pieces.end), sizeof(SentPiece));
    __builtin_prefetch(ring_at(&flight->datagrams, flight->datagrams.end));
    __builtin_prefetch(ring_at(&flight->carried, flight->carried.end));
    __builtin_prefetch(&ring_front(&flight->pieces)->has_arrived);
    __builtin_prefetch(ring_front(&flight->datagrams));
}

static int64_t on_grain(int64_t time_us) {
    return time_us - time_us % DEADLINE_GRAIN_US;
}

bool link_send(Link *link, Postage postage, Bytes event, int64_t now_us) {
    if (event.size > link->config.out.event_max_bytes) return false;
    int delay_ms = postage.has_waited ? 0 : urgency_delay_ms(postage.urgency);
    int64_t due_us = now_us + (int64_t)delay_ms * link->config.delay_percent * 10;
    backlog_add(&link->flight.backlog, postage, event, on_grain(due_us), now_us);
    return backlog_shrink(&link->flight.backlog, link->config.backlog_max_bytes);
}

static int64_t earlier_of(int64_t one, int64_t other) {
    return one < other ? one : other;
}

static int64_t later_of(int64_t one, int64_t other) {
    return one > other ? one : other;
}

/* When to ask for an answer, with or without anything to send. A new link measures a few round trips, one
 * after the other. */
static int64_t must_ask_at_us(const Link *link) {
    const Pace *pace = &link->flight.pace;
    if (!link->asked_us || (pace->trips < PACE_ENOUGH_TRIPS && pace->trips != link->trips_when_asked))
        return 0;
    int64_t interval_us = (int64_t)link->config.keep_alive_ms * 1000;
    if (pace_is_wary(pace)) return link->asked_us + earlier_of(interval_us, LOSSY_KEEP_ALIVE_US);
    if (!flight_has_unasked(&link->flight)) return INT64_MAX;
    return on_grain(link->carried_us + earlier_of(interval_us, STREAM_PAUSE_US));
}

static int64_t keep_alive_at_us(const Link *link) {
    return earlier_of(must_ask_at_us(link),
                      on_grain(link->spoke_us + (int64_t)link->config.keep_alive_ms * 1000));
}

/* An acknowledgement waits a moment for a datagram that will go anyway. */
static int64_t must_speak_at_us(const Link *link) {
    int64_t due_us = earlier_of(link->answer_due_us, keep_alive_at_us(link)),
            sends_us = flight_sends_at_us(&link->flight);
    return sends_us > due_us && sends_us - due_us < LIFT_WITHIN_US ? sends_us : due_us;
}

int64_t link_due_us(const Link *link) {
    return earlier_of(earlier_of(flight_sends_at_us(&link->flight), flight_overdue_at_us(&link->flight)),
                      must_speak_at_us(link));
}

/* A thin, steady stream needs to ask for nothing. The other end speaks up at a gap, and its keep-alives
 * acknowledge the rest. */
static bool may_go_unasked(const Link *link, int64_t now_us) {
    const Flight *flight = &link->flight;
    int64_t keep_alive_is_late_us = (int64_t)link->config.keep_alive_ms * 1500;
    return !flight->next_is_pressing && now_us - link->carried_us < STREAM_PAUSE_US &&
           flight->bytes_under_way < pace_window_bytes(&flight->pace) / 2 &&
           now_us - later_of(flight->pace.measured_us, link->asked_us) < keep_alive_is_late_us;
}

static Answer answer_wanted(Link *link, bool has_pieces, int64_t now_us) {
    Flight *flight = &link->flight;
    bool is_held_back = flight_is_held_back(flight, now_us);
    flight->pace.round.was_held_back |= is_held_back;
    bool is_anxious = is_held_back || link->is_hurried || pace_is_wary(&flight->pace);
    if (has_pieces ? !is_anxious && may_go_unasked(link, now_us) : now_us < must_ask_at_us(link))
        return ANSWER_NEVER;
    link->asked_us = now_us;
    link->trips_when_asked = flight->pace.trips;
    return is_anxious || !has_pieces ? ANSWER_AT_ONCE : ANSWER_SOON;
}

static SenderReport own_report(const Flight *flight) {
    SenderReport report = {.loss_per_mille = (uint32_t)(flight->pace.loss * 1000),
                           .kilobytes_per_s = (uint32_t)(flight->pace.rate / 1000)};
    for (size_t i = 0; i < URGENCY_COUNT; i++) report.waiting[i] = (uint32_t)flight->backlog.queues[i].events;
    return report;
}

static bool should_report(const Link *link, const SenderReport *report, int64_t now_us) {
    bool is_news = memcmp(report, &link->last_report, sizeof *report) != 0;
    return now_us - link->reported_us >= (is_news ? REPORT_CHANGES_EVERY_US : REPORT_EVERY_US);
}

static void write_header(Link *link, int64_t now_us, Buffer *out) {
    SenderReport report = own_report(&link->flight);
    bool reports = should_report(link, &report, now_us);
    wire_write_unsigned(out, reports ? HAS_REPORT : 0);
    if (reports) {
        report_write(out, &report);
        link->last_report = report;
        link->reported_us = now_us;
    }
    arrivals_write(&link->arrivals,
                   pace_is_wary(&link->flight.pace) ? ARRIVAL_REPORTS : CLEAN_ARRIVAL_REPORTS, now_us, out);
}

static void finish_datagram(Link *link, size_t sealed_from, Answer answer, int64_t now_us, Buffer *out) {
    out->data[sealed_from] |= (uint8_t)answer;
    if (link->is_sealed) seal(&link->keys, link->flight.datagrams.end, out, sealed_from);
    flight_launch(&link->flight, out->size, answer, now_us);
    link->spoke_us = now_us;
    link->answer_due_us = INT64_MAX;
    link->unanswered = 0;
    link->bytes_sent += out->size + DATAGRAM_WRAPPING_BYTES;
}

bool link_next_datagram(Link *link, int64_t now_us, Buffer *out) {
    Flight *flight = &link->flight;
    flight_find_losses(flight, now_us);
    bool must_speak = now_us >= must_speak_at_us(link);
    if (!must_speak && now_us < flight_sends_at_us(flight)) return false;
    out->size = 0;
    wire_write_unsigned(out, flight->datagrams.end);
    size_t sealed_from = out->size;
    write_header(link, now_us, out);
    size_t pieces_from = out->size;
    flight_pack(flight, pace_datagram_bytes(&flight->pace) - SEAL_BYTES, now_us, out);
    bool has_pieces = out->size > pieces_from;
    if (!must_speak && !has_pieces) return false; /* What was due has expired, or has arrived after all. */
    arrivals_note_reported(&link->arrivals);
    finish_datagram(link, sealed_from, answer_wanted(link, has_pieces, now_us), now_us, out);
    if (has_pieces) link->carried_us = now_us;
    return true;
}

static void plan_answer(Link *link, Answer answer, int64_t arrived_us) {
    if (answer == ANSWER_NEVER) return;
    bool at_once = answer == ANSWER_AT_ONCE || ++link->unanswered >= ACKNOWLEDGE_EVERY;
    int64_t due_us = arrived_us + (int64_t)ANSWER_SOON_MS * 1000;
    link->answer_due_us = earlier_of(link->answer_due_us, at_once ? arrived_us : on_grain(due_us));
}

static bool take_contents(Link *link, Bytes plain, int64_t arrived_us) {
    WireReader in = {.rest = plain};
    uint64_t flags = wire_read_unsigned(&in, 0, HAS_REPORT | ANSWER_AT_ONCE);
    if (flags & HAS_REPORT) link->their_report = report_read(&in);
    Acknowledgement acknowledgement;
    acknowledgement_read(&in, link->flight.datagrams.end - 1, &acknowledgement);
    if (in.failed) return false;
    plan_answer(link, (Answer)(flags & ANSWER_BITS), arrived_us);
    flight_acknowledge(&link->flight, &acknowledgement, arrived_us);
    for (LinkPiece piece = {0}; in.rest.size;) {
        piece = piece_read(&in, piece.number);
        if (in.failed || !assembly_add(&link->assembly, &piece)) return false;
    }
    return true;
}

static bool open_datagram(const Link *link, uint64_t number, Bytes *contents, uint8_t *plain) {
    if (!link->is_sealed) return true;
    if (contents->size < SEAL_BYTES || contents->size > RECEIVED_MAX_BYTES ||
        !unseal(&link->keys, number, *contents, plain))
        return false;
    *contents = (Bytes){plain, contents->size - SEAL_BYTES};
    return true;
}

LinkVerdict link_receive(Link *link, Bytes datagram, int64_t arrived_us) {
    WireReader in = {.rest = datagram};
    uint64_t number = wire_read_unsigned(&in, 1, INT64_MAX);
    uint8_t plain[RECEIVED_MAX_BYTES];
    /* These come while it is being opened. */
    memory_prefetch(&link->assembly, sizeof link->assembly);
    flight_prefetch_for_answer(&link->flight);
    if (in.failed || arrivals_have_seen(&link->arrivals, number) ||
        !open_datagram(link, number, &in.rest, plain)) {
        link->ignored++;
        return LINK_IGNORED;
    }
    if (arrivals_would_leave_gap(&link->arrivals, number)) plan_answer(link, ANSWER_AT_ONCE, arrived_us);
    arrivals_add(&link->arrivals, number, arrived_us);
    if (arrived_us > link->heard_us) link->heard_us = arrived_us;
    link->datagrams_received++;
    link->bytes_received += datagram.size + DATAGRAM_WRAPPING_BYTES;
    return take_contents(link, in.rest, arrived_us) ? LINK_ACCEPTED : LINK_BROKEN;
}

bool link_next_event(Link *link, Bytes *event) {
    return assembly_next(&link->assembly, event);
}

bool link_is_silent(const Link *link, int64_t now_us) {
    return now_us - link->heard_us >= (int64_t)link->config.silence_ms * 1000;
}

bool link_is_flushed(const Link *link) {
    const Flight *flight = &link->flight;
    if (flight->backlog.events > flight->backlog.queues[URGENCY_BULK].events) return false;
    /* A barrier has to wait for all before it, bulk too. */
    if (ring_has(&flight->pieces, flight->last_barrier)) return false;
    for (uint64_t number = flight->pieces.first; number < flight->pieces.end; number++) {
        if (ring_at(&flight->pieces, number)->event->postage.urgency != URGENCY_BULK) return false;
    }
    return true;
}

static bool is_congested(const Link *link) {
    const Backlog *backlog = &link->flight.backlog;
    size_t bytes = backlog->bytes - backlog->queues[URGENCY_BULK].bytes;
    return (double)bytes > link->flight.pace.rate * CONGESTED_MS / 1000;
}

LinkCondition link_condition(const Link *link) {
    return is_congested(link) ? LINK_CONGESTED : link->flight.pace.is_lossy ? LINK_LOSSY : LINK_CLEAR;
}

void link_hurry(Link *link) {
    link->is_hurried = true;
    link->flight.backlog.due_us = 0;
    link->asked_us = 0;
}

LinkStatus link_status(const Link *link) {
    const Flight *flight = &link->flight;
    const Pace *pace = &flight->pace;
    return (LinkStatus){.own = own_report(flight),
                        .theirs = link->their_report,
                        .waiting_bytes = flight->backlog.bytes,
                        .trips = pace->trips,
                        .trip_us = pace->trip_us,
                        .least_trip_us = pace->least_trip_us,
                        .loss = pace->loss,
                        .rate = pace->rate,
                        .datagrams_sent = flight->datagrams.end - 1,
                        .datagrams_received = link->datagrams_received,
                        .bytes_sent = link->bytes_sent,
                        .bytes_received = link->bytes_received,
                        .ignored = link->ignored,
                        .resent = flight->pieces_resent,
                        .spares = flight->spares_sent,
                        .superseded = flight->backlog.superseded,
                        .dropped = flight->backlog.dropped};
}
