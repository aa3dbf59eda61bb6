#include "animation/legs/foot_contact.h"

#include "animation/ik/two_bone_ik.h"

/* Seconds. After a longer gap the last frame says nothing of this one. */
#define MAX_FRAME_GAP 0.26

/* As fractions of the leg's length. */
#define CLEARANCE 0.015f /* of a foot that moves; one that its clip has lower is on the ground */
#define MAX_DEPTH 0.3f   /* a foot that is deeper is beside a ledge, and not in its top */
#define MAX_STRAY 0.3f   /* of a planted foot from where its clip has it */
#define MAX_SPAN 0.995f  /* a knee that locks snaps */

/* Leg lengths a second. A faster foot would stray too far at once, and only skims the ground. */
#define MAX_LANDING_SPEED 3.0f
#define RETURN_SPEED 3.0f /* of a lifted foot, back to its clip */

/* As tangents of half an angle: how far a planted foot may be twisted from its clip, which is 60°,
 * and how much of that a lifted one undoes in a second. */
#define MAX_TWIST 0.58f
#define UNTWIST_SPEED 6.0f

#define RETURN_HEIGHT 0.25f /* of a foot on its way back, for each metre that is left */

/* Metres. Skin that follows the shin moves as the knee bends, so the leg is solved again. */
#define MAX_ERROR 2e-5f
#define MAX_PASSES 4

/* The plane under a sole. */
typedef struct Surface {
    Vec3A normal;
    int32_t support; /* the point of the sole that is nearest to it */
    float height;    /* of that point; infinite over a drop */
    bool moves;      /* other than with the character's carrier */
} Surface;

typedef struct ContactFrame {
    const LegInput *input;
    ModelPose *pose;
    bool fresh; /* there is no last frame to follow on from */
    float dt;
    /* What takes a point of the ground from the character's last frame into this one. */
    QuatA turn;
    Vec3A shift;
} ContactFrame;

static void read_sole(const Sole *sole, ModelPose *pose, PosedSole *posed) {
    for (int i = 0; i < sole->joint_count; i++)
        memcpy(posed->joints[i], model_pose_numbers(pose, sole->joints[i]), sizeof(mat4s));
}

/* The nearest of the ground under three points of the sole: the foremost, the rearmost and the
 * lowest. A foot that comes to an edge meets it with one of those. */
static Surface find_surface(const LegInput *input, const Leg *leg, const PosedSole *posed,
                            Vec3A shift) {
    Vec3A points[SOLE_MAX_POINTS], first = sole_point(&leg->sole, posed, 0);
    Vec3A ends[] = {first, first, first};
    for (int32_t i = 0; i < SOLE_MAX_POINTS; i++) {
        Vec3A point = points[i] = sole_point(&leg->sole, posed, i);
        if (point[Z] < ends[0][Z]) ends[0] = point;
        if (point[Z] > ends[1][Z]) ends[1] = point;
        if (point[Y] < ends[2][Y]) ends[2] = point;
    }
    FootGround ground = input->ground;
    ground.reach = ground.one_way_reach = MAX_DEPTH * leg->length;
    Surface nearest = {.normal = UP, .height = INFINITY};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        GroundSample sample = ground_sample(&ground, quata_rotate(input->tilt, ends[end] + shift));
        Vec3A on_ground = quata_unrotate(input->tilt, sample.point);
        Vec3A normal = quata_unrotate(input->tilt, sample.normal);
        for (int32_t i = 0; sample.found && i < SOLE_MAX_POINTS; i++) {
            float height = vec3a_dot(points[i] - on_ground, normal);
            if (height < nearest.height) nearest = (Surface){normal, i, height, sample.moves};
        }
    }
    return nearest;
}

static TwoBone bones_of(const Leg *leg) { return (TwoBone){leg->hip, leg->knee, leg->ankle}; }

/* A leg that its clip has straighter than MAX_SPAN may take half of what is left. */
static bool can_reach(const Leg *leg, ModelPose *pose, Vec3A offset) {
    Vec3A span = model_pose_point(pose, leg->ankle) - model_pose_point(pose, leg->hip);
    float full = two_bone_reach(pose, bones_of(leg)).full;
    return vec3a_length(span + offset) <= glm_max(MAX_SPAN * full, (vec3a_length(span) + full) / 2);
}

static QuatA rotation_of(Vec3A twist) { return float4_normalize(twist + QUATA_NONE); }

static bool is_zero(FootOffset offset) {
    return vec3a_length2(offset.shift) + vec3a_length2(offset.twist) == 0;
}

static Vec3A ankle_of(const PosedSole *posed) { return vec3a_load(&posed->joints[0][W]); }

/* Where a point of the sole is, once the foot has an offset. */
static Vec3A moved_point(const Leg *leg, const PosedSole *posed, int32_t point, FootOffset offset) {
    Vec3A ankle = ankle_of(posed), lever = sole_point(&leg->sole, posed, point) - ankle;
    return ankle + offset.shift + quata_rotate(rotation_of(offset.twist), lever);
}

/* What gives a sole the heading that it was last drawn with. One that is on its side has none. */
static Vec3A twist_to_hold(const ContactFrame *frame, const Leg *leg, const PosedSole *last,
                           const PosedSole *posed, Vec3A normal) {
    Vec3A right = float4_of(leg->sole.right);
    Vec3A from = vec3a_flatten(vec3a_transform(posed->joints[0], right), normal);
    Vec3A to =
        vec3a_flatten(quata_rotate(frame->turn, vec3a_transform(last->joints[0], right)), normal);
    float scale = vec3a_length(from) * vec3a_length(to) + vec3a_dot(from, to);
    return vec3a_cross(from, to) * (scale > 0 ? 1 / scale : 0);
}

