/* Read-only pages of plain text, over libmicrohttpd, on a thread of its own. */
#pragma once

#include "common/base/buffer.h"
#include "common/transport/transport.h"

enum { HTTP_MAX_CONNECTIONS = 32, HTTP_IDLE_TIMEOUT_S = 10 };
enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404, HTTP_UNAVAILABLE = 503 };

/* Runs on that thread. Returns the status. */
typedef unsigned HttpPage(void *context, const char *path, Buffer *body);

typedef struct Http Http;

/* Port 0 picks one, and is replaced by it. NULL on failure. */
Http *http_open(Address *address, HttpPage *page, void *context, Error *error);
void http_close(Http *http);
