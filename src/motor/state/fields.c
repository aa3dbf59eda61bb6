#include "motor/state/fields.h"

#include "motor/state/state.h"

#include <math.h>

#define NUMBER(member, low, high, units, text)                                                     \
    FIELD(MotorParams, member, FIELD_FLOAT, .min = (low), .max = (high), .unit = (units),          \
          .help = (text))
#define SWITCH(member, text) FIELD(MotorParams, member, FIELD_BOOL, .unit = "", .help = (text))

static const Field param_fields[] = {
    NUMBER(speed, 0, MOTOR_MAX_SPEED, "m/s", "Speed along the ground at full input."),
    NUMBER(acceleration, 0, INFINITY, "m/s²",
           "How fast velocity approaches what input asks for; math.huge is at once."),
    NUMBER(damping, 0, INFINITY, "1/s",
           "How fast speed beyond what input asks for dies away; math.huge is at once."),
    NUMBER(air_control, 0, 1, "",
           "The fraction of acceleration and damping that input has in the air."),
    NUMBER(backwards_multiplier, 0, 100, "", "Scales backward travel."),
    NUMBER(sideways_multiplier, 0, 100, "", "Scales sideways travel."),
    NUMBER(rotation_speed, 0, 1, "", "The fraction of a turn that is made in each 1/60 s."),
    NUMBER(max_slope, 0, 89, "degrees", "The steepest ground that can be walked on."),
    NUMBER(step_height, 0, 100, "m", "The highest step that can be walked up."),
    NUMBER(snap_distance, 0, 100, "m", "The deepest drop that is walked down rather than fallen."),
    NUMBER(slope_force_up, 0, 100, "", "Scales speed uphill, in full from a grade of 10 degrees."),
    NUMBER(slope_force_down, 0, 100, "",
           "Scales speed downhill, in full from a grade of 10 degrees."),
    NUMBER(gravity_scale, 0, 1000, "", "Scales the world's gravity."),
    NUMBER(terminal_speed, 0, INFINITY, "m/s", "The fastest fall."),
    NUMBER(up_smoothing, 0, 100, "s", "How long up takes to oppose gravity; 0 is at once."),
    NUMBER(root_motion_speed_multiplier, 0, 100, "", "Scales the travel of root motion."),
    NUMBER(root_motion_rotation_multiplier, 0, 100, "", "Scales the turning of root motion."),
    NUMBER(mass, 0.001, 1e9, "kg", "How hard it is to push, and how much it weighs."),
    NUMBER(push_force, 0, 1e12, "N", "The hardest that it pushes what it walks into."),
    FIELD(MotorParams, solid_layers, FIELD_LAYERS, .unit = "",
          .help = "The layers that it collides with and stands on."),
    SWITCH(adjust_on_slope, "Whether slope_force_up and slope_force_down apply."),
    SWITCH(use_gravity, "Whether it falls, and is held to ground that drops away."),
    SWITCH(use_collision, "Whether anything stops it."),
    SWITCH(collide_characters, "Whether it stops, and is stopped by, other characters."),
    SWITCH(push_characters, "Whether it pushes the characters that it walks into."),
    SWITCH(align_up_to_gravity, "Whether up eases to oppose gravity."),
    SWITCH(use_root_motion_position, "Whether the animation gives its travel."),
    SWITCH(use_root_motion_rotation, "Whether the animation gives its turning."),
};

const FieldTable motor_param_fields = FIELD_TABLE(param_fields);

#define WITHIN(member, kind, bound) FIELD(Motor, member, kind, .min = -(bound), .max = (bound))
#define UNIT(member) WITHIN(member, FIELD_VEC, 1.001)
#define VELOCITY(member) WITHIN(member, FIELD_VEC, 2 * MOTOR_MAX_SPEED)
#define PLACE(member) WITHIN(member, FIELD_POINT, 2 * GAIT_MAX_COORDINATE)
#define CAPSULES(member, kind, low)                                                                \
    {                                                                                              \
        .name = "shape." #member, .type = (kind),                                                  \
        .offset = offsetof(Motor, shape.capsules[0].member), .min = (low), .max = 1e4,             \
        .length = MOTOR_MAX_CAPSULES, .stride = sizeof(Capsule)                                    \
    }

