#include "world/props/joints.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/objects/bodies.h"
#include "world/objects/props.h"

const char *const joint_kind_names[] = {"hinge", "slider", "rope", NULL};

/* In metres. */
#define MIN_ROPE_LENGTH 0.001

#define FIXED(key, field_type)                                                                     \
    { .name = (key), .type = (field_type), .fixed = true }

/* Those that are not fixed are members of BodyJoint. */
static const Field common_keys[] = {
    FIXED("body", FIELD_BODY),
    FIXED("other", FIELD_BODY),
    FIXED("point", FIELD_POINT),
    FIELD(BodyJoint, spring, FIELD_FLOAT, .max = MAX_SPRING, .unit = "Hz"),
    FIELD(BodyJoint, damping, DAMPING_FIELD),
    FIELD(BodyJoint, collides, FIELD_BOOL),
    /* The attributes of its own body. */
    FIXED("name", FIELD_STRING),
    FIXED("setup_key", FIELD_STRING),
    FIXED("color", FIELD_COLOR),
    FIXED("visible", FIELD_BOOL),
};
enum { FIRST_ATTRIBUTE = 6 };

#define GUIDE_KEYS(limit, its_unit)                                                                \
    FIXED("axis", FIELD_VEC),                                                                      \
        FIELD(BodyJoint, min, FIELD_FLOAT, .min = -(limit), .unit = (its_unit)),                   \
        FIELD(BodyJoint, max, FIELD_FLOAT, .max = (limit), .unit = (its_unit)),                    \
        FIELD(BodyJoint, target, FIELD_FLOAT, .min = -(limit), .max = (limit), .unit = (its_unit))

static const Field hinge_keys[] = {GUIDE_KEYS(180, "°")};
static const Field slider_keys[] = {GUIDE_KEYS(MAX_JOINT_LENGTH, "m")};
static const Field rope_keys[] = {
    FIXED("body_point", FIELD_POINT),
    FIELD(BodyJoint, length, FIELD_FLOAT, .min = MIN_ROPE_LENGTH, .max = MAX_JOINT_LENGTH,
          .unit = "m"),
};

void joint_keys(JointKind kind, FieldTable tables[JOINT_KEY_TABLES]) {
    static const FieldTable own[] = {FIELD_TABLE(hinge_keys), FIELD_TABLE(slider_keys),
                                     FIELD_TABLE(rope_keys)};
    tables[0] = (FieldTable)FIELD_TABLE(common_keys);
    tables[1] = own[kind];
}

/* NULL unless it is one of that kind's, and is not fixed. */
static const Field *setting_of(JointKind kind, const char *key) {
    FieldTable tables[JOINT_KEY_TABLES];
    joint_keys(kind, tables);
    const Field *field = fields_find(tables[0], key);
    if (!field) field = fields_find(tables[1], key);
    return field && !field->fixed ? field : NULL;
}

/* Gives NULL in `out` if that key is not there. */
static GaitStatus find_end(World *world, JointKind kind, const Value *options, const char *key,
                           const Body **out) {
    const Value *handle = value_get(options, key);
    *out = NULL;
    if (value_is_nil(handle)) return GAIT_OK;
    const BodyInfo *info =
        handle->handle.removed ? NULL : world_find_body(world, handle->handle.id);
    if (!info || info->joint)
        return world_fail(world, info ? GAIT_BAD_VALUE : GAIT_STALE, "'%s' in %s %s", key,
                          joint_kind_names[kind],
                          info ? "is a joint, not a body" : "has been removed");
    *out = space_find(world->space, info->id);
    return GAIT_OK;
}

