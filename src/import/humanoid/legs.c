#include "import/humanoid/legs.h"

#include "math/rotation.h"

/* In lengths of a leg. Between these heights a foot goes from following the ground to following its
 * hip. */
#define PLANTED_HEIGHT 0.05f
#define FREE_HEIGHT 0.35f
#define MAX_HIPS_DROP 0.1f
#define MAX_FLOOR_ERROR 0.06f /* a foot that goes deeper is on its way downstairs */

/* Of a leg's length. A knee snaps as it straightens, so the hips sink rather than take it further
 * than the source's goes. */
#define EASY_REACH 0.995f
#define FULL_REACH 0.9998f

#define MAX_FOOT_EXCESS 1.25f /* its length, over that of the source's when scaled */

#define KNEE_BIAS 0.1f /* toward the front, which decides the way that a straight leg bends */

typedef struct LegGoal {
    vec3s hip, ankle;
    float reach;   /* the furthest apart that those may be */
    float planted; /* from 0 to 1 */
} LegGoal;

LegPair leg_pair_make(const Physique *target, const Physique *source, const Drivers *drivers) {
    LegPair pair = {target, source, .scale = target->leg_length / source->leg_length};
    for (const Driver *driver = drivers->items; driver < drivers->items + drivers->count; driver++)
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++)
            for (int i = 0; i < 3; i++)
                if (driver->joint == figure_joint(&target->figure, HUMANOID_THIGH_L + i, side))
                    pair.bones[side][i] = driver->bone;
    return pair;
}

static vec3s source_position(const LegPair *pair, const mat4s *matrices, HumanoidJoint left,
                             Side side) {
    return matrix_position(matrices[figure_joint(&pair->source->figure, left, side)]);
}

/* A point of the source, scaled about where its ankle stands. */
static vec3s carried_over(const LegPair *pair, vec3s point, Side side) {
    point = glms_vec3_sub(point, pair->source_origin);
    point.y -= pair->source->feet[side].standing_height;
    return vec3_add_scaled(vec3_of(0, -pair->target->feet[side].heel.y, 0), point, pair->scale);
}

/* From the ankle, the point that a foot rolls about: in the target, and in the source when scaled.
 */
typedef struct Pivots {
    vec3s own, other;
} Pivots;

static Pivots pivots_of(const LegPair *pair, versors foot_turn, Side side) {
    const Foot *own = &pair->target->feet[side], *other = &pair->source->feet[side];
    if (rotate(foot_turn, MODEL_FORWARD).y > 0)
        return (Pivots){own->heel, glms_vec3_scale(other->heel, pair->scale)};
    bool toes_bend = figure_joint(&pair->source->figure, HUMANOID_TOE_L, side) != NO_JOINT;
    return (Pivots){toes_bend ? own->ball : own->tip, glms_vec3_scale(other->ball, pair->scale)};
}

/* A foot that is long for its leg rolls less, or its heel would rise to the knee. */
static float roll_share(const LegPair *pair, Side side) {
    const Foot *own = &pair->target->feet[side], *other = &pair->source->feet[side];
    float share = pair->scale * glms_vec3_norm(other->ball) / glms_vec3_norm(own->ball);
    return fminf(MAX_FOOT_EXCESS * share, 1);
}

static float planted_share(const LegPair *pair, vec3s ankle, versors foot_turn, Side side) {
    const Foot *foot = &pair->source->feet[side];
    float lowest = fminf(rotate(foot_turn, foot->heel).y, rotate(foot_turn, foot->ball).y);
    float height = ankle.y - foot->standing_height + lowest - foot->heel.y;
    /* A foot on its side has no heading. */
    float level = glms_vec3_norm2(vec3_flatten(rotate(foot_turn, MODEL_RIGHT), MODEL_UP));
    return glm_smoothstep(0, 0.5f, level) *
           (1 - glm_smoothstep(PLANTED_HEIGHT, FREE_HEIGHT, height / pair->source->leg_length));
}

static float depth_in_floor(const LegPair *pair, vec3s ankle, versors foot_turn, Side side) {
    const Foot *foot = &pair->target->feet[side];
    float heel = rotate(foot_turn, foot->heel).y;
    float ball = rotate(foot_turn, foot->ball).y - (foot->ball.y - foot->heel.y);
    return glm_clamp(-ankle.y - fminf(heel, ball), 0, MAX_FLOOR_ERROR * pair->target->leg_length);
}

