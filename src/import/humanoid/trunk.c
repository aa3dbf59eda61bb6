#include "import/humanoid/trunk.h"

/* In lengths of the trunk, from the thighs to the upper arms. */
#define MAX_HIPS_DISTANCE 0.6f /* from between the thighs; a root on the ground is further */
#define MAX_HEAD_OFFSET 0.15f  /* to one side */
#define MAX_NECK 0.3f          /* a last bone that is longer is the head, up to its crown */

#define MIN_HEAD_VOLUME 0.4f /* of that of what is on top of it; a neck has less */

typedef struct Trunk {
    const Figure *figure;
    int32_t *map;
    vec3s pelvis, shoulders, up, right;
    float length;
} Trunk;

static float above_shoulders(const Trunk *trunk, int32_t joint) {
    return glms_vec3_dot(glms_vec3_sub(trunk->figure->joints[joint].position, trunk->shoulders),
                         trunk->up);
}

static bool may_be_head(const Trunk *trunk, int32_t joint) {
    const Figure *figure = trunk->figure;
    vec3s offset = glms_vec3_sub(figure->joints[joint].position, trunk->shoulders);
    int32_t arm = trunk->map[HUMANOID_UPPER_ARM_L], other = trunk->map[HUMANOID_UPPER_ARM_R];
    return figure->joints[joint].deforms && above_shoulders(trunk, joint) > 0 &&
           fabsf(glms_vec3_dot(offset, trunk->right)) < MAX_HEAD_OFFSET * trunk->length &&
           !figure_is_under(figure, arm, joint) && !figure_is_under(figure, other, joint) &&
           !figure_is_under(figure, joint, arm) && !figure_is_under(figure, joint, other);
}

static float skin_volume(const Figure *figure, int32_t joint) {
    vec3s min = glms_vec3_broadcast(INFINITY), max = glms_vec3_broadcast(-INFINITY);
    for (size_t i = 0; i < figure->skin.count; i++) {
        if (figure->skin.items[i].joint != joint) continue;
        vec3s position = figure_skin_position(figure, &figure->skin.items[i]);
        min = glms_vec3_minv(min, position);
        max = glms_vec3_maxv(max, position);
    }
    return min.x < max.x ? (max.x - min.x) * (max.y - min.y) * (max.z - min.z) : 0;
}

/* With no skin, a head is known by its long bone, by its eyes and jaw, or by ending a short one. */
static float bone_size(const Trunk *trunk, int32_t joint) {
    const Figure *figure = trunk->figure;
    float longest = 0;
    int children = 0;
    for (int32_t i = joint + 1; i < figure->count; i++) {
        if (figure_parent(figure, i) != joint) continue;
        longest = fmaxf(longest, figure_distance(figure, joint, i));
        children++;
    }
    if (children > 0) return longest * (float)children;
    float from_parent = figure_distance(figure, figure_parent(figure, joint), joint);
    return from_parent < MAX_NECK * trunk->length ? 1.5f * from_parent : 0;
}

/* Some rigs give the top of the head, or a hat, to a joint above it. */
static bool is_crown(const Trunk *trunk, int32_t joint) {
    const Figure *figure = trunk->figure;
    int32_t head = figure_parent(figure, joint);
    return may_be_head(trunk, head) && may_be_head(trunk, figure_parent(figure, head)) &&
           skin_volume(figure, head) > MIN_HEAD_VOLUME * skin_volume(figure, joint);
}

/* The largest thing under `top` that is above the shoulders. */
static int32_t find_head(const Trunk *trunk, int32_t top) {
    int32_t head = NO_JOINT;
    float largest = -1;
    for (int32_t i = 1; i < trunk->figure->count; i++) {
        if (!may_be_head(trunk, i) || !figure_is_under(trunk->figure, i, top)) continue;
        float size =
            trunk->figure->skin.count ? skin_volume(trunk->figure, i) : bone_size(trunk, i);
        if (size > largest) largest = size, head = i;
    }
    return head != NO_JOINT && is_crown(trunk, head) ? figure_parent(trunk->figure, head) : head;
}

static float from_pelvis(const Trunk *trunk, int32_t joint) {
    return glms_vec3_distance(trunk->figure->joints[joint].position, trunk->pelvis);
}