/* Gives the offset that keeps the support where it was last drawn, if the foot is to be planted. */
static bool plant(const ContactFrame *frame, const Leg *leg, const SoleContact *last,
                  const PosedSole *posed, const Surface *surface, FootOffset *offset) {
    if (frame->fresh || surface->moves || !(surface->height < CLEARANCE * leg->length))
        return false;
    FootOffset held = {.twist = twist_to_hold(frame, leg, &last->sole, posed, surface->normal)};
    Vec3A was = quata_rotate(frame->turn, sole_point(&leg->sole, &last->sole, surface->support));
    Vec3A stray = vec3a_flatten(
        was + frame->shift - moved_point(leg, posed, surface->support, held), surface->normal);
    held.shift = stray - surface->normal * surface->height;
    *offset = held;
    float max = last->is_down ? MAX_STRAY : glm_min(MAX_LANDING_SPEED * frame->dt, MAX_STRAY);
    return vec3a_length(stray) <= max * leg->length && vec3a_length(held.twist) <= MAX_TWIST &&
           can_reach(leg, frame->pose, held.shift);
}

/* The offset of a foot that is not planted: on its way back to the clip, and clear of the ground.
 */
static FootOffset lift(const ContactFrame *frame, const Leg *leg, FootOffset last,
                       const Surface *surface, ContactMode mode) {
    float step = RETURN_SPEED * leg->length * frame->dt;
    Vec3A stray = vec3a_flatten(last.shift, surface->normal);
    FootOffset left = {stray - vec3a_no_longer_than(stray, step),
                       last.twist - vec3a_no_longer_than(last.twist, UNTWIST_SPEED * frame->dt)};
    float raised = vec3a_dot(last.shift, surface->normal), height = glm_max(raised - step, 0);
    if (mode == CONTACT_FREE || !is_zero(left)) {
        float arc = glm_min(RETURN_HEIGHT * vec3a_length(left.shift),
                            glm_max(raised + surface->height, 0) + step);
        height = glm_max(height, CLEARANCE * leg->length + arc - surface->height);
    }
    left.shift += surface->normal * height;
    return left;
}

/* It is exact at one point of the sole, and leaves the sole as it then is in `posed`. */
static void move_foot(const Leg *leg, ModelPose *pose, int32_t point, FootOffset offset,
                      PosedSole *posed) {
    Vec3A wanted = moved_point(leg, posed, point, offset);
    for (int pass = 0; pass < MAX_PASSES && !is_zero(offset); pass++) {
        QuatA twist = rotation_of(offset.twist);
        two_bone_solve(pose, bones_of(leg),
                       &(TwoBoneGoal){ankle_of(posed) + offset.shift,
                                      model_pose_vector(pose, leg->hip, leg->bend), twist, twist});
        read_sole(&leg->sole, pose, posed);
        offset = (FootOffset){.shift = wanted - sole_point(&leg->sole, posed, point)};
        if (vec3a_length(offset.shift) < MAX_ERROR) break;
    }
}

static void update_foot(const ContactFrame *frame, const Leg *leg, ContactMode mode,
                        SoleContact *contact) {
    FootOffset last = frame->fresh ? (FootOffset){0} : contact->offset;
    PosedSole posed = {0};
    read_sole(&leg->sole, frame->pose, &posed);
    Surface surface = find_surface(frame->input, leg, &posed, last.shift);
    /* A frame that is drawn twice is drawn the same. */
    if (frame->fresh || frame->dt > 0) {
        bool is_planted =
            mode == CONTACT_FREE && plant(frame, leg, contact, &posed, &surface, &contact->offset);
        if (!is_planted) contact->offset = lift(frame, leg, last, &surface, mode);
        contact->is_down = is_planted || (mode == CONTACT_PLANTED && is_zero(contact->offset));
    }
    move_foot(leg, frame->pose, surface.support, contact->offset, &posed);
    contact->sole = posed;
}

void foot_contacts_apply(GroundContacts *state, const Animator *animator, const LegInput *input,
                         const ContactMode *modes, ModelPose *pose) {
    QuatA rotation = quata_mul(quata_of(input->relative.rotation), input->tilt);
    double elapsed = input->time - state->time;
    ContactFrame frame = {.input = input, .pose = pose};
    frame.fresh = !state->started || elapsed < 0 || elapsed > MAX_FRAME_GAP ||
                  state->carrier != input->ground.carrier;
    if (!frame.fresh) {
        Vec3A back = float4_of(point_offset(input->relative.position, state->relative.position));
        frame.dt = (float)elapsed;
        frame.turn = quata_mul(quata_conjugate(rotation), quata_of(state->relative.rotation));
        frame.shift =
            quata_unrotate(rotation, back) + quata_unrotate(input->tilt, input->drift) * frame.dt;
    }
    state->has_offsets = false;
    for (int i = 0; i < animator->leg_count; i++) {
        update_foot(&frame, &animator->legs[i], modes[i], &state->feet[i]);
        state->has_offsets |= !is_zero(state->feet[i].offset);
    }
    state->started = true;
    state->time = input->time;
    state->carrier = input->ground.carrier;
    state->relative = (Pose){input->relative.position, quata_to_versors(rotation)};
}
