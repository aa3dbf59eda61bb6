/* What is particular to hulls, height fields and round shapes, and to changes of size. */
#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "collision/nearby.h"
#include "math/rotation.h"
#include "proof/random_space.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>

static const vec3s down = {{0, -1, 0}};
static const Capsule walker = {{{0, 0.35f, 0}}, {{0, 1.45f, 0}}, 0.35f};

static Body body_of(BodyShape shape, Mesh *mesh) {
    Body body = body_default();
    body.id = 1;
    body.shape = shape;
    body.mesh = mesh;
    return body;
}

static Space *space_with(Body body) {
    Space *space = space_create();
    body.settled = body.pose;
    assert_int_equal(space_add(space, &body), GAIT_OK);
    mesh_release(body.mesh);
    return space;
}

static void assert_refused(GaitStatus status, GaitStatus expected, Text *error, const char *cause) {
    assert_int_equal(status, expected);
    if (!strstr(text_of(error), cause)) fail_msg("'%s' lacks '%s'", text_of(error), cause);
    memory_free(error->items);
    *error = (Text){0};
}

static Mesh *hull_of(const vec3s *points, size_t count) {
    Mesh *hull = NULL;
    assert_int_equal(hull_create(points, count, &hull, &(Text){0}), GAIT_OK);
    return hull;
}

/* Loose, on a sphere, on a coarse grid, or on two rings; and then perhaps turned. */
static void fill_cloud(Rng *rng, vec3s *points, size_t count) {
    uint32_t kind = rng_below(rng, 4);
    versors turn = rng_chance(rng, 0.5f) ? rng_rotation(rng) : ROTATION_NONE;
    for (size_t i = 0; i < count; i++) {
        vec3s at = kind == 1 ? rng_direction(rng) : rng_in_cube(rng, 2);
        if (kind == 2) at = vec3_of(roundf(at.x), roundf(at.y), roundf(at.z));
        if (kind == 3) {
            at = glms_vec3_normalize(vec3_of(at.x, 0, at.z));
            at.y = (float)(i % 2);
        }
        points[i] = rotate(turn, at);
    }
}

static void check_hull(const Mesh *hull, const vec3s *points, size_t count) {
    size_t corner_count, triangle_count = mesh_triangle_count(hull);
    const vec3s *corners = hull_points(hull, &corner_count);
    assert_int_equal(triangle_count, 2 * corner_count - 4);
    for (size_t i = 0; i < corner_count; i++) {
        float nearest = INFINITY;
        for (size_t k = 0; k < count; k++)
            nearest = fminf(nearest, glms_vec3_distance(corners[i], points[k]));
        assert_near(nearest, 0, 1e-6);
    }
    Body body = body_of(BODY_HULL, (Mesh *)hull);
    Surface surface = surface_of(&body);
    Point area = {0};
    for (size_t i = 0; i < triangle_count; i++) {
        const Point *at = surface.triangles.items[i].corners;
        Point normal = point_cross(minus(at[1], at[0]), minus(at[2], at[0]));
        const HullPlane *plane = &hull_planes(hull)[i];
        area = plus(area, normal);
        double height = -INFINITY, plane_height = -INFINITY;
        for (size_t k = 0; k < count; k++) {
            Point point = point_from_vec3(points[k]);
            height = fmax(height, inner(normal, minus(point, at[0])) / length_of(normal));
            plane_height = fmax(plane_height, inner(plane->normal, point) - plane->offset);
        }
        assert_near(height, 0, 1e-6);
        assert_near(plane_height, 0, 1e-6);
    }
    assert_near(length_of(area), 0, 1e-9); /* it is closed */
    surface_free(&surface);
}

static void a_hull_holds_every_point_and_depends_on_its_corners_alone(void **state) {
    (void)state;
    vec3s points[200];
    for (uint64_t seed = 0; seed < 400; seed++) {
        Rng rng = {seed, 0};
        size_t count = 12 + rng_below(&rng, COUNT_OF(points) - 12), corner_count;
        fill_cloud(&rng, points, count);
        Mesh *hull = hull_of(points, count);
        check_hull(hull, points, count);
        const vec3s *corners = hull_points(hull, &corner_count);
        for (size_t i = 0; i < COUNT_OF(points); i++)
            points[i] = corners[corner_count - 1 - i % corner_count];
        Mesh *again = hull_of(points, COUNT_OF(points));
        assert_int_equal(mesh_hash(again), mesh_hash(hull));
        mesh_release(hull);
        mesh_release(again);
    }
}

