/* Eight triangles against a capsule whose centre is the origin and whose axis is y. */
#pragma once

#include "collision/kernels/wide.h"
#include "collision/shapes/solid.h"

/* A triangle thinner than this fraction of its length is only its edges: its normal would be noise.
 */
#define SLIVER_WIDTH 1e-4f
#define TINY 1e-30f

typedef struct Batch {
    Vectors corners[3];
    Vectors edges[3]; /* from each corner to the next */
    Vectors normal;
    Floats area; /* doubled */
    Flags has_face;
} Batch;

/* Where each lane's triangle meets the shape. The members are those of a Contact. */
typedef struct WideContact {
    Vectors normal, point;
    union {
        Floats separation, distance;
    };
    Flags on_face;
} WideContact;

WIDE Vectors to_frame3(const Frame *frame, Vectors v) {
    return (Vectors){dot3(splat3(frame->x), v), dot3(splat3(frame->y), v),
                     dot3(splat3(frame->z), v)};
}

WIDE Batch batch_of(Vectors a, Vectors b, Vectors c) {
    Vectors u = sub3(b, a), v = sub3(c, b), w = sub3(a, c);
    Floats uu = dot3(u, u), longest = wide_max(wide_max(uu, dot3(v, v)), dot3(w, w));
    /* Crossing edges at right angles keeps a thin triangle's plane true along its length. */
    Vectors normal = cross3(u, sub3(v, scale3(u, dot3(u, v) / (uu + TINY))));
    Floats area = wide_sqrt(dot3(normal, normal));
    return (Batch){{a, b, c},
                   {u, v, w},
                   scale3(normal, 1.0f / (area + TINY)),
                   area,
                   wide_less(longest * SLIVER_WIDTH + 1e-12f, area)};
}

/* Whether a point of the y axis is over the face. The three edges' shares of twice the area add up
 * to it. */
WIDE Flags face_contains(const Batch *batch, Floats y) {
    Floats areas[2];
    for (int i = 0; i < 2; i++) {
        Vectors inward = cross3(batch->normal, batch->edges[i]);
        areas[i] = inward.y * y - dot3(inward, batch->corners[i]);
    }
    Floats smallest = wide_min(wide_min(areas[0], areas[1]), batch->area - areas[0] - areas[1]);
    return wide_and(batch->has_face, wide_less_equal(splat(0), smallest));
}

/* Whether the whole axis is surely further than `distance` outside one of the edges. */
WIDE Flags is_beyond_an_edge(const Batch *batch, Floats half, float distance) {
    const float rounding = 1e-3f; /* in metres, for a triangle of the greatest size */
    Floats limit = splat((distance + rounding) * (distance + rounding));
    Flags beyond = splat(0);
    for (int i = 0; i < 3; i++) {
        /* Both are scaled by the edge's length. */
        Vectors inward = cross3(batch->normal, batch->edges[i]);
        Floats outside = dot3(inward, batch->corners[i]) - wide_abs(inward.y) * half;
        beyond =
            wide_or(beyond, wide_less(limit * dot3(inward, inward), outside * wide_abs(outside)));
    }
    return wide_and(batch->has_face, beyond);
}

/* The point of an edge that is nearest to the axis from -half to half. */
WIDE Vectors edge_nearest(Vectors from, Vectors edge, Floats half) {
    Floats level = edge.x * edge.x + edge.z * edge.z + TINY;
    Floats toward = -(from.x * edge.x + from.z * edge.z);
    Floats y = clamp(from.y + edge.y * clamp(toward / level, splat(0), splat(1)), -half, half);
    Floats fraction = (toward + (y - from.y) * edge.y) * (1.0f / (level + edge.y * edge.y));
    return add3(from, scale3(edge, clamp(fraction, splat(0), splat(1))));
}

WIDE Vectors toward_axis(Vectors point, Floats half) {
    return (Vectors){-point.x, clamp(point.y, -half, half) - point.y, -point.z};
}

/* Over the face, the nearest point of the axis is its nearer end, or where it crosses. The result
 * holds only in the lanes that are `on_face`. */
