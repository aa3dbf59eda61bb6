#include "net/trajectory.h"

#include "math/exact.h"
#include "world/interpolation.h"

/* A guess is carried on for so many ticks at most, and until it may be so many metres or degrees
 * out. Beyond that, as for a body that shakes, it is worse than standing still. */
#define MAX_HORIZON 60
#define MAX_MOVE_ERROR 0.1f
#define MAX_TURN_ERROR 5.0f
/* Motion is smooth where each difference is less than this fraction of the one before. */
#define SMOOTH_RATIO 0.5f
#define MAX_TERM 1e5

enum { SENT_TERMS = TREND_TERMS - 1, IS_TURNED = 1 << 2 * SENT_TERMS };

vec3s rotation_vector(versors from, versors to) {
    if (rotations_equal(from, to)) return glms_vec3_zero();
    versors turn = glms_quat_mul(to, glms_quat_conjugate(from));
    vec3s axis = vec3_of(turn.x, turn.y, turn.z);
    float sine = glms_vec3_norm(axis);
    double degrees = yaw_wrap(2 * atan2_degrees(sine, turn.w));
    return sine > 0 ? glms_vec3_scale(axis, (float)(degrees / sine)) : axis;
}

versors turned_by(versors rotation, vec3s turn) {
    float degrees = glms_vec3_norm(turn);
    if (degrees < FLT_EPSILON) return rotation;
    return glms_quat_normalize(
        glms_quat_mul(rotation_about(glms_vec3_divs(turn, degrees), degrees), rotation));
}

const Body *ridden_body(const World *world, const Motor *motor) {
    BodyId id = motor->attached_body    ? motor->attached_body
                : motor_grounded(motor) ? motor->ground.body
                                        : 0;
    const Body *body = id ? space_find(world->space, id) : NULL;
    return body && body->moving ? body : NULL;
}

const Trajectory *trajectories_find(const Trajectories *list, BodyId body) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i].body == body) return &list->items[i];
    return NULL;
}

Trajectory trajectory_begin(const World *world, const Body *body) {
    float dt = world->state.clock.stopped ? 0 : (float)world->dt;
    return (Trajectory){
        body->id,
        world->state.tick,
        body->settled,
        {.terms = {vec3_no_longer_than(glms_vec3_scale(body->velocity, dt), MAX_TERM / 2)}},
        {.terms = {vec3_no_longer_than(glms_vec3_scale(body->angular_velocity, dt), 180)}},
        .known_terms = 1};
}

static void extend(Trend *trend, vec3s term, int known_terms) {
    for (int i = 0; i <= known_terms && i < TREND_TERMS; i++) {
        vec3s before = trend->terms[i];
        trend->terms[i] = term;
        term = glms_vec3_sub(term, before);
    }
    memmove(trend->last_terms + 1, trend->last_terms, (ROUGHNESS_TICKS - 1) * sizeof(float));
    trend->last_terms[0] = glms_vec3_norm(trend->terms[TREND_TERMS - 1]);
}

void trajectory_extend(Trajectory *trajectory, const World *world, const Body *body) {
    vec3s move = point_offset(trajectory->pose.position, body->settled.position);
    if (world->state.tick != trajectory->tick + 1 ||
        body_was_teleported(world, body, trajectory->pose.position, body->settled.position)) {
        *trajectory = trajectory_begin(world, body);
        return;
    }
    extend(&trajectory->move, move, trajectory->known_terms);
    extend(&trajectory->turn, rotation_vector(trajectory->pose.rotation, body->settled.rotation),
           trajectory->known_terms);
    trajectory->known_terms += trajectory->known_terms < TREND_TERMS;
    trajectory->pose = body->settled;
    trajectory->tick++;
}

static bool is_smooth_at(const Trend *trend, int term) {
    return glms_vec3_norm(trend->terms[term + 1]) <
           SMOOTH_RATIO * glms_vec3_norm(trend->terms[term]);
}

/* A bit for each term that is worth sending. A sudden start or stop is in all the higher ones
 * alike, and must not be taken for an acceleration that will last. */
static int trusted_terms(const Trend *trend) {
    bool has_jerk = is_smooth_at(trend, 2), has_acceleration = has_jerk || is_smooth_at(trend, 1);
    bool moves = !vec3_is_zero(trend->terms[0]);
    return moves | has_acceleration << 1 | has_jerk << 2;
}

