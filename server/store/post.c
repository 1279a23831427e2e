#include "server/store/post.h"

/* What may be lost goes apart, so that it never holds up the rest. Between nodes no order is counted on, so
 * their dealings overtake what edges are owed. */
static Postage postage_for(const Post *post, const Pile *pile, bool is_passing) {
    if (is_passing) return (Postage){pile->urgency, RELEVANCE_LOW, LANE_NONE, .subject = post->hop};
    return (Postage){pile->urgency, RELEVANCE_MUST, post->hop == HOP_NODE_NODE ? LANE_TALK : LANE_STATE,
                     .subject = 0};
}

static Buffer *pile_for(Post *post, Slot to, MessageType type) {
    const MessageInfo *info = &message_infos[type];
    Pile *pile = &post->piles[to][to != THIS_MEMBER && info->relevance == RELEVANCE_LOW];
    post->waiting |= slot_bit(to);
    if (!pile->bytes.size || info->urgency < pile->urgency) pile->urgency = info->urgency;
    if (!pile->bytes.size) wire_write_unsigned(&pile->bytes, post->hop);
    return &pile->bytes;
}

void post_send(Post *post, SlotSet to, const Message *message) {
    while (to) message_encode(pile_for(post, slot_take(&to), message->type), message);
}

void post_send_encoded(Post *post, SlotSet to, Bytes message) {
    MessageType type =
        (MessageType)wire_read_unsigned(&(WireReader){.rest = message}, 0, MESSAGE_TYPE_COUNT - 1);
    while (to) buffer_append(pile_for(post, slot_take(&to), type), message.data, message.size);
}

static void flush_pile(Post *post, Slot slot, bool is_passing, PostCarrier *carry, void *context) {
    Pile *pile = &post->piles[slot][is_passing];
    if (!pile->bytes.size) return;
    Buffer packet = pile->bytes;
    pile->bytes = (Buffer){0};
    carry(context, slot, postage_for(post, pile, is_passing), buffer_bytes(&packet));
    packet.size = 0;
    if (pile->bytes.data) {
        buffer_free(&packet);
    } else {
        pile->bytes = packet; /* Its memory serves the next one. */
    }
}

bool post_flush(Post *post, PostCarrier *carry, void *context) {
    SlotSet due = post->waiting;
    bool any = due != 0;
    while (due) {
        Slot slot = slot_take(&due);
        post->waiting &= ~slot_bit(slot);
        flush_pile(post, slot, false, carry, context);
        flush_pile(post, slot, true, carry, context);
    }
    return any;
}

void post_cancel(Post *post, Slot to) {
    post->piles[to][false].bytes.size = post->piles[to][true].bytes.size = 0;
}

void post_free(Post *post) {
    for (Slot slot = 0; slot < MEMBERS_MAX; slot++) {
        buffer_free(&post->piles[slot][false].bytes);
        buffer_free(&post->piles[slot][true].bytes);
    }
}
