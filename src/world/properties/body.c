#include "collision/mesh/heightfield.h"
#include "math/rotation.h"
#include "world/beams/beams.h"
#include "world/objects/bodies.h"
#include "world/objects/props.h"
#include "world/properties/property.h"
#include "world/props/joints.h"

static const Body *body_of(const PropertyOwner *subject) {
    return space_find(subject->world->space, subject->body);
}

/* NULL unless it is one. */
static BodyJoint *joint_of(const PropertyOwner *subject) {
    return world_find_body(subject->world, subject->body)->joint;
}

/* Nil unless it is one. */
static const Value *beam_of(const PropertyOwner *subject) {
    return body_beam(world_find_body(subject->world, subject->body));
}

static Value attribute_or(const PropertyOwner *subject, const Field *field, Value otherwise) {
    const Value *attribute =
        value_get(&world_find_body(subject->world, subject->body)->attributes, field->name);
    return value_is_nil(attribute) ? otherwise : *attribute;
}

GETTER(get_attribute, attribute_or(subject, field, NIL))
GETTER(get_visible, attribute_or(subject, field, gait_boolean(true)))
GETTER(get_scale, attribute_or(subject, field, gait_integer(1)))
GETTER(get_mass, body_is_dynamic(body_of(subject)) ? field_load(field, body_of(subject)) : NIL)
GETTER(get_solid, gait_boolean(body_of(subject)->layer != 0))
GETTER(get_shape,
       gait_string(joint_of(subject)                 ? joint_kind_names[joint_of(subject)->kind]
                   : !value_is_nil(beam_of(subject)) ? "beam"
                                                     : shape_names[body_of(subject)->shape]))
GETTER(get_triangle_count,
       gait_integer(body_of(subject)->mesh ? (int64_t)mesh_triangle_count(body_of(subject)->mesh)
                                           : 0))
GETTER(get_layer, body_of(subject)->layer
                      ? gait_string(names_text(&subject->world->names.layers,
                                               __builtin_ctz(body_of(subject)->layer)))
                      : NIL)

GETTER(get_size, value_of_vec3(body_size(body_of(subject))))
GETTER(get_height, gait_number(body_size(body_of(subject)).y))

/* NULL unless it is a height field. */
static const HeightGrid *grid_of(const PropertyOwner *subject) {
    const Body *body = body_of(subject);
    return body->shape == BODY_HEIGHTFIELD ? heightfield_grid(body->mesh) : NULL;
}

GETTER(get_columns, grid_of(subject) ? gait_integer(grid_of(subject)->columns) : NIL)
GETTER(get_rows, grid_of(subject) ? gait_integer(grid_of(subject)->rows) : NIL)
GETTER(get_spacing, grid_of(subject) ? gait_number(grid_of(subject)->spacing) : NIL)

static GaitStatus set_key(const PropertyOwner *subject, const Field *field, const Value *value) {
    return body_set(subject->world, subject->body, field, value);
}

static GaitStatus set_mass(const PropertyOwner *subject, const Field *field, const Value *value) {
    if (!value_is_nil(value)) return set_key(subject, field, value);
    if (!body_is_dynamic(body_of(subject))) return GAIT_OK;
    return world_fail(subject->world, GAIT_BAD_VALUE, "a body's mass cannot be taken away");
}

/* A key that props have, or joints, or both. */
static Value get_setting(const PropertyOwner *subject, const Field *field) {
    const BodyInfo *info = world_find_body(subject->world, subject->body);
    if (info->joint) return joint_get(info->joint, field->name);
    const Field *setting = fields_find(prop_setting_fields, field->name);
    if (!setting || !prop_key_applies(body_of(subject), field->name)) return NIL;
    if (field->type == FIELD_LAYERS) return attribute_or(subject, field, gait_string("all"));
    PropSettings settings = prop_settings(info);
    return field_load(setting, &settings);
}

