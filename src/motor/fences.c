#include "motor/fences.h"

#include "math/exact.h"

#include <stdlib.h>

Separation capsule_separation(Capsule first, Capsule second, vec3s offset) {
    vec3s start = glms_vec3_add(second.a, offset), apart = glms_vec3_sub(first.a, start);
    vec3s d1 = glms_vec3_sub(first.b, first.a), d2 = glms_vec3_sub(second.b, second.a);
    float length1 = glms_vec3_norm2(d1), length2 = glms_vec3_norm2(d2),
          both = glms_vec3_dot(d1, d2);
    float along1 = glms_vec3_dot(d1, apart), along2 = glms_vec3_dot(d2, apart);
    float skew = length1 * length2 - both * both;
    float s = skew > 1e-6f * length1 * length2
                  ? glm_clamp_zo((both * along2 - length2 * along1) / skew)
                  : 0;
    float t = length2 > 0 ? glm_clamp_zo((both * s + along2) / length2) : 0;
    s = length1 > 0 ? glm_clamp_zo((both * t - along1) / length1) : 0;
    vec3s between = vec3_add_scaled(vec3_add_scaled(apart, d1, s), d2, -t);
    float distance = glms_vec3_norm(between);
    vec3s normal = distance > 1e-5f ? glms_vec3_divs(between, distance) : glms_vec3_zero();
    return (Separation){normal,
                        vec3_add_scaled(vec3_add_scaled(start, d2, t), normal, second.radius),
                        distance - first.radius - second.radius};
}

static bool ignores(const Motor *motor, const Motor *other) {
    return motor->ignored_character == other->id || motor->attached_character == other->id;
}

bool motors_collide(const Motor *a, const Motor *b) {
    return a->id != b->id && motor_collides_with_characters(a) &&
           motor_collides_with_characters(b) && !ignores(a, b) && !ignores(b, a);
}

typedef struct Fencing {
    Mover *mover;
    vec3s at; /* in the world, from the feet */
    float travel, climb;
    vec3s parting;
} Fencing;

/* A level direction that depends only on the pair, and is opposite for its two members. */
static vec3s arbitrary_parting(const Motor *motor, const Motor *other) {
    SinCos heading = sincos_degrees((motor->id * 137.5) + (other->id * 137.5));
    vec3s direction = rotate(motor->frame, vec3_of((float)heading.cos, 0, (float)heading.sin));
    return motor->id < other->id ? direction : glms_vec3_negate(direction);
}

/* How far along a fence's normal the shape may come. False if it cannot come that far anyway. */
static bool room_before(Fencing *fencing, const Motor *other, Separation apart, float *room) {
    const Mover *mover = fencing->mover;
    if (mover->live) {
        *room = apart.gap + (mover->only ? -SKIN : OVERLAP_TOLERANCE);
        return *room < fencing->travel;
    }
    if (apart.gap < -OVERLAP_TOLERANCE) {
        vec3s away = vec3_flatten(apart.normal, mover->frame.y);
        away = glms_vec3_norm2(away) > 1e-6f ? glms_vec3_normalize(away)
                                             : arbitrary_parting(mover->motor, other);
        fencing->parting = vec3_add_scaled(fencing->parting, away, (SKIN - apart.gap) / 2);
    }
    *room = glm_max(apart.gap - SKIN, 0) / 2;
    float rise = fabsf(glms_vec3_dot(apart.normal, mover->frame.y));
    /* There is no side to keep to while the axes nearly meet. */
    return *room <= fencing->travel + rise * fencing->climb &&
           apart.gap > -mover->motor->derived.min_radius;
}

static void fence_off(const Occupant *occupant, void *context) {
    Fencing *fencing = context;
    Mover *mover = fencing->mover;
    const Motor *motor = mover->motor, *other = occupant->motor;
    if (!motors_collide(motor, other) || (mover->only && mover->only != other->id)) return;
    vec3s offset = glms_vec3_sub(point_offset(motor->position, occupant->position), fencing->at);
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule own = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        for (int j = 0; j < other->shape.count; j++) {
            Capsule theirs = axes_capsule(&occupant->axes, other->shape.capsules[j]);
            Separation apart = capsule_separation(own, theirs, offset);
            vec3s normal = apart.normal;
            float room;
            if (!room_before(fencing, other, apart, &room) || glms_vec3_norm2(normal) == 0)
                continue;
            float axis = glm_min(glms_vec3_dot(normal, own.a), glms_vec3_dot(normal, own.b));
            Fence fence = {normal, room - axis - glms_vec3_dot(normal, fencing->at), i, other->id,
                           glms_vec3_add(apart.point, fencing->at)};
            mover->out_of_memory |= !array_push(&mover->fences, fence);
        }
    }
}

static void collect(Fencing *fencing, const Grid *grid, vec3s range) {
    const Motor *motor = fencing->mover->motor;
    Occupant self = occupant_of(motor);
    fencing->mover->fences.count = 0;
    grid_visit(grid, point_add(motor->position, fencing->at), glms_vec3_sub(self.low, range),
               glms_vec3_add(self.high, range), fence_off, fencing);
}

vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb) {
    Fencing fencing = {.mover = mover, .travel = travel, .climb = climb};
    vec3s vertical = glms_vec3_scale(glms_vec3_abs(mover->frame.y), 2 * climb);
    collect(&fencing, grid, glms_vec3_adds(vertical, 2 * travel + SKIN));
    return fencing.parting;
}

static int compare_fences(const void *left, const void *right) {
    const Fence *a = left, *b = right;
    if (a->character != b->character) return a->character < b->character ? -1 : 1;
    if (a->capsule != b->capsule) return a->capsule - b->capsule;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void fences_around(Mover *mover, vec3s at, float reach) {
    Fencing fencing = {.mover = mover, .at = mover_world(mover, at), .travel = reach};
    collect(&fencing, mover->live, glms_vec3_fill(reach));
    /* The order of visits depends on when the grid was built, and no result may. */
    if (mover->fences.count > 1)
        qsort(mover->fences.items, mover->fences.count, sizeof(Fence), compare_fences);
}
