/* Where a move might lead from one polygon: to the floors over or under a point just beyond its
 * edge, and to the edges that face it. */
#pragma once

#include "navigation/links/link.h"

#define END_INSET 0.35f /* metres from the edge that a link lands by */

/* Adds them to `links`, in an order that follows from the mesh alone. */
void candidates_from(const LinkContext *context, const LinkMove *move, NavPoly *poly, Links *links);

typedef ARRAY(NavPlace) NavPlaces;

/* The floors on a vertical line, between two heights above `point`. It replaces what `floors` held.
 */
void floors_in_column(const LinkContext *context, Point point, float low, float high,
                      NavPlaces *floors);
