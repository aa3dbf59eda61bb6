/* gait/property.h. */
#include "api/call.h"
#include "world/objects/bodies.h"
#include "world/properties/access.h"

size_t gait_type_properties(GaitType type, GaitField *fields, size_t capacity) {
    size_t count = 0;
    Property property;
    while (type >= GAIT_TYPE_WORLD && type <= GAIT_TYPE_CAMERA &&
           property_at(type, count, &property))
        LIST_ITEM(fields, capacity, count, api_field(&property.field, !property.set));
    return count;
}

static GaitStatus find_subject(World *world, GaitType type, uint32_t id, PropertyOwner *out) {
    *out = (PropertyOwner){.world = world};
    if (type == GAIT_TYPE_BODY) {
        FIND_BODY(body, id);
        out->body = id;
    } else if (type == GAIT_TYPE_CHARACTER) {
        FIND_CHARACTER(character, id);
        out->character = character;
    } else if (type == GAIT_TYPE_CAMERA) {
        FIND_CAMERA(viewer, id);
        out->character = viewer;
    }
    return GAIT_OK;
}

static GaitStatus fetch_surface(World *world, BodyId body) {
    RETURN_ENTERED(body_fetch_surface(world, world_find_body(world, body), true));
}

static GaitStatus get(World *world, GaitType type, uint32_t id, const char *name, Value *out) {
    API_CALL;
    REQUIRE(name);
    REQUIRE(out);
    PropertyOwner subject;
    Property property;
    TRY(find_subject(world, type, id, &subject));
    TRY(property_find(world, type, name, &property));
    if (type == GAIT_TYPE_BODY && strcmp(name, "surface") == 0) TRY(fetch_surface(world, id));
    return api_give_copy(world, property_get(&property, type, &subject), out);
}

static GaitStatus set(World *world, GaitType type, uint32_t id, const char *name, Value value) {
    API_CALL;
    REQUIRE(name);
    PropertyOwner subject;
    Property property;
    TRY(find_subject(world, type, id, &subject));
    TRY(property_find(world, type, name, &property));
    ACCEPT(value);
    if (property.enters) RETURN_ENTERED(property_set(&property, type, &subject, &value));
    return api_result(world, property_set(&property, type, &subject, &value));
}

GaitStatus gait_world_get(GaitWorld *world, const char *name, GaitValue *out) {
    return get(world, GAIT_TYPE_WORLD, 0, name, out);
}

GaitStatus gait_world_set(GaitWorld *world, const char *name, GaitValue value) {
    return set(world, GAIT_TYPE_WORLD, 0, name, value);
}

GaitStatus gait_character_get(GaitWorld *world, GaitCharacterId character, const char *name,
                              GaitValue *out) {
    return get(world, GAIT_TYPE_CHARACTER, character, name, out);
}

GaitStatus gait_character_set(GaitWorld *world, GaitCharacterId character, const char *name,
                              GaitValue value) {
    return set(world, GAIT_TYPE_CHARACTER, character, name, value);
}

GaitStatus gait_body_get(GaitWorld *world, GaitBodyId body, const char *name, GaitValue *out) {
    return get(world, GAIT_TYPE_BODY, body, name, out);
}

GaitStatus gait_body_set(GaitWorld *world, GaitBodyId body, const char *name, GaitValue value) {
    return set(world, GAIT_TYPE_BODY, body, name, value);
}

GaitStatus gait_camera_get(GaitWorld *world, GaitCharacterId character, const char *name,
                           GaitValue *out) {
    return get(world, GAIT_TYPE_CAMERA, character, name, out);
}

GaitStatus gait_camera_set(GaitWorld *world, GaitCharacterId character, const char *name,
                           GaitValue value) {
    return set(world, GAIT_TYPE_CAMERA, character, name, value);
}
