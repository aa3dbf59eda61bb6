/* Props, which are the bodies with a mass that Gait simulates itself, and joints. See
 * docs/props.md.
 *
 * A joint has a body's id. gait_world_remove_body removes it, gait_world_find_body finds it, and
 * its settings are properties, as a prop's are. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* GAIT_REFUSED, with the reason as the world's error, in gait-motor or where there is no Jolt. */
GAIT_API GaitStatus gait_world_can_have_props(GaitWorld *world);

/* In N·s. `point` is in the world, or is NULL for the prop's centre of mass. */
GAIT_API GaitStatus gait_body_apply_impulse(GaitWorld *world, GaitBodyId prop, GaitVec3 impulse,
                                            const GaitVec3 *point);

typedef enum GaitJointKind { GAIT_HINGE, GAIT_SLIDER, GAIT_ROPE } GaitJointKind;

/* Points and the axis are in the world, as the bodies are now. */
typedef struct GaitJointDef {
    GaitJointKind kind;
    GaitBodyId body;     /* a prop */
    GaitBodyId other;    /* any body, or zero for the world */
    GaitVec3 point;      /* a hinge's pivot, a point on a slider, or where a rope hangs from */
    GaitVec3 axis;       /* of a hinge (Y) or a slider (X) */
    double min, max;     /* its limits, in degrees or metres from where it is now (none) */
    double target;       /* where its spring draws it to */
    GaitVec3 body_point; /* where a rope is tied to `body` */
    double length;       /* of a rope; zero for the distance between its points */
    double spring;       /* Hz; zero for none */
    double damping;   /* the fraction of its speed lost in a second; negative for critical (-1) */
    bool collides;    /* the two bodies do, with each other (true only for a rope) */
    const char *name; /* or NULL */
} GaitJointDef;

GAIT_API GaitJointDef gait_joint_def_default(GaitJointKind kind);
GAIT_API GaitStatus gait_world_add_joint(GaitWorld *world, const GaitJointDef *def,
                                         GaitBodyId *out);

/* Oldest first. gait_world_bodies leaves them out. */
GAIT_API size_t gait_world_joints(const GaitWorld *world, GaitBodyId *joints, size_t capacity);

/* Where it is on `other` and on `body`, in the world. Either output may be NULL. */
GAIT_API GaitStatus gait_joint_ends(const GaitWorld *world, GaitBodyId joint, GaitVec3 *from,
                                    GaitVec3 *to);

#ifdef __cplusplus
}
#endif
