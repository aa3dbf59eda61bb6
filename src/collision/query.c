#include "collision/kernels.h"

#include <string.h>

static bool admits_group(Filter filter, Group group) {
    return group == GROUP_TRIGGERS ? filter.triggers : filter.solids;
}

static bool admits_body(Filter filter, const Body *body) {
    return body->layer & filter.layers && body->id != filter.ignored &&
           body->id != filter.also_ignored;
}

/* The bodies of every group that a filter admits. */
typedef struct Search {
    const Space *space;
    Filter filter;
    int next_group;
    BodyWalk walk;
} Search;

static inline void search_start(Search *search, const Space *space, Filter filter) {
    search->space = space;
    search->filter = filter;
    search->next_group = search->walk.count = 0;
}

static inline bool search_has_more(Search *search) {
    for (; search->walk.count == 0; search->next_group++) {
        if (search->next_group == GROUP_COUNT) return false;
        if (admits_group(search->filter, search->next_group))
            body_walk_start(&search->walk, &search->space->trees[search->next_group]);
    }
    return true;
}

static const Entry *search_bounds(Search *search, const Bounds *bounds) {
    while (search_has_more(search)) {
        const Entry *entry = body_walk_bounds(&search->walk, bounds);
        if (entry && admits_body(search->filter, &entry->body)) return entry;
    }
    return NULL;
}

static inline const Entry *search_path(Search *search, const BodyPath *path, float distance) {
    while (search_has_more(search)) {
        BodyWalk *walk = &search->walk;
        /* A body's own test is as quick as one of its bounds. */
        const Entry *entry =
            walk->nodes[walk->stack[0]].parent ? NULL : walk->nodes[walk->stack[0]].entry;
        if (entry)
            walk->count = 0;
        else
            entry = body_walk_path(walk, path, distance);
        if (entry && admits_body(search->filter, &entry->body)) return entry;
    }
    return NULL;
}

static bool comes_first(const Entry *entry, float distance, const Entry *best,
                        float best_distance) {
    return !best || distance < best_distance || entry->body.id < best->body.id;
}

/* In place of a triangle: the ray met a sphere, or started inside a solid. */
#define ON_SPHERE UINT32_MAX
#define WITHIN_SOLID (UINT32_MAX - 1)

static bool ray_meets_sphere(const Body *sphere, MeshRay *ray) {
    double enter, leave;
    if (!sphere_line(sphere->radius, ray->origin, ray->direction, &enter, &leave) || leave <= 0 ||
        (float)enter > ray->distance)
        return false;
    ray->distance = enter < 0 ? 0 : (float)enter;
    ray->triangle = enter < 0 ? WITHIN_SOLID : ON_SPHERE;
    return true;
}

static bool ray_meets(const Space *space, const Entry *entry, MeshRay *ray) {
    if (entry->body.shape == BODY_SPHERE) return ray_meets_sphere(&entry->body, ray);
    RayStart start = entry->body.shape == BODY_BOX
                         ? box_ray_start(&entry->body, ray->origin, ray->direction)
                         : RAY_OUTSIDE;
    if (start == RAY_OUTSIDE) return space->kernels->mesh_ray(entry->surface, ray);
    ray->distance = 0;
    ray->triangle = WITHIN_SOLID;
    return start == RAY_INSIDE;
}

static vec3s ray_normal(const Entry *entry, const MeshRay *ray) {
    Point normal = ray->triangle == WITHIN_SOLID ? point_from_vec3(ray->direction)
                   : ray->triangle == ON_SPHERE
                       ? point_along(ray->origin, ray->direction, ray->distance)
                       : mesh_normal(entry->surface, ray->triangle);
    double length = sqrt(point_dot(normal, normal)) + DBL_MIN;
    double scale = copysign(1 / length, -point_dot(normal, point_from_vec3(ray->direction)));
    normal = placement_turn(&entry->placement, normal);
    /* Adding zero turns a negative zero into a plain one. */
    return vec3_from_point(
        (Point){normal.x * scale + 0, normal.y * scale + 0, normal.z * scale + 0});
}

bool space_cast_ray(const Space *space, Point origin, vec3s direction, float distance,
                    Filter filter, Hit *hit) {
    BodyPath path = {bounds_around(origin, vec3_of(0, 0, 0)), direction};
    const Entry *best = NULL;
    MeshRay nearest = {0};
    Search search;
    search_start(&search, space, filter);
    for (const Entry *entry; (entry = search_path(&search, &path, distance));) {
        MeshRay ray = {placement_to_local(&entry->placement, origin),
                       placement_local_direction(&entry->placement, direction), distance, 0};
        if (!ray_meets(space, entry, &ray) || !comes_first(entry, ray.distance, best, distance))
            continue;
        best = entry;
        nearest = ray;
        distance = ray.distance;
    }
    if (!best) return false;
    vec3s normal = ray_normal(best, &nearest);
    *hit =
        (Hit){point_along(origin, direction, distance), normal, normal, distance, best->body.id, 0};
    return true;
}

static Upright view_shape(const Entry *entry, const Upright *shape) {
    return (Upright){placement_view(&entry->placement, &shape->frame), shape->half_length,
                     shape->radius};
}

static Capsule own_capsule(const Upright *shape) {
    return (Capsule){{{0, -shape->half_length, 0}}, {{0, shape->half_length, 0}}, shape->radius};
}

