/* Messages on their way to the members of the cluster, this one included. Each packet starts with its Hop. */
#pragma once

#include "common/net/classes.h"
#include "server/store/directory.h"

typedef struct {
    Buffer bytes;
    Urgency urgency; /* Of its most urgent message. */
} Pile;

typedef struct {
    Hop hop;
    Pile piles[MEMBERS_MAX][2]; /* By whether they may be lost. */
    SlotSet waiting;
} Post;

typedef void PostCarrier(void *context, Slot to, Postage postage, Bytes packet);

void post_send(Post *post, SlotSet to, const Message *message);
void post_send_encoded(Post *post, SlotSet to, Bytes message);

/* The carrier may cause more to be posted. False if there was nothing. */
bool post_flush(Post *post, PostCarrier *carry, void *context);

/* Drops what waits for a link that has gone down. */
void post_cancel(Post *post, Slot to);
void post_free(Post *post);