static void a_cube_full_of_points_has_eight_corners(void **state) {
    (void)state;
    vec3s points[2 * 125];
    for (int i = 0; i < 2 * 125; i++) {
        int x = i % 5, y = i / 5 % 5, z = i / 25 % 5;
        points[i] = vec3_of(x, y, z);
    }
    Mesh *hull = hull_of(points, COUNT_OF(points));
    assert_int_equal(mesh_triangle_count(hull), 12);
    /* Snapshots hold this value. */
    assert_int_equal(mesh_hash(hull), 0xf41186b5dff928de);
    mesh_release(hull);
}

static void a_bad_hull_is_refused_with_its_cause(void **state) {
    (void)state;
    vec3s *points = calloc(HULL_MAX_POINTS + 1, sizeof *points);
    Mesh *hull = NULL;
    Text error = {0};
    assert_refused(hull_create(points, 3, &hull, &error), GAIT_BAD_VALUE, &error, "at least 4");
    assert_refused(hull_create(points, HULL_MAX_POINTS + 1, &hull, &error), GAIT_TOO_LARGE, &error,
                   "at most 100000");
    assert_refused(hull_create(points, 50, &hull, &error), GAIT_BAD_VALUE, &error, "flat");
    Rng rng = {0};
    for (int trial = 0; trial < 100; trial++) {
        versors turn = rng_rotation(&rng);
        for (int i = 0; i < 50; i++) {
            vec3s at = rng_in_cube(&rng, trial % 2 ? 1 : 5000);
            points[i] = rotate(turn, vec3_of(at.x, 0, trial % 5 ? at.z : 0));
        }
        assert_refused(hull_create(points, 50, &hull, &error), GAIT_BAD_VALUE, &error, "flat");
    }
    const float bad[] = {NAN, INFINITY, -2e6f};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        points[6].y = bad[i];
        assert_refused(hull_create(points, 50, &hull, &error), GAIT_BAD_VALUE, &error, "point 7 ");
    }
    assert_null(hull);
    free(points);
}

static void a_bad_height_field_is_refused_with_its_cause(void **state) {
    (void)state;
    static const float heights[HEIGHTFIELD_MAX_SIDE * 2 + 2] = {[10] = NAN};
    static const bool corner_hole[12] = {true}, nan_hole[12] = {[10] = true};
    const struct {
        HeightfieldDef def;
        GaitStatus status;
        const char *cause;
    } cases[] = {
        {{heights, NULL, 10, 3, 1}, GAIT_BAD_VALUE, "ragged"},
        {{heights, NULL, 3, 3, 1}, GAIT_BAD_VALUE, "not 3 and 1"},
        {{heights, NULL, 4, 0, 1}, GAIT_BAD_VALUE, "from 2 to 8193"},
        {{heights, NULL, COUNT_OF(heights), 2, 1}, GAIT_TOO_LARGE, "not 2 and 8194"},
        {{heights, NULL, 9, 3, 0}, GAIT_BAD_VALUE, "'spacing'"},
        {{heights, NULL, 9, 3, NAN}, GAIT_BAD_VALUE, "'spacing'"},
        {{heights, NULL, 9, 3, 6e5f}, GAIT_BAD_VALUE, "'spacing'"},
        {{heights, NULL, 12, 4, 1}, GAIT_BAD_VALUE, "row 3, column 3"},
        {{heights, corner_hole, 4, 2, 1}, GAIT_BAD_VALUE, "holes"},
    };
    Mesh *field = NULL;
    Text error = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(heightfield_create(&cases[i].def, &field, &error), cases[i].status, &error,
                       cases[i].cause);
    assert_null(field);
    assert_int_equal(
        heightfield_create(&(HeightfieldDef){heights, nan_hole, 12, 4, 1}, &field, &error),
        GAIT_OK);
    assert_int_equal(mesh_triangle_count(field), 12 - 3);
    /* Snapshots hold this value. */
    assert_int_equal(mesh_hash(field), 0x586c50c66b6f4c2a);
    mesh_release(field);
}

