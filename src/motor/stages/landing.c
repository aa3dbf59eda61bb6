#include "motor/stages/landing.h"

#include "motor/stages/slide.h"

#include <float.h>

/* Contacts whose normals differ by less than this, in radians, are one edge of two triangles. */
#define SAME_NORMAL 0.01f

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

Landing land_on_hit(MoveContext *context, const Contact *hit, vec3s target, SubstepEnd *end) {
    float height = hit_height(hit) + CAST_CLEARANCE / hit->normal.y;
    vec3s landed = vec3_of(end->position.x, height, end->position.z);
    if (!collect_planes(context, landed, CONTACT_MARGIN)) return LANDING_FAILED;
    mark_high_edges(context, landed);
    /* The surface that was hit is a floor here, however steep it is. */
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body && within(contact->normal, hit->normal, SAME_NORMAL) &&
            separation_at(contact, landed) < TOUCH)
            contact->floor = true;
    }
    Contact tangent = *hit;
    tangent.separation = -glms_vec3_dot(hit->normal, landed);
    end->position = target;
    const Contact *floor = solve_on_floor(&context->contacts, &tangent, &end->position);
    if (!floor) return LANDING_FAILED;
    bool on_hit = plane_height_at(floor, end->position) <
                  plane_height_at(&tangent, end->position) + 2 * TOUCH;
    end->supported = true;
    end->support = on_hit ? *hit : *floor;
    end->support.floor = is_walkable(context, end->support.normal);
    /* The steeper a tangent is, the sooner it is wrong about the height. */
    bool settled = within(end->position, landed, TANGENT_SPAN * hit->normal.y);
    return settled ? LANDING_DONE : LANDING_PUSHED_ASIDE;
}

vec3s sphere_along_slope(const MoveContext *context, const Contact *contact, float rise,
                         float beyond) {
    float radius = context->motor->derived.min_radius;
    float steepness = glm_max(horizontal_length(contact->normal), FLT_EPSILON);
    /* Further off than the shape is wide, it would be looking at other ground. */
    float run = glm_clamp(rise * contact->normal.y / steepness, -2 * radius, 2 * radius) + beyond;
    vec3s center = vec3_add_scaled(contact->point, horizontal(contact->normal), -run / steepness);
    center.y += radius + context->skin;
    return center;
}
