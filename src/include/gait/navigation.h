/* Paths over a navmesh that is made from the world's own bodies. See docs/navigation.md. This is in
 * `gait`, and not in `gait-motor`. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitPathPoint {
    GaitVec3 position;
    /* The move that leads from here to the next point, such as "jump"; NULL to walk straight there.
     * It lasts until the next call on the world. */
    const char *link;
} GaitPathPoint;

/* From where the character is. `costs` is nil, or a table of numbers by layer. Writes up to
 * `capacity`, and counts them all. GAIT_REFUSED if there is no path, with the reason as the world's
 * error: "unreachable", "no_floor_at_start", "no_floor_at_end", "too_far" or "other_gravity". */
GAIT_API GaitStatus gait_character_path_to(GaitWorld *world, GaitCharacterId character,
                                           GaitVec3 destination, GaitValue costs,
                                           GaitPathPoint *points, size_t capacity, size_t *count);

typedef struct GaitNavmeshEdge {
    GaitVec3 from, to;
    bool boundary; /* it is a wall or a ledge, and not between two polygons */
} GaitNavmeshEdge;

/* For drawing: the edges of a character's navmesh within a radius of a point, as seen from above.
 * Writes up to `capacity`, and counts them all. */
GAIT_API GaitStatus gait_character_navmesh_edges(GaitWorld *world, GaitCharacterId character,
                                                 GaitVec3 center, double radius,
                                                 GaitNavmeshEdge *edges, size_t capacity,
                                                 size_t *count);

#ifdef __cplusplus
}
#endif
