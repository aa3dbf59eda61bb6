#include "animation/animator/prepare.h"

#include "animation/animator/footfall.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define MAX_EVENT_BITS 32
#define CLIP_ID_SEED 1 /* a state's is 0, so a clip named like a state's path has its own id */
#define DEFAULT_IK_REACH 0.7f /* of a leg's length */
#define MIN_SEPARATION 1e-3f  /* between two places in a blend */

/* What the clips under one outermost blend, or one lone clip, have in common. */
typedef struct SyncGroup {
    bool travels;
    struct {
        int32_t name, occurrence;
    } events[MAX_EVENT_BITS];
    int event_count;
} SyncGroup;

static const char *first_clip_name(const Animator *animator, const AnimatorNode *node) {
    while (node->kind == NODE_BLEND) node = &animator->nodes.items[node->first_child];
    return node->instance.clip->name;
}

static GaitStatus report_fault(const Animator *animator, const AnimatorNode *node,
                               const char *cause, AnimatorFault *fault) {
    fault->node = (int32_t)(node - animator->nodes.items);
    snprintf(fault->text, sizeof fault->text, "'%s' %s", first_clip_name(animator, node), cause);
    return GAIT_BAD_VALUE;
}

static Measure measure_of(const Animator *animator, const AnimatorNode *blend, int axis) {
    int32_t input = blend->inputs[axis];
    return input == NO_INPUT ? MEASURE_NONE : animator->inputs[input].measure;
}

static float measured(const ClipInstance *instance, Measure measure) {
    switch (measure) {
    case MEASURE_SPEED: return glms_vec2_norm(instance->velocity);
    case MEASURE_RIGHT: return instance->velocity.x;
    case MEASURE_FORWARD: return instance->velocity.y;
    case MEASURE_TURN: return instance->turn_rate;
    default: return 0;
    }
}

/* What the blends around a clip say of its speed. */
typedef struct SpeedHint {
    bool wanted, known;
    vec2s velocity;
} SpeedHint;

static SpeedHint hint_for(const Animator *animator, const AnimatorNode *blend,
                          const AnimatorNode *child, SpeedHint hint) {
    for (int axis = 0; axis < 2; axis++) {
        Measure measure = measure_of(animator, blend, axis);
        if (measure == MEASURE_NONE || measure == MEASURE_TURN) continue;
        hint.wanted = true;
        hint.known = child->has_position;
        hint.velocity.raw[measure != MEASURE_RIGHT] = child->position.raw[axis];
    }
    return hint;
}

static GaitStatus prepare_clip(const Animator *animator, ClipInstance *instance, SpeedHint hint) {
    if (!clip_instance_extract_root_motion(instance, animator->rig)) return GAIT_NO_MEMORY;
    if (instance->path.count == 0 && (hint.wanted || instance->has_speed)) {
        if (hint.known && !instance->has_speed) {
            instance->speed =
                glms_vec2_divs(hint.velocity, instance->reverse ? -instance->rate : instance->rate);
            instance->has_speed = true;
        }
        int32_t toes[ANIMATOR_MAX_FEET];
        for (int i = 0; i < animator->leg_count; i++) toes[i] = animator->legs[i].toe;
        clip_instance_measure_stride(instance, animator->rig, toes, animator->leg_count);
    }
    /* So that it keeps step with the clips that it is blended with. */
    if (instance->path.count > 0 && hint.wanted && instance->mirror && instance->loop &&
        !instance->has_offset && animator->leg_count > 0)
        clip_instance_exchange_feet(instance, animator->rig,
                                    (int32_t[]){animator->legs[0].toe, animator->legs[1].toe});
    clip_instance_finish(instance);
    return GAIT_OK;
}

/* The clip that a motion plays most of when its parameters are zero. */
static const ClipInstance *central_clip(const Animator *animator, const AnimatorNode *node) {
    while (node->kind == NODE_BLEND) {
        BlendWeights found = blend_space_weights(&node->space, glms_vec2_zero());
        int best = found.weights[1] > found.weights[0];
        if (found.weights[2] > found.weights[best]) best = 2;
        node = &animator->nodes.items[node->first_child + found.points[best]];
    }
    return &node->instance;
}

static GaitStatus add_to_blend_space(const Animator *animator, AnimatorNode *blend,
                                     AnimatorNode *child, AnimatorFault *fault) {
    for (int axis = 0; axis < 2 && !child->has_position; axis++)
        child->position.raw[axis] =
            measured(central_clip(animator, child), measure_of(animator, blend, axis));
    for (size_t i = 0; i < blend->space.points.count; i++)
        if (!(glms_vec2_distance(blend->space.points.items[i], child->position) >= MIN_SEPARATION))
            return report_fault(
                animator, child,
                "stands at the same place in its blend as an earlier motion; give it an "
                "`at`, or list the `feet` to measure its speed by",
                fault);
    return array_push(&blend->space.points, child->position) ? GAIT_OK : GAIT_NO_MEMORY;
}

