#include "navigation/steering/avoidance.h"

#include "navigation/steering/bottlenecks.h"
#include "navigation/steering/giving_way.h"
#include "navigation/steering/going_round.h"
#include "navigation/steering/sampling.h"

/* It looks as far as it goes in this many seconds, within these numbers of its own radius. */
#define LOOK_AHEAD 0.75f
#define MIN_RANGE 8.0f
#define MAX_RANGE 24.0f

/* For characters, which may be coming toward it, it looks further ahead and less far behind, by
 * this fraction. */
#define ONCOMING_RANGE 0.4f

/* Seconds for which a velocity must keep it on the mesh: until the next plan, and a stop. */
#define WALL_HEADWAY 0.25f

/* The cosine of 2 degrees. */
#define STRAIGHT_ON 0.9994f

/* m/s below which it is not worth shuffling. */
#define MIN_STEP_SPEED 0.1f

/* One that has been taken wide of a corner no longer needs it. */
static void skip_corners(Plan *plan) {
    Agent *agent = plan->agent;
    while (!agent_on_last_leg(agent) && plan->leg.length < plan->range) {
        const Corner *corner = agent_corner(agent);
        vec2s beyond = level_offset(plan->character->motor.position, corner[1].point);
        Segment direct = segment_between(glms_vec2_zero(), beyond);
        if (vec2_cross(plan->leg.direction, beyond) * corner->turn > 0 ||
            walls_cast(&plan->walls, direct.direction) < direct.length)
            return;
        agent->next++;
        plan->leg = direct;
    }
}

static float room_of(const Plan *plan) {
    float room = glm_min(walls_distance(&plan->walls), plan->range);
    for (int i = 0; i < plan->obstacles.count; i++)
        room = glm_min(room, plan->obstacles.items[i].distance - plan->obstacles.items[i].radius);
    return glm_max(room, 0);
}

/* Adds `aside`, and leaves nothing of `velocity` that is against it. */
static vec2s with_step_aside(vec2s velocity, vec2s aside) {
    float squared = glms_vec2_norm2(aside), against = -glms_vec2_dot(velocity, aside);
    float scale = against > 0 ? 1 + against / glm_max(squared, MIN_STEP_SPEED * MIN_STEP_SPEED) : 1;
    return vec2_add_scaled(velocity, aside, scale);
}

static void choose(const Plan *plan, bool is_walled_off) {
    Agent *agent = plan->agent;
    Choice choice = agent->waiting ? (Choice){0} : choose_velocity(plan);
    float limit = queue_speed(plan);
    bool holds_back = limit < plan->speed;
    choice.velocity = vec2_no_longer_than(choice.velocity, limit);
    vec2s aside = make_way(plan);
    bool steps_aside = glms_vec2_norm2(aside) > 0;
    vec2s velocity = vec2_no_longer_than(with_step_aside(choice.velocity, aside), plan->top_speed);
    agent->avoiding = agent->waiting || agent->side || choice.hindrance || steps_aside ||
                      holds_back || is_walled_off;
    /* On a sliver of mesh, the walls can seem to shut a path that has just been found. */
    bool keeps_to_new_path = agent->age < MIN_PATH_AGE + PLAN_INTERVAL && !steps_aside &&
                             glms_vec2_dot(vec2_unit_or(velocity, plan->leg.direction),
                                           plan->leg.direction) > STRAIGHT_ON;
    if (agent->avoiding && !keeps_to_new_path) {
        vec2s move = walls_slide(&plan->walls, glms_vec2_scale(velocity, WALL_HEADWAY));
        velocity = glms_vec2_scale(move, 1 / WALL_HEADWAY);
    }
    bool is_slight = glms_vec2_norm(velocity) < glm_min(MIN_STEP_SPEED, plan->speed / 2);
    agent->velocity = is_slight || !agent->avoiding ? glms_vec2_zero() : velocity;
    bool queues = agent->waiting || steps_aside || holds_back ||
                  (choice.hindrance && !choice.hindrance->stands) ||
                  (agent->side && !plan->passes_standing);
    agent->hindrance = queues ? HINDRANCE_QUEUE : agent->side ? HINDRANCE_DETOUR : HINDRANCE_NONE;
}

GaitStatus agent_plan(World *world, Character *character, float speed, float top_speed) {
    NavMesh *mesh = navigation_mesh(world, character, NULL);
    if (!mesh) return GAIT_NO_MEMORY;
    Plan plan;
    plan.world = world;
    plan.character = character;
    plan.agent = character->agent;
    plan.radius = navmesh_profile(mesh)->radius;
    plan.speed = speed;
    plan.top_speed = top_speed;
    plan.range =
        glm_clamp(LOOK_AHEAD * top_speed, MIN_RANGE * plan.radius, MAX_RANGE * plan.radius);
    plan.leg = agent_leg(character->agent, character->motor.position);
    walls_gather(mesh, character->motor.position, plan.range, &plan.walls);
    vec2s ahead = glms_vec2_scale(plan.leg.direction, ONCOMING_RANGE * plan.range);
    if (!obstacles_gather(world, mesh, character, ahead, plan.range, &plan.obstacles))
        return GAIT_NO_MEMORY;
    if (plan.agent->avoiding) skip_corners(&plan);
    bool is_walled_off = walls_cast(&plan.walls, plan.leg.direction) < plan.leg.length;
    plan.agent->lost |= is_walled_off;
    plan.agent->room = room_of(&plan);
    go_round_standing(&plan);
    if (!take_turns(&plan)) return GAIT_NO_MEMORY;
    choose(&plan, is_walled_off);
    return GAIT_OK;
}
