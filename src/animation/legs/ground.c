#include "animation/legs/ground.h"

#define MIN_GROUND_NORMAL 0.5f /* along up: 60 degrees */
#define EDGE_DEPTH 0.01f       /* metres under the top of a step at which its edge is looked for */
#define MIN_RAY_LENGTH 1e-4f

static GroundSample cast(const FootGround *ground, vec3s from, vec3s direction, float distance,
                         float one_way_start) {
    Filter filter = ground->filter;
    filter.one_way_start = one_way_start;
    versors rotation = ground->pose.rotation;
    Hit hit;
    if (!space_cast_ray(ground->space, point_add(ground->pose.position, rotate(rotation, from)),
                        rotate(rotation, direction), distance, filter, &hit) ||
        hit.distance == 0)
        return (GroundSample){0};
    return (GroundSample){
        vec3_add_scaled(from, direction, hit.distance), unrotate(rotation, hit.normal), true,
        hit.body != ground->carrier && space_find(ground->space, hit.body)->moving};
}

GroundSample ground_sample(const FootGround *ground, vec3s near) {
    GroundSample sample =
        cast(ground, vec3_add_scaled(near, UP, ground->reach), vec3_of(0, -1, 0), 2 * ground->reach,
             glm_max(ground->reach - ground->one_way_reach, 0));
    if (sample.found && sample.normal.y >= MIN_GROUND_NORMAL) return sample;
    return (GroundSample){near, UP, false, false};
}

GroundSample ground_cast(const FootGround *ground, vec3s from, vec3s to) {
    vec3s line = glms_vec3_sub(to, from);
    float length = glms_vec3_norm(line);
    if (!(length > MIN_RAY_LENGTH)) return (GroundSample){0};
    return cast(ground, from, glms_vec3_divs(line, length), length, 0);
}

GroundSample ground_find_edge(const FootGround *ground, vec3s low, vec3s high) {
    float top = high.y;
    low.y = high.y = top - EDGE_DEPTH;
    /* The side of a one-way step does not stop a character, but a foot should not go through it. */
    FootGround solid = *ground;
    solid.filter.gravity = NULL;
    GroundSample edge = ground_cast(&solid, low, high);
    edge.found &= edge.normal.y < MIN_GROUND_NORMAL;
    edge.normal = vec3_unit_or(level_part(edge.normal), UP);
    edge.found &= edge.normal.y == 0;
    edge.point.y = top;
    return edge;
}
