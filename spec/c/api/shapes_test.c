/* Capsules, cylinders, hulls and height fields, changes of size, and the box cast. */
#include "fixture.h"

#include <math.h>

static const float PYRAMID[] = {-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1, 0, 3, 0, 0, 1, 0};
static const float HEIGHTS[] = {1, 2, 3, 4, 5, 6};

/* Two by two pixels of 16 bits: white above, and black below. */
static const unsigned char HEIGHT_MAP[] = {
    137, 80,  78, 71,  13,  10,  26,  10, 0,   0,  0,  13, 73, 72,  68,  82, 0,   0,
    0,   2,   0,  0,   0,   2,   16,  0,  0,   0,  0,  7,  77, 142, 187, 0,  0,   0,
    14,  73,  68, 65,  84,  120, 156, 99, 248, 15, 4,  12, 32, 0,   0,   29, 236, 3,
    253, 106, 90, 241, 227, 0,   0,   0,  0,   73, 69, 78, 68, 174, 66,  96, 130};

static void write_files(void) {
    write_bytes_to("slope.png", HEIGHT_MAP, sizeof HEIGHT_MAP);
    write_text("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 2 0\nf 1 2 3\nf 1 2 4\n");
}

static GaitBodyDef shape_at(GaitShape shape, double x) {
    GaitBodyDef def = gait_body_def_default();
    def.shape = shape;
    def.position = VEC(x, 10, 0);
    return def;
}

static GaitBodyDef pyramid_at(double x) {
    GaitBodyDef def = shape_at(GAIT_HULL, x);
    def.vertices = PYRAMID;
    def.vertex_count = 6;
    return def;
}

static GaitBodyDef field_at(double x) {
    GaitBodyDef def = shape_at(GAIT_HEIGHTFIELD, x);
    def.grid = (GaitHeights){HEIGHTS, NULL, .columns = 3, .rows = 2, .spacing = 2};
    return def;
}

/* Above the height at which shape_at puts them. */
static double top(GaitWorld *world, double x, double z) {
    GaitCastDef ray = gait_cast_def_default();
    GaitHit hit;
    ray.origin = VEC(x, 99, z);
    OK(gait_world_cast(world, &ray, &hit));
    return hit.point.y - 10;
}

static void each_shape_is_added_and_outlasts_a_restore(void **state) {
    FIXTURE;
    GaitBodyDef defs[] = {shape_at(GAIT_CAPSULE, 0), shape_at(GAIT_CYLINDER, 10), pyramid_at(20),
                          field_at(30)};
    const char *names[] = {"capsule", "cylinder", "hull", "heightfield"};
    const double tops[] = {0.9, 2.5, 2.1, 1.15};
    defs[1].height = 5;
    for (int i = 0; i < 4; i++) {
        GaitSnapshot saved;
        GaitValue shape;
        defs[i].moving = i % 2;
        GaitBodyId body = add_body(world, defs[i]);
        OK(gait_world_snapshot(world, &saved));
        OK(gait_world_remove_body(world, body));
        OK(gait_world_restore(world, saved.bytes, saved.size));
        gait_snapshot_free(&saved);
        OK(gait_body_get(world, body, "shape", &shape));
        assert_text(shape, names[i]);
        assert_near(top(world, 10 * i + 0.3, 0), tops[i], 1e-4);
    }
}

static void a_renderer_is_given_triangles_and_heights(void **state) {
    FIXTURE;
    const bool holes[] = {false, false, true, false, false, false};
    GaitBodyDef def = field_at(0);
    def.grid.holes = holes;
    GaitBodyId field = add_body(world, def), hull = add_body(world, pyramid_at(20));
    GaitHeights grid;
    float triangles[8][9];
    size_t count;
    OK(gait_body_heights(world, field, &grid));
    assert_true(grid.columns == 3 && grid.rows == 2 && grid.spacing == 2);
    assert_true(grid.heights[4] == 5 && isnan(grid.heights[2]));
    OK(gait_body_triangles(world, field, triangles, 8, &count));
    assert_int_equal(count, 3);
    OK(gait_body_triangles(world, hull, triangles, 8, &count));
    assert_int_equal(count, 6);
    OK(gait_body_heights(world, hull, &grid));
    assert_true(!grid.heights && !grid.rows);
}

