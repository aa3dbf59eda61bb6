#include "collision/mesh/heightfield.h"
#include "world/objects/bodies.h"
#include "world/properties/property.h"

static const Body *body_of(const PropertyOwner *subject) {
    return space_find(subject->world->space, subject->body);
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
GETTER(get_shape, gait_string(shape_names[body_of(subject)->shape]))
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
                    .get = get_mass, .set = set_key),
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
    ATTRIBUTE("color", (FIELD_COLOR), get_attribute),
    ATTRIBUTE("visible", (FIELD_BOOL), get_visible),
    ATTRIBUTE("state", (FIELD_STRING, .optional = true), get_attribute),
    /* A script may have changed it in place: see body_fetch_surface. */
    ATTRIBUTE("surface", (FIELD_TABLE), get_attribute),
    {.get = NULL}};
