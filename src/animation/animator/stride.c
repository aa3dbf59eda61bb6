/* Finds how fast a clip that was made in place means to travel. */
#include "animation/animator/animator.h"

#include <stdlib.h>

#define SAMPLES 96
#define PLANTED_BAND 0.15f /* the lowest part of a foot's range of height */
#define MIN_SPEED 0.05f    /* m/s */
#define MIN_SIDEWAYS_FRACTION                                                                      \
    0.2f /* less sideways travel than this fraction of the whole is noise */

typedef struct Slips {
    float along[2][SAMPLES *
                   ANIMATOR_MAX_FEET]; /* metres a sample that the body gains, right and forward */
    size_t count;
} Slips;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float median(float *values, size_t count) {
    qsort(values, count, sizeof(float), compare_floats);
    return count ? values[count / 2] : 0;
}

static void add_planted(const vec3s places[SAMPLES], Slips *slips) {
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < SAMPLES; i++) {
        lowest = fminf(lowest, places[i].y);
        highest = fmaxf(highest, places[i].y);
    }
    for (size_t i = 0; i + 1 < SAMPLES; i++) {
        if (fmaxf(places[i].y, places[i + 1].y) > glm_lerp(lowest, highest, PLANTED_BAND)) continue;
        slips->along[0][slips->count] = places[i].x - places[i + 1].x;
        slips->along[1][slips->count++] = places[i + 1].z - places[i].z;
    }
}

/* A foot lands about when it is furthest ahead. */
static float landing_phase(const vec3s places[SAMPLES], vec2s velocity) {
    vec3s ahead = vec3_of(velocity.x, 0, -velocity.y);
    size_t best = 0;
    for (size_t i = 1; i < SAMPLES; i++)
        if (glms_vec3_dot(places[i], ahead) > glms_vec3_dot(places[best], ahead)) best = i;
    return (float)best / SAMPLES;
}

static void sample_places(const ClipInstance *instance, const Rig *rig, int32_t joint,
                          vec3s places[SAMPLES]) {
    for (size_t i = 0; i < SAMPLES; i++)
        places[i] = clip_instance_joint_position(instance, rig, joint, (float)i / SAMPLES);
}

void clip_instance_exchange_feet(ClipInstance *instance, const Rig *rig, const int32_t toes[2]) {
    vec3s move = clip_instance_root_motion(instance, 0, 1).move, places[SAMPLES];
    vec2s travel = {{move.x, -move.z}};
    if (glms_vec2_norm(travel) * instance->frequency < MIN_SPEED) return;
    float landings[2];
    for (int side = 0; side < 2; side++) {
        sample_places(instance, rig, toes[side], places);
        landings[side] = landing_phase(places, travel);
    }
    instance->offset = landings[0] - landings[1] + (float)(landings[0] < landings[1]);
}

void clip_instance_measure_stride(ClipInstance *instance, const Rig *rig, const int32_t *toes,
                                  size_t count) {
    vec3s places[ANIMATOR_MAX_FEET][SAMPLES];
    Slips slips = {0};
    for (size_t foot = 0; foot < count; foot++) {
        sample_places(instance, rig, toes[foot], places[foot]);
        add_planted(places[foot], &slips);
    }
    vec2s velocity;
    for (int axis = 0; axis < 2; axis++)
        velocity.raw[axis] = median(slips.along[axis], slips.count) * SAMPLES * instance->frequency;
    float speed = glms_vec2_norm(velocity);
    if (count == 0 || speed < MIN_SPEED) return;
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(velocity.raw[axis]) < MIN_SIDEWAYS_FRACTION * speed) velocity.raw[axis] = 0;
    if (!instance->has_speed)
        instance->speed =
            glms_vec2_divs(velocity, instance->reverse ? -instance->rate : instance->rate);
    if (!instance->has_offset && instance->loop)
        instance->offset = landing_phase(places[0], velocity);
}
