/* What ends the record of a prop, a joint, or a body that has waited. Others have nothing there. */
#pragma once

#include "world/snapshot/format.h"

/* As read and checked. */
typedef struct StagedPhysics {
    PropState *prop;  /* owned; or NULL */
    BodyJoint *joint; /* likewise, and on no list */
    float waited;
} StagedPhysics;

void write_physics(const BodyInfo *info, Writer *writer);

/* Whether that is likely to be different after the next tick. */
bool physics_is_changing(const World *world, const BodyInfo *info);

/* Reads to the end of the record. On failure, there is nothing to free. */
GaitStatus read_physics(World *world, const Layouts *layouts, const Body *body, Reader *reader,
                        StagedPhysics *staged);

/* Returns a body of the world what was read instead of what it has. */
GaitStatus physics_commit(World *world, BodyInfo *info, StagedPhysics *staged);
void staged_physics_free(StagedPhysics *staged);
