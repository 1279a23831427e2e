#include "common/transport/udp.h"

#include "common/base/clock.h"

#include <assert.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/udp.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { BATCH = 32, BATCHES_PER_ROUND = 256, OUTBOX_BYTES = 48 << 10, TRAIN_MAX = 32 };

typedef struct {
    struct sockaddr_in address;
    struct iovec contents;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
} Label;

typedef struct {
    struct mmsghdr headers[BATCH];
    Label labels[BATCH];
    unsigned count;
} Batch;

struct Udp {
    int descriptor;
    Batch in, out;
    unsigned taken, batches_this_round;
    int64_t read_us, drained_us, wall_ahead_us;
    uint8_t *inbox, *outbox;
    size_t outbox_used;
    size_t train_size, train_count; /* Of the datagrams in the last of `out`. */
    bool has_trains;
};

static struct sockaddr_in socket_address(Address address) {
    return (struct sockaddr_in){AF_INET, htons(address.port), .sin_addr = {address.host}};
}

static bool bind_to(int descriptor, Address *address, Error *error) {
    struct sockaddr_in own = socket_address(*address);
    if (bind(descriptor, (struct sockaddr *)&own, sizeof own) == 0 &&
        getsockname(descriptor, (struct sockaddr *)&own, &(socklen_t){sizeof own}) == 0) {
        address->port = ntohs(own.sin_port);
        return true;
    }
    int cause = errno;
    error_format(error, "cannot listen on %s: %s", address_text(*address).text,
                 cause == EADDRINUSE ? "the port is already in use" : strerror(cause));
    close(descriptor);
    errno = cause;
    return false;
}

static void set_option(int descriptor, int option, int value) {
    setsockopt(descriptor, SOL_SOCKET, option, &value, sizeof value);
}

static void prepare_to_read(Udp *udp, size_t index) {
    Label *label = &udp->in.labels[index];
    label->contents = (struct iovec){udp->inbox + index * UDP_MAX_BYTES, UDP_MAX_BYTES};
    udp->in.headers[index].msg_hdr = (struct msghdr){.msg_name = &label->address,
                                                     .msg_namelen = sizeof label->address,
                                                     .msg_iov = &label->contents,
                                                     .msg_iovlen = 1,
                                                     .msg_control = label->control,
                                                     .msg_controllen = sizeof label->control};
}

Udp *udp_open(Address *address, Error *error) {
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) error_format(error, "cannot open a UDP socket: %s", strerror(errno));
    if (descriptor < 0 || (address && !bind_to(descriptor, address, error))) return NULL;
    set_option(descriptor, SO_RCVBUF, UDP_BUFFER_WANTED_BYTES);
    set_option(descriptor, SO_SNDBUF, UDP_BUFFER_WANTED_BYTES);
    set_option(descriptor, SO_TIMESTAMPNS, true);
    Udp *udp = memory_alloc(1, sizeof *udp);
    udp->descriptor = descriptor;
    udp->has_trains = getsockopt(descriptor, SOL_UDP, UDP_SEGMENT, &(int){0}, &(socklen_t){sizeof(int)}) == 0;
    udp->drained_us = clock_now_us();
    udp->inbox = memory_resize(NULL, BATCH, UDP_MAX_BYTES);
    udp->outbox = memory_resize(NULL, 1, OUTBOX_BYTES);
    for (size_t i = 0; i < BATCH; i++) prepare_to_read(udp, i);
    return udp;
}

void udp_close(Udp *udp) {
    close(udp->descriptor);
    free(udp->inbox);
    free(udp->outbox);
    free(udp);
}

int udp_descriptor(const Udp *udp) {
    return udp->descriptor;
}

static bool is_small(int descriptor, int buffer) {
    int bytes = 0; /* Linux reports twice what it has granted. */
    getsockopt(descriptor, SOL_SOCKET, buffer, &bytes, &(socklen_t){sizeof bytes});
    return bytes / 2 < UDP_BUFFER_WANTED_BYTES;
}

bool udp_buffers_are_small(int descriptor) {
    return is_small(descriptor, SO_RCVBUF) || is_small(descriptor, SO_SNDBUF);
}

