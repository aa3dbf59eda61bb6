#include "animation/playback/cadence.h"

#define MIN_MATCHED_SPEED 0.01f /* m/s */

/* The limits of the rate: where it alone keeps the feet still, where the stride helps, and where it
 * is fitted to stairs. */
#define MIN_RATE 0.25f
#define MAX_RATE 4.0f
#define MIN_WARPED_RATE 0.6f
#define MAX_WARPED_RATE 2.0f
#define MIN_STAIR_RATE 0.5f
#define MAX_STAIR_QUICKENING 1.7f

/* Steps on an incline are shorter, by this times the square of its grade: on ordinary stairs, by a
 * quarter. */
#define GRADE_SHORTENING 0.9f
#define MAX_GRADE 1.0f

/* A capsule is on the edge of a stair for only part of each tread. */
#define REMEMBERED_TREADS 1.2f

/* The cosines of the angle between the travel and the clips' own. They differ, so that a character
 * that goes sideways does not keep changing its mind. */
#define REVERSING_COSINE (-0.3f) /* 107° */
#define RIGHTING_COSINE (-0.1f)  /* 96° */
#define MIN_REVERSING_SPEED 0.1f /* m/s */

/* From a stroll to a sprint, people's cadence goes as about the 3/8 power of their speed. */
static float natural_rate(float speed_ratio) {
    float eighth = sqrtf(sqrtf(sqrtf(speed_ratio)));
    return glm_clamp(eighth * eighth * eighth, MIN_WARPED_RATE, MAX_WARPED_RATE);
}

static Incline follow_incline(Cadence *cadence, const Pace *pace) {
    if (pace->incline.tread > 0) {
        cadence->stairs = pace->incline;
        cadence->stair_distance = REMEMBERED_TREADS * pace->incline.tread;
    } else if (cadence->stair_distance > 0) {
        cadence->stair_distance = glm_max(cadence->stair_distance - pace->speed * pace->dt, 0);
        if (cadence->stair_distance == 0) cadence->stairs = (Incline){0};
    }
    return cadence->stair_distance > 0 ? cadence->stairs : pace->incline;
}

/* Each step takes a whole number of stairs, if that needs no unnatural rate. */
static float fit_to_incline(float rate, Incline incline, float step_at_own_rate) {
    float grade = glm_min(incline.grade, MAX_GRADE);
    float quickened = rate * (1 + GRADE_SHORTENING * grade * grade);
    if (incline.tread == 0) return quickened;
    float one_stair = step_at_own_rate / incline.tread;
    float count = glm_max(roundf(one_stair / quickened), 1);
    if (one_stair / count > MAX_STAIR_QUICKENING * rate) count++;
    return one_stair / count >= MIN_STAIR_RATE * rate ? one_stair / count : quickened;
}

static void follow_direction(Cadence *cadence, vec2s own, float own_speed, vec2s velocity) {
    float along = glms_vec2_dot(own, velocity);
    if (along >= 0 && !cadence->is_reversed) return;
    float speed = glms_vec2_norm(velocity);
    float cosine = cadence->is_reversed ? RIGHTING_COSINE : REVERSING_COSINE;
    if (speed > MIN_REVERSING_SPEED) cadence->is_reversed = along < cosine * own_speed * speed;
}

float cadence_rate(Cadence *cadence, const Animator *animator, const Mix *mix, bool is_cycle,
                   const Pace *pace) {
    float own_speed = glms_vec2_norm(mix->velocity);
    if (!(own_speed > MIN_MATCHED_SPEED)) {
        *cadence = (Cadence){0};
        return 1;
    }
    float ratio = pace->speed / own_speed;
    bool warps = is_cycle && animator->ik;
    float rate = warps && animator->warping.stride ? natural_rate(ratio)
                                                   : glm_clamp(ratio, MIN_RATE, MAX_RATE);
    if (warps && animator_fits_inclines(animator)) {
        Incline incline = follow_incline(cadence, pace);
        if (incline.grade > 0)
            rate = fit_to_incline(rate, incline, pace->speed / (2 * mix->frequency));
    }
    if (!warps || !animator->warping.orientation) return rate;
    follow_direction(cadence, mix->velocity, own_speed, pace->velocity);
    return cadence->is_reversed ? -rate : rate;
}