static Mesh *rough_field(Rng *rng, size_t columns, size_t rows, float spacing, float hole_share) {
    float *heights = malloc(columns * rows * sizeof *heights);
    bool *holes = malloc(columns * rows * sizeof *holes);
    for (size_t i = 0; i < columns * rows; i++) {
        heights[i] = rng_between(rng, 0, 0.3f * spacing);
        holes[i] = hole_share > 0 && i > 2 * columns && rng_chance(rng, hole_share);
    }
    Mesh *field = NULL;
    HeightfieldDef def = {heights, holes, columns * rows, columns, spacing};
    assert_int_equal(heightfield_create(&def, &field, &(Text){0}), GAIT_OK);
    free(heights);
    free(holes);
    return field;
}

static void a_height_field_takes_under_five_bytes_a_sample(void **state) {
    (void)state;
    const size_t sides[][2] = {{65, 65}, {100, 70}, {257, 257}, {258, 258}, {1025, 33}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        size_t samples = sides[i][0] * sides[i][1];
        Mesh *field = rough_field(&(Rng){0}, sides[i][0], sides[i][1], 1, 0);
        assert_in_range(mesh_bytes(field), 4 * samples, 5 * samples);
        mesh_release(field);
    }
}

static void count_triangle(const vec3s corners[3], uint32_t triangle, void *context) {
    (void)corners, (void)triangle;
    ++*(size_t *)context;
}

static void compare_queries(Rng *rng, Space *const spaces[2], vec3s size) {
    Pose from = {point_from_vec3(rng_in_box(rng, vec3_of(-1, 2, -1), glms_vec3_adds(size, 2))),
                 rng_rotation(rng)};
    vec3s target = rng_in_box(rng, glms_vec3_zero(), size);
    vec3s direction = glms_vec3_normalize(point_offset(from.position, point_from_vec3(target)));
    Hit hits[2][4] = {0};
    size_t visited[2] = {0};
    for (int k = 0; k < 2; k++) {
        space_cast_ray(spaces[k], from.position, direction, INFINITY, EVERYTHING, &hits[k][0]);
        space_cast_capsule(spaces[k], from.position, walker, direction, 999, EVERYTHING,
                           &hits[k][1]);
        space_cast_box(spaces[k], &from, glms_vec3_fill(0.3f), direction, 999, EVERYTHING,
                       &hits[k][2]);
        space_overlap_capsule(spaces[k], point_from_vec3(target), walker, EVERYTHING, &hits[k][3],
                              1);
        mesh_visit_triangles(space_find(spaces[k], 1)->mesh, glms_vec3_subs(target, 3),
                             glms_vec3_adds(target, 3), count_triangle, &visited[k]);
    }
    assert_int_equal(visited[0], visited[1]);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(hits[0][i].body, hits[1][i].body);
        double facing = -glms_vec3_dot(hits[0][i].normal, direction);
        assert_near((hits[0][i].distance - hits[1][i].distance) * facing, 0, 1e-4);
    }
}

static void a_height_field_of_any_size_answers_as_its_triangles_do(void **state) {
    (void)state;
    const size_t sides[][2] = {{2, 2}, {2, 300}, {300, 2}, {9, 9}, {10, 17}, {70, 131}, {131, 70}};
    Rng rng = {0};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Mesh *field = rough_field(&rng, sides[i][0], sides[i][1], 0.7f, 0.05f);
        vec3s *corners = malloc(3 * mesh_triangle_count(field) * sizeof *corners), low, high;
        mesh_copy_triangles(field, corners);
        mesh_bounds(field, &low, &high);
        Mesh *mesh = mesh_of_corners(corners, mesh_triangle_count(field));
        Space *spaces[2] = {space_with(body_of(BODY_HEIGHTFIELD, field)),
                            space_with(body_of(BODY_MESH, mesh))};
        for (int trial = 0; trial < 500; trial++) compare_queries(&rng, spaces, high);
        space_destroy(spaces[0]);
        space_destroy(spaces[1]);
        free(corners);
    }
}

