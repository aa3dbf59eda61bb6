#include "animation/prepare.h"

#include "animation/footfall.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_EVENT_BITS 32
#define DEFAULT_REACH 0.7f   /* of a leg's length */
#define MIN_SEPARATION 1e-3f /* between two places in a blend */

/* What the clips under one outermost blend, or one lone clip, have in common. */
typedef struct Family {
    bool travels;
    struct {
        int32_t name, occurrence;
    } events[MAX_EVENT_BITS];
    int event_count;
} Family;

static const char *first_clip_name(const Animator *animator, const AnimatorNode *node) {
    while (node->kind == NODE_BLEND) node = &animator->nodes.items[node->first_child];
    return node->take.clip->name;
}

static GaitStatus blame(const Animator *animator, const AnimatorNode *node, const char *cause,
                        AnimatorFault *fault) {
    fault->node = (int32_t)(node - animator->nodes.items);
    snprintf(fault->text, sizeof fault->text, "'%s' %s", first_clip_name(animator, node), cause);
    return GAIT_BAD_VALUE;
}

static Measure measure_of(const Animator *animator, const AnimatorNode *blend, int axis) {
    int32_t input = blend->inputs[axis];
    return input == NO_INPUT ? MEASURE_NONE : animator->inputs[input].measure;
}

static float measured(const ClipInstance *take, Measure measure) {
    switch (measure) {
    case MEASURE_SPEED: return glms_vec2_norm(take->velocity);
    case MEASURE_RIGHT: return take->velocity.x;
    case MEASURE_FORWARD: return take->velocity.y;
    case MEASURE_TURN: return take->turn_rate;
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
        hint.known = child->has_place;
        hint.velocity.raw[measure != MEASURE_RIGHT] = child->place.raw[axis];
    }
    return hint;
}

static GaitStatus prepare_clip(const Animator *animator, ClipInstance *take, SpeedHint hint) {
    if (!clip_instance_extract_root_motion(take, animator->rig)) return GAIT_NO_MEMORY;
    if (take->path.count == 0 && (hint.wanted || take->has_speed)) {
        if (hint.known && !take->has_speed) {
            take->speed = glms_vec2_divs(hint.velocity, take->reverse ? -take->rate : take->rate);
            take->has_speed = true;
        }
        int32_t toes[ANIMATOR_MAX_FEET];
        for (int i = 0; i < animator->leg_count; i++) toes[i] = animator->legs[i].toe;
        clip_instance_measure_stride(take, animator->rig, toes, animator->leg_count);
    }
    clip_instance_finish(take);
    return GAIT_OK;
}

/* The clip that a motion plays most of when its parameters are zero. */
static const ClipInstance *central_take(const Animator *animator, const AnimatorNode *node) {
    while (node->kind == NODE_BLEND) {
        BlendWeights found = blend_space_weights(&node->space, glms_vec2_zero());
        int best = found.shares[1] > found.shares[0];
        if (found.shares[2] > found.shares[best]) best = 2;
        node = &animator->nodes.items[node->first_child + found.points[best]];
    }
    return &node->take;
}

static GaitStatus place_in_blend(const Animator *animator, AnimatorNode *blend, AnimatorNode *child,
                                 AnimatorFault *fault) {
    for (int axis = 0; axis < 2 && !child->has_place; axis++)
        child->place.raw[axis] =
            measured(central_take(animator, child), measure_of(animator, blend, axis));
    for (size_t i = 0; i < blend->space.points.count; i++)
        if (!(glms_vec2_distance(blend->space.points.items[i], child->place) >= MIN_SEPARATION))
            return blame(animator, child,
                         "stands at the same place in its blend as an earlier motion; give it an "
                         "`at`, or list the `feet` to measure its speed by",
                         fault);
    return array_push(&blend->space.points, child->place) ? GAIT_OK : GAIT_NO_MEMORY;
}

