/* It tries a fan of directions about its heading, and finds how far it could go in each before it
 * ran into something, if all kept their velocities. It takes the one that would leave it nearest to
 * where it wants to be, as slowly as it must to have time to stop. */
#include "navigation/steering/sampling.h"

#include "math/float4.h"
#include "navigation/steering/bottlenecks.h"
#include "navigation/steering/giving_way.h"

enum { DIRECTIONS = 16, BATCHES = DIRECTIONS / FLOAT4_LANES };

/* Seconds that it keeps between itself and a collision. */
#define HEADWAY 0.3f

/* Metres that it keeps from one who moves. */
#define PERSONAL_SPACE 0.12f

/* One that is already within that space is taken to reach this fraction of the way to the agent, so
 * that the agent can still slip past. */
#define SQUEEZE 0.98f

/* It looks at least this many metres ahead, even where the path turns sooner. */
#define MIN_HORIZON 1.0f

/* Added to a direction's cost, which is 1 for getting nowhere. The first is for each unit of the
 * sine of a turn to the left, so that two who meet both keep right. The second is for the square of
 * the change from the present direction, so that it does not dither. */
#define LEFT_COST 0.06f
#define CHANGE_COST 0.15f

/* The sines and cosines of 0, and of 5, 11, 19, 29, 42, 58 and 78 degrees to each side. The last
 * place is for the direction that it has now. */
static const float sines[DIRECTIONS] = {0,        0.0872f,  -0.0872f, 0.1908f,  -0.1908f,
                                        0.3256f,  -0.3256f, 0.4848f,  -0.4848f, 0.6691f,
                                        -0.6691f, 0.8480f,  -0.8480f, 0.9781f,  -0.9781f};
static const float cosines[DIRECTIONS] = {1,       0.9962f, 0.9962f, 0.9816f, 0.9816f,
                                          0.9455f, 0.9455f, 0.8746f, 0.8746f, 0.7431f,
                                          0.7431f, 0.5299f, 0.5299f, 0.2079f, 0.2079f};

/* In the frame of the heading: x ahead, and y to the right. */
typedef struct Fan {
    Float4 x[BATCHES], y[BATCHES];
    Float4 free[BATCHES]; /* metres to the first obstacle */
} Fan;

static vec2s in_frame(vec2s heading, vec2s v) {
    return vec2_of(glms_vec2_dot(heading, v), vec2_cross(heading, v));
}

/* An obstacle in that frame. Its velocity is in multiples of the agent's speed. */
typedef struct Disc {
    vec2s position, velocity;
    float spare; /* the square of its distance, less that of its radius */
} Disc;

static Disc disc_of(const Plan *plan, const Obstacle *obstacle) {
    vec2s heading = plan->agent->heading;
    float radius = obstacle->radius + (obstacle->stands ? 0 : PERSONAL_SPACE);
    radius = glm_min(radius, SQUEEZE * obstacle->distance);
    return (Disc){in_frame(heading, obstacle->position),
                  glms_vec2_scale(in_frame(heading, obstacle->velocity), 1 / plan->speed),
                  obstacle->distance * obstacle->distance - radius * radius};
}

/* The metres that it goes in each of four directions before it meets a disc; or infinity. */
static inline Float4 metres_to(Disc disc, Float4 x, Float4 y) {
    x -= disc.velocity.x, y -= disc.velocity.y;
    Float4 closing = x * disc.position.x + y * disc.position.y, zero = float4_splat(0);
    Float4 discriminant = closing * closing - (x * x + y * y) * disc.spare;
    Float4 hits = float4_and(float4_less(zero, closing), float4_less(zero, discriminant));
    Float4 metres = disc.spare / (closing + simde_mm_sqrt_ps(float4_max(discriminant, zero)));
    return float4_select(hits, metres, float4_splat(INFINITY));
}

