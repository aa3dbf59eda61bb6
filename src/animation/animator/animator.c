#include "animation/animator/animator.h"

JointList animator_foot_joints(const Animator *animator) {
    _Static_assert(2 * ANIMATOR_MAX_FEET <= JOINT_LIST_MAX, "each foot has two ends");
    JointList ends = {.count = 2 * (size_t)animator->leg_count};
    for (int i = 0; i < animator->leg_count; i++) {
        ends.joints[2 * i + HEEL] = animator->legs[i].ankle;
        ends.joints[2 * i + TOE] = animator->legs[i].toe;
    }
    return ends;
}

int32_t animator_find_key(const Animator *animator, uint32_t key) {
    const NodeKey *keys = animator->keys.items;
    size_t place = LOWER_BOUND(i, animator->keys.count, keys[i].key < key);
    return place < animator->keys.count && keys[place].key == key ? keys[place].node : NO_NODE;
}

void animator_free(Animator *animator) {
    for (size_t i = 0; i < animator->nodes.count; i++) {
        blend_space_free(&animator->nodes.items[i].space);
        clip_instance_free(&animator->nodes.items[i].instance);
    }
    for (size_t i = 0; i < animator->states.count; i++) memory_free(animator->states.items[i].name);
    for (int i = 0; i < animator->layer_count; i++) memory_free(animator->layers[i].name);
    memory_free(animator->keys.items);
    clip_store_free(&animator->clips);
    memory_free(animator->nodes.items);
    memory_free(animator->states.items);
    memory_free(animator->transitions.items);
    memory_free(animator->conditions.items);
}
