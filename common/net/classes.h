/* Traffic classes: what a message's declared urgency and relevance mean on a link. */
#pragma once

#include "common/schema/protocol.h"

/* How one event travels. {0} goes at once, in order, until it has arrived. */
typedef struct {
    Urgency urgency;
    Relevance relevance;
    Lane lane;
    uint32_t series;  /* Unless 0, it makes an earlier event of this series and subject needless. */
    uint64_t subject; /* 0 for none. */
    bool has_waited;  /* Elsewhere, so it is due at once. It keeps its class, and has no spare copies. */
} Postage;

Postage postage_of(const Message *message);
/* For a message that is already encoded. */
Postage postage_of_type(MessageType type, uint64_t subject);
/* Takes the first of a run of encoded messages. False at its end, or at one that makes no sense. */
bool postage_take_next(Bytes *run, Hop hop, Bytes *message, Postage *postage);

/* How long it may wait to be packed with others. */
int urgency_delay_ms(Urgency urgency);
const char *urgency_name(Urgency urgency);

/* Neither limits RELEVANCE_MUST. */
int relevance_retries(Relevance relevance);
int relevance_lifetime_ms(Relevance relevance);

/* Someone is waiting for it, so even on a clean link its arrival is checked. */
bool postage_is_pressing(Postage postage);
/* How often an event is repeated unasked, on a link that loses that share of its datagrams. */
int postage_spare_copies(Postage postage, double loss);
