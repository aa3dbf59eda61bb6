/* One body as stored data. */
#pragma once

#include "world/snapshot/prop_record.h"

/* One that has been read and checked, and is in no world yet. */
typedef struct StagedBody {
    Body body;
    uint64_t generation;
    Value attributes;
    StagedPhysics physics;
} StagedBody;

/* Adds it to the world, or puts it instead of the one with its id. It leaves nothing to free. */
GaitStatus staged_body_commit(World *world, StagedBody *staged);
void staged_body_free(StagedBody *staged);

GaitStatus write_body(World *world, BodyInfo *info, bool lenient, Writer *writer);

/* Brings every body's `saved` and `hash` up to date. Those that have not changed cost nothing. */
GaitStatus bodies_save(World *world, bool lenient);

/* The sum of the hashes, once they are up to date. */
uint64_t bodies_hash(const World *world);

/* Reads all but `generation` and `attributes`. `sources` has where each mesh came from, by its
 * hash, and one that the world lacks is loaded from there. */
GaitStatus read_shape(World *world, const Layout *layout, const Value *sources, Reader *reader,
                      Body *body);

GaitStatus read_body(World *world, const Layouts *layouts, const Value *sources, Reader *reader,
                     StagedBody *staged);

bool body_attributes_are_valid(Value *attributes);

/* A table of that kind, for the meshes that bodies use. */
void write_mesh_sources(World *world, Writer *writer);
/* Whether that would write any. */
bool meshes_have_sources(const World *world);
