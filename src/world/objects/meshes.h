/* A world's collision meshes, by the hash of their content. One stays while anything uses it, or
 * while a recent snapshot does. */
#pragma once

#include "world/state/world.h"

/* NULL if it has none such. The pointer lasts until a mesh is added or dropped. */
MeshEntry *meshes_find(const World *world, uint64_t hash);

/* Takes over the caller's reference, and gives the world's own mesh of that content. With no users,
 * that lasts until the next sweep. `source` may be nil. */
GaitStatus meshes_adopt(World *world, Mesh **mesh, const Value *source);

/* For a mesh that the world has, or NULL. `is_saved`: the user is a body that snapshots hold. */
void meshes_retain(World *world, const Mesh *mesh, bool is_saved);
void meshes_release(World *world, const Mesh *mesh, bool is_saved);

/* A snapshot has been taken, which may need any that bodies use. */
void meshes_note_snapshot(World *world);

/* Drops those that are no longer needed. */
void meshes_collect(World *world);
