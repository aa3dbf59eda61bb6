#include "motor/stages/slide.h"

#include "motor/move/one_way.h"
#include "motor/stages/crease.h"
#include "motor/stages/progress.h"

/* Most slides take one iteration, and round an edge two or three. */
#define MAX_ITERATIONS 5

/* How far the slide follows a floor down. That leaves as much again for a push to the side, before
 * the planes have to be collected again. Any further is for the snap down. */
#define MAX_SINK (GLM_SQRT1_2f * CONTACT_MARGIN)

void mark_high_edges(MoveContext *context, vec3s move) {
    const Motor *motor = context->motor;
    EACH_CONTACT(contact, context->contacts) {
        if (is_within_step(context, contact) || contact->on_face || !contact->floor ||
            separation_at(contact, horizontal(move)) > 0)
            continue;
        /* The crest of a ramp may be high above the feet, but it is not above the ramp. */
        contact->floor = height_above_ground(context, contact) <= motor->params.step_height ||
                         is_one_way(context, contact);
    }
}

static bool has_steep_face(const MoveContext *context) {
    bool found = false;
    EACH_CONTACT(contact, context->contacts) found |= !contact->floor & leans_back(contact);
    return found;
}

/* Whether there is a floor to follow at the end of a move. From the edge of a step there is none,
 * or the slide would put the character back at the foot. */
static bool has_floor_to_follow(const MoveContext *context, vec3s move) {
    const Motor *motor = context->motor;
    float sink = glm_min(MAX_SINK, motor_snap_distance(motor) + SUPPORT_RANGE);
    return motor->ground.support != SUPPORT_EDGE &&
           has_floor_above(context, vec3_of(move.x, move.y - sink, move.z));
}

/* Horizontally out of the walls, and vertically onto the floor. With no floor to follow, it goes no
 * lower than it started. */
static bool solve_on_ground(MoveContext *context, vec3s move, SubstepEnd *end) {
    mark_high_edges(context, move);
    if (has_steep_face(context)) add_crease_floor(context, move);
    bool has_floor = has_floor_to_follow(context, move);
    const Contact level = level_at(0);
    end->position = move;
    const Contact *floor =
        solve_on_floor(&context->contacts, has_floor ? NULL : &level, &end->position);
    if (!floor) return false;
    end->supported = floor != &level;
    if (end->supported) end->support = *floor;
    return true;
}

/* Lands straight down, so that a slope does not turn a fall into a slide. */
static bool land_on_floor(const MoveContext *context, vec3s move, SubstepEnd *end) {
    const Contact level = level_at(move.y);
    vec3s position = move;
    const Contact *floor = solve_on_floor(&context->contacts, &level, &position);
    /* An overhang may squeeze it out further than the move could have gone. */
    if (!floor || floor == &level ||
        !is_projection_of(vec3_of(position.x, move.y, position.z), move))
        return false;
    end->position = position;
    end->supported = true;
    end->support = *floor;
    end->horizontal_push = horizontal(glms_vec3_sub(position, move));
    return true;
}

/* A plane's separation, once it has been moved back until the solver just allows the start. Any
 * further, and each substep could go a little deeper than the last. */
static float allowing_start(const Contact *contact) {
    return glm_max(contact->separation, -SOLVER_TOLERANCE / 2);
}

/* What is left of a move when steep faces are vertical walls, so that none of it becomes a climb.
 */
static vec3s stop_at_walls(MoveContext *context, vec3s move) {
    Contacts *walls = &context->hits;
    walls->count = 0;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor || is_ceiling(contact)) continue;
        float gained_by_rising = glm_max(contact->normal.y, 0) * glm_max(move.y, 0);
        Contact wall = {contact->normal, .separation = allowing_start(contact) + gained_by_rising};
        had_memory(context, array_push(walls, wall));
    }
    const Contact level = level_at(0);
    vec3s position = move;
    if (!solve_on_floor(walls, &level, &position)) position = glms_vec3_zero();
    return vec3_of(position.x, move.y, position.z);
}

