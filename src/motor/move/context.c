#include "motor/move/context.h"

#define USUAL_CONTACTS 64

/* The cosine of 60 degrees. A long body that is tilted further measures steps against gravity. */
#define MAX_STEP_AXIS_TILT 0.5f

bool context_init(MoveContext *context) {
    *context = (MoveContext){.nearby = nearby_create()};
    return context->nearby && array_reserve(&context->contacts, USUAL_CONTACTS) &&
           array_reserve(&context->hits, USUAL_CONTACTS) &&
           array_reserve(&context->spare_contacts, USUAL_CONTACTS);
}

void context_free(MoveContext *context) {
    nearby_destroy(context->nearby);
    memory_free(context->contacts.items);
    memory_free(context->hits.items);
    memory_free(context->spare_contacts.items);
    memory_free(context->one_way.passing.items);
    memory_free(context->wait_requests.items);
    memory_free(context->backups.items);
    plane_batch_free(&context->batch_planes);
    plane_batch_free(&context->single_planes);
}

void context_begin(MoveContext *context, const Space *space, Motor *motor) {
    context->space = space;
    context->motor = motor;
    context->skin = motor->tight ? TIGHT_SKIN : SKIN;
    context->query.layers = motor->params.solid_layers;
    context->query.ignored = motor->ignored_body;
    context->query.also_ignored = motor_filter(motor).also_ignored;
    context->query.velocity = &motor->velocity;
    context->query.rewind = 0;
    context->moving_bodies = motor_penetrated(motor) ? MOVING_BODIES_YIELD : MOVING_BODIES_SOLID;
    context_forget_crush(context);
    context->live_grid = NULL;
    context->steered = context->slowed = false;
    context->moving_walls.count = 0;
    context->only_character = 0;
    context->filter.ignores = NULL;
    context->separating.count = 0;
    context->one_way.present = space_has_one_way_bodies(space);
    if (context->one_way.present) context->one_way.axes = motor->axes;
    context_reorient(context);
}

/* For a motor whose up is not against gravity: the frame, and the shape in it. */
static __attribute__((noinline)) void orient_tilted(MoveContext *context) {
    const Motor *motor = context->motor;
    Frame *frame = &context->query.frame;
    frame->y = glms_vec3_negate(motor->gravity_direction);
    bool right_is_level = fabsf(glms_vec3_dot(motor->axes.right, frame->y)) < GLM_SQRT1_2f;
    vec3s across = right_is_level ? motor->axes.right : motor->axes.up;
    frame->x = glms_vec3_normalize(vec3_flatten(across, frame->y));
    frame->z = glms_vec3_cross(frame->x, frame->y);
    const Frame own = {.x = frame_inward(frame, motor->axes.right),
                       .y = frame_inward(frame, motor->axes.up),
                       .z = frame_inward(frame, glms_vec3_negate(motor->axes.forward))};
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *capsule = &motor->shape.capsules[i];
        context->tilted_capsules[i] = (Capsule){frame_outward(&own, capsule->a),
                                                frame_outward(&own, capsule->b), capsule->radius};
    }
    context->capsules = context->tilted_capsules;
    context->is_vertical = false;
    /* A long body tilted to a flight of stairs meets the next step level with its feet. */
    if (!motor->derived.upright && own.y.y > MAX_STEP_AXIS_TILT) context->step_axis = own.y;
}

/* Any level axes serve for a shape that is the same all round. */
static inline bool may_take_world_axes(const Motor *motor) {
    return motor->derived.upright && vec3_equal(motor->axes.up, vec3_of(0, 1, 0)) &&
           vec3_equal(motor->gravity_direction, vec3_of(0, -1, 0));
}

void context_reorient(MoveContext *context) {
    static const Frame world = {.x = {{1, 0, 0}}, .y = {{0, 1, 0}}, .z = {{0, 0, 1}}};
    const Motor *motor = context->motor;
    const Axes *axes = &motor->axes;
    NearbyQuery *query = &context->query;
    context->capsules = motor->shape.capsules;
    context->is_vertical = motor->derived.upright;
    context->step_axis = vec3_of(0, 1, 0);
    query->aligned = may_take_world_axes(motor);
    if (query->aligned)
        query->frame = world;
    else if (motor_opposes_gravity(motor))
        query->frame = (Frame){.x = axes->right, axes->up, glms_vec3_negate(axes->forward)};
    else
        orient_tilted(context);
    query->frame.origin = motor->position;
    query->shape = context->capsules;
    query->capsule_count = motor->shape.count;
}

void context_advance(MoveContext *context, vec3s to) {
    vec3s move = to_world(context, to);
    Motor *motor = context->motor;
    context->query.frame.origin = motor->position = point_add(motor->position, move);
    motor->cache.resting = motor->cache.rides_alone = false;
    if (context->one_way.present) context->one_way.axes = motor->axes;
    for (size_t i = 0; i < context->separating.count; i++)
        context->separating.items[i].offset +=
            glms_vec3_dot(context->separating.items[i].normal, move);
}
