#include "random_space.h"

#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"
#include "math/rotation.h"

#include <stdlib.h>

#define SOUP_TRIANGLES 60

Mesh *mesh_of_corners(const vec3s *corners, size_t triangle_count) {
    uint32_t *indices = malloc(3 * triangle_count * sizeof *indices);
    if (!indices) abort();
    for (uint32_t i = 0; i < 3 * triangle_count; i++) indices[i] = i;
    Mesh *mesh = NULL;
    mesh_create(corners, 3 * triangle_count, indices, triangle_count, &mesh);
    free(indices);
    return mesh;
}

static Mesh *random_soup(Rng *rng, vec3s middle, bool vast) {
    vec3s corners[3 * SOUP_TRIANGLES];
    for (vec3s *at = corners; at < corners + COUNT_OF(corners); at += 3) {
        vec3s center = glms_vec3_add(middle, rng_in_cube(rng, 4));
        float size = vast && at == corners ? 2000 : rng_between(rng, 0.05f, 1.2f);
        vec3s u = rng_in_cube(rng, size), v = rng_in_cube(rng, size);
        if (rng_chance(rng, 0.15f)) v = vec3_add_scaled(glms_vec3_scale(u, 0.3f), v, 1e-5f);
        if (rng_chance(rng, 0.2f)) u.y = v.y = 0;
        if (rng_chance(rng, 0.2f)) u.x = u.z = 0;
        at[0] = glms_vec3_add(center, u);
        at[1] = glms_vec3_add(center, v);
        at[2] = glms_vec3_sub(center, glms_vec3_add(u, v));
    }
    return mesh_of_corners(corners, SOUP_TRIANGLES);
}

static Mesh *random_hull(Rng *rng, vec3s half_size) {
    vec3s points[40];
    size_t count = 8 + rng_below(rng, COUNT_OF(points) - 8);
    for (size_t i = 0; i < count; i++)
        points[i] = rng_in_box(rng, glms_vec3_negate(half_size), half_size);
    Mesh *hull;
    if (hull_create(points, count, &hull, &(Text){0})) abort();
    return hull;
}

/* Sets `middle` to a point that is about on its surface. */
static Mesh *random_heightfield(Rng *rng, bool vast, vec3s *middle) {
    enum { MAX_SIDE = 20 };
    float heights[MAX_SIDE * MAX_SIDE], spacing = vast ? 300 : rng_between(rng, 0.1f, 0.6f);
    bool holes[MAX_SIDE * MAX_SIDE];
    size_t columns = 3 + rng_below(rng, MAX_SIDE - 2), rows = 3 + rng_below(rng, MAX_SIDE - 2);
    float roughness = rng_chance(rng, 0.2f) ? 0 : 0.5f;
    for (size_t i = 0; i < columns * rows; i++) {
        heights[i] = rng_between(rng, -roughness, roughness);
        holes[i] = i > 2 * columns && rng_chance(rng, 0.05f);
    }
    *middle = vec3_of((float)(columns >> 1) * spacing, 0, (float)(rows >> 1) * spacing);
    Mesh *field;
    if (heightfield_create(&(HeightfieldDef){heights, holes, columns * rows, columns, spacing},
                           &field, &(Text){0}))
        abort();
    return field;
}

/* Gives a point of the body that should be near the space's middle. */
static vec3s give_size(Rng *rng, Body *body, bool vast) {
    vec3s near = vec3_of(0, 0, 0);
    body->half_size = rng_in_box(rng, glms_vec3_broadcast(0.005f), glms_vec3_broadcast(1.5f));
    body->radius = rng_between(rng, 0.05f, 1.5f);
    body->height = rng_between(rng, 0.01f, 3);
    switch (body->shape) {
    case BODY_BOX:
        if (vast) body->half_size.x = body->half_size.z = 50000;
        break;
    case BODY_SPHERE:
        if (vast) near.y = (body->radius = 6e6f) + 5;
        break;
    case BODY_CAPSULE: body->height += vast ? 20000 : 2 * body->radius; break;
    case BODY_CYLINDER:
        if (vast) near.x = body->radius = 10000;
        break;
    case BODY_MESH:
        if (rng->seed % 4 == 1) near = vec3_of(5000, 0, 5000);
        body->mesh = random_soup(rng, near, vast);
        break;
    case BODY_HULL: body->mesh = random_hull(rng, glms_vec3_adds(body->half_size, 0.1f)); break;
    case BODY_HEIGHTFIELD: body->mesh = random_heightfield(rng, vast, &near); break;
    }
    return near;
}

static Body random_body(RandomSpace *fixture, BodyId id) {
    enum { SHAPES = BODY_HEIGHTFIELD + 1 };
    Rng *rng = &fixture->rng;
    Body body = body_default();
    body.id = id;
    body.shape = (BodyShape)(id % SHAPES);
    body.moving = rng_chance(rng, 0.2f);
    if (rng_chance(rng, 0.5f)) body.pose.rotation = rng_rotation(rng);
    vec3s near = give_size(rng, &body, rng->seed % 3 == 0 && id <= SHAPES);
    body.pose.position =
        minus(random_space_point(fixture), oracle_turn(body.pose.rotation, point_from_vec3(near)));
    body.settled = body.pose;
    return body;
}

RandomSpace random_space_create(uint64_t seed) {
    RandomSpace fixture = {.rng = {seed, 0}, .space = space_create()};
    if (seed % 2) fixture.center = (Point){2e6, -5e4, 3e7};
    for (BodyId id = 1; id <= RANDOM_SPACE_BODIES; id++) {
        Body body = random_body(&fixture, id);
        if (space_add(fixture.space, &body) != GAIT_OK) abort();
        mesh_release(body.mesh);
    }
    for (size_t i = 0; i < RANDOM_SPACE_BODIES; i++)
        fixture.surfaces[i] = surface_of(space_body_at(fixture.space, i));
    return fixture;
}

void random_space_destroy(RandomSpace *fixture) {
    for (size_t i = 0; i < RANDOM_SPACE_BODIES; i++) surface_free(&fixture->surfaces[i]);
    space_destroy(fixture->space);
}

Point random_space_point(RandomSpace *fixture) {
    return point_add(fixture->center, rng_in_cube(&fixture->rng, 5));
}

Capsule random_space_capsule(RandomSpace *fixture) {
    Rng *rng = &fixture->rng;
    Capsule capsule = {.a = rng_in_cube(rng, 0.5f)};
    capsule.radius = rng_between(rng, 0.05f, 0.6f);
    capsule.b = capsule.a;
    if (rng_chance(rng, 0.8f)) capsule.b.y += rng_between(rng, 0, 1.2f);
    if (rng_chance(rng, 0.4f)) capsule.b = rng_in_cube(rng, 1);
    return capsule;
}

double random_space_separation(const RandomSpace *fixture, BodyId body, Point origin,
                               Capsule capsule, double limit) {
    Segment axis = {point_add(origin, capsule.a), point_add(origin, capsule.b)};
    double distance = limit + capsule.radius;
    for (const Surface *surface = fixture->surfaces;
         surface < fixture->surfaces + RANDOM_SPACE_BODIES; surface++)
        if (!body || surface->body->id == body)
            distance =
                surface_distance(surface, oracle_localize(&surface->body->pose, axis), distance);
    return distance - capsule.radius;
}
