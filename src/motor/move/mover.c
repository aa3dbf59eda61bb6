#include "motor/move/mover.h"

bool mover_init(Mover *mover) {
    *mover = (Mover){.nearby = nearby_create()};
    return mover->nearby && array_reserve(&mover->contacts, 64) && array_reserve(&mover->rests, 64);
}

void mover_free(Mover *mover) {
    nearby_destroy(mover->nearby);
    memory_free(mover->contacts.items);
    memory_free(mover->rests.items);
    memory_free(mover->blockages.items);
    memory_free(mover->backups.items);
    fencing_free(&mover->ahead);
    fencing_free(&mover->around);
}

void mover_begin(Mover *mover, const Space *space, Motor *motor) {
    mover->space = space;
    mover->motor = motor;
    mover->skin = motor->tight ? TIGHT_SKIN : SKIN;
    mover->query.layers = motor->params.solid_layers;
    mover->query.ignored = motor->ignored_body;
    mover->query.also_ignored = motor_filter(motor).also_ignored;
    mover->query.velocity = &motor->velocity;
    mover->query.rewind = 0;
    mover->movers = motor_penetrated(motor) ? MOVERS_YIELDING : MOVERS_SOLID;
    mover_forget_crush(mover);
    mover->live = NULL;
    mover->steered = mover->slowed = false;
    mover->moving_walls.count = 0;
    mover->only = 0;
    mover->fences.count = 0;
    mover_reorient(mover);
}

static __attribute__((noinline)) void lean(Mover *mover) {
    const Motor *motor = mover->motor;
    Frame *frame = &mover->query.frame;
    frame->y = glms_vec3_negate(motor->gravity_direction);
    bool right_is_level = fabsf(glms_vec3_dot(motor->axes.right, frame->y)) < 0.7f;
    vec3s across = right_is_level ? motor->axes.right : motor->axes.up;
    frame->x = glms_vec3_normalize(vec3_flatten(across, frame->y));
    frame->z = glms_vec3_cross(frame->x, frame->y);
    const Frame own = {.x = frame_inward(frame, motor->axes.right),
                       .y = frame_inward(frame, motor->axes.up),
                       .z = frame_inward(frame, glms_vec3_negate(motor->axes.forward))};
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *capsule = &motor->shape.capsules[i];
        mover->leaning[i] = (Capsule){frame_outward(&own, capsule->a),
                                      frame_outward(&own, capsule->b), capsule->radius};
    }
    mover->capsules = mover->leaning;
    mover->erect = false;
    /* A long body tilted to a flight of stairs meets the next step level with its feet. */
    if (!motor->derived.upright && own.y.y > 0.5f) mover->rise = own.y;
}

/* Any level axes serve for a shape that is the same all round. */
static inline bool may_take_world_axes(const Motor *motor) {
    return motor->derived.upright && vec3_equal(motor->axes.up, vec3_of(0, 1, 0)) &&
           vec3_equal(motor->gravity_direction, vec3_of(0, -1, 0));
}

void mover_reorient(Mover *mover) {
    static const Frame world = {.x = {{1, 0, 0}}, .y = {{0, 1, 0}}, .z = {{0, 0, 1}}};
    const Motor *motor = mover->motor;
    const Axes *axes = &motor->axes;
    NearbyQuery *query = &mover->query;
    mover->capsules = motor->shape.capsules;
    mover->erect = motor->derived.upright;
    mover->rise = vec3_of(0, 1, 0);
    query->aligned = may_take_world_axes(motor);
    if (query->aligned)
        query->frame = world;
    else if (motor_opposes_gravity(motor))
        query->frame = (Frame){.x = axes->right, axes->up, glms_vec3_negate(axes->forward)};
    else
        lean(mover);
    query->frame.origin = motor->position;
    query->shape = mover->capsules;
    query->capsule_count = motor->shape.count;
}

void mover_advance(Mover *mover, vec3s to) {
    vec3s move = mover_world(mover, to);
    Motor *motor = mover->motor;
    mover->query.frame.origin = motor->position = point_add(motor->position, move);
    motor->cache.resting = motor->cache.stood = motor->cache.rides_alone = false;
    for (size_t i = 0; i < mover->fences.count; i++)
        mover->fences.items[i].offset += glms_vec3_dot(mover->fences.items[i].normal, move);
}
