/* Keeps Gait's bodies in step with the collision of a branch of Godot's scene. */
#pragma once

#include "mirror/source.h"

typedef struct Mirror {
    Scenery scenery;
    LIST(Source) sources;
    Var indices;      /* a Dictionary of places in that list, by the node's id */
    Var rigid_bodies; /* a Dictionary whose keys are their RIDs */
    uint64_t ticks;
    bool all_are_due;
} Mirror;

/* See Scenery for the last two arguments. */
void mirror_open(Mirror *mirror, GaitWorld *gait, Handles *handles, Var on_edit, Var problems);
/* Before its world is destroyed. */
void mirror_close(Mirror *mirror);

/* The node is first read by the next mirror_update, so a script may finish setting it up. */
void mirror_add(Mirror *mirror, Var node, ColliderKind kind);

/* NULL if the node is not mirrored. It lasts until a node is added or removed. */
Source *mirror_find(const Mirror *mirror, ObjectId node);
void mirror_remove(Mirror *mirror, Source *source);

void mirror_note_edit(Mirror *mirror, Var shape_id);

/* Before a tick, and after it. */
void mirror_update(Mirror *mirror);
void mirror_push_rigid_bodies(Mirror *mirror);
