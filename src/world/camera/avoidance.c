#include "world/camera/avoidance.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/camera/dodge.h"
#include "world/camera/easing.h"
#include "world/camera/forecast.h"
#include "world/camera/tether.h"
#include "world/camera/travel.h"
#include "world/camera/visibility.h"

/* Smoothing times, in seconds. */
#define WITHDRAW_TIME 0.05f
#define SPEED_TIME 0.05f
#define ARM_VELOCITY_TIME 0.1f
#define TILT_TIME 0.06f
#define TETHER_TIME 0.15f

/* An eye that has come in at over so many m/s waits so many seconds before it goes out past so many
 * metres, as the next wall may be close behind. */
#define PUSHED_SPEED 0.5f
#define WAIT_TIME 0.4f
#define WAIT_LENGTH 1.2f

#define IN_FRAME 0.7f /* of half the field of view: how far from the middle the head may be */

void avoidance_undo(Camera *camera) {
    Avoidance *state = &camera->avoidance;
    if (!state->displaced) return;
    camera->position = point_add(camera->position, glms_vec3_sub(state->wanted_arm, state->arm));
    camera->sway = glms_vec3_sub(camera->sway, state->tilt);
    state->displaced = false;
}

/* Beside a wall or under a ceiling, the pivot comes in toward the head and takes the arm along. */
static void withdraw_pivot(Placement *placement, vec3s offset) {
    const Sight *sight = &placement->sight;
    Avoidance *state = placement->state;
    Camera *camera = placement->character->camera;
    float goal = state->forecast.withdrawn;
    /* The head has that margin to spare. */
    if (glms_vec3_norm(offset) > (LINE_MARGIN - 1) * sight->radius &&
        distance_between(camera->pivot, point_inside_body(&placement->character->motor,
                                                          camera->pivot, sight->radius)) > 0)
        goal = glm_max(goal, offset_withdrawn(sight, sight->head, offset, state->withdrawn));
    float time = goal > state->withdrawn ? WITHDRAW_TIME : camera->pass.recovery;
    float next = state->continues ? ease(state->withdrawn, goal, time, placement->dt) : goal;
    if (state->continues && next < state->withdrawn) {
        /* The eye is still beside a wall that the pivot has left behind. */
        vec3s line = vec3_add_scaled(placement->arm, offset, 1 - next);
        line = vec3_no_longer_than(line, glm_max(state->length - BRUSHING, 0));
        if (!sight_is_clear(sight, sight->head, point_add(sight->head, line),
                            sight->radius * LINE_MARGIN * LINE_MARGIN))
            next = state->withdrawn;
    }
    state->withdrawn = glm_clamp_zo(next);
    if (next > 0) camera->pivot = point_along(camera->pivot, offset, -next);
}

/* In toward a forecast wall in time to meet it, or to its tether, or out toward the room that there
 * was. It keeps its share of the line, which changes at once as the head does in a crouch. */
static float eased_length(Placement *placement) {
    Avoidance *state = placement->state;
    const Forecast *forecast = &state->forecast;
    float wanted = placement->wanted, dt = placement->dt, tether = tether_length(&state->tether);
    if (!state->pulled_in && !forecast->active && tether >= wanted) return wanted;
    float length =
        state->length < state->wanted ? wanted * (state->length / state->wanted) : wanted;
    float goal = state->room > 0 ? glm_min(state->room, wanted) : wanted;
    if (forecast->active) goal = glm_min(goal, forecast->room);
    if (state->wait > 0) goal = glm_min(goal, glm_max(length, WAIT_LENGTH));
    float time = placement->character->camera->pass.recovery;
    if (goal < length && forecast->active) time = glm_max(forecast->time_left, 2 * SPEED_TIME);
    float speed = (goal - length) * ease_factor(time, dt) / dt;
    if (tether < wanted)
        speed = glm_min(speed, (tether - length) * ease_factor(TETHER_TIME, dt) / dt);
    goal = glm_min(goal, tether);
    speed = glm_clamp(speed, -MAX_EYE_SPEED, MAX_OUT_SPEED);
    state->speed += (speed - state->speed) * ease_factor(glm_min(SPEED_TIME, time), dt);
    float next = glm_clamp(length + state->speed * dt, 0, wanted);
    bool arrives = (next - goal) * (length - goal) <= 0 || fabsf(next - goal) < AT_REST;
    if (arrives) state->speed = 0;
    return arrives ? goal : next;
}

