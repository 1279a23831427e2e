/* Carries an administrator's word to whichever members of the cluster it concerns, this one included. */
#pragma once

#include "server/edge/edge.h"
#include "server/node/node.h"

enum { FAVOUR_PATIENCE_MS = 3000 };

typedef struct Liaison Liaison;

typedef struct {
    const Atlas *atlas;         /* Borrowed. */
    const Directory *directory; /* Borrowed. */
    Edge *edge;                 /* NULL if this member is none. */
    PostCarrier *send;
    void *context;
} LiaisonConfig;

Liaison *liaison_create(const LiaisonConfig *config);
void liaison_destroy(Liaison *liaison);
/* `node` is NULL if this member is none. */
void liaison_start(Liaison *liaison, Node *node);
/* The favours that it has asked for end as RESULT_UNKNOWN. */
void liaison_stop(Liaison *liaison);

void liaison_receive(Liaison *liaison, Slot from, const Message *message, int64_t now_ms);
/* After the node has had it. */
void liaison_complete(Liaison *liaison, const StoreRequest *request);
void liaison_tick(Liaison *liaison, int64_t now_ms);
bool liaison_flush(Liaison *liaison);

/* To every edge that can be reached. None answers. */
void liaison_direct(Liaison *liaison, const DirectiveMessage *directive);
void liaison_set_draining(Liaison *liaison, Slot member, bool draining);

/* Called once. RESULT_GONE if no node has the avatar, and RESULT_UNKNOWN if one did not answer. */
typedef void FavourDone(void *context, const FavourDoneMessage *done);
void liaison_ask(Liaison *liaison, FavourMessage favour, FavourDone *done, void *context);
