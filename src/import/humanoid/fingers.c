#include "import/humanoid/fingers.h"

#define MIN_FINGERS 3 /* fewer branches are a mitten, or what the hand holds */

/* From the wrist, over that of the nearest finger. With no clear thumb, fingers are left alone. */
#define MAX_THUMB_DISTANCE 0.75f

typedef struct Knuckle {
    int32_t joint;
    float distance;
} Knuckle;

/* The first of the three joints that end at a tip, or NO_JOINT if that is on no chain. */
static int32_t knuckle_of(const Figure *figure, int32_t hand, int32_t tip) {
    int32_t joint = tip;
    /* With no skin to tell by, a fourth joint is taken for a marker at the finger's end. */
    int most = HUMANOID_FINGER_JOINTS + (figure->skin.count == 0);
    for (int count = 1; count < most; count++) {
        int32_t parent = figure_parent(figure, joint);
        const FigureJoint *only = &figure->joints[figure->joints[parent].first_child];
        if (parent == hand || only->next_sibling != NO_JOINT) break;
        joint = parent;
    }
    return joint == tip ? NO_JOINT : joint;
}

/* The thumb starts nearest to the wrist, and the others are in order of distance from it. */
static void find_knuckles(const Figure *figure, int32_t hand, Side side, int32_t *map) {
    Knuckle found[HUMANOID_FINGERS], ordered[HUMANOID_FINGERS];
    size_t count = 0, sorted = 0;
    for (int32_t i = hand + 1; i < figure->count; i++) {
        if (!figure->joints[i].carries || figure->joints[i].first_child != NO_JOINT ||
            !figure_is_under(figure, i, hand))
            continue;
        Knuckle knuckle = {knuckle_of(figure, hand, i), 0};
        if (knuckle.joint == NO_JOINT) continue;
        knuckle.distance = figure_distance(figure, hand, knuckle.joint);
        INSERT_IN_ORDER(found, count, HUMANOID_FINGERS, knuckle, distance);
    }
    if (count < MIN_FINGERS || count > HUMANOID_FINGERS ||
        found[0].distance > MAX_THUMB_DISTANCE * found[1].distance)
        return;
    for (size_t i = 0; i < count; i++) {
        Knuckle knuckle = {found[i].joint, figure_distance(figure, found[0].joint, found[i].joint)};
        INSERT_IN_ORDER(ordered, sorted, HUMANOID_FINGERS, knuckle, distance);
    }
    for (size_t i = 0; i < count; i++) map[finger_joint(side, (int)i, 0)] = ordered[i].joint;
}

void map_fingers(const Figure *figure, int32_t map[HUMANOID_JOINT_COUNT]) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        HumanoidJoint hand = humanoid_on_side(HUMANOID_HAND_L, side);
        bool any = false;
        for (int finger = 0; finger < HUMANOID_FINGERS; finger++)
            any |= map[finger_joint(side, finger, 0)] != NO_JOINT;
        if (!any) find_knuckles(figure, map[map[hand] == NO_JOINT ? hand - 1 : hand], side, map);
        for (int finger = 0; finger < HUMANOID_FINGERS; finger++) {
            int32_t *joints = &map[finger_joint(side, finger, 0)];
            for (int place = 1; place < HUMANOID_FINGER_JOINTS && joints[place - 1] > 0; place++)
                if (joints[place] == NO_JOINT)
                    joints[place] = figure->joints[joints[place - 1]].longest_child;
        }
    }
}
