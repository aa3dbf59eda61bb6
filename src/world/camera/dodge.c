#include "world/camera/dodge.h"

#include "collision/query.h"
#include "world/camera/easing.h"

/* Metres. It starts to rise this far before it would be in the body, and ends this far above. */
#define APPROACH 0.25f
#define HEADROOM 0.3f
#define MIN_CLEARANCE 1.5f /* in near distances, above the top, however soon it has to be there */
/* Metres. A ceiling this near the top leaves no room to rise once the character jumps. */
#define JUMP_ROOM 1.0f
#define LEVEL 0.9f /* the cosine of a slope; the eye rises along a ceiling that is steeper */
#define LEAD 0.2f  /* seconds of the eye's motion that it rises ahead of */
#define RISE_TIME 0.12f
#define SETTLE_TIME 0.25f

static float approach(float value, float goal, const Camera *camera) {
    if (!camera->avoidance.continues) return goal;
    float time = fabsf(goal) > fabsf(value) ? RISE_TIME : SETTLE_TIME;
    return ease(value, goal, time, (float)camera->pass.dt);
}

Point dodge_body(const Sight *sight, Character *character, Point eye, float length, float wanted,
                 vec3s wall) {
    Camera *camera = character->camera;
    Avoidance *avoidance = &camera->avoidance;
    if (!avoidance->pulled_in && avoidance->lift == 0 && avoidance->slide == 0) return eye;
    const Motor *motor = &character->motor;
    /* Within this of its axis, and below its top, a host stops drawing the character. */
    float body = character_radius(character) + 2 * camera->near;
    vec3s up = motor->axes.up;
    float head = glms_vec3_dot(point_offset(motor->position, sight->head), up);
    float above = glm_max(glms_vec3_dot(point_offset(sight->head, eye), up), 0);
    float top = character_height(character) + camera->near - head - above;
    float soon = length + glm_min(avoidance->speed, 0) * LEAD;
    if (avoidance->forecast.active) soon = glm_max(soon, glm_min(avoidance->forecast.room, length));
    /* A view that wants to be this close is left there. */
    float forced = glm_clamp_zo((wanted - body) / APPROACH - 1);
    float need = forced * glm_clamp_zo((body - length) / APPROACH + 1);
    float need_soon = forced * glm_clamp_zo((body - soon) / APPROACH + 1);
    float lift = approach(avoidance->lift, need_soon * glm_max(top + HEADROOM, 0), camera);
    avoidance->lift = glm_max(lift, need * (top + MIN_CLEARANCE * camera->near));
    if (avoidance->lift == 0 && avoidance->slide == 0) return eye;

    Hit hit;
    float lookout = glm_max(top + JUMP_ROOM, avoidance->lift);
    bool has_ceiling =
        sight_cast(sight, eye, glms_vec3_scale(up, lookout), sight->radius * MOVE_MARGIN, &hit);
    float risen =
        has_ceiling ? glm_clamp(hit.distance - SKIN, 0, avoidance->lift) : avoidance->lift;
    Point lifted = point_along(eye, up, risen);
    if (risen < avoidance->lift && glms_vec3_dot(hit.normal, up) > -LEVEL)
        lifted = sight_slide(sight, lifted, glms_vec3_scale(up, avoidance->lift - risen));
    float side = avoidance->slide != 0 ? avoidance->slide : glms_vec3_dot(wall, sight->right);
    float slide = has_ceiling ? copysignf(need_soon * (body + camera->near), side) : 0;
    if (avoidance->slide == 0 && slide != 0 &&
        !sight_is_clear(sight, lifted, point_along(lifted, sight->right, slide), sight->radius))
        slide = -slide;
    avoidance->slide = approach(avoidance->slide, slide, camera);
    return sight_slide(sight, lifted, glms_vec3_scale(sight->right, avoidance->slide));
}
