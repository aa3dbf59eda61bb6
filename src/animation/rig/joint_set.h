/* A set of joints, as a bit for each. */
#pragma once

#include "animation/rig/skeleton.h"

#define JOINT_SET_WORDS (SKELETON_MAX_JOINTS / 64)

/* Those that a skeleton needs. */
static inline size_t joint_set_words(const Skeleton *skeleton) {
    return (skeleton->count + 63) / 64;
}

static inline bool joint_set_has(const uint64_t *set, int32_t joint) {
    return set[(uint32_t)joint / 64] >> (uint32_t)joint % 64 & 1;
}

static inline void joint_set_add(uint64_t *set, int32_t joint) {
    set[(uint32_t)joint / 64] |= (uint64_t)1 << (uint32_t)joint % 64;
}

/* To a set that holds the ancestors of each joint that it holds. */
static inline void joint_set_add_chain(uint64_t *set, const Skeleton *skeleton, int32_t joint) {
    for (; joint != NO_JOINT && !joint_set_has(set, joint); joint = skeleton->items[joint].parent)
        joint_set_add(set, joint);
}

/* Runs a statement with `joint` set to each of a set, lowest first. */
#define FOR_EACH_IN_SET(joint, words, word_count)                                                  \
    for (size_t word_ = 0; word_ < (word_count); word_++)                                          \
        for (uint64_t left_ = (words)[word_], joint;                                               \
             left_ && ((joint) = 64 * word_ + (size_t)__builtin_ctzll(left_), true);               \
             left_ &= left_ - 1)
