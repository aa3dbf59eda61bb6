/* Capsules against a space: sweeps, overlaps and trigger touches. */
#include "collision/query.h"

#include "collision/kernels/kernels.h"
#include "collision/tree/search.h"

static FramedCapsule view_shape(const Filter *filter, const Entry *entry,
                                const FramedCapsule *shape) {
    BodyPlacement storage;
    return (FramedCapsule){
        placement_view(filtered_placement(filter, entry, &storage), &shape->frame),
        shape->half_length, shape->radius};
}

static Capsule own_capsule(const FramedCapsule *shape) {
    return (Capsule){{{0, -shape->half_length, 0}}, {{0, shape->half_length, 0}}, shape->radius};
}

static Hit hit_of(const Entry *entry, const FramedCapsule *shape, const Contact *contact) {
    const Frame *frame = &shape->frame;
    return (Hit){point_add(frame->origin, frame_outward(frame, contact->point)),
                 frame_outward(frame, contact->normal),
                 frame_outward(frame, contact->face),
                 contact->separation,
                 entry->body.id,
                 0};
}

/* The sweep's shape is in the world. */
static bool sweep_hits(const Space *space, const Filter *filter, const Entry *entry,
                       const MeshSweep *given, Contact *contact) {
    MeshSweep sweep = {view_shape(filter, entry, &given->shape), given->direction, given->distance,
                       given->limit};
    Solid solid = {&entry->body, sweep.shape.frame};
    if (entry->body.shape != BODY_MESH &&
        solid_sweep(&solid, own_capsule(&sweep.shape), sweep.direction, sweep.distance, contact))
        return contact->separation <= sweep.limit;
    return entry->surface && space->kernels->mesh_sweep(entry->surface, &sweep, contact);
}

static bool shape_overlaps(const Space *space, const Filter *filter, const Entry *entry,
                           const FramedCapsule *shape, Contact *contact) {
    FramedCapsule local = view_shape(filter, entry, shape);
    Solid solid = {&entry->body, local.frame};
    if (entry->body.shape != BODY_MESH && solid_plane(&solid, own_capsule(shape), contact))
        return contact->separation <= 0;
    return entry->surface && space->kernels->mesh_overlap(entry->surface, &local, contact);
}

static Bounds capsule_bounds(Point origin, Capsule capsule) {
    return bounds_around(point_add(origin, capsule_center(capsule)),
                         capsule_half_extent(capsule_half_axis(capsule), capsule.radius));
}

typedef struct ShapeCast {
    Cast cast;
    MeshSweep sweep; /* its shape is in the world */
    Contact contact; /* with the body met */
} ShapeCast;

static void sweep_body(const Entry *entry, void *context) {
    ShapeCast *shape = context;
    Cast *cast = &shape->cast;
    Contact contact;
    shape->sweep.limit = cast->limit;
    if (admits_body(&cast->filter, &entry->body) &&
        sweep_hits(cast->space, &cast->filter, entry, &shape->sweep, &contact) &&
        cast_accept(cast, entry, contact.separation))
        shape->contact = contact;
}

bool space_cast_capsule(const Space *space, Point origin, Capsule capsule, vec3s direction,
                        float distance, Filter filter, Hit *hit) {
    ShapeCast shape;
    FramedCapsule *framed = &shape.sweep.shape;
    *framed = framed_capsule(origin, capsule);
    shape.sweep.direction = frame_inward(&framed->frame, direction);
    shape.sweep.distance = distance;
    shape.cast = (Cast){space, framed->frame.origin, direction, distance, filter, NULL};
    cast_search(&shape.cast, capsule_half_extent(capsule_half_axis(capsule), capsule.radius),
                sweep_body);
    if (shape.cast.nearest) *hit = hit_of(shape.cast.nearest, framed, &shape.contact);
    return shape.cast.nearest != NULL;
}

size_t space_overlap_capsule(const Space *space, Point origin, Capsule capsule, Filter filter,
                             Hit *hits, size_t capacity) {
    FramedCapsule shape = framed_capsule(origin, capsule);
    size_t count = 0;
    BoundsSearch search;
    bounds_search_start(&search, space, filter, capsule_bounds(origin, capsule));
    for (const Entry *entry; (entry = bounds_search_next(&search));) {
        Contact contact;
        if (!shape_overlaps(space, &filter, entry, &shape, &contact)) continue;
        Hit hit = hit_of(entry, &shape, &contact);
        INSERT_IN_ORDER(hits, count, capacity, hit, body);
    }
    return count;
}

static const Filter every_trigger = {.layers = UINT32_MAX, .triggers = true};

/* Sweeps back from the end of a move to where its start now is, as the trigger has carried it. */
static bool passed_through(const Space *space, const Entry *entry, const FramedCapsule *end,
                           Point start) {
    if (entry->active_place)
        start = pose_to_world(&entry->body.pose, pose_to_local(&entry->body.settled, start));
    vec3s back = frame_inward(&end->frame, point_offset(end->frame.origin, start));
    float length = glms_vec3_norm(back);
    Contact contact;
    return length > SWEEP_TOLERANCE &&
           sweep_hits(space, &every_trigger, entry,
                      &(MeshSweep){*end, glms_vec3_divs(back, length), length, length}, &contact);
}

size_t space_touch_triggers(const Space *space, Point from, Point to, Capsule capsule,
                            TriggerTouch *touches, size_t capacity) {
    Bounds bounds = bounds_merge(capsule_bounds(from, capsule), capsule_bounds(to, capsule));
    size_t count = 0;
    BoundsSearch search;
    bounds_search_start(&search, space, every_trigger, bounds);
    for (const Entry *entry; (entry = bounds_search_next(&search));) {
        FramedCapsule shape = framed_capsule(to, capsule);
        Contact contact;
        TriggerTouch touch = {entry->body.id, entry->body.layer,
                              shape_overlaps(space, &every_trigger, entry, &shape, &contact)};
        if (touch.inside ||
            passed_through(space, entry, &shape, point_add(from, capsule_center(capsule))))
            INSERT_IN_ORDER(touches, count, capacity, touch, body);
    }
    return count;
}

void space_measure_pairs(const Space *space, CapsulePair *pairs, size_t count) {
    space->kernels->pairs(pairs, count);
}
