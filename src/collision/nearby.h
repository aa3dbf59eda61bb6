/* What lies near a character: gathered once, then asked several questions.
 *
 * Everything is in a frame that the caller chooses. Boxes are met as the triangles of their faces.
 * Contacts come in one fixed order whatever a cache holds (by body id, then triangle; then spheres
 * and the insides of boxes, by id), so a tie may simply go to the first. */
#pragma once

#include "base/array.h"
#include "collision/facet.h"
#include "collision/frame.h"
#include "collision/query.h"

typedef struct NearbyQuery {
    Frame frame;
    bool aligned; /* may be set if the frame has the world's axes, which spares turning */
    /* In the frame. All that reaches into it is gathered, and perhaps more. Answers hold only for
     * shapes that stay inside it. */
    Capsule region;
    uint32_t layers;
    BodyId ignored, also_ignored;
    /* These only shape the cache, and may be left out. */
    const vec3s *velocity; /* in the world */
    const Capsule *shape;  /* in the frame: the capsules that the next few queries will be about */
    int capsule_count;
    float rewind; /* where to meet bodies that have moved: 0 at `pose`, 1 at `settled` */
} NearbyQuery;

#define CACHED_BODIES 8
#define CACHED_LEAVES 20

/* The box that a cache covers. Each corner has a number after it, so that it is one load. */
typedef struct Coverage {
    vec3s low;
    float stretch; /* how generously it was last filled */
    vec3s high;
    uint32_t count; /* of what reaches into it; above the cache's size where that did not fit */
} Coverage;

/* The fixed bodies in a part of the world. */
typedef struct BodyCache {
    uint64_t stamp; /* of the space */
    Coverage coverage;
    uint32_t nodes[CACHED_BODIES]; /* in the space's tree, in order of id */
} BodyCache;

/* The leaves in a part of one mesh. It is in the mesh's own coordinates, so it holds however the
 * body is turned or moved. */
typedef struct LeafCache {
    uint64_t mesh; /* its hash */
    Coverage coverage;
    uint8_t cells[2][3][CACHED_LEAVES]; /* each leaf's bounds: [low or high][axis][slot] */
    uint32_t leaves[CACHED_LEAVES];
} LeafCache;

/* What is around one character. All zero is empty. It notices for itself when the space has changed
 * or is another one. */
typedef struct NearbyCache {
    BodyCache bodies;
    LeafCache leaves;
} NearbyCache;

typedef struct Contact {
    vec3s normal; /* unit, from the surface toward the shape */
    float gap;    /* see each function */
    vec3s point;  /* on the surface */
    vec3s face; /* the face's unit normal, on the shape's side; `normal` for spheres and slivers */
    BodyId body;
    uint32_t triangle; /* within a mesh */
    bool on_face;      /* false at an edge, a corner or a sphere, where the plane is a tangent */
    bool floor;        /* for the caller to use; given as false */
} Contact;

typedef ARRAY(Contact) Contacts;

/* Scratch for one thread. It grows to any number of triangles and keeps its memory. */
typedef struct Nearby Nearby;

Nearby *nearby_create(void);
void nearby_destroy(Nearby *nearby);

/* The functions below that give a bool give false only when memory runs out. */

/* Replaces what was gathered. Triggers are left out. `cache` may be NULL. */
bool nearby_gather(Nearby *nearby, const Space *space, NearbyCache *cache,
                   const NearbyQuery *query);

/* Appends a separating plane for everything whose gap to the capsule is below `max_gap`: moved by
 * d, the capsule is clear of it if gap + dot(normal, d) >= 0. A gap of -radius or less means that
 * the axis crosses a triangle or is inside a box or sphere, and the normal is then only a hint.
 * Fastest when the capsule's axis lies along the frame's y. */
bool nearby_planes(const Nearby *nearby, const Capsule *capsule, float max_gap, Contacts *contacts);

/* Lowers a sphere along -y from far above, onto each thing alone, and appends where it would rest.
 * `gap` is how far below `center` its centre then is, negative for above; only gaps from `min_gap`
 * to `max_gap` are kept. */
bool nearby_drop(const Nearby *nearby, vec3s center, float radius, float min_gap, float max_gap,
                 Contacts *contacts);

/* Moves any capsule along a unit direction, against each thing alone, and appends the first touch
 * with each. `gap` is the distance travelled: 0 if it starts overlapping and is not moving away.
 * To test a long move for free flight, use space_cast_capsule, which needs no gathering. */
bool nearby_sweep(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                  Contacts *contacts);

/* The least gaps between a capsule and whatever is not flush with or under some planes. Every
 * sphere counts. Each is infinite if there is nothing. */
typedef struct Headroom {
    float over_face; /* what reaches above the plane in the lane FACET_FACE */
    float over_all;  /* what reaches above each of the four */
} Headroom;

Headroom nearby_headroom(const Nearby *nearby, const Capsule *capsule, const Facet *planes);

size_t nearby_triangle_count(const Nearby *nearby);
