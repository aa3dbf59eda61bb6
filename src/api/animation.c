/* gait/animation.h. */
#include "api/animation.h"

#include "api/request.h"
#include "world/characters/animator_parameters.h"
#include "world/characters/posing.h"

size_t api_pose(World *world, Character *character, Pose drawn, float lag, mat4s *matrices,
                GaitJoint *joints, size_t capacity) {
    const Skeleton *skeleton = character_skeleton(character);
    character_pose(world, character, drawn.position, drawn.rotation, lag, matrices);
    for (size_t i = 0; joints && i < skeleton->count && i < capacity; i++) {
        joints[i] =
            (GaitJoint){.name = skeleton->items[i].name, .parent = skeleton->items[i].parent};
        memcpy(joints[i].matrix, &matrices[i], sizeof joints[i].matrix);
    }
    return skeleton->count;
}

size_t gait_character_pose(GaitWorld *world, GaitCharacterId character, GaitJoint *joints,
                           size_t capacity) {
    ENVIRONMENT_SCOPE;
    Character *found = world ? world_find_character(world, character) : NULL;
    if (!found || !found->animation) return 0;
    mat4s matrices[character_skeleton(found)->count];
    return api_pose(world, found, motor_pose(&found->motor), 0, matrices, joints, capacity);
}

GaitStatus gait_character_joint(GaitWorld *world, GaitCharacterId character, const char *joint,
                                GaitVec3 *position, GaitQuat *rotation) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(joint);
    Pose pose;
    TRY(character_joint(world, found, joint, false, &pose));
    api_give_pose(pose, position, rotation);
    return GAIT_OK;
}

GaitStatus gait_character_playing(GaitWorld *world, GaitCharacterId character, const char *layer,
                                  GaitPlaying *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(out);
    SCOPED_VALUE(answer);
    if (found->animation)
        TRY(api_request(world, GAIT_UNKNOWN_NAME, "playing",
                        ARGUMENTS(gait_character(character), gait_string(layer)), &answer));
    *out = (GaitPlaying){value_text(value_get(&answer, "state")),
                         value_text(value_get(&answer, "clip")),
                         gait_value_number(*value_get(&answer, "phase"))};
    api_give(world, &answer, &(Value){0});
    return GAIT_OK;
}

size_t gait_animator_params(const GaitWorld *world, const char **names, size_t capacity) {
    return world ? api_list_names(&world->names.parameters, names, capacity) : 0;
}

GaitStatus gait_animator_get(GaitWorld *world, GaitCharacterId character, const char *name,
                             GaitValue *out) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(name);
    REQUIRE(out);
    return api_result(world, parameter_get(world, found, name, out));
}

GaitStatus gait_animator_set(GaitWorld *world, GaitCharacterId character, const char *name,
                             GaitValue value) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(name);
    ACCEPT(value);
    return api_result(world, parameter_set(world, found, name, &value));
}

GaitStatus gait_character_set_root_motion(GaitWorld *world, GaitCharacterId character,
                                          GaitVec3 move, double turn) {
    API_CALL;
    FIND_CHARACTER(found, character);
    TRY(api_check_vec(world, "move", move, MOTOR_MAX_SPEED * world->dt));
    TRY(api_check_number(world, "turn", turn, -180, 180));
    HostRootMotion given = {character, vec3_of(move.x, move.y, move.z), (float)turn};
    return api_result(world, array_push(&world->root_motions, given) ? GAIT_OK : GAIT_NO_MEMORY);
}
