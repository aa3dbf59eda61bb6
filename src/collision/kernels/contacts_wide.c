/* Planes, drops and sweeps against gathered triangles. */
#include "collision/kernels/batch.h"
#include "collision/kernels/kernels.h"

/* Where a shape is in the gathered frame. Its own frame is used only if it leans. */
typedef struct Stance {
    vec3s center;
    bool leans;
    Upright shape;
} Stance;

WIDE void take_stance(Stance *stance, const Capsule *capsule) {
    const vec3s *a = &capsule->a, *b = &capsule->b;
    stance->center = vec3_of((a->x + b->x) / 2, (a->y + b->y) / 2, (a->z + b->z) / 2);
    stance->leans = a->x != b->x || a->z != b->z;
    stance->shape.half_length = fabsf(b->y - a->y) / 2;
    stance->shape.radius = capsule->radius;
    if (stance->leans) stance->shape = upright_of((Point){0}, *capsule);
}

WIDE Vectors load_corner(const Nearby *nearby, size_t first, size_t corner, const Stance *stance) {
    const Pack *pack = &nearby->packs[first / LANES];
    Vectors at = load3(pack->corners.at[corner]);
    at = sub3(at, splat3(stance->center));
    return stance->leans ? turn_inward(&stance->shape.frame, at) : at;
}

WIDE Batch load_batch(const Nearby *nearby, size_t first, const Stance *stance) {
    return batch_of(load_corner(nearby, first, 0, stance), load_corner(nearby, first, 1, stance),
                    load_corner(nearby, first, 2, stance));
}

WIDE unsigned filled_lanes(const Nearby *nearby, size_t first) {
    size_t left = nearby->count - first;
    return left >= LANES ? ALL_LANES : (1u << left) - 1;
}

WIDE Vectors turn_outward(const Frame *frame, Vectors v) {
    return add3(add3(scale3(splat3(frame->x), v.x), scale3(splat3(frame->y), v.y)),
                scale3(splat3(frame->z), v.z));
}

WIDE void append(const Nearby *nearby, size_t first, unsigned lanes, const Stance *stance,
                 const Batch *batch, Touches *touches, Contacts *contacts) {
    if (!lanes) return;
    Vectors faces = touched_faces(batch, touches);
    if (stance->leans) {
        faces = turn_outward(&stance->shape.frame, faces);
        touches->normal = turn_outward(&stance->shape.frame, touches->normal);
        touches->point = turn_outward(&stance->shape.frame, touches->point);
    }
    touches->point = add3(touches->point, splat3(stance->center));
    const Pack *pack = &nearby->packs[first / LANES];
    Contact *contact = contacts->items + contacts->count;
    FOR_LANES (lane, lanes) {
        write_contact(contact, touches, &faces, lane);
        contact->body = pack->bodies[lane];
        contact->triangle = pack->triangles[lane];
        contact++;
    }
    contacts->count = (size_t)(contact - contacts->items);
}

/* Open ground is often one triangle, whose edges are of no account while the shape is over it. */
static __attribute__((noinline)) bool plane_of_lone_face(const Nearby *nearby,
                                                         const Capsule *capsule,
                                                         float max_separation, Contacts *contacts) {
    Stance stance;
    take_stance(&stance, capsule);
    Batch batch = load_batch(nearby, 0, &stance);
    Touches touches = face_nearest(&batch, splat(stance.shape.half_length), capsule->radius);
    if (!(mask_of(touches.on_face) & 1)) return false;
    append(nearby, 0, mask_of(below(touches.separation, splat(max_separation))) & 1, &stance,
           &batch, &touches, contacts);
    return true;
}

void KERNEL(planes)(const Nearby *nearby, const Capsule *capsule, float max_separation,
                    Contacts *contacts) {
    if (nearby->count == 1 && plane_of_lone_face(nearby, capsule, max_separation, contacts)) return;
    Stance stance;
    take_stance(&stance, capsule);
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &stance);
        Touches touches = batch_nearest(&batch, stance.shape.half_length, capsule->radius);
        unsigned lanes =
            filled_lanes(nearby, first) & mask_of(below(touches.separation, splat(max_separation)));
        append(nearby, first, lanes, &stance, &batch, &touches, contacts);
    }
}

void KERNEL(drop)(const Nearby *nearby, vec3s center, float radius, float min_separation,
                  float max_separation, Contacts *contacts) {
    const Stance stance = {.center = center};
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &stance);
        Touches touches = batch_cast_down(&batch, radius);
        Flags wanted =
            both(at_most(splat(min_separation), touches.separation),
                 at_most(touches.separation, least(splat(max_separation), splat(FLT_MAX))));
        unsigned lanes = filled_lanes(nearby, first) & mask_of(wanted);
        append(nearby, first, lanes, &stance, &batch, &touches, contacts);
    }
}

void KERNEL(sweep)(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                   Contacts *contacts) {
    Stance stance;
    take_stance(&stance, &capsule);
    if (stance.leans) direction = frame_inward(&stance.shape.frame, direction);
    for (size_t first = 0; first < nearby->count; first += LANES) {
        Batch batch = load_batch(nearby, first, &stance);
        Touches touches;
        unsigned lanes = batch_sweep(&batch, filled_lanes(nearby, first), &stance.shape, direction,
                                     splat(0), distance, false, &touches);
        append(nearby, first, lanes, &stance, &batch, &touches, contacts);
    }
}

/* The lanes whose triangles reach above one of four planes. */
WIDE Flags above_plane(const Leaf *corners, const Facet *planes, int index) {
    const float(*rows)[QUAD_LANES] = planes->planes;
    Vectors normal = {splat(rows[0][index]), splat(rows[1][index]), splat(rows[2][index])};
    Floats highest = splat(-INFINITY);
    for (int corner = 0; corner < 3; corner++)
        highest = most(highest, dot3(normal, load3(corners->at[corner])));
    return below(splat(FACET_FLUSH - rows[3][index]), highest);
}

Headroom KERNEL(headroom)(const Nearby *nearby, const Capsule *capsule, const Facet *planes) {
    Stance stance;
    take_stance(&stance, capsule);
    Floats over_face = splat(INFINITY), over_all = over_face;
    for (size_t first = 0; first < nearby->count; first += LANES) {
        const Leaf *corners = &nearby->packs[first / LANES].corners;
        Flags above =
            both(flags_of(filled_lanes(nearby, first)), above_plane(corners, planes, FACET_FACE));
        if (!mask_of(above)) continue;
        Batch batch = load_batch(nearby, first, &stance);
        Floats separations =
            batch_nearest(&batch, stance.shape.half_length, capsule->radius).separation;
        over_face = least(over_face, choose(above, separations, over_face));
        for (int i = 0; i < FACET_FACE; i++) above = both(above, above_plane(corners, planes, i));
        over_all = least(over_all, choose(above, separations, over_all));
    }
    return (Headroom){least_of_all(over_face)[0], least_of_all(over_all)[0]};
}

const Kernels KERNEL(kernels) = {
    KERNEL(gather),   KERNEL(planes),     KERNEL(drop),         KERNEL(sweep), KERNEL(headroom),
    KERNEL(mesh_ray), KERNEL(mesh_sweep), KERNEL(mesh_overlap), KERNEL(pairs),
};
