/* Plain data between Gait and Godot. Bodies and characters are their nodes. */
#pragma once

#include "binding/variant.h"
#include "gait/value.h"

/* Which node each of a world's bodies and characters stands for. */
typedef struct Handles {
    Var nodes;   /* a Dictionary of object ids, by a number made of a handle's type and id */
    Var handles; /* the reverse. A node with several bodies has the first. */
} Handles;

void handles_open(Handles *handles);
void handles_close(Handles *handles);
void handles_add(Handles *handles, GaitValue handle, ObjectId node);
void handles_remove(Handles *handles, GaitValue handle);

/* A list becomes an Array, and any other table a Dictionary, whose list items count from 1. */
Var value_to_godot(const Handles *handles, GaitValue value);

/* A PackedVector3Array. */
Var points_to_godot(const GaitVec3 *points, size_t count);

/* Gives a temporary. For what has no likeness in Gait it reports an error about `node`, and gives
 * false. */
bool value_to_gait(const Handles *handles, Var node, Var value, GaitValue *out);
