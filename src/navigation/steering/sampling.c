/* It tries a fan of velocities about its heading, and finds how long it could keep each before it
 * ran into something, if all others kept theirs. It takes the one that would leave it nearest to
 * where it wants to be, as slowly as it must to have time to stop. */
#include "navigation/steering/sampling.h"

#include "math/float4.h"
#include "navigation/steering/bottlenecks.h"
#include "navigation/steering/giving_way.h"

enum { SAMPLES = 20, PRESENT = SAMPLES - 1 };

/* Seconds that it keeps between itself and a collision. */
#define HEADWAY 0.3f

/* Metres that it keeps from one who moves. */
#define PERSONAL_SPACE 0.12f

/* One that is already within that space is taken to reach this fraction of the way to the agent, so
 * that the agent can still slip past. */
#define SQUEEZE 0.98f

/* It looks at least this many metres ahead, even where the path turns sooner. */
#define MIN_HORIZON 1.0f

/* Added to a sample's cost, which is 1 for getting nowhere. The first is for a collision at once,
 * and falls to nothing at the horizon. The second is for going to the left, so that two who meet
 * both keep right. The third is for the square of the change, so that it does not dither. */
#define COLLISION_COST 0.4f
#define LEFT_COST 0.06f
#define CHANGE_COST 0.15f

/* In multiples of its speed, with x along its heading and y to the right. */
typedef struct Fan {
    float x[SAMPLES], y[SAMPLES];
    float free[SAMPLES]; /* the time to the first obstacle, as metres at its speed */
} Fan;

/* Full speed at 0, and at 6, 13, 22, 34, 50 and 72 degrees to each side; then slower ones, which
 * let another cross in front. The last place is for the velocity that it has now. */
static const Fan samples = {
    .x = {1, 0.995f, 0.995f, 0.974f, 0.974f, 0.927f, 0.927f, 0.829f, 0.829f, 0.643f, 0.643f, 0.309f,
          0.309f, 0.8f, 0.55f, 0.3f, 0.55f, 0.55f, 0.1f},
    .y = {0, 0.104f, -0.104f, 0.225f, -0.225f, 0.375f, -0.375f, 0.559f, -0.559f, 0.766f, -0.766f,
          0.951f, -0.951f, 0, 0, 0, 0.3f, -0.3f, 0}};

static vec2s in_frame(vec2s heading, vec2s v) {
    return vec2_of(glms_vec2_dot(heading, v), vec2_cross(heading, v));
}

static void meet(const Plan *plan, const Obstacle *obstacle, Fan *fan) {
    vec2s position = in_frame(plan->agent->heading, obstacle->position);
    vec2s velocity =
        glms_vec2_scale(in_frame(plan->agent->heading, obstacle->velocity), 1 / plan->speed);
    float radius = obstacle->radius + (obstacle->stands ? 0 : PERSONAL_SPACE);
    radius = glm_min(radius, SQUEEZE * obstacle->distance);
    float spare = obstacle->distance * obstacle->distance - radius * radius;
    for (int i = 0; i < SAMPLES; i += FLOAT4_LANES) {
        Float4 x = float4_load(&fan->x[i]) - velocity.x, y = float4_load(&fan->y[i]) - velocity.y;
        Float4 closing = x * position.x + y * position.y, zero = float4_splat(0);
        Float4 discriminant = closing * closing - (x * x + y * y) * spare;
        Float4 hits = float4_and(float4_less(zero, closing), float4_less(zero, discriminant));
        if (!float4_movemask(hits)) continue;
        Float4 time = spare / (closing + simde_mm_sqrt_ps(float4_max(discriminant, zero)));
        Float4 free = float4_load(&fan->free[i]);
        float4_store(&fan->free[i], float4_select(hits, float4_min(time, free), free));
    }
}

/* `free` is a fraction of the horizon. A sample that leads aside is kept only while that helps. */
static inline float cost_of(const Fan *fan, int i, float free) {
    float x = fan->x[i], y = fan->y[i], squared = x * x + y * y;
    float dx = x - fan->x[PRESENT], dy = y - fan->y[PRESENT];
    free = free < 1 ? free : 1;
    float kept = free * squared < x ? free : x / squared;
    return 1 + kept * (kept * squared - 2 * x) + COLLISION_COST * (1 - free) +
           LEFT_COST * (y < 0 ? -y : 0) + CHANGE_COST * (dx * dx + dy * dy);
}

static vec2s velocity_of(const Plan *plan, const Fan *fan, int i) {
    return vec2_turned(plan->agent->heading, fan->x[i], fan->y[i]);
}

/* Walls are cast at only for a sample that would be best. */
static int best_sample(const Plan *plan, const Fan *fan, float horizon) {
    float costs[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) costs[i] = cost_of(fan, i, fan->free[i] / horizon);
    for (unsigned cast = 0;;) {
        int best = 0;
        for (int i = 1; i < SAMPLES; i++) best = costs[i] < costs[best] ? i : best;
        if (cast >> best & 1 || fan->y[best] == 0) return best;
        cast |= 1u << best;
        float to_wall = walls_cast(&plan->walls, velocity_of(plan, fan, best));
        if (to_wall >= glm_min(glm_min(plan->leg.length, horizon), fan->free[best])) return best;
        costs[best] = cost_of(fan, best, to_wall / horizon);
    }
}

static float horizon_of(const Plan *plan) {
    bool ends = agent_on_last_leg(plan->agent);
    return glm_min(glm_max(plan->leg.length, ends ? PERSONAL_SPACE : MIN_HORIZON), plan->range);
}

Choice choose_velocity(const Plan *plan) {
    const Obstacles *obstacles = &plan->obstacles;
    const Agent *agent = plan->agent;
    vec2s present = in_frame(agent->heading, level_of(plan->character->motor.velocity));
    present = vec2_no_longer_than(glms_vec2_scale(present, 1 / plan->speed), 1);
    Fan fan = samples;
    fan.x[PRESENT] = glm_max(present.x, samples.x[PRESENT - 1]);
    fan.y[PRESENT] = present.y;
    for (int i = 0; i < SAMPLES; i++) fan.free[i] = INFINITY;
    float horizon = horizon_of(plan);
    Choice choice = {glms_vec2_scale(agent->heading, plan->speed), NULL};
    for (const Obstacle *each = obstacles->items; each < obstacles->items + obstacles->count;
         each++) {
        if (is_follower(plan, each)) continue;
        meet(plan, each, &fan);
        if (!choice.hindrance && fan.free[0] < horizon) choice.hindrance = each;
    }
    if (!choice.hindrance) return choice;
    /* No one is overtaken in a single file. */
    bool queues = choice.hindrance->agent && is_single_file(plan, &agent->bottleneck) &&
                  in_same_queue(plan, choice.hindrance);
    int best = queues ? 0 : best_sample(plan, &fan, horizon);
    float speed = glm_min(plan->speed, fan.free[best] / HEADWAY);
    choice.velocity = glms_vec2_scale(velocity_of(plan, &fan, best), speed);
    return choice;
}
