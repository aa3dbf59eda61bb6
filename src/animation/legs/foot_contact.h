/* Keeps a foot that foot IK has left free either planted or clear of the ground, so that no sole
 * sinks in or slides, whatever the clip and the rig. Like foot IK it affects only rendering, and
 * remembers the last frame drawn. Its places are in the character's own frame. */
#pragma once

#include "animation/animator/animator.h"
#include "animation/legs/state.h"

/* What the earlier stages have done with a foot. */
typedef enum ContactMode {
    CONTACT_FREE,    /* nothing: it is where its clip has it */
    CONTACT_PLACED,  /* they have put it where it belongs, off the ground */
    CONTACT_PLANTED, /* likewise, on the ground */
} ContactMode;

/* From where the earlier stages had a foot. */
typedef struct FootOffset {
    Vec3A shift; /* of the ankle */
    Vec3A twist; /* about the ground's normal: that axis, times the tangent of half the angle */
} FootOffset;

/* As it was last drawn. */
typedef struct SoleContact {
    PosedSole sole;
    FootOffset offset;
    bool is_down;
} SoleContact;

/* All zero starts from scratch. */
typedef struct GroundContacts {
    bool started;
    bool has_offsets; /* some foot has yet to go back to where the earlier stages have it */
    BodyId carrier;
    double time;
    Pose relative; /* of the character to the carrier, or else to the world */
    SoleContact feet[ANIMATOR_MAX_FEET];
} GroundContacts;

/* `modes` has one for each foot. `wall` is the level normal of one that the character holds, or
 * zero. */
void foot_contacts_apply(GroundContacts *state, const Animator *animator, const LegInput *input,
                         const ContactMode *modes, Vec3A wall, ModelPose *pose);
