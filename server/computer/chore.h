/* Carries out one command at a time: walks into reach of its target, then acts. */
#pragma once

#include "client/session/session.h"

/* A thing, or a point, or a thing with the point where it was last seen. */
typedef struct {
    ObjectId id;
    Point point;
    bool has_point;
} Aim;

typedef struct {
    enum { COMMAND_WAIT, COMMAND_GO, COMMAND_DEFAULT_ACTION, COMMAND_GAME_ACTION } kind;
    char name[SUBGAME_NAME_MAX + 1];
    Aim aim;
    int32_t within_cm;
    char argument[sizeof((GameCall *)0)->argument];
    int64_t duration_ms; /* Of a wait, or the most that it may walk. */
} Command;

typedef struct {
    Session *session;
    enum { CHORE_IDLE, CHORE_APPROACHING, CHORE_AWAITING } phase;
    Command command;
    uint32_t place; /* Where it began. */
    int64_t until_ms;
    bool has_seen_target, has_walked;
    struct {
        Point goal;
        int32_t within_cm;
        int64_t planned_ms;
        bool minds_walls, is_under_way;
        Result result;
    } walk; /* It may outlast its command, so that the player does not stop to think. */
    struct {
        char command[SUBGAME_NAME_MAX + 1]; /* Empty if there is nothing to tell. */
        Result result;
        char message[sizeof((SessionEvent *)0)->message];
    } outcome;
} Chore;

void chore_start(Chore *chore, const Command *command);
void chore_step(Chore *chore);
void chore_notice(Chore *chore, const SessionEvent *event);

/* False if it is out of sight. */
bool aim_position(const Session *session, ObjectId id, Point *position);
Point aim_own_position(const Session *session);
/* False unless one of the player's games offers that action now. A child's comes before its parent's. */
bool aim_find_offer(const Session *session, const char *action, OfferedAction *offered);
