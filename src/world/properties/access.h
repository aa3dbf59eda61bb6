/* Finding, reading and setting properties. `type` is that of the subject's handle. */
#pragma once

#include "world/properties/property.h"

/* The nth that such a subject has. False past the last. */
bool property_at(GaitType type, size_t index, Property *out);
/* GAIT_UNKNOWN_NAME if it has none of that name. */
GaitStatus property_find(World *world, GaitType type, const char *name, Property *out);

static inline Value property_get(const Property *property, GaitType type,
                                 const PropertyOwner *subject) {
    if (property->get) return property->get(subject, &property->field);
    if (type == GAIT_TYPE_CHARACTER) return field_load(&property->field, subject->character);
    if (type == GAIT_TYPE_CAMERA) return field_load(&property->field, subject->character->camera);
    if (type == GAIT_TYPE_WORLD) return field_load(&property->field, subject->world);
    return field_load(&property->field, space_find(subject->world->space, subject->body));
}

/* Checks the value first. */
GaitStatus property_set(const Property *property, GaitType type, const PropertyOwner *subject,
                        const Value *value);

/* "world", "character", "body" or "camera". */
const char *subject_noun(GaitType type);
