#include "motor/crowd/attach.h"

#include "motor/platforms/carry.h"

bool motor_is_under(const Crowd *crowd, const Motor *motor, CharacterId rider) {
    const Motor *link = crowd_find(crowd, rider);
    for (size_t left = crowd->motors.count; link && link != motor && left > 0; left--)
        link = crowd_find(crowd, link->attached_character);
    return link == motor;
}

GaitStatus motor_attach(Crowd *crowd, Motor *motor, BodyId body, CharacterId character,
                        bool clings) {
    const Motor *mount = character ? crowd_find(crowd, character) : NULL;
    if (body && character) return GAIT_BAD_VALUE;
    if ((character && !mount) || (body && !space_find(crowd->space, body))) return GAIT_STALE;
    if (motor_is_under(crowd, motor, character)) return GAIT_BAD_VALUE;
    bool was_attached = motor->attached_body || motor->attached_character;
    /* It may be inside the body that it was passing through, as if it had been put there. */
    motor->placed |=
        motor->attached_body && !motor->clings && (motor->attached_body != body || clings);
    motor->clings = body && clings;
    motor->attached_body = body;
    motor->attached_character = character;
    motor->mount = mount ? motor_pose(mount) : (Pose){.rotation = ROTATION_NONE};
    motor->cache.resting = false;
    if (body || character)
        carry_resume(motor);
    else if (was_attached)
        carry_release(motor);
    return GAIT_OK;
}
