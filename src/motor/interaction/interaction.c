#include "motor/interaction/interaction.h"

#include "motor/move/character_planes.h"
#include "motor/neighbours/piles.h"
#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"

/* In m/s: how fast a character slips off another's head. */
#define SLIP_SPEED 1.5f

/* In m/s: velocities that differ by less than this are the same one. */
#define SAME_VELOCITY 0.01f

/* A walker is stalled while it makes less than this fraction of its pace. */
#define STALL_FRACTION 0.05f

vec3s interaction_before_move(MoveContext *context, const Grid *grid, float travel) {
    Motor *motor = context->motor;
    const MotorParams *params = &motor->params;
    float climb = glm_max(params->step_height, params->use_gravity ? params->snap_distance : 0);
    float longest = DEPENETRATION_SPEED * (float)motor->derived.dt;
    Overlaps overlaps = character_planes_for_move(context, grid, (MoveBounds){travel, climb});
    if (!overlaps.count && motor->loose_time == 0 && motor->overlap == OVERLAP_NONE)
        return glms_vec3_zero();
    vec3s move = pile_move(motor, overlaps.count, overlaps.depenetration, longest);
    if (vec3_is_zero(move)) return move;
    context->steered = false;
    character_planes_for_move(context, grid, (MoveBounds){travel + longest, climb});
    float length = glms_vec3_norm(move);
    if (length > longest) move = glms_vec3_scale(move, longest / length);
    if (!motor_grounded(motor)) return move;
    return velocity_along(move, motor->ground.normal, context->query.frame.y);
}

/* Characters are not ground, so one that comes down on another slides off. */
static void slip_off_head(Motor *motor) {
    vec3s away = vec3_flatten(motor->ground.normal, motor->gravity_direction);
    away = glms_vec3_norm2(away) > 1e-8f ? glms_vec3_normalize(away) : motor->axes.forward;
    float missing = SLIP_SPEED - glms_vec3_dot(motor_relative_velocity(motor), away);
    motor->velocity = vec3_add_scaled(motor->velocity, away, glm_max(missing, 0));
}

/* Whether it has met a wall that does not move with its own platform. */
static bool touches_moving_wall(const MoveContext *context) {
    for (int i = 0; i < context->moving_walls.count; i++)
        if (glms_vec3_distance(body_velocity_at(context, context->moving_walls.ids[i]),
                               motor_platform_velocity(context->motor)) > SAME_VELOCITY)
            return true;
    return false;
}

/* Running into something takes away all speed toward it. But a body or character that is moving
 * away has left room, and the speed that used that room is kept, so the motor follows it steadily.
 */
static void keep_pace(const MoveContext *context, vec3s velocity_before, vec3s moved) {
    Motor *motor = context->motor;
    vec3s up = context->query.frame.y, lost = glms_vec3_sub(velocity_before, motor->velocity);
    if (motor->params.use_gravity || motor_grounded(motor)) lost = vec3_flatten(lost, up);
    float lost_squared = glms_vec3_norm2(lost);
    if (lost_squared == 0) return;
    vec3s made = vec3_add_scaled(motor->drifted, moved, 1 / (float)motor->derived.dt);
    /* A conveyor's part in the move is none of its own speed. */
    bool carried = motor_grounded(motor) && !vec3_is_zero(motor->carried_velocity);
    const Body *floor = carried ? space_find(context->space, motor->ground.body) : NULL;
    if (is_conveyed(motor, floor))
        made = glms_vec3_sub(made, vec3_flatten(conveyor_velocity(floor), motor->ground.normal));
    float fraction = glms_vec3_dot(glms_vec3_sub(made, motor->velocity), lost) / lost_squared;
    vec3s kept = glms_vec3_scale(lost, glm_clamp_zo(fraction)), normal = motor->ground.normal;
    if (motor_grounded(motor)) kept = onto_plane(kept, normal, up);
    motor->velocity = glms_vec3_add(motor->velocity, kept);
}

static bool is_stalled(const Motor *motor, const MoveStart *start) {
    vec3s wanted = motor_has_input(motor) ? velocity_wanted(motor) : start->velocity;
    float seconds = STALL_FRACTION * (float)motor->derived.dt;
    return glms_vec3_norm2(point_offset(start->position, motor->position)) <
           seconds * seconds * glms_vec3_norm2(wanted);
}

void interaction_after_move(const MoveContext *context, const MoveStart *start) {
    Motor *motor = context->motor;
    bool held_up = context->slowed && touches_character(context);
    if ((held_up || (context->slowed && touches_moving_wall(context))) &&
        start->grounded == motor_grounded(motor))
        keep_pace(context, start->velocity, point_offset(start->position, motor->position));
    /* Right of way must run out whatever has stopped it, or the others would wait for ever. */
    bool counts = held_up || motor->right_of_way_time > 0;
    motor->stall_time =
        counts && is_stalled(motor, start) ? motor->stall_time + (float)motor->derived.dt : 0;
    if (motor->ground.kind == GROUND_STEEP && !motor->ground.body && motor->params.use_gravity)
        slip_off_head(motor);
}
