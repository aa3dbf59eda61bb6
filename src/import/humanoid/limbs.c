#include "import/humanoid/limbs.h"

#include "math/rotation.h"

#define MAX_PATH 24

#define MIN_PAIR_LIKENESS 0.7f /* the shorter of two limbs, over the longer */
#define MIN_LEG_DROP 0.12f     /* of the skeleton's height; a thigh alone is more */
#define MIN_LEG_STEEPNESS 0.5f /* its drop, over its length */

/* In lengths of a leg. */
#define MIN_SHOULDER_RISE 0.15f /* above the thighs, where a skirt hangs from */
#define MAX_SHOULDER_TILT 0.1f  /* from one to the other */
#define MIN_KNEE_LEAD 0.005f
#define MIN_ARM_LENGTH 0.3f
#define USUAL_ARM_LENGTH 0.85f /* from the collar bone to the finger tips */
#define MIN_FOOT_LEAD                                                                              \
    0.01f /* of a foot's middle ahead of its ankle, to tell which way it points                    \
           */

/* Joints from the root of a limb to its tip, and the length of the path to each. */
typedef struct Path {
    int32_t joints[MAX_PATH];
    float lengths[MAX_PATH];
    int count;
} Path;

/* The joint at the body, the one that bends, and the wrist or ankle. */
typedef struct Limb {
    int32_t joints[3];
} Limb;

typedef struct Search {
    const Figure *figure;
    vec3s up;
    float height; /* of the skeleton */
    /* Once the legs are found: */
    Limb legs[2];
    vec3s pelvis, right, forward;
    float leg_length, hip_width;
} Search;

typedef float PairScore(const Search *search, int32_t a, int32_t b);

static float height_of(const Search *search, int32_t joint) {
    return glms_vec3_dot(search->figure->joints[joint].position, search->up);
}

static float along(const Search *search, int32_t joint, vec3s direction) {
    return glms_vec3_dot(glms_vec3_sub(search->figure->joints[joint].position, search->pelvis),
                         direction);
}

static float likeness(float a, float b) { return fminf(a, b) / fmaxf(a, b); }

static int32_t tip_of(const Figure *figure, int32_t joint) {
    while (figure->joints[joint].longest_child != NO_JOINT)
        joint = figure->joints[joint].longest_child;
    return joint;
}

static void extend_path(const Figure *figure, Path *path, int32_t joint) {
    for (; joint != NO_JOINT && path->count < MAX_PATH;
         joint = figure->joints[joint].longest_child) {
        int last = path->count++ - 1;
        path->joints[last + 1] = joint;
        path->lengths[last + 1] =
            last < 0 ? 0 : path->lengths[last] + figure_distance(figure, path->joints[last], joint);
    }
}

/* The best two siblings that are about as long as each other. A score of -INFINITY rules out. */
static bool find_pair(const Search *search, PairScore *score_of, int32_t pair[2]) {
    const FigureJoint *joints = search->figure->joints;
    float best = -INFINITY;
    pair[0] = pair[1] = NO_JOINT;
    for (int32_t a = 1; a < search->figure->count; a++) {
        for (int32_t b = joints[a].next_sibling; b != NO_JOINT; b = joints[b].next_sibling) {
            if (!(likeness(joints[a].depth, joints[b].depth) >= MIN_PAIR_LIKENESS)) continue;
            float score = score_of(search, a, b);
            if (score > best) best = score, pair[0] = a, pair[1] = b;
        }
    }
    return pair[0] != NO_JOINT;
}

/* Legs are the pair that starts and ends lowest. */
static float score_as_legs(const Search *search, int32_t a, int32_t b) {
    float tips = fmaxf(height_of(search, tip_of(search->figure, a)),
                       height_of(search, tip_of(search->figure, b)));
    float drop = fminf(height_of(search, a), height_of(search, b)) - tips;
    bool hangs = drop >= MIN_LEG_DROP * search->height &&
                 drop >= MIN_LEG_STEEPNESS * search->figure->joints[a].depth;
    return hangs ? -(tips + height_of(search, a)) : -INFINITY;
}

static bool has_fingers(const Figure *figure, int32_t joint) {
    while (joint != NO_JOINT && figure_branch_count(figure, joint) < 2)
        joint = figure->joints[joint].longest_child;
    return joint != NO_JOINT;
}

/* In lengths of a leg, from one joint to the other's mirror image. */
static float asymmetry(const Search *search, int32_t a, int32_t b) {
    vec3s image = vec3_add_scaled(search->figure->joints[b].position, search->right,
                                  -2 * along(search, b, search->right));
    return glms_vec3_distance(search->figure->joints[a].position, image) / search->leg_length;
}

