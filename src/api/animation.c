/* gait/animation.h. */
#include "api/call.h"
#include "world/characters/posing.h"

size_t gait_character_pose(GaitWorld *world, GaitCharacterId character, GaitJoint *joints,
                           size_t capacity) {
    ENVIRONMENT_SCOPE;
    Character *found = world_find_character(world, character);
    if (!found || !found->animation) return 0;
    const Skeleton *skeleton = &found->animation->animator->rig->skeleton;
    Pose pose = motor_pose(&found->motor);
    mat4s matrices[skeleton->count];
    character_pose(world, found, pose.position, pose.rotation, 0, matrices);
    for (size_t i = 0; i < skeleton->count && i < capacity; i++) {
        joints[i] =
            (GaitJoint){.name = skeleton->items[i].name, .parent = skeleton->items[i].parent};
        memcpy(joints[i].matrix, &matrices[i], sizeof joints[i].matrix);
    }
    return skeleton->count;
}
