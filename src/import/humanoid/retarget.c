#include "import/humanoid/retarget.h"

#include "import/resample.h"
#include "math/rotation.h"

/* In lengths of a leg. */
#define MAX_GROUND_ROOT_HEIGHT 0.25f
#define MIN_ROOT_TRAVEL 0.02f
#define MIN_HIPS_TRAVEL 1.3f  /* a fall to the floor goes less far */
#define MAX_START_OFFSET 1.0f /* a clip that starts further out was not made at the origin */

#define MAX_ADDED_SPLAY 20 /* degrees */

/* The tracks of a new clip, which one for each driver's rotation follows. */
enum { ROOT_TRANSLATION, ROOT_ROTATION, HIPS_TRANSLATION, FIRST_DRIVER_TRACK };

static vec3s position_at(const Rig *rig, const Clip *clip, int32_t joint, float time) {
    return matrix_position(clip_joint_matrix(clip, &rig->skeleton, joint, time));
}

/* The furthest that any clip leaves a joint from where it found it. */
static float travel_of(const Rig *rig, int32_t joint) {
    float furthest = 0;
    for (const Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++)
        furthest =
            fmaxf(furthest, glms_vec3_distance(position_at(rig, clip, joint, clip->start),
                                               position_at(rig, clip, joint, clip->duration)));
    return furthest;
}

/* A root that no clip moves counts for nothing, if the hips walk away from it. */
static int32_t find_ground_root(const Physique *source) {
    const Figure *figure = &source->figure;
    int32_t root = figure->rig->root, hips = figure_joint(figure, HUMANOID_HIPS, SIDE_LEFT);
    float leg = source->leg_length;
    if (root == hips || !figure_is_under(figure, hips, root) ||
        figure->joints[root].position.y > MAX_GROUND_ROOT_HEIGHT * leg)
        return NO_JOINT;
    if (travel_of(figure->rig, root) > MIN_ROOT_TRAVEL * leg) return root;
    return travel_of(figure->rig, hips) > MIN_HIPS_TRAVEL * leg ? NO_JOINT : root;
}

bool retargeter_open(Retargeter *retargeter, const Physique *target, const Importer *source) {
    *retargeter =
        (Retargeter){.target = target, .is_motion_capture = source->model->is_motion_capture};
    if (!physique_measure(&retargeter->source, source) ||
        !drivers_make(&retargeter->drivers, target, &retargeter->source))
        return false;
    retargeter->ground_root = find_ground_root(&retargeter->source);
    retargeter->legs = leg_pair_make(target, &retargeter->source, &retargeter->drivers);
    return true;
}

void retargeter_close(Retargeter *retargeter) {
    physique_free(&retargeter->source);
    memory_free(retargeter->drivers.items);
}

static vec3s origin_of(const Retargeter *retargeter, const Clip *clip) {
    const Figure *figure = &retargeter->source.figure;
    int32_t root = retargeter->ground_root;
    if (root == NO_JOINT) root = figure_joint(figure, HUMANOID_HIPS, SIDE_LEFT);
    vec3s start = vec3_flatten(position_at(figure->rig, clip, root, clip->start), MODEL_UP);
    bool is_elsewhere = retargeter->is_motion_capture ||
                        glms_vec3_norm(start) > MAX_START_OFFSET * retargeter->source.leg_length;
    return is_elsewhere ? start : glms_vec3_zero();
}

/* Where the target's origin has travelled to. It only turns about the vertical. */
static Transform travel_at(const Retargeter *retargeter, const mat4s *matrices) {
    Transform travel = transform_identity();
    if (retargeter->ground_root == NO_JOINT) return travel;
    const FigureJoint *rest = &retargeter->source.figure.joints[retargeter->ground_root];
    mat4s root = matrices[retargeter->ground_root];
    versors turn = glms_quat_mul(matrix_rotation(root), glms_quat_conjugate(rest->rotation));
    travel.rotation = rotation_normalised((versors){{0, turn.y, 0, turn.w}});
    vec3s moved = glms_vec3_sub(matrix_position(root), retargeter->legs.source_origin);
    moved.y -= rest->position.y;
    travel.translation = glms_vec3_scale(moved, retargeter->legs.scale);
    return travel;
}

