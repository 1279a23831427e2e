/* What a player who hosts tells friends: the address to share, and the port to forward. It asks only this
 * machine about its addresses, so it cannot know the one that the internet sees. */
#pragma once

#include "client/ui/widgets.h"
#include "common/net/greeting.h"
#include "common/transport/transport.h"

enum { SHARED_ADDRESSES_MAX = 3 };

typedef struct {
    bool is_open;
    Address listening;
    Address shared[SHARED_ADDRESSES_MAX];
    size_t count, copied; /* `copied` counts from 1. */
    Fingerprint identity;
    int scrolled;
} HostCard;

void host_card_open(HostCard *card, Address listening, Fingerprint identity);
/* For every event while it is open. */
void host_card_handle(HostCard *card, const SDL_Event *event);
void host_card_show(HostCard *card, Ui *ui);
