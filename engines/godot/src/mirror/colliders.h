/* Reading the nodes that have collision: bodies, areas, CSG and grid maps. */
#pragma once

#include "binding/variant.h"

typedef enum ColliderKind {
    COLLIDER_NONE,
    COLLIDER_STATIC,
    COLLIDER_KINEMATIC, /* an AnimatableBody3D or a CharacterBody3D */
    COLLIDER_RIGID,
    COLLIDER_AREA,
    COLLIDER_CSG,
    COLLIDER_GRID,
} ColliderKind;

ColliderKind collider_kind(Var node);

/* Zero if nothing can collide with it. */
uint32_t collider_layers(Var node, ColliderKind kind);

/* Metadata of this form sets the field of the same name on a node's bodies. */
#define METADATA_PREFIX "gait_"

/* The name that its metadata gives its layer, or "". */
Var collider_chosen_layer(Var node);

/* `place` is in the node's frame. */
typedef void ShapeVisitor(void *context, Var shape, Transform place);

void collider_visit_shapes(Var node, ColliderKind kind, ShapeVisitor *visit, void *context);

/* A number that changes when the node's layers or shapes do, since Godot has no signals
 * for most of those. `edits` is a Dictionary that counts the edits to each Shape3D, by its id. */
uint64_t collider_fingerprint(Var node, ColliderKind kind, Var edits);