static GaitStatus set_setting(const PropertyOwner *subject, const Field *field,
                              const Value *value) {
    Value now = get_setting(subject, field);
    if (value_is_nil(value) && value_is_nil(&now)) return GAIT_OK;
    if (joint_of(subject)) return joint_set(subject->world, joint_of(subject), field->name, value);
    if (fields_find(prop_setting_fields, field->name)) return set_key(subject, field, value);
    return world_fail(subject->world, GAIT_BAD_VALUE, "only a joint has a '%s'", field->name);
}

/* A key of a beam's. Other bodies have only its colour, as an attribute. */
static Value get_beam_key(const PropertyOwner *subject, const Field *field) {
    const Value *beam = beam_of(subject);
    return value_is_nil(beam) ? get_attribute(subject, field) : beam_get(beam, field->name);
}

static GaitStatus set_beam_key(const PropertyOwner *subject, const Field *field,
                               const Value *value) {
    if (!value_is_nil(beam_of(subject)))
        return beam_set(subject->world, subject->body, field->name, value);
    if (field->type == FIELD_COLOR) return set_key(subject, field, value);
    if (value_is_nil(value)) return GAIT_OK;
    return world_fail(subject->world, GAIT_BAD_VALUE, "only a beam has a '%s'", field->name);
}

static Value body_at_end(const PropertyOwner *subject, int end) {
    const BodyJoint *joint = joint_of(subject);
    return joint && joint->ends[end].body ? gait_body(joint->ends[end].body) : NIL;
}

static Value measure(const PropertyOwner *subject, JointKind kind,
                     double (*how)(const World *, const BodyJoint *)) {
    const BodyJoint *joint = joint_of(subject);
    return joint && joint->kind == kind ? gait_number(how(subject->world, joint)) : NIL;
}

static Value get_axis(const PropertyOwner *subject, const Field *field) {
    (void)field;
    const BodyJoint *joint = joint_of(subject);
    if (!joint || joint->kind == JOINT_ROPE) return NIL;
    versors frame = joint_end_now(subject->world, &joint->ends[END_OTHER]).rotation;
    return value_of_vec3(rotate(frame, vec3_of(1, 0, 0)));
}

GETTER(get_body, body_at_end(subject, END_BODY))
GETTER(get_other, body_at_end(subject, END_OTHER))
GETTER(get_angle, measure(subject, JOINT_HINGE, joint_angle))
GETTER(get_offset, measure(subject, JOINT_SLIDER, joint_offset))

#define SETTING(key, declaration)                                                                  \
    PROPERTY(key, declaration, .get = get_setting, .set = set_setting, .takes_nil = true)
#define BEAM_KEY(key, type)                                                                        \
    PROPERTY(key, (type), .get = get_beam_key, .set = set_beam_key, .enters = true,                \
             .takes_nil = true)
#define VELOCITY(member)                                                                           \
    MEMBER_PROPERTY(#member, Body, member, (FIELD_VEC, .min = -MAX_SPEED, .max = MAX_SPEED),       \
                    .set = set_key)
#define LENGTH (FIELD_FLOAT, .min = MIN_BODY_SIZE, .max = MAX_BODY_SIZE)
#define ATTRIBUTE(key, declaration, getter)                                                        \
    PROPERTY(key, declaration, .get = (getter), .set = set_key, .enters = true, .takes_nil = true)

