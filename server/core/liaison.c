#include "server/core/liaison.h"

#include "server/core/favours.h"

/* Every node is asked, and asked again for as long as all say that they did nothing. */
typedef struct {
    FavourMessage favour;
    SlotSet unanswered;
    Result excuse;
    int64_t deadline_ms;
    FavourDone *done;
    void *context;
} Asked;

/* Its write is with the store. */
typedef struct {
    FavourMessage favour;
    Slot asker;
} Promised;

struct Liaison {
    LiaisonConfig config;
    Node *node;
    int64_t now_ms;
    Post post;
    uint64_t tickets;
    ARRAY(Asked) asked;
    ARRAY(Promised) promised;
};

Liaison *liaison_create(const LiaisonConfig *config) {
    Liaison *liaison = memory_alloc(1, sizeof *liaison);
    liaison->config = *config;
    liaison->post.hop = HOP_CLUSTER;
    return liaison;
}

void liaison_destroy(Liaison *liaison) {
    post_free(&liaison->post);
    array_free(&liaison->asked);
    array_free(&liaison->promised);
    free(liaison);
}

static void finish(Liaison *liaison, size_t index, const FavourDoneMessage *answer) {
    Asked asked = liaison->asked.items[index];
    array_remove(&liaison->asked, index, 1);
    asked.done(asked.context, answer);
}

void liaison_start(Liaison *liaison, Node *node) {
    liaison->node = node;
}

void liaison_stop(Liaison *liaison) {
    liaison->node = NULL;
    liaison->promised.count = 0;
    while (liaison->asked.count) finish(liaison, 0, &(FavourDoneMessage){.result = RESULT_UNKNOWN});
}

void liaison_direct(Liaison *liaison, const DirectiveMessage *directive) {
    post_send(&liaison->post, liaison->config.directory->linked_edges & ~slot_bit(THIS_MEMBER),
              &(Message){MESSAGE_DIRECTIVE, .directive = *directive});
    if (liaison->config.edge) edge_obey(liaison->config.edge, directive);
}

void liaison_set_draining(Liaison *liaison, Slot member, bool draining) {
    post_send(&liaison->post, slot_bit(member), &(Message){MESSAGE_DRAIN, .drain = {draining}});
}

static void ask_every_node(Liaison *liaison, Asked *asked) {
    asked->favour.ticket = ++liaison->tickets;
    asked->unanswered = liaison->config.directory->linked_nodes;
    asked->excuse = RESULT_GONE;
    post_send(&liaison->post, asked->unanswered, &(Message){MESSAGE_FAVOUR, .favour = asked->favour});
}

void liaison_ask(Liaison *liaison, FavourMessage favour, FavourDone *done, void *context) {
    Asked asked = {favour, .deadline_ms = liaison->now_ms + FAVOUR_PATIENCE_MS, .done = done,
                   .context = context};
    ask_every_node(liaison, &asked);
    array_push(&liaison->asked, asked);
}

static void on_answer(Liaison *liaison, Slot from, const FavourDoneMessage *answer) {
    for (size_t i = 0; i < liaison->asked.count; i++) {
        Asked *asked = &liaison->asked.items[i];
        if (asked->favour.ticket != answer->ticket) continue;
        asked->unanswered &= ~slot_bit(from);
        if (answer->result == RESULT_BUSY) asked->excuse = RESULT_BUSY;
        if (answer->result != RESULT_BUSY && answer->result != RESULT_GONE) finish(liaison, i, answer);
        return;
    }
}

static void answer(Liaison *liaison, Slot asker, const FavourMessage *favour, Result result) {
    FavourDoneMessage done = favours_describe(liaison->node, favour, result, liaison->now_ms);
    post_send(&liaison->post, slot_bit(asker), &(Message){MESSAGE_FAVOUR_DONE, .favour_done = done});
}

static void on_favour(Liaison *liaison, Slot from, const FavourMessage *favour) {
    Result result = favours_begin(liaison->node, liaison->config.atlas, favour, liaison->now_ms);
    if (result == RESULT_ACTION_PENDING) {
        array_push(&liaison->promised, (Promised){*favour, from});
    } else {
        answer(liaison, from, favour, result);
    }
}

void liaison_receive(Liaison *liaison, Slot from, const Message *message, int64_t now_ms) {
    liaison->now_ms = now_ms;
    if (message->type == MESSAGE_DIRECTIVE && liaison->config.edge)
        edge_obey(liaison->config.edge, &message->directive);
    if (message->type == MESSAGE_FAVOUR && liaison->node) on_favour(liaison, from, &message->favour);
    if (message->type == MESSAGE_FAVOUR_DONE) on_answer(liaison, from, &message->favour_done);
}

void liaison_complete(Liaison *liaison, const StoreRequest *request) {
    for (size_t i = 0; i < liaison->promised.count; i++) {
        Promised promised = liaison->promised.items[i];
        if (!favours_is_write_of(&promised.favour, request)) continue;
        array_remove(&liaison->promised, i, 1);
        answer(liaison, promised.asker, &promised.favour,
               request->status == STORE_OK         ? RESULT_OK
               : request->status == STORE_CONFLICT ? RESULT_BUSY
                                                   : RESULT_STORE_UNAVAILABLE);
        return;
    }
}

void liaison_tick(Liaison *liaison, int64_t now_ms) {
    liaison->now_ms = now_ms;
    for (size_t i = liaison->asked.count; i-- > 0;) {
        Asked *asked = &liaison->asked.items[i];
        if (now_ms >= asked->deadline_ms) {
            finish(liaison, i,
                   &(FavourDoneMessage){.result = asked->unanswered ? RESULT_UNKNOWN : asked->excuse});
        } else if (!asked->unanswered) {
            ask_every_node(liaison, asked);
        }
    }
}

bool liaison_flush(Liaison *liaison) {
    return post_flush(&liaison->post, liaison->config.send, liaison->config.context);
}
