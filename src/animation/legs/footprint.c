#include "animation/legs/footprint.h"

#define CORNERS 4

/* As fractions of the leg's length: the room that a foot leaves before a riser, in which to rise or
 * come down without a jerk; and what it makes do with on a narrow tread, or beside the foot. */
#define RISER_ROOM 0.09f
#define MIN_RISER_ROOM 0.025f

/* As fractions of its half extent, how far a sole's centre is from a nosing if the tread is deep,
 * and how near it goes in order to leave room before the riser. */
#define INSET 0.8f
#define MIN_INSET 0.35f
#define MIN_TOE_INSET 0.6f /* with its toes to the nosing, so that the ball is on the tread */

typedef struct Corners {
    GroundSample samples[CORNERS];
    int highest, lowest; /* against the plane of the first that found ground; or -1 for neither */
    bool is_plane;
} Corners;

static Corners sample_corners(const FootGround *ground, Vec3A centre, Vec3A right,
                              float half_length, float half_width) {
    Corners corners = {.highest = -1, .lowest = -1};
    const GroundSample *first = NULL;
    float max = -INFINITY, min = INFINITY;
    for (int i = 0; i < CORNERS; i++) {
        Vec3A at = centre + right * (i & 1 ? half_width : -half_width);
        at = at + left_of(right) * (i & 2 ? half_length : -half_length);
        const GroundSample *sample = &corners.samples[i];
        corners.samples[i] = ground_sample(ground, at);
        if (sample->found && !first) first = sample;
        float height = !sample->found ? -FLT_MAX
                                      : sample->point[Y] - plane_height(first->point, first->normal,
                                                                        sample->point);
        if (sample->found && height > max) max = height, corners.highest = i;
        if (height < min) min = height, corners.lowest = i;
    }
    corners.is_plane = !first || max - min < PLANE_TOLERANCE;
    return corners;
}

/* It tilts as the ground under its corners does on average, and none of them goes in. */
static Footprint rest_on(const Corners *corners, Vec3A centre, Vec3A right) {
    Footprint print = {centre, UP,       right, corners->highest >= 0, !corners->is_plane,
                       false,  {0, 0, 0}};
    if (!print.is_on_ground) return print;
    Vec3A sum = VEC3A_ZERO;
    for (int i = 0; i < CORNERS; i++)
        if (corners->samples[i].found) sum = sum + corners->samples[i].normal;
    print.normal = float4_normalize(sum);
    print.centre[Y] = -INFINITY;
    for (const GroundSample *at = corners->samples; at < corners->samples + CORNERS; at++) {
        if (!at->found) continue;
        print.centre[Y] = glm_max(print.centre[Y], plane_height(at->point, print.normal, centre));
        print.moves |= at->moves;
    }
    return print;
}

Footprint footprint_rest(const FootGround *ground, const Leg *leg, Vec3A centre, Vec3A right) {
    Corners corners =
        sample_corners(ground, centre, right, leg->sole.half_length, leg->sole.half_width);
    return rest_on(&corners, centre, right);
}

/* How far from its nosing the centre of a sole may be, on a tread that is `run` deep. */
typedef struct Window {
    float min, max;
} Window;

static Window window_on_tread(const Leg *leg, float extent, float run, float min_inset) {
    float roomy = run - extent - RISER_ROOM * leg->length;
    float tight = run - extent - MIN_RISER_ROOM * leg->length;
    float min = glm_min(glm_clamp(roomy, min_inset * extent, INSET * extent), tight);
    return (Window){min, glm_max(roomy, min)};
}

/* The distance from `edge` to the next edge above or below, or `limit` if there is none so near.
 * `height` is that of the top of the step whose edge is looked for. */
static float distance_to_edge(const FootGround *ground, GroundSample edge, float from, float to,
                              float height, float limit) {
    Vec3A high = edge.point + edge.normal * to;
    high[Y] = height;
    GroundSample next = ground_find_edge(ground, edge.point + edge.normal * from, high);
    return next.found ? level_distance(next.point, edge.point) : limit;
}

typedef struct Tread {
    Vec3A centre;    /* of the sole on it */
    float to_nosing; /* metres from there, along the edge's normal */
} Tread;

/* Moves a sole on to the tread above an edge or the one below, whichever is nearer. */
static Tread choose_tread(const FootGround *ground, const Leg *leg, GroundSample edge, Vec3A centre,
                          Vec3A right) {
    float extent = sole_extent(&leg->sole, right, edge.normal), gap = MIN_RISER_ROOM * leg->length;
    float deep = 2 * (extent + RISER_ROOM * leg->length); /* any deeper tread is as good */
    float out = vec3a_dot(centre - edge.point, edge.normal);
    float inset = vec3a_dot(left_of(right), edge.normal) > 0 ? MIN_TOE_INSET : MIN_INSET;
    GroundSample below = ground_sample(ground, edge.point + edge.normal * gap);
    float rise = edge.point[Y] - below.point[Y];

    /* The next step up is taken to be as high as this one, as open stairs have no riser to find. */
    float upper_run = distance_to_edge(ground, edge, -gap, -deep, edge.point[Y] + rise, deep);
    Window upper = window_on_tread(leg, extent, below.found ? upper_run : deep, inset);
    float chosen = -glm_clamp(-out, upper.min, upper.max), height = edge.point[Y];
    float nosing = 0;
    if (below.found) {
        Vec3A beyond = below.point + edge.normal * (deep - gap);
        bool drops = !(ground_sample(ground, beyond).point[Y] > below.point[Y] - PLANE_TOLERANCE);
        float run = drops ? distance_to_edge(ground, edge, deep, gap, below.point[Y], deep) : deep;
        Window lower = window_on_tread(leg, extent, run, inset);
        float other = run - glm_clamp(run - out, lower.min, lower.max);
        /* The character does not step on to what is higher than its feet can climb. */
        bool is_wall = rise > ground->step_height && edge.point[Y] - centre[Y] > rise / 2 &&
                       edge.point[Y] > ground->step_height;
        if (is_wall || fabsf(other - out) < fabsf(chosen - out))
            chosen = other, height = below.point[Y], nosing = run;
    }
    centre = centre + edge.normal * (chosen - out);
    return (Tread){vec3a_with_y(centre, height), nosing - chosen};
}

Footprint footprint_fit(const FootGround *ground, const Leg *leg, Vec3A centre, Vec3A right) {
    const Sole *sole = &leg->sole;
    Corners around =
        sample_corners(ground, centre, right, sole->half_length + RISER_ROOM * leg->length,
                       sole->half_width + RISER_ROOM * leg->length);
    if (around.is_plane) return rest_on(&around, centre, right);
    GroundSample edge = ground_find_edge(ground, around.samples[around.lowest].point,
                                         around.samples[around.highest].point);
    Tread tread =
        edge.found ? choose_tread(ground, leg, edge, centre, right) : (Tread){centre, INFINITY};
    Footprint print = footprint_rest(ground, leg, tread.centre, right);
    print.nosing = (Nosing){vec3a_dot(right, edge.normal), vec3a_dot(left_of(right), edge.normal),
                            tread.to_nosing};
    print.is_near_edge = true;
    return print;
}
