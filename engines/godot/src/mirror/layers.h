/* A Godot body is on any of 32 numbered layers, and a Gait body on one that has a name. */
#pragma once

#include "binding/variant.h"
#include "gait/value.h"

typedef struct Layers {
    Var bits;          /* a Dictionary, by Gait's name, of the layers of the solids that have it */
    uint32_t revision; /* counts the changes to that */
} Layers;

/* The project's name for the highest of the layers that has one. With none, "default" for layer 1
 * alone, and otherwise such a name as "layers_2_3". */
const char *layer_name(uint32_t bits);

void layers_note_solid(Layers *layers, const char *name, uint32_t bits);

/* A list of the names that a collision mask leaves out. */
GaitValue layers_outside(const Layers *layers, uint32_t mask);
