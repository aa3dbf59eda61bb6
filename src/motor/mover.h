/* One thread's means of moving one motor at a time.
 *
 * It works in a frame with its origin at the feet and +Y against gravity. Every vector that these
 * functions take or give is in that frame, unless it says otherwise. */
#pragma once

#include "motor/crowd.h"
#include "motor/fencing.h"
#include "motor/solver.h"

/* The gap kept from every surface, and that kept where there is no room for it. */
#define SKIN 0.005f
#define TIGHT_SKIN (-1e-4f)

/* A plane is touched when its slack is below this. */
#define TOUCH 1e-4f

/* A wall whose slack is below this is reported as touched. */
#define WALL_RANGE 0.01f

/* The longest move checked in one go, as a share of the thinnest radius. The axis then cannot reach
 * a surface, so each plane faces the side that the character came from. */
#define MAX_STRIDE 0.45f

/* In m/s: how fast a character leaves another that it overlaps, or a body that has crushed it. */
#define PARTING_SPEED 3.0f

/* A surface that is deeper in a capsule than this share of its radius has all but reached its axis,
 * and no longer has a side. */
#define AXIS_DEPTH 0.9f

/* Normals closer than this to horizontal hold nothing up. */
#define MIN_SUPPORT_Y 0.02f

/* Searches over pairs of contacts start from at most this many, so that their cost stays linear.
 * They only refine a move: its safety rests on every contact. */
#define MAX_PAIRED 48

/* How moving bodies are met: as any other, as `engulfing` and `intruding` say, or not at all. */
typedef enum Movers { MOVERS_SOLID, MOVERS_YIELDING, MOVERS_ABSENT } Movers;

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
typedef struct Blockage {
    Motor *motor;
    BodyId body;
} Blockage;

/* All of a motor that being carried or shoved can change. */
typedef struct Backup {
    Motor *motor;
    char state[offsetof(Motor, intent)];
} Backup;

typedef struct Mover {
    const Crowd *crowd;
    Motor *motor;
    NearbyQuery query; /* its frame is the one worked in */
    const Capsule *capsules;
    vec3s rise; /* the direction along which steps are measured */
    bool erect; /* the shape is one capsule along Y */
    float skin;

    Movers movers;
    /* Set between ticks, when others stand still and each probe finds its own fences. */
    const struct Grid *live;
    CharacterId only; /* if set, live fences are for this character alone */
    bool steered;     /* the move comes of input, by way of acceleration */
    bool slowed;      /* the move has run into something, which took from its velocity */
    bool out_of_memory;
    Nearby *nearby;
    Contacts contacts;                   /* from the last probe */
    Contacts rests;                      /* from the last drop */
    Fences fences;                       /* in `ahead` or `around` */
    Capsule leaning[MOTOR_MAX_CAPSULES]; /* the shape, where up is not against gravity */
    Fencing ahead;                       /* for the motors that this thread is about to move */
    Fencing around;                      /* for this one, where that does not serve */
    BodySet moving_walls;                /* those that the move has touched */
    /* For a crushed motor, from crush_survey. */
    BodySet engulfing;         /* the bodies that no longer stop it */
    BodySet intruding;         /* those that are inside it, and that it may go no deeper into */
    BodyId sunk_in;            /* its ground, if that is one of them */
    ARRAY(Blockage) blockages; /* see wait.h */
    ARRAY(Backup) backups;
} Mover;

bool mover_init(Mover *mover);
void mover_free(Mover *mover);

void mover_begin(Mover *mover, const Crowd *crowd, Motor *motor);

/* Begins a move of one motor while the others stand still, which ends with grid_note_change. Bodies
 * are met as `rewind` says. NULL if memory runs out. */
Mover *crowd_begin_alone(Crowd *crowd, Motor *motor, float rewind);

/* That, between ticks, when it has yet to be carried through any move that a body has made. */
static inline Mover *crowd_begin_change(Crowd *crowd, Motor *motor) {
    return crowd_begin_alone(crowd, motor, 1);
}

/* After the motor's axes, shape or gravity have changed. */
void mover_reorient(Mover *mover);

/* Moves the motor, and the frame with it. */
void mover_advance(Mover *mover, vec3s to);

/* Fills `contacts` with planes taken at `at`, which hold for all places within `reach` of it. Each
 * gap becomes the slack at the origin, and `floor` says whether the normal is walkable. False if
 * the axis meets something there, so that the planes are not to be trusted. */
bool mover_probe(Mover *mover, vec3s at, float reach);

/* The part of a probe that appends one capsule's planes, as nearby_planes gives them. */
bool mover_take_planes(Mover *mover, const Capsule *capsule, const vec3s *at, float max_gap);

/* Fills `rests` with where the shape would come to rest on each thing alone, from `above` metres
 * over `at` to `below` under it. Each gap becomes the height of the feet there. */
