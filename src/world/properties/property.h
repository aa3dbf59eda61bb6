/* The named values that a world, a character, a body and a camera have. Lua reads them as fields,
 * and C by name. */
#pragma once

#include "world/state/world.h"

/* A camera is given by its character. */
typedef struct PropertyOwner {
    World *world;
    Character *character;
    BodyId body;
} PropertyOwner;

typedef struct Property Property;
struct Property {
    Field field;
    /* What it gives is borrowed. NULL: the field's offset is into the World, Character, Body or
     * Camera. */
    Value (*get)(const PropertyOwner *, const Field *);
    /* Takes a value that fits the field. NULL if it cannot be set. */
    GaitStatus (*set)(const PropertyOwner *, const Field *, const Value *);
    bool enters;    /* setting it may reach scripts, and so needs world_enter */
    bool takes_nil; /* which puts back the default */
};

/* PROPERTY("yaw", (FIELD_DOUBLE, .unit = "°"), .get = get_yaw) */
#define PROPERTY(key, declaration, ...)                                                            \
    { .field = {.name = (key), .type = PROPERTY_PARTS declaration}, __VA_ARGS__ }
#define MEMBER_PROPERTY(key, Struct, member, declaration, ...)                                     \
    { .field = NAMED_FIELD(key, Struct, member, PROPERTY_PARTS declaration), __VA_ARGS__ }
#define PROPERTY_PARTS(...) __VA_ARGS__

#define GETTER(name, ...)                                                                          \
    static Value name(const PropertyOwner *subject, const Field *field) {                          \
        (void)subject, (void)field;                                                                \
        return __VA_ARGS__;                                                                        \
    }

/* For one that cannot fail. */
#define SETTER(name, ...)                                                                          \
    static GaitStatus name(const PropertyOwner *subject, const Field *field, const Value *value) { \
        (void)field;                                                                               \
        __VA_ARGS__;                                                                               \
        return GAIT_OK;                                                                            \
    }

/* Each ends with a NULL name. */
extern const Property world_properties[], character_properties[], body_properties[],
    camera_properties[];

/* A motor's parameter is also a property of its character, unless that has one of the same name. */
Property motor_property(const Field *parameter);
