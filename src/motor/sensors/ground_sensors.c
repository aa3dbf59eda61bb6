#include "motor/sensors/ground_sensors.h"

/* A surface whose normal has less than this along up is beside the character, not below it. */
#define MIN_UPWARD 0.05f

/* In metres: how far in from an edge its upper face is looked for, and by how long a ray. */
#define EDGE_INSET 0.002f
#define EDGE_RAY 0.02f

/* In metres: a one-way body that is this deep in a foot is being passed through. */
#define PASSING_DEPTH 0.01f

static bool faces_up(const Motor *motor, vec3s normal) {
    return glms_vec3_dot(normal, motor->axes.up) > MIN_UPWARD;
}

/* A hit on an edge names either of the faces that meet there. Gives it the upper one, by a short
 * ray down on to that. False if there is none. */
static bool find_upper_face(const Space *space, const Motor *motor, Hit *hit) {
    if (faces_up(motor, hit->face_normal)) return true;
    vec3s up = motor->axes.up, inward = glms_vec3_negate(vec3_flatten(hit->face_normal, up));
    vec3s above = vec3_add_scaled(glms_vec3_scale(inward, EDGE_INSET), up, EDGE_RAY / 2);
    Hit top;
    if (!space_cast_ray(space, point_add(hit->point, above), glms_vec3_negate(up), EDGE_RAY,
                        motor_query_filter(motor), &top))
        return false;
    hit->face_normal = top.face_normal;
    return faces_up(motor, top.face_normal);
}

bool motor_ground_below(const Space *space, const Motor *motor, float distance, GroundHit *ground) {
    if (motor->ground.kind != GROUND_NONE && motor->ground.body) {
        *ground = (GroundHit){0, motor->ground.normal};
        if (faces_up(motor, ground->normal)) return true;
    }
    bool found = false;
    vec3s down = glms_vec3_negate(motor->axes.up);
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        Hit hit;
        if (!space_cast_capsule(space, motor->position, capsule, down, distance,
                                motor_query_filter(motor), &hit) ||
            !faces_up(motor, hit.normal) || !find_upper_face(space, motor, &hit))
            continue;
        *ground = (GroundHit){hit.distance, hit.face_normal};
        distance = hit.distance;
        found = true;
    }
    return found;
}

float motor_one_way_reach(const Space *space, const Motor *motor) {
    if (!space_has_one_way_bodies(space) || !motor_grounded(motor)) return 0;
    Filter filter = motor_query_filter(motor);
    filter.gravity = NULL;
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule foot = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        if (glms_vec3_dot(glms_vec3_sub(foot.b, foot.a), motor->axes.up) < 0) foot.a = foot.b;
        foot = (Capsule){foot.a, foot.a, glm_max(foot.radius - PASSING_DEPTH, 0)};
        Hit hit;
        if (space_overlap_capsule(space, motor->position, foot, filter, &hit, 1))
            return PASSING_DEPTH;
    }
    return motor->step_base + motor->params.step_height + PASSING_DEPTH;
}

/* How far the plane of its ground is above its feet, at an offset from them. */
static float ground_rise(const Motor *motor, float right, float forward) {
    vec3s normal = axes_undo(&motor->axes, motor->ground.normal);
    bool stands = motor_grounded(motor) && normal.y > MIN_UPWARD;
    return stands ? (normal.z * forward - normal.x * right) / normal.y : 0;
}

bool motor_ground_at(const Space *space, const Motor *motor, float right, float forward,
                     float distance, GroundHit *ground) {
    const MotorShape *shape = &motor->shape;
    float head = 0;
    for (const Capsule *part = shape->capsules; part < shape->capsules + shape->count; part++)
        head = glm_max(head, glm_max(part->a.y, part->b.y));
    Point origin =
        point_add(motor->position, axes_apply(&motor->axes, vec3_of(right, head, -forward)));
    Filter filter = motor_query_filter(motor);
    if (space_has_one_way_bodies(space))
        filter.one_way_start = glm_max(
            head - ground_rise(motor, right, forward) - motor_one_way_reach(space, motor), 0);
    Hit hit;
    /* A ray that starts inside a wall has found no ground. */
    if (!space_cast_ray(space, origin, glms_vec3_negate(motor->axes.up), head + distance, filter,
                        &hit) ||
        hit.distance == 0)
        return false;
    *ground = (GroundHit){hit.distance - head, hit.normal};
    return true;
}

bool motor_ground_between(const Space *space, const Motor *motor, Span span, float distance,
                          vec3s *normal) {
    GroundHit front, back;
    bool has_front = motor_ground_at(space, motor, 0, span.offset, distance, &front);
    bool has_back = motor_ground_at(space, motor, 0, -span.offset, distance, &back);
    if (!has_front && !has_back) return false;
    if (!has_front || !has_back || fabsf(front.depth - back.depth) > span.ledge_depth) {
        *normal = !has_back || (has_front && front.depth < back.depth) ? front.normal : back.normal;
        return true;
    }
    vec3s sum = glms_vec3_add(front.normal, back.normal);
    vec3s line = axes_apply(&motor->axes, vec3_of(0, back.depth - front.depth, -2 * span.offset));
    if (span.follows_line) sum = vec3_flatten(sum, glms_vec3_normalize(line));
    *normal = glms_vec3_normalize(sum);
    return glms_vec3_norm2(sum) > 1e-12f;
}
