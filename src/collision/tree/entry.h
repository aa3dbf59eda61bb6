/* One body as a space holds it: its surface and its bounds. */
#pragma once

#include "collision/mesh/mesh_tree.h"
#include "collision/shapes/body.h"
#include "collision/tree/body_tree.h"

/* Each has a tree of its own. Only fixed bodies are cached by characters. */
typedef enum Group { GROUP_FIXED, GROUP_MOVING, GROUP_TRIGGERS, GROUP_COUNT } Group;

struct Entry {
    Mesh *surface; /* the body's mesh, or a box's twelve triangles; NULL for a round shape */
    BodyPlacement placement;
    Bounds bounds; /* holds the body all the way from `settled` to `pose` */
    Body body;
    Group group;
    uint32_t leaf;
    size_t active_place; /* one more than its index in `active`, or zero */

    /* From an advance until the settle that follows it. */
    Pose start_pose; /* where it was before */
    float fraction;  /* of the tick that it has moved for */
    bool in_step, parked;
    /* While bodies are held back. An assembly is a set of bodies that touch and move as one. */
    bool held;
    Entry *next_part, *next_assembly;
};

/* In no space yet. A box shares the surface of `previous`, which may be NULL, if that is an equal
 * box. */
GaitStatus entry_create(const Body *body, const Entry *previous, Entry **out);
void entry_destroy(Entry *entry);

/* The two steps of a change of size. Only the first can fail, and it then changes nothing. */
GaitStatus entry_set_surface(Entry *entry, const Body *body, const Entry *previous);
void entry_set_body(Entry *entry, const Body *body);

/* No point of it is further from its origin. */
float entry_radius(const Entry *entry);

/* Sets `placement` and `bounds` from the body. */
void entry_follow_pose(Entry *entry);
