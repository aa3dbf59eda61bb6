#include "collision/space.h"
#include "collision/tree/store.h"
#include "math/rotation.h"
#include "proof/random_space.h"
#include "test.h"

#include <stdlib.h>

static void a_mesh_refuses_bad_data_and_drops_empty_triangles(void **state) {
    (void)state;
    vec3s vertices[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 0, 1}}, {{2, 0, 0}}};
    const uint32_t indices[] = {0, 1, 3, 1, 1, 2, 0, 1, 2, 0, 1, 4};
    Mesh *mesh = NULL;
    assert_int_equal(mesh_create(vertices, 4, indices, 0, &mesh), GAIT_BAD_DATA);
    assert_int_equal(mesh_create(vertices, 4, indices, 2, &mesh), GAIT_BAD_DATA);
    assert_int_equal(mesh_create(vertices, 4, indices, 4, &mesh), GAIT_BAD_VALUE);
    assert_int_equal(mesh_create(vertices, 4, indices, MESH_MAX_TRIANGLES + 1, &mesh),
                     GAIT_TOO_LARGE);
    assert_int_equal(mesh_create(vertices, 4, indices, 3, &mesh), GAIT_OK);
    assert_int_equal(mesh_triangle_count(mesh), 1);
    /* Snapshots hold this value. */
    assert_int_equal(mesh_hash(mesh), 0xbdc36c16dd4a61b4);
    mesh_release(mesh);
    vertices[1].y = NAN;
    assert_int_equal(mesh_create(vertices, 4, indices, 3, &mesh), GAIT_BAD_VALUE);
}

static void a_mesh_keeps_every_triangle_however_they_lie(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    vec3s *corners = malloc(3 * COUNT * sizeof *corners);
    /* All in one place, then spread from a nanometre to a megametre. */
    for (int spread = 0; spread < 2; spread++) {
        double sum = 0;
        for (int i = 0; i < 3 * COUNT; i++) {
            int triangle = i / 3;
            corners[i] =
                vec3_of(spread ? ldexpf(1, triangle % 50 - 30) : 0, i % 3 == 1, i % 3 == 2);
            sum += corners[i].x + 1;
        }
        Mesh *mesh = mesh_of_corners(corners, COUNT);
        assert_int_equal(mesh_triangle_count(mesh), COUNT);
        assert_true(mesh->node_count * sizeof(Node) + mesh->leaf_count * sizeof(Leaf) < 64 * COUNT);
        mesh_copy_triangles(mesh, corners);
        for (int i = 0; i < 3 * COUNT; i++) sum -= corners[i].x + 1;
        assert_near(sum, 0, 1e-3);
        mesh_release(mesh);
    }
    free(corners);
}

static void a_space_refuses_bad_bodies(void **state) {
    (void)state;
    Space *space = space_create();
    Body body = body_default();
    body.id = 5;
    assert_int_equal(space_update(space, &body), GAIT_STALE);
    assert_int_equal(space_add(space, &body), GAIT_OK);
    assert_int_equal(space_add(space, &body), GAIT_BAD_VALUE);
    body.pose.position.x = NAN;
    assert_int_equal(space_update(space, &body), GAIT_BAD_VALUE);
    assert_near(space_find(space, 5)->pose.position.x, 0, 0);
    space_destroy(space);
}

static void thousands_of_bodies_come_move_and_go(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    Space *space = space_create();
    for (BodyId id = 1; id <= COUNT; id++) {
        Body body = body_default();
        body.id = id;
        body.pose.position.x = body.settled.position.x = 2.0 * id;
        body.moving = id % 3 == 0;
        body.velocity = vec3_of(0, 6, 0);
        assert_int_equal(space_add(space, &body), GAIT_OK);
    }
    for (BodyId id = 1; id <= COUNT; id += 4) space_remove(space, id);
    for (int tick = 0; tick < 10; tick++) {
        space_advance(space, 1.0 / 60);
        space_settle(space);
    }
    for (BodyId id = 1; id <= COUNT; id++) {
        Hit hit = {0};
        space_cast_ray(space, (Point){2.0 * id, 9, 0}, vec3_of(0, -1, 0), 20, EVERYTHING, &hit);
        assert_int_equal(hit.body, id % 4 == 1 ? 0 : id);
        if (hit.body) assert_near(hit.point.y, id % 3 ? 0.5 : 1.5, 1e-5);
    }
    const BodyTree *tree = &space->trees[GROUP_FIXED];
    assert_true(tree->nodes.items[tree->root].height <= 1.45 * log2(COUNT));
    space_destroy(space);
}

