#include "motor/depenetration/enclosure.h"

#include <string.h>

/* Down is chosen only if it is over three times as near as any other way out. */
#define DOWN_LENGTH 0.3f

/* The cosine of 45 degrees. */
#define D 0.70710678f
#define RING(level, y)                                                                             \
    {{level, y, 0}}, {{-(level), y, 0}}, {{0, y, level}}, {{0, y, -(level)}},                      \
        {{D * (level), y, D * (level)}}, {{-D * (level), y, D * (level)}},                         \
        {{D * (level), y, -D * (level)}}, {                                                        \
        { -D *(level), y, -D *(level) }                                                            \
    }

const vec3s escape_directions[] = {{{0, 1, 0}}, RING(1, 0), {{0, -DOWN_LENGTH, 0}}, RING(D, D)};

enum { UP = 0, FIRST_LEVEL = 1, LEVEL_COUNT = 8, DOWN = FIRST_LEVEL + LEVEL_COUNT };

/* In metres: a surface that is this near to where a ray ended is that one. */
#define SAME_SURFACE 0.01f

/* The flood fill has this many cells along a side, each this many radii wide, so that any
 * gap that the character could walk through has a row of cells in it. It reaches 16 m for a
 * person; anything larger is a place to play in, such as a dome for the sky. */
#define FLOOD_CELLS 64
#define CELL_RADII 1.45f

static vec3s world_direction(const Motor *motor, int index) {
    return rotate(motor->frame, glms_vec3_normalize(escape_directions[index]));
}

static Point middle_of(const Motor *motor) {
    const Capsule *first = motor->shape.capsules;
    return point_add(motor->position,
                     axes_apply(&motor->axes, glms_vec3_center(first->a, first->b)));
}

static Point middle_at(const MoveContext *context, vec3s at) {
    return point_add(middle_of(context->motor), to_world(context, at));
}

/* Its distance is infinite, and its body zero, if the ray meets nothing. */
static Hit cast_ray(const Space *space, const Motor *motor, Point from, vec3s direction,
                    float limit) {
    Hit hit = {.distance = INFINITY};
    space_cast_ray(space, from, direction, limit, motor_filter(motor), &hit);
    return hit;
}

static Hit cast_along(const Space *space, const Motor *motor, int index) {
    return cast_ray(space, motor, middle_of(motor), world_direction(motor, index), INFINITY);
}

void enclosure_record(const Space *space, Motor *motor) {
    if (motor->body_appeared) return;
    motor->body_appeared = true;
    for (int i = 0; i < MOTOR_ENCLOSURE_RAYS; i++)
        motor->ray_distances[i] = cast_along(space, motor, i).distance;
}

void enclosure_forget(Motor *motor) {
    motor->body_appeared = false;
    memset(motor->ray_distances, 0, sizeof motor->ray_distances);
}

bool mesh_surrounds(const MoveContext *context, const Body *mesh, const Pose *pose, vec3s at) {
    for (int i = FIRST_LEVEL; i < FIRST_LEVEL + LEVEL_COUNT; i++)
        if (!space_ray_meets(context->space, mesh, pose, middle_at(context, at),
                             world_direction(context->motor, i)))
            return false;
    return true;
}

static bool changes_side(const MoveContext *context, const Body *mesh, vec3s from, vec3s direction,
                         float distance) {
    return space_ray_changes_side(context->space, mesh, &mesh->pose, middle_at(context, from),
                                  direction, distance);
}

bool mesh_lies_between(const MoveContext *context, const Body *mesh, vec3s at) {
    vec3s offset = to_world(context, at);
    return changes_side(context, mesh, glms_vec3_zero(), glms_vec3_normalize(offset),
                        glms_vec3_norm(offset));
}

bool enclosure_is_left(const MoveContext *context, const Body *mesh, int ray, vec3s at) {
    vec3s direction = world_direction(context->motor, ray);
    float rest = context->motor->ray_distances[ray] - SAME_SURFACE -
                 glms_vec3_dot(to_world(context, at), direction);
    return mesh_lies_between(context, mesh, at) &&
           !changes_side(context, mesh, at, direction, rest);
}

