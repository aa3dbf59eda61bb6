#include "animation/arms/look_at.h"

#include "animation/arms/angles.h"

/* Degrees from straight ahead. A clip that turns the head further than this is a roll or a fall,
 * in which there is no looking about. */
#define UPRIGHT_GAZE 70
#define TUMBLING_GAZE 100

/* Of the turn. The neck and the head make the rest. */
#define SPINE_SHARE 0.3f

/* The head moves as the joints under it turn, which changes its direction to a point near by. */
#define PASSES 2

static int32_t head_of(const LookChain *look) { return look->chain.joints[look->chain.count - 1]; }

static Angles wanted_angles(const LookChain *look, vec3s point, ModelPose *pose) {
    vec3s head = model_pose_position(pose, head_of(look));
    Angles angles = angles_of(glms_vec3_sub(point, head));
    /* Straight overhead, the yaw swings about with each small move. */
    float level = 1 - glm_smoothstep(75, 90, fabsf(angles.pitch));
    return (Angles){yaw_within(angles.yaw, look->max_yaw) * level,
                    glm_clamp(angles.pitch, -look->max_pitch, look->max_pitch)};
}

static float share_of(const LookChain *look, int index, float spine) {
    int spine_count = look->spine_count, neck_count = look->chain.count - spine_count;
    float of_spine = spine_count ? spine * SPINE_SHARE : 0;
    return index < spine_count ? of_spine / (float)spine_count : (1 - of_spine) / (float)neck_count;
}

static void spread_turn(const LookChain *look, Angles from, Angles to, float spine,
                        ModelPose *pose) {
    Angles done = from;
    float part = 0;
    for (int i = 0; i < look->chain.count; i++) {
        part += share_of(look, i, spine);
        Angles next = angles_between(from, to, part);
        model_pose_turn(pose, look->chain.joints[i], angles_turn(done, next));
        done = next;
    }
}

void look_at_solve(const LookChain *look, const LookGoal *goal, float spine, ModelPose *pose) {
    if (goal->weight == 0 || look->chain.count == 0) return;
    vec3s gaze = rotate(model_pose_rotation(pose, head_of(look)), look->gaze);
    float tumble = (float)degrees_between(gaze, vec3_of(0, 0, -1));
    float weight = goal->weight * (1 - glm_smoothstep(UPRIGHT_GAZE, TUMBLING_GAZE, tumble));
    Angles posed = angles_of(gaze), done = posed;
    for (int pass = 0; weight > 0 && pass < PASSES; pass++) {
        Angles next = angles_between(posed, wanted_angles(look, goal->point, pose), weight);
        spread_turn(look, done, next, spine, pose);
        done = next;
    }
}
