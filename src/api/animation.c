/* gait/animation.h. */
#include "api/animation.h"

#include "api/call.h"
#include "world/characters/animator_parameters.h"
#include "world/characters/play.h"
#include "world/characters/posing.h"

void api_list_joints(const Character *character, JointMatrices matrices, GaitJoint *joints,
                     size_t capacity) {
    const Joint *skeleton = character_skeleton(character)->items;
    size_t count = character_skeleton(character)->count;
    if (capacity < count) count = capacity;
    for (size_t i = 0; i < count; i++) {
        joints[i].name = skeleton[i].name;
        joints[i].parent = skeleton[i].parent;
    }
    if (count == 0 || matrices.first == joints->matrix) return;
    for (size_t i = 0; i < count; i++)
        memcpy(joints[i].matrix, joint_matrix_at(matrices, i), sizeof joints[i].matrix);
}

PoseTask api_pose_task(Character *character, Pose placement, GaitJoint *joints, size_t capacity) {
    bool fits = capacity >= character_skeleton(character)->count;
    return (PoseTask){character, placement, {fits ? joints->matrix : NULL, sizeof *joints}};
}

typedef struct JointListing {
    const Character *character;
    GaitJoint *joints;
    size_t capacity;
} JointListing;

static void list_joints(void *context, size_t task, JointMatrices matrices) {
    (void)task;
    const JointListing *listing = context;
    api_list_joints(listing->character, matrices, listing->joints, listing->capacity);
}

size_t gait_character_pose(GaitWorld *world, GaitCharacterId character, GaitJoint *joints,
                           size_t capacity) {
    ENVIRONMENT_SCOPE;
    Character *found = world ? world_find_character(world, character) : NULL;
    if (!found || !found->animation) return 0;
    if (!joints || capacity == 0) return character_skeleton(found)->count;
    PoseTask task = api_pose_task(found, motor_pose(&found->motor), joints, capacity);
    PoseBatch batch = {&task, 1, 0, list_joints, &(JointListing){found, joints, capacity}};
    return characters_pose(world, &batch) == GAIT_OK ? character_skeleton(found)->count : 0;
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
    TRY(api_check_vec(world, "move", move, MOTOR_MAX_SPEED * world->tick_length));
    TRY(api_check_number(world, "turn", turn, -180, 180));
    HostRootMotion given = {character, vec3_of(move.x, move.y, move.z), (float)turn};
    return api_result(world, array_push(&world->root_motions, given) ? GAIT_OK : GAIT_NO_MEMORY);
}
