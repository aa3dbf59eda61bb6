/* Slides a substep along the planes that it meets, and onto the floor among them. */
#pragma once

#include "motor/ground/place.h"

/* Of a substep's gain on its target, as a share of that of the nearest place. */
#define MIN_GAIN 0.6f

/* Marks as walls the edges in `contacts` that would lift the character at `target` and are too high
 * to step onto, whatever their normals. */
void refuse_high_edges(MoveContext *context, vec3s target);

/* Eases planes that were taken at the start so that it is free, but no deeper place is. */
void admit_start(MoveContext *context);

/* Solves against the planes in hand, on a floor no more than `sink` below the target. With no such
 * floor, or a `sink` of 0, it goes no lower than it started. */
bool slide_once(MoveContext *context, vec3s target, float sink, Place *place);

/* Planes taken at the start always admit the start, so this makes what progress it safely can. It
 * goes no lower, as sinking to a floor could push it off what it stands on. */
Place slide_from_start(MoveContext *context, vec3s target, float reach);