static GaitStatus prepare_motion(Animator *animator, AnimatorNode *node, SpeedHint hint,
                                 AnimatorFault *fault) {
    if (node->kind == NODE_CLIP) return prepare_clip(animator, &node->take, hint);
    for (int32_t i = 0; i < node->child_count; i++) {
        AnimatorNode *child = &animator->nodes.items[node->first_child + i];
        GaitStatus status =
            prepare_motion(animator, child, hint_for(animator, node, child, hint), fault);
        if (status == GAIT_OK) status = place_in_blend(animator, node, child, fault);
        if (status != GAIT_OK) return status;
    }
    return blend_space_triangulate(&node->space) ? GAIT_OK : GAIT_NO_MEMORY;
}

static bool travels(const ClipInstance *take) {
    return take->path.count > 0 || glms_vec2_norm2(take->velocity) > 0;
}

static bool any_travels(const Animator *animator, const AnimatorNode *node) {
    bool found = node->kind == NODE_CLIP && travels(&node->take);
    for (int32_t i = 0; i < node->child_count; i++)
        found |= any_travels(animator, &animator->nodes.items[node->first_child + i]);
    return found;
}

static bool any_root_motion(const Animator *animator, const AnimatorNode *node) {
    bool found = node->take.path.count > 0;
    for (int32_t i = 0; i < node->child_count; i++)
        found |= any_root_motion(animator, &animator->nodes.items[node->first_child + i]);
    return found;
}

static bool give_event_bit(Family *family, ClipInstance *take, size_t index) {
    int32_t name = take->events.items[index].name, occurrence = 0;
    for (size_t i = 0; i < index; i++) occurrence += take->events.items[i].name == name;
    int bit = 0;
    while (bit < family->event_count &&
           (family->events[bit].name != name || family->events[bit].occurrence != occurrence))
        bit++;
    if (bit == MAX_EVENT_BITS) return false;
    family->event_count += bit == family->event_count;
    family->events[bit].name = name;
    family->events[bit].occurrence = occurrence;
    take->events.items[index].bit = 1u << bit;
    return true;
}

static GaitStatus join_family(Animator *animator, AnimatorNode *node, Family *family,
                              AnimatorFault *fault) {
    ClipInstance *take = &node->take;
    take->keeps_own_time = take->loop && family->travels && !travels(take);
    for (size_t i = 0; i < take->events.count; i++)
        if (!give_event_bit(family, take, i))
            return blame(animator, node, "and the clips blended with it have over 32 events",
                         fault);
    GaitStatus status = GAIT_OK;
    for (int32_t i = 0; status == GAIT_OK && i < node->child_count; i++)
        status =
            join_family(animator, &animator->nodes.items[node->first_child + i], family, fault);
    return status;
}

static GaitStatus prepare_node(Animator *animator, AnimatorNode *node, AnimatorFault *fault) {
    GaitStatus status = GAIT_OK;
    if (node->kind == NODE_EMPTY || node->kind == NODE_CHOICE) {
        for (int32_t i = 0; status == GAIT_OK && i < node->child_count; i++)
            status = prepare_node(animator, &animator->nodes.items[node->first_child + i], fault);
        return status;
    }
    status = prepare_motion(animator, node, (SpeedHint){0}, fault);
    if (status != GAIT_OK) return status;
    node->has_root_motion = any_root_motion(animator, node);
    Family family = {.travels = any_travels(animator, node)};
    return join_family(animator, node, &family, fault);
}

typedef enum LegFault {
    LEG_SOUND,
    LEG_NO_PARENTS,
    LEG_LOOSE_ANKLE,
    LEG_LOOSE_KNEE,
    LEG_MISSHAPEN
} LegFault;

