#include "world/camera/avoidance.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/camera/detour.h"
#include "world/camera/dodge.h"
#include "world/camera/easing.h"
#include "world/camera/forecast.h"

/* Smoothing times, in seconds. */
#define WITHDRAW_TIME 0.05f
#define SPEED_TIME 0.05f
#define ARM_VELOCITY_TIME 0.1f
#define TILT_TIME 0.06f

#define BRUSHING 0.2f /* metres; what is this near the eye is in its way, however thin */
/* m/s of the eye. A look this fast cannot wait for a detour without seeming to stick. */
#define FAST_LOOK 7.0f
#define GENTLE_ACCELERATION 150.0f /* m/s²: full speed in a tenth of a second */
#define MAX_HIDDEN_TIME 0.46f      /* seconds; then it cuts */

/* A thin thing that covers the character for this many seconds is looked around, at so many m/s. */
#define PEEK_DELAY 0.2f
#define PEEK_SPEED 4.0f
#define MAX_PEEK 40.0f /* degrees */
/* m/s. Below the first, the thing is there to stay. Above the second, sideways, it will have passed
 * before the character has been hidden for too long. */
#define STILL_SPEED 0.3f
#define PASSING_SPEED 1.0f

#define IN_FRAME 0.7f /* of half the field of view: how far from the middle the head may be */

/* One tick's work on one camera. */
typedef struct Placement {
    Character *character;
    Avoidance *state;
    Sight sight;
    float dt;
    versors look;
    vec3s arm;       /* from the pivot to the wanted eye */
    vec3s direction; /* from the head to the wanted eye */
    float wanted;    /* that line's length */
    Clearance clearance;
} Placement;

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
    Point inside = point_inside_body(&placement->character->motor, camera->pivot, sight->radius);
    if (glms_vec3_norm2(point_offset(inside, camera->pivot)) > 0)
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

/* In toward a forecast wall in time to meet it, or out toward the room that there was. */
static float eased_length(Placement *placement) {
    Avoidance *state = placement->state;
    const Forecast *forecast = &state->forecast;
    float wanted = placement->wanted, dt = placement->dt;
    if (!state->pulled_in && !forecast->active) return wanted;
    float length = state->pulled_in ? glm_min(state->length, wanted) : wanted;
    float goal = state->room > 0 ? glm_min(state->room, wanted) : wanted;
    if (forecast->active) goal = glm_min(goal, forecast->room);
    float time = placement->character->camera->pass.recovery;
    if (goal < length && forecast->active) time = glm_max(forecast->time_left, 2 * SPEED_TIME);
    float speed = (goal - length) * ease_factor(time, dt) / dt;
    speed = glm_clamp(speed, -MAX_TURN_SPEED, MAX_TURN_SPEED);
    state->speed += (speed - state->speed) * ease_factor(glm_min(SPEED_TIME, time), dt);
    float next = glm_clamp(length + state->speed * dt, 0, wanted);
    bool arrives = (next - goal) * (length - goal) <= 0 || fabsf(next - goal) < AT_REST;
    if (arrives) state->speed = 0;
    return arrives ? goal : next;
}

static Point on_line(const Placement *placement, float length) {
    return point_along(placement->sight.head, placement->direction, length);
}

static void set_length(Placement *placement, float length) {
    placement->state->length = length;
    placement->state->pulled_in = length < placement->wanted;
}

/* Where the eye would be if it could move at any speed. */
static Point find_goal(Placement *placement) {
    const Sight *sight = &placement->sight;
    Avoidance *state = placement->state;
    float length = state->continues ? eased_length(placement) : placement->wanted;
    bool has_arm = glms_vec3_norm(placement->arm) > sight->radius;
    /* However little room it finds, the eye will be no nearer than this after the tick. */
    float nearest = state->continues ? length - MAX_EYE_SPEED * placement->dt : 0;
    Clearance *found = &placement->clearance;
    *found = sight_measure(sight, (SightLine){sight->head, placement->direction, placement->wanted,
                                              length, has_arm ? length - BRUSHING : 0});
    length = glm_min(length, found->room);
    if (length == found->room) state->speed = glm_min(state->speed, 0);
    state->room = found->room < placement->wanted ? glm_max(found->room, FLT_EPSILON) : 0;
    set_length(placement, length);
    if (!state->pulled_in) state->speed = 0;
    Point eye = state->pulled_in ? on_line(placement, length)
                                 : point_add(placement->character->camera->pivot, placement->arm);
    return dodge_body(sight, placement->character, eye, glm_max(length, nearest), placement->wanted,
                      found->normal);
}

