/* What the files of the swarm share. */
#pragma once

#include "client/bot/pastimes.h"
#include "client/bot/swarm.h"
#include "client/connection/carrier.h"
#include "common/base/array.h"
#include "common/base/id_map.h"

#include <poll.h>

enum { LEGS_REMEMBERED = 4 };

typedef struct {
    Carrier carrier;
    Mind mind;
    Pastimes pastimes;
    enum { MEMBER_JOINING, MEMBER_PLAYING, MEMBER_AWAY, MEMBER_LOST } stage;
    int number; /* In its name. */
    bool has_played;
    int64_t change_due_ms; /* When it leaves, or comes back. */
    int64_t acted_us;
    struct {
        int64_t start_ms, sent_us;
    } legs[LEGS_REMEMBERED];
    unsigned legs_so_far;
} Member;

typedef struct {
    Transport *transport;
    size_t member_count;
    IdMap members; /* By peer. */
} Socket;

typedef struct {
    const SwarmConfig *config;
    SwarmReport *report;
    Member *members;
    int dialled, joining, newcomers;
    Random random;
    ARRAY(Socket) sockets;
    ARRAY(struct pollfd) watched;
    IdMap by_avatar;
    bool measuring;
} Swarm;

/* swarm_visits.c: a member's comings and goings. */
void visit_begin(Swarm *swarm, Socket *socket, Member *member);
/* Counts it when its session has begun to play, or has been lost. */
void visit_note_stage(Swarm *swarm, Member *member);
void visit_end_if_due(Swarm *swarm, Member *member, int64_t now_ms);
void visit_again_if_due(Swarm *swarm, Socket *socket, Member *member, int64_t now_ms);
