/* The main loop: it owns the window and the connection, and goes between the start screen and the game. */
#pragma once

#include "client/app/display.h"
#include "client/standalone/standalone.h"
#include "client/visibility/visibility.h"

/* Texts are NULL when they were not given. */
typedef struct {
    bool offline;
    StandaloneConfig world;
    bool hosts;
    Address listen;
    Fingerprint identity; /* That the server must have, unless it is empty. */
    const char *address, *name, *password, *invite;
    const Visibility *visibility;
    const char *view;
    bool pins_hour;
    double hour;
    DisplayOptions display;
    const char *screenshot;
    const char *record, *replay;
    int64_t replay_from_ms;
} AppOptions;

/* Until the player quits, or the screenshot is saved. */
bool app_run(const AppOptions *options, Error *error);
