#include "collision/kernels.h"
#include "math/rotation.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A moving body's leaf is this much larger than it need be, so that it seldom has to change. */
#define MOVER_SLACK 0.25

Space *space_create(void) {
    Space *space = calloc(1, sizeof *space);
    if (!space) return NULL;
    space->stamp = 1;
    space->revision = (uintptr_t)space;
    space_use_baseline(space);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) space->kernels = &kernels_avx2;
#endif
    return space;
}

void space_use_baseline(Space *space) { space->kernels = &kernels_baseline; }

void space_destroy(Space *space) {
    if (!space) return;
    for (size_t i = 0; i < space->entries.count; i++) entry_destroy(space->entries.items[i]);
    for (int group = 0; group < GROUP_COUNT; group++) free(space->trees[group].nodes.items);
    free(space->entries.items);
    free(space->active.items);
    free(space);
}

static bool is_active(const Body *body) {
    return body->moving || !poses_equal(&body->pose, &body->settled);
}

static Group group_of(const Body *body) {
    return body->trigger ? GROUP_TRIGGERS : is_active(body) ? GROUP_MOVERS : GROUP_FIXED;
}

/* Tells caches that this fixed body has come or gone. */
static void restamp(Space *space, const Entry *entry) {
    const uint64_t identity[] = {(uintptr_t)entry, entry->body.id,
                                 entry->surface ? entry->surface->hash : 0};
    uint64_t stamp = XXH3_64bits_withSeed(identity, sizeof identity, space->stamp);
    stamp = XXH3_64bits_withSeed(&entry->bounds, sizeof entry->bounds, stamp);
    space->stamp = XXH3_64bits_withSeed(&entry->body.pose, sizeof(Pose), stamp) | 1;
}

static void revise(Space *space, const Entry *entry) {
    const uint64_t identity[] = {space->stamp, (uintptr_t)entry, entry->body.id, entry->body.layer};
    space->revision = XXH3_64bits_withSeed(identity, sizeof identity, space->revision) | 1;
}

uint64_t space_revision(const Space *space) { return space->revision; }

