#include "collision/space.h"

#include "collision/kernels/kernels.h"
#include "math/rotation.h"

Space *space_create(void) {
    Space *space = memory_calloc(1, sizeof *space);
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
    for (size_t i = 0; i < space->entries.count; i++)
        entry_destroy(entry_list_at(&space->entries, i));
    for (int group = 0; group < GROUP_COUNT; group++) memory_free(space->trees[group].nodes.items);
    memory_free(space->entries.items);
    memory_free(space->active.items);
    memory_free(space);
}

uint64_t space_revision(const Space *space) { return space->revision; }

uint64_t space_motion_count(const Space *space) { return space->motion_count; }

static bool only_moved(const Body *before, const Body *after) {
    return body_is_awake(before) && body_is_awake(after) && before->layer == after->layer &&
           before->trigger == after->trigger && before->one_way == after->one_way &&
           before->friction == after->friction && vec3_equal(before->conveyor, after->conveyor);
}

static void count_body(Space *space, const Body *body, int change) {
    if (body_is_dynamic(body)) space->dynamic_count += change;
    if (body->one_way) space->one_way_count += change;
}

GaitStatus space_add(Space *space, const Body *body) {
    if (fields_first_invalid(body_fields, body) || body_check_shape(body, NULL) ||
        space_entry(space, body->id))
        return GAIT_BAD_VALUE;
    if (!entry_list_reserve(&space->entries) ||
        !array_reserve(&space->active, space->entries.count + 1) ||
        !body_tree_reserve(&space->trees[body_group(body)]))
        return GAIT_NO_MEMORY;
    size_t index = entry_list_index(&space->entries, body->id);
    Entry *entry;
    GaitStatus status =
        entry_create(body, index ? entry_list_at(&space->entries, index - 1) : NULL, &entry);
    if (status != GAIT_OK) return status;
    count_body(space, body, 1);
    entry_list_insert(&space->entries, index, entry);
    space->any_unsettled |= !poses_equal(&body->pose, &body->settled);
    space_place(space, entry, body_group(body));
    space_revise(space, entry);
    return GAIT_OK;
}

void space_remove(Space *space, BodyId id) {
    Entry *entry = space_entry(space, id);
    if (!entry) return;
    count_body(space, &entry->body, -1);
    space_unplace(space, entry);
    space_revise(space, entry);
    entry_list_remove(&space->entries, entry_list_index(&space->entries, id));
    entry_destroy(entry);
}

GaitStatus space_update(Space *space, const Body *body) {
    Entry *entry = space_entry(space, body->id);
    if (!entry) return GAIT_STALE;
    bool resized = !bodies_have_same_shape(body, &entry->body);
    if (body->shape != entry->body.shape || fields_first_invalid(body_fields, body) ||
        (resized && body_check_shape(body, NULL)))
        return GAIT_BAD_VALUE;
    Group group = body_group(body);
    if (!body_tree_reserve(&space->trees[group])) return GAIT_NO_MEMORY;
    GaitStatus status = resized ? entry_set_surface(entry, body, NULL) : GAIT_OK;
    if (status) return status;
    bool stays_fixed = !resized && group == GROUP_FIXED && entry->group == GROUP_FIXED &&
                       poses_equal(&body->pose, &entry->body.pose);
    count_body(space, &entry->body, -1);
    count_body(space, body, 1);
    bool revised = resized || !only_moved(&entry->body, body);
    entry_set_body(entry, body);
    space->motion_count++;
    space->any_unsettled |= !poses_equal(&body->pose, &body->settled);
    if (!stays_fixed) space_place(space, entry, group);
    if (revised) space_revise(space, entry);
    return GAIT_OK;
}

const Body *space_find(const Space *space, BodyId id) {
    const Entry *entry = space_entry(space, id);
    return entry ? &entry->body : NULL;
}

size_t space_body_count(const Space *space) { return space->entries.count; }

const Body *space_body_at(const Space *space, size_t index) {
    return &entry_list_at(&space->entries, index)->body;
}

bool space_has_moving_bodies(const Space *space) { return space->trees[GROUP_MOVING].root != 0; }

bool space_has_dynamic_bodies(const Space *space) { return space->dynamic_count > 0; }

bool space_has_one_way_bodies(const Space *space) { return space->one_way_count > 0; }

bool space_has_triggers(const Space *space) { return space->trees[GROUP_TRIGGERS].root != 0; }

static bool has_other_near(const BodyTree *tree, BodyId body, const Point *center, float radius) {
    if (!tree->root) return false;
    Bounds bounds = bounds_around(*center, glms_vec3_fill(radius));
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (entry->body.id != body) return true;
    return false;
}

bool space_has_only(const Space *space, BodyId body, const Point *center, float radius) {
    return !has_other_near(&space->trees[GROUP_MOVING], body, center, radius) &&
           !has_other_near(&space->trees[GROUP_FIXED], body, center, radius);
}

static void visit_bodies(const BodyTree *tree, Point center, float radius, BodyVisitor *visit,
                         void *context) {
    Bounds bounds = bounds_around(center, vec3_of(radius, radius, radius));
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (bounds_touch(&entry->bounds, &bounds)) visit(&entry->body, context);
}

void space_visit_moving_bodies(const Space *space, Point center, float radius, BodyVisitor *visit,
                               void *context) {
    visit_bodies(&space->trees[GROUP_MOVING], center, radius, visit, context);
}

void space_visit_fixed_bodies(const Space *space, Point center, float radius, BodyVisitor *visit,
                              void *context) {
    visit_bodies(&space->trees[GROUP_FIXED], center, radius, visit, context);
}

void space_visit_triggers(const Space *space, Point center, float radius, BodyVisitor *visit,
                          void *context) {
    visit_bodies(&space->trees[GROUP_TRIGGERS], center, radius, visit, context);
}
