/* One thread's means of moving one motor at a time.
 *
 * It works in a frame with its origin at the feet and +Y against gravity. Every vector that these
 * functions take or give is in that frame, unless it says otherwise. */
#pragma once

#include "motor/move/solver.h"
#include "motor/neighbours/separation_batch.h"

/* The separation kept from every surface, and that kept where there is no room for it. */
#define SKIN 0.005f
#define TIGHT_SKIN (-1e-4f)

/* A plane is touched when its separation is below this. */
#define TOUCH 1e-4f

/* An edge or a wedge that is this near still supports a character. */
#define SUPPORT_RANGE 1e-3f

/* A step may be this much higher than step_height, so that one of just that height is climbed. */
#define STEP_TOLERANCE 1e-3f

/* A wall whose separation is below this is reported as touched. */
#define WALL_RANGE 0.01f

/* The longest move checked in one go, as a share of the thinnest radius. The axis then cannot reach
 * a surface, so each plane faces the side that the character came from. */
#define MAX_SUBSTEP 0.45f

/* In m/s: how fast a character leaves another that it overlaps, or a body that has crushed it. */
#define PARTING_SPEED 3.0f

/* A surface that is deeper in a capsule than this share of its radius has all but reached its axis,
 * and no longer has a side. */
#define AXIS_DEPTH 0.9f

/* Normals closer than this to horizontal hold nothing up. */
#define MIN_SUPPORT_Y 0.02f

/* Searches over pairs of contacts start from at most this many, so that their cost stays linear.
 * They only refine a move: its safety hits on every contact. */
#define MAX_PAIRED 48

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

/* All of a motor that being carried or shoved can change. */
typedef struct Backup {
    Motor *motor;
    char state[offsetof(Motor, intent)];
} Backup;

typedef struct MoveContext {
    const Space *space;
    Motor *motor;
    NearbyQuery query; /* its frame is the one worked in */
    const Capsule *capsules;
    vec3s rise; /* the direction along which steps are measured */
    bool erect; /* the shape is one capsule along Y */
    float skin;

    BodyResponse moving_bodies;
    /* Set between ticks, when others stand still and each probe finds its own separating planes. */
    const struct Grid *live;
    CharacterId only; /* if set, live separating planes are for this character alone */
    bool steered;     /* the move comes of input, by way of acceleration */
    bool slowed;      /* the move has run into something, which took from its velocity */
    bool out_of_memory;
    Nearby *nearby;
    Contacts contacts;                   /* from the last probe */
    Contacts hits;                       /* from the last drop */
    SeparatingPlanes separating;         /* in `ahead` or `around` */
    Capsule leaning[MOTOR_MAX_CAPSULES]; /* the shape, where up is not against gravity */
    SeparationBatch ahead;               /* for the motors that this thread is about to move */
    SeparationBatch around;              /* for this one, where that does not serve */
    BodySet moving_walls;                /* those that the move has touched */
    /* For a crushed motor, from penetration_classify. */
    BodySet passable;          /* the bodies that no longer stop it */
    BodySet penetrating;       /* those that are inside it, and that it may go no deeper into */
    BodyId penetrating_ground; /* its ground, if that is one of them */
    ARRAY(WaitRequest) wait_requests; /* see wait.h */
    ARRAY(Backup) backups;
} MoveContext;

bool context_init(MoveContext *context);
void context_free(MoveContext *context);

void context_begin(MoveContext *context, const Space *space, Motor *motor);

/* After the motor's axes, shape or gravity have changed. */
void context_reorient(MoveContext *context);

/* Moves the motor, and the frame with it. */
void context_advance(MoveContext *context, vec3s to);

static inline void context_forget_crush(MoveContext *context) {
    context->passable.count = context->penetrating.count = 0;
    context->penetrating_ground = 0;
}

/* For casts, which meet a moving body only where it was or where it is. */
static inline Filter context_filter(const MoveContext *context) {
    Filter filter = motor_filter(context->motor);
    filter.settled = context->query.rewind == 1;
    return filter;
}

static inline vec3s to_local(const MoveContext *context, vec3s world) {
    return context->query.aligned ? world : frame_inward(&context->query.frame, world);
}

static inline vec3s to_world(const MoveContext *context, vec3s local) {
    return context->query.aligned ? local : frame_outward(&context->query.frame, local);
}

static inline float max_substep(const MoveContext *context) {
    return MAX_SUBSTEP * context->motor->derived.min_radius;
}

static inline bool is_walkable(const MoveContext *context, vec3s normal) {
    return normal.y >= context->motor->derived.min_floor_y;
}

/* It faces within 45 degrees of straight down. */
static inline bool is_ceiling(const Contact *contact) { return contact->normal.y < -0.7f; }

/* Triangles have two sides, and beside an edge either may be the one given. */
static inline bool has_walkable_face(const MoveContext *context, const Contact *contact) {
    return fabsf(contact->face.y) >= context->motor->derived.min_floor_y;
}

static inline void set_step_base(const MoveContext *context, float height) {
    Motor *motor = context->motor;
    /* A belly that hits on a ledge is no footing for the legs. */
    motor->step_base = motor->derived.upright ? height : glm_min(height, motor->derived.min_radius);
}

/* How far a contact is above the last footing. */
static inline float step_height_to(const MoveContext *context, const Contact *contact) {
    return glms_vec3_dot(context->rise, contact->point) - context->motor->step_base;
}

static inline bool is_within_step(const MoveContext *context, const Contact *contact) {
    return step_height_to(context, contact) <= context->motor->params.step_height + STEP_TOLERANCE;
}

static inline Contact level_at(float height) {
    return (Contact){.normal = vec3_of(0, 1, 0), .separation = -height};
}

#define EACH_CONTACT(contact, list)                                                                \
    for (Contact * (contact) = (list).items; (contact) < (list).items + (list).count; (contact)++)

static inline bool is_alone(const MoveContext *context) {
    return context->separating.count == 0 && !context->live;
}

static inline bool within(vec3s a, vec3s b, float distance) {
    return glms_vec3_norm2(glms_vec3_sub(a, b)) <= distance * distance;
}
