/* gait/steering.h. */
#include "gait/steering.h"

#include "api/call.h"
#include "navigation/steering/following.h"
#include "navigation/steering/path.h"

GaitStatus gait_character_set_path(GaitWorld *world, GaitCharacterId character,
                                   const GaitVec3 *points, size_t count) {
    API_CALL;
    FIND_CHARACTER(found, character);
    if (count) REQUIRE(points);
    return api_result(world, agent_set_path(world, found, points, count));
}

static GaitStatus request_path(World *world, Character *character, const Value *goal,
                               const Value *costs, const Value *avoid, GaitPathAnswer *out) {
    PathAnswer answer;
    SCOPED_VALUE(link);
    TRY(agent_request_path(world, character, goal, costs, avoid, &answer, &link));
    if (answer.outcome != PATH_FOUND && answer.outcome != PATH_WAITING)
        return world_fail(world, GAIT_REFUSED, "%s", path_outcome_name(answer.outcome));
    *out = (GaitPathAnswer){answer.outcome == PATH_WAITING, answer.length, .beyond = answer.beyond};
    api_give(world, &link, &out->link);
    return GAIT_OK;
}

GaitStatus gait_character_request_path(GaitWorld *world, GaitCharacterId character, GaitValue goal,
                                       GaitValue costs, GaitValue avoid, GaitPathAnswer *out) {
    API_CALL;
    REQUIRE(out);
    FIND_CHARACTER(found, character);
    ACCEPT(goal);
    ACCEPT(costs);
    ACCEPT(avoid);
    RETURN_ENTERED(request_path(world, found, &goal, &costs, &avoid, out));
}

GaitStatus gait_character_path_ahead(GaitWorld *world, GaitCharacterId character, GaitVec3 *points,
                                     size_t capacity, size_t *count) {
    API_CALL;
    REQUIRE_LIST(points, capacity, count);
    FIND_CHARACTER(found, character);
    for (size_t i = 0; i < agent_corners_ahead(found->agent); i++)
        LIST_ITEM(points, capacity, *count, agent_corner(found->agent)[i].point);
    return GAIT_OK;
}

GaitFollowDef gait_follow_def_default(void) { return USUAL_FOLLOW_DEF; }

GaitStatus gait_character_follow_path(GaitWorld *world, GaitCharacterId character,
                                      const GaitFollowDef *def, GaitFollowStep *out) {
    API_CALL;
    REQUIRE(def);
    REQUIRE(out);
    FIND_CHARACTER(found, character);
    TRY(api_check_number(world, "pace", def->pace, MIN_PACE, MAX_PACE));
    TRY(api_check_number(world, "tolerance", def->tolerance, 0, MAX_TOLERANCE));
    TRY(api_check_number(world, "turn_rate", def->turn_rate, 0, INFINITY));
    RETURN_ENTERED(agent_follow(world, found, def, out));
}
