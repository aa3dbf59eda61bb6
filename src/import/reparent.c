#include "import/reparent.h"

#include "import/resample.h"

typedef struct Reparenting {
    Rig *rig;
    const int32_t *parents;
    Transform *pose;
    mat4s *matrices;
} Reparenting;

static bool is_moved(const Reparenting *work, int32_t joint) {
    return work->parents[joint] != work->rig->skeleton.items[joint].parent;
}

/* A parent that a clip scales to nothing hides the joint, wherever it is. */
static Transform under_new_parent(const Reparenting *work, int32_t joint) {
    mat4s parent = work->matrices[work->parents[joint]];
    if (!isnormal(glms_mat4_det(parent))) return transform_identity();
    return transform_from_matrix(glms_mat4_mul(glms_mat4_inv(parent), work->matrices[joint]));
}

static bool bake_moved_joints(const Reparenting *work, const Clip *clip, Clip *baked) {
    const Skeleton *skeleton = &work->rig->skeleton;
    size_t frames = clip_frame_count(clip);
    for (int32_t joint = 0; joint < (int32_t)skeleton->count; joint++)
        for (TrackPath path = 0; is_moved(work, joint) && path <= TRACK_SCALE; path++)
            if (!clip_add_frames(baked, joint, path, clip, frames)) return false;
    for (size_t frame = 0; frame < frames && baked->tracks.count; frame++) {
        clip_sample(clip, skeleton, clip_frame_time(clip, frame, frames), work->pose);
        skeleton_matrices(skeleton, work->pose, work->matrices);
        Transform local = transform_identity();
        for (size_t i = 0; i < baked->tracks.count; i++) {
            Track *track = &baked->tracks.items[i];
            if (track->path == TRACK_TRANSLATION) local = under_new_parent(work, track->joint);
            track_set_key(track, frame, &local);
        }
    }
    return true;
}

static bool rewrite_clip(const Reparenting *work, Clip *clip) {
    Clip baked = {0};
    if (!bake_moved_joints(work, clip, &baked) ||
        !array_reserve(&clip->tracks, clip->tracks.count + baked.tracks.count)) {
        clip_free(&baked);
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        if (is_moved(work, clip->tracks.items[i].joint))
            track_free(&clip->tracks.items[i]);
        else
            clip->tracks.items[kept++] = clip->tracks.items[i];
    }
    for (size_t i = 0; i < baked.tracks.count; i++) {
        track_shrink(&baked.tracks.items[i]);
        clip->tracks.items[kept++] = baked.tracks.items[i];
    }
    clip->tracks.count = kept;
    memory_free(baked.tracks.items);
    return true;
}

/* Each joint keeps its place unless an ancestor comes later, which is then brought before it. */
static void number_joints(const Skeleton *skeleton, int32_t *numbers) {
    const Joint *joints = skeleton->items;
    int32_t count = (int32_t)skeleton->count, next = 0;
    for (int32_t i = 0; i < count; i++) numbers[i] = NO_JOINT;
    for (int32_t i = 0; i < count; i++) {
        int32_t waiting = 0;
        for (int32_t up = i; up != NO_JOINT && numbers[up] == NO_JOINT; up = joints[up].parent)
            waiting++;
        next += waiting;
        for (int32_t up = i, place = 1; place <= waiting; up = joints[up].parent, place++)
            numbers[up] = next - place;
    }
}

static void renumber(Model *model, const int32_t *numbers) {
    Rig *rig = &model->rig;
    rig->root = numbers[rig->root];
    for (int i = 0; i < HUMANOID_JOINT_COUNT; i++)
        if (humanoid_joint(&rig->humanoid, i) != NO_JOINT)
            rig->humanoid.joints[i] = numbers[rig->humanoid.joints[i]];
    JointChain *chains[] = {&rig->humanoid.spine, &rig->humanoid.neck};
    for (size_t i = 0; i < COUNT_OF(chains); i++)
        for (int k = 0; k < chains[i]->count; k++)
            chains[i]->joints[k] = numbers[chains[i]->joints[k]];
    for (size_t i = 0; i < model->parts.count; i++)
        model->parts.items[i].node = numbers[model->parts.items[i].node];
    for (size_t i = 0; i < model->bindings.count; i++)
        model->bindings.items[i].joint = numbers[model->bindings.items[i].joint];
    for (Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++) {
        for (size_t i = 0; i < clip->tracks.count; i++)
            clip->tracks.items[i].joint = numbers[clip->tracks.items[i].joint];
        /* Its length stands, though the tracks that gave it may now have one key. */
        float start = clip->start;
        clip_finish(clip);
        clip->start = start;
    }
}

bool import_sort_joints(Importer *importer) {
    Skeleton *skeleton = &importer->model->rig.skeleton;
    int32_t numbers[skeleton->count];
    Joint *joints = memory_alloc(skeleton->count * sizeof(Joint));
    if (!joints) return import_out_of_memory(importer);
    number_joints(skeleton, numbers);
    for (size_t i = 0; i < skeleton->count; i++) {
        Joint *joint = &joints[numbers[i]];
        *joint = skeleton->items[i];
        if (i > 0) joint->parent = numbers[joint->parent];
    }
    memory_free(skeleton->items);
    *skeleton = (Skeleton){joints, skeleton->count, skeleton->count};
    renumber(importer->model, numbers);
    return true;
}

static bool move_joints(const Reparenting *work) {
    Rig *rig = work->rig;
    for (Clip *clip = rig->clips.items; clip < rig->clips.items + rig->clips.count; clip++)
        if (clip->tracks.count && !rewrite_clip(work, clip)) return false;
    skeleton_matrices(&rig->skeleton, NULL, work->matrices);
    for (int32_t i = 0; i < (int32_t)rig->skeleton.count; i++) {
        if (!is_moved(work, i)) continue;
        rig->skeleton.items[i].rest = under_new_parent(work, i);
        rig->skeleton.items[i].parent = work->parents[i];
    }
    return true;
}

bool import_reparent(Importer *importer, const int32_t *parents) {
    Rig *rig = &importer->model->rig;
    Reparenting work = {rig, parents, NULL, NULL};
    bool any = false;
    for (int32_t i = 0; i < (int32_t)rig->skeleton.count; i++) any |= is_moved(&work, i);
    if (!any) return true;
    if (!import_check_frames(importer)) return false;
    work.pose = memory_alloc(rig->skeleton.count * sizeof(Transform));
    work.matrices = memory_alloc(rig->skeleton.count * sizeof(mat4s));
    bool done = work.pose && work.matrices && move_joints(&work);
    memory_free(work.pose);
    memory_free(work.matrices);
    return done ? import_sort_joints(importer) : import_out_of_memory(importer);
}
