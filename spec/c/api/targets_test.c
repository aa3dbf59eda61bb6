/* Bending a character's animation toward things in the world. */
#include "fixture.h"

static void a_warp_ends_short_of_a_body(void **state) {
    FIXTURE;
    GaitBodyId post;
    GaitBodyDef def = box_at(VEC(3, 1, 0), VEC(0.2, 2, 0.2));
    OK(gait_world_add_body(world, &def, &post));
    FAILS(gait_character_warp_motion(world, hero, gait_body(post),
                                     MAP(gait_entry("limit", gait_number(-1)))),
          GAIT_BAD_VALUE, "'limit' in warp_motion");
    OK(gait_character_warp_motion(world, hero, gait_body(post),
                                  MAP(gait_entry("seconds", gait_number(0.5)),
                                      gait_entry("face", gait_boolean(true)),
                                      gait_entry("distance", gait_number(1)))));
    assert_true(property_of(world, hero, "warping").boolean);
    step(world, 30);
    assert_false(property_of(world, hero, "warping").boolean);
    assert_vec_near(state_of(world, hero).position, 2, 0, 0, 0.01);
    assert_near(state_of(world, hero).yaw, 90, 0.01);
}

static GaitVec3 drawn_hand(GaitWorld *world, GaitCharacterId character, double alpha) {
    GaitDrawnCharacter drawn;
    OK(gait_character_interpolate(world, character, alpha, &drawn));
    const GaitJoint *hand = drawn.joints;
    while (strcmp(hand->name, "hand_r") != 0) hand++;
    return VEC(drawn.position.x + hand->matrix[12], drawn.position.y + hand->matrix[13],
               drawn.position.z + hand->matrix[14]);
}

static void a_hand_is_drawn_on_a_moving_body_between_ticks(void **state) {
    FIXTURE;
    GaitBodyId bar;
    GaitBodyDef def = box_at(VEC(0.2, 1.1, -0.4), VEC(0.1, 0.1, 0.1));
    def.trigger = def.moving = true;
    OK(gait_world_add_body(world, &def, &bar));
    FAILS(gait_character_reach(world, hero, "tail", gait_body(bar), 1, gait_nil()),
          GAIT_UNKNOWN_NAME, "not 'tail'");
    OK(gait_character_reach(world, hero, "hand_r", gait_body(bar), 1, gait_nil()));
    OK(gait_character_set(world, hero, "look_at", gait_body(bar)));
    drawn_hand(world, hero, 1);
    step(world, 20);
    OK(gait_body_set(world, bar, "velocity", gait_vec(VEC(0, 6, 0))));
    OK(gait_character_set(world, hero, "velocity", gait_vec(VEC(2, 0, 0))));
    step(world, 3);
    for (int quarter = 0; quarter <= 4; quarter++) {
        GaitVec3 at;
        OK(gait_body_interpolate(world, bar, quarter / 4.0, &at, NULL));
        assert_vec_near(drawn_hand(world, hero, quarter / 4.0), at.x, at.y, at.z, 0.002);
    }
    GaitLimb limb;
    OK(gait_character_limb(world, hero, "hand_r", &limb));
    assert_true(limb.has_arrived && limb.length > 0.5 && limb.top.x > 0);
    assert_vec_near(limb.point, 0.2, 1.4, -0.4, 1e-4);
    assert_int_equal(property_of(world, hero, "look_at").handle.id, bar);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_warp_ends_short_of_a_body),
        WORLD_TEST(a_hand_is_drawn_on_a_moving_body_between_ticks),
    };
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, &hero, NULL);
}
