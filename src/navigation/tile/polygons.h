/* Recast turns a tile's floors into convex polygons with heights, and Detour holds those and finds
 * points on them. Each tile is a Detour mesh of its own, in metres from the tile's lowest corner,
 * so it is as exact anywhere in the world, and does not depend on which others have been built. */
#pragma once

#include "navigation/tile/floor.h"

#ifdef __cplusplus
extern "C" {
#endif

#define POLYGON_MAX_CORNERS 6

typedef struct Polygons Polygons;

typedef struct PolygonsDef {
    const Floors *floors;
    int side, border; /* cells */
    float cell;       /* metres */
} PolygonsDef;

/* False when memory runs out. `out` is NULL if there are none. Their heights are from `origin_y`.
 */
bool polygons_build(const PolygonsDef *def, Polygons **out, double *origin_y);
void polygons_destroy(Polygons *polygons);

uint32_t polygons_count(const Polygons *polygons);

/* In metres. Heights are rounded to this, which grows in a tile that is over a kilometre tall. */
float polygons_height_step(const Polygons *polygons);

typedef enum Beyond { BEYOND_NOTHING, BEYOND_POLYGON, BEYOND_SIDE } Beyond;

/* Each edge runs from its corner to the next: from left to right, as seen from inside. */
typedef struct Outline {
    int count;
    float corners[POLYGON_MAX_CORNERS][3];
    Beyond beyond[POLYGON_MAX_CORNERS];
    uint32_t which[POLYGON_MAX_CORNERS]; /* polygon, or side of the tile */
    uint32_t layers;
} Outline;

void polygons_outline(const Polygons *polygons, uint32_t polygon, Outline *outline);

/* The point of a polygon that is nearest, as seen from above. */
void polygons_nearest(const Polygons *polygons, uint32_t polygon, const float point[3],
                      float nearest[3]);

/* Visits each polygon whose bounds touch a box, and perhaps others. */
void polygons_visit(const Polygons *polygons, const float center[3], const float half_size[3],
                    void (*visit)(uint32_t polygon, void *context), void *context);

#ifdef __cplusplus
}
#endif
