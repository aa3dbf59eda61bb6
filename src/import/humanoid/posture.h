/* How a humanoid figure stands. */
#pragma once

#include "import/humanoid/figure.h"

#define MODEL_UP vec3_of(0, 1, 0)
#define MODEL_DOWN vec3_of(0, -1, 0)
#define MODEL_RIGHT vec3_of(1, 0, 0)
#define MODEL_FORWARD vec3_of(0, 0, -1)

/* Unit vectors at right angles, in the model's frame. */
typedef struct Posture {
    vec3s up, right;
    /* It is straight along one of the model's axes, which is then `up`, with its feet side by side.
     * If not, `up` is along its trunk. */
    bool stands;
} Posture;

Posture figure_posture(const Figure *figure);

/* As if it did not stand. */
Posture figure_trunk_posture(const Figure *figure);

/* What turns it upright, to face -Z. */
versors posture_correction(Posture posture);

static inline int32_t figure_joint(const Figure *figure, HumanoidJoint left, Side side) {
    return figure->rig->humanoid.joints[humanoid_on_side(left, side)];
}

/* Between a joint of the left side and its opposite. */
static inline vec3s figure_middle(const Figure *figure, HumanoidJoint left) {
    return figure_between(figure, figure_joint(figure, left, SIDE_LEFT),
                          figure_joint(figure, left, SIDE_RIGHT));
}

/* A thigh and a shin, as the mean of both sides. */
float figure_leg_length(const Figure *figure);

/* The shortest rotation that takes one direction to another. They may have any length. */
versors rotation_aligning(vec3s from, vec3s to);

/* The rotation about a unit axis that takes one direction nearest to another. */
versors rotation_twisting(vec3s axis, vec3s from, vec3s to);
