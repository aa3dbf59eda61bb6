/* Pairs the joints of two files that hold the same skeleton. The files may differ in their unit, in
 * the nodes above the skeleton, and in which axis runs along a bone. */
#pragma once

#include "import/rig_def.h"

/* A rig joint's axes and unit, in those of the same joint in the other file. */
typedef struct Basis {
    versors rotation;
    float scale;
} Basis;

typedef struct JointMatch {
    int32_t joint; /* in the rig, or NO_JOINT */
    Basis own, parent;
} JointMatch;

Transform joint_rest_in_model(const Skeleton *skeleton, int32_t joint);

/* Fills in a match for each of the other file's joints. */
void joints_match(const Rig *rig, const Skeleton *other, const ClipSource *source,
                  JointMatch *matches);

/* How far the matched bones differ between the files, each as a share of their summed length. */
typedef struct SkeletonFit {
    float size;       /* the rig's over the other's; 1 with nothing to tell by */
    float lengths;    /* once that is taken out */
    float directions; /* about the mean angle, in radians */
    bool rests_alike; /* they rest in the same pose */
} SkeletonFit;

SkeletonFit joints_fit(const Rig *rig, const Rig *other, const JointMatch *matches);

/* Whether any clip moves a joint against its parent, so that its offset is no bone's length. */
bool joint_is_moved(const Rig *rig, int32_t joint);

/* Makes a track of the other file move the rig's joint in the same way. */
void joint_match_convert(const JointMatch *match, Track *track);
