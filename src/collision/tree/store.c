#include "collision/tree/store.h"

#include <xxhash.h>

/* A moving body's leaf is this much larger than it need be, so that it seldom has to change. */
#define FAT_BOUNDS_MARGIN 0.25

static bool is_active(const Body *body) {
    return body_is_awake(body) || !poses_equal(&body->pose, &body->settled);
}

Group body_group(const Body *body) {
    return body->trigger ? GROUP_TRIGGERS : is_active(body) ? GROUP_MOVING : GROUP_FIXED;
}

/* Tells caches that this fixed body has come or gone. */
static void update_stamp(Space *space, const Entry *entry) {
    const uint64_t identity[] = {(uintptr_t)entry, entry->body.id,
                                 entry->surface ? entry->surface->hash : 0};
    uint64_t stamp = XXH3_64bits_withSeed(identity, sizeof identity, space->stamp);
    stamp = XXH3_64bits_withSeed(&entry->bounds, sizeof entry->bounds, stamp);
    space->stamp = XXH3_64bits_withSeed(&entry->body.pose, sizeof(Pose), stamp) | 1;
}

void space_revise(Space *space, const Entry *entry) {
    const uint64_t identity[] = {space->stamp, (uintptr_t)entry, entry->body.id, entry->body.layer};
    space->revision = XXH3_64bits_withSeed(identity, sizeof identity, space->revision) | 1;
}

/* `active` always has room for every entry. */
static void set_active(Space *space, Entry *entry, bool active) {
    if (active == (entry->active_place != 0)) return;
    if (active) {
        space->active.items[space->active.count++] = entry;
        entry->active_place = space->active.count;
        return;
    }
    Entry *last = space->active.items[--space->active.count];
    space->active.items[entry->active_place - 1] = last;
    last->active_place = entry->active_place;
    entry->active_place = 0;
}

static void gather_from_tree(Space *space, Entry *entry) {
    body_tree_remove(&space->trees[entry->group], entry->leaf);
    if (entry->group == GROUP_FIXED) update_stamp(space, entry);
    entry->leaf = 0;
}

static bool leaf_fits(const Space *space, const Entry *entry) {
    const Bounds *leaf = &space->trees[entry->group].nodes.items[entry->leaf].bounds;
    for (int axis = 0; axis < 3; axis++) {
        double below = entry->bounds.low[axis] - leaf->low[axis];
        double above = leaf->high[axis] - entry->bounds.high[axis];
        if (below < 0 || above < 0 || below + above > 8 * FAT_BOUNDS_MARGIN) return false;
    }
    return true;
}

void space_place(Space *space, Entry *entry, Group group) {
    entry_follow_pose(entry);
    set_active(space, entry, group == GROUP_MOVING || is_active(&entry->body));
    if (entry->leaf) {
        if (group == entry->group && group != GROUP_FIXED && leaf_fits(space, entry)) return;
        gather_from_tree(space, entry);
    }
    entry->group = group;
    Bounds leaf = bounds_grown(entry->bounds, entry->active_place ? FAT_BOUNDS_MARGIN : 0);
    entry->leaf = body_tree_insert(&space->trees[group], entry, leaf);
    if (group == GROUP_FIXED) update_stamp(space, entry);
}

void space_unplace(Space *space, Entry *entry) {
    gather_from_tree(space, entry);
    set_active(space, entry, false);
}
