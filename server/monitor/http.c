#include "server/monitor/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>

struct Http {
    struct MHD_Daemon *daemon;
    HttpPage *page;
    void *context;
};

static enum MHD_Result send_text(struct MHD_Connection *connection, unsigned status, const Buffer *body) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body->size, body->data, MHD_RESPMEM_MUST_COPY);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            "text/plain; version=0.0.4; charset=utf-8");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request) {
    (void)version, (void)upload, (void)upload_size, (void)request;
    const Http *http = context;
    bool reads = strcmp(method, MHD_HTTP_METHOD_GET) == 0 || strcmp(method, MHD_HTTP_METHOD_HEAD) == 0;
    Buffer body = {0};
    unsigned status = reads ? http->page(http->context, path, &body) : MHD_HTTP_METHOD_NOT_ALLOWED;
    enum MHD_Result result = send_text(connection, status, &body);
    buffer_free(&body);
    return result;
}

/* Made here because the library does not say why an address cannot be had. -1 on failure. */
static int listen_at(Address *address, Error *error) {
    struct sockaddr_in at = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr = {address->host}};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&at, sizeof at) == 0 &&
        listen(listener, HTTP_MAX_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&at, &(socklen_t){sizeof at}) == 0) {
        address->port = ntohs(at.sin_port);
        return listener;
    }
    error_format(error, "cannot serve HTTP on %s: %s", address_text(*address).text, strerror(errno));
    if (listener >= 0) close(listener);
    return -1;
}

Http *http_open(Address *address, HttpPage *page, void *context, Error *error) {
    int listener = listen_at(address, error);
    if (listener < 0) return NULL;
    Http *http = memory_alloc(1, sizeof *http);
    *http = (Http){.page = page, .context = context};
    http->daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, http,
                                    MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
                                    (unsigned)HTTP_MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                                    (unsigned)HTTP_IDLE_TIMEOUT_S, MHD_OPTION_END);
    if (http->daemon) return http;
    error_format(error, "cannot serve HTTP on %s", address_text(*address).text);
    free(http);
    return NULL;
}

void http_close(Http *http) {
    if (http) MHD_stop_daemon(http->daemon);
    free(http);
}
