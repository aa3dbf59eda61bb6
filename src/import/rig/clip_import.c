#include "import/rig/clip_import.h"

#include "import/humanoid/connect.h"
#include "import/humanoid/map.h"
#include "import/humanoid/retarget.h"
#include "import/humanoid/stand.h"
#include "import/resample.h"
#include "import/rig/joint_match.h"

/* As SkeletonFit measures. Within the first, two files hold the same skeleton. Past the second,
 * rotations of one mean nothing to the other. */
#define MAX_SAME_MISFIT 0.02f
#define MAX_DIRECTION_MISFIT 0.3f

/* A file of clips on its way into a rig. */
typedef struct Transfer {
    Importer *importer, *other;
    const ClipSource *source;
    ForeignClips *foreign;
    JointMatch *matches;
} Transfer;

static bool is_wanted(const Transfer *transfer, const Clip *clip) {
    const Rig *from = &transfer->other->model->rig;
    if (transfer->source->fills_gaps)
        return !rig_find_clip(&transfer->importer->model->rig, clip->name);
    for (const Clip *rival = from->clips.items;
         transfer->source->name && rival < from->clips.items + from->clips.count; rival++)
        if (rival->duration > clip->duration || (rival < clip && rival->duration == clip->duration))
            return false;
    return true;
}

/* An empty clip of the rig, in place of any earlier one of that name. NULL when memory runs out. */
static Clip *make_room(const Transfer *transfer, const Clip *clip) {
    Rig *rig = &transfer->importer->model->rig;
    char *name = memory_strdup(transfer->source->name ? transfer->source->name : clip->name);
    const Clip *earlier = name ? rig_find_clip(rig, name) : NULL;
    size_t place = earlier ? (size_t)(earlier - rig->clips.items) : rig->clips.count;
    if (!name || (!earlier && !array_push(&rig->clips, (Clip){0}))) {
        memory_free(name);
        return NULL;
    }
    ForeignClips *foreign = transfer->foreign;
    for (size_t i = foreign->clips.count; i-- > 0;)
        if (foreign->clips.items[i].place == place)
            foreign->clips.items[i] = foreign->clips.items[--foreign->clips.count];
    clip_free(&rig->clips.items[place]);
    rig->clips.items[place] = (Clip){.name = name};
    return &rig->clips.items[place];
}

/* Moves the tracks that suit the rig. Those that only hold another length of bone do not. */
static bool take_tracks(const Transfer *transfer, const bool *keeps_length, Clip *from, Clip *to) {
    if (!array_reserve(&to->tracks, from->tracks.count)) return false;
    for (Track *track = from->tracks.items; track < from->tracks.items + from->tracks.count;
         track++) {
        const JointMatch *match = &transfer->matches[track->joint];
        if (match->joint == NO_JOINT ||
            (track->path == TRACK_TRANSLATION && keeps_length[track->joint]))
            continue;
        joint_match_convert(match, track);
        to->tracks.items[to->tracks.count++] = *track;
        *track = (Track){0};
    }
    clip_finish(to);
    return true;
}

static bool take_by_name(const Transfer *transfer, SkeletonFit fit) {
    Rig *from = &transfer->other->model->rig;
    bool keeps_length[from->skeleton.count];
    for (int32_t i = 0; i < (int32_t)from->skeleton.count; i++)
        keeps_length[i] =
            fit.lengths + fit.directions > MAX_SAME_MISFIT && !joint_is_moved(from, i);
    for (Clip *clip = from->clips.items; clip < from->clips.items + from->clips.count; clip++) {
        if (!is_wanted(transfer, clip)) continue;
        Clip *own = make_room(transfer, clip);
        if (!own || !take_tracks(transfer, keeps_length, clip, own))
            return import_out_of_memory(transfer->other);
    }
    return true;
}

