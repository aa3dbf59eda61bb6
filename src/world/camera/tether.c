#include "world/camera/tether.h"

#include "collision/query.h"
#include "math/exact.h"
#include "world/camera/boom.h"
#include "world/camera/easing.h"

/* Metres that the eye comes in for each that a sprinting character covers. */
#define GAIN 2.0f
/* m/s that a fall will have gained, on average, over the time that matters. */
#define FALL_GAIN 3.0f
/* It tries one of the spokes around the character on each tick, far from the last, at places so
 * many metres apart, or else at so many. */
enum { SPOKES = 16, SPOKE_STRIDE = 7, MAX_PLACES = 6 };
#define SPACING 0.5f
#define BODY_SHARE 0.9f /* of its radius, so that a sweep starts clear of what it touches */
/* It is let out only once it has had this many metres to spare for this many seconds. */
#define SLACK 1.5f
#define HOLD_TIME 2.0f
#define PAY_OUT_SPEED 4.0f /* m/s; slow enough for the spokes to keep ahead of it */

/* The sine of a line's slope. From above that, what is behind any wall counts, as a spoke may miss
 * its door. From the side it does not, as the backdrop of a side view would count. */
#define FROM_ABOVE 0.5f

typedef struct Survey {
    const Placement *placement;
    Sight opaque;   /* to which a one-way body is as any other */
    Sight body;     /* for a sphere that is nearly the character's width */
    vec3s to_chest; /* from the head to that sphere */
    float trunk;    /* metres from the head down to the hips */
    float longest;  /* metres that the places so far allow the line */
} Survey;

/* `start` is the metres that the eye can come in while the head gets to this place. */
static void try_place(Survey *survey, Point head, float start) {
    const Sight *sight = &survey->opaque;
    vec3s direction = survey->placement->direction;
    float too_near = survey->longest - RETURN_DISTANCE - start;
    if (too_near <= 0) return;
    for (int i = 0; i <= 2; i++) {
        Point from = point_along(head, sight->up, -survey->trunk * (float)i / 2);
        if (sight_is_clear(sight, from, point_along(from, direction, too_near), 0)) return;
    }
    if (sight_overlaps(&survey->body, point_add(head, survey->to_chest), survey->body.radius))
        return;
    SightLine line = {head, direction, too_near, .trusted = INFINITY};
    survey->longest -= too_near - sight_measure(sight, line).room;
}

/* Metres that the head can go one way, up to `far`. */
static float free_path(const Survey *survey, Point head, vec3s way, float far) {
    Hit hit;
    Point chest = point_add(head, survey->to_chest);
    if (!sight_cast(&survey->body, chest, glms_vec3_scale(way, far), survey->body.radius, &hit))
        return far;
    /* The feet meet a floor first, by about this much. */
    float legs = character_height(survey->placement->character) - 2 * survey->body.radius;
    bool is_floor = glms_vec3_dot(hit.normal, survey->body.up) > FROM_ABOVE &&
                    glms_vec3_dot(way, survey->body.up) < -FROM_ABOVE;
    return glm_max(hit.distance - (is_floor ? legs : SKIN), 0);
}

/* The eye comes in `gain` metres for each of the path's, after `start` metres. Cover that is found
 * at one place may begin just after the one before. */
static void try_path(Survey *survey, Point head, vec3s way, float far, float start, float gain) {
    int places = (int)glm_min(ceilf(far / SPACING), MAX_PLACES);
    for (int i = 0; i < places; i++) {
        float step = far / (float)places, passed = step * (float)i;
        try_place(survey, point_along(head, way, passed + step), start + gain * passed);
    }
}

static void try_spoke(Survey *survey, Point head, float start, int64_t spoke) {
    const Sight *sight = &survey->opaque;
    float far = (survey->longest - RETURN_DISTANCE - start) / GAIN;
    if (far <= 0) return;
    SinCos turn = sincos_degrees((double)(spoke % SPOKES * SPOKE_STRIDE) * 360 / SPOKES);
    vec3s way = glms_vec3_scale(glms_vec3_cross(sight->up, sight->right), (float)turn.cos);
    way = vec3_add_scaled(way, sight->right, (float)turn.sin);
    if (glms_vec3_dot(survey->placement->direction, sight->up) < FROM_ABOVE)
        far = free_path(survey, head, way, far);
    try_path(survey, head, way, far, start, GAIN);
}

