#include "motor/stages/snap_down.h"

#include "motor/stages/crease.h"
#include "motor/stages/place_on_hit.h"
#include "motor/stages/progress.h"

/* A cast starts this fraction of the radius above the shape, so as to find what it already touches.
 */
#define CAST_LIFT 0.25f

/* What the shape meets first on its way down. Of the faces at one edge, it is a walkable one. */
static const Contact *first_hit(const MoveContext *context) {
    const Contact *first = NULL;
    float highest = -INFINITY;
    EACH_CONTACT(hit, context->hits) {
        float height = hit_height(hit) + (has_walkable_face(context, hit) ? SOLVER_TOLERANCE : 0);
        if (height > highest) highest = height, first = hit;
    }
    return first;
}

static bool is_within_snap(const MoveContext *context, const Contact *hit, float distance) {
    return height_above_step_base(context, hit) >= -distance - STEP_TOLERANCE;
}

static void cast_below(MoveContext *context, vec3s position, float depth) {
    cast_down(context, position, context->motor->derived.min_radius * CAST_LIFT, depth);
}

/* Whether there is ground to come down to beyond a steep contact, rather than a fall. */
static bool leads_to_ground(MoveContext *context, const Contact *steep, float distance) {
    float radius = context->motor->derived.min_radius;
    float depth = glm_max(distance + height_above_step_base(context, steep), 0);
    /* Past where a face would end, or past an edge, and far enough to miss it. */
    float run = (steep->on_face ? run_for_rise(context, steep, depth) : 0) + radius + 2 * SKIN;
    vec3s center = sphere_uphill(context, steep, -run);
    cast_sphere_down(context, center, radius, CONTACT_MARGIN, depth + radius);
    EACH_CONTACT(hit, context->hits) {
        if (has_walkable_face(context, hit) && is_within_snap(context, hit, distance)) return true;
    }
    return false;
}

/* Whether a steep face's push, on the way down from `above`, is too slight to be seen. It must be
 * less than the drop and than half of the move, and must neither undo the move nor add to it. */
static bool is_slight_push(vec3s above, vec3s position, vec3s move) {
    vec3s push = glms_vec3_sub(position, above);
    float length = horizontal_length(move);
    return horizontal_length(push) <= glm_min(length / 2, -push.y) + POSITION_ERROR &&
           dot_horizontal(position, move) <= (length + POSITION_ERROR) * length &&
           (length == 0 || makes_progress(position, move, MIN_STEP_PROGRESS));
}

/* Comes down past a steep face onto a tread, as on stairs beside a leaning wall. */
static bool place_beside_wall(MoveContext *context, vec3s move, float distance, float depth,
                              SubstepEnd *end) {
    const vec3s above = end->position;
    SubstepEnd placed = *end;
    for (int i = 0; i < MAX_PLACEMENTS; i++) {
        cast_below(context, vec3_of(placed.position.x, above.y, placed.position.z), depth);
        HighestHits hits = highest_hits(context);
        /* Any deeper in the face, and the axis could be on its other side. */
        float into_face = (hit_height(&hits.any) - hit_height(&hits.tread)) * hits.any.normal.y;
        if (hit_height(&hits.tread) == -INFINITY || into_face > max_substep(context) ||
            !is_within_snap(context, &hits.tread, distance))
            return false;
        Placement placement = place_on_hit(context, &hits.tread, above, &placed);
        if (placement == PLACEMENT_FAILED || !is_slight_push(above, placed.position, move))
            return false;
        if (placement == PLACEMENT_PUSHED_ASIDE) continue;
        if (!placed.support.floor && !leads_to_ground(context, &placed.support, distance))
            return false;
        *end = placed;
        return true;
    }
    return false;
}

/* One that is part of the way up a step, and presses on, stays on it whatever is below. It would
 * only come down, climb the same step, and come down again. */
static bool is_climbing(const MoveContext *context, const Contact *hit, vec3s move) {
    return context->motor->ground.support == SUPPORT_EDGE && hit->normal.y >= MIN_SUPPORT_Y &&
           is_within_step(context, hit) && dot_horizontal(move, hit->normal) < 0;
}

static bool can_stand_on(MoveContext *context, const Contact *hit, vec3s move, float distance,
                         vec3s from) {
    bool drops = hit_height(hit) < from.y - POSITION_ERROR;
    if (drops && !is_within_snap(context, hit, distance)) return false;
    return hit->floor || is_climbing(context, hit, move) ||
           (hit->normal.y >= MIN_SUPPORT_Y && leads_to_ground(context, hit, distance));
}

/* The cast has not seen other characters, so it is refused if one of them pushes it aside. */
static bool place_straight_down(MoveContext *context, const Contact *hit, SubstepEnd *end) {
    SubstepEnd placed = *end;
    if (place_on_hit(context, hit, end->position, &placed) != PLACEMENT_DONE ||
        horizontal_length(glms_vec3_sub(placed.position, end->position)) > POSITION_ERROR)
        return false;
    *end = placed;
    return true;
}

static bool place_below(MoveContext *context, vec3s move, float distance, SubstepEnd *end) {
    /* The distance is between contacts, and the feet can be a radius below one. */
    float beyond = glms_vec3_norm(move) + CONTACT_MARGIN + context->motor->derived.min_radius;
    float depth = distance > 0 ? distance + beyond : POSITION_ERROR;
    cast_below(context, end->position, depth);
    if (!context->hits.count) return false;
    const Contact hit = *first_hit(context);
    bool is_wall = !hit.floor && !is_tread(context, &hit) && !is_climbing(context, &hit, move);
    if (is_wall && place_beside_wall(context, move, distance, depth, end)) return true;
    return can_stand_on(context, &hit, move, distance, end->position) &&
           place_straight_down(context, &hit, end);
}

void snap_down(MoveContext *context, vec3s move, float distance, SubstepEnd *end) {
    if (place_below(context, move, distance, end)) return;
    end->supported = collect_planes(context, end->position, CONTACT_MARGIN) &&
                     find_wedge(context, end->position, &end->support);
}
