/* Carries the body over its feet: smoothly, and low enough for each to reach its footprint. */
#pragma once

#include "animation/legs/frame.h"

/* On the plane that the character stands on, between a pair of feet at rest. */
Vec3A girdle_home(const FootFrame *frame, int girdle);

/* Takes over a body that is drawn with its `rise` and `pitch`. */
void pelvis_begin(const FootFrame *frame);

/* Sets those. `hips` are where the hip joints would be without them, in the ground frame. */
void pelvis_update(const FootFrame *frame, const Vec3A *hips);
