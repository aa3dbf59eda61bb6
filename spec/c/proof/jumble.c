#include "jumble.h"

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

static Mesh *random_soup(Dice *dice, vec3s middle, bool vast) {
    vec3s corners[3 * SOUP_TRIANGLES];
    for (vec3s *at = corners; at < corners + COUNT_OF(corners); at += 3) {
        vec3s center = glms_vec3_add(middle, dice_in_cube(dice, 4));
        float size = vast && at == corners ? 2000 : dice_between(dice, 0.05f, 1.2f);
        vec3s u = dice_in_cube(dice, size), v = dice_in_cube(dice, size);
        if (dice_chance(dice, 0.15f)) v = vec3_add_scaled(glms_vec3_scale(u, 0.3f), v, 1e-5f);
        if (dice_chance(dice, 0.2f)) u.y = v.y = 0;
        if (dice_chance(dice, 0.2f)) u.x = u.z = 0;
        at[0] = glms_vec3_add(center, u);
        at[1] = glms_vec3_add(center, v);
        at[2] = glms_vec3_sub(center, glms_vec3_add(u, v));
    }
    return mesh_of_corners(corners, SOUP_TRIANGLES);
}

static Mesh *random_hull(Dice *dice, vec3s half_size) {
    vec3s points[40];
    size_t count = 8 + dice_below(dice, COUNT_OF(points) - 8);
    for (size_t i = 0; i < count; i++)
        points[i] = dice_in_box(dice, glms_vec3_negate(half_size), half_size);
    Mesh *hull;
    if (hull_create(points, count, &hull, &(Text){0})) abort();
    return hull;
}

/* Sets `middle` to a point that is about on its surface. */
static Mesh *random_heightfield(Dice *dice, bool vast, vec3s *middle) {
    enum { MAX_SIDE = 20 };
    float heights[MAX_SIDE * MAX_SIDE], spacing = vast ? 300 : dice_between(dice, 0.1f, 0.6f);
    bool holes[MAX_SIDE * MAX_SIDE];
    size_t columns = 3 + dice_below(dice, MAX_SIDE - 2), rows = 3 + dice_below(dice, MAX_SIDE - 2);
    float roughness = dice_chance(dice, 0.2f) ? 0 : 0.5f;
    for (size_t i = 0; i < columns * rows; i++) {
        heights[i] = dice_between(dice, -roughness, roughness);
        holes[i] = i > 2 * columns && dice_chance(dice, 0.05f);
    }
    *middle = vec3_of((float)(columns >> 1) * spacing, 0, (float)(rows >> 1) * spacing);
    Mesh *field;
    if (heightfield_create(&(HeightfieldDef){heights, holes, columns * rows, columns, spacing},
                           &field, &(Text){0}))
        abort();
    return field;
}

/* Gives a point of the body that should be near the jumble's middle. */
static vec3s give_size(Dice *dice, Body *body, bool vast) {
    vec3s near = vec3_of(0, 0, 0);
    body->half_size = dice_in_box(dice, glms_vec3_broadcast(0.005f), glms_vec3_broadcast(1.5f));
    body->radius = dice_between(dice, 0.05f, 1.5f);
    body->height = dice_between(dice, 0.01f, 3);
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
        if (dice->seed % 4 == 1) near = vec3_of(5000, 0, 5000);
        body->mesh = random_soup(dice, near, vast);
        break;
    case BODY_HULL: body->mesh = random_hull(dice, glms_vec3_adds(body->half_size, 0.1f)); break;
    case BODY_HEIGHTFIELD: body->mesh = random_heightfield(dice, vast, &near); break;
    }
    return near;
}

static Body random_body(Jumble *jumble, BodyId id) {
    enum { SHAPES = BODY_HEIGHTFIELD + 1 };
    Dice *dice = &jumble->dice;
    Body body = body_default();
    body.id = id;
    body.shape = (BodyShape)(id % SHAPES);
    body.moving = dice_chance(dice, 0.2f);
    if (dice_chance(dice, 0.5f)) body.pose.rotation = dice_rotation(dice);
    vec3s near = give_size(dice, &body, dice->seed % 3 == 0 && id <= SHAPES);
    body.pose.position =
        minus(jumble_point(jumble), oracle_turn(body.pose.rotation, point_from_vec3(near)));
    body.settled = body.pose;
    return body;
}

Jumble jumble_create(uint64_t seed) {
    Jumble jumble = {.dice = {seed, 0}, .space = space_create()};
    if (seed % 2) jumble.center = (Point){2e6, -5e4, 3e7};
    for (BodyId id = 1; id <= JUMBLE_BODIES; id++) {
        Body body = random_body(&jumble, id);
        if (space_add(jumble.space, &body) != GAIT_OK) abort();
        mesh_release(body.mesh);
    }
    for (size_t i = 0; i < JUMBLE_BODIES; i++)
        jumble.surfaces[i] = surface_of(space_body_at(jumble.space, i));
    return jumble;
}

void jumble_destroy(Jumble *jumble) {
    for (size_t i = 0; i < JUMBLE_BODIES; i++) surface_free(&jumble->surfaces[i]);
    space_destroy(jumble->space);
}

Point jumble_point(Jumble *jumble) {
    return point_add(jumble->center, dice_in_cube(&jumble->dice, 5));
}

Capsule jumble_capsule(Jumble *jumble) {
    Dice *dice = &jumble->dice;
    Capsule capsule = {.a = dice_in_cube(dice, 0.5f)};
    capsule.radius = dice_between(dice, 0.05f, 0.6f);
    capsule.b = capsule.a;
    if (dice_chance(dice, 0.8f)) capsule.b.y += dice_between(dice, 0, 1.2f);
    if (dice_chance(dice, 0.4f)) capsule.b = dice_in_cube(dice, 1);
    return capsule;
}

double jumble_gap(const Jumble *jumble, BodyId body, Point origin, Capsule capsule, double limit) {
    Segment axis = {point_add(origin, capsule.a), point_add(origin, capsule.b)};
    double distance = limit + capsule.radius;
    for (const Surface *surface = jumble->surfaces; surface < jumble->surfaces + JUMBLE_BODIES;
         surface++)
        if (!body || surface->body->id == body)
            distance =
                surface_distance(surface, oracle_localize(&surface->body->pose, axis), distance);
    return distance - capsule.radius;
}
