/* What clients are told of one replica: when it last changed, and its news, encoded once for all of them. It
 * is small, so that comparing a view with the world stays in the cache. */
#pragma once

#include "common/base/id_map.h"
#include "common/world/world.h"

/* Counts an edge's changes, so that a later one has a higher serial. */
typedef uint64_t Serial;

typedef enum { NEWS_UPDATE, NEWS_LEG, NEWS_GONE, NEWS_KIND_COUNT } NewsKind;

static inline MessageType news_message_type(NewsKind kind) {
    return kind == NEWS_UPDATE ? MESSAGE_UPDATE : kind == NEWS_LEG ? MESSAGE_MOVED : MESSAGE_GONE;
}

/* A comparison reads only the first part, which is one line of the cache. */
typedef struct Bulletin {
    Serial changed, transacted, moved; /* Its state; its version; its leg. */
    /* For the view that is being compared: whether that has it, and as of when. */
    uint64_t mark;
    Serial told;
    struct Block *block; /* The locator's, like the next. */
    uint32_t index_in_block;
    uint32_t readers; /* The views that have it. */
    uint32_t stroll;  /* While it walks: its place among the strolls, from 1. */
    bool is_avatar, may_be_veiled, has_hand;
    bool is_in_hand : 1, is_gone : 1;

    Buffer encoded[NEWS_KIND_COUNT]; /* Empty if out of date. */
    const Object *object;            /* NULL once it is gone. */
    ObjectId id;
    struct Bulletin *hand;
    uint64_t version;
    Serial changed_before;
} Bulletin;

/* {0} is empty. */
typedef struct {
    Serial serial;
    IdMap lingering; /* By id: those whose object is gone, until the last reader has been told. */
} Bulletins;

Bulletin *bulletin_open(Bulletins *all, const Object *object);
/* For when its object is removed. */
void bulletin_close(Bulletins *all, Bulletin *bulletin);
/* A view no longer has it. */
void bulletin_release(Bulletins *all, Bulletin *bulletin);

/* `hand` is for an avatar, and may be NULL. The avatar must be noted again before that is closed. */
void bulletin_note_change(Bulletins *all, Bulletin *bulletin, Bulletin *hand);
void bulletin_note_leg(Bulletins *all, Bulletin *bulletin);

/* Untagged. Only a Gone needs no object. */
void bulletin_message(const Bulletin *bulletin, NewsKind kind, Message *message);
/* The same, borrowed until the next change. */
Bytes bulletin_encoded(Bulletin *bulletin, NewsKind kind);
