/* The layout of a space. */
#pragma once

#include "collision/body_tree.h"
#include "collision/mesh_tree.h"
#include "collision/view.h"

/* Each has a tree of its own. Only fixed bodies are cached by characters. */
typedef enum Group { GROUP_FIXED, GROUP_MOVERS, GROUP_TRIGGERS, GROUP_COUNT } Group;

struct Entry {
    Mesh *surface; /* a mesh's triangles or a box's twelve; NULL for a sphere */
    Placement placement;
    Bounds bounds; /* holds the body all the way from `settled` to `pose` */
    Body body;
    Group group;
    uint32_t leaf;
    size_t active_place; /* one more than its index in `active`, or zero */
};

/* In no space yet. A box shares the surface of `previous`, which may be NULL, if that is an equal
 * box. */
GaitStatus entry_create(const Body *body, const Entry *previous, Entry **out);
void entry_destroy(Entry *entry);

/* Sets `placement` and `bounds` from the body. */
void entry_follow_pose(Entry *entry);

typedef ARRAY(Entry *) Entries;

struct Space {
    const struct Kernels *kernels;
    /* Equal only where the fixed bodies are the same ones, at the same addresses. Never zero. */
    uint64_t stamp;
    uint64_t revision;
    BodyTree trees[GROUP_COUNT];
    Entries entries; /* in order of id */
    Entries active;  /* those that are moving or have not settled */
};

/* NULL if there is none. */
const Entry *space_entry(const Space *space, BodyId id);