/* A cut that neither ends a blend nor starts the boom afresh. */
static void note_cut(Camera *camera) { camera->shown.cut_count = ++camera->cut_count; }

/* Within the `gentle` reach if that will do, or else the full one, or else with a jump. */
static bool cover(Placement *placement, Detour detour, float gentle, bool is_fast_look,
                  Point *eye) {
    const Sight *sight = &placement->sight;
    float distance = glms_vec3_norm(point_offset(detour.carried, detour.goal)), full = detour.reach;
    *eye = detour.goal;
    if (distance <= gentle) return true;
    float within = sight->radius / LINE_MARGIN;
    bool is_whipped = is_fast_look && !sight_is_clear(sight, sight->head, detour.carried, within);
    /* It never lags behind such a look, so it may only go straight in. */
    if (is_whipped) detour.last = detour.carried, detour.vantage = detour.goal;
    detour.reach = gentle;
    if (gentle < full && detour_step(sight, &detour, eye)) return false;
    detour.reach = full;
    if (distance > full && detour_step(sight, &detour, eye)) return false;
    /* The arm also swings with the character's up, which is none of the player's doing. */
    bool is_by_look = is_whipped && vec3_equal(sight->up, placement->state->up);
    if (distance > full && !is_by_look && !sight_overlaps(sight, detour.carried, within))
        note_cut(placement->character->camera);
    *eye = detour.goal;
    return true;
}

/* Moves the eye toward its goal. Returns whether it has got there. */
static bool travel(Placement *placement, Point last, Point goal, Point *eye) {
    Character *character = placement->character;
    Camera *camera = character->camera;
    Avoidance *state = placement->state;
    const CameraPass *pass = &camera->pass;
    bool turned_itself =
        pass->own_yaw != character->look_yaw || pass->own_pitch != character->look_pitch;
    versors own = turned_itself
                      ? yaw_rotation(character->motor.frame, pass->own_yaw, pass->own_pitch)
                      : placement->look;
    versors turn = glms_quat_mul(own, glms_quat_conjugate(state->look));
    vec3s arm = rotate(turn, state->arm);
    /* A view, or a blend whose time was chosen, may move the eye as fast as it likes. */
    float by_view = glms_vec3_distance(placement->arm, rotate(turn, state->wanted_arm));
    float dt = placement->dt, reach = MAX_EYE_SPEED * dt;
    if (by_view > reach && !camera->blend.is_gentle) reach += by_view;
    Detour detour = {last, point_add(camera->pivot, arm), goal, state->vantage, reach};
    bool is_fast_look = glms_vec3_distance(arm, state->arm) > FAST_LOOK * dt;
    float gentle = glm_max(state->step, by_view) + GENTLE_ACCELERATION * dt * dt;
    bool arrives = cover(placement, detour, glm_min(gentle, reach), is_fast_look, eye);
    state->step = glm_min(glms_vec3_norm(point_offset(detour.carried, *eye)), reach);
    return arrives;
}

static bool sees(const Placement *placement, Point eye, float height, float aside) {
    const Character *character = placement->character;
    const Motor *motor = &character->motor;
    vec3s across = glms_vec3_cross(point_offset(eye, motor->position), motor->axes.up);
    across = vec3_unit_or(across, placement->sight.right);
    Point point =
        point_along(motor->position, motor->axes.up, height * character_height(character));
    point = point_along(point, across, aside * character_radius(character));
    return sight_is_clear(&placement->sight, point, eye, 0);
}

/* Times how long the head and the hips, and then the shoulders too, have been out of sight. */
static void watch_character(Placement *placement, Point eye, bool is_open) {
    const float HEAD = 0.9f, CHEST = 0.7f, HIPS = 0.5f, SHOULDER = 0.5f; /* of its size */
    Avoidance *state = placement->state;
    bool is_covered = !is_open && !sees(placement, eye, HEAD, 0) && !sees(placement, eye, HIPS, 0);
    bool is_hidden = is_covered && !sees(placement, eye, CHEST, SHOULDER) &&
                     !sees(placement, eye, CHEST, -SHOULDER);
    state->covered_time = is_covered ? state->covered_time + placement->dt : 0;
    state->hidden_time = is_hidden ? state->hidden_time + glm_max(placement->dt, FLT_EPSILON) : 0;
}