/* Snapshots store these names, so a member that is renamed keeps its old one. */
static const Field state_fields[] = {
    PLACE(position),
    FIELD(Motor, frame, FIELD_QUAT),
    WITHIN(yaw, FIELD_DOUBLE, 180),
    VELOCITY(velocity),
    UNIT(gravity_direction),
    UNIT(next_up),
    FIELD(Motor, ground.kind, FIELD_INT, .min = GROUND_NONE, .max = GROUND_WALKABLE),
    FIELD(Motor, ground.body, FIELD_U32),
    PLACE(ground.point),
    UNIT(ground.normal),
    NAMED_FIELD("ground.hold", Motor, ground.support, FIELD_INT, .min = SUPPORT_FLOOR,
                .max = SUPPORT_WEDGE),
    NAMED_FIELD("footing", Motor, step_base, FIELD_FLOAT, .min = -1e6, .max = 1e6),
    FIELD(Motor, placed, FIELD_BOOL),
    FIELD(Motor, tight, FIELD_BOOL),
    FIELD(Motor, crushed, FIELD_BOOL),
    FIELD(Motor, blocks_body, FIELD_BOOL),
    FIELD(Motor, crushers, FIELD_U32, .length = MOTOR_MAX_CRUSHERS, .stride = sizeof(BodyId)),
    FIELD(Motor, body_appeared, FIELD_BOOL),
    NAMED_FIELD("sight", Motor, ray_distances, FIELD_FLOAT, .max = INFINITY,
                .length = MOTOR_ENCLOSURE_RAYS, .stride = sizeof(float)),
    FIELD(Motor, touching_wall, FIELD_BOOL),
    UNIT(wall_normal),
    FIELD(Motor, velocity_given, FIELD_BOOL),
    FIELD(Motor, launched, FIELD_BOOL),
    FIELD(Motor, gives_way, FIELD_BOOL),
    FIELD(Motor, right_of_way_time, FIELD_FLOAT, .max = INFINITY),
    FIELD(Motor, stall_time, FIELD_FLOAT, .max = INFINITY),
    FIELD(Motor, claim_cooldown, FIELD_FLOAT, .max = INFINITY),
    FIELD(Motor, loose_time, FIELD_FLOAT, .max = INFINITY),
    UNIT(scatter),
    FIELD(Motor, overlap, FIELD_INT, .min = OVERLAP_POSSIBLE, .max = OVERLAP_PILED),
    FIELD(Motor, clings, FIELD_BOOL),
    FIELD(Motor, landing_speed, FIELD_FLOAT),
    FIELD(Motor, turned, FIELD_FLOAT),
    FIELD(Motor, carried_turn, FIELD_FLOAT),
    VELOCITY(carried_velocity),
    VELOCITY(drift),
    FIELD(Motor, ignored_body, FIELD_U32),
    FIELD(Motor, ignored_character, FIELD_U32),
    FIELD(Motor, attached_body, FIELD_U32),
    FIELD(Motor, attached_character, FIELD_U32),
    PLACE(mount.position),
    FIELD(Motor, mount.rotation, FIELD_QUAT),
    FIELD(Motor, shape.count, FIELD_INT, .min = 1, .max = MOTOR_MAX_CAPSULES),
    CAPSULES(a, FIELD_VEC, -1e4),
    CAPSULES(b, FIELD_VEC, -1e4),
    CAPSULES(radius, FIELD_FLOAT, 0),
    FIELD(Motor, load.body, FIELD_U32),
    VELOCITY(load.velocity),
    FIELD(Motor, pushing, FIELD_BOOL),
    PLACE(fall_start.position),
    UNIT(fall_start.heading),
};

const FieldTable motor_state_fields = FIELD_TABLE(state_fields);