static void bodies_stay_in_order_of_id_however_they_come_and_go(void **state) {
    (void)state;
    enum { IDS = 300 };
    bool present[IDS + 1] = {0};
    Space *space = space_create();
    Rng rng = {0};
    for (int change = 0; change < 3000; change++) {
        Body body = body_default();
        body.id = 1 + rng_below(&rng, IDS);
        assert_int_equal(space_add(space, &body), present[body.id] ? GAIT_BAD_VALUE : GAIT_OK);
        if (present[body.id]) space_remove(space, body.id);
        present[body.id] = !present[body.id];
        size_t index = 0;
        for (BodyId id = 1; id <= IDS; id++)
            assert_ptr_equal(space_find(space, id),
                             present[id] ? space_body_at(space, index++) : NULL);
        assert_int_equal(space_body_count(space), index);
    }
    space_destroy(space);
}

static void a_mesh_knows_about_how_much_memory_it_holds(void **state) {
    (void)state;
    enum { TRIANGLES = 1000 };
    static vec3s corners[3 * TRIANGLES];
    Rng rng = {0};
    for (size_t i = 0; i < COUNT_OF(corners); i++) corners[i] = rng_in_cube(&rng, 10);
    Mesh *mesh = mesh_of_corners(corners, TRIANGLES);
    assert_in_range(mesh_bytes(mesh), sizeof corners, 4 * sizeof corners);
    mesh_release(mesh);
}

static void count_visit(const Body *body, void *context) { *(BodyId *)context += body->id; }

static void a_fixed_body_that_is_moved_is_a_mover_until_it_settles(void **state) {
    (void)state;
    Space *space = space_create();
    Body body = body_default();
    body.id = 7;
    assert_int_equal(space_add(space, &body), GAIT_OK);
    assert_false(space_has_moving_bodies(space));
    body.pose = (Pose){{10, 0, 0}, rotation_about(vec3_of(0, 1, 0), 90)};
    assert_int_equal(space_update(space, &body), GAIT_OK);
    BodyId visited = 0;
    space_visit_moving_bodies(space, (Point){5, 0, 0}, 1, count_visit, &visited);
    assert_int_equal(visited, 7);
    assert_near(pose_to_world(&body.pose, (Point){1, 0, 0}).z, -1, 1e-6);
    space_settle(space);
    assert_false(space_has_moving_bodies(space));
    space_destroy(space);
}

static void the_revision_notices_all_but_the_travel_of_moving_bodies(void **state) {
    (void)state;
    Space *space = space_create();
    Body body = body_default();
    body.id = 1;
    body.moving = true;
    uint64_t empty = space_revision(space);
    assert_int_equal(space_add(space, &body), GAIT_OK);
    uint64_t added = space_revision(space);
    assert_int_not_equal(added, empty);
    body.velocity.x = 1;
    assert_int_equal(space_update(space, &body), GAIT_OK);
    space_advance(space, 1);
    space_settle(space);
    assert_int_equal(space_revision(space), added);
    body.layer = 2;
    assert_int_equal(space_update(space, &body), GAIT_OK);
    uint64_t updated = space_revision(space);
    assert_int_not_equal(updated, added);
    space_remove(space, 1);
    assert_int_not_equal(space_revision(space), updated);
    space_destroy(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_refuses_bad_data_and_drops_empty_triangles),
        cmocka_unit_test(a_mesh_keeps_every_triangle_however_they_lie),
        cmocka_unit_test(the_revision_notices_all_but_the_travel_of_moving_bodies),
        cmocka_unit_test(bodies_stay_in_order_of_id_however_they_come_and_go),
        cmocka_unit_test(a_mesh_knows_about_how_much_memory_it_holds),
        cmocka_unit_test(a_space_refuses_bad_bodies),
        cmocka_unit_test(thousands_of_bodies_come_move_and_go),
        cmocka_unit_test(a_fixed_body_that_is_moved_is_a_mover_until_it_settles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