static GaitStatus find_ends(World *world, JointKind kind, const Value *options,
                            const Body *bodies[2]) {
    const char *name = joint_kind_names[kind];
    GaitStatus status = find_end(world, kind, options, "body", &bodies[END_BODY]);
    if (!status) status = find_end(world, kind, options, "other", &bodies[END_OTHER]);
    if (status) return status;
    if (!bodies[END_BODY] || !body_is_prop(bodies[END_BODY])) {
        world_fail(world, GAIT_BAD_VALUE,
                   "'body' in %s must be a prop, which is a body with a 'mass'", name);
        return GAIT_BAD_VALUE;
    }
    if (bodies[END_BODY] == bodies[END_OTHER])
        return world_fail(world, GAIT_BAD_VALUE, "a %s cannot join a body to itself", name);
    return GAIT_OK;
}

static Point point_or(const Value *options, const char *key, Point otherwise) {
    const Value *given = value_get(options, key);
    return value_is_nil(given) ? otherwise : given->vec;
}

static JointEnd end_at(const Body *body, Point point, versors frame) {
    if (!body) return (JointEnd){0, point, frame};
    versors local = glms_quat_mul(glms_quat_conjugate(body->pose.rotation), frame);
    return (JointEnd){body->id, pose_to_local(&body->pose, point), glms_quat_normalize(local)};
}

static GaitStatus shape_guide(World *world, const Value *options, const Body *const bodies[2],
                              BodyJoint *joint) {
    bool is_hinge = joint->kind == JOINT_HINGE;
    Point point = point_or(options, "point", bodies[END_BODY]->pose.position);
    Point given = point_or(options, "axis", (Point){!is_hinge, is_hinge, 0});
    double length = sqrt(point_dot(given, given));
    if (!(length > 0))
        return world_fail(world, GAIT_BAD_VALUE, "'axis' in %s must not be zero",
                          joint_kind_names[joint->kind]);
    vec3s axis = vec3_from_point((Point){given.x / length, given.y / length, given.z / length});
    versors frame = rotation_between(vec3_of(1, 0, 0), axis, vec3_of(0, 1, 0));
    for (int end = 0; end < 2; end++) joint->ends[end] = end_at(bodies[end], point, frame);
    joint->max = is_hinge ? 180 : MAX_JOINT_LENGTH;
    joint->min = -joint->max;
    return GAIT_OK;
}

static GaitStatus shape_rope(World *world, const Value *options, const Body *const bodies[2],
                             BodyJoint *joint) {
    const Body *other = bodies[END_OTHER];
    if (!other && value_is_nil(value_get(options, "point")))
        return world_fail(world, GAIT_BAD_VALUE,
                          "a rope needs a 'point' or an 'other' to hang from");
    Point from = point_or(options, "point", other ? other->pose.position : (Point){0, 0, 0});
    Point to = point_or(options, "body_point", bodies[END_BODY]->pose.position);
    joint->ends[END_OTHER] = end_at(other, from, ROTATION_NONE);
    joint->ends[END_BODY] = end_at(bodies[END_BODY], to, ROTATION_NONE);
    joint->length = glm_max(glms_vec3_norm(point_offset(from, to)), MIN_ROPE_LENGTH);
    joint->collides = true;
    return GAIT_OK;
}

static GaitStatus joint_from(World *world, const Value *options, BodyJoint *joint) {
    const Body *bodies[2];
    GaitStatus status = find_ends(world, joint->kind, options, bodies);
    if (!status)
        status =
            (joint->kind == JOINT_ROPE ? shape_rope : shape_guide)(world, options, bodies, joint);
    if (status) return status;
    if (fields_first_invalid(joint_fields, joint))
        return world_fail(world, GAIT_BAD_VALUE,
                          "the points of a %s must be within %g m of its body",
                          joint_kind_names[joint->kind], MAX_JOINT_LENGTH);
    FOR_EACH_ENTRY(entry, options) {
        const Field *setting = setting_of(joint->kind, value_text(&entry->key));
        if (setting) field_store(setting, &entry->value, NULL, joint);
    }
    /* Critical damping: the spring comes to rest as soon as it can without overshooting. */
    if (value_is_nil(value_get(options, "damping")))
        joint->damping = (float)(4 * PI * joint->spring);
    return GAIT_OK;
}

