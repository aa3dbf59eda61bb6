/* One end of some connections over UDP. Packets may be lost or reordered, and are never repeated:
 * the replication layer makes reliable what needs to be. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

/* It fits one datagram of ENet's, with the headers. */
enum { MAX_PACKET_BYTES = 1360 };

typedef enum EndpointStatus {
    ENDPOINT_OK,
    ENDPOINT_UNKNOWN_HOST,
    ENDPOINT_NOT_ONE_HOST, /* the address stands for any machine, or for all */
    ENDPOINT_NOT_LOCAL,    /* it is not one of this machine's */
    ENDPOINT_PORT_TAKEN,
    ENDPOINT_NO_SOCKET,
} EndpointStatus;

/* Port 0 is any that is free. */
EndpointStatus endpoint_listen(const char *name, uint16_t port, size_t peers, ENetHost **out);
/* The server is the endpoint's only peer. It is told `protocol`, in its ENET_EVENT_TYPE_CONNECT. */
EndpointStatus endpoint_connect(const char *name, uint16_t port, uint32_t protocol, ENetHost **out);

/* Sends what is queued, and gives the next event, if any has come. It never waits. */
bool endpoint_poll(ENetHost *host, ENetEvent *event);
/* Until a datagram comes, or a signal. */
void endpoint_wait(ENetHost *host, double seconds);
/* Queues a packet. One that cannot be sent is lost, like any other. */
void endpoint_send(ENetPeer *peer, const void *bytes, size_t size);

/* Tells each peer the reason, once, and frees the endpoint. */
void endpoint_close(ENetHost *host, uint32_t reason);
