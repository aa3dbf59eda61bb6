/* Following a path. */
#include "gait/steering.h"

#include "fixture.h"

/* As a host would, for a character that strafes. Returns the status that it ends with. */
static GaitFollowStatus follow(GaitWorld *world, GaitCharacterId character) {
    GaitFollowDef def = gait_follow_def_default();
    GaitFollowStep next = {0};
    for (int tick = 0; tick < 600 && next.status == GAIT_FOLLOW_UNDER_WAY; tick++) {
        OK(gait_character_follow_path(world, character, &def, &next));
        OK(gait_character_set_action(world, character, "horizontal", next.right / 4));
        OK(gait_character_set_action(world, character, "forward", next.forward / 4));
        step(world, 1);
    }
    return next.status;
}

static void a_host_steers_round_a_wall(void **state) {
    FIXTURE;
    GaitBodyId wall;
    GaitBodyDef def = box_at(VEC(0, 1, -3), VEC(4, 2, 0.2));
    GaitPathAnswer answer;
    GaitVec3 corners[8];
    size_t count;
    OK(gait_world_add_body(world, &def, &wall));
    OK(gait_character_request_path(world, hero, gait_vec(VEC(0, 0, -6)), gait_nil(), gait_nil(),
                                   &answer));
    assert_false(answer.waiting);
    assert_near(answer.length, 8, 0.5);
    OK(gait_character_path_ahead(world, hero, corners, 8, &count));
    assert_in_range(count, 2, 8);
    assert_vec_near(corners[count - 1], 0, 0, -6, 0.1);
    assert_int_equal(follow(world, hero), GAIT_FOLLOW_ARRIVED);
    assert_vec_near(state_of(world, hero).position, 0, 0, -6, 0.15);
    FAILS(gait_character_request_path(world, hero, gait_vec(VEC(9000, 0, 0)), gait_nil(),
                                      gait_nil(), &answer),
          GAIT_REFUSED, "no_floor_at_end");
}

static void a_host_gives_its_own_points(void **state) {
    FIXTURE;
    GaitVec3 points[] = {VEC(2, 0, 0), VEC(2, 0, -3), VEC(NAN, 0, 0)};
    FAILS(gait_character_set_path(world, hero, points, 3), GAIT_BAD_VALUE, "point 3 of the path");
    assert_int_equal(follow(world, hero), GAIT_FOLLOW_NO_PATH);
    OK(gait_character_set_path(world, hero, points, 2));
    assert_int_equal(follow(world, hero), GAIT_FOLLOW_ARRIVED);
    assert_vec_near(state_of(world, hero).position, 2, 0, -3, 0.15);
    OK(gait_character_set_path(world, hero, NULL, 0));
    assert_int_equal(follow(world, hero), GAIT_FOLLOW_NO_PATH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_host_steers_round_a_wall),
        WORLD_TEST(a_host_gives_its_own_points),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
