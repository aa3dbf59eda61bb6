/* A server and a client, with packets carried between them by hand. */
#include "fixture.h"

#include <math.h>
#include <stdlib.h>

typedef struct Pair {
    GaitWorld *server, *client;
    GaitPeerId peer;
    const GaitWorld *victim; /* some of the packets to it are damaged; or NULL */
    uint64_t seed;
} Pair;

static uint32_t below(Pair *pair, size_t limit) {
    pair->seed = pair->seed * 6364136223846793005 + 1442695040888963407;
    return (uint32_t)((pair->seed >> 33) % limit);
}

static void damage(Pair *pair, GaitPacket *packet) {
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xf0, 0xff};
    while (packet->size && below(pair, 5) == 0) {
        size_t at = below(pair, packet->size);
        switch (below(pair, 8)) {
        case 0: packet->size = at; break;
        case 1: memset(packet->bytes + at, 0xff, below(pair, packet->size - at) % 9); break;
        case 2:
        case 3: packet->bytes[at] = edges[below(pair, sizeof edges)]; break;
        default: packet->bytes[at] ^= (uint8_t)(1 << below(pair, 8));
        }
    }
}

static void carry(Pair *pair, GaitWorld *world, GaitWorld *to, GaitPeerId sender) {
    for (GaitPacket packet;;) {
        OK(gait_net_next_packet(world, &packet));
        if (!packet.size) return;
        if (to == pair->victim) damage(pair, &packet);
        OK(gait_net_receive(to, sender, packet.bytes, packet.size));
    }
}

static void run(Pair *pair, int ticks) {
    for (; ticks > 0; ticks--) {
        step(pair->server, 1);
        carry(pair, pair->server, pair->client, GAIT_NET_SERVER);
        step(pair->client, 1);
        carry(pair, pair->client, pair->server, pair->peer);
    }
}

static GaitNetEvent expect(GaitWorld *world, GaitNetEventType type) {
    GaitNetEvent event;
    OK(gait_net_next_event(world, &event));
    assert_int_equal(event.type, type);
    return event;
}

static Pair join(Fixture *f) {
    GaitWorld *world = f->world;
    GaitNetDef def = gait_net_def_default();
    Pair pair = {.server = world};
    OK(gait_world_create(&f->def, &pair.client));
    OK(gait_net_serve(world, &def));
    OK(gait_net_join(pair.client, NULL));
    OK(gait_net_accept(world, &pair.peer));
    run(&pair, 5);
    assert_int_equal(expect(world, GAIT_NET_JOINED).peer, pair.peer);
    expect(pair.client, GAIT_NET_JOINED);
    OK(gait_net_possess(world, pair.peer, f->hero));
    run(&pair, 60);
    assert_int_equal(expect(pair.client, GAIT_NET_POSSESSED).character, f->hero);
    return pair;
}

static void a_client_moves_its_character_on_the_server(void **state) {
    FIXTURE;
    Pair pair = join(f);
    OK(gait_character_set_action(pair.client, hero, "forward", 1));
    run(&pair, 60);
    OK(gait_character_set_action(pair.client, hero, "forward", 0));
    run(&pair, 60);
    GaitVec3 there = state_of(world, hero).position;
    assert_true(there.z < -1);
    assert_vec_near(state_of(pair.client, hero).position, there.x, there.y, there.z, 0);
    GaitNetStatus status;
    OK(gait_net_status(pair.client, GAIT_NET_SERVER, &status));
    assert_true(status.joined && status.bytes_received > 0 && status.corrections == 0);
    gait_world_destroy(pair.client);
}

static void a_corrected_character_is_drawn_from_where_it_was(void **state) {
    FIXTURE;
    Pair pair = join(f);
    GaitDrawnCharacter drawn;
    GaitNetStatus status = {0};
    OK(gait_character_interpolate(pair.client, hero, 1, &drawn));
    OK(gait_character_move(world, hero, VEC(1, 0, 0), NULL));
    for (int ticks = 0; ticks < 30 && !status.corrections; ticks++) {
        run(&pair, 1);
        OK(gait_net_status(pair.client, GAIT_NET_SERVER, &status));
    }
    assert_near(status.last_error, 1, 1e-3);
    assert_near(state_of(pair.client, hero).position.x, 1, 1e-3);
    OK(gait_character_interpolate(pair.client, hero, 0.5, &drawn));
    assert_near(drawn.position.x, 0, 1e-3);
    run(&pair, 90);
    OK(gait_character_interpolate(pair.client, hero, 0.5, &drawn));
    assert_near(drawn.position.x, 1, 1e-3);
    gait_world_destroy(pair.client);
}

