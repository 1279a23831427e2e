#pragma once

/* What the player asks for on the start screen. */
typedef enum {
    START_NOTHING,
    START_OFFLINE,
    START_PLAN_HOSTING,
    START_HOST,
    START_JOIN,
    START_TRUST, /* Join, and accept the server's new identity. */
    START_REPLAYS,
    START_CANCEL,
    START_QUIT,
} StartChoice;