bool enclosure_keeps_ground(const MoveContext *context, vec3s at) {
    const Motor *motor = context->motor;
    return motor->ray_distances[DOWN] == INFINITY ||
           cast_ray(context->space, motor, middle_at(context, at), world_direction(motor, DOWN),
                    INFINITY)
               .body;
}

/* The mesh that a ray leaves on its way to what it used to meet, or NULL. A ray that goes in and
 * out again has passed some other object. One whose old surface has gone shows a wall that has
 * moved. */
static const Body *mesh_left_along(const MoveContext *context, int index) {
    const Motor *motor = context->motor;
    const Space *space = context->space;
    float before = motor->ray_distances[index] - SAME_SURFACE;
    vec3s direction = world_direction(motor, index);
    Hit hit = cast_along(space, motor, index);
    const Body *body = hit.distance < before ? space_find(space, hit.body) : NULL;
    if (!body || shape_is_convex(body->shape) || body->one_way ||
        !changes_side(context, body, glms_vec3_zero(), direction, before))
        return NULL;
    if (before == INFINITY) return body;
    Point near_old = point_along(middle_of(motor), direction, before);
    return cast_ray(space, motor, near_old, direction, 2 * SAME_SURFACE).body ? body : NULL;
}

/* Floods the level plane through the middle of the shape, and gives whether that stays in bounds.
 */
static bool is_walled_in(const MoveContext *context) {
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}; /* as the first four level */
    const Motor *motor = context->motor;
    const int centre = FLOOD_CELLS / 2;
    float cell = CELL_RADII * motor->derived.min_radius;
    bool reached[FLOOD_CELLS][FLOOD_CELLS] = {0};
    uint8_t pending[FLOOD_CELLS * FLOOD_CELLS][2] = {{centre, centre}};
    reached[centre][centre] = true;
    for (size_t count = 1; count > 0;) {
        count--;
        int x = pending[count][0], z = pending[count][1];
        if (x == 0 || z == 0 || x == FLOOD_CELLS - 1 || z == FLOOD_CELLS - 1) return false;
        vec3s offset = vec3_of((float)(x - centre) * cell, 0, (float)(z - centre) * cell);
        Point from = point_add(middle_of(motor), rotate(motor->frame, offset));
        for (int i = 0; i < 4; i++) {
            int next_x = x + steps[i][0], next_z = z + steps[i][1];
            vec3s direction = world_direction(motor, FIRST_LEVEL + i);
            if (reached[next_x][next_z] ||
                cast_ray(context->space, motor, from, direction, cell + SAME_SURFACE).body)
                continue;
            reached[next_x][next_z] = true;
            pending[count][0] = (uint8_t)next_x, pending[count++][1] = (uint8_t)next_z;
        }
    }
    return true;
}

/* A mesh that is new on at least half of its sides. The others may be old walls that it abuts. A
 * door that has shut is new on too few. */
static const Body *new_mesh_around(const MoveContext *context) {
    const Body *meshes[LEVEL_COUNT];
    for (int i = 0; i < LEVEL_COUNT; i++) {
        meshes[i] = mesh_left_along(context, FIRST_LEVEL + i);
        int sides = 0;
        for (int earlier = 0; earlier <= i; earlier++) sides += meshes[earlier] == meshes[i];
        if (meshes[i] && sides == LEVEL_COUNT / 2) return meshes[i];
    }
    return NULL;
}

/* The ground that it stood on has gone, and a new surface overhead is nearer than any below. */
static const Body *new_ground_above(const MoveContext *context) {
    const Motor *motor = context->motor;
    const Space *space = context->space;
    float below = cast_along(space, motor, DOWN).distance;
    bool lost_ground =
        motor_grounded(motor) && below > motor->ray_distances[DOWN] + motor->derived.extent;
    return lost_ground && cast_along(space, motor, UP).distance < below
               ? mesh_left_along(context, UP)
               : NULL;
}

const Body *enclosure_find(const MoveContext *context) {
    const Body *around = new_mesh_around(context);
    return around && is_walled_in(context) ? around : new_ground_above(context);
}
