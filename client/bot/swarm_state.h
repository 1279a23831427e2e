/* What the files of the swarm share. */
#pragma once

#include "client/bot/pastimes.h"
#include "client/bot/sieve.h"
#include "client/bot/swarm.h"
#include "client/connection/carrier.h"
#include "common/base/array.h"
#include "common/base/id_map.h"

#include <poll.h>

/* Many, so that datagrams are read in batches; but one for each must fit a default socket buffer. */
enum { PLAYERS_PER_SOCKET = 250 };

typedef struct {
    /* All that most datagrams touch comes first. */
    bool is_sieved;
    Sieve sieve;
    Carrier carrier;
    Mind mind;
    Pastimes pastimes;
    Watcher *watcher; /* NULL for most. */
    enum { MEMBER_JOINING, MEMBER_PLAYING, MEMBER_AWAY, MEMBER_LOST } stage;
    int number; /* In its name. */
    bool has_played;
    int64_t change_due_ms; /* When it leaves, or comes back. */
    int64_t acted_us;
    Trail trail;
} Member;

typedef struct {
    Transport *transport;
    Member *members;
    size_t member_count;
    IdMap by_peer;
    int64_t steps_due_ms[PLAYERS_PER_SOCKET]; /* Of each member. */
    int64_t due_ms;                           /* The earliest of those and the transport's. */
} Socket;

typedef struct {
    const SwarmConfig *config;
    SwarmReport *report;
    Member *members;
    int dialled, joining, newcomers;
    Random random;
    ARRAY(Socket) sockets;
    ARRAY(struct pollfd) watched; /* One for each socket. */
    int64_t passed_us;
    Buffer strained;
    Watch watch;
    bool measuring;
} Swarm;

/* swarm_sockets.c: stepping the members who have heard something, or whose time has come. */
/* Begins the next member's first visit. */
bool sockets_dial_next(Swarm *swarm, Error *error);
/* Waits a moment at most. */
void sockets_serve(Swarm *swarm);
void sockets_close(Swarm *swarm);

/* swarm_member.c. It returns when the member next needs a step, if it hears nothing. */
int64_t member_step(Swarm *swarm, Member *member, int64_t now_ms);

/* swarm_visits.c: a member's comings and goings. */
void visit_begin(Swarm *swarm, Socket *socket, Member *member);
/* Counts it when its session has begun to play, or has been lost. */
void visit_note_stage(Swarm *swarm, Member *member);
void visit_end_if_due(Swarm *swarm, Member *member, int64_t now_ms);
void visit_again_if_due(Swarm *swarm, Socket *socket, Member *member, int64_t now_ms);