static GaitStatus prepare_motion(const Animator *animator, AnimatorNode *node, SpeedHint hint,
                                 AnimatorFault *fault) {
    if (node->kind == NODE_CLIP) return prepare_clip(animator, &node->instance, hint);
    for (int32_t i = 0; i < node->child_count; i++) {
        AnimatorNode *child = &animator->nodes.items[node->first_child + i];
        GaitStatus status =
            prepare_motion(animator, child, hint_for(animator, node, child, hint), fault);
        if (status == GAIT_OK) status = add_to_blend_space(animator, node, child, fault);
        if (status != GAIT_OK) return status;
    }
    return blend_space_triangulate(&node->space) ? GAIT_OK : GAIT_NO_MEMORY;
}

static bool travels(const ClipInstance *instance) {
    return instance->path.count > 0 || glms_vec2_norm2(instance->velocity) > 0;
}

static bool any_travels(const Animator *animator, const AnimatorNode *node) {
    bool found = node->kind == NODE_CLIP && travels(&node->instance);
    for (int32_t i = 0; i < node->child_count; i++)
        found |= any_travels(animator, &animator->nodes.items[node->first_child + i]);
    return found;
}

static bool any_root_motion(const Animator *animator, const AnimatorNode *node) {
    bool found = node->instance.path.count > 0;
    for (int32_t i = 0; i < node->child_count; i++)
        found |= any_root_motion(animator, &animator->nodes.items[node->first_child + i]);
    return found;
}

static bool give_event_bit(SyncGroup *group, ClipInstance *instance, size_t index) {
    int32_t name = instance->events.items[index].name, occurrence = 0;
    for (size_t i = 0; i < index; i++) occurrence += instance->events.items[i].name == name;
    int bit = 0;
    while (bit < group->event_count &&
           (group->events[bit].name != name || group->events[bit].occurrence != occurrence))
        bit++;
    if (bit == MAX_EVENT_BITS) return false;
    group->event_count += bit == group->event_count;
    group->events[bit].name = name;
    group->events[bit].occurrence = occurrence;
    instance->events.items[index].bit = 1u << bit;
    return true;
}

static GaitStatus join_sync_group(const Animator *animator, AnimatorNode *node, SyncGroup *group,
                                  AnimatorFault *fault) {
    ClipInstance *instance = &node->instance;
    instance->is_unsynced = instance->loop && group->travels && !travels(instance);
    for (size_t i = 0; i < instance->events.count; i++)
        if (!give_event_bit(group, instance, i))
            return report_fault(animator, node, "and the clips blended with it have over 32 events",
                                fault);
    GaitStatus status = GAIT_OK;
    for (int32_t i = 0; status == GAIT_OK && i < node->child_count; i++)
        status =
            join_sync_group(animator, &animator->nodes.items[node->first_child + i], group, fault);
    return status;
}

static GaitStatus prepare_node(const Animator *animator, AnimatorNode *node, AnimatorFault *fault) {
    GaitStatus status = GAIT_OK;
    if (node->kind == NODE_EMPTY || node->kind == NODE_CHOICE) {
        for (int32_t i = 0; status == GAIT_OK && i < node->child_count; i++)
            status = prepare_node(animator, &animator->nodes.items[node->first_child + i], fault);
        return status;
    }
    status = prepare_motion(animator, node, (SpeedHint){0}, fault);
    if (status != GAIT_OK) return status;
    node->has_root_motion = any_root_motion(animator, node);
    SyncGroup group = {.travels = any_travels(animator, node)};
    return join_sync_group(animator, node, &group, fault);
}

static GaitStatus prepare_legs(Animator *animator, SkinPoints *skin, AnimatorFault *fault) {
    if (animator->leg_count == 0) return GAIT_OK;
    Leg *legs = animator->legs;
    mat4s rest[animator->rig->skeleton.count];
    skeleton_matrices(&animator->rig->skeleton, NULL, rest);
    fault->node = NO_NODE;
    for (int i = 0; i < animator->leg_count; i++)
        if (!leg_prepare(&legs[i], animator->rig, rest, skin, fault->text, sizeof fault->text) &&
            animator->ik)
            return GAIT_BAD_VALUE;
    for (const Leg *leg = legs; leg < legs + animator->leg_count && animator->ik; leg++) {
        joint_set_add_chain(animator->leg_joints, &animator->rig->skeleton, leg->knee);
        for (int i = 0; i < leg->sole.joint_count; i++)
            joint_set_add_chain(animator->leg_joints, &animator->rig->skeleton,
                                leg->sole.joints[i]);
    }
    if (animator->leg_count == 4)
        animator->wheelbase =
            fmaxf(legs[2].rest.z + legs[3].rest.z - legs[0].rest.z - legs[1].rest.z, 0) / 2;
    if (animator->ik_reach == 0) animator->ik_reach = DEFAULT_IK_REACH * legs[0].length;
    return GAIT_OK;
}