static void gather_at(Nearby *nearby, const Space *space, Point origin) {
    NearbyQuery query = {.frame = {origin, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                         .region = {{{0, -2, 0}}, {{0, 2, 0}}, 0.5f},
                         .layers = UINT32_MAX};
    assert_true(nearby_gather(nearby, space, NULL, &query));
}

static void nothing_slips_through_the_seams_of_a_height_field(void **state) {
    (void)state;
    Rng rng = {0};
    Mesh *field = rough_field(&rng, HEIGHTFIELD_MAX_SIDE, 20, 0.7f, 0);
    const HeightGrid *grid = heightfield_grid(field);
    Space *space = space_with(body_of(BODY_HEIGHTFIELD, field));
    Nearby *nearby = nearby_create();
    Contacts contacts = {0};
    for (int i = 0; i < 50000; i++) {
        uint32_t x = 1 + rng_below(&rng, grid->columns - 3),
                 z = 1 + rng_below(&rng, grid->rows - 3), way = rng_below(&rng, 4);
        Point ends[2];
        for (int k = 0; k < 2; k++, x += way & 1, z += way >> 1)
            ends[k] = (Point){(float)x * grid->spacing, grid->heights[z * grid->columns + x],
                              (float)z * grid->spacing};
        Point seam = point_lerp(ends[0], ends[1], rng_between(&rng, 0, 1));
        vec3s direction =
            i % 3 ? glms_vec3_normalize(glms_vec3_add(down, rng_in_cube(&rng, 0.4f))) : down;
        Point from = point_along(seam, direction, -3);
        Hit hit = {0};
        assert_true(space_cast_ray(space, from, direction, 4, EVERYTHING, &hit));
        assert_near(hit.distance, 3, 1e-4);
        assert_true(space_cast_capsule(space, from, (Capsule){.radius = 1e-3f}, direction, 3,
                                       EVERYTHING, &hit));
        gather_at(nearby, space, seam);
        contacts.count = 0;
        assert_true(nearby_cast_down(nearby, glms_vec3_zero(), 0.01f, -1, 0, &contacts));
        assert_true(contacts.count > 0);
    }
    free(contacts.items);
    nearby_destroy(nearby);
    space_destroy(space);
}

static void a_lying_cylinder_is_round_however_it_has_rolled(void **state) {
    (void)state;
    Nearby *nearby = nearby_create();
    Contacts contacts = {0};
    for (int degrees = 0; degrees < 360; degrees += 7) {
        Body log = body_of(BODY_CYLINDER, NULL);
        log.pose.rotation = glms_quat_mul(rotation_about(vec3_of(1, 0, 0), 90),
                                          rotation_about(vec3_of(0, 1, 0), degrees));
        Space *space = space_with(log);
        gather_at(nearby, space, (Point){0.51, 0, 0.3});
        contacts.count = 0;
        assert_true(nearby_cast_down(nearby, glms_vec3_zero(), 0.35f, -2, 2, &contacts));
        assert_int_equal(contacts.count, 1);
        assert_near(contacts.items->separation, -0.68, 1e-6);
        assert_near(contacts.items->normal.x, 0.6, 1e-6);
        space_destroy(space);
    }
    free(contacts.items);
    nearby_destroy(nearby);
}

static void a_cylinder_has_a_flat_cap_and_a_rim_between_two_faces(void **state) {
    (void)state;
    Space *space = space_with(body_of(BODY_CYLINDER, NULL));
    Nearby *nearby = nearby_create();
    Contacts contacts = {0};
    /* Over the cap, over the rim, beside the whole side, and beside its lower part. */
    const Point places[] = {{0.2, 1, 0}, {0.6, 1, 0}, {0.9, 0, 0}, {0.9, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        gather_at(nearby, space, places[i]);
        assert_true(nearby_planes(nearby, &walker, 0.1f, &contacts));
    }
    const struct {
        bool on_face;
        float face_y, point_y;
    } expected[] = {{true, 1, 0},  {false, 1, 0}, {false, 0, 0},
                    {false, 0, 1}, {false, 1, 1}, {false, 0, 1.45f}};
    assert_int_equal(contacts.count, COUNT_OF(expected));
    for (size_t i = 0; i < contacts.count; i++) {
        assert_int_equal(contacts.items[i].on_face, expected[i].on_face);
        assert_near(contacts.items[i].face.y, expected[i].face_y, 1e-6);
        assert_near(contacts.items[i].point.y, expected[i].point_y, 1e-6);
    }
    free(contacts.items);
    nearby_destroy(nearby);
    space_destroy(space);
}

/* The nearest point of an axis is hardest to find where it is nearly parallel to a side or a cap.
 */
static void a_capsule_that_is_nearly_flat_against_a_round_shape_is_measured_truly(void **state) {
    (void)state;
    Rng rng = {0};
    int compared = 0;
    for (int trial = 0; trial < 20000; trial++) {
        Body body = body_of(trial % 4 ? BODY_CYLINDER : BODY_CAPSULE, NULL);
        double tilt = pow(10, rng_between(&rng, -7, 0)) + (trial % 3 ? 0 : 90);
        body.pose.rotation = rotation_about(vec3_of(0.6f, 0, 0.8f), tilt);
        Space *space = space_with(body);
        Surface surface = surface_of(&body);
        Point feet = point_from_vec3(rng_in_box(&rng, vec3_of(-1, -2.5f, -1), vec3_of(1, 1, 1)));
        Segment axis = {point_add(feet, walker.a), point_add(feet, walker.b)};
        double distance = surface_distance(&surface, oracle_localize(&body.pose, axis), 9);
        Hit hit = {0};
        if (distance < walker.radius - 1e-5)
            assert_int_equal(space_overlap_capsule(space, feet, walker, EVERYTHING, &hit, 1), 1);
        if (distance > 1e-3 && distance < walker.radius - 1e-5) {
            assert_near(hit.distance, distance - walker.radius, 1e-6);
            Point nearest = point_along(hit.point, hit.normal, distance);
            assert_near(segment_distance(axis, (Segment){nearest, nearest}), 0, 1e-5);
            compared++;
        }
        space_destroy(space);
    }
    assert_true(compared > 2000);
}

static Mesh *cube_hull(float half) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3_of(i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? half : -half);
    return hull_of(corners, 8);
}

/* Each reaches this far from its origin along every axis. */
static Body convex_body(BodyShape shape, float half) {
    Body body = body_of(shape, shape == BODY_HULL ? cube_hull(half) : NULL);
    body.half_size = glms_vec3_fill(half);
    body.radius = half;
    body.height = 2 * half;
    return body;
}

static const BodyShape convex_shapes[] = {BODY_BOX, BODY_SPHERE, BODY_CAPSULE, BODY_CYLINDER,
                                          BODY_HULL};

static void every_convex_shape_is_filled(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(convex_shapes); i++) {
        Space *space = space_with(convex_body(convex_shapes[i], 5));
        Pose inside = {{1, 0, 0}, ROTATION_NONE};
        const vec3s out = {{1, 0, 0}};
        Hit hits[4];
        assert_true(space_cast_ray(space, inside.position, out, 1, EVERYTHING, &hits[0]));
        assert_true(
            space_cast_capsule(space, inside.position, walker, out, 1, EVERYTHING, &hits[1]));
        assert_true(
            space_cast_box(space, &inside, glms_vec3_fill(0.2f), out, 1, EVERYTHING, &hits[2]));
        for (int k = 0; k < 3; k++) assert_near(hits[k].distance, 0, 0);
        assert_int_equal(space_overlap_capsule(space, inside.position, (Capsule){.radius = 1},
                                               EVERYTHING, &hits[3], 1),
                         1);
        assert_near(hits[3].distance, -5, 1e-6);
        assert_near(hits[3].normal.x, 1, 1e-6);
        assert_false(space_cast_ray(space, (Point){5, 0, 0}, out, 1, EVERYTHING, hits));
        assert_true(space_cast_ray(space, (Point){0, 5, 0}, down, 1, EVERYTHING, hits));
        space_destroy(space);
    }
}