/* Arms are told from plaits, which start higher, and from wings and capes, which lie behind. */
static float score_as_arms(const Search *search, int32_t a, int32_t b) {
    const Figure *figure = search->figure;
    int32_t tip = tip_of(figure, a), other_tip = tip_of(figure, b);
    float length = figure->joints[a].depth / search->leg_length;
    float rise = along(search, a, search->up) / search->leg_length;
    float spread = -along(search, tip, search->right) * along(search, other_tip, search->right);
    float tilt = fabsf(rise - along(search, b, search->up) / search->leg_length);
    if (length < MIN_ARM_LENGTH || rise < MIN_SHOULDER_RISE || tilt > MAX_SHOULDER_TILT ||
        spread < glm_pow2(search->hip_width / 4))
        return -INFINITY;
    float behind = fmaxf(-along(search, tip, search->forward) / search->leg_length, 0);
    return likeness(length, USUAL_ARM_LENGTH) + (float)has_fingers(figure, a) -
           2 * (rise + behind) - 6 * (asymmetry(search, a, b) + asymmetry(search, tip, other_tip));
}

/* What counts against three joints of a path as a limb. Each term is about 1 at its worst, and the
 * weights are those that tell apart the generated rigs in the specs. */
static float limb_cost(const Figure *figure, const Path *path, const int places[3]) {
    const float *lengths = path->lengths, whole = lengths[path->count - 1];
    float bones[2], cost = 0;
    for (int i = 0; i < 2; i++) {
        bones[i] = figure_distance(figure, path->joints[places[i]], path->joints[places[i + 1]]);
        /* Twist bones lie along the bone that they divide. */
        cost += 4 * ((lengths[places[i + 1]] - lengths[places[i]]) / bones[i] - 1);
    }
    cost += 0.7f * fabsf(bones[0] - bones[1]) / (bones[0] + bones[1]);
    /* Little is left over for a collar bone at one end, or for fingers at the other. */
    float before = lengths[places[0]] / whole, after = 1 - lengths[places[2]] / whole;
    cost += before * (0.2f + before) + after * (0.3f + after);
    return cost - (figure_branch_count(figure, path->joints[places[2]]) >= 2 ? 0.2f : 0);
}

static bool choose_limb(const Figure *figure, const Path *path, int first, Limb *limb) {
    float least = INFINITY;
    for (int top = first; top < path->count; top++)
        for (int middle = top + 1; middle < path->count; middle++)
            for (int end = middle + 1; end < path->count; end++) {
                float cost = limb_cost(figure, path, (int[]){top, middle, end});
                if (!(cost < least)) continue;
                least = cost;
                *limb = (Limb){{path->joints[top], path->joints[middle], path->joints[end]}};
            }
    return least < INFINITY;
}

/* A foot that is an IK control hangs from the root, and lies below the end of its own leg. */
static int32_t loose_foot(const Search *search, int32_t tip, int32_t other_tip) {
    const Figure *figure = search->figure;
    int32_t body = figure_common_ancestor(figure, tip, other_tip);
    for (int32_t i = 1; i < figure->count; i++)
        if (figure->joints[i].deforms && !figure_is_under(figure, i, body) &&
            !figure_is_under(figure, body, i) &&
            height_of(search, tip) - height_of(search, i) > MIN_LEG_DROP * search->height / 2 &&
            figure_distance(figure, i, tip) < figure_distance(figure, i, other_tip))
            return i;
    return NO_JOINT;
}

/* Across the ground, from the ankles to the middle of the feet. */
static vec3s foot_lead(const Figure *figure, int32_t left, int32_t right, vec3s up) {
    return vec3_flatten(glms_vec3_center(figure_bulk(figure, left), figure_bulk(figure, right)),
                        up);
}

static void measure_legs(Search *search) {
    const Figure *figure = search->figure;
    const int32_t *left = search->legs[SIDE_LEFT].joints, *right = search->legs[SIDE_RIGHT].joints;
    vec3s across = vec3_flatten(figure_offset(figure, left[0], right[0]), search->up);
    search->pelvis = figure_between(figure, left[0], right[0]);
    search->hip_width = glms_vec3_norm(across);
    search->right = vec3_unit_or(across, vec3_of(-1, 0, 0));
    search->forward = glms_vec3_cross(search->up, search->right);
    search->leg_length =
        figure_distance(figure, left[0], left[1]) + figure_distance(figure, left[1], left[2]);
}

/* Positive where the first leg is the left one. The feet tell, or else the knees; or else it faces
 * as glTF says. */
static float facing_of(const Search *search) {
    vec3s lead =
        foot_lead(search->figure, search->legs[0].joints[2], search->legs[1].joints[2], search->up);
    float ahead = glms_vec3_dot(lead, search->forward);
    if (fabsf(ahead) > MIN_FOOT_LEAD * search->leg_length) return ahead;
    const int32_t *leg = search->legs[0].joints;
    ahead = along(search, leg[1], search->forward) -
            (along(search, leg[0], search->forward) + along(search, leg[2], search->forward)) / 2;
    if (fabsf(ahead) > MIN_KNEE_LEAD * search->leg_length) return ahead;
    return glms_vec3_dot(unrotate(search->figure->joints[0].rotation, search->right),
                         vec3_of(-1, 0, 0));
}

