#include "motor/crowd/bodies.h"

#include "motor/crowd/queries.h"
#include "motor/depenetration/enclosure.h"
#include "motor/neighbours/grid.h"

/* In metres: the ground under a character is near it, for all its skin and any slope. */
#define NEAR_MARGIN 0.1f

typedef struct Change {
    const Crowd *crowd;
    const Body *body;
} Change;

static void record_enclosure(const Proxy *proxy, void *context) {
    const Change *change = context;
    Motor *motor = proxy->motor;
    const Body *body = change->body;
    if (!motor->params.use_collision || motor->placed || !motor_meets(motor, body)) return;
    /* One that is being crushed stays so, unless the body is of a kind that is never inside it, and
     * would otherwise be taken for another crusher. */
    if (motor_penetrated(motor) && (!body->moving || body->crushes || body_is_dynamic(body)))
        return;
    if (body_bounds_distance(body, &body->settled, motor->position) <=
        motor->derived.extent + NEAR_MARGIN)
        enclosure_record(change->crowd->space, motor);
}

/* From its origin to the farthest corner of its bounds. */
static float bounding_radius(const Body *body) {
    vec3s low, high;
    body_bounds(body, &low, &high);
    return glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(low), glms_vec3_abs(high)));
}

static void visit_nearby(Crowd *crowd, const Body *body, Visit *visit, void *context) {
    Aabb around = aabb_expanded(aabb_of_point(float4_splat(0)),
                                float4_splat(bounding_radius(body) + NEAR_MARGIN));
    crowd_visit(crowd, body->settled.position, around, glms_vec3_zero(), visit, context);
}

/* Before a body comes to be, or ceases to be, where it has settled. */
static void record_enclosures_near(Crowd *crowd, const Body *body) {
    if (body->trigger || body->one_way || !body->layer || fields_first_invalid(body_fields, body) ||
        body_check_shape(body, NULL))
        return;
    visit_nearby(crowd, body, record_enclosure, &(Change){crowd, body});
}

GaitStatus crowd_add_body(Crowd *crowd, const Body *body) {
    record_enclosures_near(crowd, body);
    return space_add(crowd->space, body);
}

/* How far a box, sphere, capsule or cylinder reaches along a unit vector in its own frame. */
static float support_distance(const Body *body, vec3s direction) {
    vec3s share = glms_vec3_abs(direction);
    if (body->shape == BODY_BOX) return glms_vec3_dot(share, body->half_size);
    if (body->shape == BODY_SPHERE) return body->radius;
    if (body->shape == BODY_CAPSULE)
        return body->radius + share.y * (body->height / 2 - body->radius);
    return body->radius * sqrtf(share.x * share.x + share.z * share.z) + share.y * body->height / 2;
}

typedef struct Rider {
    Motor *motor;
    float rise; /* metres along its up, of the plane that it stands on */
} Rider;

typedef struct Resize {
    const Body *before, *after;
    ARRAY(Rider) riders;
    bool failed;
} Resize;

static void find_rider(const Proxy *proxy, void *context) {
    Resize *resize = context;
    const Motor *motor = proxy->motor;
    float flatness = glms_vec3_dot(motor->ground.normal, motor->axes.up);
    if (!motor_grounded(motor) || motor->placed || motor->ground.body != resize->before->id ||
        flatness <= 0)
        return;
    vec3s normal = unrotate(resize->before->settled.rotation, motor->ground.normal);
    float growth =
        support_distance(resize->after, normal) - support_distance(resize->before, normal);
    if (growth != 0)
        resize->failed |= !array_push(&resize->riders, ((Rider){proxy->motor, growth / flatness}));
}

/* Along its up. It keeps its ground, and so neither takes off nor lands. */
static void shift(Motor *motor, float distance) {
    vec3s move = glms_vec3_scale(motor->axes.up, distance);
    motor->position = point_add(motor->position, move);
    motor->ground.point = point_add(motor->ground.point, move);
    grid_note_change(motor);
}

static void lift(Crowd *crowd, Motor *motor, float rise) {
    Hit hit;
    bool is_blocked = motor_cast(crowd, motor, motor->position, motor->axes.up, rise + SKIN, &hit);
    shift(motor, is_blocked ? fmaxf(hit.distance - SKIN, 0) : rise);
}

/* A curved surface falls away below the plane that touches it, so it is looked for further down. */
static void set_down(Crowd *crowd, Motor *motor, float rise, float depth) {
    Hit hit;
    if (motor_cast(crowd, motor, motor->position, glms_vec3_negate(motor->axes.up),
                   fabsf(rise) + depth, &hit) &&
        hit.distance > SKIN && (hit.body == motor->ground.body || hit.distance <= fabsf(rise)))
        shift(motor, SKIN - hit.distance);
}

static GaitStatus resize_under_riders(Crowd *crowd, const Body *old, const Body *body) {
    Resize resize = {old, .after = body};
    float depth = bounding_radius(old);
    visit_nearby(crowd, old, find_rider, &resize);
    Rider *riders = resize.riders.items;
    size_t count = resize.failed ? 0 : resize.riders.count;
    for (size_t i = 0; i < count; i++)
        if (riders[i].rise > 0) lift(crowd, riders[i].motor, riders[i].rise);
    record_enclosures_near(crowd, body);
    GaitStatus status = resize.failed ? GAIT_NO_MEMORY : space_update(crowd->space, body);
    for (size_t i = 0; i < count; i++) set_down(crowd, riders[i].motor, riders[i].rise, depth);
    memory_free(riders);
    return status;
}

GaitStatus crowd_update_body(Crowd *crowd, const Body *body) {
    const Body *old = space_find(crowd->space, body->id);
    if (!old) return GAIT_STALE;
    if (!poses_equal(&old->settled, &body->settled) || old->layer != body->layer ||
        old->one_way != body->one_way || old->mesh != body->mesh) {
        record_enclosures_near(crowd, old);
        record_enclosures_near(crowd, body);
    } else if (!bodies_have_same_shape(old, body)) {
        return resize_under_riders(crowd, old, body);
    }
    return space_update(crowd->space, body);
}

void crowd_remove_body(Crowd *crowd, BodyId id) {
    const Body *body = space_find(crowd->space, id);
    /* A mesh may be making way for a new export of itself, whose walls are then not new. */
    if (body && !shape_is_convex(body->shape)) record_enclosures_near(crowd, body);
    space_remove(crowd->space, id);
}
