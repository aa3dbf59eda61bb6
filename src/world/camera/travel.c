#include "world/camera/travel.h"

#include "collision/query.h"
#include "math/rotation.h"
#include "world/camera/easing.h"
#include "world/camera/visibility.h"

/* Of the time left: when an eye that is too late for the way in would reach an opening. */
#define ARRIVAL 0.75f
#define GENTLE_ACCELERATION 150.0f /* m/s²: full speed in a tenth of a second */
/* Of the eye's sphere. A way that is open to this much of it is open, as the eye slides. */
#define ROUTE_SHARE 0.4f

typedef struct Step {
    Point last;    /* where the eye was */
    Point carried; /* where the pivot and the player's look take it */
    Point goal;
    Point vantage; /* see Avoidance */
    float reach;   /* metres that it may end from `carried` */
} Step;

/* The next point to head for on the way to `to`: itself, or one beside a thin thing. */
static bool find_way(const Sight *sight, Point from, Point to, Point *next) {
    Hit hit;
    vec3s beside;
    *next = to;
    if (!sight_cast(sight, from, point_offset(from, to), sight->radius * ROUTE_SHARE, &hit))
        return true;
    if (!sight_passes(sight, sight->head, &hit, &beside)) return false;
    *next = point_along(point_add(hit.point, beside), glms_vec3_normalize(beside), sight->radius);
    return true;
}

/* The vantage was in sight of the eye a moment ago, and is near the head, so heading for it takes
 * the eye around the corner that the character has turned. */
static bool detour_from(const Sight *sight, const Step *step, Point from, Point *eye) {
    Point next;
    if (!find_way(sight, from, step->goal, &next) && !find_way(sight, from, step->vantage, &next))
        return false;
    vec3s way = point_offset(from, next), carry = point_offset(from, step->carried);
    vec3s direction = vec3_unit_or(way, sight->right);
    /* As far along the way as is within reach of where it is carried to. */
    float reach = step->reach - MAX_SLIDES * SKIN;
    float spare = reach * reach - glms_vec3_norm2(vec3_flatten(carry, direction));
    if (spare < 0) return false;
    float distance =
        glm_clamp(glms_vec3_dot(carry, direction) + sqrtf(spare), 0, glms_vec3_norm(way));
    *eye = sight_slide(sight, from, glms_vec3_scale(direction, distance));
    return glms_vec3_norm(point_offset(step->carried, *eye)) <= step->reach &&
           !sight_overlaps(sight, *eye, sight->radius);
}

static bool detour(const Sight *sight, const Step *step, Point *eye) {
    if (detour_from(sight, step, step->last, eye)) return true;
    bool may_be_carried = !sight_overlaps(sight, step->carried, sight->radius) &&
                          (sight_is_clear(sight, step->last, step->carried, 0) ||
                           sight_is_clear(sight, sight->head, step->carried, 0));
    return may_be_carried && detour_from(sight, step, step->carried, eye);
}

/* False if the eye would meet something, on the way to where it is carried or from there on. */
static bool go_straight(const Sight *sight, const Step *step, Point *eye) {
    vec3s way = point_offset(step->carried, step->goal);
    *eye = point_add(step->carried, vec3_no_longer_than(way, step->reach));
    return sight_is_clear(sight, step->last, step->carried, sight->radius) &&
           sight_is_clear(sight, step->carried, *eye, sight->radius) &&
           !sight_overlaps(sight, *eye, sight->radius);
}

/* Its reach is as much of the `full_reach` as a gentle acceleration allows. */
static Step plan_step(const Placement *placement, Point last, Point goal, float *full_reach) {
    const Character *character = placement->character;
    const Camera *camera = character->camera;
    const Avoidance *state = placement->state;
    const CameraPass *pass = &camera->pass;
    bool turned_itself =
        pass->own_yaw != character->look_yaw || pass->own_pitch != character->look_pitch;
    versors own = turned_itself
                      ? yaw_rotation(character->motor.frame, pass->own_yaw, pass->own_pitch)
                      : placement->look;
    versors turn = glms_quat_mul(own, glms_quat_conjugate(state->look));
    /* A view, or a blend whose time was chosen, may move the eye as fast as it likes. */
    float by_view = glms_vec3_distance(placement->view_arm, rotate(turn, state->wanted_arm));
    float dt = placement->dt, reach = MAX_EYE_SPEED * dt;
    if (by_view > reach && !camera->blend.is_gentle) reach += by_view;
    *full_reach = reach;
    reach = glm_min(glm_max(state->step, by_view) + GENTLE_ACCELERATION * dt * dt, reach);
    return (Step){last, point_add(camera->pivot, rotate(turn, state->arm)), goal, state->vantage,
                  reach};
}

