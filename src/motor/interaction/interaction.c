#include "motor/interaction/interaction.h"

#include "motor/interaction/walking.h"
#include "motor/move/separation.h"
#include "motor/neighbours/piles.h"
#include "motor/platforms/carry.h"

/* In m/s: how fast a character slips off another's head. */
#define SLIP_SPEED 1.5f

/* In m/s: velocities that differ by less than this are the same one. */
#define SAME_VELOCITY 0.01f

/* A walker is stalled while it makes less than this share of its pace. */
#define STALL_SHARE 0.05f

/* In seconds: a stall time that reaches this is halved, so that it goes on doubling at intervals
 * that a player will wait for. See is_claimant. */
#define MAX_STALL_TIME 4.0f

vec3s interaction_before_move(MoveContext *context, const Grid *grid, float travel) {
    Motor *motor = context->motor;
    const MotorParams *params = &motor->params;
    float climb = glm_max(params->step_height, params->use_gravity ? params->snap_distance : 0);
    float longest = PARTING_SPEED * (float)motor->derived.dt;
    bool stands = travel == 0 && motor->cache.resting;
    vec3s move = separate_for_tick(context, grid, (MoveBounds){travel, stands ? 0 : climb});
    if (motor->overlap == OVERLAP_PILED)
        move = glms_vec3_scale(pile_scatter(motor), longest);
    else if (vec3_is_zero(move))
        return move;
    else
        motor->overlap = OVERLAP_POSSIBLE;
    context->steered = false;
    separate_for_tick(context, grid, (MoveBounds){travel + longest, climb});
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

/* Whether it has met a character, or a wall that does not move with its own platform. */
static bool may_be_following(const MoveContext *context) {
    for (int i = 0; i < context->moving_walls.count; i++)
        if (glms_vec3_distance(body_velocity_at(context, context->moving_walls.ids[i]),
                               motor_platform_velocity(context->motor)) > SAME_VELOCITY)
            return true;
    return context->separating.count > 0;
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
    const Body *floor =
        motor_grounded(motor) ? space_find(context->space, motor->ground.body) : NULL;
    if (is_conveyed(motor, floor))
        made = glms_vec3_sub(made, vec3_flatten(conveyor_velocity(floor), motor->ground.normal));
    float share = glms_vec3_dot(glms_vec3_sub(made, motor->velocity), lost) / lost_squared;
    vec3s kept = glms_vec3_scale(lost, glm_clamp_zo(share)), normal = motor->ground.normal;
    if (motor_grounded(motor))
        kept = vec3_add_scaled(kept, up, -glms_vec3_dot(kept, normal) / glms_vec3_dot(up, normal));
    motor->velocity = glms_vec3_add(motor->velocity, kept);
}

static bool is_stalled(const MoveContext *context, const MoveStart *start) {
    const Motor *motor = context->motor;
    if (context->separating.count == 0 || motor->gives_way) return false;
    vec3s wanted = has_input(motor) ? velocity_wanted(motor) : start->velocity;
    float least = STALL_SHARE * (float)motor->derived.dt;
    return glms_vec3_norm2(point_offset(start->position, motor->position)) <
           least * least * glms_vec3_norm2(wanted);
}

/* A time below 0 runs up to 0 whatever happens. */
static void count_stall_time(Motor *motor, bool stalled) {
    float time = motor->stall_time + (float)motor->derived.dt;
    motor->stall_time = !stalled ? glm_min(time, 0) : time < MAX_STALL_TIME ? time : time / 2;
}

void interaction_after_move(const MoveContext *context, const MoveStart *start) {
    Motor *motor = context->motor;
    if (context->slowed && may_be_following(context) && start->grounded == motor_grounded(motor))
        keep_pace(context, start->velocity, point_offset(start->position, motor->position));
    if (context->slowed || motor->stall_time != 0)
        count_stall_time(motor, context->slowed && is_stalled(context, start));
    if (motor->ground.kind == GROUND_STEEP && !motor->ground.body && motor->params.use_gravity)
        slip_off_head(motor);
}
