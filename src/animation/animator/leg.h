/* A leg of a rig, as foot IK needs to know it. */
#pragma once

#include "animation/animator/sole.h"
#include "animation/rig/clip.h"

#define ANIMATOR_MAX_FEET 4

/* The ends of a foot. */
enum { HEEL, TOE };

typedef struct Leg {
    int32_t name; /* the owner's number for it */
    int32_t ankle;
    int32_t hip, knee; /* NO_JOINT to have leg_prepare find them */
    /* The rest is derived. */
    int32_t toe; /* the ankle itself where it has no child */
    vec3s rest;  /* where the ankle stands */
    vec3s bend;  /* the way that the knee goes as the leg bends, in the hip's frame */
    float length, toe_height;
    Sole sole;
} Leg;

/* `rest` has each joint's matrix at rest. False if the joints make no leg that IK can bend; `fault`
 * then says why, and only the ankle and the toe can be used. */
bool leg_prepare(Leg *leg, const Rig *rig, const mat4s *rest, SkinPoints *skin, char *fault,
                 size_t capacity);
