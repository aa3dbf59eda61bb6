/* Finds the joints of a humanoid's fingers. */
#pragma once

#include "import/humanoid/figure.h"

/* `finger` counts from the thumb, and `place` from the knuckle. */
static inline HumanoidJoint finger_joint(Side side, int finger, int place) {
    return humanoid_on_side(HUMANOID_FINGERS_L + finger * HUMANOID_FINGER_JOINTS + place, side);
}

enum { FINGER_THUMB, FINGER_INDEX, FINGER_MIDDLE };

/* Once `map` has the arms: follows each finger from its first joint, which is found by the shape of
 * the hand if no finger of that hand is known. */
void map_fingers(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]);
