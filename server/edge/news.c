#include "server/edge/news.h"

#include "server/edge/outbox.h"

enum { TOGETHER_MAX_BYTES = PACKET_MAX_FROM_SERVER / 2 };

/* What has waited for the client's turn waits no more in the link. */
static Postage at_once(Postage postage, Urgency urgency) {
    postage.urgency = urgency;
    postage.has_waited = urgency != URGENCY_NOW;
    return postage;
}

static void append_all(Buffer *bytes, const Tidings *tidings) {
    ARRAY_EACH (tiding, tidings) {
        Bytes encoded = bulletin_encoded(tiding->bulletin, tiding->kind);
        buffer_append(bytes, encoded.data, encoded.size);
    }
}

/* Each is two steps through memory, which are better taken for all at once. */
static void prefetch_all(const News *news) {
    const Tidings *lists[] = {&news->loose, &news->tied, &news->partings};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        ARRAY_EACH (tiding, lists[i]) {
            const Buffer *encoded = &tiding->bulletin->encoded[tiding->kind];
            memory_prefetch(encoded->data, encoded->size);
        }
    }
}

/* False if it is too much for one event. */
static bool join_up(News *news) {
    prefetch_all(news);
    news->bytes.size = 0;
    append_all(&news->bytes, &news->loose);
    append_all(&news->bytes, &news->tied);
    append_all(&news->bytes, &news->partings);
    return news->bytes.size <= TOGETHER_MAX_BYTES;
}

static void send_together(Edge *edge, Client *client, Urgency urgency) {
    News *news = &edge->news;
    if (news->tells_time) message_encode(&news->bytes, &(Message){MESSAGE_CLOCK, .clock = {edge->now_ms}});
    outbox_send_with(edge, client,
                     at_once((Postage){.relevance = RELEVANCE_MUST, .lane = LANE_STATE}, urgency),
                     buffer_bytes(&news->bytes));
}

static Postage postage_for(const Edge *edge, const Client *client, const Tiding *tiding, Urgency urgency) {
    ObjectId id = tiding->bulletin->id;
    Postage postage = postage_of_type(news_message_type(tiding->kind), id.value);
    if (id_equal(id, client->account.avatar)) return at_once(postage, urgency);
    bool goes_first = client->condition == LINK_CONGESTED && outbox_gives_precedence(edge, client, id);
    return at_once(postage, goes_first ? URGENCY_GAME : postage.urgency);
}

static void send_untagged(Edge *edge, Client *client, const Tidings *tidings, Urgency urgency) {
    ARRAY_EACH (tiding, tidings)
        outbox_send_with(edge, client, postage_for(edge, client, tiding, urgency),
                         bulletin_encoded(tiding->bulletin, tiding->kind));
}

/* A Gone names a version that the client cannot have. */
static Participant participant_in(const Tiding *tiding) {
    return (Participant){tiding->bulletin->id, tiding->bulletin->version + (tiding->kind == NEWS_GONE)};
}

/* Itself, and as many of the last as there is room for. They arrive in order, so the rest will have come. */
static Nonce nonce_for(const Edge *edge, const Tiding *tiding) {
    const Tidings *tied = &edge->news.tied;
    Nonce nonce = {edge->bulletins.serial, 1, {participant_in(tiding)}};
    for (size_t i = tied->count; i-- > 0 && nonce.participants_count < PARTICIPANTS_MAX;) {
        if (&tied->items[i] != tiding)
            nonce.participants[nonce.participants_count++] = participant_in(&tied->items[i]);
    }
    return nonce;
}

/* Each waits for the others, so all are as urgent as the most urgent. */
static void send_tagged(Edge *edge, Client *client, Urgency urgency) {
    News *news = &edge->news;
    ARRAY_EACH (tiding, &news->tied) {
        Urgency its = postage_for(edge, client, tiding, urgency).urgency;
        if (its < urgency) urgency = its;
    }
    ARRAY_EACH (tiding, &news->tied) {
        Message message;
        bulletin_message(tiding->bulletin, tiding->kind, &message);
        *(tiding->kind == NEWS_GONE ? &message.gone.nonce : &message.update.nonce) = nonce_for(edge, tiding);
        news->bytes.size = 0;
        message_encode(&news->bytes, &message);
        outbox_send_with(edge, client, at_once(postage_of(&message), urgency), buffer_bytes(&news->bytes));
    }
}

static void send_apart(Edge *edge, Client *client, Urgency urgency) {
    const News *news = &edge->news;
    send_untagged(edge, client, &news->loose, urgency);
    if (news->tied.count > 1) {
        send_tagged(edge, client, urgency);
    } else {
        send_untagged(edge, client, &news->tied, urgency);
    }
    send_untagged(edge, client, &news->partings, urgency);
    if (news->tells_time) outbox_send(edge, client, &(Message){MESSAGE_CLOCK, .clock = {edge->now_ms}});
}

/* A leg that goes apart keeps its order by its subject, and an event of many has none. */
static void change_manner(Edge *edge, Client *client) {
    client->is_told_apart = !client->is_told_apart;
    outbox_send_with(edge, client, (Postage){.lane = LANE_ALL}, (Bytes){0});
}

void news_send(Edge *edge, Client *client, Urgency urgency) {
    News *news = &edge->news;
    if (!news->loose.count && !news->tied.count && !news->partings.count && !news->tells_time) return;
    bool goes_apart = client->condition != LINK_CLEAR || !join_up(news);
    if (goes_apart != client->is_told_apart) change_manner(edge, client);
    (goes_apart ? send_apart : send_together)(edge, client, urgency);
    news->loose.count = news->tied.count = news->partings.count = 0;
    news->tells_time = false;
}

void news_free(News *news) {
    array_free(&news->loose);
    array_free(&news->tied);
    array_free(&news->partings);
    buffer_free(&news->bytes);
}
