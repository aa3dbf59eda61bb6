/* Planes, downward casts and sweeps against gathered triangles. */
#include "collision/kernels/batch.h"
#include "collision/kernels/kernels.h"

/* Where a shape is in the gathered frame. Its own frame is used only if it leans. */
typedef struct CapsuleView {
    vec3s center;
    bool tilted;
    FramedCapsule shape;
} CapsuleView;

WIDE void view_capsule(CapsuleView *view, const Capsule *capsule) {
    const vec3s *a = &capsule->a, *b = &capsule->b;
    view->center = vec3_of((a->x + b->x) / 2, (a->y + b->y) / 2, (a->z + b->z) / 2);
    view->tilted = a->x != b->x || a->z != b->z;
    view->shape.half_length = fabsf(b->y - a->y) / 2;
    view->shape.radius = capsule->radius;
    if (view->tilted) view->shape = framed_capsule((Point){0}, *capsule);
}

WIDE Vectors load_corner(const Nearby *nearby, size_t first, size_t corner,
                         const CapsuleView *view) {
    const Pack *pack = &nearby->packs[first / LANES];
    Vectors at = load3(pack->corners.at[corner]);
    at = sub3(at, splat3(view->center));
    return view->tilted ? to_frame3(&view->shape.frame, at) : at;
}

WIDE Batch load_batch(const Nearby *nearby, size_t first, const CapsuleView *view) {
    return batch_of(load_corner(nearby, first, 0, view), load_corner(nearby, first, 1, view),
                    load_corner(nearby, first, 2, view));
}

WIDE unsigned filled_lanes(const Nearby *nearby, size_t first) {
    size_t left = nearby->count - first;
    return left >= LANES ? ALL_LANES : (1u << left) - 1;
}

WIDE Vectors from_frame3(const Frame *frame, Vectors v) {
    return add3(add3(scale3(splat3(frame->x), v.x), scale3(splat3(frame->y), v.y)),
                scale3(splat3(frame->z), v.z));
}

WIDE void append(const Nearby *nearby, size_t first, unsigned lanes, const CapsuleView *view,
                 const Batch *batch, WideContact *found, Contacts *contacts) {
    if (!lanes) return;
    Vectors faces = contact_faces(batch, found);
    if (view->tilted) {
        faces = from_frame3(&view->shape.frame, faces);
        found->normal = from_frame3(&view->shape.frame, found->normal);
        found->point = from_frame3(&view->shape.frame, found->point);
    }
    found->point = add3(found->point, splat3(view->center));
    const Pack *pack = &nearby->packs[first / LANES];
    Contact *contact = contacts->items + contacts->count;
    FOR_LANES (lane, lanes) {
        write_contact(contact, found, &faces, lane);
        contact->body = pack->bodies[lane];
        contact->triangle = pack->triangles[lane];
        contact++;
    }
    contacts->count = (size_t)(contact - contacts->items);
}

/* Open ground is often one or two large triangles, such as the top of a box. */
#define FEW_TRIANGLES 2

/* A shortcut, with the bits that the whole test would give: edges are of no account while the shape
 * is over each face, or else well away from it. */
static __attribute__((noinline)) bool planes_of_faces(const Nearby *nearby, const Capsule *capsule,
                                                      float max_separation, Contacts *contacts) {
    CapsuleView view;
    view_capsule(&view, capsule);
    Batch batch = load_batch(nearby, 0, &view);
    Floats half = splat(view.shape.half_length);
    WideContact found = face_nearest(&batch, half, capsule->radius);
    unsigned filled = filled_lanes(nearby, 0), over = filled & mask_of(found.on_face);
    if (over != filled &&
        filled & ~over &
            ~mask_of(is_beyond_an_edge(&batch, half, capsule->radius + max_separation)))
        return false;
    append(nearby, 0, over & mask_of(wide_less(found.separation, splat(max_separation))), &view,
           &batch, &found, contacts);
    return true;
}

void KERNEL(planes)(const Nearby *nearby, const Capsule *capsule, float max_separation,
                    Contacts *contacts) {
    if (nearby->count <= FEW_TRIANGLES &&
        planes_of_faces(nearby, capsule, max_separation, contacts))
        return;
    CapsuleView view;
    view_capsule(&view, capsule);
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &view);
        WideContact found = batch_nearest(&batch, view.shape.half_length, capsule->radius);
        unsigned lanes = filled_lanes(nearby, first) &
                         mask_of(wide_less(found.separation, splat(max_separation)));
        append(nearby, first, lanes, &view, &batch, &found, contacts);
    }
}

void KERNEL(cast_down)(const Nearby *nearby, vec3s center, float radius, float min_distance,
                       float max_distance, Contacts *contacts) {
    const CapsuleView view = {.center = center};
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &view);
        WideContact found = batch_cast_down(&batch, radius);
        Flags wanted = wide_and(
            wide_less_equal(splat(min_distance), found.distance),
            wide_less_equal(found.distance, wide_min(splat(max_distance), splat(FLT_MAX))));
        unsigned lanes = filled_lanes(nearby, first) & mask_of(wanted);
        append(nearby, first, lanes, &view, &batch, &found, contacts);
    }
}

void KERNEL(sweep)(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                   Contacts *contacts) {
    CapsuleView view;
    view_capsule(&view, &capsule);
    if (view.tilted) direction = frame_inward(&view.shape.frame, direction);
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &view);
        WideContact found;
        unsigned lanes = batch_sweep(&batch, filled_lanes(nearby, first), &view.shape, direction,
                                     splat(0), distance, false, &found);
        append(nearby, first, lanes, &view, &batch, &found, contacts);
    }
}

const Kernels KERNEL(kernels) = {
    KERNEL(gather),         KERNEL(planes),       KERNEL(cast_down),
    KERNEL(sweep),          KERNEL(mesh_ray),     KERNEL(mesh_sweep),
    KERNEL(mesh_sweep_box), KERNEL(mesh_overlap), KERNEL(pairs),
};
