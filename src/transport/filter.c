#include "transport/filter.h"

#include <enet/enet.h>

static size_t read_u16(const uint8_t *bytes) { return (size_t)bytes[0] << 8 | bytes[1]; }

/* With its payload. Zero for a command that is refused, or cut short. */
static size_t command_size(const uint8_t *command, size_t available) {
    size_t size = 0;
    switch (command[0] & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: size = sizeof(ENetProtocolAcknowledge); break;
    case ENET_PROTOCOL_COMMAND_CONNECT: size = sizeof(ENetProtocolConnect); break;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: size = sizeof(ENetProtocolVerifyConnect); break;
    case ENET_PROTOCOL_COMMAND_DISCONNECT: size = sizeof(ENetProtocolDisconnect); break;
    case ENET_PROTOCOL_COMMAND_PING: size = sizeof(ENetProtocolPing); break;
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: size = sizeof(ENetProtocolBandwidthLimit); break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        size = sizeof(ENetProtocolSendUnsequenced);
        if (size <= available)
            size += read_u16(command + offsetof(ENetProtocolSendUnsequenced, dataLength));
        break;
    default: break;
    }
    return size <= available ? size : 0;
}

bool filter_accepts(const uint8_t *datagram, size_t size) {
    size_t at = offsetof(ENetProtocolHeader, sentTime);
    if (size < at || read_u16(datagram) & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) return false;
    if (read_u16(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) at = sizeof(ENetProtocolHeader);
    while (at < size) {
        size_t length = command_size(datagram + at, size - at);
        if (!length) return false;
        at += length;
    }
    return at == size;
}
