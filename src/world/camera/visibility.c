#include "world/camera/visibility.h"

#include "world/camera/boom.h"
#include "world/camera/easing.h"

#define STILL_SPEED 0.3f /* m/s of the character */
#define PEEK_SPEED 3.0f  /* m/s of the eye */
#define MAX_PEEK 0.8f    /* a tangent: 39° */

static bool sees(const Placement *placement, Point eye, float height, float aside) {
    const Sight *sight = &placement->sight;
    const Character *character = placement->character;
    const Motor *motor = &character->motor;
    vec3s across = glms_vec3_cross(point_offset(eye, motor->position), sight->up);
    Point point = point_along(motor->position, sight->up, height * character_height(character));
    point =
        point_along(point, vec3_unit_or(across, sight->right), aside * character_radius(character));
    return sight_is_clear(sight, point, eye, 0);
}

/* A peek lasts until the player moves or looks. */
static void update_peek(Placement *placement, Point eye) {
    const Sight *sight = &placement->sight;
    const Character *character = placement->character;
    const CameraPass *pass = &character->camera->pass;
    Avoidance *state = placement->state;
    bool is_still = glms_vec3_norm(motor_relative_velocity(&character->motor)) < STILL_SPEED &&
                    pass->look_turn == 0;
    vec3s opening;
    if (!is_still && state->covered_time == 0)
        state->peek = ease_vec3(state->peek, glms_vec3_zero(), pass->recovery, placement->dt);
    else if (is_still && state->covered_time >= PASSING_TIME &&
             visibility_find_opening(sight, sight->head, point_offset(sight->head, eye), &opening))
        visibility_peek(placement, opening, PEEK_SPEED * placement->dt);
}

bool visibility_watch(Placement *placement, Point eye, bool is_open) {
    const float CHEST = 0.7f, SHOULDER = 0.55f; /* of its height, and of its radius */
    Avoidance *state = placement->state;
    bool is_covered = !is_open && !sees(placement, eye, HEAD_FRACTION, 0) &&
                      !sees(placement, eye, HIPS_FRACTION, 0);
    bool is_hidden = is_covered && !sees(placement, eye, CHEST, SHOULDER) &&
                     !sees(placement, eye, CHEST, -SHOULDER);
    state->covered_time = is_covered ? state->covered_time + placement->dt : 0;
    state->hidden_time = is_hidden ? state->hidden_time + placement->dt : 0;
    if (is_covered || !vec3_is_zero(state->peek)) update_peek(placement, eye);
    return is_hidden;
}

bool visibility_find_opening(const Sight *sight, Point head, vec3s to_eye, vec3s *to_opening) {
    /* The tangents of rings around the line from the head, and the ways to try on each:
     * sideways first, as most things stand upright. */
    static const float RINGS[] = {0.05f, 0.12f, 0.25f, 0.45f, MAX_PEEK};
    static const float WAYS[][2] = {{1, 0},       {-1, 0},       {0, 1},        {0, -1},
                                    {0.7f, 0.7f}, {-0.7f, 0.7f}, {0.7f, -0.7f}, {-0.7f, -0.7f}};
    vec3s along = vec3_unit_or(to_eye, sight->up);
    vec3s right = vec3_unit_or(vec3_flatten(sight->right, along), sight->right);
    vec3s up = glms_vec3_cross(along, right);
    for (size_t ring = 0; ring < COUNT_OF(RINGS); ring++) {
        for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
            vec3s ray = vec3_add_scaled(along, right, RINGS[ring] * WAYS[way][0]);
            ray = vec3_add_scaled(ray, up, RINGS[ring] * WAYS[way][1]);
            *to_opening = glms_vec3_scale(ray, glms_vec3_dot(to_eye, ray) / glms_vec3_norm2(ray));
            if (sight_is_clear(sight, head, point_add(head, *to_opening), 0)) return true;
        }
    }
    return false;
}

void visibility_peek(Placement *placement, vec3s to_opening, float metres) {
    Avoidance *state = placement->state;
    vec3s turn = vec3_flatten(vec3_unit_or(to_opening, placement->direction), placement->direction);
    turn = vec3_no_longer_than(turn, metres / glm_max(state->length, 1));
    state->peek =
        vec3_no_longer_than(glms_vec3_add(state->peek, unrotate(placement->look, turn)), MAX_PEEK);
}