static float free_distance(const Sight *sight, Point from, vec3s way) {
    Hit hit;
    return sight_cast(sight, from, way, sight->radius, &hit) ? hit.distance : glms_vec3_norm(way);
}

/* Whether there is an opening to the side that is nearer to `from` than the way in to `front`. One
 * in a wall may close as the character moves, so it is only for an eye that would be too late. */
static bool finds_shortcut(const Placement *placement, Point from, Point front, bool is_wall,
                           vec3s *to_opening) {
    const Sight *sight = &placement->sight;
    float time_left = MAX_HIDDEN_TIME - placement->state->hidden_time;
    vec3s velocity = motor_relative_velocity(&placement->character->motor);
    Point head = sight_head_after(sight, placement->character,
                                  glms_vec3_scale(velocity, is_wall ? ARRIVAL * time_left : 0));
    vec3s to_eye = point_offset(sight->head, from), in = point_offset(from, front);
    float way_in =
        glm_min(free_distance(sight, from, in), free_distance(sight, point_add(head, to_eye), in));
    if (is_wall && way_in < MAX_EYE_SPEED * time_left) return false;
    /* A step aside is better than a jump through a thin thing, if there is ample time for it. */
    if (!is_wall) way_in = glm_max(way_in, MAX_EYE_SPEED * time_left / 2);
    return visibility_find_opening(sight, head, to_eye, to_opening) &&
           glms_vec3_distance(to_eye, *to_opening) < way_in;
}

/* Straight to an opening, or else to the front of all on the line, which becomes the goal. */
static bool return_to_sight(Placement *placement, Step *step, bool is_wall, Point *eye) {
    const Sight *sight = &placement->sight;
    float length = placement->state->length;
    if (!sight_is_clear(sight, sight->head, step->goal, sight->radius * ROUTE_SHARE)) {
        length = sight_open_length(sight, placement->direction, length);
        step->goal = on_line(placement, length);
    }
    vec3s to_opening;
    if (finds_shortcut(placement, step->carried, step->goal, is_wall, &to_opening)) {
        Step aside = *step;
        aside.goal = point_add(sight->head, to_opening);
        if (!is_wall) visibility_peek(placement, to_opening, INFINITY);
        if (go_straight(sight, &aside, eye)) return true;
    }
    set_length(placement, length);
    return go_straight(sight, step, eye);
}

/* Behind a wall, the eye is due when it has just the time left to reach the head itself. It gets
 * past the wall before that, so nothing that the character does meanwhile can make it late. */
static bool is_due(const Avoidance *state, float to_head, bool is_wall) {
    return is_wall ? to_head >= MAX_EYE_SPEED * (RETURN_TIME - state->hidden_time)
                   : state->hidden_time >= PASSING_TIME;
}

/* False if the eye is to be at the step's goal. */
static bool take_step(Placement *placement, Step *step, float full_reach, Point *eye) {
    const Sight *sight = &placement->sight;
    float to_head = distance_between(sight->head, step->carried);
    bool is_wall = placement->clearance.room < to_head - BRUSHING;
    if (is_due(placement->state, to_head, is_wall))
        return placement->state->hidden_time > 0 ? return_to_sight(placement, step, is_wall, eye)
                                                 : go_straight(sight, step, eye);
    float distance = distance_between(step->carried, step->goal);
    if (distance <= step->reach) return false;
    if (step->reach < full_reach && detour(sight, step, eye)) return true;
    step->reach = full_reach;
    return distance > full_reach && (detour(sight, step, eye) || go_straight(sight, step, eye));
}

bool travel_toward(Placement *placement, Point last, Point goal, Point *eye) {
    Avoidance *state = placement->state;
    float full_reach;
    Step step = plan_step(placement, last, goal, &full_reach);
    bool arrives = !take_step(placement, &step, full_reach, eye);
    if (arrives) *eye = step.goal;
    float distance = distance_between(step.carried, *eye);
    state->jumped = arrives && distance > full_reach;
    state->step = state->jumped ? 0 : distance;
    return arrives;
}