/* The list takes over the file. */
static bool leave_to_retarget(const Transfer *transfer) {
    ForeignClips *foreign = transfer->foreign;
    const Rig *from = &transfer->other->model->rig;
    for (size_t i = 0; i < from->clips.count; i++) {
        if (!is_wanted(transfer, &from->clips.items[i])) continue;
        const Clip *own = make_room(transfer, &from->clips.items[i]);
        if (!own ||
            !array_push(&foreign->clips,
                        (ForeignClip){foreign->files.count, i,
                                      (size_t)(own - transfer->importer->model->rig.clips.items)}))
            return import_out_of_memory(transfer->other);
    }
    if (!array_push(&foreign->files, *transfer->other))
        return import_out_of_memory(transfer->other);
    *transfer->other = (Importer){0};
    return true;
}

static SkeletonFit match_joints(const Transfer *transfer) {
    const Rig *rig = &transfer->importer->model->rig, *from = &transfer->other->model->rig;
    joints_match(rig, &from->skeleton, transfer->source, transfer->matches);
    return joints_fit(rig, from, transfer->matches);
}

/* Bones along the same axis may yet be rolled differently, which only the same rest pose would
 * show. A file with no meshes is taken to be made for the rig. */
static bool is_same_humanoid(const Transfer *transfer, SkeletonFit fit) {
    const Model *other = transfer->other->model;
    const int32_t *own = transfer->importer->model->rig.humanoid.joints;
    for (HumanoidJoint i = 0; i < HUMANOID_JOINT_COUNT; i++) {
        int32_t theirs = other->rig.humanoid.joints[i];
        if (humanoid_requires(i) && theirs != NO_JOINT && transfer->matches[theirs].joint != own[i])
            return false;
    }
    return fabsf(fit.size - 1) + fit.lengths + fit.directions <= MAX_SAME_MISFIT &&
           !other->is_motion_capture && (fit.rests_alike || other->vertices.count == 0);
}

/* How many joints the clips move, and how many of those the rig has. */
static void count_moved(const Transfer *transfer, size_t *moved, size_t *matched) {
    const Rig *from = &transfer->other->model->rig;
    bool seen[from->skeleton.count];
    for (size_t i = 0; i < from->skeleton.count; i++) seen[i] = false;
    *moved = *matched = 0;
    for (const Clip *clip = from->clips.items; clip < from->clips.items + from->clips.count; clip++)
        for (size_t i = 0; i < clip->tracks.count; i++) {
            int32_t joint = clip->tracks.items[i].joint;
            *moved += !seen[joint];
            *matched += !seen[joint] && transfer->matches[joint].joint != NO_JOINT;
            seen[joint] = true;
        }
}

/* Names that happen to agree, such as "root" and "head", are few on both sides. */
static bool check_fit(const Transfer *transfer, SkeletonFit fit) {
    Importer *importer = transfer->importer, *other = transfer->other;
    size_t moved, matched, bones = 0;
    count_moved(transfer, &moved, &matched);
    for (size_t i = 0; i < importer->model->rig.skeleton.count; i++)
        bones += importer->model->rig.skeleton.items[i].bone;
    if (bones == 0) bones = importer->model->rig.skeleton.count - 1;
    bool are_enough =
        transfer->source->rename_count || 2 * matched >= moved || 2 * matched >= bones;
    if (matched > 0 && are_enough && fit.directions <= MAX_DIRECTION_MISFIT) return true;
    if (importer->model->rig.humanoid.found)
        return humanoid_refuse(other,
                               "its clips are for another skeleton, so it must be retargeted");
    if (other->model->rig.humanoid.found) {
        humanoid_refuse(importer, "it is to play another humanoid's clips");
        other->status = importer->status;
        return false;
    }
    if (matched == 0)
        return import_fail(
            other, GAIT_BAD_VALUE,
            "its clips move no joint that the rig has; give `joints`, a map from its "
            "names to the rig's");
    return import_fail(other, GAIT_BAD_VALUE,
                       "its clips are for another skeleton than the rig's: %s. Only a humanoid's "
                       "clips can be retargeted",
                       are_enough ? "its bones point other ways"
                                  : "few of its joints' names agree");
}

/* A joint that `joints` pairs with one of the rig's stands for the same part of a body. */
static void state_renamed_joints(const Transfer *transfer) {
    const Rig *rig = &transfer->importer->model->rig;
    for (size_t i = 0; i < transfer->source->rename_count; i++) {
        const JointRename *rename = &transfer->source->renames[i];
        for (HumanoidJoint joint = 0; joint < HUMANOID_JOINT_COUNT; joint++)
            if (humanoid_joint(&rig->humanoid, joint) == rig_find_joint(rig, rename->to))
                transfer->other->stated_joints[joint] =
                    skeleton_find(&transfer->other->model->rig.skeleton, rename->from);
    }
}