WIDE WideContact face_nearest(const Batch *batch, Floats half, float radius) {
    Floats side = -dot3(batch->normal, batch->corners[0]);
    Flags behind = wide_less(side, splat(0));
    Vectors face = negate3_if(behind, batch->normal);
    side = negate_if(behind, side);
    Floats y = negate_if(wide_less(splat(-1e-6f), face.y), half), height = side + face.y * y;
    y = wide_select(wide_less(height, splat(0)), clamp(-side / face.y, -half, half), y);
    height = wide_max(height, splat(0));
    Vectors face_point = {-face.x * height, y - face.y * height, -face.z * height};
    return (WideContact){face, face_point, {height - radius}, face_contains(batch, y)};
}

WIDE WideContact batch_nearest(const Batch *batch, float half_length, float radius) {
    Floats half = splat(half_length), nearest = splat(INFINITY);
    Vectors edge_point = batch->corners[0];
    for (int i = 0; i < 3; i++) {
        Vectors point = edge_nearest(batch->corners[i], batch->edges[i], half);
        Vectors apart = toward_axis(point, half);
        Floats squared = dot3(apart, apart);
        edge_point = select3(wide_less(squared, nearest), point, edge_point);
        nearest = wide_min(squared, nearest);
    }
    Floats edge_distance = wide_sqrt(nearest);
    Vectors edge_normal = scale3(toward_axis(edge_point, half), 1.0f / (edge_distance + TINY));

    WideContact face = face_nearest(batch, half, radius);
    Vectors hint = select3(batch->has_face, face.normal, splat3(vec3_of(0, 1, 0)));
    Flags use_hint = wide_or(face.on_face, wide_less(edge_distance, splat(1e-7f)));
    return (WideContact){select3(use_hint, hint, edge_normal),
                         select3(face.on_face, face.point, edge_point),
                         {wide_select(face.on_face, face.separation, edge_distance - radius)},
                         face.on_face};
}

/* The point of an edge on which a sphere over the origin would rest. */
WIDE Vectors edge_cast_down(Vectors from, Vectors edge, float radius) {
    Floats level_squared = edge.x * edge.x + edge.z * edge.z + TINY;
    /* In the edge's vertical plane the sphere is a circle; these are scaled by the level length. */
    Floats aside = from.x * edge.z - from.z * edge.x;
    Floats circle = wide_max(radius * radius * level_squared - aside * aside, splat(0));
    Floats uphill = edge.y * wide_sqrt(circle / (level_squared + edge.y * edge.y));
    Floats fraction = (uphill - from.x * edge.x - from.z * edge.z) / level_squared;
    return add3(from, scale3(edge, clamp(fraction, splat(0), splat(1))));
}

/* A miss has an infinite distance. */
WIDE WideContact batch_cast_down(const Batch *batch, float radius) {
    Floats height = splat(-INFINITY);
    Vectors point = batch->corners[0];
    for (int i = 0; i < 3; i++) {
        Vectors support = edge_cast_down(batch->corners[i], batch->edges[i], radius);
        Floats rise = radius * radius - support.x * support.x - support.z * support.z;
        Floats center = support.y + wide_sqrt(wide_max(rise, splat(0)));
        Flags higher = wide_and(wide_less_equal(splat(0), rise), wide_less(height, center));
        point = select3(higher, support, point);
        height = wide_select(higher, center, height);
    }
    Vectors edge_normal =
        scale3((Vectors){-point.x, height - point.y, -point.z}, splat(1 / radius));

    Vectors face = negate3_if(wide_less(batch->normal.y, splat(0)), batch->normal);
    Floats center = (dot3(face, batch->corners[0]) + radius) / face.y;
    Vectors face_point = {-face.x * radius, center - face.y * radius, -face.z * radius};
    Flags inside = wide_and(wide_less(splat(1e-3f), face.y), face_contains(batch, center));
    return (WideContact){select3(inside, face, edge_normal),
                         select3(inside, face_point, point),
                         {.distance = -wide_select(inside, center, height)},
                         inside};
}

/* Moves each lane on to where the capsule first reaches its face's plane, which is never later than
 * a touch and is most often the touch itself. NaN where it never does. */
