#include "proxies/show_body.h"

#include "world/objects/bodies.h"
#include "world/objects/props.h"

#include "math/exact.h"

/* In degrees a second. */
static vec3s spin_of(const SampleSpan *span, double seconds_per_tick) {
    if (span->from == span->to) return glms_vec3_zero();
    const Turn *from = &span->from->body.rotation, *to = &span->to->body.rotation;
    versors turn = glms_quat_mul(turn_between(from, to, ROTATION_STEPS, 1),
                                 glms_quat_conjugate(turn_between(from, to, ROTATION_STEPS, 0)));
    vec3s axis = glms_vec3_scale(vec3_of(turn.x, turn.y, turn.z), copysignf(1, turn.w));
    double degrees = 2 * atan2_degrees(glms_vec3_norm(axis), fabsf(turn.w));
    double seconds = (span->to->place.tick - span->from->place.tick) * seconds_per_tick;
    return glms_vec3_scale(vec3_unit_or(axis, glms_vec3_zero()), (float)(degrees / seconds));
}

static void hide_jump(const World *world, ProxyTrack *track, const Body *shown, const Pose *pose) {
    float spin = glms_vec3_norm(shown->angular_velocity);
    versors turn =
        rotation_about(vec3_unit_or(shown->angular_velocity, vec3_of(0, 1, 0)), spin * world->dt);
    track->offset.position =
        point_offset(pose->position, point_along(shown->pose.position, shown->velocity, world->dt));
    track->offset.rotation = glms_quat_mul(glms_quat_mul(turn, shown->pose.rotation),
                                           glms_quat_conjugate(pose->rotation));
}

void show_body(World *world, ProxyTrack *track) {
    const Body *shown = space_find(world->space, key_id(track->key));
    if (!shown || !shown->moving) return;
    SampleSpan places = track_places(track), samples = track_samples(track);
    Pose pose = {point_lerp(place_point(track->key, &places.from->place),
                            place_point(track->key, &places.to->place), places.fraction),
                 turn_between(&samples.from->body.rotation, &samples.to->body.rotation,
                              ROTATION_STEPS, samples.fraction)};
    if (track->has_shown && track->teleports != places.from->place.teleports)
        track_forget_shown(track);
    else if (track->has_jumped)
        hide_jump(world, track, shown, &pose);
    track->teleports = places.from->place.teleports;

    Body body = *shown;
    body.pose = (Pose){point_add(pose.position, track->offset.position),
                       glms_quat_normalize(glms_quat_mul(track->offset.rotation, pose.rotation))};
    body.settled = body.pose;
    bool is_easing = track_decay_offset(track, world);
    track->is_settled =
        !is_easing && track->time > history_newest(&track->places)->place.tick + 1.0;
    body.sleeping = body_is_dynamic(&body) && samples.from->body.sleeping &&
                    samples.to->body.sleeping && !is_easing;
    vec3s velocity = glms_vec3_divs(track_velocity(track, 1), (float)world->dt);
    body.velocity = prop_limited(velocity, body.sleeping ? 0 : MAX_SPEED);
    body.angular_velocity =
        prop_limited(spin_of(&samples, world->dt), body.sleeping ? 0 : MAX_SPEED);
    if (!space_update(world->space, &body)) body_mark_dirty(world, world_find_body(world, body.id));
}
