#include "animation/legs/foot_contact.h"

#include "animation/ik/two_bone_ik.h"

/* Seconds. After a longer gap the last frame says nothing of this one. */
#define MAX_FRAME_GAP 0.26

/* As fractions of the leg's length. */
#define CLEARANCE 0.012f /* of a foot that moves; one that its clip has lower is on the ground */
#define MAX_DEPTH 0.3f   /* a foot that is deeper is beside a ledge, and not in its top */
#define MAX_STRAY 0.3f   /* of a planted foot from where its clip has it */
#define MAX_SPAN 0.995f  /* a knee that locks snaps */

/* Leg lengths a second. A faster foot would stray too far at once, and only skims the ground. */
#define MAX_LANDING_SPEED 3.0f
#define RETURN_SPEED 3.0f /* of a lifted foot, back to its clip */

/* The cosine between the wall that is held and a surface, for that to be part of it: 60°. */
#define MIN_WALL_COSINE 0.5f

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
    Vec3A wall;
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

/* Makes `nearest` the plane of a sample, if the points of a sole are nearer to that. */
static void consider(Surface *nearest, GroundSample sample, QuatA tilt, const Vec3A *points) {
    Vec3A on_plane = quata_unrotate(tilt, sample.point),
          normal = quata_unrotate(tilt, sample.normal);
    for (int32_t i = 0; sample.found && i < SOLE_MAX_POINTS; i++) {
        float height = vec3a_dot(points[i] - on_plane, normal);
        if (height < nearest->height) *nearest = (Surface){normal, i, height, sample.moves};
    }
}

static Vec3A furthest(const Vec3A *points, Vec3A direction) {
    const Vec3A *best = points;
    for (const Vec3A *at = points; at < points + SOLE_MAX_POINTS; at++)
        if (vec3a_dot(*at - *best, direction) > 0) best = at;
    return *best;
}

/* The ground under the foremost, the rearmost or the lowest point of the sole: a foot that comes to
 * an edge meets it with one of those. Unless it is on that, the wall beside it too. */
static Surface find_surface(const ContactFrame *frame, const Leg *leg, const PosedSole *posed,
                            Vec3A shift) {
    Vec3A points[SOLE_MAX_POINTS], directions[] = {{0, 0, -1}, {0, 0, 1}, {0, -1, 0}};
    for (int32_t i = 0; i < SOLE_MAX_POINTS; i++) points[i] = sole_point(&leg->sole, posed, i);
    QuatA tilt = frame->input->tilt;
    FootGround ground = frame->input->ground;
    ground.reach = ground.one_way_reach = MAX_DEPTH * leg->length;
    Surface nearest = {.normal = UP, .height = INFINITY};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        Vec3A end = quata_rotate(tilt, furthest(points, directions[i]) + shift);
        consider(&nearest, ground_sample(&ground, end), tilt, points);
    }
    if (nearest.height < CLEARANCE * leg->length || vec3a_length2(frame->wall) == 0) return nearest;
    /* The ray starts level with the character's axis, which is never in the wall. */
    Vec3A end = quata_rotate(tilt, furthest(points, -frame->wall) + shift);
    Vec3A out = quata_rotate(tilt, frame->wall);
    GroundSample wall = ground_cast(&ground, vec3a_flatten(end, out), end - out * ground.reach);
    wall.found &= vec3a_dot(wall.normal, out) > MIN_WALL_COSINE;
    consider(&nearest, wall, tilt, points);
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

/* Which of a sole's joints carries most of a point: the toe's, when the heel is up. */
static int joint_under(const Sole *sole, int32_t point) {
    int heaviest = 0;
    for (int i = 1; i < sole->joint_count; i++)
        if (sole->shares[i].w[point] > sole->shares[heaviest].w[point]) heaviest = i;
    return heaviest;
}

/* What undoes a joint's spin about the normal since it was last drawn: the best fit for its axes.
 */
static Vec3A twist_to_hold(const ContactFrame *frame, const Float4 *last, const Float4 *posed,
                           Vec3A normal) {
    Vec3A sine = VEC3A_ZERO;
    float cosine = 0;
    for (int axis = X; axis <= Z; axis++) {
        Vec3A from = vec3a_flatten(posed[axis], normal);
        Vec3A to = vec3a_flatten(quata_rotate(frame->turn, last[axis]), normal);
        sine += vec3a_cross(from, to);
        cosine += vec3a_dot(from, to);
    }
    return sine / glm_max(sqrtf(vec3a_length2(sine) + cosine * cosine) + cosine, FLT_MIN);
}

/* Gives the offset that keeps the support where it was last drawn, if the foot is to be planted. */
static bool plant(const ContactFrame *frame, const Leg *leg, const SoleContact *last,
                  const PosedSole *posed, const Surface *surface, FootOffset *offset) {
    if (frame->fresh || surface->moves || !(surface->height < CLEARANCE * leg->length))
        return false;
    int joint = joint_under(&leg->sole, surface->support);
    FootOffset held = {.twist = twist_to_hold(frame, last->sole.joints[joint], posed->joints[joint],
                                              surface->normal)};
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
    Surface surface = find_surface(frame, leg, &posed, last.shift);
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
                         const ContactMode *modes, Vec3A wall, ModelPose *pose) {
    QuatA rotation = quata_mul(quata_of(input->relative.rotation), input->tilt);
    double elapsed = input->time - state->time;
    ContactFrame frame = {.input = input, .wall = wall, .pose = pose};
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
