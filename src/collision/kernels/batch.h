/* Eight triangles against a capsule whose centre is the origin and whose axis is y. */
#pragma once

#include "collision/kernels/wide.h"
#include "collision/shapes/solid.h"

/* A triangle thinner than this share of its length is only its edges: its normal would be noise. */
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
typedef struct Touches {
    Vectors normal, point;
    Floats separation;
    Flags on_face;
} Touches;

WIDE Vectors turn_inward(const Frame *frame, Vectors v) {
    return (Vectors){dot3(splat3(frame->x), v), dot3(splat3(frame->y), v),
                     dot3(splat3(frame->z), v)};
}

WIDE Batch batch_of(Vectors a, Vectors b, Vectors c) {
    Vectors u = sub3(b, a), v = sub3(c, b), w = sub3(a, c);
    Floats uu = dot3(u, u), longest = most(most(uu, dot3(v, v)), dot3(w, w));
    /* Crossing edges at right angles keeps a thin triangle's plane true along its length. */
    Vectors normal = cross3(u, sub3(v, scale3(u, dot3(u, v) / (uu + TINY))));
    Floats area = root(dot3(normal, normal));
    return (Batch){{a, b, c},
                   {u, v, w},
                   scale3(normal, 1.0f / (area + TINY)),
                   area,
                   below(longest * SLIVER_WIDTH + 1e-12f, area)};
}

/* Whether a point of the y axis is over the face. The three edges' shares of twice the area add up
 * to it. */
WIDE Flags face_contains(const Batch *batch, Floats y) {
    Floats shares[2];
    for (int i = 0; i < 2; i++) {
        Vectors inward = cross3(batch->normal, batch->edges[i]);
        shares[i] = inward.y * y - dot3(inward, batch->corners[i]);
    }
    Floats smallest = least(least(shares[0], shares[1]), batch->area - shares[0] - shares[1]);
    return both(batch->has_face, at_most(splat(0), smallest));
}

/* The point of an edge that is nearest to the axis from -half to half. */
WIDE Vectors edge_nearest(Vectors from, Vectors edge, Floats half) {
    Floats level = edge.x * edge.x + edge.z * edge.z + TINY;
    Floats toward = -(from.x * edge.x + from.z * edge.z);
    Floats y = clamp(from.y + edge.y * clamp(toward / level, splat(0), splat(1)), -half, half);
    Floats share = (toward + (y - from.y) * edge.y) * (1.0f / (level + edge.y * edge.y));
    return add3(from, scale3(edge, clamp(share, splat(0), splat(1))));
}

WIDE Vectors toward_axis(Vectors point, Floats half) {
    return (Vectors){-point.x, clamp(point.y, -half, half) - point.y, -point.z};
}

/* Over the face, the nearest point of the axis is its nearer end, or where it crosses. The result
 * holds only in the lanes that are `on_face`. */
WIDE Touches face_nearest(const Batch *batch, Floats half, float radius) {
    Floats side = -dot3(batch->normal, batch->corners[0]);
    Flags behind = below(side, splat(0));
    Vectors face = negate3_if(behind, batch->normal);
    side = negate_if(behind, side);
    Floats y = negate_if(below(splat(-1e-6f), face.y), half), height = side + face.y * y;
    y = choose(below(height, splat(0)), clamp(-side / face.y, -half, half), y);
    height = most(height, splat(0));
    Vectors face_point = {-face.x * height, y - face.y * height, -face.z * height};
    return (Touches){face, face_point, height - radius, face_contains(batch, y)};
}

WIDE Touches batch_nearest(const Batch *batch, float half_length, float radius) {
    Floats half = splat(half_length), nearest = splat(INFINITY);
    Vectors edge_point = batch->corners[0];
    for (int i = 0; i < 3; i++) {
        Vectors point = edge_nearest(batch->corners[i], batch->edges[i], half);
        Vectors apart = toward_axis(point, half);
        Floats squared = dot3(apart, apart);
        edge_point = choose3(below(squared, nearest), point, edge_point);
        nearest = least(squared, nearest);
    }
    Floats edge_distance = root(nearest);
    Vectors edge_normal = scale3(toward_axis(edge_point, half), 1.0f / (edge_distance + TINY));

    Touches face = face_nearest(batch, half, radius);
    Vectors hint = choose3(batch->has_face, face.normal, splat3(vec3_of(0, 1, 0)));
    Flags use_hint = either(face.on_face, below(edge_distance, splat(1e-7f)));
    return (Touches){choose3(use_hint, hint, edge_normal),
                     choose3(face.on_face, face.point, edge_point),
                     choose(face.on_face, face.separation, edge_distance - radius), face.on_face};
}

/* The point of an edge on which a sphere over the origin would rest. */
WIDE Vectors edge_rest(Vectors from, Vectors edge, float radius) {
    Floats level_squared = edge.x * edge.x + edge.z * edge.z + TINY;
    /* In the edge's vertical plane the sphere is a circle; these are scaled by the level length. */
    Floats aside = from.x * edge.z - from.z * edge.x;
    Floats circle = most(radius * radius * level_squared - aside * aside, splat(0));
    Floats uphill = edge.y * root(circle / (level_squared + edge.y * edge.y));
    Floats share = (uphill - from.x * edge.x - from.z * edge.z) / level_squared;
    return add3(from, scale3(edge, clamp(share, splat(0), splat(1))));
}

