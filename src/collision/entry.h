/* The layout of a space. */
#pragma once

#include "collision/entry_list.h"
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

    /* From an advance until the settle that follows it. */
    Pose departure; /* where it was before */
    float share;    /* of the tick that it has moved for */
    bool in_step, parked;
    /* While bodies are held back. A machine is a set of bodies that touch and move as one. */
    bool held;
    Entry *next_part, *next_machine;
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
    EntryList entries;
    Entries active; /* those that are moving or have not settled */
    double advance_dt;
    bool any_may_wait;
    bool any_unsettled; /* false only if every body was where it settled before the advance */
};

/* NULL if there is none. */
Entry *space_entry(const Space *space, BodyId id);

Group body_group(const Body *body);

/* Brings all that follows from an entry's body up to date. The group's tree must have room. */
void space_place(Space *space, Entry *entry, Group group);

/* Changes the space's revision, for a change to this entry. */
void space_revise(Space *space, const Entry *entry);
