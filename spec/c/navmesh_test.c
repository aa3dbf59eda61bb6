/* What a navmesh builds and searches, which no path shows. */
#include "navigation/search/search.h"
#include "test.h"

static const NavProfile PERSON = {0.35f, 1.8f, 0.35f, 0.64f, UINT32_MAX, 0};

/* A square of ground from the origin, as one mesh, with a triangle above it at `x`. */
static void set_level(World *world, float x) {
    const vec3s vertices[] = {{{0, 0, 0}},  {{0, 0, 60}},     {{60, 0, 60}}, {{60, 0, 0}},
                              {{x, 3, 19}}, {{x + 2, 3, 19}}, {{x, 3, 21}}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6};
    Body body = body_default();
    body.id = 1;
    body.shape = BODY_MESH;
    assert_int_equal(mesh_create(vertices, COUNT_OF(vertices), indices, 3, &body.mesh), GAIT_OK);
    space_remove(world->space, body.id);
    assert_int_equal(space_add(world->space, &body), GAIT_OK);
    mesh_release(body.mesh);
}

static uint64_t builds_for_all_tiles(NavMesh *mesh) {
    uint64_t before = mesh->builds;
    mesh->epoch++;
    for (int i = 0; i < 16; i++) assert_non_null(navmesh_tile(mesh, i % 4, i / 4));
    return mesh->builds - before;
}

static void only_the_tiles_whose_triangles_change_are_built_again(void **state) {
    (void)state;
    World *world = world_create(1);
    NavMesh *mesh = navmesh_create(world, &PERSON);
    set_level(world, 19);
    assert_int_equal(builds_for_all_tiles(mesh), 16);
    set_level(world, 19);
    assert_int_equal(builds_for_all_tiles(mesh), 0);
    set_level(world, 32);
    assert_int_equal(builds_for_all_tiles(mesh), 2);
    navmesh_drop_unused(mesh);
    assert_non_null(navmesh_tile(mesh, 0, 0));
    navmesh_drop_unused(mesh);
    assert_int_equal(builds_for_all_tiles(mesh), 15);
    navmesh_destroy(mesh);
    world_destroy(world);
}

static void an_unreachable_place_is_searched_for_once_and_counts_the_same(void **state) {
    (void)state;
    World *world = world_create(1);
    set_level(world, 19);
    Search *search = search_create();
    PathQuery query = {.mesh = navmesh_create(world, &PERSON), .costs = &(NavCosts){0}};
    assert_true(navmesh_locate(query.mesh, (Point){19.5, 3, 19.5}, &query.end));
    assert_true(navmesh_locate(query.mesh, (Point){5, 0, 5}, &query.start));
    NavPath first = search_run(search, &query);
    assert_true(navmesh_locate(query.mesh, (Point){50, 0, 50}, &query.start));
    uint64_t reached_by = query.start.poly->search;
    NavPath second = search_run(search, &query);
    assert_true(first.outcome == PATH_UNREACHABLE && second.outcome == PATH_UNREACHABLE);
    assert_true(reached_by && query.start.poly->search == reached_by);
    assert_int_equal(first.work, second.work);
    search_destroy(search);
    navmesh_destroy(query.mesh);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_tiles_whose_triangles_change_are_built_again),
        cmocka_unit_test(an_unreachable_place_is_searched_for_once_and_counts_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