static int32_t needed_parameter(const Animator *animator, const AnimatorTransition *transition) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        const AnimatorCondition *condition =
            &animator->conditions.items[transition->first_condition + i];
        if (condition->subject >= 0 && !condition_passes(condition, 0)) return condition->subject;
    }
    return NO_PARAMETER;
}

static void prepare_transitions(Animator *animator) {
    for (size_t i = animator->transitions.count; i-- > 0;) {
        AnimatorTransition *transition = &animator->transitions.items[i];
        transition->required_parameter = needed_parameter(animator, transition);
        bool goes_on = i + 1 < animator->transitions.count &&
                       transition[1].required_parameter == transition->required_parameter;
        transition->skip_count = goes_on ? transition[1].skip_count + 1 : 0;
    }
}

/* False when memory runs out. */
static bool prepare_clip_store(Animator *animator) {
    if (!clip_store_init(&animator->clips, animator->rig)) return false;
    for (size_t i = 0; i < animator->nodes.count; i++) {
        ClipInstance *instance = &animator->nodes.items[i].instance;
        if (instance->mirror && !clip_store_mirror(&animator->clips, instance)) return false;
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    const NodeKey *first = a, *second = b;
    if (first->key != second->key) return first->key < second->key ? -1 : 1;
    return first->node - second->node;
}

static bool give_keys(Animator *animator) {
    AnimatorNode *nodes = animator->nodes.items;
    size_t count = animator->nodes.count;
    if (!array_reserve(&animator->keys, count)) return false;
    for (size_t i = 0; i < count; i++) nodes[i].key = nodes[i].id;
    for (size_t i = 0; i < count; i++) {
        for (int32_t k = 0; nodes[i].kind == NODE_BLEND && k < nodes[i].child_count; k++)
            nodes[nodes[i].first_child + k].key = XXH32(&k, sizeof k, nodes[i].key);
        animator->keys.items[animator->keys.count++] = (NodeKey){nodes[i].key, (int32_t)i};
    }
    qsort(animator->keys.items, count, sizeof(NodeKey), compare_keys);
    return true;
}

static bool add_clip_nodes(Animator *animator) {
    animator->first_clip_node = (int32_t)animator->nodes.count;
    AnimatorState shared = {.node = NO_NODE, .progress = NO_INPUT, .rate = NO_INPUT, .ik = true};
    for (size_t i = 0; i < animator->rig->clips.count; i++) {
        const char *name = animator->rig->clips.items[i].name;
        AnimatorNode node = {.id = XXH32(name, strlen(name), CLIP_ID_SEED),
                             .state = (int32_t)animator->states.count};
        if (!array_push(&animator->nodes, node)) return false;
    }
    return array_push(&animator->states, shared);
}

/* A clip sends the events that it has where the animator first plays it forward. */
static bool copy_events(const Animator *animator, ClipInstance *instance) {
    for (int32_t i = 0; i < animator->first_clip_node; i++) {
        const ClipInstance *other = &animator->nodes.items[i].instance;
        if (other->clip != instance->clip || other->reverse) continue;
        for (size_t k = 0; k < other->events.count; k++)
            if (!array_push(&instance->events, other->events.items[k])) return false;
        break;
    }
    return true;
}

GaitStatus animator_prepare_clip(const Animator *animator, int32_t node) {
    if (node < animator->first_clip_node || animator->nodes.items[node].kind == NODE_CLIP)
        return GAIT_OK;
    AnimatorNode made = animator->nodes.items[node];
    made.kind = NODE_CLIP;
    made.instance.clip = &animator->rig->clips.items[node - animator->first_clip_node];
    made.instance.rate = 1;
    AnimatorFault fault;
    if (!copy_events(animator, &made.instance) || prepare_node(animator, &made, &fault)) {
        clip_instance_free(&made.instance);
        return GAIT_NO_MEMORY;
    }
    if (animator->footsteps) footfalls_measure_clip(animator, &made.instance);
    animator->nodes.items[node] = made;
    return GAIT_OK;
}

GaitStatus animator_prepare(Animator *animator, SkinPoints *skin, AnimatorFault *fault) {
    GaitStatus status = prepare_legs(animator, skin, fault);
    if (status != GAIT_OK) return status;
    if (!upper_body_prepare(&animator->upper_body, animator->rig)) {
        *fault = (AnimatorFault){NO_NODE, "each joint in 'look' must be under the one before it"};
        return GAIT_BAD_VALUE;
    }
    if (!prepare_clip_store(animator)) return GAIT_NO_MEMORY;
    prepare_transitions(animator);
    for (size_t i = 0; status == GAIT_OK && i < animator->states.count; i++)
        status =
            prepare_node(animator, &animator->nodes.items[animator->states.items[i].node], fault);
    if (status == GAIT_OK && animator->footsteps && !footfalls_measure(animator))
        return GAIT_NO_MEMORY;
    if (status != GAIT_OK) return status;
    return add_clip_nodes(animator) && give_keys(animator) ? GAIT_OK : GAIT_NO_MEMORY;
}