/* The index of the best direction. Walls are cast at only for a direction that would be best. */
static int best_direction(const Plan *plan, const Fan *fan, vec2s present, float horizon) {
    float free[DIRECTIONS], bias[DIRECTIONS], costs[DIRECTIONS];
    for (int i = 0; i < BATCHES; i++) {
        Float4 x = fan->x[i], y = fan->y[i], dx = x - present.x, dy = y - present.y;
        Float4 extra =
            LEFT_COST * float4_max(-y, float4_splat(0)) + CHANGE_COST * (dx * dx + dy * dy);
        Float4 reach = float4_min(fan->free[i] / horizon, x);
        float4_store(&free[i * FLOAT4_LANES], reach);
        float4_store(&bias[i * FLOAT4_LANES], extra);
        float4_store(&costs[i * FLOAT4_LANES], 1 + reach * (reach - 2 * x) + extra);
    }
    for (unsigned cast = 1;;) {
        int best = 0;
        for (int i = 1; i < DIRECTIONS; i++) best = costs[i] < costs[best] ? i : best;
        if (cast >> best & 1 || !plan->walls.count) return best;
        cast |= 1u << best;
        float x = fan->x[best / FLOAT4_LANES][best % FLOAT4_LANES];
        float y = fan->y[best / FLOAT4_LANES][best % FLOAT4_LANES];
        float to_wall = walls_cast(&plan->walls, vec2_turned(plan->agent->heading, x, y));
        if (to_wall >= plan->leg.length || to_wall >= free[best] * horizon) return best;
        float reach = to_wall / horizon;
        costs[best] = 1 + reach * (reach - 2 * x) + bias[best];
    }
}

static float horizon_of(const Plan *plan) {
    bool ends = agent_on_last_leg(plan->agent);
    float horizon = glm_max(plan->leg.length, ends ? PERSONAL_SPACE : MIN_HORIZON);
    return glm_min(horizon, plan->range);
}

Choice choose_velocity(const Plan *plan) {
    const Obstacles *obstacles = &plan->obstacles;
    vec2s heading = plan->agent->heading;
    vec2s present =
        in_frame(heading, vec2_unit_or(level_of(plan->character->motor.velocity), heading));
    if (present.x <= 0) present = vec2_of(1, 0);
    float horizon = horizon_of(plan);
    Choice choice = {glms_vec2_scale(heading, plan->speed), NULL};
    Fan fan;
    for (int i = 0; i < BATCHES; i++) {
        fan.x[i] = float4_load(&cosines[i * FLOAT4_LANES]);
        fan.y[i] = float4_load(&sines[i * FLOAT4_LANES]);
        fan.free[i] = float4_splat(INFINITY);
    }
    fan.x[BATCHES - 1][FLOAT4_LANES - 1] = present.x;
    fan.y[BATCHES - 1][FLOAT4_LANES - 1] = present.y;
    for (const Obstacle *each = obstacles->items; each < obstacles->items + obstacles->count;
         each++) {
        if (is_follower(plan, each)) continue;
        Disc disc = disc_of(plan, each);
        for (int i = 0; i < BATCHES; i++)
            fan.free[i] = float4_min(fan.free[i], metres_to(disc, fan.x[i], fan.y[i]));
        if (!choice.hindrance && fan.free[0][0] < horizon) choice.hindrance = each;
    }
    if (!choice.hindrance) return choice;
    /* No one is overtaken in a queue. */
    bool queues = choice.hindrance->agent && in_same_queue(plan, choice.hindrance);
    int best = queues ? 0 : best_direction(plan, &fan, present, horizon);
    int batch = best / FLOAT4_LANES, lane = best % FLOAT4_LANES;
    float speed = glm_min(plan->speed, fan.free[batch][lane] / HEADWAY);
    choice.velocity =
        glms_vec2_scale(vec2_turned(heading, fan.x[batch][lane], fan.y[batch][lane]), speed);
    return choice;
}
