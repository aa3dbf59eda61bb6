/* Links, which are proved by scripts even in a world that C has made. */
#include "fixture.h"

static size_t count_links(GaitWorld *world, GaitCharacterId character, GaitVec3 to,
                          const char *name) {
    GaitPathPoint points[8];
    size_t count, found = 0;
    OK(gait_character_path_to(world, character, to, gait_nil(), points, 8, &count));
    assert_in_range(count, 2, 8);
    for (size_t i = 0; i < count; i++) found += points[i].link && strcmp(points[i].link, name) == 0;
    return found;
}

static void a_higher_jump_opens_a_way_that_navigate_takes(void **state) {
    FIXTURE;
    GaitVec3 top = VEC(4, 2, -6);
    size_t count;
    add_body(world, box_at(VEC(4, 1, -6), VEC(4, 2, 4)));
    GaitCharacterId guard = add_character(world, "humanoid", VEC(4, 0, 0));
    step(world, 2);
    FAILS(gait_character_path_to(world, guard, top, gait_nil(), NULL, 0, &count), GAIT_REFUSED,
          "unreachable");
    OK(gait_script_set(world, guard, "abilities/jump", "height", gait_number(2.3)));
    uint64_t hash = hash_of(world);
    assert_int_equal(count_links(world, guard, top, "jump"), 1);
    assert_int_equal(hash_of(world), hash);
    OK(gait_script_set(world, guard, "abilities/navigate", "destination", gait_vec(top)));
    OK(gait_character_start(world, guard, "navigate"));
    step(world, 300);
    assert_vec_near(state_of(world, guard).position, 4, 2, -6, 0.15);
}

static void a_hosts_own_bodies_are_in_proofs(void **state) {
    FIXTURE;
    GaitBodyDef ledge = box_at(VEC(4, 0.5, -6), VEC(4, 1, 4));
    ledge.external = true;
    add_body(world, ledge);
    GaitCharacterId guard = add_character(world, "humanoid", VEC(4, 0, 0));
    step(world, 2);
    assert_int_equal(count_links(world, guard, VEC(4, 1, -6), "jump"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_higher_jump_opens_a_way_that_navigate_takes),
        WORLD_TEST(a_hosts_own_bodies_are_in_proofs),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