static bool transfer_clips(const Transfer *transfer) {
    Importer *other = transfer->other;
    Rig *from = &other->model->rig;
    state_renamed_joints(transfer);
    if (!humanoid_map(other, transfer->source->humanoid)) return false;
    SkeletonFit fit = match_joints(transfer);
    if (from->humanoid.found && transfer->importer->model->rig.humanoid.found)
        return is_same_humanoid(transfer, fit) ? take_by_name(transfer, fit)
                                               : leave_to_retarget(transfer);
    if (!check_fit(transfer, fit)) return false;
    if (fabsf(fit.size - 1) > MAX_SAME_MISFIT) {
        Transform *top = &from->skeleton.items[0].rest;
        top->scale = glms_vec3_scale(top->scale, fit.size);
        fit = match_joints(transfer);
    }
    return take_by_name(transfer, fit);
}

static bool check_file(Importer *other, const ClipSource *source) {
    const Rig *from = &other->model->rig;
    if (from->clips.count == 0) return import_fail(other, GAIT_BAD_DATA, "it has no clips");
    if (from->skeleton.count > SKELETON_MAX_JOINTS)
        return import_fail(other, GAIT_TOO_LARGE, "it has more nodes than a rig may have");
    int32_t unused;
    for (size_t i = 0; i < source->rename_count; i++)
        if (!import_find_joint(other, source->renames[i].from, &unused)) return false;
    return true;
}

bool import_clips(Importer *importer, const ClipSource *source, ForeignClips *foreign) {
    int32_t unused;
    for (size_t i = 0; i < source->rename_count; i++)
        if (!import_find_joint(importer, source->renames[i].to, &unused)) return false;
    if (source->fills_gaps && !importer->model->rig.humanoid.found)
        return humanoid_refuse(importer, "its animator plays the shipped humanoid's clips");
    Importer other = {.files = importer->files,
                      .path = source->path,
                      .message = importer->message,
                      .capacity = importer->capacity};
    if (import_read(&other) && check_file(&other, source)) {
        Transfer transfer = {importer, &other, source, foreign,
                             memory_calloc(other.model->rig.skeleton.count, sizeof(JointMatch))};
        if (transfer.matches)
            transfer_clips(&transfer);
        else
            import_out_of_memory(&other);
        memory_free(transfer.matches);
    }
    importer->status = import_finish(&other, NULL);
    return importer->status == GAIT_OK;
}

static bool retarget_file(Importer *importer, const Physique *physique, ForeignClips *foreign,
                          size_t file) {
    Importer *other = &foreign->files.items[file];
    import_face_forward(other, 0, 1);
    if (!import_check_frames(other) || !humanoid_connect(other) ||
        !humanoid_turn_forward(other, true)) {
        importer->status = other->status;
        return false;
    }
    Retargeter retargeter;
    bool done = retargeter_open(&retargeter, physique, other) || import_out_of_memory(importer);
    for (const ForeignClip *clip = foreign->clips.items;
         done && clip < foreign->clips.items + foreign->clips.count; clip++) {
        if (clip->file != file) continue;
        Clip *own = &importer->model->rig.clips.items[clip->place];
        done = retarget_clip(&retargeter, &other->model->rig.clips.items[clip->clip], own)
                   ? import_check_tracks(importer, own)
                   : import_out_of_memory(importer);
    }
    retargeter_close(&retargeter);
    return done;
}

bool import_foreign_clips(Importer *importer, const Physique *physique, ForeignClips *foreign) {
    for (size_t file = 0; file < foreign->files.count; file++)
        if (!retarget_file(importer, physique, foreign, file)) return false;
    return true;
}

void foreign_clips_free(ForeignClips *foreign) {
    for (size_t i = 0; i < foreign->files.count; i++) import_finish(&foreign->files.items[i], NULL);
    memory_free(foreign->files.items);
    memory_free(foreign->clips.items);
}
