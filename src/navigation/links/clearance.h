/* A few casts, which rule out most candidates for far less than a proof costs. */
#pragma once

#include "navigation/links/link.h"

/* Whether a move could get past what lies just beyond a point of the mesh's edge. */
bool clearance_beyond(const LinkContext *context, const LinkMove *move, Point edge, vec3s outward);

/* Whether what lies between its ends is what its move asks for. */
bool clearance_along(const LinkContext *context, const Link *link);
