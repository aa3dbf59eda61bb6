#include "world/camera/tether.h"

#include "collision/query.h"
#include "math/exact.h"
#include "world/camera/boom.h"
#include "world/camera/easing.h"

/* Metres that the eye comes in for each that a sprinting character covers. */
#define GAIN 1.7f
/* m/s that a fall will have gained, on average, over the time that matters. */
#define FALL_GAIN 3.0f
/* It looks along one of these on each tick, at places so many metres apart, or else at so many. */
enum { SPOKES = 16, SPOKE_STRIDE = 7, MAX_PLACES = 6 };
#define SPACING 0.5f
#define BODY_SHARE 0.9f /* of its radius, so that a sweep starts clear of what it touches */
/* It is let out only once it has had this many metres to spare for this many seconds. */
#define SLACK 1.5f
#define HOLD_TIME 1.5f

typedef struct Survey {
    const Placement *placement;
    float longest; /* metres that the places so far allow the line */
} Survey;

/* `start` is the metres that the eye can come in while the head gets to this place. */
static void try_place(Survey *survey, Point head, float start) {
    const Sight *sight = &survey->placement->sight;
    float too_near = survey->longest - RETURN_DISTANCE - start;
    vec3s line = glms_vec3_scale(survey->placement->direction, too_near);
    Hit hit;
    if (too_near <= 0 || !sight_cast(sight, head, line, 0, &hit)) return;
    float trunk = (HEAD_FRACTION - HIPS_FRACTION) * character_height(survey->placement->character);
    if (sight_cast(sight, point_along(head, sight->up, -trunk), line, 0, &(Hit){0}) &&
        sight_cast(sight, point_along(head, sight->up, -trunk / 2), line, 0, &(Hit){0}) &&
        !sight_passes(sight, head, &hit, &(vec3s){0}))
        survey->longest = RETURN_DISTANCE + start + hit.distance;
}

/* As far as matters, or as the upper body can go. The eye comes in `gain` metres for each. */
static void try_path(Survey *survey, vec3s way, float gain) {
    const Character *character = survey->placement->character;
    const Motor *motor = &character->motor;
    Sight sight = survey->placement->sight;
    sight.solids.gravity = &motor->gravity_direction;
    float far = (survey->longest - RETURN_DISTANCE) / gain, radius = character_radius(character);
    Point chest = point_along(motor->position, sight.up, character_height(character) - radius);
    Hit hit;
    if (sight_cast(&sight, chest, glms_vec3_scale(way, far), BODY_SHARE * radius, &hit))
        far = hit.distance +
              glm_min(glms_vec3_dot(way, sight.up), 0) * (character_height(character) - 2 * radius);
    int places = (int)glm_min(ceilf(far / SPACING), MAX_PLACES);
    for (int i = 1; i <= places; i++) {
        float away = far * (float)i / (float)places;
        try_place(survey, point_along(sight.head, way, away), gain * away);
    }
}

static void try_spoke(Survey *survey, int64_t spoke) {
    const Sight *sight = &survey->placement->sight;
    SinCos turn = sincos_degrees((double)(spoke % SPOKES * SPOKE_STRIDE) * 360 / SPOKES);
    vec3s way = glms_vec3_scale(glms_vec3_cross(sight->up, sight->right), (float)turn.cos);
    try_path(survey, vec3_add_scaled(way, sight->right, (float)turn.sin), GAIN);
}

/* By turns as it is going, and straight down, as it would along a wall. */
static void try_fall(Survey *survey) {
    const Character *character = survey->placement->character;
    vec3s velocity = motor_relative_velocity(&character->motor), up = survey->placement->sight.up;
    float rise = glms_vec3_dot(velocity, up);
    if (motor_grounded(&character->motor) || rise >= 0) return;
    if (character->tick % 2) velocity = glms_vec3_scale(up, rise);
    velocity = vec3_add_scaled(velocity, up, -FALL_GAIN);
    float speed = glms_vec3_norm(velocity);
    try_path(survey, glms_vec3_divs(velocity, speed), MAX_TURN_SPEED / speed);
}

void tether_update(Placement *placement) {
    Tether *tether = &placement->state->tether;
    tether->time_left = glm_max(tether->time_left - placement->dt, 0);
    float longest = glm_min(tether_length(tether) + SLACK, placement->wanted);
    if (longest <= RETURN_DISTANCE) return;
    Survey survey = {placement, longest};
    for (int i = 0; i < (placement->state->continues ? 1 : SPOKES); i++)
        try_spoke(&survey, placement->character->tick + i);
    try_fall(&survey);
    if (survey.longest < longest)
        *tether = (Tether){glm_min(tether_length(tether), survey.longest), HOLD_TIME};
}