static Hit hit_of(const Entry *entry, const Upright *shape, const Contact *contact) {
    const Frame *frame = &shape->frame;
    return (Hit){point_add(frame->origin, frame_outward(frame, contact->point)),
                 frame_outward(frame, contact->normal),
                 frame_outward(frame, contact->face),
                 contact->gap,
                 entry->body.id,
                 0};
}

/* The sweep's shape is in the world. */
static bool sweep_meets(const Space *space, const Entry *entry, MeshSweep sweep, Contact *contact) {
    sweep.shape = view_shape(entry, &sweep.shape);
    Solid solid = {&entry->body, sweep.shape.frame};
    if (entry->body.shape != BODY_MESH &&
        solid_sweep(&solid, own_capsule(&sweep.shape), sweep.direction, sweep.distance, contact))
        return contact->gap <= sweep.limit;
    return entry->surface && space->kernels->mesh_sweep(entry->surface, &sweep, contact);
}

static bool shape_overlaps(const Space *space, const Entry *entry, const Upright *shape,
                           Contact *contact) {
    Upright local = view_shape(entry, shape);
    Solid solid = {&entry->body, local.frame};
    if (entry->body.shape != BODY_MESH && solid_plane(&solid, own_capsule(shape), contact))
        return contact->gap <= 0;
    return entry->surface && space->kernels->mesh_overlap(entry->surface, &local, contact);
}

static Bounds capsule_bounds(Point origin, Capsule capsule) {
    return bounds_around(point_add(origin, capsule_center(capsule)),
                         arm_extent(capsule_arm(capsule), capsule.radius));
}

bool space_cast_capsule(const Space *space, Point origin, Capsule capsule, vec3s direction,
                        float distance, Filter filter, Hit *hit) {
    Upright shape = upright_of(origin, capsule);
    MeshSweep sweep = {shape, frame_inward(&shape.frame, direction), distance, distance};
    BodyPath path = {capsule_bounds(origin, capsule), direction};
    const Entry *best = NULL;
    Search search;
    search_start(&search, space, filter);
    for (const Entry *entry; (entry = search_path(&search, &path, sweep.limit));) {
        Contact contact;
        if (!sweep_meets(space, entry, sweep, &contact) ||
            !comes_first(entry, contact.gap, best, sweep.limit))
            continue;
        best = entry;
        sweep.limit = contact.gap;
        *hit = hit_of(entry, &shape, &contact);
    }
    return best != NULL;
}

/* Adds an item to a list in order of `body` that keeps only its first `capacity`, and counts it. */
#define INSERT_BY_BODY(items, count, capacity, item)                                               \
    do {                                                                                           \
        size_t place = (count) < (capacity) ? (count) : (capacity);                                \
        for (; place > 0 && (items)[place - 1].body > (item).body; place--)                        \
            if (place < (capacity)) (items)[place] = (items)[place - 1];                           \
        if (place < (capacity)) (items)[place] = (item);                                           \
        (count)++;                                                                                 \
    } while (0)

size_t space_overlap_capsule(const Space *space, Point origin, Capsule capsule, Filter filter,
                             Hit *hits, size_t capacity) {
    Upright shape = upright_of(origin, capsule);
    Bounds bounds = capsule_bounds(origin, capsule);
    size_t count = 0;
    Search search;
    search_start(&search, space, filter);
    for (const Entry *entry; (entry = search_bounds(&search, &bounds));) {
        Contact contact;
        if (!shape_overlaps(space, entry, &shape, &contact)) continue;
        Hit hit = hit_of(entry, &shape, &contact);
        INSERT_BY_BODY(hits, count, capacity, hit);
    }
    return count;
}

/* Sweeps back from the end of a move to where its start now is, as the trigger has carried it. */
static bool passed_through(const Space *space, const Entry *entry, const Upright *end,
                           Point start) {
    if (entry->active_place)
        start = pose_to_world(&entry->body.pose, pose_to_local(&entry->body.settled, start));
    vec3s back = frame_inward(&end->frame, point_offset(end->frame.origin, start));
    float length = glms_vec3_norm(back);
    Contact contact;
    return length > SWEEP_TOLERANCE &&
           sweep_meets(space, entry,
                       (MeshSweep){*end, glms_vec3_divs(back, length), length, length}, &contact);
}

size_t space_touch_triggers(const Space *space, Point from, Point to, Capsule capsule,
                            TriggerTouch *touches, size_t capacity) {
    Bounds bounds = bounds_merge(capsule_bounds(from, capsule), capsule_bounds(to, capsule));
    size_t count = 0;
    Search search;
    search_start(&search, space, (Filter){.layers = UINT32_MAX, .triggers = true});
    for (const Entry *entry; (entry = search_bounds(&search, &bounds));) {
        if (!bounds_touch(&entry->bounds, &bounds)) continue;
        Upright shape = upright_of(to, capsule);
        Contact contact;
        TriggerTouch touch = {entry->body.id, entry->body.layer,
                              shape_overlaps(space, entry, &shape, &contact)};
        if (touch.inside ||
            passed_through(space, entry, &shape, point_add(from, capsule_center(capsule))))
            INSERT_BY_BODY(touches, count, capacity, touch);
    }
    return count;
}

void space_measure_pairs(const Space *space, CapsulePair *pairs, size_t count) {
    space->kernels->pairs(pairs, count);
}
