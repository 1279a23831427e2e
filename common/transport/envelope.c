#include "common/transport/envelope.h"

#include <enet/enet.h>
#include <string.h>

enum {
    SHORT_HEADER_BYTES = offsetof(ENetProtocolHeader, sentTime),
    NUMBER_BITS = ENET_PROTOCOL_MAXIMUM_PEER_ID,
    PLAIN_COMMAND = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
};

_Static_assert(ENVELOPE_BYTES == SHORT_HEADER_BYTES + sizeof(ENetProtocolSendUnsequenced), "ENet's layout");
_Static_assert((int)ENVELOPE_NUMBERS == ENET_PROTOCOL_MAXIMUM_PEER_ID, "ENet's limit");

static unsigned read_header(const uint8_t *datagram) {
    return (unsigned)datagram[0] << 8 | datagram[1];
}

static void write_header(uint8_t *datagram, unsigned header) {
    datagram[0] = (uint8_t)(header >> 8);
    datagram[1] = (uint8_t)header;
}

static Envelope read_request(Bytes datagram) {
    ENetProtocolConnect command;
    if (datagram.size < sizeof(ENetProtocolHeader) + sizeof command)
        return (Envelope){.kind = ENVELOPE_NONSENSE};
    memcpy(&command, datagram.data + sizeof(ENetProtocolHeader), sizeof command);
    bool connects = (command.header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
    return (Envelope){connects ? ENVELOPE_REQUEST : ENVELOPE_NONSENSE, .request_id = command.connectID};
}

static void open_if_plain(Envelope *envelope, Bytes datagram) {
    ENetProtocolSendUnsequenced command;
    if (datagram.size < ENVELOPE_BYTES) return;
    memcpy(&command, datagram.data + SHORT_HEADER_BYTES, sizeof command);
    if (command.header.command != PLAIN_COMMAND || command.header.channelID != 0 ||
        ntohs(command.dataLength) != datagram.size - ENVELOPE_BYTES)
        return;
    envelope->kind = ENVELOPE_PLAIN;
    envelope->group = ntohs(command.unsequencedGroup);
    envelope->packet = (Bytes){datagram.data + ENVELOPE_BYTES, datagram.size - ENVELOPE_BYTES};
}

Envelope envelope_read(Bytes datagram) {
    if (datagram.size < SHORT_HEADER_BYTES) return (Envelope){.kind = ENVELOPE_NONSENSE};
    unsigned header = read_header(datagram.data), flags = header & ENET_PROTOCOL_HEADER_FLAG_MASK;
    if ((header & NUMBER_BITS) == ENVELOPE_NUMBERS)
        return flags == ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? read_request(datagram)
                                                            : (Envelope){.kind = ENVELOPE_NONSENSE};
    unsigned session = (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    Envelope envelope = {ENVELOPE_OTHER, header & NUMBER_BITS, .session = (uint8_t)session};
    if (!flags) open_if_plain(&envelope, datagram);
    return envelope;
}

void envelope_write(const Envelope *envelope, uint8_t *out) {
    ENetProtocolSendUnsequenced command = {
        {.command = PLAIN_COMMAND}, htons(envelope->group), htons((uint16_t)envelope->packet.size)};
    write_header(out, envelope->number | (unsigned)envelope->session << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    memcpy(out + SHORT_HEADER_BYTES, &command, sizeof command);
    if (envelope->packet.size) memcpy(out + ENVELOPE_BYTES, envelope->packet.data, envelope->packet.size);
}

void envelope_renumber(uint8_t *datagram, uint16_t number) {
    write_header(datagram, (read_header(datagram) & ~(unsigned)NUMBER_BITS) | number);
}