static void messages_and_farewells_arrive_as_events(void **state) {
    FIXTURE;
    Pair pair = join(f);
    OK(gait_net_send(pair.client, GAIT_NET_SERVER, gait_string("hello")));
    run(&pair, 2);
    assert_text(expect(world, GAIT_NET_MESSAGE).value, "hello");
    OK(gait_net_drop(world, pair.peer, "enough"));
    assert_int_equal(expect(world, GAIT_NET_LEFT).character, hero);
    run(&pair, 1);
    assert_text(expect(pair.client, GAIT_NET_LEFT).value, "enough");
    expect(pair.client, GAIT_NET_NONE);
    FAILS(gait_net_send(world, pair.peer, gait_nil()), GAIT_STALE, "no peer");
    gait_world_destroy(pair.client);
}

static void a_world_takes_one_role(void **state) {
    FIXTURE;
    GaitPeerId peer;
    GaitNetDef def = gait_net_def_default();
    FAILS(gait_net_accept(world, &peer), GAIT_REFUSED, "not a server");
    def.max_clients = 0;
    FAILS(gait_net_serve(world, &def), GAIT_BAD_VALUE, "max_clients");
    OK(gait_net_serve(world, NULL));
    FAILS(gait_net_join(world, NULL), GAIT_REFUSED, "already");
    OK(gait_net_accept(world, &peer));
    FAILS(gait_net_possess(world, peer, hero), GAIT_REFUSED, "not joined");
}

/* With a platform to ride, and a correction every few ticks. GAIT_FUZZ_SEEDS makes it longer. */
static void damaged_packets_leave_both_worlds_sound(void **state) {
    const char *given = getenv("GAIT_FUZZ_SEEDS");
    long sessions = 20 * (given ? strtol(given, NULL, 10) : 2);
    uint64_t refused = 0, corrections = 0;
    for (long session = 1; session <= sessions; session++) {
        Fixture own = {.def = ((Fixture *)*state)->def};
        assert_int_equal(gait_world_create(&own.def, &own.world), GAIT_OK);
        GaitWorld *world = own.world;
        GaitBodyDef deck = box_at(VEC(0, -0.5, 0), VEC(50, 1, 50));
        deck.moving = true;
        OK(gait_body_set(world, add_body(world, deck), "angular_velocity",
                         gait_vec(VEC(0, 20, 0))));
        GaitCharacterDef player = gait_character_def_default();
        OK(gait_world_add_character(world, &player, &own.hero));
        Pair pair = join(&own);
        pair.seed = (uint64_t)session;
        pair.victim = session % 2 ? pair.client : world;
        GaitNetStatus served = {0}, seen = {0};
        for (int round = 0; round < 40 && !gait_net_status(world, pair.peer, &served); round++) {
            gait_character_set_action(pair.client, own.hero, "forward", below(&pair, 100) / 100.0);
            gait_net_send(pair.client, GAIT_NET_SERVER,
                          MAP(gait_entry("round", gait_integer(round))));
            OK(gait_character_move(world, own.hero, VEC(0.1, 0, 0), NULL));
            run(&pair, 3);
        }
        OK(gait_net_status(pair.client, GAIT_NET_SERVER, &seen));
        refused += served.bad_packets + seen.bad_packets;
        corrections += seen.corrections;
        assert_true(fabs(state_of(world, own.hero).position.z) < 50);
        hash_of(pair.client);
        gait_world_destroy(pair.client);
        gait_world_destroy(world);
    }
    assert_true(refused > 0 && corrections > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_client_moves_its_character_on_the_server),
        WORLD_TEST(a_corrected_character_is_drawn_from_where_it_was),
        WORLD_TEST(messages_and_farewells_arrive_as_events),
        WORLD_TEST(a_world_takes_one_role),
        WORLD_TEST(damaged_packets_leave_both_worlds_sound),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