static int64_t in_us(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

/* If the thread is interrupted between the two clocks, a whole batch would seem to have come late. */
static void compare_clocks(Udp *udp) {
    enum { CLOSE_ENOUGH_US = 200, TRIES = 3 };
    struct timespec wall;
    for (int i = 0; i < TRIES; i++) {
        int64_t before_us = clock_now_us();
        clock_gettime(CLOCK_REALTIME, &wall);
        udp->wall_ahead_us = in_us(wall) - before_us;
        if (clock_now_us() - before_us < CLOSE_ENOUGH_US) return;
    }
}

static void read_batch(Udp *udp) {
    udp->read_us = clock_now_us();
    int count = recvmmsg(udp->descriptor, udp->in.headers, BATCH, 0, NULL);
    udp->in.count = count > 0 ? (unsigned)count : 0;
    udp->taken = 0;
    udp->batches_this_round++;
    if (udp->in.count) compare_clocks(udp);
}

/* By the kernel's stamp, so that a slow frame or tick is not mistaken for a queue in the network. */
static int64_t arrival_us(const Udp *udp, const struct msghdr *header) {
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    int64_t now_us = clock_now_us();
    if (!control || control->cmsg_type != SCM_TIMESTAMPNS) return now_us;
    struct timespec stamp;
    memcpy(&stamp, CMSG_DATA(control), sizeof stamp);
    int64_t at_us = in_us(stamp) - udp->wall_ahead_us;
    return at_us > now_us ? now_us : at_us < udp->drained_us ? udp->drained_us : at_us;
}

static bool has_another(Udp *udp) {
    while (udp->taken == udp->in.count) {
        bool is_empty = udp->batches_this_round && udp->in.count < BATCH;
        if (is_empty) udp->drained_us = udp->read_us;
        if (is_empty || udp->batches_this_round == BATCHES_PER_ROUND) {
            udp->batches_this_round = 0;
            return false;
        }
        read_batch(udp);
    }
    return true;
}

bool udp_peek(const Udp *udp, unsigned skipped, UdpDatagram *datagram) {
    if (udp->taken + skipped >= udp->in.count) return false;
    const struct mmsghdr *header = &udp->in.headers[udp->taken + skipped];
    const Label *label = &udp->in.labels[udp->taken + skipped];
    size_t size = header->msg_hdr.msg_flags & MSG_TRUNC ? 0 : header->msg_len;
    *datagram = (UdpDatagram){{label->address.sin_addr.s_addr, ntohs(label->address.sin_port)},
                              .bytes = {label->contents.iov_base, size}};
    return true;
}

bool udp_receive(Udp *udp, UdpDatagram *datagram) {
    if (!has_another(udp) || !udp_peek(udp, 0, datagram)) return false;
    datagram->arrived_us = arrival_us(udp, &udp->in.headers[udp->taken].msg_hdr);
    prepare_to_read(udp, udp->taken++);
    return true;
}

int64_t udp_drained_us(const Udp *udp) {
    return udp->drained_us;
}

uint8_t *udp_send(Udp *udp, Address to, size_t size) {
    assert(size <= UDP_MAX_BYTES);
    if (udp->out.count == BATCH || udp->outbox_used + size > OUTBOX_BYTES) udp_flush(udp);
    uint8_t *room = udp->outbox + udp->outbox_used;
    udp->outbox_used += size;
    udp->train_size = size;
    udp->train_count = 1;
    Label *label = &udp->out.labels[udp->out.count];
    label->address = socket_address(to);
    label->contents = (struct iovec){room, size};
    udp->out.headers[udp->out.count++].msg_hdr = (struct msghdr){.msg_name = &label->address,
                                                                 .msg_namelen = sizeof label->address,
                                                                 .msg_iov = &label->contents,
                                                                 .msg_iovlen = 1};
    return room;
}

static void have_kernel_cut(struct msghdr *header, Label *label, uint16_t size) {
    header->msg_control = memset(label->control, 0, sizeof label->control);
    header->msg_controllen = CMSG_SPACE(sizeof size);
    struct cmsghdr *control = header->msg_control;
    control->cmsg_len = CMSG_LEN(sizeof size);
    control->cmsg_level = SOL_UDP;
    control->cmsg_type = UDP_SEGMENT;
    memcpy(CMSG_DATA(control), &size, sizeof size);
}

uint8_t *udp_send_more(Udp *udp, Address to, size_t size) {
    if (!udp->has_trains || !udp->out.count || size > udp->train_size || udp->train_count == TRAIN_MAX ||
        udp->outbox_used + size > OUTBOX_BYTES)
        return udp_send(udp, to, size);
    Label *label = &udp->out.labels[udp->out.count - 1];
    have_kernel_cut(&udp->out.headers[udp->out.count - 1].msg_hdr, label, (uint16_t)udp->train_size);
    label->contents.iov_len += size;
    udp->train_count++;
    if (size < udp->train_size) udp->train_size = 0; /* Only the last may be shorter. */
    udp->outbox_used += size;
    return udp->outbox + udp->outbox_used - size;
}

/* A path with a small MTU takes no trains. EIO means that the device takes none, for any path. */
static void send_singly(Udp *udp, const struct msghdr *train) {
    if (errno == EIO) udp->has_trains = false;
    uint16_t size;
    memcpy(&size, CMSG_DATA((struct cmsghdr *)train->msg_control), sizeof size);
    for (size_t at = 0, all = train->msg_iov->iov_len; at < all; at += size)
        sendto(udp->descriptor, (const char *)train->msg_iov->iov_base + at,
               all - at < size ? all - at : size, 0, (const struct sockaddr *)train->msg_name,
               train->msg_namelen);
}

/* A datagram that the kernel refuses is lost like any other, and those behind it still go. */
void udp_flush(Udp *udp) {
    for (unsigned done = 0; done < udp->out.count;) {
        int sent = sendmmsg(udp->descriptor, udp->out.headers + done, udp->out.count - done, 0);
        if (sent < 0 && udp->out.headers[done].msg_hdr.msg_control)
            send_singly(udp, &udp->out.headers[done].msg_hdr);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    udp->out.count = 0;
    udp->outbox_used = 0;
}