WIDE Floats advance_to_planes(const Batch *batch, const FramedCapsule *shape, vec3s direction,
                              Floats moved) {
    Floats rate = dot3(batch->normal, splat3(direction));
    Floats side = rate * moved - dot3(batch->normal, batch->corners[0]);
    Floats separation =
        wide_abs(side) - (wide_abs(batch->normal.y) * shape->half_length + shape->radius);
    Floats approach = negate_if(wide_less(splat(0), side), rate);
    Floats reached =
        wide_select(wide_less(splat(0), approach), moved + separation / approach, splat(NAN));
    return wide_select(wide_and(batch->has_face, wide_less(splat(SWEEP_TOLERANCE), separation)),
                       reached, moved);
}

/* Moves the capsule on in each lane, from `moved`, until it touches; gives the lanes that do within
 * the limit. The separation is convex in the distance moved, so a step to its tangent's zero is
 * never too long. With `first_only`, a touch also ends the lanes that have passed it. */
WIDE unsigned batch_advance(const Batch *batch, unsigned lanes, const FramedCapsule *shape,
                            vec3s direction, Floats moved, float limit, bool first_only,
                            WideContact *found) {
    Floats limits = splat(limit < FLT_MAX ? limit : FLT_MAX);
    Flags active = wide_and(flags_of(lanes), wide_less_equal(moved, limits)), arrived = splat(0);
    if (!mask_of(active)) return 0;
    Batch shifted = *batch;
    Vectors shift;
    for (int step = 1;; step++) {
        shift = scale3(splat3(direction), moved);
        for (int i = 0; i < 3; i++) shifted.corners[i] = sub3(batch->corners[i], shift);
        *found = batch_nearest(&shifted, shape->half_length, shape->radius);
        Floats approach = -dot3(found->normal, splat3(direction));
        Floats next = moved + found->separation / approach;
        Flags there = wide_or(wide_less_equal(found->separation, splat(SWEEP_TOLERANCE)),
                              wide_less_equal(next, moved));
        if (step == SWEEP_MAX_STEPS) there = active;
        /* A thin shape can land a hair past the surface, which must not read as moving away. */
        Flags closing = wide_less(splat(SWEEP_MIN_APPROACH), approach);
        if (step > 1)
            closing = wide_or(closing, wide_less(found->separation + shape->radius, splat(1e-4f)));
        active = wide_and(active, closing);
        arrived = wide_or(arrived, wide_and(active, there));
        if (first_only) limits = wide_reduce_min(wide_select(arrived, moved, limits));
        active = wide_and(wide_and_not(active, there), wide_less_equal(next, limits));
        if (!mask_of(active)) break;
        moved = wide_select(active, next, moved);
    }
    found->distance = moved;
    found->point = add3(found->point, shift);
    return mask_of(arrived);
}

WIDE unsigned batch_sweep(const Batch *batch, unsigned lanes, const FramedCapsule *shape,
                          vec3s direction, Floats moved, float limit, bool first_only,
                          WideContact *found) {
    moved = advance_to_planes(batch, shape, direction, moved);
    return batch_advance(batch, lanes, shape, direction, moved, limit, first_only, found);
}

/* Each face's normal on the side of the touch, which is on the face if they agree. */
WIDE Vectors contact_faces(const Batch *batch, WideContact *found) {
    Floats agreement = dot3(batch->normal, found->normal);
    /* Met edge on, a face is taken to look up. */
    Flags turned = wide_less(agreement + batch->normal.y * 1e-4f, splat(0));
    Flags level = wide_less(splat(1 - 2e-7f), negate_if(turned, agreement));
    found->on_face = wide_or(found->on_face, wide_and(level, batch->has_face));
    return select3(batch->has_face, negate3_if(turned, batch->normal), found->normal);
}

/* Member by member: a copy of a struct that has just been filled in stalls the processor. */
WIDE void write_lane(vec3s *to, const Vectors *from, unsigned lane) {
    to->x = from->x[lane];
    to->y = from->y[lane];
    to->z = from->z[lane];
}

/* Leaves the body and the triangle to the caller. */
WIDE void write_contact(Contact *contact, const WideContact *found, const Vectors *faces,
                        unsigned lane) {
    write_lane(&contact->normal, &found->normal, lane);
    write_lane(&contact->point, &found->point, lane);
    write_lane(&contact->face, faces, lane);
    contact->separation = found->separation[lane];
    contact->on_face = mask_of(found->on_face) >> lane & 1;
    contact->floor = false;
}