/* A miss has an infinite separation. */
WIDE Touches batch_cast_down(const Batch *batch, float radius) {
    Floats height = splat(-INFINITY);
    Vectors point = batch->corners[0];
    for (int i = 0; i < 3; i++) {
        Vectors rest = edge_rest(batch->corners[i], batch->edges[i], radius);
        Floats rise = radius * radius - rest.x * rest.x - rest.z * rest.z;
        Floats center = rest.y + root(most(rise, splat(0)));
        Flags higher = both(at_most(splat(0), rise), below(height, center));
        point = choose3(higher, rest, point);
        height = choose(higher, center, height);
    }
    Vectors edge_normal =
        scale3((Vectors){-point.x, height - point.y, -point.z}, splat(1 / radius));

    Vectors face = negate3_if(below(batch->normal.y, splat(0)), batch->normal);
    Floats center = (dot3(face, batch->corners[0]) + radius) / face.y;
    Vectors face_point = {-face.x * radius, center - face.y * radius, -face.z * radius};
    Flags inside = both(below(splat(1e-3f), face.y), face_contains(batch, center));
    return (Touches){choose3(inside, face, edge_normal), choose3(inside, face_point, point),
                     -choose(inside, center, height), inside};
}

/* Moves each lane on to where the capsule first reaches its face's plane, which is never later than
 * a touch and is most often the touch itself. NaN where it never does. */
WIDE Floats reach_planes(const Batch *batch, const Upright *shape, vec3s direction, Floats moved) {
    Floats rate = dot3(batch->normal, splat3(direction));
    Floats side = rate * moved - dot3(batch->normal, batch->corners[0]);
    Floats separation =
        size_of(side) - (size_of(batch->normal.y) * shape->half_length + shape->radius);
    Floats approach = negate_if(below(splat(0), side), rate);
    Floats reached = choose(below(splat(0), approach), moved + separation / approach, splat(NAN));
    return choose(both(batch->has_face, below(splat(SWEEP_TOLERANCE), separation)), reached, moved);
}

/* Moves the capsule on in each lane, from `moved`, until it touches; gives the lanes that do within
 * the limit. The separation is convex in the distance moved, so a step to its tangent's zero is
 * never too long. With `first_only`, a touch also ends the lanes that have passed it. */
WIDE unsigned batch_advance(const Batch *batch, unsigned lanes, const Upright *shape,
                            vec3s direction, Floats moved, float limit, bool first_only,
                            Touches *touches) {
    Floats limits = splat(limit < FLT_MAX ? limit : FLT_MAX);
    Flags going = both(flags_of(lanes), at_most(moved, limits)), arrived = splat(0);
    if (!mask_of(going)) return 0;
    Batch shifted = *batch;
    Vectors shift;
    for (int step = 1;; step++) {
        shift = scale3(splat3(direction), moved);
        for (int i = 0; i < 3; i++) shifted.corners[i] = sub3(batch->corners[i], shift);
        *touches = batch_nearest(&shifted, shape->half_length, shape->radius);
        Floats approach = -dot3(touches->normal, splat3(direction));
        Floats next = moved + touches->separation / approach;
        Flags there =
            either(at_most(touches->separation, splat(SWEEP_TOLERANCE)), at_most(next, moved));
        if (step == SWEEP_MAX_STEPS) there = going;
        /* A thin shape can land a hair past the surface, which must not read as moving away. */
        Flags closing = below(splat(SWEEP_MIN_APPROACH), approach);
        if (step > 1)
            closing = either(closing, below(touches->separation + shape->radius, splat(1e-4f)));
        going = both(going, closing);
        arrived = either(arrived, both(going, there));
        if (first_only) limits = least_of_all(choose(arrived, moved, limits));
        going = both(unless(going, there), at_most(next, limits));
        if (!mask_of(going)) break;
        moved = choose(going, next, moved);
    }
    touches->separation = moved;
    touches->point = add3(touches->point, shift);
    return mask_of(arrived);
}

WIDE unsigned batch_sweep(const Batch *batch, unsigned lanes, const Upright *shape, vec3s direction,
                          Floats moved, float limit, bool first_only, Touches *touches) {
    moved = reach_planes(batch, shape, direction, moved);
    return batch_advance(batch, lanes, shape, direction, moved, limit, first_only, touches);
}

/* Each face's normal on the side of the touch, which is on the face if they agree. */
WIDE Vectors touched_faces(const Batch *batch, Touches *touches) {
    Floats agreement = dot3(batch->normal, touches->normal);
    /* Met edge on, a face is taken to look up. */
    Flags turned = below(agreement + batch->normal.y * 1e-4f, splat(0));
    Flags level = below(splat(1 - 2e-7f), negate_if(turned, agreement));
    touches->on_face = either(touches->on_face, both(level, batch->has_face));
    return choose3(batch->has_face, negate3_if(turned, batch->normal), touches->normal);
}

/* Member by member: a copy of a struct that has just been filled in stalls the processor. */
WIDE void write_lane(vec3s *to, const Vectors *from, unsigned lane) {
    to->x = from->x[lane];
    to->y = from->y[lane];
    to->z = from->z[lane];
}

/* Leaves the body and the triangle to the caller. */
WIDE void write_contact(Contact *contact, const Touches *touches, const Vectors *faces,
                        unsigned lane) {
    write_lane(&contact->normal, &touches->normal, lane);
    write_lane(&contact->point, &touches->point, lane);
    write_lane(&contact->face, faces, lane);
    contact->separation = touches->separation[lane];
    contact->on_face = mask_of(touches->on_face) >> lane & 1;
    contact->floor = false;
}
