/* A server and a client, with packets carried between them by hand. */
#include "fixture.h"

static void carry(GaitWorld *world, GaitWorld *to, GaitPeerId sender) {
    for (GaitPacket packet;;) {
        OK(gait_net_next_packet(world, &packet));
        if (!packet.size) return;
        OK(gait_net_receive(to, sender, packet.bytes, packet.size));
    }
}

typedef struct Pair {
    GaitWorld *server, *client;
    GaitPeerId peer;
} Pair;

static void run(const Pair *pair, int ticks) {
    for (; ticks > 0; ticks--) {
        step(pair->server, 1);
        carry(pair->server, pair->client, GAIT_NET_SERVER);
        step(pair->client, 1);
        carry(pair->client, pair->server, pair->peer);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_client_moves_its_character_on_the_server),
        WORLD_TEST(a_corrected_character_is_drawn_from_where_it_was),
        WORLD_TEST(messages_and_farewells_arrive_as_events),
        WORLD_TEST(a_world_takes_one_role),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