static void a_bad_shape_is_refused_and_changes_nothing(void **state) {
    FIXTURE;
    uint64_t before = hash_of(world);
    GaitBodyDef def = pyramid_at(0);
    def.vertex_count = 4;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "flat");
    def.vertex_count = 1 << 20;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_TOO_LARGE, "100000");
    def.vertices = NULL;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "either a file or vertices");
    def = field_at(0);
    def.grid.heights = (float[]){0, 0, NAN, 0, 0, 0};
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "height");
    def.grid.rows = SIZE_MAX / 2;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_TOO_LARGE, "8193");
    def = shape_at(GAIT_CAPSULE, 0);
    def.radius = 2;
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "caps");
    def.file = "wedge.obj";
    FAILS(gait_world_add_body(world, &def, NULL), GAIT_BAD_VALUE, "'file'");
    assert_true(hash_of(world) == before);
}

static void hulls_and_height_fields_come_from_files(void **state) {
    FIXTURE;
    GaitBodyDef hull = shape_at(GAIT_HULL, 0), field = shape_at(GAIT_HEIGHTFIELD, 10);
    hull.file = "wedge.obj";
    hull.scale = 2;
#ifdef MOTOR_ONLY
    (void)field;
    FAILS(gait_world_add_body(world, &hull, NULL), GAIT_NO_SCRIPTS, "link gait");
#else
    const GaitModel *model;
    OK(gait_body_model(world, add_body(world, hull), &model));
    assert_non_null(model);
    assert_near(top(world, 0.5, 0.5), 2, 1e-4);
    field.file = "slope.png";
    field.grid.spacing = 4;
    field.height_scale = 8;
    OK(gait_body_model(world, add_body(world, field), &model));
    assert_null(model);
    assert_near(top(world, 12, 1), 6, 1e-4);
    field.file = "wedge.obj";
    FAILS(gait_world_add_body(world, &field, NULL), GAIT_BAD_DATA, "wedge.obj: it is not a PNG");
#endif
}

static void a_body_grows_under_its_rider(void **state) {
    FIXTURE;
    GaitValue size;
    GaitBodyId post = add_body(world, shape_at(GAIT_CYLINDER, 0));
    GaitCharacterId rider = add_character(world, NULL, VEC(0, 11.01, 0));
    step(world, 10);
    OK(gait_body_set(world, post, "height", gait_number(8)));
    OK(gait_body_set(world, post, "radius", gait_integer(3)));
    step(world, 1);
    OK(gait_body_get(world, post, "size", &size));
    assert_vec_near(size.vec, 6, 8, 6, 0);
    assert_vec_near(state_of(world, rider).position, 0, 14, 0, 0.01);
    FAILS(gait_body_set(world, post, "size", gait_vec(VEC(1, 2, 3))), GAIT_BAD_VALUE, "x and z");
}

static void a_box_is_cast_at_bodies_and_characters(void **state) {
    FIXTURE;
    GaitCastDef cast = gait_cast_def_default();
    GaitHit hit;
    size_t count;
    cast.origin = VEC(0, 5, 0);
    cast.size = VEC(4, 1, 1);
    cast.rotation = (GaitQuat){0, 0, 1, 1};
    OK(gait_world_cast(world, &cast, &hit));
    assert_int_equal(hit.body, f->floor);
    assert_near(hit.distance, 3, 1e-3);
    cast.characters = true;
    OK(gait_world_cast(world, &cast, &hit));
    assert_int_equal(hit.character, hero);
    FAILS(gait_world_overlap(world, &cast, &hit, 1, &count), GAIT_BAD_VALUE, "no 'size'");
    cast.rotation.z = NAN;
    FAILS(gait_world_cast(world, &cast, &hit), GAIT_BAD_VALUE, "'rotation'");
    cast.radius = 1;
    FAILS(gait_world_cast(world, &cast, &hit), GAIT_BAD_VALUE, "not both");
    cast.size.y = 0;
    FAILS(gait_world_cast(world, &cast, &hit), GAIT_BAD_VALUE, "'size' must be");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_shape_is_added_and_outlasts_a_restore),
        WORLD_TEST(a_renderer_is_given_triangles_and_heights),
        WORLD_TEST(a_bad_shape_is_refused_and_changes_nothing),
        WORLD_TEST(hulls_and_height_fields_come_from_files),
        WORLD_TEST(a_body_grows_under_its_rider),
        WORLD_TEST(a_box_is_cast_at_bodies_and_characters),
    };
    return run_on_every_world(tests, sizeof tests / sizeof *tests, NULL, NULL, write_files);
}
