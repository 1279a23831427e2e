#include "common/transport/relay.h"

#include "common/base/clock.h"

#include <errno.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { DATAGRAM_BYTES = 65536, SOCKET_BUFFER_BYTES = 4 << 20, READS_PER_STEP = 1024 };

typedef struct {
    struct sockaddr_in address;
    int socket; /* Connected to the server. */
    int64_t heard_us;
    BadPath up, down;
} Caller;

struct Relay {
    int socket, descriptors;
    struct sockaddr_in server;
    Impairment impairment;
    Random random;
    ARRAY(Caller) callers;
    RelayTap *tap;
    void *tap_context;
    Buffer datagram;
};

static struct sockaddr_in socket_address(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
}

static int open_socket(const Relay *relay) {
    int opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(opened, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER_BYTES}, sizeof(int));
    epoll_ctl(relay->descriptors, EPOLL_CTL_ADD, opened, &(struct epoll_event){.events = EPOLLIN});
    return opened;
}

Relay *relay_open(Address *address, Address server, Impairment impairment, uint64_t seed, Error *error) {
    if (!address_is_loopback(*address) || !address_is_loopback(server) || address_equal(*address, server)) {
        error_format(
            error,
            "a relay joins two different addresses on loopback, such as 127.0.0.1:7374 and 127.0.0.1:7373");
        return NULL;
    }
    Relay *relay = memory_alloc(1, sizeof *relay);
    *relay = (Relay){-1, epoll_create1(EPOLL_CLOEXEC), socket_address(server), impairment, .random = {seed}};
    relay->socket = open_socket(relay);
    struct sockaddr_in own = socket_address(*address);
    if (bind(relay->socket, (struct sockaddr *)&own, sizeof own) == 0 &&
        getsockname(relay->socket, (struct sockaddr *)&own, &(socklen_t){sizeof own}) == 0) {
        address->port = ntohs(own.sin_port);
        return relay;
    }
    error_format(error, "cannot listen on %s: %s", address_text(*address).text, strerror(errno));
    relay_close(relay);
    return NULL;
}

static void forget_caller(Relay *relay, size_t index) {
    Caller *caller = &relay->callers.items[index];
    close(caller->socket);
    bad_path_free(&caller->up);
    bad_path_free(&caller->down);
    array_remove_unordered(&relay->callers, index);
}

void relay_forget_callers(Relay *relay) {
    while (relay->callers.count) forget_caller(relay, 0);
}

void relay_close(Relay *relay) {
    relay_forget_callers(relay);
    array_free(&relay->callers);
    buffer_free(&relay->datagram);
    close(relay->socket);
    close(relay->descriptors);
    free(relay);
}

void relay_impair(Relay *relay, Impairment impairment) {
    relay->impairment = impairment;
    ARRAY_EACH (caller, &relay->callers) caller->up.impairment = caller->down.impairment = impairment;
}

void relay_tap(Relay *relay, RelayTap *tap, void *context) {
    relay->tap = tap;
    relay->tap_context = context;
}

static BadPath new_path(Relay *relay) {
    return (BadPath){.impairment = relay->impairment, .random = {random_next(&relay->random)}};
}

/* NULL if there is no room for a new one. */
static Caller *caller_at(Relay *relay, struct sockaddr_in address) {
    ARRAY_EACH (caller, &relay->callers) {
        if (caller->address.sin_port == address.sin_port &&
            caller->address.sin_addr.s_addr == address.sin_addr.s_addr)
            return caller;
    }
    int opened = relay->callers.count < RELAY_MAX_CALLERS ? open_socket(relay) : -1;
    if (opened < 0) return NULL;
    if (connect(opened, (struct sockaddr *)&relay->server, sizeof relay->server) != 0) {
        close(opened);
        return NULL;
    }
    array_push(&relay->callers, (Caller){address, opened, 0, new_path(relay), new_path(relay)});
    return &relay->callers.items[relay->callers.count - 1];
}

static bool read_datagram(Relay *relay, int from, struct sockaddr_in *sender) {
    relay->datagram.size = 0;
    ssize_t size = recvfrom(from, buffer_extend(&relay->datagram, DATAGRAM_BYTES), DATAGRAM_BYTES, 0,
                            (struct sockaddr *)sender, &(socklen_t){sizeof *sender});
    relay->datagram.size = size < 0 ? 0 : (size_t)size;
    return size >= 0;
}

static void pass_on(Relay *relay, Caller *caller, bool is_to_server, int64_t now_us) {
    caller->heard_us = now_us;
    for (int copies = relay->tap ? relay->tap(relay->tap_context, &relay->datagram, is_to_server) : 1;
         copies > 0; copies--)
        bad_path_put(is_to_server ? &caller->up : &caller->down, buffer_bytes(&relay->datagram), now_us);
}

static int64_t serve(Relay *relay, Caller *caller, int64_t now_us) {
    struct sockaddr_in sender;
    for (int i = 0; i < READS_PER_STEP && read_datagram(relay, caller->socket, &sender); i++)
        pass_on(relay, caller, false, now_us);
    Buffer due = {0};
    while (bad_path_take(&caller->up, now_us, &due)) send(caller->socket, due.data, due.size, 0);
    while (bad_path_take(&caller->down, now_us, &due))
        sendto(relay->socket, due.data, due.size, 0, (struct sockaddr *)&caller->address,
               sizeof caller->address);
    buffer_free(&due);
    int64_t up_us = bad_path_due_us(&caller->up), down_us = bad_path_due_us(&caller->down);
    return up_us < down_us ? up_us : down_us;
}

int64_t relay_step(Relay *relay) {
    int64_t now_us = clock_now_us(), idle_us = (int64_t)RELAY_IDLE_MS * 1000, due_us = now_us + idle_us;
    struct sockaddr_in sender = {0};
    for (int i = 0; i < READS_PER_STEP && read_datagram(relay, relay->socket, &sender); i++) {
        Caller *caller = caller_at(relay, sender);
        if (caller) pass_on(relay, caller, true, now_us);
    }
    for (size_t i = relay->callers.count; i-- > 0;) {
        int64_t its_us = serve(relay, &relay->callers.items[i], now_us);
        if (its_us < due_us) due_us = its_us;
        if (now_us - relay->callers.items[i].heard_us > idle_us) forget_caller(relay, i);
    }
    return due_us;
}

int relay_descriptor(const Relay *relay) {
    return relay->descriptors;
}
