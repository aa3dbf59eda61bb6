#include "import/humanoid/drivers.h"

#include "import/humanoid/fingers.h"
#include "math/rotation.h"

#define RELAXED_CURL 22 /* degrees at each joint of a finger */

/* A collar bone rises with its arm, from a little below level: by this many degrees at the most. */
#define MAX_SHRUG 25
#define SHRUG_START (-0.3f) /* the sine of the arm's elevation */

/* Of a forearm's length: how far off its line a twist bone may be. */
#define MAX_TWIST_BONE_OFFSET 0.08f

/* The bones from one joint up to another, each with how far along it is from 0 to 1. */
typedef struct Column {
    int32_t joints[HUMANOID_MAX_CHAIN + 2];
    float places[HUMANOID_MAX_CHAIN + 2];
    int count;
} Column;

static const Humanoid *humanoid_of(const Physique *physique) {
    return &physique->figure.rig->humanoid;
}

/* A bone's place is that of its middle; the last is taken to be as long as the one before it. */
static Column column_of(const Figure *figure, int32_t base, const JointChain *chain, int32_t top) {
    Column column = {.joints = {base}, .count = 1};
    for (int i = 0; i < chain->count; i++) column.joints[column.count++] = chain->joints[i];
    if (top != NO_JOINT) column.joints[column.count++] = top;
    float below = 0;
    for (int i = 1; i < column.count; i++) {
        float lower = figure_distance(figure, column.joints[i - 1], column.joints[i]);
        float own = i + 1 < column.count
                        ? figure_distance(figure, column.joints[i], column.joints[i + 1])
                        : lower;
        column.places[i] = below += (lower + own) / 2;
    }
    for (int i = 1; i < column.count; i++)
        column.places[i] = below > 0 ? column.places[i] / below : 1;
    return column;
}

static Column spine_of(const Physique *physique) {
    const Humanoid *humanoid = humanoid_of(physique);
    return column_of(&physique->figure, humanoid->joints[HUMANOID_HIPS], &humanoid->spine,
                     NO_JOINT);
}

static Column neck_of(const Physique *physique) {
    const Humanoid *humanoid = humanoid_of(physique);
    Column spine = spine_of(physique);
    Column neck = column_of(&physique->figure, spine.joints[spine.count - 1], &humanoid->neck,
                            humanoid->joints[HUMANOID_HEAD]);
    /* The chest's bone is long, and would leave the neck nearly to the head. */
    for (int i = 1; i < neck.count; i++) neck.places[i] = (float)i / (float)(neck.count - 1);
    return neck;
}

static Driver copying(int32_t from, int32_t to, float share) {
    return (Driver){.kind = DRIVER_COPY, .from = from, .to = to, .share = share};
}

/* A spine of any number of bones bends as one of any other does. */
static void drive_column(Driver *by_joint, const Column *target, const Column *source) {
    for (int i = 1; i < target->count; i++) {
        int upper = 0;
        while (upper + 1 < source->count && source->places[upper] < target->places[i]) upper++;
        int lower = upper > 0 ? upper - 1 : 0;
        float span = source->places[upper] - source->places[lower];
        by_joint[target->joints[i]] =
            copying(source->joints[lower], source->joints[upper],
                    span > 0 ? (target->places[i] - source->places[lower]) / span : 1);
    }
}

static Driver standing_in(const Humanoid *target, HumanoidJoint left, Side side) {
    vec3s inward = glms_vec3_scale(MODEL_FORWARD, side == SIDE_LEFT ? -1 : 1);
    if (left == HUMANOID_SHOULDER_L)
        return (Driver){.kind = DRIVER_SHOULDER,
                        .to = target->joints[humanoid_on_side(HUMANOID_UPPER_ARM_L, side)],
                        .posture = rotation_about(inward, -MAX_SHRUG)};
    bool curls = left >= finger_joint(SIDE_LEFT, FINGER_INDEX, 0);
    return (Driver){.kind = DRIVER_FOLLOW,
                    .posture = rotation_about(inward, curls ? RELAXED_CURL : 0)};
}

static void drive_twist_bones(Driver *by_joint, const Figure *figure, Side side) {
    int32_t forearm = figure_joint(figure, HUMANOID_FOREARM_L, side);
    int32_t hand = figure_joint(figure, HUMANOID_HAND_L, side);
    vec3s bone = figure_offset(figure, forearm, hand);
    for (int32_t i = forearm + 1; i < figure->count; i++) {
        if (!figure->joints[i].deforms || !figure_is_under(figure, i, forearm) ||
            figure_is_under(figure, i, hand))
            continue;
        vec3s offset = figure_offset(figure, forearm, i);
        float share = glm_clamp_zo(glms_vec3_dot(offset, bone) / glms_vec3_norm2(bone));
        if (glms_vec3_distance(offset, glms_vec3_scale(bone, share)) <
            MAX_TWIST_BONE_OFFSET * glms_vec3_norm(bone))
            by_joint[i] =
                (Driver){.kind = DRIVER_TWIST, .from = forearm, .to = hand, .share = share};
    }
}