/* The joint that carries both the legs and the head, whatever it is called. */
static int32_t find_hips(const Trunk *trunk, int32_t named) {
    const Figure *figure = trunk->figure;
    const int32_t *map = trunk->map;
    int32_t legs = figure_common_ancestor(figure, map[HUMANOID_THIGH_L], map[HUMANOID_THIGH_R]);
    int32_t fork = figure_common_ancestor(figure, legs, map[HUMANOID_HEAD]);
    if (named != NO_JOINT && figure_is_under(figure, fork, named)) return named;
    if (fork > 0 && from_pelvis(trunk, fork) < MAX_HIPS_DISTANCE * trunk->length) return fork;
    if (named != NO_JOINT) return named;
    int32_t nearest = map[HUMANOID_HEAD];
    for (int32_t up = nearest; up > fork; up = figure_parent(figure, up))
        if (from_pelvis(trunk, up) < from_pelvis(trunk, nearest)) nearest = up;
    return nearest;
}

/* Whether a joint under the head is between it and the hips. */
static bool is_in_trunk(const Trunk *trunk, int32_t joint) {
    return !figure_is_under(trunk->figure, trunk->map[HUMANOID_HIPS], joint);
}

/* Where the arms join the trunk, or else the last joint below them. A biped's arms hang from its
 * neck. */
static int32_t find_chest(const Trunk *trunk) {
    const Figure *figure = trunk->figure;
    const int32_t *map = trunk->map;
    int32_t chest = figure_common_ancestor(figure, map[HUMANOID_UPPER_ARM_L], map[HUMANOID_HEAD]);
    bool carries_arms = is_in_trunk(trunk, chest) && chest != map[HUMANOID_HEAD];
    if (!carries_arms) chest = figure_parent(figure, map[HUMANOID_HEAD]);
    while (is_in_trunk(trunk, chest)) {
        int32_t parent = figure_parent(figure, chest);
        bool may_be_neck = !carries_arms || map[HUMANOID_NECK] == NO_JOINT;
        bool is_neck =
            (map[HUMANOID_NECK] > 0 && figure_is_under(figure, chest, map[HUMANOID_NECK])) ||
            (may_be_neck && above_shoulders(trunk, chest) > 0 && is_in_trunk(trunk, parent));
        if (!is_neck) return chest;
        chest = parent;
    }
    return NO_JOINT;
}

/* The highest ancestor of `joint` in the trunk that is not above `below`. */
static int32_t lowest_between(const Trunk *trunk, int32_t below, int32_t joint) {
    int32_t lowest = NO_JOINT;
    for (int32_t up = figure_parent(trunk->figure, joint);
         is_in_trunk(trunk, up) && !figure_is_under(trunk->figure, below, up);
         up = figure_parent(trunk->figure, up))
        lowest = up;
    return lowest;
}

bool map_trunk(const Figure *figure, const int32_t *given, int32_t *map) {
    int32_t left = map[HUMANOID_UPPER_ARM_L], right = map[HUMANOID_UPPER_ARM_R];
    Trunk trunk = {.figure = figure,
                   .map = map,
                   .pelvis = figure_between(figure, map[HUMANOID_THIGH_L], map[HUMANOID_THIGH_R]),
                   .shoulders = figure_between(figure, left, right),
                   .right = glms_vec3_normalize(figure_offset(figure, left, right))};
    trunk.length = glms_vec3_distance(trunk.pelvis, trunk.shoulders);
    trunk.up = glms_vec3_normalize(glms_vec3_sub(trunk.shoulders, trunk.pelvis));
    /* With no skin to tell by, a control may be named "head"; but it does not hang from the chest.
     */
    int32_t fork = figure_common_ancestor(figure, left, right);
    if (!figure->skin.count && figure->joints[fork].deforms && given[HUMANOID_HEAD] == NO_JOINT &&
        !figure_is_under(figure, map[HUMANOID_HEAD], fork))
        map[HUMANOID_HEAD] = find_head(&trunk, fork);
    if (map[HUMANOID_HEAD] == NO_JOINT) map[HUMANOID_HEAD] = find_head(&trunk, 0);
    if (map[HUMANOID_HEAD] == NO_JOINT) return false;
    if (given[HUMANOID_HIPS] == NO_JOINT)
        map[HUMANOID_HIPS] = find_hips(&trunk, map[HUMANOID_HIPS]);
    if (map[HUMANOID_CHEST] == NO_JOINT) map[HUMANOID_CHEST] = find_chest(&trunk);
    int32_t chest = map[HUMANOID_CHEST] > 0 ? map[HUMANOID_CHEST] : map[HUMANOID_HIPS];
    if (map[HUMANOID_SPINE] == NO_JOINT && map[HUMANOID_CHEST] > 0)
        map[HUMANOID_SPINE] = lowest_between(&trunk, map[HUMANOID_HIPS], chest);
    if (map[HUMANOID_NECK] == NO_JOINT)
        map[HUMANOID_NECK] = lowest_between(&trunk, chest, map[HUMANOID_HEAD]);
    return true;
}
