#include "world/properties/access.h"

const char *subject_noun(GaitType type) {
    static const char *const nouns[] = {"world", "character", "body", "camera"};
    return nouns[type - GAIT_TYPE_WORLD];
}

static const Property *listed_for(GaitType type) {
    static const Property *const lists[] = {world_properties, character_properties, body_properties,
                                            camera_properties};
    return lists[type - GAIT_TYPE_WORLD];
}

static const Property *find_listed(GaitType type, const char *name) {
    for (const Property *property = listed_for(type); property->field.name; property++)
        if (property->field.name[0] == name[0] && strcmp(property->field.name, name) == 0)
            return property;
    return NULL;
}

bool property_at(GaitType type, size_t index, Property *out) {
    for (const Property *property = listed_for(type); property->field.name; property++) {
        *out = *property;
        if (index-- == 0) return true;
    }
    FieldTable tables[KIND_TABLES];
    kind_fields(KIND_MOTOR, tables);
    for (int i = 0; type == GAIT_TYPE_CHARACTER && i < KIND_TABLES; i++) {
        FOR_EACH_FIELD(field, tables[i]) {
            *out = motor_property(field);
            if (!find_listed(type, field->name) && index-- == 0) return true;
        }
    }
    return false;
}

GaitStatus property_find(World *world, GaitType type, const char *name, Property *out) {
    const Property *listed = find_listed(type, name);
    const Field *parameter =
        listed || type != GAIT_TYPE_CHARACTER ? NULL : kind_field(KIND_MOTOR, name);
    if (listed || parameter) {
        *out = listed ? *listed : motor_property(parameter);
        return GAIT_OK;
    }
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; property_at(type, i, out); i++)
        suggestion_consider(&suggestion, out->field.name);
    return world_fail_unknown(world, "property", &suggestion);
}

GaitStatus property_set(const Property *property, GaitType type, const PropertyOwner *subject,
                        const Value *value) {
    const Field *field = &property->field;
    if (!property->set)
        return world_fail(subject->world, GAIT_BAD_VALUE, "a %s's '%s' cannot be set",
                          subject_noun(type), field->name);
    Value kept = NIL;
    GaitStatus status =
        property->takes_nil && value_is_nil(value) ? GAIT_OK : field_check(field, value, &kept);
    if (status == GAIT_BAD_VALUE) {
        world_fail(subject->world, status, "%s ", field->name);
        field_describe_mismatch(field, value, &subject->world->error);
    }
    if (!status) status = property->set(subject, field, &kept);
    value_free(&kept);
    return status;
}
