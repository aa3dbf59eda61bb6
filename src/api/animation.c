/* gait/animation.h. */
#include "api/animation.h"

#include "api/call.h"
#include "world/characters/animator_parameters.h"
#include "world/characters/play.h"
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
    Playing playing;
    TRY(character_playing(world, found, layer, &playing));
    const Value names[] = {gait_string(playing.state), gait_string(playing.clip)};
    GaitValue kept;
    TRY(api_give_copy(world, gait_list(names, playing.clip ? 2 : playing.state != NULL), &kept));
    GaitTable texts = value_table(&kept);
    *out = (GaitPlaying){texts.length > 0 ? value_text(&texts.items[0]) : NULL,
                         texts.length > 1 ? value_text(&texts.items[1]) : NULL, playing.phase};
    return GAIT_OK;
}

GaitPlayDef gait_play_def_default(void) {
    return (GaitPlayDef){
        .fade = PLAY_DEFAULT_FADE, .fade_out = PLAY_DEFAULT_FADE, .rate = 1, .root_motion = true};
}

GaitStatus gait_character_play(GaitWorld *world, GaitCharacterId character, const char *name,
                               const GaitPlayDef *def, double *seconds) {
    API_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE(name);
    GaitPlayDef given = def ? *def : gait_play_def_default();
    GaitEntry entries[] = {
        {gait_string("fade"), gait_number(given.fade)},
        {gait_string("fade_out"), gait_number(given.fade_out)},
        {gait_string("hold"), gait_boolean(given.hold)},
        {gait_string("layer"), gait_string(given.layer)},
        {gait_string("loop"), gait_boolean(given.loop)},
        {gait_string("phase"), gait_number(given.phase)},
        {gait_string("rate"), gait_number(given.rate)},
        {gait_string("root_motion"), gait_boolean(given.root_motion)},
    };
    SCOPED_VALUE(options);
    TRY(api_options(entries, COUNT_OF(entries), &options));
    RETURN_ENTERED(character_play(world, found, name, &options, seconds));
}

GaitStatus gait_character_stop_playing(GaitWorld *world, GaitCharacterId character,
                                       const char *name) {
    API_CALL;
    FIND_CHARACTER(found, character);
    RETURN_ENTERED((character_stop_playing(world, found, name), GAIT_OK));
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