/* Where the eye would be if it could move at any speed. */
static Point find_goal(Placement *placement) {
    const Sight *sight = &placement->sight;
    Avoidance *state = placement->state;
    float length = state->continues ? eased_length(placement)
                                    : glm_min(placement->wanted, tether_length(&state->tether));
    bool has_arm = glms_vec3_norm(placement->arm) > sight->radius;
    /* However little room it finds, the eye will be no nearer than this after the tick. */
    float nearest = state->continues ? length - MAX_EYE_SPEED * placement->dt : 0;
    Clearance *found = &placement->clearance;
    *found = sight_measure(sight, (SightLine){sight->head, placement->direction, placement->wanted,
                                              length, has_arm ? length - BRUSHING : 0});
    length = glm_min(length, found->room);
    bool is_pushed = state->speed < -PUSHED_SPEED ||
                     (found->room < placement->wanted &&
                      found->room < state->length - PUSHED_SPEED * placement->dt);
    state->wait = is_pushed ? WAIT_TIME : glm_max(state->wait - placement->dt, 0);
    state->wanted = placement->wanted;
    if (length == found->room) state->speed = glm_min(state->speed, 0);
    state->room = found->room < placement->wanted ? glm_max(found->room, FLT_EPSILON) : 0;
    set_length(placement, length);
    if (!state->pulled_in) state->speed = 0;
    Point eye = state->pulled_in ? on_line(placement, length)
                                 : point_add(placement->character->camera->pivot, placement->arm);
    return dodge_body(sight, placement->character, eye, glm_max(length, nearest), placement->wanted,
                      found->normal);
}

static float beyond(float offset, float depth, float allowed) {
    if (offset == 0) return 0;
    return copysignf(glm_max((float)atan2_degrees(fabsf(offset), depth) - allowed, 0), offset);
}

/* A peek turns the picture with it, but for the part that would spin a view from above. An eye
 * that is off its line turns the picture just enough to keep the head in it. The lift counts
 * the same at any pitch, so that the player's look still turns the picture degree for degree. */
static void tilt(Placement *placement, Point eye, bool is_on_line) {
    Avoidance *state = placement->state;
    Camera *camera = placement->character->camera;
    vec3s goal = glms_vec3_zero();
    if (!is_on_line) {
        vec3s off = point_offset(on_line(placement, state->length), eye);
        vec3s up = placement->character->motor.axes.up;
        float risen = glm_clamp(glms_vec3_dot(off, up), 0, state->lift);
        off = unrotate(placement->look, vec3_add_scaled(off, up, -risen));
        float half = camera->field_of_view / 2, depth = glm_max(state->length, camera->near);
        goal.x = -beyond(off.x, depth, half);
        goal.y = -beyond(off.y + risen, depth, IN_FRAME * half);
    }
    if (!vec3_is_zero(state->peek)) {
        float level = glms_vec3_norm(vec3_flatten(placement->direction, placement->sight.up));
        goal.x -= level * (float)atan2_degrees(state->peek.x, 1);
        goal.y -= (float)atan2_degrees(state->peek.y, 1);
    }
    goal.y = glm_max(goal.y, -90 - (float)placement->character->look_pitch);
    state->tilt = state->continues ? ease_vec3(state->tilt, goal, TILT_TIME, placement->dt) : goal;
    camera->sway = glms_vec3_add(camera->sway, state->tilt);
}

/* A cut that neither ends a blend nor starts the boom afresh. */
static void note_cut(Camera *camera) { camera->shown.cut_count = ++camera->cut_count; }