static void drive_side(Driver *by_joint, const Physique *target, const Physique *source,
                       Side side) {
    drive_twist_bones(by_joint, &target->figure, side);
    for (HumanoidJoint left = HUMANOID_THIGH_L; left < HUMANOID_THIGH_R; left++) {
        int32_t joint = figure_joint(&target->figure, left, side);
        int32_t from = figure_joint(&source->figure, left, side);
        if (joint == NO_JOINT) continue;
        by_joint[joint] = from != NO_JOINT ? copying(from, from, 0)
                                           : standing_in(humanoid_of(target), left, side);
    }
}

static versors relative(versors from, versors to) {
    return glms_quat_mul(glms_quat_conjugate(from), to);
}

/* The joints between it and the one above stay as they rest. */
static void place_driver(Driver *driver, const Physique *target) {
    const Figure *figure = &target->figure;
    const FigureJoint *own = &figure->joints[driver->joint];
    versors parent = figure->joints[figure_parent(figure, driver->joint)].rotation;
    /* This differs from no rotation where the joint's own scale mirrors it. */
    versors mirroring = relative(relative(parent, own->rotation),
                                 figure->rig->skeleton.items[driver->joint].rest.rotation);
    driver->after = glms_quat_mul(target->reference[driver->joint], mirroring);
    if (driver->above != NO_JOINT) {
        versors to_reference =
            glms_quat_mul(target->reference[driver->above],
                          glms_quat_conjugate(figure->joints[driver->above].rotation));
        parent = glms_quat_mul(to_reference, parent);
        driver->bone = rotate(to_reference, figure_offset(figure, driver->above, driver->joint));
    }
    driver->before = glms_quat_conjugate(parent);
}

static bool has_driver(const Driver *driver) { return driver->from != NO_JOINT; }

bool drivers_make(Drivers *drivers, const Physique *target, const Physique *source) {
    const Figure *figure = &target->figure;
    if (!array_reserve(drivers, (size_t)figure->count)) return false;
    Driver *by_joint = drivers->items;
    for (int32_t i = 0; i < figure->count; i++) by_joint[i].from = NO_JOINT;
    int32_t hips = humanoid_of(source)->joints[HUMANOID_HIPS];
    by_joint[humanoid_of(target)->joints[HUMANOID_HIPS]] = copying(hips, hips, 0);
    Column columns[] = {spine_of(target), spine_of(source), neck_of(target), neck_of(source)};
    drive_column(by_joint, &columns[0], &columns[1]);
    drive_column(by_joint, &columns[2], &columns[3]);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
        drive_side(by_joint, target, source, side);

    for (int32_t i = 0; i < figure->count; i++) {
        if (!has_driver(&by_joint[i])) continue;
        int32_t above = figure_parent(figure, i);
        while (above != NO_JOINT && !has_driver(&by_joint[above]))
            above = figure_parent(figure, above);
        by_joint[i].joint = i;
        by_joint[i].above = above;
        place_driver(&by_joint[i], target);
    }
    for (int32_t i = 0; i < figure->count; i++)
        if (has_driver(&by_joint[i])) drivers->items[drivers->count++] = by_joint[i];
    return true;
}

static versors source_turn(const Physique *source, const mat4s *matrices, int32_t joint) {
    return glms_quat_mul(matrix_rotation(matrices[joint]),
                         glms_quat_conjugate(source->reference[joint]));
}

/* What a driver adds to the turn that it starts from. */
static versors added_turn(const Driver *driver, const versors *turns) {
    if (driver->kind == DRIVER_FOLLOW) return driver->posture;
    if (driver->kind == DRIVER_SHOULDER) {
        float elevation = rotate(relative(turns[driver->above], turns[driver->to]), MODEL_DOWN).y;
        return glms_quat_nlerp(ROTATION_NONE, driver->posture,
                               glm_smoothstep(SHRUG_START, 1, elevation));
    }
    /* In the reference pose a forearm lies along Y. */
    versors wrist = relative(turns[driver->from], turns[driver->to]);
    return glms_quat_nlerp(ROTATION_NONE, rotation_normalised((versors){{0, wrist.y, 0, wrist.w}}),
                           driver->share);
}

void drivers_run(const Drivers *drivers, const Physique *source, const mat4s *matrices,
                 versors *turns) {
    const Driver *end = drivers->items + drivers->count;
    for (const Driver *driver = drivers->items; driver < end; driver++) {
        if (driver->kind != DRIVER_COPY) continue;
        turns[driver->joint] = source_turn(source, matrices, driver->to);
        if (driver->from != driver->to)
            turns[driver->joint] = glms_quat_nlerp(source_turn(source, matrices, driver->from),
                                                   turns[driver->joint], driver->share);
    }
    for (const Driver *driver = drivers->items; driver < end; driver++)
        if (driver->kind != DRIVER_COPY)
            turns[driver->joint] =
                glms_quat_mul(turns[driver->kind == DRIVER_TWIST ? driver->from : driver->above],
                              added_turn(driver, turns));
}