/* Corrects the turn of the foot too. */
static LegGoal goal_of(const LegPair *pair, const mat4s *matrices, versors *turns, vec3s hip,
                       Side side) {
    vec3s joints[3];
    for (int i = 0; i < 3; i++)
        joints[i] = source_position(pair, matrices, HUMANOID_THIGH_L + i, side);
    vec3s leg = glms_vec3_sub(joints[2], joints[0]);
    int32_t ankle = figure_joint(&pair->target->figure, HUMANOID_FOOT_L, side);
    int32_t toe = figure_joint(&pair->target->figure, HUMANOID_TOE_L, side);
    versors foot = turns[ankle];
    versors heading = rotation_twisting(MODEL_UP, MODEL_RIGHT, rotate(foot, MODEL_RIGHT));
    float planted = planted_share(pair, joints[2], foot, side);
    turns[ankle] = glms_quat_nlerp(foot, heading, planted * (1 - roll_share(pair, side)));
    if (toe != NO_JOINT && figure_joint(&pair->source->figure, HUMANOID_TOE_L, side) == NO_JOINT)
        turns[toe] = turns[ankle];

    /* The two pivots stay as far apart as when both feet are flat. Wider hips stand wider. */
    Pivots pivots = pivots_of(pair, foot, side);
    float wider = (pair->target->hip_width - pair->scale * pair->source->hip_width) / 2;
    vec3s apart = vec3_add_scaled(glms_vec3_sub(pivots.own, pivots.other), MODEL_RIGHT,
                                  side == SIDE_LEFT ? -wider : wider);
    vec3s pivot = glms_vec3_add(carried_over(pair, joints[2], side),
                                glms_vec3_add(rotate(foot, pivots.other), rotate(heading, apart)));
    vec3s on_ground = glms_vec3_sub(pivot, rotate(turns[ankle], pivots.own));

    if (pair->source->floor_is_estimated)
        on_ground.y += depth_in_floor(pair, on_ground, turns[ankle], side);

    float stretch = glms_vec3_norm(leg) / pair->source->leg_length;
    float length = glms_vec3_norm(pair->bones[side][1]) + glms_vec3_norm(pair->bones[side][2]);
    return (LegGoal){hip,
                     glms_vec3_lerp(vec3_add_scaled(hip, leg, pair->scale), on_ground, planted),
                     length * fminf(fmaxf(stretch, EASY_REACH), FULL_REACH), planted};
}

static float drop_to_reach(const LegGoal *goal) {
    vec3s leg = glms_vec3_sub(goal->ankle, goal->hip);
    float height = sqrtf(fmaxf(glm_pow2(goal->reach) - leg.x * leg.x - leg.z * leg.z, 0));
    return goal->planted * fmaxf(-leg.y - height, 0);
}

static void bend_leg(const LegPair *pair, const LegGoal *goal, versors *turns, Side side) {
    versors *thigh = &turns[figure_joint(&pair->target->figure, HUMANOID_THIGH_L, side)];
    versors *shin = &turns[figure_joint(&pair->target->figure, HUMANOID_SHIN_L, side)];
    vec3s upper = rotate(*thigh, pair->bones[side][1]), lower = rotate(*shin, pair->bones[side][2]);
    float a = glms_vec3_norm(upper), b = glms_vec3_norm(lower);
    vec3s line = glms_vec3_sub(goal->ankle, goal->hip), axis = vec3_unit_or(line, MODEL_DOWN);
    float distance =
        glm_clamp(glms_vec3_norm(line), fabsf(a - b) + (1 - EASY_REACH) * a, goal->reach);

    vec3s front = glms_vec3_cross(rotate(*thigh, MODEL_RIGHT), axis);
    vec3s bent = vec3_flatten(upper, vec3_unit_or(glms_vec3_add(upper, lower), axis));
    vec3s pole =
        vec3_unit_or(vec3_flatten(vec3_add_scaled(bent, front, KNEE_BIAS * a), axis), front);
    float along = (a * a - b * b + distance * distance) / (2 * distance);
    vec3s knee =
        vec3_add_scaled(glms_vec3_scale(axis, along), pole, sqrtf(fmaxf(a * a - along * along, 0)));
    *thigh = glms_quat_mul(rotation_aligning(upper, knee), *thigh);
    *shin = glms_quat_mul(
        rotation_aligning(lower, glms_vec3_sub(glms_vec3_scale(axis, distance), knee)), *shin);
}

vec3s leg_pair_solve(const LegPair *pair, const mat4s *source_matrices, versors *turns) {
    versors hips_turn = turns[figure_joint(&pair->target->figure, HUMANOID_HIPS, SIDE_LEFT)];
    vec3s hips = glms_vec3_zero(), sockets[2];
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        sockets[side] = rotate(hips_turn, pair->bones[side][0]);
        vec3s hip = carried_over(
            pair, source_position(pair, source_matrices, HUMANOID_THIGH_L, side), side);
        hips = vec3_add_scaled(hips, glms_vec3_sub(hip, sockets[side]), 0.5f);
    }
    LegGoal goals[2];
    float drop = 0;
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        goals[side] =
            goal_of(pair, source_matrices, turns, glms_vec3_add(hips, sockets[side]), side);
        drop = fmaxf(drop, drop_to_reach(&goals[side]));
    }
    drop = fminf(drop, MAX_HIPS_DROP * pair->target->leg_length);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        goals[side].hip.y -= drop;
        goals[side].ankle.y -= drop * (1 - goals[side].planted);
        bend_leg(pair, &goals[side], turns, side);
    }
    hips.y -= drop;
    return hips;
}
