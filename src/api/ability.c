/* gait/ability.h. */
#include "api/call.h"
#include "world/abilities/requests.h"

GaitStatus gait_character_start(GaitWorld *world, GaitCharacterId character, const char *ability) {
    CHARACTER_CALL(found, world, character);
    Ability *named;
    GaitStatus status = ability_named(world, found, ability, &named);
    if (status) return status;
    RETURN_ENTERED(world, ability_request_start(world, found, named));
}

GaitStatus gait_character_stop(GaitWorld *world, GaitCharacterId character, const char *ability) {
    CHARACTER_CALL(found, world, character);
    Ability *named;
    GaitStatus status = ability_named(world, found, ability, &named);
    if (status) return status;
    RETURN_ENTERED(world, ability_request_stop(world, found, named, false));
}