static bool only_moved(const Body *before, const Body *after) {
    return before->moving && after->moving && before->layer == after->layer &&
           before->trigger == after->trigger && before->friction == after->friction &&
           vec3_equal(before->conveyor, after->conveyor);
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

static void take_from_tree(Space *space, Entry *entry) {
    body_tree_remove(&space->trees[entry->group], entry->leaf);
    if (entry->group == GROUP_FIXED) restamp(space, entry);
    entry->leaf = 0;
}

static bool leaf_fits(const Space *space, const Entry *entry) {
    const Bounds *leaf = &space->trees[entry->group].nodes.items[entry->leaf].bounds;
    for (int axis = 0; axis < 3; axis++) {
        double below = entry->bounds.low[axis] - leaf->low[axis];
        double above = leaf->high[axis] - entry->bounds.high[axis];
        if (below < 0 || above < 0 || below + above > 8 * MOVER_SLACK) return false;
    }
    return true;
}

/* Brings all that follows from an entry's body up to date. The group's tree must have room. */
static void place(Space *space, Entry *entry, Group group) {
    entry_follow_pose(entry);
    set_active(space, entry, group == GROUP_MOVERS || is_active(&entry->body));
    if (entry->leaf) {
        if (group == entry->group && group != GROUP_FIXED && leaf_fits(space, entry)) return;
        take_from_tree(space, entry);
    }
    entry->group = group;
    Bounds leaf = bounds_grown(entry->bounds, entry->active_place ? MOVER_SLACK : 0);
    entry->leaf = body_tree_insert(&space->trees[group], entry, leaf);
    if (group == GROUP_FIXED) restamp(space, entry);
}

GaitStatus space_add(Space *space, const Body *body) {
    size_t count = space->entries.count;
    const Entry *last = count ? space->entries.items[count - 1] : NULL;
    if (fields_first_invalid(body_fields, body) || (body->shape == BODY_MESH && !body->mesh) ||
        (last && body->id <= last->body.id))
        return GAIT_BAD_VALUE;
    if (!array_reserve(&space->entries, count + 1) || !array_reserve(&space->active, count + 1) ||
        !body_tree_reserve(&space->trees[group_of(body)]))
        return GAIT_NO_MEMORY;
    Entry *entry;
    GaitStatus status = entry_create(body, last, &entry);
    if (status != GAIT_OK) return status;
    space->entries.items[space->entries.count++] = entry;
    place(space, entry, group_of(body));
    revise(space, entry);
    return GAIT_OK;
}

static int compare_id(const void *id, const void *slot) {
    BodyId wanted = *(const BodyId *)id, found = (*(Entry *const *)slot)->body.id;
    return (wanted > found) - (wanted < found);
}

static Entry **find_slot(const Space *space, BodyId id) {
    if (space->entries.count == 0) return NULL;
    return bsearch(&id, space->entries.items, space->entries.count, sizeof(Entry *), compare_id);
}

void space_remove(Space *space, BodyId id) {
    Entry **slot = find_slot(space, id);
    if (!slot) return;
    take_from_tree(space, *slot);
    set_active(space, *slot, false);
    revise(space, *slot);
    entry_destroy(*slot);
    Entry **last = space->entries.items + --space->entries.count;
    memmove(slot, slot + 1, (size_t)(last - slot) * sizeof(Entry *));
}

GaitStatus space_update(Space *space, const Body *body) {
    Entry **slot = find_slot(space, body->id);
    if (!slot) return GAIT_STALE;
    Entry *entry = *slot;
    Body changed = *body;
    changed.shape = entry->body.shape;
    changed.half_size = entry->body.half_size;
    changed.radius = entry->body.radius;
    changed.mesh = entry->body.mesh;
    if (fields_first_invalid(body_fields, &changed)) return GAIT_BAD_VALUE;
    Group group = group_of(&changed);
    if (!body_tree_reserve(&space->trees[group])) return GAIT_NO_MEMORY;
    bool stays_fixed = group == GROUP_FIXED && entry->group == GROUP_FIXED &&
                       poses_equal(&changed.pose, &entry->body.pose);
    bool revised = !only_moved(&entry->body, &changed);
    entry->body = changed;
    if (!stays_fixed) place(space, entry, group);
    if (revised) revise(space, entry);
    return GAIT_OK;
}

const Entry *space_entry(const Space *space, BodyId id) {
    Entry **slot = find_slot(space, id);
    return slot ? *slot : NULL;
}

const Body *space_find(const Space *space, BodyId id) {
    const Entry *entry = space_entry(space, id);
    return entry ? &entry->body : NULL;
}

size_t space_body_count(const Space *space) { return space->entries.count; }

const Body *space_body_at(const Space *space, size_t index) {
    return &space->entries.items[index]->body;
}

static double advanced(double coordinate, float speed, double dt) {
    return fmax(-GAIT_MAX_COORDINATE, fmin(GAIT_MAX_COORDINATE, coordinate + speed * dt));
}

void space_advance(Space *space, double dt) {
    for (size_t i = 0; i < space->active.count; i++) {
        Entry *entry = space->active.items[i];
        Body *body = &entry->body;
        if (!body->moving) continue;
        Point at = body->pose.position;
        body->pose.position =
            (Point){advanced(at.x, body->velocity.x, dt), advanced(at.y, body->velocity.y, dt),
                    advanced(at.z, body->velocity.z, dt)};
        float rate = glms_vec3_norm(body->angular_velocity);
        if (rate > 1e-9f) {
            versors turn = rotation_about(glms_vec3_divs(body->angular_velocity, rate), rate * dt);
            body->pose.rotation = glms_quat_normalize(glms_quat_mul(turn, body->pose.rotation));
        }
        place(space, entry, entry->group);
    }
}

void space_settle(Space *space) {
    /* Backwards, as a body that comes to rest leaves the list. */
    for (size_t i = space->active.count; i-- > 0;) {
        Entry *entry = space->active.items[i];
        entry->body.settled = entry->body.pose;
        Group group = group_of(&entry->body);
        /* Short of memory it stays among the movers, which is only slower. */
        place(space, entry, body_tree_reserve(&space->trees[group]) ? group : entry->group);
        if (!entry->body.moving) revise(space, entry);
    }
}

bool space_has_movers(const Space *space) { return space->trees[GROUP_MOVERS].root != 0; }

bool space_has_triggers(const Space *space) { return space->trees[GROUP_TRIGGERS].root != 0; }

static bool has_other_near(const BodyTree *tree, BodyId body, const Point *center, float reach) {
    if (!tree->root) return false;
    Bounds bounds = bounds_around(*center, glms_vec3_fill(reach));
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (entry->body.id != body) return true;
    return false;
}

bool space_has_movers_near(const Space *space, const Point *center, float reach) {
    return has_other_near(&space->trees[GROUP_MOVERS], 0, center, reach);
}

bool space_has_only(const Space *space, BodyId body, const Point *center, float reach) {
    return !has_other_near(&space->trees[GROUP_MOVERS], body, center, reach) &&
           !has_other_near(&space->trees[GROUP_FIXED], body, center, reach);
}

void space_visit_movers(const Space *space, Point center, float reach,
                        void (*visit)(const Body *body, void *context), void *context) {
    Bounds bounds = bounds_around(center, vec3_of(reach, reach, reach));
    BodyWalk walk;
    body_walk_start(&walk, &space->trees[GROUP_MOVERS]);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (bounds_touch(&entry->bounds, &bounds)) visit(&entry->body, context);
}
