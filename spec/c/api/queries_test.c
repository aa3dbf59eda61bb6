/* Casts, overlaps and contacts. */
#include "fixture.h"

static GaitHit cast(GaitWorld *world, GaitCastDef def) {
    GaitHit hit;
    OK(gait_world_cast(world, &def, &hit));
    return hit;
}

static void a_cast_meets_what_its_filter_lets_it(void **state) {
    FIXTURE;
    GaitBodyDef def = box_at(VEC(0, 4, 0), VEC(2, 1, 2));
    def.layer = "glass";
    GaitBodyId roof = add_body(world, def);
    def.layer = "water", def.trigger = true, def.position.y = 6;
    GaitBodyId pool = add_body(world, def);
    GaitCastDef ray = gait_cast_def_default();
    ray.origin.y = 10;
    assert_int_equal(cast(world, ray).body, roof);
    ray.triggers = true;
    assert_int_equal(cast(world, ray).body, pool);
    ray.layers = (const char *[]){"default", "glass", "lava", NULL};
    assert_int_equal(cast(world, ray).body, roof);
    ray.ignored_body = roof;
    assert_int_equal(cast(world, ray).body, f->floor);
    ray.characters = true;
    GaitHit head = cast(world, ray);
    assert_true(head.character == hero && head.body == 0);
    assert_near(head.distance, 8.2, 0.02);
    ray.ignored_character = hero;
    assert_int_equal(cast(world, ray).body, f->floor);
    ray.solids = false;
    assert_false(cast(world, ray).found);
    ray.except_layers = true;
    assert_int_equal(cast(world, ray).body, pool);
    ray.layer = "glass";
    assert_false(cast(world, ray).found);
}

static void a_sweep_on_to_an_edge_gives_the_normal_of_the_face_too(void **state) {
    FIXTURE;
    add_body(world, box_at(VEC(10, 1, 0), VEC(2, 2, 2)));
    GaitCastDef ball = gait_cast_def_default();
    ball.origin = VEC(11.3, 9, 0), ball.radius = 0.5;
    GaitHit hit = cast(world, ball);
    assert_vec_near(hit.normal, 0.6, 0.8, 0, 0.01);
    assert_vec_near(hit.face_normal, 0, 1, 0, 1e-6);
    assert_vec_near(hit.point, 11, 2, 0, 0.01);
    ball.extent.y = -2;
    assert_near(cast(world, ball).distance, hit.distance - 2, 0.01);
}

static void an_overlap_counts_all_and_writes_those_that_fit(void **state) {
    FIXTURE;
    GaitHit hits[42] = {0};
    size_t count;
    GaitCastDef ball = gait_cast_def_default();
    for (int i = 0; i < 39; i++) add_body(world, box_at(VEC(1.5, 1, 0), VEC(1, 1, 1)));
    ball.origin.y = 1, ball.radius = 1.25, ball.characters = true;
    OK(gait_world_overlap(world, &ball, NULL, 0, &count));
    assert_int_equal(count, 41);
    OK(gait_world_overlap(world, &ball, hits, 3, &count));
    assert_true(count == 41 && hits[2].found && !hits[3].found);
    OK(gait_world_overlap(world, &ball, hits, 42, &count));
    for (size_t i = 0; i < 40; i++) {
        assert_true(hits[i].found && hits[i].body == f->floor + i);
        assert_near(hits[i].distance, -0.25, 1e-4);
    }
    assert_true(hits[40].character == hero && !hits[41].found);
}

static void a_wrong_query_says_what_is_wrong(void **state) {
    FIXTURE;
    GaitHit hit;
    size_t count;
    GaitCastDef def = gait_cast_def_default();
    FAILS(gait_world_overlap(world, &def, &hit, 1, &count), GAIT_BAD_VALUE, "'radius'");
    FAILS(gait_world_cast(world, NULL, &hit), GAIT_BAD_VALUE, "'def'");
    def.distance = NAN;
    FAILS(gait_world_cast(world, &def, &hit), GAIT_BAD_VALUE, "'distance'");
    def.direction.y = 0;
    FAILS(gait_world_cast(world, &def, &hit), GAIT_BAD_VALUE, "'direction'");
    def.layer = "lava";
    FAILS(gait_world_cast(world, &def, &hit), GAIT_UNKNOWN_NAME, "'layer'");
    def.origin.x = NAN;
    FAILS(gait_world_cast(world, &def, &hit), GAIT_BAD_VALUE, "'origin'");
    FAILS(gait_character_cast(world, hero, VEC(0, 0, 0), VEC(1, 0, 0), 1, NAN, &hit),
          GAIT_BAD_VALUE, "'height'");
}

static void a_character_feels_its_way(void **state) {
    FIXTURE;
    GaitBodyId beam = add_body(world, box_at(VEC(0, 2, -3), VEC(9, 1, 2)));
    const GaitVec3 feet = state_of(world, hero).position, ahead = {0, 0, -1};
    GaitHit hit, contacts[8];
    GaitGround ground;
    bool fits;
    size_t count;
    OK(gait_character_cast(world, hero, feet, ahead, 9, 0, &hit));
    assert_true(hit.found && hit.body == beam);
    OK(gait_character_cast(world, hero, feet, ahead, 9, 1, &hit));
    assert_false(hit.found);
    OK(gait_character_fits(world, hero, VEC(0, 0.02, -3), 0, &fits));
    assert_false(fits);
    OK(gait_character_fits(world, hero, VEC(0, 0.02, -3), 1, &fits));
    assert_true(fits);

    OK(gait_character_probe(world, hero, VEC(0, 2, 0), ahead, 9, &hit));
    assert_near(hit.distance, 2, 1e-5);
    OK(gait_character_set_action(world, hero, "forward", 1));
    step(world, 60);
    OK(gait_character_contacts(world, hero, contacts, 8, &count));
    assert_int_equal(count, 2);
    assert_int_equal(contacts[0].body + contacts[1].body, f->floor + beam);
    OK(gait_character_ignore(world, hero, gait_body(beam)));
    OK(gait_character_probe(world, hero, VEC(0, 2, 0), ahead, 9, &hit));
    assert_false(hit.found);

    OK(gait_character_teleport(world, hero, VEC(0, 3, 0)));
    OK(gait_character_ignore(world, hero, gait_nil()));
    OK(gait_character_ground_below(world, hero, 5, &ground));
    assert_near(ground.depth, 3, 0.02);
    OK(gait_character_ground_at(world, hero, 0, 3, 5, &ground));
    assert_near(ground.depth, 0.5, 0.02);
    assert_vec_near(ground.normal, 0, 1, 0, 1e-6);
    OK(gait_character_ground_below(world, hero, 1, &ground));
    assert_false(ground.found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_cast_meets_what_its_filter_lets_it),
        WORLD_TEST(a_sweep_on_to_an_edge_gives_the_normal_of_the_face_too),
        WORLD_TEST(an_overlap_counts_all_and_writes_those_that_fit),
        WORLD_TEST(a_wrong_query_says_what_is_wrong),
        WORLD_TEST(a_character_feels_its_way),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
