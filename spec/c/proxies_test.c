/* Proxies against a hostile server or client. GAIT_FUZZ_SEEDS makes the fuzzing longer. */
#include "gait/scene.h"
#include "proof/rng.h"
#include "proxies/receiver.h"
#include "proxies/sender.h"
#include "test.h"
#include "world/tick.h"

#include <stdlib.h>

enum { SESSIONS_PER_SEED = 4, SESSION_TICKS = 150, FORGERIES_PER_SECTION = 8, BUDGET = 900 };

typedef struct Client {
    GaitScene *scene;
    World *world;
    Proxies *proxies;
} Client;

static GaitScene *open_fairground(void) {
    GaitScene *scene;
    GaitWorldDef def = gait_world_def_default();
    if (gait_scene_open(FAIRGROUND, &def, &scene)) fail_msg("%s", gait_scene_error(scene));
    return scene;
}

static uint64_t hash_of(World *world) {
    GaitSnapshot snapshot;
    if (gait_world_snapshot(world, &snapshot)) fail_msg("%s", gait_world_error(world));
    uint64_t hash = snapshot.hash;
    gait_snapshot_free(&snapshot);
    return hash;
}

static GaitStatus advance(Client *client) {
    ScriptFrame outer = world_enter(client->world);
    GaitStatus status = proxies_advance(client->proxies);
    proxies_follow_predicted(client->proxies);
    return world_leave(client->world, outer, status);
}

static void draw(World *world) {
    static GaitJoint joints[SKELETON_MAX_JOINTS];
    for (size_t i = 0; i < world_character_count(world); i++) {
        const Character *character = world_character_at(world, i);
        assert_true(point_within(character->motor.position, GAIT_MAX_COORDINATE));
        GaitPoseRequest request = {
            .character = character->motor.id, .joints = joints, .capacity = COUNT_OF(joints)};
        assert_int_equal(gait_world_pose(world, 1, &request, 1), GAIT_OK);
    }
}

static void serve(ProxySource *source, ProxySender *sender, uint32_t sequence, Writer *section) {
    World *world = source->world;
    if (gait_world_step(world)) fail_msg("%s", gait_world_error(world));
    ScriptFrame outer = world_enter(world);
    GaitStatus status = proxy_source_capture(source);
    writer_clear(section);
    if (sequence) proxy_sender_write(sender, 1, sequence, BUDGET, section);
    assert_int_equal(world_leave(world, outer, status), GAIT_OK);
    assert_false(section->failed);
    assert_in_range(section->bytes.count, 0, BUDGET);
}

/* The tick is left alone, as a later one would only make every other section stale. */
static size_t damage(Rng *rng, uint8_t *bytes, size_t size) {
    static const uint8_t likely[] = {0, 1, 2, 9, 0x7f, 0x80, 0xff};
    for (uint32_t left = 1 + rng_below(rng, 3); left > 0; left--) {
        uint8_t *byte = bytes + sizeof(Tick) + rng_below(rng, size - sizeof(Tick));
        *byte = rng_chance(rng, 0.5f)   ? *byte ^ (uint8_t)(1 << rng_below(rng, 8))
                : rng_chance(rng, 0.5f) ? likely[rng_below(rng, sizeof likely)]
                                        : (uint8_t)rng_bits(rng);
    }
    return rng_chance(rng, 0.1f) ? rng_below(rng, size) : size;
}

typedef struct Tally {
    int refused, accepted, failed_objects;
} Tally;

/* The witness is given only what the victim has taken. Returns whether they took anything. */
static bool deliver(Rng *rng, const Writer *section, Client clients[2], Tally *tally) {
    for (int left = rng_chance(rng, 0.3f) ? FORGERIES_PER_SECTION : 0; left >= 0; left--) {
        uint8_t *bytes =
            memcpy(malloc(section->bytes.count), section->bytes.items, section->bytes.count);
        size_t size = left ? damage(rng, bytes, section->bytes.count) : section->bytes.count;
        GaitStatus status = proxies_read(clients[0].proxies, reader_of(bytes, size));
        if (!status)
            assert_int_equal(proxies_read(clients[1].proxies, reader_of(bytes, size)), GAIT_OK);
        free(bytes);
        if (left) ++*(status ? &tally->refused : &tally->accepted);
        if (!status) return true;
    }
    return false;
}

/* After the first, a client starts with whatever the session before has left in its world. */
static void run_session(Rng *rng, ProxySource *source, Client clients[2], Tally *tally) {
    for (int i = 0; i < 2; i++) clients[i].proxies = proxies_create(clients[i].world);
    ProxySender *sender = proxy_sender_create(source, proxies_level(clients[0].proxies));
    Writer section = {0};
    for (uint32_t tick = 1; tick <= SESSION_TICKS; tick++) {
        uint32_t sequence = tick % 3 ? 0 : tick / 3;
        serve(source, sender, sequence, &section);
        if (sequence && deliver(rng, &section, clients, tally))
            proxy_sender_acknowledge(sender, sequence);
        /* A client may acknowledge anything. */
        if (rng_chance(rng, 0.02f)) proxy_sender_acknowledge(sender, rng_below(rng, SESSION_TICKS));
        GaitStatus status = advance(&clients[0]);
        assert_int_equal(advance(&clients[1]), status);
        tally->failed_objects += status != GAIT_OK;
        if (tick % 10) continue;
        draw(clients[0].world);
        assert_int_equal(hash_of(clients[0].world), hash_of(clients[1].world));
    }
    memory_free(section.bytes.items);
    proxy_sender_destroy(sender);
    for (int i = 0; i < 2; i++) proxies_destroy(clients[i].proxies);
}

