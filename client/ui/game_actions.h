/* The actions that the player's games offer, matched with what is pointed at or near. */
#pragma once

#include "client/render/scene.h"
#include "client/ui/game_calls.h"
#include "client/ui/intent.h"

/* Of an instance that the player is in. */
bool game_is_always_on(const Session *session, uint64_t instance);

/* NULL unless the player is in that instance and its game has such an action. */
const GameAction *game_action_declared(const Session *session, uint64_t instance, const char *name);
/* NULL unless that instance offers it now. */
const GameAction *game_action_find(const Session *session, uint64_t instance, const char *name);

/* INTENT_NONE unless the action suits what is aimed at, given a walk there. */
Intent game_action_on_aim(const Session *session, OfferedAction offered, Aim aim);
/* The one action that suits it, INTENT_CHOOSE if several do, or INTENT_NONE. */
Intent game_action_on_figure(const Session *session, ObjectId figure);
/* On the nearest target that suits it, of those in sight or carried. One that has just been refused comes
 * last, since only the game knows who is a bystander. A point is where the player stands. */
Intent game_action_on_nearest(const Session *session, const Scene *scene, const GameCalls *calls,
                              OfferedAction offered);

/* 0 if it has none, or if the game itself uses that key. */
char game_action_key(const GameAction *action);
