#include "tests/e2e/scrape.h"

#include "tests/support/test.h"

#include <arpa/inet.h>
#include <unistd.h>

uint16_t metrics_port(const Server *server) {
    static const char before[] = "metrics are at http://127.0.0.1:";
    const char *line = strstr(process_errors(server->process), before);
    assert_non_null(line);
    return (uint16_t)strtol(line + strlen(before), NULL, 10);
}

int metrics_connect(uint16_t port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct timeval patience = {.tv_sec = PROCESS_PATIENCE_MS / 1000};
    assert_int_equal(setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&to, sizeof to), 0);
    return connection;
}

Page http_ask(uint16_t port, const char *request) {
    static Buffer answer;
    answer.size = 0;
    int connection = metrics_connect(port);
    send(connection, request, strlen(request), MSG_NOSIGNAL);
    char chunk[4096];
    for (ssize_t got; (got = read(connection, chunk, sizeof chunk)) > 0;)
        buffer_append(&answer, chunk, (size_t)got);
    close(connection);
    const char *text = buffer_text(&answer), *gap = strstr(text, "\r\n\r\n");
    return gap ? (Page){(int)strtol(text + strlen("HTTP/1.x"), NULL, 10), gap + 4} : (Page){0, ""};
}

Page http_get(uint16_t port, const char *path) {
    char *request = memory_format("GET %s HTTP/1.0\r\n\r\n", path);
    Page page = http_ask(port, request);
    free(request);
    return page;
}

double metric_in(const char *page, const char *name) {
    char *start = memory_format("\n%s ", name);
    const char *line = strstr(page, start);
    free(start);
    if (!line) fail_msg("there is no metric %s", name);
    return strtod(line + 1 + strlen(name), NULL);
}

double metric_of(const Server *server, const char *name) {
    return metric_in(http_get(metrics_port(server), "/metrics").body, name);
}
