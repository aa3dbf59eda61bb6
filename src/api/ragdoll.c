/* gait/ragdoll.h. */
#include "gait/ragdoll.h"

#include "api/call.h"
#include "world/ragdoll/ragdolls.h"

GaitStatus gait_character_can_ragdoll(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CHARACTER(found, character);
    return api_result(world, character_can_ragdoll(world, found));
}

GaitStatus gait_character_start_ragdoll(GaitWorld *world, GaitCharacterId character) {
    API_CALL;
    FIND_CHARACTER(found, character);
    RETURN_ENTERED(character_start_ragdoll(world, found));
}

GaitStatus gait_character_push_ragdoll(GaitWorld *world, GaitCharacterId character,
                                       GaitVec3 impulse, const GaitVec3 *point) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_vec(world, "impulse", impulse, MAX_IMPULSE));
    if (point) TRY(api_check_point(world, "point", *point));
    return api_result(world, character_push_ragdoll(world, found, vec3_from_point(impulse), point));
}

GaitStatus gait_character_stop_ragdoll(GaitWorld *world, GaitCharacterId character, double fade,
                                       const char **side) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_number(world, "fade", fade, 0, RAGDOLL_MAX_FADE));
    const char *lay_on = character_stop_ragdoll(world, found, (float)fade);
    if (side) *side = lay_on;
    return GAIT_OK;
}

GaitStatus gait_character_ragdoll_parts(GaitWorld *world, GaitCharacterId character,
                                        GaitRagdollPart *parts, size_t capacity, size_t *count) {
    API_CALL;
    REQUIRE_LIST(parts, capacity, count);
    FIND_CHARACTER(found, character);
    RagdollCapsule own[RAGDOLL_BONES];
    for (size_t i = 0, total = character_ragdoll_parts(found, own); i < total; i++)
        LIST_ITEM(parts, capacity, *count,
                  (GaitRagdollPart){own[i].joint, own[i].from, own[i].to,
                                    point_from_vec3(own[i].velocity), own[i].radius, own[i].mass});
    return GAIT_OK;
}