static void a_fast_trigger_of_any_shape_touches_what_it_passes(void **state) {
    (void)state;
    for (BodyShape shape = BODY_BOX; shape <= BODY_HEIGHTFIELD; shape++) {
        if (shape == BODY_MESH) continue;
        Body body = convex_body(shape, 0.5f);
        if (shape == BODY_HEIGHTFIELD) body.mesh = rough_field(&(Rng){0}, 3, 3, 0.2f, 0);
        body.trigger = body.moving = true;
        body.velocity = vec3_of(600, 0, 0);
        Space *space = space_with(body);
        space_advance(space, 1.0 / 60);
        const Point places[] = {{5, -1, 0}, {10, -1, 0}, {5, -1, 1}};
        for (int i = 0; i < 3; i++) {
            TriggerTouch touch = {0};
            assert_int_equal(space_touch_triggers(space, places[i], places[i], walker, &touch, 1),
                             i < 2);
            assert_int_equal(touch.inside, i == 1);
        }
        space_destroy(space);
    }
}

static void a_body_changes_size_in_place(void **state) {
    (void)state;
    Nearby *nearby = nearby_create();
    Contacts contacts = {0};
    for (size_t i = 0; i < COUNT_OF(convex_shapes); i++) {
        Space *space = space_with(convex_body(convex_shapes[i], 1));
        Body other = convex_body(BODY_SPHERE, 1), grown = convex_body(convex_shapes[i], 9);
        other.id = 2;
        assert_int_equal(space_add(space, &other), GAIT_OK);
        NearbyCache cache = {0};
        NearbyQuery query = {.frame = {{0, 9, 0}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                             .region = {.radius = 1},
                             .layers = 1};
        assert_true(nearby_gather(nearby, space, &cache, &query));
        uint64_t revision = space_revision(space);
        assert_int_equal(space_update(space, &grown), GAIT_OK);
        mesh_release(grown.mesh);
        assert_int_not_equal(space_revision(space), revision);
        contacts.count = 0;
        assert_true(nearby_gather(nearby, space, &cache, &query));
        assert_true(nearby_planes(nearby, &walker, 0.1f, &contacts));
        assert_true(contacts.count > 0);
        assert_near(contacts.items->separation, 0, 1e-5);

        Body bad = grown;
        bad.radius = bad.half_size.x = 0;
        bad.mesh = NULL;
        assert_int_equal(space_update(space, &bad), GAIT_BAD_VALUE);
        assert_true(bodies_have_same_shape(space_find(space, 1), &grown));
        space_destroy(space);
    }
    free(contacts.items);
    nearby_destroy(nearby);
}

static void a_bad_size_is_refused_with_its_cause(void **state) {
    (void)state;
    const float sizes[] = {0, -1, NAN, INFINITY, 1e8f};
    Text error = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Body body = {.shape = BODY_CYLINDER, .radius = sizes[i], .height = 1};
        assert_refused(body_check_shape(&body, &error), GAIT_BAD_VALUE, &error, "'radius'");
        body = (Body){.shape = BODY_CAPSULE, .radius = 1, .height = sizes[i]};
        assert_refused(body_check_shape(&body, &error), GAIT_BAD_VALUE, &error, "'height'");
        body = (Body){.shape = BODY_BOX, .half_size = {{1, sizes[i], 1}}};
        assert_refused(body_check_shape(&body, &error), GAIT_BAD_VALUE, &error, "'size'");
    }
    Body body = {.shape = BODY_CAPSULE, .radius = 1, .height = 1.9f};
    assert_refused(body_check_shape(&body, &error), GAIT_BAD_VALUE, &error, "at least 2");
    body = body_of(BODY_HEIGHTFIELD, cube_hull(1));
    assert_refused(body_check_shape(&body, &error), GAIT_BAD_VALUE, &error, "another kind");
    mesh_release(body.mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hull_holds_every_point_and_depends_on_its_corners_alone),
        cmocka_unit_test(a_cube_full_of_points_has_eight_corners),
        cmocka_unit_test(a_bad_hull_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_height_field_is_refused_with_its_cause),
        cmocka_unit_test(a_height_field_takes_under_five_bytes_a_sample),
        cmocka_unit_test(a_height_field_of_any_size_answers_as_its_triangles_do),
        cmocka_unit_test(nothing_slips_through_the_seams_of_a_height_field),
        cmocka_unit_test(a_lying_cylinder_is_round_however_it_has_rolled),
        cmocka_unit_test(a_cylinder_has_a_flat_cap_and_a_rim_between_two_faces),
        cmocka_unit_test(a_capsule_that_is_nearly_flat_against_a_round_shape_is_measured_truly),
        cmocka_unit_test(every_convex_shape_is_filled),
        cmocka_unit_test(a_fast_trigger_of_any_shape_touches_what_it_passes),
        cmocka_unit_test(a_body_changes_size_in_place),
        cmocka_unit_test(a_bad_size_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
