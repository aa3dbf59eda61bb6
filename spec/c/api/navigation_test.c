/* Paths and the navmesh. */
#include "fixture.h"

static void a_path_goes_round_a_wall_or_is_refused_with_the_reason(void **state) {
    FIXTURE;
    add_body(world, box_at(VEC(-1, 5, -3), VEC(6, 10, 1)));
    GaitPathPoint points[8];
    size_t count, counted;
    OK(gait_character_path_to(world, hero, VEC(0, 0, -6), gait_nil(), points, 8, &count));
    assert_in_range(count, 3, 8);
    assert_vec_near(points[0].position, 0, 0, 0, 0.02);
    assert_vec_near(points[count - 1].position, 0, 0, -6, 0.02);
    assert_true(points[1].position.x > 2 && !points[1].link);
    OK(gait_character_path_to(world, hero, VEC(0, 0, -6), gait_nil(), NULL, 0, &counted));
    assert_int_equal(counted, count);
    FAILS(gait_character_path_to(world, hero, VEC(0, -9, 0), gait_nil(), points, 8, &count),
          GAIT_REFUSED, "no_floor_at_end");
    FAILS(gait_character_path_to(world, hero, VEC(0, 0, -6),
                                 MAP(gait_entry("mud", gait_number(-1))), points, 8, &count),
          GAIT_BAD_VALUE, "the cost of 'mud'");
}

static void the_edges_of_the_mesh_go_round_a_pillar(void **state) {
    FIXTURE;
    add_body(world, box_at(VEC(5, 5, 5), VEC(1, 10, 1)));
    GaitNavmeshEdge edges[64];
    size_t count, boundaries = 0;
    OK(gait_character_navmesh_edges(world, hero, VEC(5, 0, 5), 2, edges, 64, &count));
    assert_in_range(count, 4, 64);
    for (size_t i = 0; i < count; i++) {
        if (!edges[i].boundary || edges[i].from.y > 1) continue;
        boundaries++;
        assert_vec_near(edges[i].from, 5, 0, 5, 1.2);
    }
    assert_true(boundaries >= 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_path_goes_round_a_wall_or_is_refused_with_the_reason),
        WORLD_TEST(the_edges_of_the_mesh_go_round_a_pillar),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, NULL);
}
