#include "motor/crowd/tick.h"

#include "math/exact.h"
#include "math/smooth.h"
#include "motor/depenetration/enclosure.h"
#include "motor/depenetration/escape.h"
#include "motor/depenetration/penetration.h"
#include "motor/ground/rest.h"
#include "motor/interaction/interaction.h"
#include "motor/move/depenetrate.h"
#include "motor/move/reshape.h"
#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"
#include "motor/travel/stroll.h"
#include "motor/travel/travel.h"
#include "motor/travel/veer.h"

#include <string.h>

/* A character that is placed no higher than this over the ground starts on it. */
#define SPAWN_SNAP 0.03f

static void start_tick(const Tick *tick, Motor *motor) {
    if (motor->derived.dt != tick->dt) velocity_prepare(motor, tick->dt);
    motor->carried_turn = 0;
    motor->cache.rides_alone = false;
    /* Those crushed into each other stay so until a shove parts them, wherever the body has gone.
     */
    motor->cache.shoves = motor->cache.was_penetrated = motor->crushed;
    /* A mesh that has let it go is no longer to be walked out of. */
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

static const Body *floor_of(const Tick *tick, Motor *motor) {
    const Body *floor = motor->cache.floor;
    if (floor && floor->id == motor->ground.body) return floor;
    return motor->cache.floor = space_find(tick->crowd->space, motor->ground.body);
}

static Bearing wanted_bearing(const Tick *tick, const MoveContext *context) {
    Motor *motor = context->motor;
    Bearing bearing = {motor_waits_to_tilt(motor), motor->next_up, yaw_wrap(velocity_turn(motor))};
    if (motor->params.align_up_to_gravity && context->capsules == context->leaning) {
        double share = smoothing_share(motor->params.up_smoothing, tick->dt);
        bearing.tilts = true;
        bearing.up = direction_blend(motor_next_up(motor), context->query.frame.y, share,
                                     motor->axes.forward);
    }
    if (bearing.tilts) motor->next_up = glms_vec3_zero();
    return bearing;
}

/* Goes as far toward a bearing as there is room for. */
static void take_bearing(MoveContext *context, const Bearing *bearing) {
    Motor *motor = context->motor;
    /* In the air it tilts about its middle. */
    if (bearing->tilts)
        reshape_tilt(context, bearing->up, motor_grounded(motor) ? 0 : motor->derived.extent / 2);
    motor->turned = bearing->turn == 0 ? 0 : (float)reshape_turn(context, bearing->turn);
}

static void find_first_ground(MoveContext *context) {
    Motor *motor = context->motor;
    motor_leave_ground(motor);
    motor->step_base = 0;
    walk_in_place(context, motor->params.use_gravity ? SPAWN_SNAP : 0);
}

/* What a conveyor adds to the velocity of a motor that stands on it. */
static vec3s convey(Motor *motor, const Body *floor) {
    vec3s conveyed = velocity_limited(vec3_flatten(conveyor_velocity(floor), motor->ground.normal));
    motor->carried_velocity = velocity_limited(glms_vec3_add(motor->carried_velocity, conveyed));
    return conveyed;
}

/* Updates the velocity, and gives the mean of it over this tick. */
static vec3s velocity_in_flight(const Tick *tick, Motor *motor) {
    return glms_vec3_sub(velocity_in_air(motor, tick->crowd->gravity), motor->drifted);
}

/* The same, with what any conveyor adds, for a motor that begins the tick on the ground. */
static vec3s velocity_from_ground(const Tick *tick, MoveContext *context) {
    Motor *motor = context->motor;
    float upward = to_local(context, motor->ground.normal).y;
    bool holds = motor->params.use_collision && upward >= motor->derived.min_floor_y - 1e-5f;
    const Body *floor = holds ? floor_of(tick, motor) : NULL;
    bool conveys = is_conveyed(motor, floor);
    vec3s conveyed = conveys ? convey(motor, floor) : glms_vec3_zero();
    if (!holds || velocity_takes_off(motor)) {
        motor_leave_ground(motor);
        return glms_vec3_add(velocity_in_flight(tick, motor), conveyed);
    }
    context->steered =
        !motor->velocity_given && !motor->params.use_root_motion_position && !conveys;
    vec3s own = velocity_on_ground(motor, floor ? floor->friction : 1);
    return conveys ? glms_vec3_add(own, conveyed) : own;
}

static vec3s plan_move(const Tick *tick, MoveContext *context) {
    vec3s mean = motor_grounded(context->motor) ? velocity_from_ground(tick, context)
                                                : velocity_in_flight(tick, context->motor);
    return glms_vec3_scale(mean, (float)tick->dt);
}

/* The furthest that any part of the shape could go on this tick. */
static float longest_travel(const Tick *tick, Motor *motor, const Bearing *bearing) {
    const MotorParams *params = &motor->params;
    float dt = (float)tick->dt,
          force = glm_max(glm_max(params->slope_force_up, params->slope_force_down), 1);
    float speed = glms_vec3_norm(motor->velocity) + force * glms_vec3_norm(velocity_wanted(motor)) +
                  tick->crowd->gravity * params->gravity_scale * dt;
    const Body *floor = motor_grounded(motor) ? floor_of(tick, motor) : NULL;
    if (floor) speed += glms_vec3_norm(floor->conveyor);
    float root = glms_vec3_norm(motor->intent.root_move) * params->root_motion_speed_multiplier;
    /* A swing moves it by its sweep, and may nudge it further than that again. */
    float swing =
        bearing->tilts ? 1 : glm_min(3 * (float)(fabs(bearing->turn) * RADIANS_PER_DEGREE), 2);
    return speed * dt + root + swing * motor->derived.extent + 2 * SKIN;
}

/* One probe serves for a veer and a substep, where together they are no longer than one substep. */
static void move_after_veer(MoveContext *context, const Bearing *bearing, const Veer *veer,
                            vec3s move) {
    bool short_enough = veer->sweep + glms_vec3_norm(move) <= max_substep(context);
    context->motor->turned = (float)bearing->turn;
    if (short_enough && stroll(context, &move)) return;
    if (!veer_confirm(context, veer)) take_bearing(context, bearing);
    if (short_enough || !stroll(context, &move)) travel(context, move);
}

static void end_tick(Motor *motor) {
    if (!motor_grounded(motor)) carry_release(motor);
    motor->velocity_given = motor->launched = motor->cache.stood = false;
    motor_keep_in_world(motor);
}

void tick_move(const Tick *tick, MoveContext *context, Motor *motor) {
    if (!tick->prepared) start_tick(tick, motor);
    context_begin(context, tick->crowd->space, motor);
    if (motor->crushed) penetration_classify(context);
    bool collides = tick->grid && motor_collides_with_characters(motor);
    Bearing bearing = wanted_bearing(tick, context);
    bool swings = bearing.tilts || (bearing.turn != 0 && !motor->derived.upright);
    bool placed = motor->placed, shifts = swings || placed || motor->tight;
    vec3s parting = glms_vec3_zero();
    /* Where the shape may shift before the move is known, its separating planes must be up first.
     */
    if (collides && shifts)
        parting =
            interaction_before_move(context, tick->grid, longest_travel(tick, motor, &bearing));
    motor->placed = false;
    if (motor->tight && !motor->crushed) regain_skin(context);
    Veer veer;
    bool veers = swings && !placed && veer_begin(context, &bearing, &veer);
    if (!veers) take_bearing(context, &bearing);
    if (placed && motor->params.use_collision) find_first_ground(context);
    vec3s move = plan_move(tick, context);
    if (collides && !shifts)
        parting = interaction_before_move(context, tick->grid, glms_vec3_norm(move));
    if (collides) move = glms_vec3_add(move, parting);
    MoveStart start = move_start(motor);
    if (veers)
        move_after_veer(context, &bearing, &veer, move);
    else if (!stroll(context, &move))
        travel(context, move);
    interaction_after_move(context, &start);
    end_tick(motor);
}