static bool find_legs(Search *search) {
    const Figure *figure = search->figure;
    int32_t roots[2];
    if (!find_pair(search, score_as_legs, roots)) return false;
    for (int i = 0; i < 2; i++) {
        Path path = {.count = 0};
        extend_path(figure, &path, roots[i]);
        extend_path(figure, &path,
                    loose_foot(search, tip_of(figure, roots[i]), tip_of(figure, roots[1 - i])));
        if (!choose_limb(figure, &path, 0, &search->legs[i])) return false;
    }
    measure_legs(search);
    if (facing_of(search) >= 0) return true;
    Limb right = search->legs[SIDE_LEFT];
    search->legs[SIDE_LEFT] = search->legs[SIDE_RIGHT];
    search->legs[SIDE_RIGHT] = right;
    measure_legs(search);
    return true;
}

static bool find_arms(const Search *search, Limb arms[2]) {
    int32_t roots[2];
    if (!find_pair(search, score_as_arms, roots)) return false;
    for (int i = 0; i < 2; i++) {
        Path path = {.count = 0};
        extend_path(search->figure, &path, roots[i]);
        /* A collar bone starts much nearer to the spine than the thighs are, and an arm does not.
         */
        int first = 0;
        while (first + 3 < path.count &&
               fabsf(along(search, path.joints[first], search->right)) < search->hip_width / 3)
            first++;
        bool is_right = along(search, path.joints[path.count - 1], search->right) > 0;
        if (!choose_limb(search->figure, &path, first, &arms[is_right])) return false;
    }
    return true;
}

static void start_search(Search *search, const Figure *figure, vec3s up) {
    *search = (Search){.figure = figure, .up = up};
    float lowest = INFINITY, highest = -INFINITY;
    for (int32_t i = 1; i < figure->count; i++) {
        if (!figure->joints[i].deforms) continue;
        lowest = fminf(lowest, height_of(search, i));
        highest = fmaxf(highest, height_of(search, i));
    }
    search->height = highest - lowest;
}

/* What is known already says which side is which. */
static void fill_limbs(const Limb limbs[2], HumanoidJoint first, int32_t *map) {
    bool swapped = false;
    for (int i = 0; i < 3; i++)
        swapped |= map[first + i] == limbs[SIDE_RIGHT].joints[i] ||
                   map[humanoid_opposite(first + i)] == limbs[SIDE_LEFT].joints[i];
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        for (int i = 0; i < 3; i++) {
            int32_t *joint = &map[humanoid_on_side(first + i, side)];
            if (*joint == NO_JOINT) *joint = limbs[side ^ swapped].joints[i];
        }
}

void map_limbs_by_shape(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]) {
    /* Some files have +Z up, in spite of their format. */
    const vec3s ups[] = {vec3_of(0, 1, 0), vec3_of(0, 0, 1), vec3_of(0, 0, -1)};
    Search search, upright = {.figure = NULL};
    for (size_t i = 0; i < COUNT_OF(ups); i++) {
        Limb arms[2] = {{{NO_JOINT, NO_JOINT, NO_JOINT}}, {{NO_JOINT, NO_JOINT, NO_JOINT}}};
        start_search(&search, figure, ups[i]);
        if (!find_legs(&search)) continue;
        if (i == 0) upright = search;
        if (!find_arms(&search, arms)) continue;
        fill_limbs(search.legs, HUMANOID_THIGH_L, map);
        fill_limbs(arms, HUMANOID_UPPER_ARM_L, map);
        return;
    }
    if (upright.figure) fill_limbs(upright.legs, HUMANOID_THIGH_L, map);
}

bool map_is_mirrored(const Figure *figure, const int32_t map[HUMANOID_JOINT_COUNT]) {
    int32_t left = map[HUMANOID_FOOT_L], right = map[HUMANOID_FOOT_R];
    vec3s legs = glms_vec3_sub(figure_between(figure, map[HUMANOID_THIGH_L], map[HUMANOID_THIGH_R]),
                               figure_between(figure, left, right));
    vec3s up = glms_vec3_normalize(legs);
    vec3s across = figure_offset(figure, map[HUMANOID_THIGH_L], map[HUMANOID_THIGH_R]);
    vec3s forward = glms_vec3_normalize(glms_vec3_cross(up, across));
    return glms_vec3_dot(foot_lead(figure, left, right, up), forward) <
           -2 * MIN_FOOT_LEAD * glms_vec3_norm(legs);
}
