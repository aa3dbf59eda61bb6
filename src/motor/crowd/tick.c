#include "motor/crowd/tick.h"

#include "motor/crowd/stopped.h"
#include "motor/depenetration/enclosure.h"
#include "motor/depenetration/escape.h"
#include "motor/depenetration/penetration.h"
#include "motor/interaction/interaction.h"
#include "motor/move/depenetrate.h"
#include "motor/platforms/carry.h"
#include "motor/stages/integrate.h"
#include "motor/stages/repeated_fall.h"
#include "motor/stages/rotate.h"
#include "motor/stages/stand.h"
#include "motor/state/velocity.h"
#include "motor/travel/travel.h"

#include <string.h>

/* A character that is placed no higher than this over the ground starts on it. */
#define SPAWN_SNAP 0.03f

static void start_tick(const Tick *tick, Motor *motor) {
    if (motor->derived.tick_dt != tick->dt) velocity_prepare(motor, tick->dt);
    motor->carried_turn = 0;
    motor->cache.rides_alone = motor->pushing = false;
    motor->cache.was_penetrated = motor->crushed;
    /* It may have been crushed into another character. Counting it as pushed has the two looked at
     * again on this tick, even if the body has gone. */
    motor->cache.body_pushes = motor->crushed ? 1 : 0;
    /* A mesh that no longer crushes it is solid again from both sides. */
    if (!motor->crushed) memset(motor->crushers, 0, sizeof motor->crushers);
    motor->carried_velocity = glms_vec3_zero();
    motor->drifted = glms_vec3_zero();
}

void tick_prepare(const Tick *tick, MoveContext *context, Motor *motor) {
    if (motor->attached_body && !space_find(tick->crowd->space, motor->attached_body)) {
        motor->attached_body = 0;
        carry_release(motor);
    }
    start_tick(tick, motor);
    if (!motor->params.use_collision) {
        motor->cache = (MotorCache){.grid = motor->cache.grid, .slot = motor->cache.slot};
        motor->crushed = motor->tight = false;
        if (motor->body_appeared) enclosure_forget(motor);
    }
    if (motor->params.use_collision && !motor_is_clear(motor, tick->revision)) {
        context_begin(context, tick->crowd->space, motor);
        escape_geometry(context, tick->dt);
    }
    if (tick->has_moving_bodies) tick_carry(tick, context, motor);
}

void tick_carry(const Tick *tick, MoveContext *context, Motor *motor) {
    motor->cache.carrier = motor->cache.pusher = 0;
    motor->cache.pushed = motor->cache.pushed_down = false;
    /* Riders are carried after their mounts. One that is crushed by now has no way out. */
    if (motor->attached_character || motor->crushed) return;
    context_begin(context, tick->crowd->space, motor);
    carry_with_bodies(context, tick->dt);
}

/* For a character that has just been spawned or teleported. */
static void find_first_ground(MoveContext *context) {
    Motor *motor = context->motor;
    motor_leave_ground(motor);
    motor->step_base = 0;
    stand(context, motor->params.use_gravity ? SPAWN_SNAP : 0);
}

/* Whether the shape may be shifted before its move, by rotate_and_settle. */
static bool shifts_before_move(const Motor *motor, const Rotation *rotation) {
    return motor->placed || motor->tight || rotation_moves_shape(motor, rotation);
}

static void rotate_and_settle(MoveContext *context, const Rotation *rotation) {
    Motor *motor = context->motor;
    bool placed = motor->placed;
    motor->placed = false;
    if (motor->tight && !motor->crushed) regain_skin(context);
    bool rotates = rotation->tilts || rotation->turn != 0;
    motor->turned = rotates ? (float)rotate_motor(context, rotation) : 0;
    if (placed && motor->params.use_collision) find_first_ground(context);
}

static void begin_move(const Tick *tick, MoveContext *context, Motor *motor) {
    if (!tick->prepared) start_tick(tick, motor);
    context_begin(context, tick->crowd->space, motor);
    if (motor->crushed) penetration_classify(context);
}

static void end_move(Motor *motor) {
    if (!motor_grounded(motor)) carry_release(motor);
    motor->velocity_given = motor->launched = false;
    motor_keep_in_world(motor);
}

static void run_stages(const Tick *tick, MoveContext *context, Motor *motor, float gravity) {
    Rotation rotation = rotation_for_tick(context);
    /* The planes of other characters are built for the length of the move. A shape that shifts
     * before that is known needs them sooner, for the longest move that it could make. */
    bool collides = tick->grid && motor_collides_with_characters(motor);
    bool early = collides && shifts_before_move(motor, &rotation);
    vec3s overlap_push = glms_vec3_zero();
    if (early)
        overlap_push = interaction_before_move(context, tick->grid,
                                               longest_move(context, gravity) +
                                                   longest_rotation(motor, &rotation) + 2 * SKIN);

    rotate_and_settle(context, &rotation);
    if (!vec3_is_zero(motor->fall_start.heading)) forget_fall_if_stale(motor);
    vec3s move = integrate_velocity(context, gravity);
    if (collides && !early)
        overlap_push = interaction_before_move(context, tick->grid, glms_vec3_norm(move));
    MoveStart start = move_start(motor);
    travel(context, collides ? glms_vec3_add(move, overlap_push) : move);
    interaction_after_move(context, &start);
    end_move(motor);
}

void tick_move(const Tick *tick, MoveContext *context, Motor *motor) {
    begin_move(tick, context, motor);
    bool is_stopped = motor->time_scale == 0;
    if (is_stopped && !stopped_needs_move(context->space, motor)) return;
    OwnMotion own;
    if (is_stopped) own = stopped_set_aside(motor);
    run_stages(tick, context, motor, is_stopped ? 0 : tick->crowd->gravity);
    if (is_stopped) stopped_put_back(motor, own);
}
