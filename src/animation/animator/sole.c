#include "animation/animator/sole.h"

#include <string.h>

/* As fractions of the leg's length: the sole of a foot that has no skin. */
#define BARE_HEEL 0.06f
#define BARE_HALF_WIDTH 0.04f
#define BARE_MAX_ANKLE_HEIGHT 0.3f

/* Likewise: how far above its lowest vertex the skin of a foot is flat enough to be stood on. */
#define TREAD_THICKNESS 0.012f

/* The points are the vertices that touch the ground as the foot tilts, by these tangents, back and
 * to the side. The first two are so steep as to find the heel and the tip. */
static const float PITCHES[] = {3, -3, 0.01f, -0.01f, 0.15f, -0.15f, 0.5f, -0.5f, -1.2f};
static const float ROLLS[] = {0, 0.5f, -0.5f, 0.08f, -0.08f};
enum { HEEL_POINT, TIP_POINT };

typedef struct Choice {
    const Skeleton *skeleton;
    const SkinPoint *skin;
    size_t skin_count;
    int32_t ankle;
    int count;
    const SkinPoint *points[SOLE_MAX_POINTS];
} Choice;

/* Vertices that rest together but follow different joints do not stay together. */
static float separation(const SkinPoint *a, const SkinPoint *b) {
    return glms_vec3_distance2(a->position, b->position) + (float)(a->joints[0] != b->joints[0]);
}

static bool is_chosen(const Choice *choice, const SkinPoint *point) {
    for (int i = 0; i < choice->count; i++)
        if (separation(choice->points[i], point) == 0) return true;
    return false;
}

static void choose(Choice *choice, const SkinPoint *point) {
    bool is_end = choice->count <= TIP_POINT;
    if (point && choice->count < SOLE_MAX_POINTS && (is_end || !is_chosen(choice, point)))
        choice->points[choice->count++] = point;
}

/* Of the vertices that are behind `split`, or with a negative `side` ahead of it; or NULL. */
static const SkinPoint *furthest(const Choice *choice, vec3s direction, float split, float side) {
    const SkinPoint *best = NULL;
    float max = -INFINITY;
    for (const SkinPoint *at = choice->skin; at < choice->skin + choice->skin_count; at++) {
        float extent = glms_vec3_dot(at->position, direction);
        if (extent <= max || (at->position.z - split) * side < 0) continue;
        max = extent;
        best = at;
    }
    return best;
}

/* The foot bends at the ball, so each side of that has lowest points of its own. Any room that is
 * left goes to the vertices of the tread that are furthest from those chosen. */
static void choose_points(Choice *choice, float ball, float thickness) {
    for (size_t roll = 0; roll < COUNT_OF(ROLLS); roll++)
        for (int part = 0; part < 3; part++)
            for (size_t pitch = 0; pitch < COUNT_OF(PITCHES); pitch++)
                choose(choice, furthest(choice, vec3_of(ROLLS[roll], -1, PITCHES[pitch]), ball,
                                        (float)(part == 2 ? -1 : part)));
    float top = furthest(choice, vec3_of(0, -1, 0), 0, 0)->position.y + thickness;
    while (choice->count < SOLE_MAX_POINTS) {
        const SkinPoint *best = NULL;
        float max = 0;
        for (const SkinPoint *at = choice->skin; at < choice->skin + choice->skin_count; at++) {
            float gap = at->position.y <= top ? INFINITY : 0;
            for (int i = 0; i < choice->count && gap > max; i++)
                gap = glm_min(gap, separation(at, choice->points[i]));
            if (gap > max) max = gap, best = at;
        }
        if (!best) return;
        choice->points[choice->count++] = best;
    }
}

static int find_joint(const Sole *sole, int32_t joint) {
    int index = sole->joint_count - 1;
    while (index >= 0 && sole->joints[index] != joint) index--;
    return index;
}

static float weight_on(const Choice *choice, int32_t joint) {
    float sum = 0;
    for (int i = 0; i < choice->count; i++)
        for (int k = 0; k < SKIN_INFLUENCES; k++)
            if (choice->points[i]->joints[k] == joint) sum += choice->points[i]->weights[k];
    return sum;
}

static bool is_of_foot(const Choice *choice, int32_t joint) {
    return skeleton_is_under(choice->skeleton, joint, choice->ankle);
}

/* The heaviest. Skin at the heel often follows the shin a little, as well as the foot. */
static void choose_joints(Sole *sole, const Choice *choice) {
    sole->joints[sole->joint_count++] = choice->ankle;
    while (sole->joint_count < SOLE_MAX_JOINTS) {
        int32_t best = NO_JOINT;
        float max = 0;
        for (int i = 0; i < choice->count * SKIN_INFLUENCES; i++) {
            int32_t joint = choice->points[i / SKIN_INFLUENCES]->joints[i % SKIN_INFLUENCES];
            if (find_joint(sole, joint) >= 0 || (sole->shin && !is_of_foot(choice, joint)))
                continue;
            float weight = weight_on(choice, joint);
            if (weight > max) max = weight, best = joint;
        }
        if (best == NO_JOINT) return;
        if (!is_of_foot(choice, best)) sole->shin = sole->joint_count;
        sole->joints[sole->joint_count++] = best;
    }
}