/* The median of the last term, which one sudden start or stop does not move. */
static float roughness(const Trend *trend) {
    float median = INFINITY;
    for (int i = 0; i < ROUGHNESS_TICKS; i++) {
        int no_larger = 0;
        for (int k = 0; k < ROUGHNESS_TICKS; k++)
            no_larger += trend->last_terms[k] <= trend->last_terms[i];
        if (no_larger > ROUGHNESS_TICKS / 2) median = fminf(median, trend->last_terms[i]);
    }
    return median;
}

/* A guess is out by about what the term that is not sent would have added. */
static uint8_t horizon_of(const Trend *trend, float max_error) {
    uint8_t ticks = 0;
    for (float error = roughness(trend); ticks < MAX_HORIZON && error <= max_error; ticks++)
        error *= (float)(ticks + 1 + TREND_TERMS) / (float)(ticks + 1);
    return ticks;
}

static void write_trend(const Trend *trend, int terms, float max_error, Writer *writer) {
    if (terms) write_u8(writer, horizon_of(trend, max_error));
    for (int i = 0; i < SENT_TERMS; i++)
        if (terms >> i & 1) write_bytes(writer, trend->terms[i].raw, sizeof trend->terms[i].raw);
}

static void read_trend(Reader *reader, int terms, Trend *trend) {
    if (terms % (1 << SENT_TERMS)) trend->horizon = (int)read_at_most(reader, MAX_HORIZON);
    for (int i = 0; i < SENT_TERMS; i++)
        for (int axis = 0; terms >> i & 1 && axis < 3; axis++)
            trend->terms[i].raw[axis] = read_float(reader, MAX_TERM);
}

void trajectories_write(const Trajectories *list, Writer *writer) {
    write_u8(writer, (uint8_t)list->count);
    for (const Trajectory *one = list->items; one < list->items + list->count; one++) {
        int move = trusted_terms(&one->move), turn = trusted_terms(&one->turn);
        bool is_turned = rotation_turns(one->pose.rotation);
        write_varint(writer, one->body);
        write_u8(writer, (uint8_t)(move | turn << SENT_TERMS | (is_turned ? IS_TURNED : 0)));
        write_bytes(writer, &one->pose.position, sizeof one->pose.position);
        if (is_turned) write_bytes(writer, one->pose.rotation.raw, sizeof one->pose.rotation.raw);
        write_trend(&one->move, move, MAX_MOVE_ERROR, writer);
        write_trend(&one->turn, turn, MAX_TURN_ERROR, writer);
    }
}

static versors read_rotation(Reader *reader) {
    versors rotation;
    for (int i = 0; i < 4; i++) rotation.raw[i] = read_float(reader, 2);
    reader->failed |= fabsf(glms_quat_dot(rotation, rotation) - 1) > 1e-4f;
    return rotation;
}

void trajectories_read(Reader *reader, int64_t tick, Trajectories *list) {
    int count = (int)read_at_most(reader, MAX_PLATFORMS);
    for (list->count = 0; list->count < count; list->count++) {
        Trajectory one = {read_id(reader), .tick = tick};
        uint8_t flags = read_u8(reader);
        one.pose.position.x = read_double(reader, GAIT_MAX_COORDINATE);
        one.pose.position.y = read_double(reader, GAIT_MAX_COORDINATE);
        one.pose.position.z = read_double(reader, GAIT_MAX_COORDINATE);
        one.pose.rotation = flags & IS_TURNED ? read_rotation(reader) : GLMS_QUAT_IDENTITY;
        read_trend(reader, flags, &one.move);
        read_trend(reader, flags >> SENT_TERMS, &one.turn);
        reader->failed |= trajectories_find(list, one.body) != NULL;
        list->items[list->count] = one;
    }
}

/* Newton's backward difference formula. */
static vec3s change_after(const Trend *trend, float ticks) {
    vec3s change = glms_vec3_zero();
    float factor = 1;
    ticks = glm_clamp(ticks, -(float)trend->horizon, (float)trend->horizon);
    for (int i = 0; i < SENT_TERMS; i++) {
        factor *= (ticks + (float)i) / (float)(i + 1);
        change = vec3_add_scaled(change, trend->terms[i], factor);
    }
    return change;
}

Pose trajectory_at(const Trajectory *trajectory, int64_t tick) {
    float ticks = (float)(tick - trajectory->tick);
    return (Pose){point_add(trajectory->pose.position, change_after(&trajectory->move, ticks)),
                  turned_by(trajectory->pose.rotation, change_after(&trajectory->turn, ticks))};
}
