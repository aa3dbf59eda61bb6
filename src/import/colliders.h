/* Hulls and height fields that are made from the triangles of a model from model_load. */
#pragma once

#include "base/text.h"
#include "collision/shapes/pose.h"
#include "import/model.h"

/* Some of a model's triangles, and how they are placed in the body that is made of them. */
typedef struct ModelSelection {
    const Model *model;
    const int32_t *nodes; /* joints whose own triangles count; with NULL, all of them */
    size_t node_count;
    Pose frame;  /* the body's, in the model */
    float scale; /* applied in that frame */
} ModelSelection;

/* The caller of each holds the one reference. Unless memory runs out, a failure adds its cause to
 * `error`. */
GaitStatus model_hull(const ModelSelection *selection, Mesh **out, Text *error);

/* The triangles must be a grid of squares as seen along the frame's y, with its least x and z at
 * the frame's origin. A vertex that the grid lacks is a hole. */
GaitStatus model_heightfield(const ModelSelection *selection, Mesh **out, Text *error);