/* The weight of a joint that was left out goes to the nearest above it, or else to the ankle. */
static void share_points(Sole *sole, const Choice *choice, const mat4s *rest) {
    mat4s inverses[SOLE_MAX_JOINTS];
    for (int i = 0; i < sole->joint_count; i++) inverses[i] = glms_mat4_inv(rest[sole->joints[i]]);
    sole->right = glms_mat4_mulv3(inverses[0], vec3_of(1, 0, 0), 0);
    for (int i = 0; i < SOLE_MAX_POINTS; i++) {
        const SkinPoint *point = choice->points[i < choice->count ? i : choice->count - 1];
        for (int k = 0; k < SKIN_INFLUENCES; k++) {
            int32_t joint = point->joints[k];
            while (joint != NO_JOINT && find_joint(sole, joint) < 0)
                joint = choice->skeleton->items[joint].parent;
            int index = joint == NO_JOINT ? 0 : find_joint(sole, joint);
            vec3s local = transform_point(inverses[index], point->position);
            SoleShare *share = &sole->shares[index];
            share->x[i] += local.x * point->weights[k];
            share->y[i] += local.y * point->weights[k];
            share->z[i] += local.z * point->weights[k];
            share->w[i] += point->weights[k];
        }
    }
}

static void share_centre(Sole *sole) {
    for (int i = 0; i < sole->joint_count; i++) {
        const SoleShare *share = &sole->shares[i];
        for (int end = HEEL_POINT; end <= TIP_POINT; end++)
            sole->centre[i] +=
                (Float4){share->x[end], share->y[end], share->z[end], share->w[end]} / 2;
    }
}

static void measure_outline(Sole *sole, const Choice *choice) {
    vec3s heel = choice->points[HEEL_POINT]->position, tip = choice->points[TIP_POINT]->position;
    sole->home = vec3_of((heel.x + tip.x) / 2, 0, (heel.z + tip.z) / 2);
    sole->half_length = fabsf(heel.z - tip.z) / 2;
    for (int i = 0; i < choice->count; i++)
        sole->half_width =
            glm_max(sole->half_width, fabsf(choice->points[i]->position.x - sole->home.x));
}

static void make_bare_sole(SkinPoint corners[4], int32_t joint, vec3s ankle, vec3s toe,
                           float leg_length) {
    float ground = glm_max(0, ankle.y - BARE_MAX_ANKLE_HEIGHT * leg_length);
    ground = glm_min(ground, glm_min(ankle.y, toe.y));
    ankle.z += BARE_HEEL * leg_length;
    for (int i = 0; i < 4; i++) {
        vec3s end = i & 1 ? toe : ankle;
        float across = (i & 2 ? 1.0f : -1.0f) * BARE_HALF_WIDTH * leg_length;
        corners[i] =
            (SkinPoint){vec3_of(end.x + across, ground, end.z), {joint, joint, joint, joint}, {1}};
    }
}

/* Brings the vertices of the foot to the front, and gives their count. */
static size_t gather_foot(SkinPoints *skin, const Skeleton *skeleton, int32_t ankle) {
    size_t count = 0;
    for (size_t i = 0; i < skin->count; i++) {
        SkinPoint point = skin->items[i];
        if (!skeleton_is_under(skeleton, point.joints[0], ankle) ||
            !isfinite(glms_vec3_norm2(point.position)))
            continue;
        skin->items[i] = skin->items[count];
        skin->items[count++] = point;
    }
    return count;
}

void sole_measure(Sole *sole, const Skeleton *skeleton, const mat4s *rest, SkinPoints *skin,
                  int32_t ankle, int32_t toe, float leg_length) {
    Choice choice = {skeleton, skin->items, gather_foot(skin, skeleton, ankle), ankle, 0, {0}};
    vec3s ball = matrix_position(rest[toe]);
    SkinPoint bare[4];
    if (choice.skin_count == 0) {
        make_bare_sole(bare, ankle, matrix_position(rest[ankle]), ball, leg_length);
        choice.skin = bare;
        choice.skin_count = COUNT_OF(bare);
    }
    choose_points(&choice, ball.z, TREAD_THICKNESS * leg_length);
    memset(sole, 0, sizeof *sole);
    measure_outline(sole, &choice);
    choose_joints(sole, &choice);
    share_points(sole, &choice, rest);
    share_centre(sole);
}
