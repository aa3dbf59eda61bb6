#include "world/targets/aiming.h"

#include "animation/arms/angles.h"
#include "world/targets/anchor.h"

#define AIM_FADE 0.2f   /* seconds */
#define MAX_AIM_YAW 100 /* degrees that a spine can twist */

/* The current state of the highest layer that is aiming; or NULL. */
static const AnimatorState *aiming_state(const Animation *animation) {
    for (int i = animation ? animation->playback.layer_count : 0; i-- > 0;) {
        const AnimatorState *state =
            playing_definition(&animation->playback.layers[i].playing[0], animation->animator);
        if (state->aims) return state;
    }
    return NULL;
}

void aim_notice(World *world, Character *character) {
    if (aiming_state(character->animation) && !character_targets(world, character))
        world_defer_failure(world, GAIT_NO_MEMORY);
}

/* An item that is not used toward the look direction is used straight ahead. So is every item with
 * independent look, where the look source is a camera that looks down on the character. */
static bool aims_at_look(const Character *character) {
    return character_faces_look(character) ||
           (!character->independent_look && character->parameters &&
            character->parameters[PARAMETER_AIMING - FIRST_STORED_PARAMETER] != 0);
}

void aim_follow(Character *character, double dt) {
    Aim *aim = &character->targets->aim;
    const AnimatorState *state = aiming_state(character->animation);
    if (state && !aim->active)
        *aim = (Aim){
            .active = true, .following = aims_at_look(character), .goal.side = state->aim_side};
    aim->fade = fade_toward(aim->fade, state != NULL, AIM_FADE, dt);
    if (aim->fade == 0) {
        *aim = (Aim){0};
        return;
    }
    if (state) {
        aim->following = fade_toward(aim->following, aims_at_look(character), AIM_FADE, dt);
        aim->goal.side = fade_toward(aim->goal.side, state->aim_side, AIM_FADE, dt);
    }
    float following = glm_smooth(aim->following);
    float yaw = (float)yaw_delta(character->motor.yaw, character->look_yaw);
    aim->goal.weight = glm_smooth(aim->fade);
    aim->goal.yaw = following * yaw_within(yaw, MAX_AIM_YAW);
    aim->goal.pitch = following * (float)character->look_pitch;
}
