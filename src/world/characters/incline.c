#include "world/characters/incline.h"

#define MIN_SPEED 0.05f /* m/s */
#define MIN_GRADE 0.02f
#define MIN_TREAD_NORMAL 0.98f /* along up: 11° */

/* Metres. */
#define MIN_EDGE_OFFSET 0.05f /* of a contact from the capsule's axis, for it to be on an edge */
#define MIN_RISE 0.04f
#define MAX_RUN 1.0f
#define INSET 0.02f /* from an edge, to be sure of which side a ray passes */

/* Stairs that are crossed at more than 75° to their own direction are walked along. */
#define MIN_CROSSING 0.25f

/* `uphill` leads from the capsule to the nosing that it rests on. The next one up is taken to be as
 * much higher as the last is lower, since open stairs have no riser to find. */
static Incline measure_stairs(const Space *space, const Motor *motor, vec3s uphill,
                              float crossing) {
    Filter filter = {
        .layers = motor->params.solid_layers, .solids = true, .ignored = motor->ignored_body};
    vec3s down = motor->gravity_direction;
    Point nosing = motor->ground.point;
    Hit below, next;
    if (!space_cast_ray(space, point_along(nosing, uphill, -INSET), down, motor->params.step_height,
                        filter, &below) ||
        below.distance < MIN_RISE ||
        !space_cast_ray(space, point_along(nosing, down, INSET - below.distance), uphill, MAX_RUN,
                        filter, &next) ||
        next.distance < MIN_EDGE_OFFSET)
        return (Incline){0};
    float tread = next.distance / crossing;
    return (Incline){below.distance / tread, tread};
}

Incline incline_under(const Space *space, const Motor *motor) {
    if (!motor_grounded(motor)) return (Incline){0};
    vec3s up = glms_vec3_negate(motor->gravity_direction), normal = motor->ground.normal;
    vec3s to_contact = vec3_flatten(point_offset(motor->position, motor->ground.point), up);
    if (glms_vec3_norm2(to_contact) < MIN_EDGE_OFFSET * MIN_EDGE_OFFSET) return (Incline){0};
    vec3s velocity = vec3_flatten(motor_relative_velocity(motor), up);
    float speed = glms_vec3_norm(velocity), upright = glms_vec3_dot(normal, up);
    if (speed < MIN_SPEED || !(upright > 0)) return (Incline){0};
    if (upright < MIN_TREAD_NORMAL) {
        /* A character that is tilted to a slope takes it as level ground. */
        float grade = fabsf(glms_vec3_dot(vec3_flatten(normal, motor->axes.up), velocity)) /
                      (speed * upright);
        return (Incline){grade > MIN_GRADE ? grade : 0, 0};
    }
    vec3s uphill = glms_vec3_normalize(to_contact);
    float crossing = fabsf(glms_vec3_dot(uphill, velocity)) / speed;
    return crossing > MIN_CROSSING ? measure_stairs(space, motor, uphill, crossing) : (Incline){0};
}
