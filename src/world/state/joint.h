/* A joint holds a prop to another body, or to the world. It belongs to a body of its own, which is
 * on no layer, and which gives it an id, a handle, a name and a place in snapshots. */
#pragma once

#include "base/map.h"
#include "collision/shapes/body.h"

#define MAX_JOINT_LENGTH 1e4 /* metres */
#define MAX_SPRING 30        /* Hz */
#define JOINT_IMPULSES 7

typedef enum JointKind { JOINT_HINGE, JOINT_SLIDER, JOINT_ROPE, JOINT_KINDS } JointKind;

typedef struct JointEnd {
    BodyId body;   /* zero for the world */
    Point anchor;  /* in that one's frame */
    versors frame; /* likewise; its x is the axis */
} JointEnd;

/* The places of the two ends. */
enum { END_OTHER, END_BODY };

typedef struct BodyJoint BodyJoint;
struct BodyJoint {
    BodyId id;
    JointKind kind;
    JointEnd ends[2];
    float min, max, target; /* degrees or metres from how it was made */
    float length;           /* of a rope */
    float spring, damping;  /* Hz, and the fraction of its speed that it loses in a second */
    bool collides;          /* its two bodies do, with each other */
    float impulses[JOINT_IMPULSES];   /* the solver's first guess for the next tick */
    BodyJoint *next[2], *previous[2]; /* among those of each end's body */
};

extern const FieldTable joint_fields;

/* Which of its ends is on that body. */
static inline int joint_end_on(const BodyJoint *joint, BodyId body) {
    return joint->ends[END_BODY].body == body;
}

/* `joints` has the first of each body's list. A body's are in no fixed order. */
#define FOR_EACH_JOINT(joint, joints, body)                                                        \
    for (BodyJoint * (joint) = map_get_pointer(joints, body); (joint);                             \
         (joint) = (joint)->next[joint_end_on(joint, body)])

/* Returns a copy that is on the lists of its bodies. NULL when memory runs out. */
BodyJoint *joint_link(Map *joints, const BodyJoint *joint);

/* Takes it off them, and frees it. It may be NULL. */
void joint_unlink(Map *joints, BodyJoint *joint);
