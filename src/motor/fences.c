#include "motor/fences.h"

#include "math/exact.h"

#include <stdlib.h>

typedef struct Fencing {
    Mover *mover;
    const Occupant *self;
    vec3s at; /* in the world, from the feet */
    float travel, climb;
    vec3s parting;
} Fencing;

/* A level direction that depends only on the pair, and is opposite for its two members. */
static vec3s arbitrary_parting(const Motor *motor, const Occupant *other) {
    SinCos heading = sincos_degrees((motor->id * 137.5) + (other->id * 137.5));
    vec3s direction = rotate(motor->frame, vec3_of((float)heading.cos, 0, (float)heading.sin));
    return motor->id < other->id ? direction : glms_vec3_negate(direction);
}

/* How far along a fence's normal the shape may come. False if it cannot come that far anyway. */
static inline bool room_before(Fencing *fencing, const Occupant *other, Separation apart,
                               float *room) {
    const Mover *mover = fencing->mover;
    if (mover->live) {
        *room = apart.gap + (mover->only ? -SKIN : OVERLAP_TOLERANCE);
        return *room < fencing->travel;
    }
    if (apart.gap < -OVERLAP_TOLERANCE) {
        vec3s away = vec3_flatten(apart.normal, mover->query.frame.y);
        away = glms_vec3_norm2(away) > 1e-6f ? glms_vec3_normalize(away)
                                             : arbitrary_parting(mover->motor, other);
        fencing->parting = vec3_add_scaled(fencing->parting, away, (SKIN - apart.gap) / 2);
    }
    *room = glm_max(apart.gap - SKIN, 0) / 2;
    /* What the solver lets pass adds up in a jammed pair, so a slight overlap takes it back. */
    if (apart.gap < -OVERLAP_TOLERANCE && apart.gap > -2 * OVERLAP_TOLERANCE)
        *room = -SOLVER_TOLERANCE;
    float rise = fabsf(glms_vec3_dot(apart.normal, mover->query.frame.y));
    /* There is no side to keep to while the axes nearly meet. */
    return *room <= fencing->travel + rise * fencing->climb &&
           apart.gap > -mover->motor->derived.min_radius;
}

static inline void fence_capsule(Fencing *fencing, int index, const Occupant *other,
                                 Separation apart) {
    Mover *mover = fencing->mover;
    const Capsule *own = &fencing->self->capsules[index];
    float room;
    if (!room_before(fencing, other, apart, &room)) return;
    /* Axes that cross have no side, but the overlap must not go unseen. */
    if (glms_vec3_norm2(apart.normal) == 0) apart.normal = arbitrary_parting(mover->motor, other);
    if (!array_reserve(&mover->fences, mover->fences.count + 1)) {
        mover->out_of_memory = true;
        return;
    }
    Fence *fence = &mover->fences.items[mover->fences.count++];
    float axis = glm_min(glms_vec3_dot(apart.normal, own->a), glms_vec3_dot(apart.normal, own->b));
    fence->normal = apart.normal;
    fence->offset = room - axis - glms_vec3_dot(apart.normal, fencing->at);
    fence->capsule = index;
    fence->character = other->id;
    fence->point = glms_vec3_add(apart.point, fencing->at);
}

static void fence_off(const Occupant *other, void *context) {
    Fencing *fencing = context;
    const Occupant *self = fencing->self;
    CharacterId only = fencing->mover->only;
    if (!occupants_collide(self, other) || (only && only != other->id)) return;
    vec3s offset = glms_vec3_sub(point_offset(self->position, other->position), fencing->at);
    for (int i = 0; i < self->count; i++)
        for (int j = 0; j < other->count; j++)
            fence_capsule(fencing, i, other,
                          capsule_separation(&self->capsules[i], &other->capsules[j], offset));
}

static inline void collect(Fencing *fencing, const Grid *grid, vec3s range) {
    vec3s low, high;
    occupant_bounds(fencing->self, &low, &high);
    for (int axis = 0; axis < 3; axis++) {
        low.raw[axis] += fencing->at.raw[axis] - range.raw[axis];
        high.raw[axis] += fencing->at.raw[axis] + range.raw[axis];
    }
    fencing->mover->fences.count = 0;
    grid_visit(grid, fencing->self->position, &low, &high, fence_off, fencing);
}

vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb) {
    const Occupant *self = &grid->occupants.items[mover->motor->cache.slot];
    Fencing fencing = {mover, self, .travel = travel, .climb = climb};
    vec3s vertical = glms_vec3_scale(glms_vec3_abs(mover->query.frame.y), 2 * climb);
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
    Occupant self;
    occupant_set(&self, mover->motor);
    Fencing fencing = {mover, &self, .at = mover_world(mover, at), .travel = reach};
    collect(&fencing, mover->live, glms_vec3_fill(reach + SKIN));
    /* The order of visits depends on when the grid was built, and no result may. */
    if (mover->fences.count > 1)
        qsort(mover->fences.items, mover->fences.count, sizeof(Fence), compare_fences);
}
