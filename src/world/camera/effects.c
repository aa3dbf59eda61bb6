#include "world/camera/effects.h"

#include "math/exact.h"
#include "math/smooth.h"
#include "world/camera/avoidance.h"
#include "world/camera/boom.h"
#include "world/camera/easing.h"

#define FOV_TIME_FRACTION                                                                          \
    0.2                   /* of a blend's, so that the field of view is all but there by its end */
#define MAX_GENTLE_TIME 4 /* seconds */
#define SAME_FOV 0.01     /* degrees */
#define ATTACK 0.15       /* the fraction of its time in which an impulse builds up */

static double smoothstep(double fraction) { return fraction * fraction * (3 - 2 * fraction); }

static Point add_scaled(Point p, Point q, double fraction) {
    return (Point){p.x + q.x * fraction, p.y + q.y * fraction, p.z + q.z * fraction};
}

static Framing framing_of(const Character *character) {
    const Camera *camera = character->camera;
    vec3s arm = unrotate(character_camera_rotation(character, 0, 0),
                         point_offset(camera->pivot, camera->position));
    return (Framing){
        point_subtract(camera->pivot, camera_framed_feet(character)), point_from_vec3(arm),
        point_add((Point){camera_yaw(character), character->look_pitch, 0}, camera->sway)};
}

void blend_begin(Character *character) {
    /* Of several switches between two frames, only the first starts from what was shown. */
    Camera *camera = character->camera;
    if (camera->blend.stage == BLEND_FROM) return;
    /* The walls will have their say again, so it starts from what the last view wanted. */
    Camera shown = *camera;
    avoidance_undo(camera);
    shown.blend = (Blend){BLEND_FROM, .framing = framing_of(character)};
    *camera = shown;
}

static double blend_time(const Camera *camera) {
    return camera->blend.time > 0 ? camera->blend.time : camera_settings(camera)->blend_time;
}

static double length_of(Point p) { return sqrt(point_dot(p, p)); }

/* A smoothstep's top speed is one and a half times its mean. */
static double gentle_time(const Framing *offset, double arm) {
    double along = length_of(offset->arm);
    double around = length_of(offset->angles) * RADIANS_PER_DEGREE * arm;
    return fmin(1.5 * sqrt(along * along + around * around) / MAX_TURN_SPEED, MAX_GENTLE_TIME);
}

double blend_field_of_view(Camera *camera, double dt) {
    const ViewSettings *view = camera_settings(camera);
    if (camera->shown.cut_count != camera->cut_count) {
        camera->shown.cut_count = camera->cut_count;
        camera->smoothed_fov = 0;
        camera->avoidance.continues = false;
        camera->blend = (Blend){0};
    }
    double offset = camera->smoothed_fov ? view->field_of_view - camera->smoothed_fov : 0;
    if (offset != 0) offset *= 1 - smoothing_factor(blend_time(camera) * FOV_TIME_FRACTION, dt);
    return camera->smoothed_fov = view->field_of_view - (fabs(offset) < SAME_FOV ? 0 : offset);
}

void blend_apply(Character *character, double dt) {
    Camera *camera = character->camera;
    Blend *blend = &camera->blend;
    if (blend->stage == BLEND_NONE) return;
    Framing now = framing_of(character), *offset = &blend->framing;
    if (blend->stage == BLEND_FROM) {
        double arm = fmax(length_of(offset->arm), length_of(now.arm));
        *offset = (Framing){point_subtract(offset->pivot, now.pivot),
                            point_subtract(offset->arm, now.arm),
                            point_subtract(offset->angles, now.angles)};
        offset->angles.x = yaw_wrap(offset->angles.x);
        blend->stage = BLEND_OFFSET;
        if (blend->is_gentle) blend->time = fmax(blend_time(camera), gentle_time(offset, arm));
    }
    double time = blend_time(camera);
    blend->elapsed += dt;
    if (blend->elapsed >= time) {
        *blend = (Blend){0};
        return;
    }
    double fraction = smoothstep(1 - blend->elapsed / time);
    camera->sway =
        vec3_from_point(add_scaled(point_from_vec3(camera->sway), offset->angles, fraction));
    camera->pivot = add_scaled(camera->pivot, offset->pivot, fraction);
    vec3s arm = vec3_from_point(add_scaled(now.arm, offset->arm, fraction));
    camera->position =
        point_add(camera->pivot, rotate(character_camera_rotation(character, 0, 0), arm));
}

GaitStatus camera_impulse_add(World *world, Camera *camera, bool is_kick, Value degrees,
                              Value seconds) {
    const char *where = is_kick ? "kick" : "shake";
    if (value_is_nil(&seconds)) seconds = gait_number(is_kick ? 0.5 : 0.4);
    Value strength, time;
    GaitStatus status = field_check_in(fields_find(camera_impulse_fields, "degrees"), &degrees,
                                       &strength, where, world_error(world));
    if (!status)
        status = field_check_in(fields_find(camera_impulse_fields, "seconds"), &seconds, &time,
                                where, world_error(world));
    if (status) return status;
    if (camera->impulses.count == MAX_CAMERA_IMPULSES)
        memmove(camera->impulses.items, camera->impulses.items + 1,
                --camera->impulses.count * sizeof(CameraImpulse));
    CameraImpulse impulse = {is_kick, gait_value_number(strength), gait_value_number(time), 0};
    return array_push(&camera->impulses, impulse) ? GAIT_OK : GAIT_NO_MEMORY;
}

static double total_of(const Camera *camera, bool is_kick) {
    double total = 0;
    for (size_t i = 0; i < camera->impulses.count; i++) {
        const CameraImpulse *impulse = &camera->impulses.items[i];
        double done = impulse->elapsed / impulse->seconds;
        if (impulse->is_kick == is_kick)
            total += impulse->degrees * smoothstep(fmin(done / ATTACK, (1 - done) / (1 - ATTACK)));
    }
    return total;
}

double camera_impulses_advance(Camera *camera, double dt) {
    size_t kept = 0;
    for (size_t i = 0; i < camera->impulses.count; i++) {
        CameraImpulse impulse = camera->impulses.items[i];
        impulse.elapsed += dt;
        if (impulse.elapsed < impulse.seconds) camera->impulses.items[kept++] = impulse;
    }
    camera->impulses.count = kept;
    return total_of(camera, true);
}

/* From -1 to 1. Two waves of unrelated rates do not look periodic, and draw no random numbers. */
static double shake_noise(double time, double hertz) {
    double angle = 2 * PI * hertz * time;
    return 0.6 * exact_sin(angle) + 0.4 * exact_sin(1.618 * angle + hertz);
}

void camera_impulses_shake(Camera *camera, double time) {
    double degrees = total_of(camera, false);
    if (degrees == 0) return;
    Point shake = {shake_noise(time, 7), shake_noise(time, 8.3), shake_noise(time, 5.9)};
    camera->sway = vec3_from_point(add_scaled(point_from_vec3(camera->sway), shake, degrees));
}