void mover_drop(Mover *mover, vec3s at, float above, float below);

/* The same for one sphere, whose centre is then what `at` and the gaps place. */
void mover_drop_sphere(Mover *mover, vec3s at, float radius, float above, float below);

static inline void mover_forget_crush(Mover *mover) {
    mover->engulfing.count = mover->intruding.count = 0;
    mover->sunk_in = 0;
}

/* NULL unless the contact is with a body that is `moving`. */
const Body *mover_moving_body(const Mover *mover, const Contact *contact);

/* Whether one sphere overlaps nothing by more than TOUCH. It spoils `rests`. */
bool mover_sphere_is_clear(Mover *mover, vec3s center, float radius);

/* Appends the planes of all the fences to `contacts`. */
bool mover_add_fences(Mover *mover);

/* The ground's normal. An edge belongs to several of the faces in `contacts`: this is that of the
 * walkable one that it leans most toward. */
vec3s mover_tread_normal(const Mover *mover, const Contact *support);

/* In place of the triangle of a floor that stands for several steep contacts. */
#define WEDGE UINT32_MAX

/* Grounds the motor on a contact, as it will be once it has moved to `at`. */
void mover_stand(Mover *mover, const Contact *support, vec3s at);

/* Notes in the motor any wall in `contacts` that it touches at `at`. */
void mover_note_wall(Mover *mover, vec3s at);

static inline vec3s mover_local(const Mover *mover, vec3s world) {
    return mover->query.aligned ? world : frame_inward(&mover->query.frame, world);
}

static inline vec3s mover_world(const Mover *mover, vec3s local) {
    return mover->query.aligned ? local : frame_outward(&mover->query.frame, local);
}

static inline float mover_max_stride(const Mover *mover) {
    return MAX_STRIDE * mover->motor->derived.min_radius;
}

static inline bool mover_walkable(const Mover *mover, vec3s normal) {
    return normal.y >= mover->motor->derived.min_floor_y;
}

/* Triangles have two sides, and beside an edge either may be the one given. */
static inline bool mover_on_tread(const Mover *mover, const Contact *contact) {
    return fabsf(contact->face.y) >= mover->motor->derived.min_floor_y;
}

static inline void mover_set_footing(const Mover *mover, float height) {
    Motor *motor = mover->motor;
    /* A belly that rests on a ledge is no footing for the legs. */
    motor->footing = motor->derived.upright ? height : glm_min(height, motor->derived.min_radius);
}

/* How far a contact is above the last footing. */
static inline float mover_step_to(const Mover *mover, const Contact *contact) {
    return glms_vec3_dot(mover->rise, contact->point) - mover->motor->footing;
}

static inline bool mover_within_step(const Mover *mover, const Contact *contact) {
    return mover_step_to(mover, contact) <= mover->motor->params.step_height + 1e-3f;
}

static inline bool motor_meets(const Motor *motor, const Body *body) {
    return body->id != motor->ignored_body && body->layer & motor->params.solid_layers;
}

static inline Filter motor_filter(const Motor *motor) {
    return (Filter){.layers = motor->params.solid_layers,
                    .solids = true,
                    .ignored = motor->ignored_body,
                    .also_ignored = motor->clings ? 0 : motor->attached_body};
}

/* Between moves. A body that has been given a new pose has yet to carry or push the motor there. */
static inline Filter motor_probe_filter(const Motor *motor) {
    Filter filter = motor_filter(motor);
    filter.settled = true;
    return filter;
}

static inline Capsule axes_capsule(const Axes *axes, Capsule capsule) {
    return (Capsule){axes_apply(axes, capsule.a), axes_apply(axes, capsule.b), capsule.radius};
}

static inline bool motor_opposes_gravity(const Motor *motor) {
    return glms_vec3_norm2(glms_vec3_add(motor->axes.up, motor->gravity_direction)) < 1e-11f;
}

static inline void motor_keep_in_world(Motor *motor) {
    Point *p = &motor->position;
    if (fabs(p->x) + fabs(p->y) + fabs(p->z) <= GAIT_MAX_COORDINATE) return;
    p->x = fmax(-GAIT_MAX_COORDINATE, fmin(p->x, GAIT_MAX_COORDINATE));
    p->y = fmax(-GAIT_MAX_COORDINATE, fmin(p->y, GAIT_MAX_COORDINATE));
    p->z = fmax(-GAIT_MAX_COORDINATE, fmin(p->z, GAIT_MAX_COORDINATE));
}

static inline Contact level_at(float height) {
    return (Contact){.normal = vec3_of(0, 1, 0), .gap = -height};
}

static inline float dot_level(vec3s a, vec3s b) { return a.x * b.x + a.z * b.z; }

#define EACH_CONTACT(contact, list)                                                                \
    for (Contact * (contact) = (list).items; (contact) < (list).items + (list).count; (contact)++)
