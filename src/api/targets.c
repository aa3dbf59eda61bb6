/* gait/targets.h. */
#include "gait/targets.h"

#include "api/call.h"
#include "world/targets/motion_warp.h"
#include "world/targets/reaching.h"

GaitStatus gait_character_warp_motion(GaitWorld *world, GaitCharacterId character, GaitValue target,
                                      GaitValue options) {
    API_CALL;
    FIND_CHARACTER(found, character);
    ACCEPT(target);
    ACCEPT(options);
    return api_result(world, character_warp_motion(world, found, &target, &options));
}

GaitStatus gait_character_reach(GaitWorld *world, GaitCharacterId character, const char *limb,
                                GaitValue target, double weight, GaitValue options) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(limb);
    ACCEPT(target);
    ACCEPT(options);
    return api_result(world, character_reach(world, found, limb, &target, weight, &options));
}

GaitStatus gait_character_limb(GaitWorld *world, GaitCharacterId character, const char *limb,
                               GaitLimb *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(limb);
    REQUIRE(out);
    const Limb *bones;
    ReachStatus status;
    TRY(character_limb(world, found, limb, &bones));
    TRY(character_reaching(world, found, limb, &status));
    *out = (GaitLimb){
        .has_target = status.has_target, .has_arrived = status.has_arrived, .point = status.point};
    if (!bones) return GAIT_OK;
    out->length = bones->length;
    out->top = (GaitVec3){bones->top.x, bones->top.y, -bones->top.z};
    return GAIT_OK;
}
