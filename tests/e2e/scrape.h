/* Asks a server that was started with --metrics 127.0.0.1:0. */
#pragma once

#include "tests/support/bot.h"

typedef struct {
    int status;       /* 0 if it hung up without an answer. */
    const char *body; /* Borrowed until the next. */
} Page;

uint16_t metrics_port(const Server *server);
/* A connection to that port, to close. */
int metrics_connect(uint16_t port);
/* Sends those bytes, and reads until the server hangs up. */
Page http_ask(uint16_t port, const char *request);
Page http_get(uint16_t port, const char *path);

/* `name` includes any labels. Fails if it is absent. */
double metric_in(const char *page, const char *name);
double metric_of(const Server *server, const char *name);
