/* Sending one client what has changed in its view, so that no frame shows half a transaction.
 *
 * On a clear link it all goes together, as one event, which is by far the cheapest. On a troubled one each
 * message goes apart, so that a lost leg holds up nothing else, and a nonce ties those that must be shown
 * together. */
#pragma once

#include "common/base/array.h"
#include "common/net/classes.h"
#include "server/edge/bulletin.h"

typedef struct {
    Bulletin *bulletin;
    NewsKind kind;
} Tiding;

typedef ARRAY(Tiding) Tidings;

/* {0} is none. The lists are sent in this order, since an untagged Gone takes the contents along. */
typedef struct {
    Tidings loose;    /* Legs, and Updates that belong to no transaction that the client has yet to see. */
    Tidings tied;     /* Updates, and then Gones. */
    Tidings partings; /* The other Gones. */
    bool tells_time;
    Buffer bytes;
} News;

static inline void tidings_add(Tidings *tidings, Bulletin *bulletin, NewsKind kind) {
    memory_prefetch(&bulletin->encoded[kind], 1);
    array_push(tidings, (Tiding){bulletin, kind});
}

typedef struct Edge Edge;
typedef struct Client Client;

/* Sends the edge's news, and empties it. */
void news_send(Edge *edge, Client *client, Urgency urgency);
void news_free(News *news);
