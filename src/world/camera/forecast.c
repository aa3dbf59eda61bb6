#include "world/camera/forecast.h"

#include "collision/query.h"
#include "world/camera/easing.h"

/* It looks as far ahead as the whole arm takes to come in at this many m/s, within limits in
 * seconds. So an eye that is in already does not go out between one wall and the next. */
#define EASY_SPEED 7.0f
#define MIN_LEAD 0.45f
#define MAX_LEAD 1.2f
/* Every other forecast looks this much less far, for what a change of course has brought near. */
#define SHORT_LEAD 0.4f
#define HURRY 0.7f     /* the eye is to be there after this share of the lead */
#define PERIOD 0.045f  /* seconds between forecasts */
#define OVERDUE 0.2f   /* seconds for which one is kept once it is due */
#define STILL 0.2f     /* m/s */
#define SAME_WALL 0.3f /* metres; a hit this near to the last is not measured for width again */

float offset_withdrawn(const Sight *sight, Point head, vec3s offset, float known) {
    float length = glms_vec3_norm(offset);
    if (length < AT_REST) return 0;
    float trusted = known > 0 ? length * (1 - known) - glm_min(SAME_WALL, sight->radius) : length;
    SightLine line = {head, glms_vec3_divs(offset, length), length, .trusted = trusted};
    return 1 - sight_measure(sight, line).room / length;
}

/* A fall may end at any moment, and a jump comes down again, so only the ground gives a slope. */
static vec3s own_velocity(const Motor *motor) {
    vec3s velocity = motor_relative_velocity(motor);
    return motor_grounded(motor) ? velocity : vec3_flatten(velocity, motor->axes.up);
}

/* m/s that the eye has to come in at; below zero if it is in far enough. */
static float urgency(const Forecast *forecast, float length) {
    return (length - forecast->room) / glm_max(forecast->time_left, PERIOD);
}

/* Whether something is in the way of a line from `head`. */
static bool look_along(const Sight *sight, const Avoidance *avoidance, Point head, vec3s to_eye,
                       float *room) {
    float length = glms_vec3_norm(to_eye), known = INFINITY;
    if (length < AT_REST) return false;
    if (avoidance->room > 0) known = avoidance->room;
    if (avoidance->forecast.active) known = glm_min(known, avoidance->forecast.room);
    float eye = avoidance->pulled_in ? glm_min(avoidance->length, length) : length;
    SightLine line = {head, glms_vec3_divs(to_eye, length), length, eye, known - SAME_WALL};
    *room = sight_measure(sight, line).room;
    return *room < length;
}

static void look_ahead(const Sight *sight, Character *character, vec3s offset, vec3s arm,
                       float lead) {
    Avoidance *avoidance = &character->camera->avoidance;
    Forecast *kept = &avoidance->forecast;
    vec3s travel = glms_vec3_scale(own_velocity(&character->motor), lead);
    vec3s turn = glms_vec3_scale(avoidance->arm_velocity, lead);
    Point head = sight_head_after(sight, character, travel);
    Forecast next = {.active = true, .time_left = lead * HURRY};
    vec3s to_eye;
    if (character->camera->pass.orbits) {
        /* A turn is followed for 45° at most, as a player's may stop at any moment. */
        float length = glms_vec3_norm(arm);
        arm = glms_vec3_scale_as(glms_vec3_add(arm, vec3_no_longer_than(turn, 0.99f * length)),
                                 length);
        to_eye = vec3_add_scaled(arm, offset, 1 - avoidance->withdrawn);
    } else {
        Point eye = point_add(sight->head, glms_vec3_add(offset, arm));
        to_eye = point_offset(head, point_add(eye, glms_vec3_add(travel, turn)));
    }
    if (!look_along(sight, avoidance, head, to_eye, &next.room)) return;
    if (character->camera->pass.orbits && glms_vec3_norm(offset) > sight->radius) {
        /* Giving up the shoulder may be enough. */
        next.withdrawn = offset_withdrawn(sight, head, offset, kept->withdrawn);
        to_eye = vec3_add_scaled(arm, offset, 1 - next.withdrawn);
        if (next.withdrawn > avoidance->withdrawn &&
            !look_along(sight, avoidance, head, to_eye, &next.room))
            next.room = glms_vec3_norm(offset) + glms_vec3_norm(arm);
    }
    if (!kept->active || kept->time_left <= 0 ||
        urgency(&next, avoidance->length) >= urgency(kept, avoidance->length))
        *kept = next;
}

void forecast_update(const Sight *sight, Character *character, vec3s offset, vec3s arm) {
    const Camera *camera = character->camera;
    Avoidance *avoidance = &character->camera->avoidance;
    Forecast *forecast = &avoidance->forecast;
    float dt = (float)camera->pass.dt, length = glms_vec3_norm(arm);
    bool is_still = glms_vec3_norm2(own_velocity(&character->motor)) < STILL * STILL &&
                    glms_vec3_norm2(avoidance->arm_velocity) < STILL * STILL;
    if (forecast->active) forecast->time_left -= dt;
    if (is_still || forecast->time_left < -OVERDUE) *forecast = (Forecast){0};
    if (is_still || length < sight->radius) return;
    int64_t period = dt < PERIOD ? (int64_t)(PERIOD / dt) + 1 : 1;
    if (character->tick % period) return;
    float lead = glm_clamp(length / EASY_SPEED, MIN_LEAD, MAX_LEAD);
    look_ahead(sight, character, offset, arm,
               character->tick / period % 2 ? lead * SHORT_LEAD : lead);
}
