#include "world/targets/motion_warp.h"

#include "animation/animator/mix.h"
#include "math/rotation.h"
#include "motor/state/velocity.h"
#include "world/targets/anchor.h"
#include "world/targets/waypoints.h"

/* Metres. A clip that travels less in the window has no steps to lengthen, and glides instead. */
#define MIN_WINDOW_TRAVEL 0.1f
#define MIN_TRAVEL_LEFT 1e-3f

/* Metres. Any nearer, the direction of the target swings about with each small move. */
#define MIN_FACING_DISTANCE 0.1f

/* A clip that has all but stopped would have it look ahead for ever. */
#define MAX_TICKS_AHEAD 1e5f

/* Of a tick. With less than this of its path left, a warp has arrived but for rounding. */
#define TICK_ROUNDING 5e-3f

/* Into which a clip's path is cut, to measure its length. */
#define PATH_SEGMENTS 8

typedef struct WarpOptions {
    Point offset;
    double yaw; /* NaN for none */
    bool face;
    float from, to, seconds, phase, distance, limit, max_speed;
    Value through; /* which outlives the check only in the caller's own table */
} WarpOptions;

static const Field option_fields[] = {
    FIELD(WarpOptions, offset, FIELD_POINT),
    FIELD(WarpOptions, yaw, FIELD_DOUBLE),
    FIELD(WarpOptions, face, FIELD_BOOL),
    FIELD(WarpOptions, from, FIELD_FLOAT, .max = 1),
    FIELD(WarpOptions, to, FIELD_FLOAT, .max = 1),
    FIELD(WarpOptions, seconds, FIELD_FLOAT, .min = 1e-3, .max = MAX_TARGET_SECONDS),
    FIELD(WarpOptions, phase, FIELD_FLOAT, .max = 1),
    FIELD(WarpOptions, through, FIELD_TABLE),
    FIELD(WarpOptions, distance, FIELD_FLOAT, .max = MAX_WARP_DISTANCE),
    FIELD(WarpOptions, limit, FIELD_FLOAT, .max = MAX_WARP_DISTANCE),
    FIELD(WarpOptions, max_speed, FIELD_FLOAT, .max = MOTOR_MAX_SPEED),
};

/* Under gravity, heights are the motor's business. */
static vec3s warped_part(const Motor *motor, vec3s v) {
    return motor->params.use_gravity ? vec3_flatten(v, motor->gravity_direction) : v;
}

static void set_warped_velocity(Motor *motor, vec3s velocity) {
    vec3s own = motor_relative_velocity(motor);
    if (motor->params.use_gravity && motor_grounded(motor) && !motor->launched)
        velocity =
            onto_plane(velocity, motor->ground.normal, glms_vec3_negate(motor->gravity_direction));
    else
        velocity = glms_vec3_add(velocity, glms_vec3_sub(own, warped_part(motor, own)));
    motor_set_relative_velocity(motor, velocity);
}

/* The speed that it added is not the character's to keep, or it would slide past the target. That
 * of a path through waypoints is, as the path says how it arrives. */
static void end(Character *character) {
    MotionWarp *warp = &character->targets->warp;
    Motor *motor = &character->motor;
    vec3s velocity = warped_part(motor, motor_relative_velocity(motor));
    if (warp->active && warp->clip_speed >= 0 && !warp->waypoint_count && !motor->velocity_given &&
        !motor->launched)
        set_warped_velocity(motor, vec3_no_longer_than(velocity, warp->clip_speed));
    *warp = (MotionWarp){0};
}

static GaitStatus check_options(World *world, const Character *character, const Value *given,
                                WarpOptions *options) {
    *options = (WarpOptions){.yaw = NAN, .to = 1, .limit = 4, .max_speed = 20};
    GaitStatus status = target_options(world, (FieldTable)FIELD_TABLE(option_fields), given,
                                       "warp_motion", options);
    if (status) return status;
    const char *fault = NULL;
    if (options->from >= options->to) fault = "'from' must be less than 'to'";
    if (options->face && !isnan(options->yaw)) fault = "give 'face' or 'yaw', and not both";
    if (options->phase > 0 && options->seconds == 0) fault = "'phase' needs 'seconds'";
    if (!character->animation && options->seconds == 0)
        fault = "a character with no rig needs 'seconds'";
    return fault ? world_fail(world, GAIT_BAD_VALUE, "warp_motion: %s", fault) : GAIT_OK;
}

