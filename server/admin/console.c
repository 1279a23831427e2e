#include "server/admin/console.h"

#include "server/store/likeness.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "admin.sock"

enum { MAX_CALLS = 16, LINE_MAX_BYTES = 1000, ANSWER_TIMEOUT_S = 30 };

typedef struct {
    uint64_t id; /* 0 if the slot is free. */
    int socket;
    Buffer line, answer;
    bool asked;
} ConsoleCall;

struct Console {
    Admin *admin;
    int folder, listener, events;
    uint64_t calls_so_far;
    ConsoleCall calls[MAX_CALLS]; /* A new call takes the place of the one MAX_CALLS before it. */
};

/* Through the folder's descriptor, because a socket's own path may have only 107 bytes. */
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, folder);
    return address;
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) close(descriptor);
}

static bool watch(const Console *console, int operation, int socket, uint32_t events, uint64_t id) {
    return epoll_ctl(console->events, operation, socket, &(struct epoll_event){events, {.u64 = id}}) == 0;
}

static void hang_up(ConsoleCall *call) {
    if (call->id) close(call->socket);
    buffer_free(&call->line);
    buffer_free(&call->answer);
    *call = (ConsoleCall){0};
}

static ConsoleCall *find_call(Console *console, uint64_t id) {
    ConsoleCall *call = &console->calls[id % MAX_CALLS];
    return call->id == id ? call : NULL;
}

static void send_answer(ConsoleCall *call) {
    ssize_t sent = send(call->socket, call->answer.data, call->answer.size, MSG_NOSIGNAL);
    if (sent > 0) buffer_drop_front(&call->answer, (size_t)sent);
    if (!call->answer.size || (sent < 0 && errno != EAGAIN)) hang_up(call);
}

static void on_answer(void *context, uint64_t id, bool ok, const char *text) {
    ConsoleCall *call = find_call(context, id);
    if (!call) return;
    buffer_format(&call->answer, "%s\n%s", ok ? "ok" : "failed", text);
    watch(context, EPOLL_CTL_MOD, call->socket, EPOLLOUT, id);
    send_answer(call);
}

/* The current folder of the program at the other end. NULL if this one may not see it. */
static char *folder_of_caller(int socket) {
    struct ucred caller;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &caller, &(socklen_t){sizeof caller}) != 0) return NULL;
    char link[32];
    snprintf(link, sizeof link, "/proc/%d/cwd", (int)caller.pid);
    return realpath(link, NULL);
}

static void read_command(Console *console, ConsoleCall *call) {
    char line[LINE_MAX_BYTES + 2];
    ssize_t got = recv(call->socket, line, sizeof line - 1 - call->line.size, 0);
    if (got < 0 && errno == EAGAIN) return;
    if (got <= 0 || call->asked) {
        hang_up(call);
        return;
    }
    buffer_append(&call->line, line, (size_t)got);
    const char *text = buffer_text(&call->line), *end = strchr(text, '\n');
    if (!end) return;
    snprintf(line, sizeof line, "%.*s", (int)(end - text), text);
    call->asked = true;
    char *folder = folder_of_caller(call->socket);
    admin_run(console->admin,
              &(Caller){CONSOLE_NAME, ROLE_ADMIN, 0, call->id, on_answer, console, folder, NO_OBJECT}, line);
    free(folder);
}

static void accept_call(Console *console) {
    int socket = accept4(console->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) return;
    uint64_t id = ++console->calls_so_far;
    ConsoleCall *call = &console->calls[id % MAX_CALLS];
    hang_up(call);
    *call = (ConsoleCall){.id = id, .socket = socket};
    if (!watch(console, EPOLL_CTL_ADD, socket, EPOLLIN, id)) hang_up(call);
}

void console_step(Console *console) {
    struct epoll_event ready[MAX_CALLS + 1];
    int count = epoll_wait(console->events, ready, MAX_CALLS + 1, 0);
    for (int i = 0; i < count; i++) {
        ConsoleCall *call = find_call(console, ready[i].data.u64);
        if (!ready[i].data.u64) {
            accept_call(console);
        } else if (call && call->answer.size) {
            send_answer(call);
        } else if (call) {
            read_command(console, call);
        }
    }
}

static bool start_listening(Console *console) {
    if (console->folder < 0 || console->listener < 0 || console->events < 0) return false;
    struct sockaddr_un address = address_in(console->folder);
    unlinkat(console->folder, SOCKET_NAME, 0); /* Left by a server that was killed. */
    return bind(console->listener, (struct sockaddr *)&address, sizeof address) == 0 &&
           fchmodat(console->folder, SOCKET_NAME, 0600, 0) == 0 &&
           listen(console->listener, MAX_CALLS) == 0 &&
           watch(console, EPOLL_CTL_ADD, console->listener, EPOLLIN, 0);
}

Console *console_open(const char *folder, Admin *admin, Error *error) {
    Console *console = memory_alloc(1, sizeof *console);
    console->admin = admin;
    console->folder = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    console->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    console->events = epoll_create1(EPOLL_CLOEXEC);
    if (start_listening(console)) return console;
    error_format(error, "cannot open the console %s/" SOCKET_NAME ": %s", folder, strerror(errno));
    console_close(console);
    return NULL;
}

void console_remove_socket(Console *console) {
    if (console && console->folder >= 0) unlinkat(console->folder, SOCKET_NAME, 0);
}

void console_close(Console *console) {
    if (!console) return;
    for (size_t i = 0; i < MAX_CALLS; i++) hang_up(&console->calls[i]);
    close_if_open(console->events);
    close_if_open(console->listener);
    close_if_open(console->folder);
    free(console);
}

int console_descriptor(const Console *console) {
    return console->events;
}

static int dial(const char *folder, Error *error) {
    int directory = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    int connection = directory < 0 ? -1 : socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_un address = address_in(directory);
    int cause =
        connection < 0 || connect(connection, (struct sockaddr *)&address, sizeof address) != 0 ? errno : 0;
    close_if_open(directory);
    if (!cause) return connection;
    close_if_open(connection);
    if (cause == ENOENT || cause == ECONNREFUSED) {
        error_format(error, "no server is running on %s", folder);
    } else {
        error_format(error, "cannot reach the server on %s: %s", folder, strerror(cause));
    }
    return -1;
}

bool console_ask(const char *folder, const char *line, bool *ok, Buffer *answer, Error *error) {
    if (strlen(line) > LINE_MAX_BYTES)
        return error_set(error, "a command may have at most %d bytes", LINE_MAX_BYTES);
    int connection = dial(folder, error);
    if (connection < 0) return false;
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = ANSWER_TIMEOUT_S},
               sizeof(struct timeval));
    char chunk[4096];
    int length = snprintf(chunk, sizeof chunk, "%s\n", line);
    ssize_t got = send(connection, chunk, (size_t)length, MSG_NOSIGNAL);
    while (got > 0 && (got = recv(connection, chunk, sizeof chunk, 0)) > 0)
        buffer_append(answer, chunk, (size_t)got);
    close(connection);
    const char *text = buffer_text(answer), *end = strchr(text, '\n');
    if (!end) return error_set(error, "the server on %s did not answer", folder);
    *ok = strncmp(text, "ok\n", 3) == 0;
    buffer_drop_front(answer, (size_t)(end + 1 - text));
    return true;
}
