#include "world/targets/anchor.h"

#include "math/exact.h"
#include "math/rotation.h"

GaitStatus anchor_from(World *world, const Value *target, Point offset, const char *where,
                       Anchor *out) {
    static const Field point = {.type = FIELD_POINT};
    *out = (Anchor){.point = offset};
    if (target->type == GAIT_TYPE_BODY || target->type == GAIT_TYPE_CHARACTER) {
        if (!world_has(world, target))
            return world_fail(world, GAIT_STALE, "the target of %s has been removed", where);
        *(target->type == GAIT_TYPE_BODY ? &out->body : &out->character) = target->handle.id;
        return GAIT_OK;
    }
    Value kept;
    if (!field_check(&point, target, &kept)) {
        out->point = point_sum(kept.vec, offset);
        if (point_within(out->point, GAIT_MAX_COORDINATE)) return GAIT_OK;
    }
    world_fail(world, GAIT_BAD_VALUE, "%s takes a point, a body, a character or nil, not ", where);
    value_describe(target, &world->error);
    return GAIT_BAD_VALUE;
}

Value anchor_value(const Anchor *anchor) {
    if (anchor->character) return gait_character(anchor->character);
    return anchor->body ? gait_body(anchor->body) : gait_vec(anchor->point);
}

bool anchor_pose(const World *world, const Anchor *anchor, Pose *out) {
    Pose frame = {.rotation = ROTATION_NONE};
    if (anchor->character) {
        const Character *character = world_find_character(world, anchor->character);
        if (!character) return false;
        frame = motor_pose(&character->motor);
    } else if (anchor->body) {
        const Body *body = space_find(world->space, anchor->body);
        if (!body) return false;
        frame = body->settled;
    }
    *out = (Pose){pose_to_world(&frame, anchor->point), frame.rotation};
    return true;
}

bool anchor_seen_by(const World *world, const Anchor *anchor, const Character *character,
                    Pose *out) {
    Pose own = motor_pose(&character->motor), pose;
    if (!anchor_pose(world, anchor, &pose)) return false;
    vec3s way = unrotate(own.rotation, point_offset(own.position, pose.position));
    *out = (Pose){
        point_from_vec3(vec3_no_longer_than(way, MAX_REACH_DISTANCE)),
        rotation_normalised(glms_quat_mul(glms_quat_conjugate(own.rotation), pose.rotation))};
    return true;
}

vec3s anchor_velocity(const World *world, const Anchor *anchor) {
    if (anchor->character) {
        const Motor *motor = &world_find_character(world, anchor->character)->motor;
        return vec3_add_scaled(motor_platform_velocity(motor), motor_relative_velocity(motor),
                               (float)motor->time_scale);
    }
    const Body *body = anchor->body ? space_find(world->space, anchor->body) : NULL;
    if (!body || !body->moving) return glms_vec3_zero();
    /* A script moves a body by its velocities, or by giving it a pose on each tick. */
    Point point = pose_to_world(&body->pose, anchor->point);
    vec3s placed = point_offset(pose_to_world(&body->settled, anchor->point), point);
    vec3s spin = glms_vec3_cross(body->angular_velocity, point_offset(body->pose.position, point));
    return vec3_add_scaled(vec3_add_scaled(body->velocity, spin, (float)RADIANS_PER_DEGREE), placed,
                           (float)(1 / world->dt));
}

GaitStatus target_options(World *world, FieldTable fields, const Value *options, const char *where,
                          void *object) {
    if (value_is_nil(options)) return GAIT_OK;
    if (options->type != GAIT_TYPE_TABLE || value_table(options).length) {
        world_fail(world, GAIT_BAD_VALUE, "the options of %s must be a table of names, not ",
                   where);
        value_describe(options, &world->error);
        return GAIT_BAD_VALUE;
    }
    Value checked;
    GaitStatus status = value_copy(options, &checked);
    if (!status) status = fields_check(&fields, 1, &checked, "option", where, world_error(world));
    if (!status) fields_store(fields, &checked, NULL, object);
    value_free(&checked);
    return status;
}

Targets *character_targets(World *world, Character *character) {
    if (!character->targets) character->targets = memory_calloc(1, sizeof(Targets));
    world->has_targets = true;
    return character->targets;
}