/* As it is going, or by turns as if it stopped; then straight down, as along a wall; and then
 * on from where it lands. */
static void try_fall(Survey *survey) {
    const Character *character = survey->placement->character;
    vec3s velocity = motor_relative_velocity(&character->motor), up = survey->opaque.up;
    float rise = glms_vec3_dot(velocity, up), start = 0;
    if (motor_grounded(&character->motor) || rise >= 0) return;
    vec3s legs[] = {vec3_add_scaled(velocity, up, -FALL_GAIN),
                    glms_vec3_scale(up, rise - FALL_GAIN)};
    Point head = survey->opaque.head;
    for (size_t i = character->tick % 2 != 0; i < COUNT_OF(legs); i++) {
        float speed = glms_vec3_norm(legs[i]), gain = MAX_TURN_SPEED / speed;
        float far = (survey->longest - RETURN_DISTANCE - start) / gain;
        if (far < SPACING) return;
        vec3s way = glms_vec3_divs(legs[i], speed);
        far = free_path(survey, head, way, far);
        try_path(survey, head, way, far, start, gain);
        head = point_along(head, way, far);
        start += gain * far;
    }
    try_spoke(survey, head, start, character->tick);
}

static Survey survey_of(const Placement *placement, float longest) {
    const Character *character = placement->character;
    float height = character_height(character), radius = character_radius(character);
    Survey survey = {placement, placement->sight, placement->sight,
                     .trunk = (HEAD_FRACTION - HIPS_FRACTION) * height, .longest = longest};
    survey.opaque.gravity = NULL;
    survey.body.solids.gravity = &character->motor.gravity_direction;
    survey.body.radius = BODY_SHARE * radius;
    Point chest = point_along(character->motor.position, survey.body.up, height - radius);
    survey.to_chest = point_offset(survey.body.head, chest);
    return survey;
}

static float round_time(const Placement *placement) { return SPOKES * placement->dt; }

/* Whether there is nothing at all over the places that the next round of spokes would try. */
static bool is_in_the_open(const Placement *placement) {
    const Sight *sight = &placement->sight;
    const Motor *motor = &placement->character->motor;
    float excess = placement->wanted - RETURN_DISTANCE;
    float half =
        excess / GAIN + round_time(placement) * glms_vec3_norm(motor_relative_velocity(motor));
    Filter solids = sight->solids;
    solids.gravity = NULL;
    return !space_cast_box(sight->space, &(Pose){sight->head, motor->frame},
                           vec3_of(half, SKIN, half), placement->direction, excess, solids,
                           &(Hit){0});
}

static void hold(Tether *tether, float length) {
    *tether = (Tether){glm_min(tether_length(tether), length), HOLD_TIME};
}

void tether_update(Placement *placement) {
    const Avoidance *state = placement->state;
    const Character *character = placement->character;
    Tether *tether = &placement->state->tether;
    if (tether->length >= placement->wanted || placement->wanted <= RETURN_DISTANCE)
        *tether = (Tether){0};
    if (placement->wanted <= RETURN_DISTANCE) return;
    tether->time_left = glm_max(tether->time_left - placement->dt, 0);
    if (tether->length > 0 && tether->time_left == 0)
        tether->length += PAY_OUT_SPEED * placement->dt;
    if (state->room > 0 && state->room < RETURN_DISTANCE - MAX_OUT_SPEED * round_time(placement)) {
        /* It is in cover. The spokes will have time for a round while the eye goes out again. */
        hold(tether, RETURN_DISTANCE + state->room);
        return;
    }
    if (tether->length == 0 && character->tick % SPOKES == 0 && is_in_the_open(placement))
        tether->time_left = round_time(placement) + FLT_EPSILON;
    bool is_known = tether->length == 0 && tether->time_left > 0;
    if (is_known && motor_grounded(&character->motor)) return;
    float slack = tether->time_left < 2 * round_time(placement) ? SLACK : 0;
    float longest = glm_min(tether_length(tether) + slack, placement->wanted);
    Survey survey = survey_of(placement, longest);
    for (int i = 0; !is_known && i < (state->continues ? 1 : SPOKES); i++)
        try_spoke(&survey, placement->sight.head, 0, character->tick + i);
    try_fall(&survey);
    if (survey.longest < longest) hold(tether, survey.longest);
}
