/* gait/prop.h. */
#include "api/call.h"
#include "world/objects/props.h"
#include "world/props/impulse.h"
#include "world/props/joints.h"

GaitStatus gait_world_can_have_props(GaitWorld *world) {
    API_CALL;
    return api_result(world, props_start(world));
}

GaitStatus gait_body_apply_impulse(GaitWorld *world, GaitBodyId prop, GaitVec3 impulse,
                                   const GaitVec3 *point) {
    API_CALL;
    FIND_BODY(found, prop);
    TRY(api_check_vec(world, "impulse", impulse, MAX_IMPULSE));
    if (point) TRY(api_check_point(world, "point", *point));
    RETURN_ENTERED(prop_apply_impulse(world, prop, vec3_from_point(impulse), point));
}

GaitJointDef gait_joint_def_default(GaitJointKind kind) {
    double limit = kind == GAIT_HINGE ? 180 : MAX_JOINT_LENGTH;
    return (GaitJointDef){.kind = kind,
                          .axis = {kind != GAIT_HINGE, kind == GAIT_HINGE, 0},
                          .min = -limit,
                          .max = limit,
                          .damping = -1,
                          .collides = kind == GAIT_ROPE};
}

static GaitStatus add_joint(World *world, const GaitJointDef *def, GaitBodyId *out) {
    static const JointKind kinds[] = {
        [GAIT_HINGE] = JOINT_HINGE, [GAIT_SLIDER] = JOINT_SLIDER, [GAIT_ROPE] = JOINT_ROPE};
    bool is_rope = def->kind == GAIT_ROPE;
    GaitEntry entries[] = {
        gait_entry("body", def->body ? gait_body(def->body) : NIL),
        gait_entry("other", def->other ? gait_body(def->other) : NIL),
        gait_entry("point", gait_vec(def->point)),
        gait_entry("axis", is_rope ? NIL : gait_vec(def->axis)),
        gait_entry("min", is_rope ? NIL : gait_number(def->min)),
        gait_entry("max", is_rope ? NIL : gait_number(def->max)),
        gait_entry("target", is_rope ? NIL : gait_number(def->target)),
        gait_entry("body_point", is_rope ? gait_vec(def->body_point) : NIL),
        gait_entry("length", is_rope && def->length != 0 ? gait_number(def->length) : NIL),
        gait_entry("spring", gait_number(def->spring)),
        gait_entry("damping", def->damping < 0 ? NIL : gait_number(def->damping)),
        gait_entry("collides", gait_boolean(def->collides)),
        gait_entry("name", value_of_text(def->name))};
    Value options;
    BodyId id;
    GaitStatus status = api_options(entries, COUNT_OF(entries), &options);
    if (!status) status = joint_add(world, kinds[def->kind], options, &id);
    if (!status && out) *out = id;
    return status;
}

GaitStatus gait_world_add_joint(GaitWorld *world, const GaitJointDef *def, GaitBodyId *out) {
    API_CALL;
    REQUIRE(def);
    if ((unsigned)def->kind > GAIT_ROPE)
        return world_fail(world, GAIT_BAD_VALUE,
                          "'kind' must be GAIT_HINGE, GAIT_SLIDER or GAIT_ROPE");
    RETURN_ENTERED(add_joint(world, def, out));
}

size_t gait_world_joints(const GaitWorld *world, GaitBodyId *joints, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->bodies.count; i++)
        if (world->bodies.items[i]->joint)
            LIST_ITEM(joints, capacity, count, world->bodies.items[i]->id);
    return count;
}

GaitStatus gait_joint_ends(const GaitWorld *world, GaitBodyId joint, GaitVec3 *from, GaitVec3 *to) {
    READ_CALL;
    const BodyInfo *info = world_find_body(world, joint);
    if (!info || !info->joint) return api_fail_static(world, GAIT_STALE, "there is no such joint");
    if (from) *from = joint_end_now(world, &info->joint->ends[END_OTHER]).position;
    if (to) *to = joint_end_now(world, &info->joint->ends[END_BODY]).position;
    return GAIT_OK;
}
