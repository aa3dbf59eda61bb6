#include "world/targets/looking.h"

#include "animation/arms/angles.h"
#include "math/smooth.h"
#include "world/targets/anchor.h"

#define LOOK_FADE 0.4f      /* seconds */
#define LOOK_SMOOTHING 0.05 /* seconds, for each of the two stages */
#define MAX_LOOK_RATE 300   /* degrees/s, from one target to the next */
#define HEAD_HEIGHT 0.85f   /* of a character's height */

GaitStatus character_set_look_at(World *world, Character *character, const Value *target) {
    if (!value_is_true(target)) {
        if (character->targets) character->targets->look.has_target = false;
        return GAIT_OK;
    }
    Anchor anchor;
    GaitStatus status = anchor_from(world, target, (Point){0}, "look_at", &anchor);
    if (status) return status;
    if (anchor.character == character->motor.id)
        return world_fail(world, GAIT_BAD_VALUE, "a character cannot look at itself");
    if (character->animation && !character->animation->animator->upper_body.look.chain.count)
        return world_fail(world, GAIT_BAD_VALUE,
                          "look_at: this rig is not a humanoid, so its animator has to name the "
                          "joints that turn in 'look'");
    if (!character_targets(world, character)) return GAIT_NO_MEMORY;
    LookAt *look = &character->targets->look;
    look->active = look->has_target = true;
    look->target = anchor;
    return GAIT_OK;
}

Value character_look_at(const World *world, const Character *character) {
    const LookAt *look = character->targets ? &character->targets->look : NULL;
    Value target = look && look->has_target ? anchor_value(&look->target) : NIL;
    return world_has(world, &target) ? target : NIL;
}

/* No tick poses a rig, so this stands for the head. The pose makes up the difference. */
static vec3s head_of(const Character *character) {
    return vec3_of(0, HEAD_HEIGHT * character_height(character), 0);
}

/* Its yaw, pitch and distance from the head. False once it has been removed. */
static bool find_target(const World *world, const Character *character, vec3s *out) {
    Anchor anchor = character->targets->look.target;
    const Character *other =
        anchor.character ? world_find_character(world, anchor.character) : NULL;
    if (other) anchor.point = point_from_vec3(head_of(other));
    Pose seen;
    if (!anchor_seen_by(world, &anchor, character, &seen)) return false;
    vec3s way = glms_vec3_sub(vec3_from_point(seen.position), head_of(character));
    Angles angles = angles_of(way);
    *out = vec3_of(angles.yaw, angles.pitch, glms_vec3_norm(way));
    return true;
}

/* The yaw never wraps, so the head always goes round by the front. */
static void ease(vec3s eased[2], vec3s wanted, float turned, double dt) {
    /* The head keeps its heading while the body turns under it. */
    for (int i = 0; i < 2; i++) eased[i].x = glm_clamp(eased[i].x - turned, -BEHIND, BEHIND);
    float fraction = (float)smoothing_factor(LOOK_SMOOTHING, dt), most = MAX_LOOK_RATE * (float)dt;
    vec3s step = glms_vec3_scale(glms_vec3_sub(wanted, eased[0]), fraction);
    step = vec3_of(glm_clamp(step.x, -most, most), glm_clamp(step.y, -most, most), step.z);
    eased[0] = glms_vec3_add(eased[0], step);
    eased[1] = glms_vec3_lerp(eased[1], eased[0], fraction);
}

void look_at_follow(const World *world, Character *character, double dt) {
    LookAt *look = &character->targets->look;
    if (!look->active) return;
    vec3s wanted = look->eased[0];
    look->has_target = look->has_target && find_target(world, character, &wanted);
    /* It gives up on what is behind it, and finds it again on whichever side it comes out. */
    bool is_seen = look->has_target && fabsf(wanted.x) <= BEHIND && !character->dead;
    if (is_seen && look->fade == 0)
        look->eased[0] = look->eased[1] = wanted;
    else
        ease(look->eased, is_seen ? wanted : look->eased[0], is_seen ? character->motor.turned : 0,
             dt);
    look->fade = fade_toward(look->fade, is_seen, LOOK_FADE, dt);
    vec3s eased = look->eased[1];
    look->goal = (LookGoal){
        glm_smooth(look->fade),
        vec3_add_scaled(head_of(character), angles_direction((Angles){eased.x, eased.y}), eased.z)};
    if (look->fade == 0 && !look->has_target) *look = (LookAt){0};
}
