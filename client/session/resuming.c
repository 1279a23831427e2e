/* Going on after a connection is lost: at the same server, or at another edge of its cluster. */
#include "client/session/state.h"

#include "common/base/text.h"

enum {
    EDGE_SILENCE_MS = 3 * CLOCK_INTERVAL_MS,
    HANDSHAKE_SILENCE_MS = 15 * 1000,
    LONE_PATIENCE_MS = 15 * 1000,
    CLUSTER_PATIENCE_MS = 30 * 1000, /* A failover may have to come first. */
};

static bool can_resume(const Session *session) {
    const Resuming *resuming = &session->resuming;
    return session->self && (resuming->edges.addresses_count || *resuming->home) &&
           session->phase != SESSION_ENDED;
}

static int64_t patience_ms(const Session *session) {
    if (session->config.patience_ms) return session->config.patience_ms;
    return session->resuming.edges.addresses_count ? CLUSTER_PATIENCE_MS : LONE_PATIENCE_MS;
}

void session_set_home(Session *session, const char *address) {
    text_copy_clean(session->resuming.home, sizeof session->resuming.home, address);
}

void session_note_sign_of_life(Session *session) {
    if (session->phase == SESSION_PLAYING) session->resuming.heard_ms = session->local_ms;
}

bool session_lose_connection(Session *session, const char *reason) {
    Resuming *resuming = &session->resuming;
    if (!resuming->under_way) resuming->since_ms = session->local_ms;
    if (!resuming->under_way && !resuming->sent_away) error_format(&resuming->why, "%s", reason);
    if (!can_resume(session) || session->local_ms - resuming->since_ms > patience_ms(session)) {
        session_end(session, resuming->why.text);
        return false;
    }
    resuming->under_way = true;
    resuming->sent_away = false;
    resuming->heard_ms = session->local_ms;
    session->phase = SESSION_CONNECTING;
    session->sync = SYNC_NONE;
    session->output.size = 0;
    known_start_afresh(session);
    download_lose_connection(session);
    game_views_lose_connection(session);
    return true;
}

bool session_wants_another_edge(const Session *session) {
    int64_t silence_ms = session->phase == SESSION_JOINING ? HANDSHAKE_SILENCE_MS : EDGE_SILENCE_MS;
    return session->resuming.sent_away ||
           (can_resume(session) && session->local_ms - session->resuming.heard_ms > silence_ms);
}

const char *session_next_address(Session *session) {
    Resuming *resuming = &session->resuming;
    resuming->heard_ms = session->local_ms;
    if (!resuming->edges.addresses_count) return resuming->home;
    return resuming->edges.addresses[resuming->next_edge++ % resuming->edges.addresses_count];
}

bool session_is_resuming(const Session *session) {
    return session->resuming.under_way;
}