/* The body that it belongs to. */
static GaitStatus add_own_body(World *world, const BodyJoint *joint, const Value *options,
                               BodyId *out) {
    Value own = NIL, solid = gait_boolean(false), radius = gait_number(MIN_ROPE_LENGTH);
    Value position = gait_vec(joint_end_now(world, &joint->ends[END_OTHER]).position);
    GaitStatus status = value_put(&own, PATH("solid"), &solid);
    if (!status) status = value_put(&own, PATH("radius"), &radius);
    if (!status) status = value_put(&own, PATH("position"), &position);
    for (size_t i = FIRST_ATTRIBUTE; !status && i < COUNT_OF(common_keys); i++)
        status =
            value_put(&own, PATH(common_keys[i].name), value_get(options, common_keys[i].name));
    if (!status) return body_add(world, BODY_SPHERE, NULL, own, false, out);
    value_free(&own);
    return status;
}

GaitStatus joint_add(World *world, JointKind kind, Value options, BodyId *out) {
    FieldTable keys[JOINT_KEY_TABLES];
    joint_keys(kind, keys);
    BodyJoint joint = {.kind = kind}, *linked = NULL;
    GaitStatus status = fields_check(keys, JOINT_KEY_TABLES, &options, "key",
                                     joint_kind_names[kind], world_error(world));
    if (!status) status = joint_from(world, &options, &joint);
    if (!status) linked = joint_link(&world->joints, &joint);
    if (!status)
        status = linked ? add_own_body(world, linked, &options, &linked->id) : GAIT_NO_MEMORY;
    value_free(&options);
    if (status) {
        joint_unlink(&world->joints, linked);
        return status;
    }
    *out = linked->id;
    world_find_body(world, linked->id)->joint = linked;
    props_disturb(world, linked->id);
    return GAIT_OK;
}

Value joint_get(const BodyJoint *joint, const char *key) {
    const Field *setting = setting_of(joint->kind, key);
    return setting ? field_load(setting, joint) : NIL;
}

GaitStatus joint_set(World *world, BodyJoint *joint, const char *key, const Value *value) {
    const Field *setting = setting_of(joint->kind, key);
    const char *name = joint_kind_names[joint->kind];
    if (!setting) return world_fail(world, GAIT_BAD_VALUE, "a %s has no '%s'", name, key);
    Value kept;
    GaitStatus status = field_check_in(setting, value, &kept, name, world_error(world));
    if (status) return status;
    BodyJoint before = *joint;
    field_store(setting, &kept, NULL, joint);
    if (records_equal(joint_fields, &before, joint)) return GAIT_OK;
    body_mark_dirty(world, world_find_body(world, joint->id));
    props_disturb(world, joint->id);
    return GAIT_OK;
}

Pose joint_end_pose(const JointEnd *end, const Pose *pose) {
    if (!pose) return (Pose){end->anchor, end->frame};
    return (Pose){pose_to_world(pose, end->anchor), glms_quat_mul(pose->rotation, end->frame)};
}

Pose joint_end_now(const World *world, const JointEnd *end) {
    const Body *body = space_find(world->space, end->body);
    return joint_end_pose(end, body ? &body->pose : NULL);
}

double joint_angle(const World *world, const BodyJoint *joint) {
    versors other = joint_end_now(world, &joint->ends[END_OTHER]).rotation;
    versors own = joint_end_now(world, &joint->ends[END_BODY]).rotation;
    versors turn = glms_quat_mul(glms_quat_conjugate(other), own);
    return 2 * atan2_degrees(turn.w < 0 ? -turn.x : turn.x, fabsf(turn.w));
}

double joint_offset(const World *world, const BodyJoint *joint) {
    Pose other = joint_end_now(world, &joint->ends[END_OTHER]);
    return pose_to_local(&other, joint_end_now(world, &joint->ends[END_BODY]).position).x;
}