/* Stops at the walls, and then leaves all the planes by the shortest way. */
static bool deflect(MoveContext *context, vec3s move, SubstepEnd *end) {
    vec3s stopped = context->motor->params.use_gravity ? stop_at_walls(context, move) : move;
    end->position = stopped;
    if (!solve_free(&context->contacts, &end->position)) return false;
    end->horizontal_push = glms_vec3_sub(stopped, move);
    end->free_push = glms_vec3_sub(end->position, stopped);
    return true;
}

/* `may_land` is false where the floors are tangents, and perhaps some way above the ground. */
static bool solve_in_air(MoveContext *context, vec3s move, bool may_land, SubstepEnd *end) {
    const Contact *obstacle = deepest_plane(&context->contacts, move);
    *end = (SubstepEnd){.position = move, .obstacle = obstacle ? obstacle->body : 0};
    return !obstacle ||
           (may_land && has_floor_above(context, move) && land_on_floor(context, move, end)) ||
           deflect(context, move, end);
}

/* Where the move will end if it meets the same wall as the last one did. */
static vec3s along_last_wall(const MoveContext *context, vec3s move) {
    if (!context->motor->touching_wall) return move;
    vec3s wall = to_local(context, context->motor->wall_normal);
    return vec3_add_scaled(move, wall, -glm_min(glms_vec3_dot(wall, move), 0));
}

vec3s slide_on_characters(MoveContext *context, vec3s move) {
    context->contacts.count = 0;
    if (context->live_grid || !context->separating.count || !add_separating_planes(context))
        return move;
    const Contact ground = {.normal = to_local(context, context->motor->ground.normal)};
    if (deepest_plane(&context->contacts, move)) solve_on_floor(&context->contacts, &ground, &move);
    return move;
}

/* The height that a floor gives is left out. A landing has been checked already. */
static bool is_plausible(const SubstepEnd *end, vec3s move, bool grounded) {
    if (grounded)
        return !was_blocked(end->position, move) ||
               is_projection_of(horizontal(end->position), horizontal(move));
    return end->supported || glms_vec3_norm(end->position) <= glms_vec3_norm(move) + POSITION_ERROR;
}

static SlideResult iterate(MoveContext *context, vec3s move, vec3s guess, SubstepEnd *end) {
    bool grounded = motor_grounded(context->motor), reversed = false;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        if (!collect_planes(context, guess, CONTACT_MARGIN)) return SLIDE_FAILED;
        if (!(grounded ? solve_on_ground(context, move, end)
                       : solve_in_air(context, move, true, end)))
            return SLIDE_FAILED;
        if (planes_hold_at(context, end->position, guess))
            return is_plausible(end, move, grounded) ? SLIDE_CONVERGED : SLIDE_FAILED;
        reversed = dot_horizontal(end->position, guess) < 0;
        guess = end->position;
        /* Further off than this, the axis could be on the other side of a surface. */
        if (!within(guess, glms_vec3_zero(), 2 * max_substep(context))) return SLIDE_FAILED;
    }
    return reversed ? SLIDE_OSCILLATED : SLIDE_FAILED;
}

SlideResult slide(MoveContext *context, vec3s move, vec3s guess, SubstepEnd *end) {
    SlideResult result = iterate(context, move, along_last_wall(context, guess), end);
    if (result != SLIDE_CONVERGED) *end = (SubstepEnd){0};
    return result;
}

void slide_from_start(MoveContext *context, vec3s move, SubstepEnd *end) {
    bool grounded = motor_grounded(context->motor);
    /* Rising with the ground that it was on must not take it up a steep face. */
    if (grounded) move.y = glm_min(move.y, 0);
    if (collect_planes(context, glms_vec3_zero(), glms_vec3_norm(move) + CONTACT_MARGIN)) {
        if (grounded) mark_high_edges(context, move);
        EACH_CONTACT(contact, context->contacts) {
            contact->separation = allowing_start(contact);
            /* From the air, the slide has just failed to land on this edge: it is no way up. */
            contact->floor &= grounded || contact->on_face;
        }
        if (solve_in_air(context, move, false, end) && is_plausible(end, move, false)) return;
    }
    *end = (SubstepEnd){.free_push = glms_vec3_negate(move)};
}