/* An arm that hangs beside a wider body than the source's hangs further out. */
static void splay_arms(const Retargeter *retargeter, versors *turns) {
    const Figure *figure = &retargeter->target->figure;
    const Drivers *drivers = &retargeter->drivers;
    float splay =
        fminf(retargeter->target->arm_splay - retargeter->source.arm_splay, MAX_ADDED_SPLAY);
    versors hips = turns[drivers->items[0].joint];
    for (Side side = SIDE_LEFT; splay > 0 && side <= SIDE_RIGHT; side++) {
        int32_t arm = figure_joint(figure, HUMANOID_UPPER_ARM_L, side);
        float hanging = fmaxf(unrotate(hips, rotate(turns[arm], MODEL_UP)).y, 0);
        versors outward = rotation_about(rotate(hips, MODEL_FORWARD),
                                         (side == SIDE_LEFT ? splay : -splay) * hanging * hanging);
        for (size_t i = 0; i < drivers->count; i++)
            if (figure_is_under(figure, drivers->items[i].joint, arm))
                turns[drivers->items[i].joint] =
                    glms_quat_mul(outward, turns[drivers->items[i].joint]);
    }
}

static void set_frame(const Retargeter *retargeter, const mat4s *matrices, Track *tracks,
                      size_t frame) {
    const Figure *target = &retargeter->target->figure;
    const Drivers *drivers = &retargeter->drivers;
    versors turns[target->count];
    drivers_run(drivers, &retargeter->source, matrices, turns);
    splay_arms(retargeter, turns);
    vec3s hips = leg_pair_solve(&retargeter->legs, matrices, turns);

    Transform travel = travel_at(retargeter, matrices), key = travel;
    key.rotation = glms_quat_mul(travel.rotation, target->rig->skeleton.items[0].rest.rotation);
    track_set_key(&tracks[ROOT_TRANSLATION], frame, &key);
    track_set_key(&tracks[ROOT_ROTATION], frame, &key);
    mat4s parent = target->matrices[figure_parent(target, drivers->items[0].joint)];
    key.translation = transform_point(
        glms_mat4_inv(parent), unrotate(travel.rotation, glms_vec3_sub(hips, travel.translation)));
    track_set_key(&tracks[HIPS_TRANSLATION], frame, &key);

    for (size_t i = 0; i < drivers->count; i++) {
        const Driver *driver = &drivers->items[i];
        versors above = driver->above == NO_JOINT ? travel.rotation : turns[driver->above];
        versors turn = glms_quat_mul(glms_quat_conjugate(above), turns[driver->joint]);
        key.rotation =
            rotation_normalised(glms_quat_mul(glms_quat_mul(driver->before, turn), driver->after));
        track_set_key(&tracks[FIRST_DRIVER_TRACK + i], frame, &key);
    }
}

static bool add_tracks(const Drivers *drivers, const Clip *clip, size_t frames, Clip *out) {
    bool added = clip_add_frames(out, 0, TRACK_TRANSLATION, clip, frames) &&
                 clip_add_frames(out, 0, TRACK_ROTATION, clip, frames) &&
                 clip_add_frames(out, drivers->items[0].joint, TRACK_TRANSLATION, clip, frames);
    for (size_t i = 0; added && i < drivers->count; i++)
        added = clip_add_frames(out, drivers->items[i].joint, TRACK_ROTATION, clip, frames);
    return added;
}

bool retarget_clip(Retargeter *retargeter, const Clip *clip, Clip *out) {
    const Skeleton *skeleton = &retargeter->source.figure.rig->skeleton;
    size_t frames = clip_frame_count(clip);
    if (!add_tracks(&retargeter->drivers, clip, frames, out)) return false;
    retargeter->legs.source_origin = origin_of(retargeter, clip);
    Transform *pose = retargeter->source.figure.pose;
    mat4s *matrices = retargeter->source.figure.matrices;
    for (size_t frame = 0; frame < frames; frame++) {
        clip_sample(clip, skeleton, clip_frame_time(clip, frame, frames), pose);
        skeleton_matrices(skeleton, pose, matrices);
        set_frame(retargeter, matrices, out->tracks.items, frame);
    }
    for (size_t i = 0; i < out->tracks.count; i++) track_shrink(&out->tracks.items[i]);
    clip_finish(out);
    out->start = clip->start;
    out->duration = clip->duration;
    out->has_root = true;
    out->root = retargeter->ground_root == NO_JOINT ? retargeter->drivers.items[0].joint : 0;
    return true;
}
