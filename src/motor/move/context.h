/* What one thread needs to move one motor at a time.
 *
 * It has a frame whose origin is at the feet, with +Y against gravity. Every vector that a function
 * with a context takes or gives is in that frame, unless it says otherwise. So a position is also
 * the move that leads to it, and floats stay small however far from the world's origin it is.
 *
 * `contacts` and `hits` are working space. A function whose context is not const may overwrite
 * both.
 */
#pragma once

#include "motor/move/solver.h"
#include "motor/neighbours/plane_batch.h"

/* The longest move checked in one go, as a fraction of the thinnest radius. The axis then cannot
 * reach a surface, so each plane faces the side that the character came from. */
#define SUBSTEP_RADII 0.45f

/* In m/s: how fast a character leaves another that it overlaps, or a body that has crushed it. */
#define DEPENETRATION_SPEED 3.0f

/* A surface that is deeper in a capsule than this fraction of its radius has all but reached its
 * axis, and no longer has a side. */
#define AXIS_DEPTH 0.9f

/* A normal with less than this along Y, about a degree, holds nothing up. */
#define MIN_SUPPORT_Y 0.02f

/* How moving bodies are met: as any other, as `passable` and `penetrating` say, or not at all. */
typedef enum BodyResponse {
    MOVING_BODIES_SOLID,
    MOVING_BODIES_YIELD,
    MOVING_BODIES_IGNORED
} BodyResponse;

/* Of the bodies that touch one character. Any more than this are left out. */
#define BODY_SET_SIZE 8

typedef struct BodySet {
    int count;
    BodyId ids[BODY_SET_SIZE];
} BodySet;

static inline bool body_set_has(const BodySet *set, BodyId body) {
    for (int i = 0; i < set->count; i++)
        if (set->ids[i] == body) return true;
    return false;
}

static inline void body_set_add(BodySet *set, BodyId body) {
    if (!body_set_has(set, body) && set->count < BODY_SET_SIZE) set->ids[set->count++] = body;
}

/* A character that has no room because of a body that may wait. */
typedef struct WaitRequest {
    Motor *motor;
    BodyId body;
} WaitRequest;

/* All of a motor that being carried or pushed by a body can change. */
typedef struct Backup {
    Motor *motor;
    char state[offsetof(Motor, intent)];
} Backup;

/* For one_way.h. */
typedef struct OneWayContext {
    bool present; /* the space has one-way bodies; all the rest is unused unless it has */
    bool ignored;
    Axes axes;         /* the motor's, as it last moved */
    float bodies_step; /* while bodies move: how much of their move is being tried, of 1 */
    Contacts passing;  /* with the surfaces that it is passing through */
} OneWayContext;

typedef struct MoveContext {
    const Space *space;
    Motor *motor;
    NearbyQuery query;       /* its frame is the one worked in */
    const Capsule *capsules; /* the shape, in the frame */
    vec3s step_axis;         /* the direction along which steps are measured */
    bool is_vertical;        /* the shape is one capsule along Y */
    float skin;

    BodyResponse moving_bodies;
    /* Set between ticks, when others stand still and collect_planes looks for them each time. */
    const struct Grid *live_grid;
    CharacterId only_character; /* if set, the planes from that grid are for this character alone */
    ProxyFilter filter;         /* or else for all but those that this ignores */
    bool steered;               /* the move comes of input, by way of acceleration */
    bool slowed;                /* the move has run into something, which took from its velocity */
    bool out_of_memory;
    Nearby *nearby;
    Contacts contacts;           /* from collect_planes */
    Contacts hits;               /* from the last downward cast */
    Contacts spare_contacts;     /* keeps the slide's planes while a step is tried */
    SeparatingPlanes separating; /* in one of the two batches */
    Capsule tilted_capsules[MOTOR_MAX_CAPSULES]; /* the shape, where up is not against gravity */
    PlaneBatch batch_planes;  /* for the motors that this thread is about to move */
    PlaneBatch single_planes; /* for this one, where that does not serve */
    BodySet moving_walls;     /* those that the move has touched */
    /* For a crushed motor, from penetration_classify. */
    BodySet passable;          /* the bodies that no longer stop it */
    BodySet penetrating;       /* those that are inside it, and that it may go no deeper into */
    BodyId penetrating_ground; /* its ground, if that is one of them */
    ARRAY(WaitRequest) wait_requests; /* see wait.h */
    ARRAY(Backup) backups;
    OneWayContext one_way;
} MoveContext;

bool context_init(MoveContext *context);
void context_free(MoveContext *context);

