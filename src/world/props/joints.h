/* Making, reading and changing joints. */
#pragma once

#include "world/state/world.h"

/* By JointKind, and then NULL. */
extern const char *const joint_kind_names[];

enum { JOINT_KEY_TABLES = 2 };

/* What a joint of that kind can be given. */
void joint_keys(JointKind kind, FieldTable tables[JOINT_KEY_TABLES]);

/* `options` is an owned table of those keys, which it takes over. */
GaitStatus joint_add(World *world, JointKind kind, Value options, BodyId *out);

/* One of its keys that are not fixed, or nil for one that its kind does not have. */
Value joint_get(const BodyJoint *joint, const char *key);
GaitStatus joint_set(World *world, BodyJoint *joint, const char *key, const Value *value);

/* Where one end is, with its body at `pose`; NULL for the world. */
Pose joint_end_pose(const JointEnd *end, const Pose *pose);

/* The same, where that body is now. */
Pose joint_end_now(const World *world, const JointEnd *end);

/* From how it was made: the degrees that a hinge has turned, and the metres that a slider has gone.
 */
double joint_angle(const World *world, const BodyJoint *joint);
double joint_offset(const World *world, const BodyJoint *joint);
