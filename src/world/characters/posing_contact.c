#include "world/characters/posing_contact.h"

#include "world/characters/posing_legs.h"

#define MAX_WALL_NORMAL 0.5f /* along up: it leans by 30 degrees */
#define MAX_NEAR_BODIES 16

/* The level normal, in the character's frame, of the body that it holds; or zero if that is no wall
 * where it is nearest to the legs. */
static Vec3A held_wall(const PoseFrame *frame) {
    const Motor *motor = &frame->character->motor;
    if (!motor->attached_body) return VEC3A_ZERO;
    float radius = motor->derived.min_radius;
    Hit hits[MAX_NEAR_BODIES];
    size_t count = space_overlap_capsule(
        frame->world->space, point_along(motor->position, motor->axes.up, radius),
        (Capsule){.radius = 2 * radius}, motor_query_filter(motor), hits, MAX_NEAR_BODIES);
    for (const Hit *hit = hits; hit < hits + count && hit < hits + MAX_NEAR_BODIES; hit++) {
        Vec3A normal = float4_of(unrotate(frame->placement.rotation, hit->normal));
        if (hit->body == motor->attached_body && fabsf(normal[Y]) < MAX_WALL_NORMAL)
            return float4_normalize(level_part(normal));
    }
    return VEC3A_ZERO;
}

static bool is_on_target(const Character *character, const Animator *animator, int foot) {
    for (LimbName limb = LIMB_FOOT_L; character->targets && limb <= LIMB_FOOT_R; limb++) {
        const LimbTarget *reach = &character->targets->reaches[limb];
        if (animator->upper_body.limbs[limb].end == animator->legs[foot].ankle)
            return reach->goal.weight == 1 && reach->move_left == 0;
    }
    return false;
}

/* A target is for the ankle. On a wall, that leaves the toes to be kept out of it. */
static ContactMode mode_of(const Character *character, const Animator *animator, int foot,
                           bool is_on_wall) {
    if (!is_on_wall && is_on_target(character, animator, foot)) return CONTACT_PLACED;
    const FootIk *ik = &character->animation->foot_ik;
    if (ik->weight < 1) return CONTACT_FREE;
    return ik->feet[foot].planted ? CONTACT_PLANTED : CONTACT_PLACED;
}

void pose_keep_contact(const PoseFrame *frame) {
    if (!frame->motion) return;
    Animation *animation = frame->character->animation;
    GroundContacts *contacts = &animation->contacts;
    /* It watches through a fade, so that it knows where the feet are when foot IK lets them go. */
    bool is_placed = animation->foot_ik.weight == 1 && frame->motion->ik >= 1;
    if ((is_placed && !contacts->has_offsets) || ragdoll_is_limp(frame->character->ragdoll)) {
        contacts->started = false;
        return;
    }
    LegInput input;
    pose_describe_ground(frame, &input);
    Vec3A wall = held_wall(frame);
    ContactMode modes[ANIMATOR_MAX_FEET];
    for (int i = 0; i < frame->animator->leg_count; i++)
        modes[i] = mode_of(frame->character, frame->animator, i, vec3a_length2(wall) > 0);
    foot_contacts_apply(contacts, frame->animator, &input, modes, wall, frame->pose);
}