void context_begin(MoveContext *context, const Space *space, Motor *motor);

/* After the motor's axes, shape or gravity have changed. */
void context_reorient(MoveContext *context);

/* Moves the motor, and the frame with it. */
void context_advance(MoveContext *context, vec3s to);

/* Passes on the result of a call that fails only for lack of memory. */
static inline bool had_memory(MoveContext *context, bool result) {
    context->out_of_memory |= !result;
    return result;
}

/* The broad phase: gathers all that is in `query.region`. */
static inline bool context_gather(MoveContext *context) {
    return had_memory(context, nearby_gather(context->nearby, context->space,
                                             &context->motor->nearby, &context->query));
}

static inline void context_forget_crush(MoveContext *context) {
    context->passable.count = context->penetrating.count = 0;
    context->penetrating_ground = 0;
}

/* For casts, which meet a moving body only where it was or where it is. They meet a one-way body
 * from every side, so one that hits nothing shows that there is no contact to be had. */
static inline Filter context_filter(const MoveContext *context) {
    Filter filter = motor_filter(context->motor);
    filter.gravity = NULL;
    filter.settled = context->query.rewind == 1;
    return filter;
}

/* Whether the motor's up is not against gravity. */
static inline bool context_is_tilted(const MoveContext *context) {
    return context->capsules == context->tilted_capsules;
}

static inline vec3s to_local(const MoveContext *context, vec3s world) {
    return context->query.aligned ? world : frame_inward(&context->query.frame, world);
}

static inline vec3s to_world(const MoveContext *context, vec3s local) {
    return context->query.aligned ? local : frame_outward(&context->query.frame, local);
}

static inline float max_substep(const MoveContext *context) {
    return SUBSTEP_RADII * context->motor->derived.min_radius;
}

static inline bool is_walkable(const MoveContext *context, vec3s normal) {
    return normal.y >= context->motor->derived.min_floor_y;
}

/* A wall that faces within 45 degrees of straight down. */
static inline bool is_ceiling(const Contact *contact) { return contact->normal.y < -GLM_SQRT1_2f; }

/* Triangles have two sides, and beside an edge either may be the one given. */
static inline bool has_walkable_face(const MoveContext *context, const Contact *contact) {
    return fabsf(contact->face.y) >= context->motor->derived.min_floor_y;
}

/* How far a contact is above the last floor that the character stood on. */
static inline float height_above_step_base(const MoveContext *context, const Contact *contact) {
    return glms_vec3_dot(context->step_axis, contact->point) - context->motor->step_base;
}

/* How far a contact is above the plane of the character's ground, along its normal. */
static inline float height_above_ground(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    vec3s ground = to_local(context, point_offset(motor->position, motor->ground.point));
    return glms_vec3_dot(to_local(context, motor->ground.normal),
                         glms_vec3_sub(contact->point, ground));
}

/* Whether a contact is with the tread whose edge the character is part of the way over. */
static inline bool is_on_current_tread(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    return motor->ground.support == SUPPORT_EDGE && contact->body == motor->ground.body &&
           motor_grounded(motor) && fabsf(height_above_ground(context, contact)) <= STEP_TOLERANCE;
}

/* A step that has been begun can be finished, though its edge slopes up out of reach. */
static inline bool is_within_step(const MoveContext *context, const Contact *contact) {
    return height_above_step_base(context, contact) <=
               context->motor->params.step_height + STEP_TOLERANCE ||
           is_on_current_tread(context, contact);
}

/* The top of a step that can be climbed, or its edge. */
static inline bool is_tread(const MoveContext *context, const Contact *contact) {
    return contact->normal.y >= MIN_SUPPORT_Y && has_walkable_face(context, contact) &&
           is_within_step(context, contact);
}

/* A horizontal plane, for a solver to stand on where there is no floor. */
static inline Contact level_at(float height) {
    return (Contact){.normal = vec3_of(0, 1, 0), .separation = -height};
}

#define EACH_CONTACT(contact, list)                                                                \
    for (Contact * (contact) = (list).items; (contact) < (list).items + (list).count; (contact)++)

/* Whether no other character can be in its way. */
static inline bool is_alone(const MoveContext *context) {
    return context->separating.count == 0 && !context->live_grid;
}

static inline bool within(vec3s a, vec3s b, float distance) {
    return glms_vec3_norm2(glms_vec3_sub(a, b)) <= distance * distance;
}

static inline vec3s horizontal(vec3s v) { return vec3_of(v.x, 0, v.z); }

static inline float horizontal_length(vec3s v) { return sqrtf(dot_horizontal(v, v)); }
