#include "world/state/targets.h"

#define ANCHOR(Struct)                                                                             \
    FIELD(Struct, target.body, FIELD_U32), FIELD(Struct, target.character, FIELD_U32),             \
        FIELD(Struct, target.point, FIELD_POINT, .min = -GAIT_MAX_COORDINATE,                      \
              .max = GAIT_MAX_COORDINATE)

static const Field warp[] = {
    ANCHOR(MotionWarp),
    FIELD(MotionWarp, started, FIELD_BOOL),
    FIELD(MotionWarp, faces, FIELD_BOOL),
    FIELD(MotionWarp, facing, FIELD_VEC, .min = -1.001, .max = 1.001),
    FIELD(MotionWarp, from, FIELD_FLOAT, .max = 1),
    FIELD(MotionWarp, to, FIELD_FLOAT, .max = 1),
    FIELD(MotionWarp, seconds, FIELD_FLOAT, .max = MAX_TARGET_SECONDS),
    FIELD(MotionWarp, phase, FIELD_FLOAT, .max = 1),
    FIELD(MotionWarp, distance, FIELD_FLOAT, .max = MAX_WARP_DISTANCE),
    FIELD(MotionWarp, limit, FIELD_FLOAT, .max = MAX_WARP_DISTANCE),
    FIELD(MotionWarp, max_speed, FIELD_FLOAT, .max = MOTOR_MAX_SPEED),
    FIELD(MotionWarp, added, FIELD_VEC, .min = -2 * MAX_WARP_DISTANCE,
          .max = 2 * MAX_WARP_DISTANCE),
    FIELD(MotionWarp, clip_speed, FIELD_FLOAT, .min = -1, .max = MOTOR_MAX_SPEED),
    FIELD(MotionWarp, state, FIELD_U32),
    FIELD(MotionWarp, teleport_count, FIELD_U32),
    FIELD(MotionWarp, waypoint_count, FIELD_INT, .max = MAX_WAYPOINTS + 1),
    NAMED_FIELD("waypoints.phase", MotionWarp, waypoints[0].phase, FIELD_FLOAT, .max = 1,
                .length = MAX_WAYPOINTS + 1, .stride = sizeof(Waypoint)),
    NAMED_FIELD("waypoints.offset", MotionWarp, waypoints[0].offset, FIELD_VEC,
                .min = -2 * MAX_WARP_DISTANCE, .max = 2 * MAX_WARP_DISTANCE,
                .length = MAX_WAYPOINTS + 1, .stride = sizeof(Waypoint)),
};
const FieldTable motion_warp_fields = FIELD_TABLE(warp);

#define FRACTION(Struct, member) FIELD(Struct, member, FIELD_FLOAT, .max = 1)
#define OFFSET(Struct, member)                                                                     \
    FIELD(Struct, member, FIELD_VEC, .min = -MAX_OFFSET, .max = MAX_OFFSET)

/* Above any sum of a few distances within MAX_REACH_DISTANCE, and above any angle. */
#define MAX_OFFSET 1e4

static const Field aim[] = {
    FRACTION(Aim, fade),
    FRACTION(Aim, following),
    FRACTION(Aim, goal.weight),
    FIELD(Aim, goal.yaw, FIELD_FLOAT, .min = -180, .max = 180),
    FIELD(Aim, goal.pitch, FIELD_FLOAT, .min = -90, .max = 90),
    FIELD(Aim, goal.side, FIELD_FLOAT, .min = -1, .max = 1),
};
const FieldTable aim_fields = FIELD_TABLE(aim);

static const Field look_at[] = {
    ANCHOR(LookAt),
    FIELD(LookAt, has_target, FIELD_BOOL),
    FRACTION(LookAt, fade),
    FIELD(LookAt, eased, FIELD_VEC, .min = -MAX_OFFSET, .max = MAX_OFFSET, .length = 2,
          .stride = sizeof(vec3s)),
    FRACTION(LookAt, goal.weight),
    OFFSET(LookAt, goal.point),
};
const FieldTable look_at_fields = FIELD_TABLE(look_at);

static const Field reach[] = {
    ANCHOR(LimbTarget),
    FIELD(LimbTarget, has_target, FIELD_BOOL),
    FIELD(LimbTarget, turns, FIELD_BOOL),
    FIELD(LimbTarget, rotation, FIELD_QUAT),
    FIELD(LimbTarget, seconds, FIELD_FLOAT, .max = MAX_TARGET_SECONDS),
    FRACTION(LimbTarget, wanted_fade),
    FRACTION(LimbTarget, fade),
    FRACTION(LimbTarget, turn_fade),
    OFFSET(LimbTarget, place),
    OFFSET(LimbTarget, gap),
    FRACTION(LimbTarget, move_left),
    FRACTION(LimbTarget, planted),
    FRACTION(LimbTarget, goal.weight),
    OFFSET(LimbTarget, goal.point),
    FRACTION(LimbTarget, goal.turn_weight),
    FIELD(LimbTarget, goal.rotation, FIELD_QUAT),
    FIELD(LimbTarget, goal.pull, FIELD_FLOAT, .max = MAX_REACH_DISTANCE),
};
const FieldTable reach_fields = FIELD_TABLE(reach);

bool targets_in_use(const Targets *targets) {
    bool in_use = targets->warp.active || targets->aim.active || targets->look.active;
    for (int i = 0; i < LIMB_COUNT; i++) in_use |= targets->reaches[i].active;
    return in_use;
}

IkGoals targets_goals(const Targets *targets) {
    IkGoals goals = {.aim = targets->aim.goal, .look = targets->look.goal};
    for (int i = 0; i < LIMB_COUNT; i++) {
        goals.reaches[i] = targets->reaches[i].goal;
        goals.planted = fmaxf(goals.planted, glm_smooth(targets->reaches[i].planted));
    }
    return goals;
}