const Property body_properties[] = {
    MEMBER_PROPERTY("position", Body, pose.position, (FIELD_POINT), .set = set_key),
    MEMBER_PROPERTY("rotation", Body, pose.rotation, (FIELD_QUAT), .set = set_key),
    VELOCITY(velocity),
    VELOCITY(angular_velocity),
    VELOCITY(conveyor),
    MEMBER_PROPERTY("friction", Body, friction, (FIELD_FLOAT, .max = MAX_FRICTION), .set = set_key),
    MEMBER_PROPERTY("crushes", Body, crushes, (FIELD_BOOL), .set = set_key),
    MEMBER_PROPERTY("one_way", Body, one_way, (FIELD_BOOL), .set = set_key),
    MEMBER_PROPERTY("moving", Body, moving, (FIELD_BOOL), .set = NULL),
    MEMBER_PROPERTY("trigger", Body, trigger, (FIELD_BOOL), .set = NULL),
    MEMBER_PROPERTY("radius", Body, radius, LENGTH, .set = set_key),
    PROPERTY("height", LENGTH, .get = get_height, .set = set_key),
    MEMBER_PROPERTY("mass", Body, mass, (FIELD_FLOAT, .min = BODY_MIN_MASS, .max = BODY_MAX_MASS),
                    .get = get_mass, .set = set_mass, .takes_nil = true),
    MEMBER_PROPERTY("center_of_mass", Body, center_of_mass, (FIELD_VEC), .get = get_mass),
    MEMBER_PROPERTY("inertia", Body, inertia, (FIELD_VEC), .get = get_mass),
    MEMBER_PROPERTY("sleeping", Body, sleeping, (FIELD_BOOL), .set = set_key),
    MEMBER_PROPERTY("hosted", Body, hosted, (FIELD_BOOL), .set = NULL),
    PROPERTY("layer", (FIELD_STRING), .get = get_layer, .set = set_key),
    PROPERTY("solid", (FIELD_BOOL), .get = get_solid),
    PROPERTY("shape", (FIELD_STRING), .get = get_shape),
    PROPERTY("size", (FIELD_VEC, .min = -MAX_BODY_SIZE, .max = MAX_BODY_SIZE), .get = get_size,
             .set = set_key),
    PROPERTY("columns", (FIELD_INT), .get = get_columns),
    PROPERTY("rows", (FIELD_INT), .get = get_rows),
    PROPERTY("spacing", (FIELD_FLOAT), .get = get_spacing),
    PROPERTY("triangle_count", (FIELD_INT), .get = get_triangle_count),
    PROPERTY("name", (FIELD_STRING), .get = get_attribute),
    PROPERTY("scale", (FIELD_DOUBLE), .get = get_scale),
    BEAM_KEY("color", FIELD_COLOR),
    ATTRIBUTE("visible", (FIELD_BOOL), get_visible),
    ATTRIBUTE("state", (FIELD_STRING, .optional = true), get_attribute),
    ATTRIBUTE("view", (FIELD_ANY), get_attribute),
    ATTRIBUTE("priority", (FIELD_DOUBLE), get_attribute),
    /* A script may have changed it in place: see body_fetch_surface. */
    ATTRIBUTE("surface", (FIELD_TABLE), get_attribute),
    SETTING("restitution", (RESTITUTION_FIELD)),
    SETTING("gravity_scale", (GRAVITY_SCALE_FIELD)),
    SETTING("damping", (DAMPING_FIELD)),
    SETTING("angular_damping", (DAMPING_FIELD)),
    SETTING("solid_layers", (FIELD_LAYERS)),
    /* Each kind of joint has its own ranges. */
    SETTING("min", (FIELD_FLOAT)),
    SETTING("max", (FIELD_FLOAT)),
    SETTING("target", (FIELD_FLOAT)),
    SETTING("length", (FIELD_FLOAT)),
    SETTING("spring", (FIELD_FLOAT)),
    SETTING("collides", (FIELD_BOOL)),
    PROPERTY("body", (FIELD_BODY), .get = get_body),
    PROPERTY("other", (FIELD_BODY), .get = get_other),
    PROPERTY("axis", (FIELD_VEC), .get = get_axis),
    PROPERTY("angle", (FIELD_DOUBLE), .get = get_angle),
    PROPERTY("offset", (FIELD_DOUBLE), .get = get_offset),
    BEAM_KEY("from", FIELD_TARGET),
    BEAM_KEY("from_joint", FIELD_STRING),
    BEAM_KEY("from_offset", FIELD_VEC),
    BEAM_KEY("to", FIELD_TARGET),
    BEAM_KEY("to_joint", FIELD_STRING),
    BEAM_KEY("to_offset", FIELD_VEC),
    BEAM_KEY("spline", FIELD_SPLINE),
    BEAM_KEY("width", FIELD_DOUBLE),
    BEAM_KEY("sag", FIELD_DOUBLE),
    {.get = NULL}};
