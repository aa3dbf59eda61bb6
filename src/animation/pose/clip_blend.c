#include "animation/pose/clip_blend.h"

/* Weights that add up to this much are whole, but for rounding. */
#define WHOLE_WEIGHT 0.999f

/* A smaller weight is rounding. */
#define MIN_WEIGHT 1e-6f

float clip_blend_gather(ClipBlend *blend, const BlendSource *source) {
    const Animator *animator = source->animator;
    bool is_additive = animator->layers[source->layer].is_additive;
    ClipSample *next = blend->clips;
    float covered = 0;
    for (const ActiveClip *clip = source->clips; clip < source->clips + source->count; clip++) {
        float weight = active_clip_weight(clip, source->lag_fraction);
        if (weight < MIN_WEIGHT) continue;
        const ClipInstance *instance = &animator->nodes.items[clip->node].instance;
        *next = (ClipSample){
            .clip = clip_store_packed(&animator->clips, instance, is_additive),
            .time = clip_instance_time(instance, active_clip_phase(clip, instance, source->lag)),
            .weight = weight,
            .extrapolation =
                source->extrapolation * clip->frequency * clip_instance_seconds_per_cycle(instance),
        };
        if (!next++->clip) return -1;
        covered += weight;
    }
    float total = covered;
    if (covered == 0 || (source->layer == 0 && covered < WHOLE_WEIGHT)) {
        *next = (ClipSample){.clip = clip_store_packed(&animator->clips, NULL, false),
                             .weight = 1 - covered};
        if (!next++->clip) return -1;
        total = 1;
    }
    blend->count = (int)(next - blend->clips);
    for (int i = 0; i < blend->count; i++) blend->clips[i].weight /= total;
    return covered < WHOLE_WEIGHT ? covered : 1;
}