GaitStatus character_warp_motion(World *world, Character *character, const Value *target,
                                 const Value *given) {
    if (!value_is_true(target)) {
        if (character->targets) end(character);
        return GAIT_OK;
    }
    WarpOptions options;
    Anchor anchor;
    GaitStatus status = check_options(world, character, given, &options);
    if (!status) status = anchor_from(world, target, options.offset, "warp_motion", &anchor);
    if (status) return status;
    MotionWarp begun = {.active = true,
                        .faces = options.face,
                        .target = anchor,
                        .from = options.from,
                        .to = options.to,
                        .seconds = options.seconds,
                        .phase = options.phase,
                        .distance = options.distance,
                        .limit = options.limit,
                        .max_speed = options.max_speed,
                        .clip_speed = -1,
                        .teleport_count = character->teleport_count};
    status = waypoints_read(world, given, options.offset, &begun);
    if (status) return status;
    if (!character_targets(world, character)) return GAIT_NO_MEMORY;
    end(character);
    MotionWarp *warp = &character->targets->warp;
    *warp = begun;
    Pose pose;
    if (!isnan(options.yaw) && anchor_pose(world, &anchor, &pose))
        warp->facing = unrotate(pose.rotation,
                                yaw_axes(character->motor.frame, yaw_wrap(options.yaw)).forward);
    return GAIT_OK;
}

Value character_warp_target(const World *world, const Character *character) {
    Pose pose;
    bool found = character_is_warping(character) &&
                 anchor_pose(world, &character->targets->warp.target, &pose);
    return found ? gait_vec(pose.position) : NIL;
}

static void find_clips(const Animation *animation, Mix *mix) {
    float inputs[ANIMATOR_MAX_INPUTS];
    playback_inputs(&animation->playback, 0, inputs);
    layer_mix(&animation->playback.layers[0], 0, animation->animator, inputs, mix);
}

/* Such a state has no time of its own, so a warp's clock can stand for it. */
static bool follows_progress(const Animation *animation) {
    const PlayingState *playing = &animation->playback.layers[0].playing[0];
    return !playing->play.flags &&
           playing_definition(playing, animation->animator)->progress != NO_INPUT;
}

/* Finds the clips and the phases of this tick. False once it is another state that is playing. */
static bool find_interval(MotionWarp *warp, const Animation *animation, double dt,
                          MixInterval *out) {
    if (warp->seconds > 0) {
        out->mix.count = 0;
        if (animation && follows_progress(animation)) find_clips(animation, &out->mix);
        out->from = warp->phase;
        out->to = fminf(warp->phase + (float)dt / warp->seconds, 1);
        return true;
    }
    if (!animation) return false;
    const PlayingState *playing = &animation->playback.layers[0].playing[0];
    if (warp->started && warp->state != playing->id) return false;
    warp->state = playing->id;
    float step = playing->frequency * (float)dt;
    find_clips(animation, &out->mix);
    out->from = warp->started ? warp->phase : fmaxf(playing->phase - step, 0);
    /* A loop that has come round has passed the end of any window. */
    out->to = step > 0 && playing->phase < out->from ? 1 : playing->phase;
    return out->to >= out->from;
}

static float path_length(const Mix *mix, float from, float to) {
    float length = 0, part = (to - from) / PATH_SEGMENTS;
    for (int i = 0; i < PATH_SEGMENTS; i++)
        length += glms_vec3_norm(
            mix_root_motion(mix, from + part * (float)i, from + part * (float)(i + 1)).move);
    return length;
}

/* One tick of the window. */
typedef struct WarpStep {
    RootMotion now, left; /* of the clips: on this tick, and from its start to the window's end */
    float ticks_left;     /* with this one */
    float last;           /* the phase at the end of those */
    float move_share, turn_share; /* of the corrections that are still to be made */
} WarpStep;

/* The window is made to end on a tick, so that the last move is as long as the others. A path
 * through waypoints keeps to its phases instead. */
static WarpStep plan_step(const MotionWarp *warp, const MixInterval *interval) {
    const Mix *mix = &interval->mix;
    float from = interval->from, to = interval->to;
    WarpStep step = {.now = mix_root_motion(mix, from, to), .ticks_left = 1, .last = to};
    if (to == from) return step;
    float ticks = (warp->to - from) / (to - from);
    ticks = warp->waypoint_count ? ceilf(ticks - TICK_ROUNDING) : roundf(ticks);
    step.ticks_left = glm_clamp(ticks, 1, MAX_TICKS_AHEAD);
    float last = step.last = fminf(from + step.ticks_left * (to - from), 1);
    step.left = mix_root_motion(mix, from, last);
    step.move_share = step.turn_share = 1;
    float eased = from > warp->from ? glm_smoothstep(warp->from, last, from) : 0;
    if (step.ticks_left == 1 || eased == 1) return step;

    step.move_share = step.turn_share =
        (glm_smoothstep(warp->from, last, to) - eased) / (1 - eased);
    if (warp->waypoint_count) {
        step.move_share = 1;
        return step;
    }
    /* Each step of a clip that travels is lengthened alike, and where it stands it still does. */
    float travel = glms_vec3_norm(step.now.move), travel_left = travel + path_length(mix, to, last);
    if (travel_left > MIN_TRAVEL_LEFT && path_length(mix, warp->from, last) > MIN_WINDOW_TRAVEL)
        step.move_share = travel / travel_left;
    return step;
}