/* The swing that it asks for lasts until the player moves or looks. */
static void peek(Placement *placement) {
    Avoidance *state = placement->state;
    if (state->covered_time < PEEK_DELAY && state->peek == 0) return;
    const Character *character = placement->character;
    vec3s velocity = motor_relative_velocity(&character->motor), right = placement->sight.right;
    bool is_still =
        glms_vec3_norm(velocity) < STILL_SPEED && character->camera->pass.look_turn == 0;
    bool is_passing = fabsf(glms_vec3_dot(velocity, right)) > PASSING_SPEED;
    bool stays = is_still || (state->hidden_time > PEEK_DELAY / 2 && !is_passing);
    float side = glms_vec3_dot(placement->clearance.beside, right);
    if (state->covered_time >= PEEK_DELAY && stays && side != 0) {
        float step = PEEK_SPEED * placement->dt / glm_max(state->length, 1) * DEGREES_PER_RADIAN;
        state->peek += copysignf(step, state->peek != 0 ? state->peek : -side);
        state->peek = glm_clamp(state->peek, -MAX_PEEK, MAX_PEEK);
    } else if (!is_still) {
        state->peek = ease(state->peek, 0, character->camera->pass.recovery, placement->dt);
    }
}

static float beyond(float offset, float depth, float allowed) {
    if (offset == 0) return 0;
    return copysignf(glm_max((float)atan2_degrees(fabsf(offset), depth) - allowed, 0), offset);
}

/* An eye that is off its line turns the picture just enough to keep the head in it. The lift counts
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
        goal.y = glm_max(goal.y, -90 - (float)placement->character->look_pitch);
    }
    state->tilt = state->continues ? ease_vec3(state->tilt, goal, TILT_TIME, placement->dt) : goal;
    camera->sway = glms_vec3_add(camera->sway, state->tilt);
}

static Point place_eye(Placement *placement, Point last) {
    const Sight *sight = &placement->sight;
    Avoidance *state = placement->state;
    Point goal = find_goal(placement), eye = goal;
    bool arrived = !state->continues || travel(placement, last, goal, &eye);
    if (!arrived) {
        vec3s unlifted = vec3_add_scaled(point_offset(sight->head, eye), sight->up, -state->lift);
        float depth = glms_vec3_dot(unlifted, placement->direction);
        set_length(placement, glm_clamp(depth, state->length, placement->wanted));
    }
    if (arrived || sight_is_clear(sight, sight->head, eye, sight->radius))
        state->vantage = sight->head;
    bool is_on_line = arrived && state->lift == 0 && state->slide == 0;
    watch_character(placement, eye, is_on_line && placement->clearance.first >= state->length);
    peek(placement);
    /* It never starts out of sight. */
    if (state->hidden_time > (state->continues ? MAX_HIDDEN_TIME : 0)) {
        set_length(placement, glm_min(state->length, placement->clearance.first));
        eye = on_line(placement, state->length);
        state->speed = state->lift = state->slide = state->hidden_time = 0;
        state->vantage = sight->head;
        if (state->continues) note_cut(placement->character->camera);
    }
    tilt(placement, eye, is_on_line);
    return eye;
}

static Point avoid(const World *world, Placement *placement, Point last) {
    Character *character = placement->character;
    Camera *camera = character->camera;
    Avoidance *state = placement->state;
    Sight *sight = &placement->sight;
    *sight = sight_of(world, character, rotate(placement->look, vec3_of(1, 0, 0)));
    vec3s offset = point_offset(sight->head, camera->pivot);
    if (state->continues) {
        vec3s turned = glms_vec3_sub(placement->arm, state->wanted_arm);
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
    return place_eye(placement, last);
}

void avoidance_apply(const World *world, Character *character, Point last) {
    Camera *camera = character->camera;
    Avoidance *state = &camera->avoidance;
    if (!state->continues || !camera->blocking) *state = (Avoidance){0};
    Placement placement = {
        character, state, .dt = (float)camera->pass.dt,
        .look = yaw_rotation(character->motor.frame, character->look_yaw, character->look_pitch),
        .arm = point_offset(camera->pivot, camera->position)};
    if (camera->blocking) camera->position = avoid(world, &placement, last);
    state->look = placement.look;
    state->up = character->motor.axes.up;
    state->wanted_arm = placement.arm;
    state->arm = point_offset(camera->pivot, camera->position);
    state->continues = state->displaced = true;
}
