#include "animation/legs/ground.h"

#define MIN_GROUND_NORMAL 0.5f /* along up: 60 degrees */
#define EDGE_DEPTH 0.01f       /* metres under the top of a step at which its edge is looked for */
#define MIN_RAY_LENGTH 1e-4f

static GroundSample cast(const FootGround *ground, Vec3A from, Vec3A direction, float distance,
                         float one_way_start) {
    Filter filter = ground->filter;
    filter.one_way_start = one_way_start;
    QuatA rotation = quata_of(ground->pose.rotation);
    Point origin = point_add(ground->pose.position, float4_to_vec3(quata_rotate(rotation, from)));
    Hit hit;
    if (!space_cast_ray(ground->space, origin, float4_to_vec3(quata_rotate(rotation, direction)),
                        distance, filter, &hit) ||
        hit.distance == 0)
        return (GroundSample){0};
    return (GroundSample){
        from + direction * hit.distance, quata_unrotate(rotation, float4_of(hit.normal)), true,
        hit.body != ground->carrier && space_find(ground->space, hit.body)->moving};
}

GroundSample ground_sample(const FootGround *ground, Vec3A near) {
    GroundSample sample =
        cast(ground, near + UP * ground->reach, vec3a_of(0, -1, 0), 2 * ground->reach,
             glm_max(ground->reach - ground->one_way_reach, 0));
    if (sample.found && sample.normal[Y] >= MIN_GROUND_NORMAL) return sample;
    return (GroundSample){near, UP, false, false};
}

GroundSample ground_cast(const FootGround *ground, Vec3A from, Vec3A to) {
    Vec3A line = to - from;
    float length = vec3a_length(line);
    if (!(length > MIN_RAY_LENGTH)) return (GroundSample){0};
    return cast(ground, from, line / length, length, 0);
}

GroundSample ground_find_edge(const FootGround *ground, Vec3A low, Vec3A high) {
    float top = high[Y];
    low[Y] = high[Y] = top - EDGE_DEPTH;
    /* The side of a one-way step does not stop a character, but a foot should not go through it. */
    FootGround solid = *ground;
    solid.filter.gravity = NULL;
    GroundSample edge = ground_cast(&solid, low, high);
    edge.found &= edge.normal[Y] < MIN_GROUND_NORMAL;
    edge.normal = vec3a_unit_or(level_part(edge.normal), UP);
    edge.found &= edge.normal[Y] == 0;
    edge.point[Y] = top;
    return edge;
}