/* Turns the character, and gives the degrees by which the clips' heading misses the wanted one. */
static double steer_turn(const MotionWarp *warp, Motor *motor, vec3s facing, const WarpStep *step,
                         double dt) {
    if (vec3_is_zero(warp->facing)) return 0;
    double miss = yaw_delta(motor->yaw + step->left.turn, yaw_of_direction(motor->frame, facing));
    double turn = step->now.turn + miss * step->turn_share;
    float multiplier = motor->params.root_motion_rotation_multiplier;
    motor->intent.turn = 0;
    motor->intent.steer = (float)(turn / dt);
    motor->intent.root_turn = multiplier > 0 ? (float)turn / multiplier : 0;
    return miss;
}

static vec3s move_in_world(const Motor *motor, RootMotion root, double turn) {
    return warped_part(motor,
                       axes_apply(&motor->axes, vec3_turned(root.move, root.turn + (float)turn)));
}

/* How far the target will have moved, as seen from whatever carries the character: by the end of
 * the window; or for a path, on this tick and where the character is. */
static vec3s target_drift(const World *world, const MotionWarp *warp, const Motor *motor,
                          Pose target, const WarpStep *step) {
    Anchor anchor = warp->target;
    if ((anchor.body && anchor.body == motor->attached_body) ||
        (anchor.character && anchor.character == motor->attached_character))
        return glms_vec3_zero();
    if (warp->waypoint_count)
        anchor.point = point_sum(anchor.point, pose_to_local(&target, motor->position));
    vec3s velocity = glms_vec3_sub(anchor_velocity(world, &anchor), motor_platform_velocity(motor));
    return glms_vec3_scale(velocity,
                           (warp->waypoint_count ? 1 : step->ticks_left) * (float)world->dt);
}

/* From the target to where its waypoints have the character after this tick, in the world. */
static vec3s place_on_path(MotionWarp *warp, const Motor *motor, Pose target,
                           const MixInterval *interval, const WarpStep *step) {
    if (step->ticks_left == 1 && interval->to > interval->from) return glms_vec3_zero();
    waypoints_begin(warp, interval->from, vec3_from_point(pose_to_local(&target, motor->position)));
    WarpedClips clips = {
        &interval->mix, step->last,
        glms_quat_mul(glms_quat_conjugate(target.rotation), motor_pose(motor).rotation)};
    return rotate(target.rotation, waypoints_place(warp, &clips, interval->to));
}

static void steer(const World *world, MotionWarp *warp, Motor *motor, Pose target,
                  const MixInterval *interval, const WarpStep *step, double dt) {
    vec3s way = glms_vec3_add(point_offset(motor->position, target.position),
                              target_drift(world, warp, motor, target, step));
    vec3s across = vec3_flatten(way, motor->axes.up);
    vec3s toward = vec3_unit_or(across, motor->axes.forward);
    if (warp->faces && glms_vec3_norm(across) > MIN_FACING_DISTANCE)
        warp->facing = unrotate(target.rotation, toward);
    double turn = steer_turn(warp, motor, rotate(target.rotation, warp->facing), step, dt);

    bool has_path = warp->waypoint_count > 0;
    if (has_path) way = glms_vec3_add(way, place_on_path(warp, motor, target, interval, step));
    way = warped_part(motor, vec3_add_scaled(way, toward, -warp->distance));
    vec3s miss = glms_vec3_sub(way, move_in_world(motor, has_path ? step->now : step->left, turn));
    miss = glms_vec3_sub(vec3_no_longer_than(glms_vec3_add(warp->added, miss), warp->limit),
                         warp->added);
    vec3s added = vec3_no_longer_than(glms_vec3_scale(warped_part(motor, miss), step->move_share),
                                      warp->max_speed * (float)dt);
    vec3s move = move_in_world(motor, step->now, turn);
    warp->added = glms_vec3_add(warp->added, added);
    warp->clip_speed = fminf(glms_vec3_norm(move) / (float)dt, MOTOR_MAX_SPEED);
    set_warped_velocity(motor, glms_vec3_divs(glms_vec3_add(move, added), (float)dt));
}

void motion_warp_steer(const World *world, Character *character, double dt) {
    MotionWarp *warp = &character->targets->warp;
    MixInterval interval;
    Pose target;
    if (warp->teleport_count != character->teleport_count ||
        !anchor_pose(world, &warp->target, &target) ||
        !find_interval(warp, character->animation, dt, &interval) || interval.from >= warp->to) {
        end(character);
        return;
    }
    if (!warp->started) warp->from = fmaxf(warp->from, interval.from);
    warp->started = true;
    warp->phase = interval.to;
    if (interval.to <= warp->from) return;
    WarpStep step = plan_step(warp, &interval);
    steer(world, warp, &character->motor, target, &interval, &step, dt);
    if (step.ticks_left == 1 && interval.to > interval.from) warp->phase = 1;
}

void motion_warp_finish(Character *character) {
    if (character->targets->warp.phase == 1) end(character);
}
