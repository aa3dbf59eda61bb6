/* What bare worlds and scenes share of making a body. */
#pragma once

#include "sim/world.h"

/* Builds the definition's mesh, which then belongs to the world. */
GaitStatus embed_mesh(World *world, const GaitBodyDef *def, Mesh **out);
