#include "animation/rig/opposites.h"

#include <string.h>

/* A limb may be this fraction of its distance from the centre line away from where the mirror has
 * its opposite. */
#define MAX_ASYMMETRY 0.25f

/* A limb that is nearer to the centre line than this, in metres, is on it. */
#define MIN_SIDE_DISTANCE 1e-3f

/* Not that of the C library, which depends on the locale. */
static char lower_case(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

/* The length of `word` if the text starts with it, or else 1 if with its first letter, or 0. */
static size_t side_length(const char *text, const char *word) {
    size_t same = 0;
    while (word[same] && lower_case(text[same]) == word[same]) same++;
    return word[same] ? same > 0 : same;
}

/* As "hand_l" and "hand_r", or "LeftHand" and "RightHand". */
static bool differ_by_side(const char *left, const char *right) {
    bool differ = false;
    while (*left && *right) {
        bool is_side = *left != *right;
        size_t left_length = is_side ? side_length(left, "left") : 1;
        size_t right_length = is_side ? side_length(right, "right") : 1;
        if (!left_length || !right_length) return false;
        differ |= is_side;
        left += left_length;
        right += right_length;
    }
    return differ && *left == *right;
}

static void pair(int32_t *opposites, int32_t a, int32_t b) {
    opposites[a] = b;
    opposites[b] = a;
}

/* A joint between two mapped ones, such as a twist bone, follows them. */
static void pair_humanoid(const Rig *rig, int32_t *opposites) {
    const Joint *joints = rig->skeleton.items;
    for (HumanoidJoint left = HUMANOID_THIGH_L; left < HUMANOID_THIGH_R; left++) {
        int32_t a = humanoid_joint(&rig->humanoid, left);
        int32_t b = humanoid_joint(&rig->humanoid, humanoid_opposite(left));
        for (; a != b && a != NO_JOINT && b != NO_JOINT && opposites[a] == NO_JOINT &&
               opposites[b] == NO_JOINT;
             a = joints[a].parent, b = joints[b].parent) {
            if (skeleton_is_under(&rig->skeleton, a, b) || skeleton_is_under(&rig->skeleton, b, a))
                break;
            pair(opposites, a, b);
        }
    }
}

/* The mean position of each joint and all below it, with their number in w. Two collar bones may
 * start at one point, but their arms are apart. */
static void find_centroids(const Skeleton *skeleton, const mat4s *rest, vec4s *centroids) {
    for (size_t i = 0; i < skeleton->count; i++) centroids[i] = rest[i].col[3];
    for (size_t i = skeleton->count; i-- > 0;) {
        int32_t parent = skeleton->items[i].parent;
        if (parent != NO_JOINT) centroids[parent] = glms_vec4_add(centroids[parent], centroids[i]);
        centroids[i] =
            glms_vec4(glms_vec3_divs(glms_vec3(centroids[i]), centroids[i].w), centroids[i].w);
    }
}

/* Among the later children of `parent` that have no opposite yet. */
static int32_t find_opposite(const Skeleton *skeleton, const vec4s *centroids,
                             const int32_t *opposites, int32_t joint, int32_t parent) {
    const char *name = skeleton->items[joint].name;
    vec3s image = vec3_of(-centroids[joint].x, centroids[joint].y, centroids[joint].z);
    float nearest = fabsf(image.x) < MIN_SIDE_DISTANCE ? 0 : MAX_ASYMMETRY * fabsf(image.x);
    int32_t found = NO_JOINT;
    for (int32_t i = joint + 1; i < (int32_t)skeleton->count; i++) {
        const Joint *other = &skeleton->items[i];
        if (other->parent != parent || opposites[i] != NO_JOINT) continue;
        if (differ_by_side(name, other->name) || differ_by_side(other->name, name)) return i;
        float distance = glms_vec3_distance(image, glms_vec3(centroids[i]));
        if (distance >= nearest) continue;
        nearest = distance;
        found = i;
    }
    return found;
}

bool rig_find_opposites(const Rig *rig, const mat4s *rest, int32_t *opposites) {
    const Skeleton *skeleton = &rig->skeleton;
    vec4s *centroids = memory_alloc(skeleton->count * sizeof *centroids);
    if (!centroids) return false;
    find_centroids(skeleton, rest, centroids);
    for (size_t i = 0; i < skeleton->count; i++) opposites[i] = NO_JOINT;
    pair_humanoid(rig, opposites);
    for (int32_t i = 0; i < (int32_t)skeleton->count; i++) {
        int32_t parent = skeleton->items[i].parent;
        int32_t across = parent == NO_JOINT ? NO_JOINT : opposites[parent];
        if (opposites[i] != NO_JOINT || (parent != NO_JOINT && across == NO_JOINT)) continue;
        int32_t found = find_opposite(skeleton, centroids, opposites, i, across);
        if (found != NO_JOINT)
            pair(opposites, i, found);
        else if (across == parent)
            opposites[i] = i;
    }
    memory_free(centroids);
    return true;
}
