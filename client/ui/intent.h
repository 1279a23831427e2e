/* What a click means. The same answer labels the tooltip and is then carried out, so the two agree. */
#pragma once

#include "client/session/session.h"

/* What the pointer is on. */
typedef struct {
    enum { AIM_NOTHING, AIM_WORLD, AIM_WINDOW, AIM_OFFER } kind;
    ObjectId object;            /* An item or a container, if there is one there. */
    ObjectId holder;            /* Whose window it is. */
    Point point;                /* In the world. */
    ObjectId player;            /* Another one, if no object is there. */
    ObjectId beast;             /* A wild animal, if neither is there. */
    ObjectId figure;            /* In place of any of those. */
    const ObjectState *offered; /* By the partner in a trade, so it is no replica. Lasts for the frame. */
} Aim;

typedef struct {
    enum {
        INTENT_NONE,
        INTENT_WALK,
        INTENT_ACT,
        INTENT_TRADE,
        INTENT_OFFER,
        INTENT_TAKE_BACK,
        INTENT_EXAMINE,
        INTENT_INSPECT,
        INTENT_STOW, /* Like the next, from wherever the item is. */
        INTENT_PUT_DOWN,
        INTENT_WHISPER,
        INTENT_CHOOSE, /* From the menu. */
        INTENT_PLAY
    } kind;
    Point point;   /* To walk to, or through if it is a doorway. */
    Action action; /* To trade, examine or whisper, only its target; for the other kinds, only its item. */
    GameCall call; /* To play is to do a subgame's action. */
} Intent;

/* Whatever it is on, or NO_OBJECT. */
ObjectId aim_target(Aim aim);

Intent intent_of_left_click(const Session *session, Aim aim);
Intent intent_of_right_click(const Session *session, Aim aim);
/* Into the hand, off the ground or out of its holder. */
Intent intent_to_fetch(const Session *session, const Object *item);
/* From the hand into the inventory. */
Intent intent_to_stow(const Session *session);

Intent intent_to_trade(ObjectId partner);
/* Both are INTENT_NONE for NO_OBJECT. */
Intent intent_to_examine(ObjectId animal);
Intent intent_to_hunt(const Session *session, ObjectId animal);
/* INTENT_NONE unless there is food in the hand. */
Intent intent_to_tame(const Session *session, ObjectId animal);
Intent intent_to_inspect(ObjectId figure);
/* Where wild plants grow: to gather with an empty hand, or to plant the seeds in it. Else INTENT_NONE. */
Intent intent_to_tend(const Session *session, Aim aim);
/* INTENT_NONE unless the aim is in the world. */
Intent intent_to_walk(Aim aim);

/* For players. NULL for INTENT_NONE, INTENT_CHOOSE and INTENT_PLAY. */
const char *intent_label(Intent intent);

/* Whether the player offers it in the open trade. */
bool is_on_offer(const Session *session, ObjectId item);

/* The door that a click there goes through, or NULL. */
const MapObject *aim_door(const Session *session, Aim aim);
