#include "common/net/classes.h"

#include <limits.h>

/* The table for the whole game. A class is sent before all that stand below it. */
static const struct {
    struct {
        const char *name;
        int delay_ms;
    } urgencies[URGENCY_COUNT];
    struct {
        int retries, lifetime_ms;
    } relevances[RELEVANCE_COUNT];
    double loss_per_copy[2];
} classes = {
    .urgencies =
        {
            [URGENCY_NOW] = {"now", 0},
            [URGENCY_GAME] = {"game", 20},
            [URGENCY_TICK] = {"tick", 50},
            [URGENCY_LATER] = {"later", 200},
            [URGENCY_BULK] = {"bulk", 0}, /* It fills datagrams by itself, so waiting would gain nothing. */
        },
    .relevances =
        {
            [RELEVANCE_MUST] = {INT_MAX, INT_MAX},
            [RELEVANCE_HIGH] = {12, 30 * 1000},
            [RELEVANCE_LOW] = {0, 500},
        },
    .loss_per_copy = {0.02, 0.1},
};

Postage postage_of_type(MessageType type, uint64_t subject) {
    const MessageInfo *info = &message_infos[type];
    if (info->supersedes && !subject) subject = UINT64_MAX - type;
    return (Postage){info->urgency, info->relevance, info->lane, info->supersedes ? type + 1 : 0,
                     .subject = subject};
}

Postage postage_of(const Message *message) {
    Postage postage = postage_of_type(message->type, message_subject(message));
    /* A gate is waiting for it. */
    if (message->type == MESSAGE_UPDATE && message->update.nonce.participants_count) postage.series = 0;
    return postage;
}

bool postage_take_next(Bytes *run, Hop hop, Bytes *message, Postage *postage) {
    WireReader in = {.rest = *run};
    Message decoded;
    if (!run->size || !message_decode(&in, hop, &decoded)) return false;
    *message = (Bytes){run->data, run->size - in.rest.size};
    *postage = postage_of(&decoded);
    *run = in.rest;
    return true;
}

int urgency_delay_ms(Urgency urgency) {
    return classes.urgencies[urgency].delay_ms;
}

const char *urgency_name(Urgency urgency) {
    return classes.urgencies[urgency].name;
}

int relevance_retries(Relevance relevance) {
    return classes.relevances[relevance].retries;
}

int relevance_lifetime_ms(Relevance relevance) {
    return classes.relevances[relevance].lifetime_ms;
}

bool postage_is_pressing(Postage postage) {
    return postage.urgency <= URGENCY_GAME && !postage.has_waited;
}

int postage_spare_copies(Postage postage, double loss) {
    if (postage.urgency != URGENCY_NOW || postage.relevance != RELEVANCE_MUST || postage.has_waited) return 0;
    return (loss > classes.loss_per_copy[0]) + (loss > classes.loss_per_copy[1]);
}
