#include "transport/endpoint.h"

#include "transport/filter.h"

enum {
    CHANNELS = 1,
    /* Frees the place of a peer that never finishes connecting or disconnecting. */
    PEER_TIMEOUT_MS = 10000,
    /* Of packets that have come and have not been polled. A burst of input is far less. */
    MAX_WAITING_BYTES = 256 << 10,
    HEADER_BYTES = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment),
    LOOPBACK_NETWORK = 127,
};

_Static_assert(MAX_PACKET_BYTES + HEADER_BYTES <= ENET_HOST_DEFAULT_MTU, "a packet is never split");

static int ENET_CALLBACK drop_unwanted(ENetHost *host, ENetEvent *event) {
    (void)event;
    return !filter_accepts(host->receivedData, host->receivedDataLength);
}

static EndpointStatus resolve(const char *name, uint16_t port, ENetAddress *out) {
    *out = (ENetAddress){.port = port};
    return enet_address_set_host(out, name) == 0 ? ENDPOINT_OK : ENDPOINT_UNKNOWN_HOST;
}

static EndpointStatus create(ENetAddress address, size_t peers, ENetHost **out) {
    ENetHost *host = enet_host_create(NULL, peers, CHANNELS, 0, 0);
    if (!host) return ENDPOINT_NO_SOCKET;
    if (enet_socket_bind(host->socket, &address) != 0) {
        /* If another port will do, the address is not at fault. */
        address.port = ENET_PORT_ANY;
        bool is_local = enet_socket_bind(host->socket, &address) == 0;
        enet_host_destroy(host);
        return is_local ? ENDPOINT_PORT_TAKEN : ENDPOINT_NOT_LOCAL;
    }
    enet_socket_get_address(host->socket, &host->address);
    host->intercept = drop_unwanted;
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    *out = host;
    return ENDPOINT_OK;
}

EndpointStatus endpoint_listen(const char *name, uint16_t port, size_t peers, ENetHost **out) {
    ENetAddress address;
    EndpointStatus status = resolve(name, port, &address);
    return status ? status : create(address, peers, out);
}

EndpointStatus endpoint_connect(const char *name, uint16_t port, uint32_t protocol,
                                ENetHost **out) {
    ENetAddress server;
    EndpointStatus status = resolve(name, port, &server);
    if (status) return status;
    if (server.host == ENET_HOST_ANY || server.host == ENET_HOST_BROADCAST)
        return ENDPOINT_NOT_ONE_HOST;
    /* A client of a server on this machine cannot be reached from any other. */
    bool is_loopback = ENET_NET_TO_HOST_32(server.host) >> 24 == LOOPBACK_NETWORK;
    status = create((ENetAddress){.host = is_loopback ? server.host : ENET_HOST_ANY}, 1, out);
    if (status || enet_host_connect(*out, &server, CHANNELS, protocol)) return status;
    enet_host_destroy(*out);
    *out = NULL;
    return ENDPOINT_NO_SOCKET;
}

static void configure(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, PEER_TIMEOUT_MS, PEER_TIMEOUT_MS);
    /* ENet would drop packets whenever the round trip varies, as it does with each slow frame. */
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleDeceleration = 0;
}

bool endpoint_poll(ENetHost *host, ENetEvent *event) {
    /* An error is one datagram that was too large, or could not be sent. */
    if (enet_host_service(host, event, 0) <= 0) return false;
    if (event->type == ENET_EVENT_TYPE_CONNECT) configure(event->peer);
    return true;
}

void endpoint_wait(ENetHost *host, double seconds) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    if (seconds > 0) enet_socket_wait(host->socket, &condition, (enet_uint32)(seconds * 1000) + 1);
}

void endpoint_send(ENetPeer *peer, const void *bytes, size_t size) {
    /* A peer may have asked for smaller datagrams. ENet would split this, and keep the parts. */
    if (size + HEADER_BYTES > peer->mtu) return;
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, 0, packet) != 0) enet_packet_destroy(packet);
}

void endpoint_close(ENetHost *host, uint32_t reason) {
    enet_host_flush(host);
    for (size_t i = 0; i < host->peerCount; i++) enet_peer_disconnect_now(&host->peers[i], reason);
    enet_host_destroy(host);
}
