/* Shapes against a space: sweeps, overlaps and trigger touches. */
#include "collision/query.h"

#include "collision/kernels/kernels.h"
#include "collision/one_way.h"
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

static Hit hit_of(BodyId body, const Frame *frame, const Contact *contact) {
    return (Hit){point_add(frame->origin, frame_outward(frame, contact->point)),
                 frame_outward(frame, contact->normal),
                 frame_outward(frame, contact->face),
                 contact->separation,
                 body,
                 0};
}

/* The sweep's shape is in the body's coordinates. */
static bool sweep_hits_solid(const Body *body, const MeshSweep *sweep, Contact *contact) {
    Solid solid = {body, sweep->shape.frame};
    Capsule capsule = own_capsule(&sweep->shape);
    Contact contacts[SOLID_MAX_CONTACTS];
    bool hits = sweep->box_half_size
                    ? solid_sweep_box(&solid, *sweep->box_half_size, sweep->direction,
                                      sweep->distance, contacts)
                    : solid_sweep(&solid, &capsule, sweep->direction, sweep->distance, contacts);
    if (hits) *contact = contacts[0];
    return hits;
}

/* The sweep's shape is in the world. */
static bool sweep_hits(const Space *space, const Filter *filter, const Entry *entry,
                       const MeshSweep *given, Contact *contact) {
    MeshSweep sweep = {view_shape(filter, entry, &given->shape),
                       given->direction,
                       given->distance,
                       given->limit,
                       given->box_half_size,
                       NULL};
    if (entry->body.one_way && filter->gravity)
        return one_way_sweep(space, entry, sweep, filtered_up(filter, entry), contact);
    if (shape_is_convex(entry->body.shape) && sweep_hits_solid(&entry->body, &sweep, contact))
        return contact->distance <= sweep.limit;
    const Kernels *kernels = space->kernels;
    return entry->surface && (sweep.box_half_size ? kernels->mesh_sweep_box : kernels->mesh_sweep)(
                                 entry->surface, &sweep, contact);
}

static bool shape_overlaps(const Space *space, const Filter *filter, const Entry *entry,
                           const FramedCapsule *shape, Contact *contact) {
    if (entry->body.one_way && filter->gravity) return false;
    FramedCapsule local = view_shape(filter, entry, shape);
    if (shape_is_convex(entry->body.shape)) {
        Capsule capsule = own_capsule(shape);
        Contact contacts[SOLID_MAX_CONTACTS];
        if (solid_planes(&(Solid){&entry->body, local.frame}, &capsule, FLT_MIN, contacts)) {
            *contact = contacts[0];
            return true;
        }
    }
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
        cast_accept(cast, entry, contact.distance))
        shape->contact = contact;
}

/* With the sweep's shape already set. `extent` is half the size of its bounds. */
static inline __attribute__((always_inline)) bool cast_shape(ShapeCast *shape, const Space *space,
                                                             vec3s extent, vec3s direction,
                                                             float distance, Filter filter,
                                                             Hit *hit) {
    const Frame *frame = &shape->sweep.shape.frame;
    shape->sweep.direction = frame_inward(frame, direction);
    shape->sweep.distance = distance;
    shape->cast = (Cast){space, frame->origin, direction, distance, filter, NULL};
    cast_search(&shape->cast, extent, sweep_body);
    if (shape->cast.nearest) *hit = hit_of(shape->cast.nearest->body.id, frame, &shape->contact);
    return shape->cast.nearest != NULL;
}

bool space_cast_capsule(const Space *space, Point origin, Capsule capsule, vec3s direction,
                        float distance, Filter filter, Hit *hit) {
    ShapeCast shape;
    shape.sweep.shape = framed_capsule(origin, capsule);
    shape.sweep.box_half_size = NULL;
    return cast_shape(&shape, space,
                      capsule_half_extent(capsule_half_axis(capsule), capsule.radius), direction,
                      distance, filter, hit);
}

static Frame pose_frame(const Pose *pose) {
    BodyPlacement placement = placement_of(pose);
    return (Frame){pose->position, vec3_from_point(placement.axes[0]),
                   vec3_from_point(placement.axes[1]), vec3_from_point(placement.axes[2])};
}

bool space_cast_box(const Space *space, const Pose *pose, vec3s half_size, vec3s direction,
                    float distance, Filter filter, Hit *hit) {
    ShapeCast shape = {.sweep = {.shape.frame = pose_frame(pose), .box_half_size = &half_size}};
    return cast_shape(&shape, space, box_half_extent(&shape.sweep.shape.frame, half_size, 0),
                      direction, distance, filter, hit);
}

bool cast_box_at_capsule(const Pose *pose, vec3s half_size, vec3s direction, float distance,
                         Point origin, Capsule capsule, Hit *hit) {
    FramedCapsule target = framed_capsule(origin, capsule);
    Body body = {.shape = BODY_CAPSULE,
                 .radius = target.radius,
                 .height = 2 * (target.half_length + target.radius)};
    BodyPlacement placement = {target.frame.origin,
                               true,
                               {point_from_vec3(target.frame.x), point_from_vec3(target.frame.y),
                                point_from_vec3(target.frame.z)}};
    Frame frame = pose_frame(pose);
    Contact contacts[SOLID_MAX_CONTACTS];
    if (!solid_sweep_box(&(Solid){&body, placement_view(&placement, &frame)}, half_size,
                         frame_inward(&frame, direction), distance, contacts))
        return false;
    *hit = hit_of(0, &frame, contacts);
    return true;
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
        Hit hit = hit_of(entry->body.id, &shape.frame, &contact);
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
                      &(MeshSweep){*end, glms_vec3_divs(back, length), length, length, NULL, NULL},
                      &contact);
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

bool space_is_underside(const Space *space, BodyId body, uint32_t triangle, vec3s up) {
    return entry_is_underside(space, space_entry(space, body), triangle, up);
}

void space_measure_pairs(const Space *space, CapsulePair *pairs, size_t count) {
    space->kernels->pairs(pairs, count);
}
