/* What a peer can make an endpoint keep. Both ends are this program's, at 127.0.0.1. */
#include "test.h"
#include "transport/endpoint.h"
#include "transport/filter.h"

#include <stdlib.h>
#include <string.h>

enum { PROTOCOL = 7, POLLS = 50 };

typedef struct Pair {
    ENetHost *server, *client;
    int connections, packets; /* that the server has had */
} Pair;

static void exchange(Pair *pair) {
    ENetEvent event;
    for (int i = 0; i < POLLS; i++) {
        endpoint_poll(pair->client, &event);
        if (!endpoint_poll(pair->server, &event)) continue;
        pair->connections += event.type == ENET_EVENT_TYPE_CONNECT && event.data == PROTOCOL;
        pair->packets += event.type == ENET_EVENT_TYPE_RECEIVE;
        enet_packet_destroy(event.packet);
    }
}

static int connect_pair(void **state) {
    static Pair pair;
    pair = (Pair){0};
    assert_int_equal(endpoint_listen("127.0.0.1", 0, 1, &pair.server), ENDPOINT_OK);
    assert_int_equal(
        endpoint_connect("127.0.0.1", pair.server->address.port, PROTOCOL, &pair.client),
        ENDPOINT_OK);
    exchange(&pair);
    assert_int_equal(pair.connections, 1);
    *state = &pair;
    return 0;
}

static int close_pair(void **state) {
    const Pair *pair = *state;
    endpoint_close(pair->client, 0);
    endpoint_close(pair->server, 0);
    return 0;
}

static void the_largest_packet_arrives_whole(void **state) {
    Pair *pair = *state;
    endpoint_send(pair->client->peers, (char[MAX_PACKET_BYTES]){0}, MAX_PACKET_BYTES);
    exchange(pair);
    assert_int_equal(pair->packets, 1);
}

/* Each of these follows one that never comes, so ENet would keep it. */
static void packets_that_would_wait_for_others_are_not_kept(void **state) {
    Pair *pair = *state;
    static const char bytes[4 * MAX_PACKET_BYTES];
    const enet_uint32 flags[] = {0, ENET_PACKET_FLAG_RELIABLE,
                                 ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT};
    pair->client->maximumPacketSize = sizeof bytes;
    pair->client->peers->channels->outgoingReliableSequenceNumber++;
    for (size_t i = 0; i < 6; i++) {
        ENetPacket *packet = enet_packet_create(bytes, i < 3 ? 0 : sizeof bytes, flags[i % 3]);
        assert_int_equal(enet_peer_send(pair->client->peers, 0, packet), 0);
        exchange(pair);
    }
    ENetChannel *channel = pair->server->peers->channels;
    assert_true(enet_list_empty(&channel->incomingReliableCommands));
    assert_true(enet_list_empty(&channel->incomingUnreliableCommands));
    assert_int_equal(pair->packets, 0);
}

/* Each is in a block of its own size, so that a sanitizer sees a read past its end. */
static void a_datagram_that_is_cut_short_is_dropped(void **state) {
    (void)state;
    enum { HEADER = 2, PING_END = HEADER + sizeof(ENetProtocolPing) };
    const uint8_t whole[] = {0,
                             0,
                             ENET_PROTOCOL_COMMAND_PING,
                             0,
                             0,
                             0,
                             ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED,
                             0,
                             0,
                             0,
                             0,
                             1,
                             0,
                             2,
                             'h',
                             'i'};
    for (size_t size = 1; size <= sizeof whole; size++) {
        uint8_t *part = malloc(size);
        assert_non_null(part);
        memcpy(part, whole, size);
        bool is_accepted = filter_accepts(part, size);
        free(part);
        assert_int_equal(is_accepted, size == HEADER || size == PING_END || size == sizeof whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_largest_packet_arrives_whole, connect_pair, close_pair),
        cmocka_unit_test_setup_teardown(packets_that_would_wait_for_others_are_not_kept,
                                        connect_pair, close_pair),
        cmocka_unit_test(a_datagram_that_is_cut_short_is_dropped),
    };
    return enet_initialize() ? EXIT_FAILURE : cmocka_run_group_tests(tests, NULL, NULL);
}