static Point place_eye(Placement *placement, Point last) {
    const Sight *sight = &placement->sight;
    Avoidance *state = placement->state;
    Point goal = find_goal(placement), eye = goal;
    bool arrived = !state->continues || travel_toward(placement, last, goal, &eye);
    if (!arrived) {
        vec3s unlifted = vec3_add_scaled(point_offset(sight->head, eye), sight->up, -state->lift);
        float depth = glms_vec3_dot(unlifted, placement->direction);
        set_length(placement, glm_clamp(depth, state->length, placement->wanted));
    }
    if (arrived || sight_is_clear(sight, sight->head, eye, sight->radius))
        state->vantage = sight->head;
    bool is_on_line = arrived && state->lift == 0 && state->slide == 0;
    bool is_open = is_on_line && !sight->gravity && placement->clearance.first >= state->length;
    bool is_hidden = visibility_watch(placement, eye, is_open);
    /* A mesh is hollow, so a hop through a face may be one into a thin thing. */
    if (is_hidden && state->continues && !sight_is_clear(sight, last, eye, 0)) state->jumped = true;
    bool is_late = state->hidden_time > MAX_HIDDEN_TIME;
    /* It neither starts out of sight, nor lands there. It is late only for what no tether foresaw.
     */
    if (is_hidden && (is_late || state->jumped || !state->continues)) {
        if (is_late && !state->jumped) note_cut(placement->character->camera);
        set_length(placement, sight_open_length(sight, placement->direction, state->length));
        eye = on_line(placement, state->length);
        state->speed = state->lift = state->slide = state->hidden_time = 0;
        state->vantage = sight->head;
    }
    tilt(placement, eye, is_on_line);
    return eye;
}

static vec3s peeked_arm(const Placement *placement) {
    vec3s arm = placement->view_arm, peek = placement->state->peek;
    if (vec3_is_zero(peek)) return arm;
    float length = glms_vec3_norm(arm);
    return glms_vec3_scale_as(vec3_add_scaled(arm, rotate(placement->look, peek), length), length);
}

static Point avoid(const World *world, Placement *placement, Point last) {
    Character *character = placement->character;
    Camera *camera = character->camera;
    Avoidance *state = placement->state;
    Sight *sight = &placement->sight;
    *sight = sight_of(world, character, rotate(placement->look, vec3_of(1, 0, 0)));
    /* A one-way body that hides the character is a wall like any other. */
    if (state->hidden_time > 0) sight->gravity = NULL;
    vec3s offset = point_offset(sight->head, camera->pivot);
    placement->arm = peeked_arm(placement);
    if (state->continues) {
        vec3s turned = glms_vec3_sub(placement->view_arm, state->wanted_arm);
        vec3s velocity =
            glms_vec3_divs(vec3_flatten(turned, character->motor.axes.up), placement->dt);
        state->arm_velocity =
            ease_vec3(state->arm_velocity, velocity, ARM_VELOCITY_TIME, placement->dt);
        forecast_update(sight, character, offset, placement->arm);
    }
    if (camera->pass.orbits) withdraw_pivot(placement, offset);
    vec3s line = glms_vec3_add(point_offset(sight->head, camera->pivot), placement->arm);
    placement->wanted = glms_vec3_norm(line);
    placement->direction = vec3_unit_or(line, character->motor.axes.up);
    tether_update(placement);
    return place_eye(placement, last);
}

void avoidance_apply(const World *world, Character *character, Point last) {
    Camera *camera = character->camera;
    Avoidance *state = &camera->avoidance;
    if (!state->continues || !camera->blocking) *state = (Avoidance){0};
    Placement placement = {
        character, state, .dt = (float)camera->pass.dt,
        .look = yaw_rotation(character->motor.frame, character->look_yaw, character->look_pitch),
        .view_arm = point_offset(camera->pivot, camera->position)};
    if (camera->blocking) camera->position = avoid(world, &placement, last);
    state->look = placement.look;
    state->wanted_arm = placement.view_arm;
    state->arm = point_offset(camera->pivot, camera->position);
    state->continues = state->displaced = true;
}