static void a_forged_section_is_refused_whole_or_leaves_a_world_that_is_drawn(void **state) {
    (void)state;
    const char *seeds = getenv("GAIT_FUZZ_SEEDS");
    GaitScene *server = open_fairground();
    ProxySource *source = proxy_source_create(gait_scene_world(server));
    Tally tally = {0};
    for (uint64_t seed = 0; seed < (seeds ? strtoull(seeds, NULL, 10) : 4); seed++) {
        Client clients[2] = {{.scene = open_fairground()}, {.scene = open_fairground()}};
        for (int i = 0; i < 2; i++) clients[i].world = gait_scene_world(clients[i].scene);
        Rng rng = {.seed = seed};
        for (int i = 0; i < SESSIONS_PER_SEED; i++) run_session(&rng, source, clients, &tally);
        for (int i = 0; i < 2; i++) gait_scene_close(clients[i].scene);
    }
    assert_true(tally.refused && tally.accepted && tally.failed_objects);
    proxy_source_destroy(source);
    gait_scene_close(server);
}

static void a_client_cannot_choose_the_moment_that_its_casts_go_back_to(void **state) {
    (void)state;
    GaitScene *server = open_fairground();
    ProxySource *source = proxy_source_create(gait_scene_world(server));
    ProxySender *sender = proxy_sender_create(source, 0);
    Writer section = {0};
    for (uint32_t tick = 1; tick <= 180; tick++)
        serve(source, sender, tick % 3 ? 0 : tick / 3, &section);
    proxy_sender_set_view(sender, 1);
    assert_near(proxy_sender_view(sender), 120, 0);
    proxy_sender_acknowledge(sender, 60);
    assert_near(proxy_sender_view(sender), 147, 0);
    double claims[][2] = {{170.5, 170.5}, {160, 170.5}, {NAN, 170.5}, {1e30, 180}};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        proxy_sender_set_view(sender, claims[i][0]);
        assert_near(proxy_sender_view(sender), claims[i][1], 0);
    }
    memory_free(section.bytes.items);
    proxy_sender_destroy(sender);
    proxy_source_destroy(source);
    gait_scene_close(server);
}

static void carry(GaitWorld *from, GaitWorld *to, GaitPeerId sender) {
    for (GaitPacket packet; !gait_net_next_packet(from, &packet) && packet.size;)
        assert_int_equal(gait_net_receive(to, sender, packet.bytes, packet.size), GAIT_OK);
}

static GaitCharacterId character_at(GaitWorld *world, GaitVec3 feet, GaitCharacterId seen_by) {
    GaitCastDef down = gait_cast_def_default();
    down.origin = (GaitVec3){feet.x, 9, feet.z};
    down.characters = true, down.seen_by = seen_by;
    GaitHit hit;
    assert_int_equal(gait_world_cast(world, &down, &hit), GAIT_OK);
    return hit.character;
}

static void a_c_program_casts_against_what_a_client_saw(void **state) {
    (void)state;
    enum { VIEWER = 1, FALLER = 3 };
    GaitScene *scenes[] = {open_fairground(), open_fairground()};
    GaitWorld *server = gait_scene_world(scenes[0]), *client = gait_scene_world(scenes[1]);
    GaitPeerId peer = 0;
    assert_false(gait_net_serve(server, NULL) || gait_net_join(client, NULL) ||
                 gait_net_accept(server, &peer));
    for (int tick = 0; tick < 90; tick++) {
        if (tick == 5) assert_int_equal(gait_net_possess(server, peer, VIEWER), GAIT_OK);
        assert_int_equal(gait_world_step(server), GAIT_OK);
        carry(server, client, GAIT_NET_SERVER);
        assert_int_equal(gait_world_step(client), GAIT_OK);
        carry(client, server, peer);
    }
    GaitVec3 seen = world_find_character(client, FALLER)->motor.position;
    assert_int_equal(gait_character_teleport(server, FALLER, (GaitVec3){20, 0, 0}), GAIT_OK);
    assert_int_equal(character_at(server, seen, 0), 0);
    assert_int_equal(character_at(server, seen, VIEWER), FALLER);
    for (int i = 0; i < 2; i++) gait_scene_close(scenes[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_section_is_refused_whole_or_leaves_a_world_that_is_drawn),
        cmocka_unit_test(a_client_cannot_choose_the_moment_that_its_casts_go_back_to),
        cmocka_unit_test(a_c_program_casts_against_what_a_client_saw)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