static LegFault prepare_leg(const Skeleton *skeleton, Leg *leg) {
    leg->toe = leg->ankle;
    for (int32_t i = (int32_t)skeleton->count - 1; i > leg->ankle; i--)
        if (skeleton->items[i].parent == leg->ankle) leg->toe = i;
    mat4s ankle = clip_joint_matrix(NULL, skeleton, leg->ankle, 0);
    leg->rest = matrix_position(ankle);
    leg->toe_height = matrix_position(clip_joint_matrix(NULL, skeleton, leg->toe, 0)).y;
    leg->lateral = glms_mat4_mulv3(glms_mat4_inv(ankle), vec3_of(1, 0, 0), 0);
    if (leg->knee > 0 && !skeleton_is_under(skeleton, leg->ankle, leg->knee))
        return LEG_LOOSE_ANKLE;
    if (leg->hip == NO_JOINT) return LEG_NO_PARENTS;
    if (!skeleton_is_under(skeleton, leg->knee, leg->hip)) return LEG_LOOSE_KNEE;
    vec3s knee = matrix_position(clip_joint_matrix(NULL, skeleton, leg->knee, 0));
    vec3s hip = matrix_position(clip_joint_matrix(NULL, skeleton, leg->hip, 0));
    float thigh = glms_vec3_distance(hip, knee), shin = glms_vec3_distance(knee, leg->rest);
    leg->length = thigh + shin;
    if (fminf(thigh, shin) > 1e-4f && hip.y > leg->rest.y) return LEG_SOUND;
    return leg->hip == 0 ? LEG_NO_PARENTS : LEG_MISSHAPEN;
}

static void describe_leg_fault(const Skeleton *skeleton, const Leg *leg, LegFault cause,
                               AnimatorFault *fault) {
    const Joint *joints = skeleton->items;
    fault->node = NO_NODE;
    if (cause == LEG_NO_PARENTS)
        snprintf(fault->text, sizeof fault->text,
                 "the foot '%s' does not hang from a knee and a hip; make it a child of its leg in "
                 "the rig, or set ik = false",
                 joints[leg->ankle].name);
    else if (cause == LEG_MISSHAPEN)
        snprintf(fault->text, sizeof fault->text,
                 "the foot '%s' hangs from '%s' and '%s', which do not make a leg above it; make "
                 "it a child of its leg in the rig, or set ik = false",
                 joints[leg->ankle].name, joints[leg->knee].name, joints[leg->hip].name);
    else
        snprintf(fault->text, sizeof fault->text,
                 "'%s' is not a descendant of '%s', so bending the leg would not move it; parent "
                 "it there in the rig, or set ik = false",
                 joints[cause == LEG_LOOSE_ANKLE ? leg->ankle : leg->knee].name,
                 joints[cause == LEG_LOOSE_ANKLE ? leg->knee : leg->hip].name);
}

static int32_t needed_parameter(const Animator *animator, const AnimatorTransition *rule) {
    for (int32_t i = 0; i < rule->test_count; i++) {
        const AnimatorCondition *test = &animator->tests.items[rule->first_test + i];
        if (test->subject >= 0 && !condition_passes(test, 0)) return test->subject;
    }
    return NO_PARAMETER;
}

static void prepare_rules(Animator *animator) {
    for (size_t i = animator->rules.count; i-- > 0;) {
        AnimatorTransition *rule = &animator->rules.items[i];
        rule->needs = needed_parameter(animator, rule);
        bool goes_on = i + 1 < animator->rules.count && rule[1].needs == rule->needs;
        rule->alike = goes_on ? rule[1].alike + 1 : 0;
    }
}

GaitStatus animator_prepare(Animator *animator, AnimatorFault *fault) {
    const Skeleton *skeleton = &animator->rig->skeleton;
    for (int i = 0; i < animator->leg_count; i++) {
        LegFault cause = prepare_leg(skeleton, &animator->legs[i]);
        if (cause == LEG_SOUND || !animator->ik) continue;
        describe_leg_fault(skeleton, &animator->legs[i], cause, fault);
        return GAIT_BAD_VALUE;
    }
    const Leg *legs = animator->legs;
    if (animator->leg_count == 4)
        animator->wheelbase =
            fmaxf(legs[2].rest.z + legs[3].rest.z - legs[0].rest.z - legs[1].rest.z, 0) / 2;
    if (animator->reach == 0) animator->reach = DEFAULT_REACH * animator->legs[0].length;
    prepare_rules(animator);
    GaitStatus status = GAIT_OK;
    for (size_t i = 0; status == GAIT_OK && i < animator->states.count; i++)
        status =
            prepare_node(animator, &animator->nodes.items[animator->states.items[i].node], fault);
    if (status == GAIT_OK && animator->footsteps && !footfalls_measure(animator))
        return GAIT_NO_MEMORY;
    return status;
}
