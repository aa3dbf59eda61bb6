/* A character's rig as Godot's nodes. */
#pragma once

#include "character/state.h"

/* A new Skeleton3D with a skinned MeshInstance3D under it, or nil if the character has no rig. */
Var rig_make(const Character *character);

/* A temporary list of its joints as they are now. */
GaitJoint *rig_joints(const Character *character, size_t *count);

/* What Godot's importer makes of a joint's name. */
Var rig_bone_name(const GaitJoint *joint);
