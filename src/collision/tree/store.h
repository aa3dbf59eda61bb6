/* How a space stores its bodies: in order of id, and in a tree for each group. */
#pragma once

#include "collision/tree/entry_list.h"

typedef ARRAY(Entry *) Entries;

typedef struct Space {
    const struct Kernels *kernels;
    /* Equal only where the fixed bodies are the same ones, at the same addresses. Never zero. */
    uint64_t stamp;
    uint64_t revision, motion_count;
    BodyTree trees[GROUP_COUNT];
    EntryList entries;
    Entries active; /* those that are moving or have not settled */
    size_t dynamic_count, one_way_count;
    double advance_dt;
    bool any_may_wait;
    bool any_unsettled; /* false only if every body was where it settled before the advance */
} Space;

/* NULL if there is none. */
static inline Entry *space_entry(const Space *space, BodyId id) {
    size_t index = entry_list_index(&space->entries, id);
    Entry *entry = index < space->entries.count ? entry_list_at(&space->entries, index) : NULL;
    return entry && entry->body.id == id ? entry : NULL;
}

Group body_group(const Body *body);

/* Brings all that follows from an entry's body up to date. The group's tree must have room. */
void space_place(Space *space, Entry *entry, Group group);

/* Takes an entry out of its tree, and out of `active`. */
void space_unplace(Space *space, Entry *entry);

/* Changes the space's revision, for a change to this entry. */
void space_revise(Space *space, const Entry *entry);
