#include "motor/stages/place_on_hit.h"

#include "motor/stages/slide.h"

#include <float.h>

/* Contacts whose normals differ by less than this, in radians, are one edge of two triangles. */
#define SAME_EDGE_ANGLE 0.01f

HighestHits highest_hits(const MoveContext *context) {
    HighestHits highest = {.any.distance = INFINITY, .tread.distance = INFINITY};
    EACH_CONTACT(hit, context->hits) {
        if (hit->normal.y < MIN_SUPPORT_Y) continue;
        /* A walkable slope can be walked up however high it is. */
        if (!is_within_step(context, hit) && !(hit->floor && hit->on_face)) continue;
        if (hit_height(hit) > hit_height(&highest.any)) highest.any = *hit;
        if (hit_height(hit) > hit_height(&highest.tread) && has_walkable_face(context, hit))
            highest.tread = *hit;
    }
    return highest;
}

Placement place_on_hit(MoveContext *context, const Contact *hit, vec3s target, SubstepEnd *end) {
    float height = hit_height(hit) + CAST_CLEARANCE / hit->normal.y;
    vec3s placed = vec3_of(end->position.x, height, end->position.z);
    if (!collect_planes(context, placed, CONTACT_MARGIN)) return PLACEMENT_FAILED;
    mark_high_edges(context, placed);
    /* The surface that was hit is a floor here, however steep it is. */
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body && within(contact->normal, hit->normal, SAME_EDGE_ANGLE) &&
            separation_at(contact, placed) < TOUCH)
            contact->floor = true;
    }
    Contact tangent = *hit;
    tangent.separation = -glms_vec3_dot(hit->normal, placed);
    end->position = target;
    const Contact *floor = solve_on_floor(&context->contacts, &tangent, &end->position);
    if (!floor) return PLACEMENT_FAILED;
    bool on_hit = plane_height_at(floor, end->position) <
                  plane_height_at(&tangent, end->position) + POSITION_ERROR;
    end->supported = true;
    end->support = on_hit ? *hit : *floor;
    end->support.floor = is_walkable(context, end->support.normal);
    /* The steeper a tangent is, the sooner it is wrong about the height. */
    bool settled = within(end->position, placed, TANGENT_SPAN * hit->normal.y);
    return settled ? PLACEMENT_DONE : PLACEMENT_PUSHED_ASIDE;
}

static float slope_sine(const Contact *contact) {
    return glm_max(horizontal_length(contact->normal), FLT_EPSILON);
}

float run_for_rise(const MoveContext *context, const Contact *contact, float rise) {
    /* Further off than the shape is wide, it would be looking at other ground. */
    return glm_min(rise * contact->normal.y / slope_sine(contact),
                   2 * context->motor->derived.min_radius);
}

vec3s sphere_uphill(const MoveContext *context, const Contact *contact, float run) {
    vec3s center =
        vec3_add_scaled(contact->point, horizontal(contact->normal), -run / slope_sine(contact));
    center.y += context->motor->derived.min_radius + context->skin;
    return center;
}
