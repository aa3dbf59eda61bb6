/* Ropes and beams that are only drawn. */
#include "fixture.h"

static GaitDrawnBeam only_beam(GaitWorld *world, double alpha) {
    const GaitDrawnBeam *beams;
    size_t count;
    OK(gait_world_interpolate_beams(world, alpha, &beams, &count));
    assert_int_equal(count, 1);
    return beams[0];
}

static void a_beam_ends_where_a_body_is_drawn_between_ticks(void **state) {
    FIXTURE;
    GaitBodyDef cart = box_at(VEC(9, 5, 0), VEC(1, 1, 1));
    cart.moving = true;
    GaitBeamDef def = gait_beam_def_default();
    def.from.target = gait_vec(VEC(0, 5, 0));
    def.to = (GaitBeamEnd){gait_body(add_body(world, cart)), .offset = VEC(0, 1, 0)};
    OK(gait_body_set(world, def.to.target.handle.id, "velocity", gait_vec(VEC(60, 0, 0))));
    GaitBodyId beam, listed;
    OK(gait_world_add_beam(world, &def, "tow", &beam));
    assert_int_equal(gait_world_beams(world, &listed, 1), 1);
    assert_true(listed == beam && gait_world_bodies(world, NULL, 0) == 2);
    only_beam(world, 1);
    step(world, 1);
    assert_vec_near(only_beam(world, 0.25).points[1], 9.25, 6, 0, 1e-4);
    OK(gait_body_set(world, beam, "width", gait_number(0.5)));
    assert_near(only_beam(world, 1).width, 0.5, 0);
    def.to.target = gait_nil();
    FAILS(gait_world_add_beam(world, &def, NULL, NULL), GAIT_BAD_VALUE, "'from' and 'to'");
    def.to.target = gait_body(999);
    FAILS(gait_world_add_beam(world, &def, NULL, NULL), GAIT_STALE, "has been removed");
}

static void an_abilitys_beam_starts_at_the_hand_as_that_is_drawn(void **state) {
    FIXTURE;
    GaitBeamDef def = gait_beam_def_default();
    def.from.joint = "hand_r";
    def.to.target = gait_vec(VEC(0, 5, 0));
    FAILS(gait_character_set_beams(world, hero, "aim", &def, 1), GAIT_BAD_VALUE, "active");
    OK(gait_character_start(world, hero, "aim"));
    OK(gait_character_set_beams(world, hero, "aim", &def, 1));
    OK(gait_character_set_action(world, hero, "forward", 1));
    only_beam(world, 1);
    step(world, 20);
    GaitDrawnCharacter drawn;
    OK(gait_character_interpolate(world, hero, 0.4, &drawn));
    size_t hand = 0;
    while (strcmp(drawn.joints[hand].name, "hand_r") != 0) hand++;
    /* It faces along -Z, so its own axes are the world's. */
    const float *place = drawn.joints[hand].matrix + 12;
    assert_vec_near(only_beam(world, 0.4).points[0], drawn.position.x + place[0],
                    drawn.position.y + place[1], drawn.position.z + place[2], 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_beam_ends_where_a_body_is_drawn_between_ticks),
        WORLD_TEST(an_abilitys_beam_starts_at_the_hand_as_that_is_drawn),
    };
    GaitCharacterDef hero = gait_character_def_default();
    hero.file = "humanoid";
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, &hero, NULL);
}
