#include "world/targets/waypoints.h"

#include "math/rotation.h"

#include <string.h>

/* Of phase, to divide by: a snapshot's waypoints may be in any order. */
#define MIN_SPAN 1e-6f

static bool read_waypoint(const Value *given, Point origin, Waypoint *out) {
    static const Field phase = {.type = FIELD_FLOAT, .max = 1}, point = {.type = FIELD_POINT};
    GaitTable pair = value_table(given);
    Value kept[2];
    if (pair.length != 2 || pair.count || field_check(&phase, &pair.items[0], &kept[0]) ||
        field_check(&point, &pair.items[1], &kept[1]))
        return false;
    *out = (Waypoint){(float)gait_value_number(kept[0]), point_offset(origin, kept[1].vec)};
    return glms_vec3_norm(out->offset) <= MAX_WARP_DISTANCE;
}

GaitStatus waypoints_read(World *world, const Value *options, Point origin, MotionWarp *warp) {
    /* A host's entries are in any order. */
    GaitTable given = value_table(options), table = {0};
    for (size_t i = 0; i < given.count; i++)
        if (value_is_text(&given.entries[i].key, "through"))
            table = value_table(&given.entries[i].value);
    if (table.count || table.length > MAX_WAYPOINTS)
        return world_fail(world, GAIT_BAD_VALUE,
                          "warp_motion: 'through' must be a list of at most %d", MAX_WAYPOINTS);
    for (Waypoint *next = warp->waypoints; next < warp->waypoints + table.length; next++) {
        int number = ++warp->waypoint_count;
        if (!read_waypoint(&table.items[number - 1], origin, next))
            return world_fail(world, GAIT_BAD_VALUE,
                              "warp_motion: item %d of 'through' must be { phase, point }, within "
                              "%g m of the target",
                              number, MAX_WARP_DISTANCE);
        if (next->phase >= warp->to || (number > 1 && next->phase <= next[-1].phase))
            return world_fail(world, GAIT_BAD_VALUE,
                              "warp_motion: the phases of 'through' must rise, and be less than "
                              "'to', but that of item %d is %g",
                              number, (double)next->phase);
    }
    return GAIT_OK;
}

void waypoints_begin(MotionWarp *warp, float phase, vec3s offset) {
    if (warp->waypoints[0].phase <= phase || warp->waypoint_count > MAX_WAYPOINTS) return;
    memmove(warp->waypoints + 1, warp->waypoints,
            (size_t)warp->waypoint_count++ * sizeof(Waypoint));
    warp->waypoints[0] = (Waypoint){phase, vec3_no_longer_than(offset, MAX_WARP_DISTANCE)};
}

static vec3s travel_left(const WarpedClips *clips, float phase) {
    RootMotion left = mix_root_motion(clips->mix, phase, fmaxf(clips->end, phase));
    return rotate(clips->rotation, vec3_turned(left.move, left.turn));
}

/* What is added to the clips' path at a waypoint. The target comes last, and the ends repeat. */
static Waypoint knot(const MotionWarp *warp, const WarpedClips *clips, int index) {
    if (index >= warp->waypoint_count) return (Waypoint){.phase = warp->to};
    Waypoint at = warp->waypoints[index < 0 ? 0 : index];
    return (Waypoint){at.phase, glms_vec3_add(at.offset, travel_left(clips, at.phase))};
}

static vec3s slope(Waypoint from, Waypoint to) {
    return glms_vec3_divs(glms_vec3_sub(to.offset, from.offset),
                          fmaxf(to.phase - from.phase, MIN_SPAN));
}

/* The curve is a Catmull-Rom spline. */
vec3s waypoints_place(const MotionWarp *warp, const WarpedClips *clips, float phase) {
    int index = 0;
    while (index + 1 < warp->waypoint_count && warp->waypoints[index + 1].phase < phase) index++;
    Waypoint from = knot(warp, clips, index), to = knot(warp, clips, index + 1);
    float span = fmaxf(to.phase - from.phase, MIN_SPAN);
    float t = glm_clamp_zo((phase - from.phase) / span);
    vec3s chord = slope(from, to);
    vec3s leaving = glms_vec3_sub(slope(knot(warp, clips, index - 1), to), chord);
    vec3s arriving = glms_vec3_sub(slope(from, knot(warp, clips, index + 2)), chord);
    vec3s bow = vec3_add_scaled(glms_vec3_scale(leaving, 1 - t), arriving, -t);
    vec3s added =
        vec3_add_scaled(glms_vec3_lerp(from.offset, to.offset, t), bow, span * t * (1 - t));
    return glms_vec3_sub(added, travel_left(clips, phase));
}
